//! What the simulator forgets: besides each cell's lineage, how each process came to where it is, and how it died.

use std::collections::VecDeque;

use corelab_debug::{Action, Effects, Incident, IncidentKind, Mark, Touch, Writer};
use corelab_mars::lineage::{Lineage, Record, Stamp, changes_kind};
use corelab_mars::{DeathCause, Instruction, Mode, Observer, Opcode, Round, Write};

use super::chronicle::Chronicle;
use super::roster::Roster;

/// A stamp in the debugger's terms. An origin is a site, since the sites are all the warriors' code in order.
pub trait Stamped {
    fn action(self) -> Option<Action>;
    fn writer(self) -> Option<Writer>;
}

impl Stamped for Stamp {
    fn action(self) -> Option<Action> {
        self.is_step().then(|| Action {
            step: self.step.into(),
            thread: self.warrior.into(),
            cycle: self.cycle.into(),
            address: self.address as usize,
            site: self.origin.get(),
        })
    }

    fn writer(self) -> Option<Writer> {
        self.action().map(Writer::Program).or((self == Self::EDIT).then_some(Writer::User))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Process {
    pub id: u32,
    /// The instruction that sent it to its present address.
    pub previous: Stamp,
}

/// A process's last instruction, as things stood before it ran.
#[derive(Clone, Copy, Debug)]
pub struct Death {
    pub at: Stamp,
    pub instruction: Instruction,
    pub record: Record,
    pub previous: Stamp,
    /// For a division by zero, the cell that held the zero and its last write.
    pub divisor: Option<(usize, Stamp)>,
}

#[derive(Clone, Debug)]
pub struct Ledger {
    pub lineage: Lineage,
    pub marks: Vec<Mark>,
    /// By warrior, in step with the round's own queues.
    pub queues: Vec<VecDeque<Process>>,
    /// By warrior, the latest.
    pub deaths: Vec<Option<Death>>,
    /// By site: whether the user's warrior has run it and lived, which tells its code from its bombs.
    has_run: Vec<bool>,
    pub chronicle: Option<Box<Chronicle>>,
    last_process: u32,
}

impl Ledger {
    pub fn new(round: &Round, roster: &Roster) -> Self {
        let (size, sites) = (round.core().len(), &roster.program.sites);
        let lineage = Lineage::new(round, roster.entrants.iter().map(|entrant| entrant.sites.len()));
        let mut marks = vec![Mark::default(); size];
        for (index, site) in sites.iter().enumerate() {
            marks[roster.address_of(index)] = Mark::new(site.thread, Touch::Loaded);
        }
        let (queues, deaths) = (vec![[Process::default()].into(); round.warriors()], vec![None; round.warriors()]);
        Self { lineage, marks, queues, deaths, has_run: vec![false; sites.len()], chronicle: None, last_process: 0 }
    }

    pub fn footprint(&self) -> usize {
        let processes: usize = self.queues.iter().map(VecDeque::len).sum();
        size_of_val(self.lineage.cells()) + self.marks.len() + processes * size_of::<Process>()
    }

    pub fn record(&self, address: usize) -> Record {
        self.lineage.cells()[address]
    }

    /// The source of what a cell holds.
    pub fn site(&self, address: usize) -> Option<usize> {
        self.lineage.cells()[address].origin.get()
    }

    /// Runs one step of the round, and takes note of it.
    pub fn step(&mut self, round: &mut Round, roster: &Roster, effects: &mut Effects) {
        round.step(&mut Scribe {
            ledger: self,
            roster,
            effects,
            instruction: Instruction::EMPTY,
            previous: Stamp::default(),
        });
    }

    /// Whether a cell is the user's warrior as loaded, or its own copy of a line that it runs or that lies beside one.
    fn is_users_code(&self, roster: &Roster, address: usize) -> bool {
        let Record { origin, placed, .. } = self.record(address);
        let Some(site) = origin.get().filter(|site| roster.program.sites[*site].thread == 0) else { return false };
        placed.action().is_none_or(|copy| copy.thread == 0 && (self.has_run[site] || self.is_among_code(address, site)))
    }

    /// Whether a cell is the user's warrior as loaded, which all its processes have left.
    fn is_abandoned(&self, roster: &Roster, address: usize) -> bool {
        let is_loaded =
            |address: usize| roster.site_at(address).is_some_and(|site| roster.entrants[0].sites.contains(&site));
        is_loaded(address) && !self.queues[0].iter().any(|process| is_loaded(process.previous.address as usize))
    }

    /// A bomb is copied alone, and code with the line before or after it.
    fn is_among_code(&self, address: usize, site: usize) -> bool {
        let size = self.marks.len();
        let neighbours = [((address + 1) % size, site + 1), ((address + size - 1) % size, site.wrapping_sub(1))];
        neighbours.iter().any(|&(address, site)| self.site(address) == Some(site) && self.has_run[site])
    }
}

/// Whether an instruction copies itself, which is how an imp moves on.
pub fn is_imp_step(by: Stamp, how: Write) -> bool {
    matches!(how, Write::Copy { from } if from == by.address)
}

struct Scribe<'a> {
    ledger: &'a mut Ledger,
    roster: &'a Roster,
    effects: &'a mut Effects,
    instruction: Instruction,
    /// What sent the running process here.
    previous: Stamp,
}

impl Scribe<'_> {
    fn report(&mut self, kind: IncidentKind, thread: usize, address: u32) {
        self.effects.incidents.push(Incident { kind, thread, address: address as usize });
    }
}

impl Observer for Scribe<'_> {
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        let ledger = &mut *self.ledger;
        ledger.lineage.execute(warrior, address, instruction);
        let (at, _) = ledger.lineage.running();
        let process = ledger.queues[warrior].pop_front().expect("the queues are kept in step with the round's");
        ledger.queues[warrior].push_back(Process { previous: at, ..process });
        ledger.marks[address as usize] = Mark::new(warrior, Touch::Executed);
        if let Some(site) = at.origin.get().filter(|_| warrior == 0 && instruction.opcode != Opcode::Dat) {
            ledger.has_run[site] = true;
        }
        if let Some(chronicle) = &mut ledger.chronicle {
            chronicle.execute(ledger.lineage.running(), instruction, self.roster);
        }
        (self.instruction, self.previous) = (instruction, process.previous);
    }

    fn read(&mut self, warrior: usize, address: u32) {
        self.effects.reads.push(address as usize);
        self.effects.sites_read.extend(self.ledger.site(address as usize).map(|site| (address as usize, site)));
        let mark = &mut self.ledger.marks[address as usize];
        if mark.thread().is_none() || mark.touch() == Touch::Read {
            *mark = Mark::new(warrior, Touch::Read);
        }
    }

    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        let (index, (at, _)) = (address as usize, self.ledger.lineage.running());
        self.effects.writes.push(index);
        self.effects.sites_written.extend(self.ledger.site(index).map(|site| (index, site)));
        if warrior == 0
            && changes_kind(before, after)
            && !is_imp_step(at, how)
            && before.opcode != Opcode::Dat
            && self.ledger.is_users_code(self.roster, index)
            && !self.ledger.is_abandoned(self.roster, index)
        {
            self.report(IncidentKind::SelfHit, 0, address);
        }
        if let Some(chronicle) = &mut self.ledger.chronicle {
            chronicle.write(at, index, how, before, after);
        }
        if warrior != 0 && before != after && self.ledger.is_users_code(self.roster, index) {
            self.report(IncidentKind::CodeChanged, 0, address);
        }
        self.ledger.lineage.write(warrior, address, how, before, after);
        if address != at.address {
            self.ledger.marks[index] = Mark::new(warrior, Touch::Written);
        }
    }

    fn read_pspace(&mut self, warrior: usize, index: u32) {
        self.effects.reads.push(self.roster.pspace_location(warrior, index));
    }

    fn write_pspace(&mut self, warrior: usize, index: u32, _: u32) {
        self.effects.writes.push(self.roster.pspace_location(warrior, index));
    }

    fn spawn(&mut self, warrior: usize, _: u32) {
        self.ledger.chronicle.iter_mut().for_each(|chronicle| chronicle.spawn());
        self.ledger.last_process += 1;
        let (previous, _) = self.ledger.lineage.running();
        self.ledger.queues[warrior].push_back(Process { id: self.ledger.last_process, previous });
    }

    fn death(&mut self, warrior: usize, address: u32, cause: DeathCause, processes_left: usize) {
        self.ledger.queues[warrior].pop_back();
        let (at, record) = self.ledger.lineage.running();
        let divisor = (cause == DeathCause::DivisionByZero).then(|| {
            // The A operand is read first, after its pointer if it has one.
            let cell = match self.instruction.a.mode {
                Mode::Immediate => address as usize,
                Mode::Direct => self.effects.reads[0],
                _ => self.effects.reads[1],
            };
            (cell, if cell == address as usize { record } else { self.ledger.record(cell) }.written)
        });
        self.ledger.deaths[warrior] =
            Some(Death { at, instruction: self.instruction, record, previous: self.previous, divisor });
        if processes_left == 0 {
            self.report(IncidentKind::Failure, warrior, address);
        }
        self.report(IncidentKind::ProcessDeath, warrior, address);
    }
}
