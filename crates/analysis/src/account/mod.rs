//! The one account of what happens to a warrior in a round. It alone says what a hit, a stun, a self-hit and a boot are.
//! The profile, claims, `bench`, `why` and the debugger's filters all ask it.

mod boot;
mod cause;
mod death;
mod hits;
mod scene;

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use corelab_mars::lineage::{Lineage, Stamp};
use corelab_mars::{DeathCause, Instruction, Observer, Opcode, Settings, Write};

use self::boot::Departure;
pub use self::cause::{Blow, Cause, Change, Verdict};
pub use self::death::Death;
use self::hits::Hits;
pub use self::hits::{Hit, SelfHit};
pub use self::scene::{Patch, Scene, Setting};
use crate::profile::is_imp;

/// Fewer processes, started by an opponent's SPL, hardly slow a warrior.
const STUNNING_SPAWNS: u32 = 20;

/// An [`Observer`] of one warrior, its subject. Its instructions count from its own first, and so do its cycles.
pub struct Account {
    subject: usize,
    /// Its instructions, among the origins.
    origins: Range<usize>,
    home: u32,
    pub lineage: Lineage,
    /// By instruction.
    pub fates: Vec<Fate>,
    pub hits: Hits,
    pub stun: Option<Stun>,
    /// Of the last process.
    pub death: Option<Death>,
    pub processes_lost: u64,
    /// By cell of P-space, the last value that it stored there, and the step that did.
    pub stored: BTreeMap<u32, (u32, Stamp)>,
    departure: Departure,
    /// By cell, the last cycle that ran it, or 0 if a copy has come there since.
    last_run: Vec<u32>,
    /// For each process, in the order of the queue, its last step.
    processes: VecDeque<Stamp>,
    /// The write of the first of the opponents' SPLs that it ran, and the processes that all such have started.
    foreign_splits: Option<(Stamp, u32)>,
    least_stun: u32,
    now: Now,
}

/// What became of one instruction, in every cell that held it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fate {
    pub executed: u64,
    pub first_cycle: Option<u32>,
    pub last_cycle: u32,
    /// How many copies of it ran.
    pub copies: u64,
    /// Processes that died on it.
    pub deaths: u64,
    /// Processes that it sent out of the code, to die there.
    pub strays: u64,
    last_at_home: u32,
}

/// The opponents' SPLs have started enough of its processes to slow it to half its speed.
#[derive(Clone, Copy, Debug)]
pub struct Stun {
    /// The write of the first such SPL that it ran, or else the step that ran it.
    pub by: Stamp,
    pub cycle: u32,
    pub spawned: u32,
}

/// The subject's latest step.
#[derive(Clone, Copy)]
struct Now {
    cycle: u32,
    instruction: Instruction,
    /// The step that sent its process here.
    previous: Stamp,
    /// The cells that it has read: at most a pointer and a value for each operand.
    reads: [u32; 4],
    read_count: usize,
}

impl Account {
    /// `code` has each warrior's address and length, in a round that has not begun.
    pub fn new(settings: &Settings, code: &[(u32, usize)], subject: usize) -> Self {
        let (size, (home, length)) = (settings.core_size as usize, code[subject]);
        let first = code[..subject].iter().map(|(_, length)| length).sum();
        let now =
            Now { cycle: 0, instruction: Instruction::EMPTY, previous: Stamp::default(), reads: [0; 4], read_count: 0 };
        Self {
            subject,
            origins: first..first + length,
            home,
            lineage: Lineage::of_code_at(size, code.iter().copied()),
            fates: vec![Fate::default(); length],
            hits: Hits::new(size, home as usize, length),
            stun: None,
            death: None,
            processes_lost: 0,
            stored: BTreeMap::new(),
            departure: Departure::default(),
            last_run: vec![0; size],
            processes: [Stamp::default()].into(),
            foreign_splits: None,
            least_stun: STUNNING_SPAWNS.min(settings.max_processes.div_ceil(2)),
            now,
        }
    }

    /// Which of its own instructions a step ran, if one.
    pub fn index_of(&self, step: Stamp) -> Option<usize> {
        self.own(step.origin.get())
    }

    fn own(&self, origin: Option<usize>) -> Option<usize> {
        origin.filter(|origin| self.origins.contains(origin)).map(|origin| origin - self.origins.start)
    }

    /// The last cycle that ran a cell as it is now, or 0.
    pub fn last_run(&self, cell: u32) -> u32 {
        self.last_run[cell as usize]
    }

    /// The instruction that ran most, and of equals the first.
    pub fn busiest(&self) -> Option<usize> {
        let ran = self.fates.iter().enumerate().filter(|(_, fate)| fate.executed > 0);
        ran.min_by_key(|(_, fate)| std::cmp::Reverse(fate.executed)).map(|(index, _)| index)
    }

    /// The last cycle of its boot, and its first step in the copy.
    pub fn boot(&self) -> Option<(u32, Stamp)> {
        self.departure.boot(&self.fates)
    }

    /// Whether an author would want it pointed out. The others are bombs that hit bombs, a paper's copies that land on
    /// each other, imps that move into spent cells, and start-up code that replaces itself, as `mov -1, 0` does.
    pub fn is_telling(&self, hit: &SelfHit) -> bool {
        /// A line with more is a paper's.
        const MOST_COPIES: u64 = 4;
        let ends_it = self.death.is_some_and(|death| death.at.cycle == hit.run_cycle);
        self.fates[hit.index].copies <= MOST_COPIES && (ends_it || hit.is_in_flow && !hit.is_idiom)
    }

    /// Whether each of its processes last ran an instruction of another warrior's.
    pub fn is_captured(&self) -> bool {
        !self.processes.is_empty() && self.processes.iter().all(|last| self.is_foreign(*last))
    }

    fn is_foreign(&self, step: Stamp) -> bool {
        step.origin.get().is_some_and(|origin| !self.origins.contains(&origin))
    }

    fn is_at_home(&self, address: u32) -> bool {
        (address.wrapping_sub(self.home) as usize) < self.fates.len()
    }

    /// The subject's step that has just run or read this cell, and whether it ran it.
    fn has_just_used(&self, cell: u32) -> Option<(Stamp, bool)> {
        let at = Some(self.lineage.running().0).filter(|at| usize::from(at.warrior) == self.subject)?;
        (at.address == cell || self.now.reads[..self.now.read_count].contains(&cell))
            .then_some((at, at.address == cell))
    }

    #[inline(never)]
    fn note_step(&mut self, instruction: Instruction) {
        let at = self.lineage.running().0;
        let previous = self.processes.pop_front().unwrap_or_default();
        self.processes.push_back(at);
        self.now = Now { cycle: at.cycle, instruction, previous, read_count: 0, ..self.now };
        let is_fresh = std::mem::replace(&mut self.last_run[at.address as usize], at.cycle) == 0;
        let (index, is_at_home) = (self.index_of(at), self.is_at_home(at.address));
        if let Some(fate) = index.map(|index| &mut self.fates[index]) {
            (fate.executed, fate.last_cycle) = (fate.executed + 1, at.cycle);
            fate.first_cycle.get_or_insert(at.cycle);
            fate.copies += u64::from(is_fresh && self.lineage.running().1.placed.is_step());
            fate.last_at_home = if is_at_home { at.cycle } else { fate.last_at_home };
        }
        let came_from = self.index_of(previous).map(|index| (previous.address, index));
        self.hits.run(at, instruction, came_from);
        // An imp's walking away is no boot.
        let is_code = instruction.opcode != Opcode::Dat && !is_imp(instruction);
        let is_new = index.is_some_and(|index| self.fates[index].executed == 1);
        self.departure.run(at, is_at_home, is_code, is_new, self.processes.len() as u32);
    }
}

// Each instruction word has its own copy of the fast engine's step, and inlining much in all would slow the build.
impl Observer for Account {
    #[inline]
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        self.lineage.execute(warrior, address, instruction);
        if warrior == self.subject {
            self.note_step(instruction);
        }
    }

    #[inline(never)]
    fn read(&mut self, warrior: usize, address: u32) {
        if warrior == self.subject {
            self.now.reads[self.now.read_count.min(3)] = address;
            self.now.read_count = (self.now.read_count + 1).min(4);
            self.hits.read(address);
        }
    }

    #[inline(never)]
    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        let by = self.lineage.running().0;
        if warrior != self.subject {
            self.hits.suffer(address, by, self.now.cycle, [before, after]);
        } else if let Write::Copy { from } = how {
            let holds = self.own(self.lineage.cells()[address as usize].origin.get());
            let is_first_run = self.index_of(by).is_some_and(|index| self.fates[index].executed == 1);
            self.hits.copy([from, address], holds, by, is_first_run, [before, after]);
            if before != after {
                self.last_run[address as usize] = 0;
            }
        }
        self.lineage.write(warrior, address, how, before, after);
    }

    #[inline(never)]
    fn write_pspace(&mut self, warrior: usize, index: u32, value: u32) {
        if warrior == self.subject {
            self.stored.insert(index, (value, self.lineage.running().0));
        }
    }

    #[inline(never)]
    fn spawn(&mut self, warrior: usize, _: u32) {
        if warrior != self.subject {
            return;
        }
        let (at, record) = self.lineage.running();
        self.processes.push_back(at);
        if self.stun.is_none() && self.is_foreign(at) {
            let by = if record.placed.is_step() { record.placed } else { at };
            let (by, spawned) = self.foreign_splits.get_or_insert((by, 0));
            *spawned += 1;
            let is_stunned = *spawned >= self.least_stun && 2 * *spawned as usize >= self.processes.len();
            self.stun = is_stunned.then_some(Stun { by: *by, cycle: at.cycle, spawned: *spawned });
        }
    }

    #[inline(never)]
    fn death(&mut self, warrior: usize, address: u32, cause: DeathCause, processes_left: usize) {
        if warrior != self.subject {
            return;
        }
        self.processes.pop_back();
        self.processes_lost += 1;
        let Now { instruction, previous, reads, .. } = self.now;
        let death = Death::new(&self.lineage, instruction, cause, previous, reads.map(|cell| cell as usize));
        let is_empty_core = !death.record.placed.is_step() && !self.is_at_home(address);
        match (self.index_of(death.at).filter(|_| !is_empty_core), self.index_of(previous)) {
            (Some(index), _) => self.fates[index].deaths += 1,
            (None, Some(sender)) if !self.is_foreign(death.at) => self.fates[sender].strays += 1,
            (None, _) => {}
        }
        self.hits.die(death.at);
        self.death = (processes_left == 0).then_some(death);
    }
}
