//! Rounds of any number of warriors, until two are left.

use std::collections::VecDeque;

use super::cell::Cell;
use super::handlers;
use super::memory::{Access, Fetched};
use crate::Settings;
use crate::pspace::PSpaces;
use crate::semantics::{self, Flow};

/// Plays to the end, or until two warriors are left with equally many turns, and returns how many. `order` holds
/// the living warriors, in the order of their turns.
pub(super) fn play(
    settings: &Settings,
    cells: &mut [Cell],
    pspaces: &mut PSpaces,
    queues: &mut [VecDeque<u32>],
    order: &mut Vec<usize>,
) -> u64 {
    let mut steps = u64::from(settings.cycles) * order.len() as u64;
    let mut memory = Access { next: Fetched { pc: u32::MAX, cell: cells[0] }, cells, pspaces, warrior: 0 };
    let mut turn = 0;
    while steps > 0 && (order.len() != 2 || steps % 2 == 1) {
        memory.warrior = order[turn];
        let queue = &mut queues[memory.warrior];
        let pc = queue.pop_front().expect("the turn only goes to living warriors");
        let running = Fetched { pc, cell: memory.cells[pc as usize] };
        match handlers::execute(&mut memory, running) {
            Flow::Go(next) => queue.push_back(next),
            Flow::Split { next, target } => {
                queue.push_back(next);
                if queue.len() < settings.max_processes as usize {
                    queue.push_back(target);
                }
            }
            Flow::Die(_) => {}
        }
        if queue.is_empty() {
            steps = semantics::steps_after_death(steps, order.len());
            order.remove(turn);
        } else {
            (steps, turn) = (steps - 1, turn + 1);
        }
        if turn == order.len() {
            turn = 0;
        }
    }
    order.rotate_left(turn);
    steps / 2
}
