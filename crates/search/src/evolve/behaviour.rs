//! What a warrior does at first when it is alone, in a few coarse numbers. Warriors that have the same compete for few places,
//! so that no one idea takes over a population.

use corelab_analysis::profile::is_a_walking_imp;
use corelab_mars::{Instruction, Match, Observer, Opcode, Seed, Settings, Warrior, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Behaviour {
    processes: u8,
    cells_run: u8,
    cells_written: u8,
    has_imps: bool,
    scans: bool,
    pub dies: bool,
}

impl Behaviour {
    /// `None` if it does not fit the settings.
    pub fn of(warrior: &Warrior, settings: Settings) -> Option<Self> {
        let cycles = (settings.core_size / 4).clamp(100, 2000).min(settings.cycles);
        let game = Match::new(Settings { cycles, ..settings }, vec![warrior.clone()], Seed::Checksum).ok()?;
        let (mut round, mut seen) =
            (game.round(1), Seen { cells: vec![0; settings.core_size as usize], ..Seen::default() });
        round.finish(&mut seen);
        // How many of the marks it passes. They are in thousandths of the cycles.
        let grade =
            |count: u32, marks: [u32; 3]| marks.iter().filter(|mark| 1000 * count > **mark * cycles).count() as u8;
        Some(Self {
            dies: !round.is_alive(0),
            processes: grade((round.processes(0).len() as u32).saturating_sub(1), [0, 100, 250]),
            cells_run: grade(seen.run.saturating_sub(warrior.code.len() as u32), [10, 60, 200]),
            cells_written: grade(seen.written, [150, 300, 450]),
            has_imps: 25 * seen.imp_steps > cycles,
            scans: 8 * seen.tests > cycles,
        })
    }
}

const RUN: u8 = 1;
const WRITTEN: u8 = 2;

#[derive(Default)]
struct Seen {
    cells: Vec<u8>,
    run: u32,
    written: u32,
    imp_steps: u32,
    tests: u32,
}

impl Seen {
    /// 1 if it is the first time.
    fn mark(&mut self, address: u32, what: u8) -> u32 {
        let cell = &mut self.cells[address as usize];
        u32::from(std::mem::replace(cell, *cell | what) & what == 0)
    }
}

impl Observer for Seen {
    fn execute(&mut self, _: usize, address: u32, instruction: Instruction) {
        use Opcode::*;
        self.run += self.mark(address, RUN);
        self.imp_steps += u32::from(is_a_walking_imp(instruction));
        self.tests += u32::from(matches!(instruction.opcode, Jmz | Jmn | Cmp | Seq | Sne));
    }

    fn write(&mut self, _: usize, address: u32, _: Write, _: Instruction, _: Instruction) {
        self.written += self.mark(address, WRITTEN);
    }
}
