//! The sentences that say why a process died, and how a round ended.

use corelab_base::wording::{counted, listed, with_commas};
use corelab_debug::{
    Action, Execution, Explanation, Explanations, Incident, IncidentKind, Memory, Writer, describe_cell,
};
use corelab_mars::lineage::Stamp;
use corelab_mars::{Instruction, Mode, Modifier, Opcode, Operand};

use super::ledger::Stamped;
use super::machine::Battle;
use super::preview::{Preview, preview};
use crate::account::Death;

impl Explanations for Battle {
    fn confirms(&self, Incident { kind, address, .. }: Incident) -> bool {
        let (step, cell) = (self.ledger.lineage.running().0.step, address as u32);
        match kind {
            IncidentKind::CodeChanged => self.verdict(0).account.hits.felt.contains(&(step, cell)),
            IncidentKind::SelfHit => self.verdict(0).telling_self_hits.contains(&(step, cell)),
            IncidentKind::Failure | IncidentKind::ProcessDeath => true,
        }
    }

    fn explain(&self, incident: Incident) -> Explanation {
        let explanation = match incident.kind {
            IncidentKind::CodeChanged | IncidentKind::SelfHit => Some(self.explain_change(incident.address)),
            IncidentKind::Failure => self.explain_loss(incident.thread),
            IncidentKind::ProcessDeath => self.explain_death(incident.thread).map(|death| self.naming_winner(death)),
        };
        explanation.expect("a death is recorded before it is reported")
    }

    fn outcome(&self) -> Option<String> {
        self.turn().is_none().then(|| self.result())
    }

    fn why(&self, warrior: usize) -> Option<Explanation> {
        match self.loser_for(warrior) {
            Some(loser) => self.explain_loss(loser),
            None if self.turn().is_none() && self.round.warriors() > 1 => Some(self.explain_survival(warrior)),
            None => self.explain_position(warrior),
        }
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

    fn story(&self, warrior: usize) -> Vec<Explanation> {
        self.turning_points(warrior)
    }
}

impl Battle {
    /// The latest death among a warrior's processes.
    pub(super) fn explain_death(&self, warrior: usize) -> Option<Explanation> {
        let (Explanation { text, cause }, name) = (self.how_it_died(warrior)?, self.name(warrior));
        let victim = if self.round.is_alive(warrior) { "A process of " } else { "" };
        Some(Explanation { text: format!("{victim}{name} {text}"), cause })
    }

    /// The same without its subject: `died at cycle 3 when…`.
    pub(crate) fn how_it_died(&self, warrior: usize) -> Option<Explanation> {
        let death = self.ledger.deaths[warrior]?;
        let (at, instruction) = (death.at.action()?, self.show(death.instruction));
        let opening = format!(
            "died at cycle {} when it ran {instruction} in {}",
            with_commas(at.cycle),
            self.cell_name(at.address)
        );
        let zero = death.fatal_divisor().map(|(cell, _)| format!(", dividing by the zero in core[{cell}]"));
        let fatal_cell = death.fatal_divisor().map_or(at.address, |(cell, _)| cell);
        let Explanation { text, cause } = match (self.ledger.writer(fatal_cell, death.fatal_write()), zero) {
            (Some(writer), Some(zero)) => self.blame(&(zero + ", written"), writer),
            (Some(writer), None) if death.record.changed == death.record.recast => self.blame(", written", writer),
            (Some(writer), None) => self.blame(", whose numbers had changed since it was written", writer),
            (None, Some(zero)) => self.arrival(&zero, death.previous),
            (None, None) => self.arrival(&self.always_deadly(&death), death.previous),
        };
        Some(Explanation { text: opening + &text, cause })
    }

    /// Says what a cell is that has never held anything but a DAT.
    fn always_deadly(&self, Death { at, instruction, record, .. }: &Death) -> String {
        match (record.placed.is_step(), at.origin.get()) {
            (true, Some(site)) => format!(", a copy of {}", self.program().place(site)),
            (false, _) if self.loaded_site(at.address as usize).is_some() => {
                ", which is part of the code as it was loaded".to_owned()
            }
            _ if *instruction == Instruction::EMPTY => ", which is empty core".to_owned(),
            _ => ", which was empty core until its numbers were changed".to_owned(),
        }
    }

    fn blame(&self, lead: &str, writer: Writer) -> Explanation {
        match writer {
            Writer::Program(write) => {
                Explanation { text: format!("{lead} {}.", self.program().attribution(write)), cause: Some(write) }
            }
            Writer::User => Explanation { text: format!("{lead} in the debugger."), cause: None },
            Writer::Claim => Explanation { text: format!("{lead} by the claim's `given`."), cause: None },
        }
    }

    /// Blames the instruction that sent a process to where it is.
    fn arrival(&self, lead: &str, previous: Stamp) -> Explanation {
        let Some(action) = previous.action() else {
            return Explanation { text: format!("{lead}. The warrior starts there."), cause: None };
        };
        let Action { address, site, cycle, .. } = action;
        let from = site.map_or_else(|| format!("core[{address}]"), |site| self.program().place(site));
        Explanation {
            text: format!("{lead}. The process came from {from} at cycle {}.", with_commas(cycle)),
            cause: Some(action),
        }
    }

    /// With the line that was loaded there, as in `core[3] (imp.red:5)`.
    pub(super) fn cell_name(&self, address: usize) -> String {
        let line = self.loaded_site(address).map(|site| format!(" ({})", self.program().place(site)));
        format!("core[{address}]{}", line.unwrap_or_default())
    }

    fn explain_change(&self, address: usize) -> Explanation {
        let record = self.ledger.record(address);
        let lead =
            format!("{}'s code in {} is now {}, changed", self.name(0), self.cell_name(address), self.text(address));
        self.blame(&lead, self.ledger.writer(address, record.changed).unwrap_or(Writer::User))
    }

    /// How a living warrior came to its next instruction.
    fn explain_position(&self, warrior: usize) -> Option<Explanation> {
        let address = self.thread(warrior).address;
        let description = describe_cell(self, address)?;
        Some(match self.ledger.record(address).changed.action() {
            Some(write) => Explanation { text: description + ".", cause: Some(write) },
            None => self.arrival(&description, self.ledger.queues[warrior].front()?.previous),
        })
    }

    fn survivors(&self) -> Vec<&str> {
        let alive = (0..self.round.warriors()).filter(|warrior| self.round.is_alive(*warrior));
        alive.map(|warrior| self.name(warrior)).collect()
    }

    /// `None` until one warrior has outlived all its opponents.
    fn winner(&self) -> Option<&str> {
        if let ([winner], 2..) = (&self.survivors()[..], self.round.warriors()) { Some(winner) } else { None }
    }

    /// Puts the winner, once there is one, before the details of a death.
    pub(super) fn naming_winner(&self, death: Explanation) -> Explanation {
        let Some(winner) = self.winner() else { return death };
        Explanation { text: format!("{winner} wins the round. {}", death.text), ..death }
    }

    pub(super) fn result(&self) -> String {
        let cycles = (0..self.round.warriors()).map(|warrior| self.round.cycles(warrior)).max();
        let cycles = counted(cycles.unwrap_or(0), "cycle");
        match (self.winner(), &self.survivors()[..]) {
            (Some(winner), _) => format!("{winner} wins the round after {cycles}: it is the only warrior left alive."),
            (_, []) => format!("{} is dead after {cycles}.", self.name(0)),
            (_, [only]) => format!("{only} is still alive after {cycles}."),
            (_, all) => format!("It is a tie: {} are still alive when time runs out, after {cycles}.", listed(all)),
        }
    }
}
