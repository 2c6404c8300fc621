//! What the simulator forgets: besides each cell's lineage, how each process came to where it is, and how it died.

use std::collections::VecDeque;

use corelab_debug::{Action, Effects, Incident, IncidentKind, Mark, Touch, Writer};
use corelab_mars::lineage::{Lineage, Record, Stamp, changes_kind};
use corelab_mars::{DeathCause, Instruction, Observer, Round, Write};

use super::roster::Roster;
use crate::account::{Death, Patch, Setting};

/// A stamp in the debugger's terms. An origin is a site, since the sites are all the warriors' code in order.
pub trait Stamped {
    fn action(self) -> Option<Action>;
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
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Process {
    pub id: u32,
    /// The instruction that sent it to its present address.
    pub previous: Stamp,
}

#[derive(Clone, Debug)]
pub struct Ledger {
    pub lineage: Lineage,
    pub marks: Vec<Mark>,
    /// By warrior, in step with the round's own queues.
    pub queues: Vec<VecDeque<Process>>,
    /// By warrior, the latest.
    pub deaths: Vec<Option<Death>>,
    /// What has been set by hand so far.
    pub patches: Vec<Patch>,
    /// How many of the first patches are a claim's `given`.
    pub givens: usize,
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
        Self { lineage, marks, queues, deaths, patches: Vec::new(), givens: 0, last_process: 0 }
    }

    pub fn footprint(&self) -> usize {
        let processes: usize = self.queues.iter().map(VecDeque::len).sum();
        size_of_val(self.lineage.cells()) + self.marks.len() + processes * size_of::<Process>()
    }

    pub fn record(&self, address: usize) -> Record {
        self.lineage.cells()[address]
    }

    /// Who made the write to `address` that has this stamp.
    pub fn writer(&self, address: usize, write: Stamp) -> Option<Writer> {
        if write != Stamp::EDIT {
            return write.action().map(Writer::Program);
        }
        let is_by_hand = self.patches.iter().skip(self.givens).any(
            |patch| matches!(patch.setting, Setting::Cell(cell, _) | Setting::Field(cell, ..) if cell as usize == address),
        );
        Some(if is_by_hand { Writer::User } else { Writer::Claim })
    }

    /// The source of what a cell holds.
    pub fn site(&self, address: usize) -> Option<usize> {
        self.lineage.cells()[address].origin.get()
    }

    /// Runs one step of the round, and takes note of it.
    pub fn step(&mut self, round: &mut Round, roster: &Roster, effects: &mut Effects) {
        round.step(&mut LedgerWriter {
            ledger: self,
            roster,
            effects,
            instruction: Instruction::EMPTY,
            previous: Stamp::default(),
        });
    }
}

struct LedgerWriter<'a> {
    ledger: &'a mut Ledger,
    roster: &'a Roster,
    effects: &'a mut Effects,
    instruction: Instruction,
    /// What sent the running process here.
    previous: Stamp,
}

impl LedgerWriter<'_> {
    fn report(&mut self, kind: IncidentKind, thread: usize, address: u32) {
        self.effects.incidents.push(Incident { kind, thread, address: address as usize });
    }
}

impl Observer for LedgerWriter<'_> {
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        let ledger = &mut *self.ledger;
        ledger.lineage.execute(warrior, address, instruction);
        let (at, _) = ledger.lineage.running();
        let process = ledger.queues[warrior].pop_front().expect("the queues are kept in step with the round's");
        ledger.queues[warrior].push_back(Process { previous: at, ..process });
        ledger.marks[address as usize] = Mark::new(warrior, Touch::Executed);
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
        // Only the account of the whole round can confirm these.
        match (before == after, warrior) {
            (true, _) => self.effects.idle_writes.push(index),
            (false, 0) if changes_kind(before, after) => self.report(IncidentKind::SelfHit, 0, address),
            (false, 0) => {}
            (false, _) => self.report(IncidentKind::CodeChanged, 0, address),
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
        self.ledger.last_process += 1;
        let (previous, _) = self.ledger.lineage.running();
        self.ledger.queues[warrior].push_back(Process { id: self.ledger.last_process, previous });
    }

    fn death(&mut self, warrior: usize, address: u32, cause: DeathCause, processes_left: usize) {
        self.ledger.queues[warrior].pop_back();
        let death = Death::new(&self.ledger.lineage, self.instruction, cause, self.previous, &self.effects.reads);
        self.ledger.deaths[warrior] = Some(death);
        if processes_left == 0 {
            self.report(IncidentKind::Failure, warrior, address);
        }
        self.report(IncidentKind::ProcessDeath, warrior, address);
    }
}
