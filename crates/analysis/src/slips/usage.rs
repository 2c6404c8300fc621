//! Which of a warrior's instructions have any part in what it does. A change to another can mend nothing.

use corelab_mars::lineage::Lineage;
use corelab_mars::{Instruction, Observer, Opcode, Round, Settings, Warrior, Write};

use crate::profile::{TARGET, alone};

/// Few warriors start anything new after this.
const MOST_CYCLES: u32 = 40_000;

/// By instruction, where it was loaded or in a copy.
#[derive(Clone, Debug)]
pub struct Usage {
    pub runs: Vec<u32>,
    /// It is run or read.
    pub used: Vec<bool>,
}

impl Usage {
    /// Alone in an empty core, and in cores with few and with many things to find, since those bring out its attacks.
    pub fn of(settings: Settings, warrior: &Warrior) -> Self {
        let (length, size) = (warrior.code.len(), settings.core_size);
        // What it does in later rounds cannot be seen in one.
        let mut all = Self {
            runs: vec![0; length],
            used: vec![warrior.code.iter().any(|line| line.opcode == Opcode::Ldp); length],
        };
        for (cycles, filled) in [(MOST_CYCLES, 0), (MOST_CYCLES / 4, 3), (MOST_CYCLES / 40, 50)] {
            let Some(mut round) = alone(Settings { cycles: settings.cycles.min(cycles), ..settings }, warrior) else {
                break;
            };
            let is_filled = |cell: &u32| (cell / 7).wrapping_mul(0x9e37_79b9) < u32::MAX / 100 * filled;
            let far = settings.min_distance.max(length as u32);
            (2 * far..size.saturating_sub(far)).filter(is_filled).for_each(|cell| round.set_cell(cell, TARGET));
            let Self { runs, used } = Self::in_round(round, length);
            all.runs.iter_mut().zip(runs).for_each(|(all, runs)| *all = runs.max(*all));
            all.used.iter_mut().zip(used).for_each(|(all, used)| *all |= used);
        }
        all
    }

    pub(super) fn in_round(mut round: Round, length: usize) -> Self {
        let usage = Self { runs: vec![0; length], used: vec![false; length] };
        let mut watcher = Watcher { lineage: Lineage::new(&round, [length]), usage };
        round.finish(&mut watcher);
        watcher.usage
    }
}

struct Watcher {
    lineage: Lineage,
    usage: Usage,
}

impl Watcher {
    fn origin(&self, address: u32) -> Option<usize> {
        self.lineage.cells()[address as usize].origin.get()
    }
}

impl Observer for Watcher {
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        self.lineage.execute(warrior, address, instruction);
        self.origin(address).into_iter().for_each(|index| self.usage.runs[index] += 1);
        self.read(warrior, address);
    }

    fn read(&mut self, _: usize, address: u32) {
        self.origin(address).into_iter().for_each(|index| self.usage.used[index] = true);
    }

    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        self.lineage.write(warrior, address, how, before, after);
    }
}
