//! The cells that a warrior tests early on, and whether it attacks a target that stands on each.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use corelab_mars::lineage::Lineage;
use corelab_mars::{Instruction, Mode, Modifier, Observer, Opcode, Operand, Round, Settings, Write};

use super::tested::Tested;
use super::{Attack, Scan, alone, distance, finish};
use crate::Assembly;

pub(super) const SCANNING_CYCLES: u32 = 100;
pub(super) const ATTACK_CYCLES: u32 = 200;
/// An attack lands less than this far from its target.
pub(crate) const ATTACK_REACH: u32 = 20;
pub(crate) const TARGET: Instruction = {
    let one = Operand { mode: Mode::Immediate, value: 1 };
    Instruction { opcode: Opcode::Spl, modifier: Modifier::B, a: one, b: one }
};
/// In cells, as a small warrior is.
pub(super) const WIDE_TARGET: u32 = 9;
/// With fewer tests in a row, nothing says how they were meant to work.
const FEWEST_FELLOWS: usize = 3;

/// `None` if the warrior has errors, or the runs were cancelled.
pub(crate) fn scans(assembly: &Assembly, cancelled: &AtomicBool) -> Option<Vec<Scan>> {
    let (warrior, settings) = (assembly.warrior()?, assembly.hill().settings);
    let start = alone(Settings { cycles: settings.cycles.min(SCANNING_CYCLES + ATTACK_CYCLES), ..settings }, warrior)?;
    let length = warrior.code.len();
    let mut survey = Survey {
        lineage: Lineage::new(&start, [length]),
        length,
        tested: Tested::default(),
        tests: Vec::new(),
        runs: vec![0; length],
        overwrites: Overwrites::default(),
    };
    finish(&mut start.clone(), &mut survey, cancelled)?;
    let mut seen = HashSet::new();
    let scan = |&Test { index, cell, cycle }: &Test| {
        let (attacked, attack) = response(&start, cell, 0, cycle, &survey.overwrites, cancelled)?;
        let is_unrolled =
            survey.runs[index] == 1 && survey.tests.iter().all(|test| test.cell != cell || test.cycle == cycle);
        let attacked_if_wide = !attacked
            && is_unrolled
            && response(&start, cell, WIDE_TARGET / 2, cycle, &survey.overwrites, cancelled)?.0;
        Some(Scan {
            line: assembly.line_of(index)?,
            cell,
            cycle,
            attacked,
            attack,
            attacked_if_wide,
            index,
            is_unrolled,
        })
    };
    survey.tests.iter().filter(|test| seen.insert(test.cell)).map(scan).collect()
}

/// The misses of a quickscan that otherwise works, where an opponent can really be, with how many cells it hits and scans.
pub(crate) fn missed_by_quickscan<'a>(scans: &'a [Scan], assembly: &Assembly) -> (Vec<&'a Scan>, [usize; 2]) {
    let Settings { core_size, min_distance, max_length, .. } = assembly.hill().settings;
    let reach = min_distance..(core_size + max_length).saturating_sub(min_distance);
    let fellows: Vec<_> = scans.iter().filter(|scan| scan.is_unrolled && reach.contains(&scan.cell)).collect();
    let instructions: HashSet<_> = fellows.iter().map(|scan| scan.index).collect();
    let mut misses: Vec<_> = fellows.iter().copied().filter(|scan| !scan.attacked).collect();
    let hits = fellows.len() - misses.len();
    if instructions.len() < FEWEST_FELLOWS || hits <= misses.len() {
        misses.clear();
    }
    (misses, [hits, fellows.len()])
}

/// Whether a target on `cell`, and on so many cells `beside` it each way, is attacked, and where.
fn response(
    start: &Round,
    cell: u32,
    beside: u32,
    tested_at: u32,
    usual: &Overwrites,
    cancelled: &AtomicBool,
) -> Option<(bool, Option<Attack>)> {
    let (mut round, mut overwrites) = (start.clone(), Overwrites::default());
    let size = start.settings().core_size;
    (0..=2 * beside).for_each(|place| round.set_cell((cell + beside * (size - 1) + place) % size, TARGET));
    finish(&mut round, &mut overwrites, cancelled)?;
    let mut after =
        overwrites.cells.iter().filter(|(cycle, _)| (tested_at + 1..=tested_at + ATTACK_CYCLES).contains(cycle));
    let near = after.clone().find(|(_, written)| distance(cell, *written, size) < ATTACK_REACH);
    let first = near.or_else(|| after.find(|(_, written)| usual.cells.iter().all(|(_, anyway)| anyway != written)));
    Some((near.is_some(), first.map(|&(cycle, cell)| Attack { cell, delay: cycle - tested_at })))
}

#[derive(Default)]
struct Overwrites {
    cycle: u32,
    /// Each after its cycle.
    cells: Vec<(u32, u32)>,
}

impl Observer for Overwrites {
    fn execute(&mut self, _: usize, _: u32, _: Instruction) {
        self.cycle += 1;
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
