//! What kind of warrior it is, by what it does in the first part of a round alone.

use std::fmt;
use std::sync::atomic::AtomicBool;

use corelab_base::wording::listed;
use corelab_mars::{Instruction, Mode, Modifier, Observer, Opcode, Settings, Warrior, Write};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::scans::{SCANNING_CYCLES, TARGET};
use super::tested::Tested;
use super::{alone, distance, finish};

/// In the order in which one outweighs another: a paper that also bombs is mainly a paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    Paper,
    Vampire,
    Scanner,
    Stone,
    Clear,
    Imp,
    Quickscan,
}

impl fmt::Display for Strategy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Strategy {
    /// As in `It behaves like a paper and a stone.`, unless there are none.
    pub fn sentence(kinds: &[Self]) -> Option<String> {
        let names = kinds.iter().map(|kind| kind.with_article());
        (!kinds.is_empty()).then(|| format!("It behaves like {}.", listed(names)))
    }

    /// As in `a stone` and `an imp`.
    pub fn with_article(self) -> String {
        format!("{} {self}", if self == Self::Imp { "an" } else { "a" })
    }
}

/// The main one first. `None` if the warrior does not fit the settings, or the run was cancelled.
pub fn strategies(settings: Settings, warrior: &Warrior, cancelled: &AtomicBool) -> Option<Vec<Strategy>> {
    let size = settings.core_size;
    let start = alone(Settings { cycles: settings.cycles.min(size.saturating_mul(3)), ..settings }, warrior)?;
    let watch = |targets: &[u32]| {
        let (mut round, mut habits) = (start.clone(), Habits::new(size, warrior.code.len()));
        targets.iter().for_each(|cell| round.set_cell(*cell, TARGET));
        finish(&mut round, &mut habits, cancelled).map(|()| habits)
    };
    let habits = watch(&[])?;
    // What is many in a core of 8,000 cells would fill one of 80.
    let many = |in_a_large_core: u32| (in_a_large_core * size.isqrt() / 90).max(3);
    let is_scanner = habits.looped_tests.len() as u32 >= many(30);
    // A scanner only shows its weapon when it finds something.
    let targets: Vec<_> =
        habits.looped_tests.iter().skip(many(10) as usize).step_by(5).take(many(30) as usize).copied().collect();
    let provoked = if is_scanner { watch(&targets)? } else { Habits::default() };
    let shown = [
        (Strategy::Paper, habits.grandchildren >= many(20)),
        (Strategy::Vampire, habits.fangs.max(provoked.fangs) >= many(10)),
        (Strategy::Scanner, is_scanner),
        (Strategy::Stone, habits.scattered >= many(100)),
        (Strategy::Clear, habits.swept.max(provoked.swept) >= many(500)),
        (Strategy::Imp, habits.imp_steps >= many(30)),
        (Strategy::Quickscan, habits.unrolled_tests >= many(5)),
    ];
    Some(shown.into_iter().filter_map(|(strategy, is_shown)| is_shown.then_some(strategy)).collect())
}

/// Whether it copies itself, wherever it lies.
pub fn is_imp(Instruction { opcode, modifier, a, .. }: Instruction) -> bool {
    (opcode, modifier) == (Opcode::Mov, Modifier::I)
        && (a.mode == Mode::Immediate || (a.mode, a.value) == (Mode::Direct, 0))
}

/// Whether each copy lands the same distance on. Through any other pointer, it is a bomb that throws itself.
pub fn is_a_walking_imp(instruction: Instruction) -> bool {
    is_imp(instruction) && matches!((instruction.b.mode, instruction.b.value), (Mode::Direct, _) | (Mode::AIndirect, 0))
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// 0 as loaded, and one more than that of the instruction that put it here.
    generation: u8,
    is_from_an_imp: bool,
    /// Since it was put here.
    runs: u32,
    /// The length of the row of overwrites that ends here, until another goes on from it.
    row: u32,
    is_written: bool,
    is_tested: bool,
}

#[derive(Default)]
struct Habits {
    cells: Vec<Cell>,
    length: u32,
    cycle: u32,
    running: (u32, Cell),
    is_imp_running: bool,
    tested: Tested,
    has_tested: bool,
    /// Where the last JMP that was thrown leads.
    pit: Option<u32>,
    /// Copies, made by copies, that have run.
    grandchildren: u32,
    /// Thrown JMPs that lead where the last one did.
    fangs: u32,
    /// Cells first tested by an instruction that had run before.
    looped_tests: Vec<u32>,
    /// Instructions that tested a far cell at their first run, early on.
    unrolled_tests: u32,
    /// Cells first overwritten by a loop, in no long row.
    scattered: u32,
    /// Overwrites in a long row.
    swept: u32,
    imp_steps: u32,
}

impl Habits {
    fn new(core_size: u32, length: usize) -> Self {
        Self { cells: vec![Cell::default(); core_size as usize], length: length as u32, ..Self::default() }
    }

    fn size(&self) -> u32 {
        self.cells.len() as u32
    }

    /// The row that an overwrite here makes longer. Many clears leave every other cell to a DJN.
    fn take_row_beside(&mut self, address: u32) -> u32 {
        let beside =
            [1, 2, 2 * self.size() - 1, 2 * self.size() - 2].map(|step| ((address + step) % self.size()) as usize);
        let longer = beside.into_iter().max_by_key(|cell| self.cells[*cell].row).unwrap_or_default();
        std::mem::take(&mut self.cells[longer].row)
    }
}

impl Observer for Habits {
    fn execute(&mut self, _: usize, address: u32, instruction: Instruction) {
        let cell = &mut self.cells[address as usize];
        (self.running, self.is_imp_running) = ((address, *cell), is_a_walking_imp(instruction));
        (self.tested, self.has_tested) = (Tested::by(instruction), false);
        self.cycle += 1;
        cell.runs += 1;
        if cell.is_from_an_imp {
            self.imp_steps += u32::from(self.is_imp_running && cell.runs == 1);
        } else if cell.generation >= 2 && cell.runs == 1 && instruction.opcode == Opcode::Mov && !self.is_imp_running {
            self.grandchildren += 1;
        }
    }

    fn read(&mut self, _: usize, address: u32) {
        let (pc, running) = self.running;
        if self.tested.next_read().is_none() || address < self.length || distance(pc, address, self.size()) < 3 {
            return;
        }
        let is_new = !std::mem::replace(&mut self.cells[address as usize].is_tested, true);
        if running.runs > 0 {
            self.looped_tests.extend((is_new && running.generation < 2).then_some(address));
        } else if is_new && self.cycle <= SCANNING_CYCLES && running.generation == 0 {
            self.unrolled_tests += u32::from(!std::mem::replace(&mut self.has_tested, true));
        }
    }

    fn write(&mut self, _: usize, address: u32, how: Write, _: Instruction, after: Instruction) {
        let (Write::Copy { .. }, (_, running)) = (how, self.running) else { return };
        let (row, old) = (self.take_row_beside(address) + 1, self.cells[address as usize]);
        let is_bomb = running.runs > 0 && running.generation < 2;
        if is_bomb {
            self.swept += u32::from(row > 12);
            self.scattered += u32::from(row <= 3 && !old.is_written);
        }
        if is_bomb && after.opcode == Opcode::Jmp && after.a.mode != Mode::Immediate {
            let pit = Some((address + after.a.value) % self.size());
            self.fangs += u32::from(std::mem::replace(&mut self.pit, pit) == pit && !old.is_written);
        }
        self.cells[address as usize] = Cell {
            generation: running.generation.saturating_add(1),
            is_from_an_imp: self.is_imp_running,
            runs: 0,
            row,
            is_written: true,
            is_tested: old.is_tested,
        };
    }
}
