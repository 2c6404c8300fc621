//! The cells that a warrior tests early on, and whether it attacks a target that stands on each.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use corelab_mars::lineage::Lineage;
use corelab_mars::{Instruction, Mode, Modifier, Observer, Opcode, Operand, Round, Settings, Write};
use corelab_redcode::Assembly;

use super::tested::Tested;
use super::{Attack, Scan, alone, distance, finish, offset};

pub(super) const SCANNING_CYCLES: u32 = 100;
pub(crate) const ATTACK_CYCLES: u32 = 200;
const SWEEP_CYCLES: u32 = 2000;
/// Bombs on both sides of a target, each less than this far from it, are an attack on it. One alone must land within
/// the wide target.
pub(crate) const ATTACK_REACH: u32 = 20;
pub(crate) const TARGET: Instruction = {
    let one = Operand { mode: Mode::Immediate, value: 1 };
    Instruction { opcode: Opcode::Spl, modifier: Modifier::B, a: one, b: one }
};
/// In cells, as a small warrior is.
pub(super) const WIDE_TARGET: u32 = 9;
/// With fewer tests in a row, nothing says how they were meant to work.
const FEWEST_FELLOWS: usize = 3;
/// Code that tests fewer cells may be no scanner. A paper may test where its copy ends.
const FEWEST_CELLS: usize = 10;

/// `None` if the warrior has errors, or the runs were cancelled.
pub(crate) fn scans(assembly: &Assembly, cancelled: &AtomicBool) -> Option<Vec<Scan>> {
    ScanTrial::new(assembly)?.scans(assembly, cancelled)
}

/// The misses that an author should hear of, with how many cells the quickscan attacks and scans. Cells where no opponent
/// can be loaded do not count.
pub(crate) fn misses_to_warn_of<'a>(scans: &'a [Scan], assembly: &Assembly) -> (Vec<&'a Scan>, [usize; 2]) {
    let Settings { core_size, min_distance, max_length, .. } = assembly.hill().settings;
    let reach = min_distance..(core_size + max_length).saturating_sub(min_distance);
    let (fellows, looped): (Vec<&Scan>, Vec<&Scan>) =
        scans.iter().filter(|scan| reach.contains(&scan.cell)).partition(|scan| scan.is_unrolled);
    let instructions: HashSet<_> = fellows.iter().map(|scan| scan.index).collect();
    let hits = fellows.iter().filter(|scan| scan.attacked).count();
    // That it does not react at all may be meant, unless most of its fellows do, or a long quickscan is all in vain.
    let mostly_works = instructions.len() >= FEWEST_FELLOWS && 2 * hits > fellows.len();
    let is_in_vain =
        fellows.len() >= FEWEST_CELLS && fellows.iter().all(|scan| !scan.attacked && !scan.attacked_if_wide);
    let mut misses: Vec<_> = fellows
        .iter()
        .copied()
        .filter(|scan| !scan.attacked && (mostly_works || is_in_vain || scan.bombs_elsewhere))
        .collect();
    // A loop has one attack for all its cells, so it is at fault only if none works.
    if looped.len() >= FEWEST_CELLS && looped.iter().all(|scan| scan.is_never_attacked) {
        misses.extend(looped.into_iter().filter(|scan| scan.bombs_elsewhere));
    }
    (misses, [hits, fellows.len()])
}

/// The start of a round alone, to be played again with a target in place.
#[derive(Clone)]
pub(crate) struct ScanTrial {
    start: Round,
}

impl ScanTrial {
    pub fn new(assembly: &Assembly) -> Option<Self> {
        Some(Self { start: alone(assembly.hill().settings, assembly.warrior()?)? })
    }

    /// With other instructions at these places.
    pub fn with_changes(&self, changes: &[(usize, Instruction)]) -> Self {
        let mut changed = self.clone();
        changes.iter().for_each(|(index, instruction)| changed.start.set_cell(*index as u32, *instruction));
        changed
    }

    /// A round in which the warrior has a target on `cell`, and on so many cells `beside` it each way.
    pub fn with_target(&self, cell: u32, beside: u32, cycles: u32) -> Round {
        let (mut round, size) = (self.first(cycles), self.start.settings().core_size);
        (0..=2 * beside).for_each(|place| round.set_cell((cell + beside * (size - 1) + place) % size, TARGET));
        round
    }

    fn first(&self, cycles: u32) -> Round {
        let mut round = self.start.clone();
        round.stop_all_but(0, cycles.min(round.settings().cycles).into());
        round
    }

    /// Whether a target on the cell of this scan is attacked.
    pub fn attacks(&self, scan: &Scan, cancelled: &AtomicBool) -> Option<bool> {
        Some(self.bombs(scan.cell, 0, scan.cycle, ATTACK_CYCLES, cancelled)?.on_target().is_some())
    }

    pub fn scans(&self, assembly: &Assembly, cancelled: &AtomicBool) -> Option<Vec<Scan>> {
        let length = assembly.warrior()?.code.len();
        let mut survey = Survey {
            lineage: Lineage::new(&self.start, [length]),
            length,
            tested: Tested::default(),
            tests: Vec::new(),
            runs: vec![0; length],
            overwrites: Overwrites::default(),
        };
        finish(&mut self.first(SCANNING_CYCLES + ATTACK_CYCLES), &mut survey, cancelled)?;
        let usual: HashSet<_> = survey.overwrites.cells.iter().map(|(_, cell)| *cell).collect();
        let (mut seen, mut loop_may_be_lost) = (HashSet::new(), true);
        let scan = |&Test { index, cell, cycle }: &Test| {
            let bombs = self.bombs(cell, 0, cycle, ATTACK_CYCLES, cancelled)?;
            let on_target = bombs.on_target();
            let attack = on_target.or_else(|| bombs.all.iter().copied().find(|bomb| !usual.contains(&bomb.cell)));
            let is_unrolled =
                survey.runs[index] == 1 && survey.tests.iter().all(|test| test.cell != cell || test.cycle == cycle);
            let attacks_wide =
                |cycles| Some(self.bombs(cell, WIDE_TARGET / 2, cycle, cycles, cancelled)?.on_target().is_some());
            // A loop may start a sweep some way off, so it gets longer. One cell that it attacks settles the matter.
            loop_may_be_lost &= is_unrolled || on_target.is_none() && !attacks_wide(SWEEP_CYCLES)?;
            Some(Scan {
                line: assembly.line_of(index)?,
                cell,
                cycle,
                attacked: on_target.is_some(),
                attack,
                bombs_elsewhere: on_target.is_none() && attack.is_some_and(|first| !bombs.is_code(first, length)),
                attacked_if_wide: on_target.is_none() && is_unrolled && attacks_wide(ATTACK_CYCLES)?,
                index,
                is_unrolled,
                is_never_attacked: !is_unrolled && loop_may_be_lost,
            })
        };
        survey.tests.iter().filter(|test| seen.insert(test.cell)).map(scan).collect()
    }

    /// Within so many cycles of the test.
    fn bombs(&self, cell: u32, beside: u32, tested_at: u32, cycles: u32, cancelled: &AtomicBool) -> Option<Bombs> {
        let mut overwrites = Overwrites::default();
        finish(&mut self.with_target(cell, beside, tested_at + cycles), &mut overwrites, cancelled)?;
        let later = overwrites.cells.into_iter().filter(|(cycle, _)| *cycle > tested_at);
        let all = later.map(|(cycle, cell)| Attack { cell, delay: cycle - tested_at }).collect();
        Some(Bombs { target: cell, core_size: self.start.settings().core_size, all, ran: overwrites.ran })
    }
}

/// The whole instructions that a warrior writes once it has tested a target.
struct Bombs {
    target: u32,
    core_size: u32,
    all: Vec<Attack>,
    /// The cells that it has run.
    ran: Vec<u32>,
}

impl Bombs {
    /// A warrior that finds a place taken may move or breed somewhere else, which is no attack.
    fn is_code(&self, write: Attack, length: usize) -> bool {
        let is_near = |cell: u32| cell as usize >= length && distance(cell, write.cell, self.core_size) < ATTACK_REACH;
        self.all.iter().any(|near| is_near(near.cell) && self.ran.contains(&near.cell))
    }

    /// The first near the target, if they would hit a small warrior there.
    fn on_target(&self) -> Option<Attack> {
        let gap = |bomb: &Attack| distance(self.target, bomb.cell, self.core_size);
        let near = || self.all.iter().filter(|bomb| gap(bomb) < ATTACK_REACH);
        let lies_after = |bomb: &Attack| offset(self.target, bomb.cell, self.core_size) == gap(bomb);
        let surround_it = near().any(lies_after) && !near().all(lies_after);
        near().next().copied().filter(|_| surround_it || near().any(|bomb| gap(bomb) <= WIDE_TARGET / 2))
    }
}

#[derive(Default)]
struct Overwrites {
    cycle: u32,
    /// Each after its cycle.
    cells: Vec<(u32, u32)>,
    ran: Vec<u32>,
}

impl Observer for Overwrites {
    fn execute(&mut self, _: usize, address: u32, _: Instruction) {
        self.cycle += 1;
        self.ran.push(address);
    }

    fn write(&mut self, _: usize, address: u32, how: Write, _: Instruction, _: Instruction) {
        if let Write::Copy { .. } = how {
            self.cells.push((self.cycle, address));
        }
    }
}

struct Test {
    index: usize,
    cell: u32,
    cycle: u32,
}

/// The run with no target.
struct Survey {
    lineage: Lineage,
    length: usize,
    tested: Tested,
    tests: Vec<Test>,
    /// By instruction.
    runs: Vec<u32>,
    overwrites: Overwrites,
}

impl Observer for Survey {
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        self.lineage.execute(warrior, address, instruction);
        self.overwrites.execute(warrior, address, instruction);
        self.tested = Tested::by(instruction);
        self.lineage.running().0.origin.get().into_iter().for_each(|index| self.runs[index] += 1);
    }

    fn read(&mut self, _: usize, cell: u32) {
        let (at, _) = self.lineage.running();
        let is_own = (cell as usize) < self.length || self.lineage.cells()[cell as usize].origin.get().is_some();
        if self.tested.next_read().is_some() && at.cycle <= SCANNING_CYCLES && !is_own {
            self.tests.extend(at.origin.get().map(|index| Test { index, cell, cycle: at.cycle }));
        }
    }

    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        self.lineage.write(warrior, address, how, before, after);
        self.overwrites.write(warrior, address, how, before, after);
    }
}
