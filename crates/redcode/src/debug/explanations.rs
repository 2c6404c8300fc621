//! The sentences that say why a process died, and how a round ended.

use corelab_debug::{
    Action, Execution, Explanation, Explanations, Incident, IncidentKind, Memory, Writer, describe_cell,
};
use corelab_mars::lineage::Stamp;
use corelab_mars::{Instruction, Mode, Modifier, Opcode, Operand};
use corelab_source::wording::counted;

use super::chronicle::Chronicle;
use super::ledger::Stamped;
use super::machine::Battle;
use super::preview::{Preview, preview};

impl Explanations for Battle {
    fn explain(&self, incident: Incident) -> Explanation {
        match incident.kind {
            IncidentKind::CodeChanged | IncidentKind::SelfHit => self.explain_change(incident.address),
            _ => self.explain_death(incident.thread).expect("a death is recorded before it is reported"),
        }
    }

    fn outcome(&self) -> Option<String> {
        self.turn().is_none().then(|| self.verdict())
    }

    fn why(&self, warrior: usize) -> Option<Explanation> {
        if self.round.is_alive(warrior) { self.explain_position(warrior) } else { self.explain_death(warrior) }
    }

    fn forecast(&self, warrior: usize) -> String {
        preview(&self.round, warrior).map_or_else(str::to_owned, |preview| preview.effects)
    }

    fn fate(&self) -> [&'static str; 2] {
        let others = (1..self.round.warriors()).filter(|warrior| self.round.is_alive(*warrior)).count();
        match (self.round.is_alive(0), self.round.warriors(), others) {
            (true, 1, _) => ["lives on", "lived on"],
            (false, 1, _) => ["dies", "died"],
            (true, _, 0) => ["wins", "won"],
            (true, ..) => ["ties", "tied"],
            (false, ..) => ["loses", "lost"],
        }
    }

    fn ingredients(&self, warrior: usize) -> Vec<(&'static str, usize)> {
        use Opcode::*;
        let Ok(Preview { operands: [source, target], .. }) = preview(&self.round, warrior) else { return Vec::new() };
        let address = self.thread(warrior).address;
        let Instruction { opcode, modifier, a, b } = self.round.core()[address];
        let pointer = |operand: Operand| {
            (!matches!(operand.mode, Mode::Immediate | Mode::Direct))
                .then(|| (address + operand.value as usize) % self.size() as usize)
        };
        let reads_source = !matches!(opcode, Dat | Jmp | Jmz | Jmn | Djn | Spl | Nop) && a.mode != Mode::Immediate;
        let reads_target = !matches!(opcode, Dat | Jmp | Spl | Nop | Mov | Ldp) && b.mode != Mode::Immediate;
        let parts = [
            ("pointer", pointer(b)),
            (if reads_source { "source pointer" } else { "pointer" }, pointer(a)),
            (
                if (opcode, modifier) == (Mov, Modifier::I) { "bomb" } else { "source" },
                reads_source.then_some(source as usize),
            ),
            ("target", reads_target.then_some(target as usize)),
            ("own cell", Some(address)),
        ];
        parts.into_iter().filter_map(|(part, location)| Some((part, location?))).collect()
    }

    fn follow(&mut self, warrior: usize) {
        self.ledger.chronicle = Some(Box::new(Chronicle::new(warrior, &self.roster, self.size() as usize)));
    }

    fn story(&self) -> Vec<Explanation> {
        let Some(chronicle) = &self.ledger.chronicle else { return Vec::new() };
        chronicle.story(self, self.explain_death(chronicle.subject()))
    }
}

impl Battle {
    /// The latest death among a warrior's processes.
    fn explain_death(&self, warrior: usize) -> Option<Explanation> {
        let death = self.ledger.deaths[warrior]?;
        let (at, name) = (death.at.action()?, self.name(warrior));
        let victim = if self.round.is_alive(warrior) { format!("A process of {name}") } else { name.to_owned() };
        let instruction = self.show(death.instruction);
        let opening = format!("{victim} died at cycle {} on {instruction} in {}", at.cycle, self.cell_name(at.address));
        let Explanation { text, cause } = match (death.record.placed.writer(), death.divisor) {
            // A division that somebody else put there is the cause, whatever it divides by.
            (Some(Writer::Program(write)), Some(_)) if write.thread != warrior => {
                self.blame(", written", Writer::Program(write))
            }
            (_, Some((cell, written))) => {
                let zero = format!(", dividing by the zero in core[{cell}]");
                written.writer().map_or_else(
                    || self.arrival(&zero, death.previous),
                    |by| self.blame(&(zero.clone() + ", written"), by),
                )
            }
            (Some(writer), None) => self.blame(", written", writer),
            (None, None) if at.site.is_some() => self.arrival(", which was loaded there", death.previous),
            (None, None) => self.arrival(", which is empty core", death.previous),
        };
        Some(Explanation { text: opening + &text, cause })
    }

    fn blame(&self, lead: &str, writer: Writer) -> Explanation {
        match writer {
            Writer::Program(write) => {
                Explanation { text: format!("{lead} {}.", self.program().attribution(write)), cause: Some(write) }
            }
            Writer::User => Explanation { text: format!("{lead} in the debugger."), cause: None },
        }
    }

    /// Blames the instruction that sent a process to where it is.
    fn arrival(&self, lead: &str, previous: Stamp) -> Explanation {
        let Some(action) = previous.action() else {
            return Explanation { text: format!("{lead}. The warrior starts there."), cause: None };
        };
        let Action { address, site, cycle, .. } = action;
        let from = site.map_or_else(|| format!("core[{address}]"), |site| self.program().place(site));
        Explanation { text: format!("{lead}. It came from {from} at cycle {cycle}."), cause: Some(action) }
    }

    /// With the line that was loaded there, as in `core[3] (imp.red:5)`.
    fn cell_name(&self, address: usize) -> String {
        let line = self.loaded_site(address).map(|site| format!(" ({})", self.program().place(site)));
        format!("core[{address}]{}", line.unwrap_or_default())
    }

    fn explain_change(&self, address: usize) -> Explanation {
        let record = self.ledger.record(address);
        let lead =
            format!("{}'s code in {} is now {}, changed", self.name(0), self.cell_name(address), self.text(address));
        self.blame(&lead, record.written.writer().unwrap_or(Writer::User))
    }

    /// How a living warrior came to its next instruction.
    fn explain_position(&self, warrior: usize) -> Option<Explanation> {
        let address = self.thread(warrior).address;
        let description = describe_cell(self, address)?;
        Some(match self.ledger.record(address).written.action() {
            Some(write) => Explanation { text: description + ".", cause: Some(write) },
            None => self.arrival(&description, self.ledger.queues[warrior].front()?.previous),
        })
    }

    fn verdict(&self) -> String {
        let alive: Vec<_> = (0..self.round.warriors()).filter(|warrior| self.round.is_alive(*warrior)).collect();
        let cycles = counted(self.round.cycles(alive.first().copied().unwrap_or(0)), "cycle");
        match alive[..] {
            [] => format!("{} is dead after {cycles}.", self.name(0)),
            [only] if self.round.warriors() == 1 => format!("{} is still alive after {cycles}.", self.name(only)),
            [winner] => format!("{} wins the round after {cycles}.", self.name(winner)),
            [ref others @ .., last] => {
                let others: Vec<_> = others.iter().map(|warrior| self.name(*warrior)).collect();
                format!("{} and {} tie after {cycles}.", others.join(", "), self.name(last))
            }
        }
    }
}
