//! The state of a melee, and a simple loop for a warrior alone or a single step.

use super::cell::Cell;
use super::handlers;
use super::lines::Line;
use super::memory::Access;
use crate::pspace::PSpaces;
use crate::semantics::Flow;

#[derive(Default)]
pub(super) struct Melee {
    /// By warrior.
    pub lines: Vec<Line>,
    /// The living warriors, from the one whose step is next.
    pub order: Vec<usize>,
}

impl Melee {
    pub fn living(&self) -> impl Iterator<Item = (usize, &Line)> {
        self.order.iter().map(|&warrior| (warrior, &self.lines[warrior]))
    }

    /// Each living warrior has a process, and one place in the order, since its line has room for no more turns.
    pub fn is_sound(&self) -> bool {
        let distinct = self.order.iter().fold(0u64, |seen, warrior| seen | 1 << warrior).count_ones();
        distinct as usize == self.order.len() && self.living().all(|(_, line)| line.processes > 0)
    }

    pub fn make_room(&mut self, steps: usize) {
        let turns = steps.div_ceil(self.order.len());
        self.order.iter().for_each(|&warrior| self.lines[warrior].make_room(turns));
    }

    /// Brings `order` up to date after so many steps.
    pub fn pass_turn(&mut self, steps: usize) {
        let moves = steps % self.order.len();
        self.order.rotate_left(moves);
    }

    /// Whether the last step ended its warrior's last process.
    pub fn has_just_lost_one(&self) -> bool {
        self.order.last().is_some_and(|&warrior| self.lines[warrior].processes == 0)
    }

    /// Takes so many steps, or fewer if a warrior dies, and returns how many.
    ///
    /// # Safety
    ///
    /// `cells` and the lines must hold [the invariant](super::memory).
    #[allow(unsafe_code)]
    pub unsafe fn play(&mut self, cells: &mut [Cell], pspaces: &mut PSpaces, limit: u32, steps: usize) -> usize {
        self.make_room(steps);
        let size = cells.len() as u32;
        let mut memory = Access::new(cells, pspaces, 0, 0);
        let mut taken = 0;
        for &warrior in self.order.iter().cycle().take(steps) {
            (memory.warrior, taken) = (warrior, taken + 1);
            let line = &mut self.lines[warrior];
            let pc = line.pop(size);
            // SAFETY: each step keeps the invariant that the caller promised.
            match unsafe { handlers::execute(&mut memory, pc) } {
                Flow::Go(next) => line.push(next, size),
                Flow::Split { next, target } => {
                    line.push(next, size);
                    if line.processes < limit as usize {
                        line.push(target, size);
                    }
                }
                Flow::Die(_) if line.processes == 0 => break,
                Flow::Die(_) => {}
            }
        }
        self.pass_turn(taken);
        taken
    }
}
