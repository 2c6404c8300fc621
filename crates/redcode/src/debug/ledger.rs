//! What the simulator forgets: who wrote each cell, where it was copied from, and how each process
//! came to where it is.

use std::collections::VecDeque;

use corelab_debug::{Action, Effects, Incident, IncidentKind, Mark, Touch, Writer};
use corelab_mars::{DeathCause, Instruction, Mode, Observer, Opcode, Round, Write};

use super::roster::Roster;

/// An [`Action`] in 16 bytes, since every cell of every checkpoint holds two.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stamp {
    step: u32,
    /// 0 for no action at all.
    cycle: u32,
    address: u32,
    site: SiteId,
    warrior: u8,
}

/// A site's index plus 1, or 0 for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SiteId(u16);

impl SiteId {
    pub fn get(self) -> Option<usize> {
        usize::from(self.0).checked_sub(1)
    }
}

impl Stamp {
    const USER: Self = Self { step: 0, cycle: 0, address: 0, site: SiteId(0), warrior: u8::MAX };

    pub fn action(self) -> Option<Action> {
        (self.cycle > 0).then(|| Action {
            step: self.step.into(),
            thread: self.warrior.into(),
            cycle: self.cycle.into(),
            address: self.address as usize,
            site: self.site.get(),
        })
    }

    pub fn writer(self) -> Option<Writer> {
        self.action().map(Writer::Program).or((self.warrior == Self::USER.warrior).then_some(Writer::User))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub site: SiteId,
    /// The last write to any part of the cell.
    pub written: Stamp,
    /// The last that replaced all of it, and so chose its opcode.
    pub placed: Stamp,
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
    pub cells: Vec<Record>,
    pub marks: Vec<Mark>,
    /// By warrior, in step with the round's own queues.
    pub queues: Vec<VecDeque<Process>>,
    /// By warrior, the latest.
    pub deaths: Vec<Option<Death>>,
    /// By site: whether the user's warrior has run it and lived, which tells its code from its bombs.
    has_run: Vec<bool>,
    last_process: u32,
}

impl Ledger {
    pub fn new(round: &Round, roster: &Roster) -> Self {
        let (size, sites) = (round.core().len(), &roster.program.sites);
        let (mut cells, mut marks) = (vec![Record::default(); size], vec![Mark::default(); size]);
        for (index, site) in sites.iter().enumerate() {
            cells[roster.address_of(index)].site = SiteId(index as u16 + 1);
            marks[roster.address_of(index)] = Mark::new(site.thread, Touch::Loaded);
        }
        let (queues, deaths) = (vec![[Process::default()].into(); round.warriors()], vec![None; round.warriors()]);
        Self { cells, marks, queues, deaths, has_run: vec![false; sites.len()], last_process: 0 }
    }

    pub fn footprint(&self) -> usize {
        let processes: usize = self.queues.iter().map(VecDeque::len).sum();
        size_of_val(&*self.cells) + self.marks.len() + processes * size_of::<Process>()
    }

    pub fn note_edit(&mut self, address: usize, is_whole: bool) {
        let record = &mut self.cells[address];
        record.written = Stamp::USER;
        if is_whole {
            record.placed = Stamp::USER;
        }
    }

    /// Runs one step of the round, and takes note of it.
    pub fn step(&mut self, round: &mut Round, roster: &Roster, effects: &mut Effects) {
        let Some(warrior) = round.next_warrior() else { return };
        let address = round.processes(warrior)[0];
        let (instruction, record) = (round.cell(address), self.cells[address as usize]);
        let (step, cycle) = (round.steps() as u32, round.cycles(warrior) as u32 + 1);
        let at = Stamp { step, cycle, address, site: record.site, warrior: warrior as u8 };
        let process = self.queues[warrior].pop_front().expect("the queues are kept in step with the round's");
        self.queues[warrior].push_back(Process { previous: at, ..process });
        self.marks[address as usize] = Mark::new(warrior, Touch::Executed);
        if let Some(site) = record.site.get().filter(|_| warrior == 0 && instruction.opcode != Opcode::Dat) {
            self.has_run[site] = true;
        }
        let dying = Death { at, instruction, record, previous: process.previous, divisor: None };
        round.step(&mut Scribe { ledger: self, roster, effects, dying });
    }

    /// Whether a cell is the user's warrior as loaded, or its own copy of a line that it runs.
    fn is_users_code(&self, roster: &Roster, address: usize) -> bool {
        let Record { site, placed, .. } = self.cells[address];
        let Some(site) = site.get().filter(|site| roster.program.sites[*site].thread == 0) else { return false };
        placed.action().is_none_or(|copy| copy.thread == 0 && self.has_run[site])
    }
}

struct Scribe<'a> {
    ledger: &'a mut Ledger,
    roster: &'a Roster,
    effects: &'a mut Effects,
    /// What to record should this instruction prove fatal.
    dying: Death,
}

impl Scribe<'_> {
    fn report(&mut self, kind: IncidentKind, thread: usize, address: u32) {
        self.effects.incidents.push(Incident { kind, thread, address: address as usize });
    }
}

impl Observer for Scribe<'_> {
    fn read(&mut self, warrior: usize, address: u32) {
        self.effects.reads.push(address as usize);
        let mark = &mut self.ledger.marks[address as usize];
        if mark.thread().is_none() || mark.touch() == Touch::Read {
            *mark = Mark::new(warrior, Touch::Read);
        }
    }

    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        let (index, at) = (address as usize, self.dying.at);
        self.effects.writes.push(index);
        if warrior != 0 && before != after && self.ledger.is_users_code(self.roster, index) {
            self.report(IncidentKind::CodeChanged, 0, address);
        }
        let cells = &mut self.ledger.cells;
        cells[index].written = at;
        if let Write::Copy { from } = how {
            (cells[index].site, cells[index].placed) = (cells[from as usize].site, at);
        }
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
        self.ledger.queues[warrior].push_back(Process { id: self.ledger.last_process, previous: self.dying.at });
    }

    fn death(&mut self, warrior: usize, address: u32, cause: DeathCause, processes_left: usize) {
        self.ledger.queues[warrior].pop_back();
        let divisor = (cause == DeathCause::DivisionByZero).then(|| {
            // The A operand is read first, after its pointer if it has one.
            let cell = match self.dying.instruction.a.mode {
                Mode::Immediate => address as usize,
                Mode::Direct => self.effects.reads[0],
                _ => self.effects.reads[1],
            };
            (cell, if cell == address as usize { self.dying.record } else { self.ledger.cells[cell] }.written)
        });
        self.ledger.deaths[warrior] = Some(Death { divisor, ..self.dying });
        if processes_left == 0 {
            self.report(IncidentKind::Failure, warrior, address);
        }
        self.report(IncidentKind::ProcessDeath, warrior, address);
    }
}
