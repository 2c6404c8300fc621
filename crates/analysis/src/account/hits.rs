//! Changes to a warrior's code. A change counts only once the warrior runs or reads the cell, so a write to code that
//! has done its job is no hit.

use std::collections::BTreeSet;

use corelab_debug::MAX_STEPS;
use corelab_mars::lineage::{Stamp, changes_kind};
use corelab_mars::{Instruction, Mode, Modifier, Opcode};

/// An opponent's change to a cell that holds one of the warrior's instructions.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub by: Stamp,
    /// The warrior's own count at that moment.
    pub cycle: u32,
    pub index: usize,
    pub cell: u32,
    pub became: Instruction,
    /// When it ran the cell.
    pub run_cycle: u32,
    /// The warrior has copied the damage here from the cell that was hit.
    pub is_inherited: bool,
    changes_kind: bool,
    /// The A-field and the B-field.
    changes_field: [bool; 2],
    is_felt: bool,
}

/// The warrior changes more than the numbers of a cell that holds one of its instructions, and afterwards runs it.
#[derive(Clone, Copy, Debug)]
pub struct SelfHit {
    pub by: Stamp,
    pub index: usize,
    pub cell: u32,
    pub run_cycle: u32,
    /// The process died there.
    pub is_fatal: bool,
    /// The process came from the same copy of the code, so it was meant to run what the cell had held.
    pub(super) is_in_flow: bool,
    /// It is how an imp moves or a DAT keeps a place, or a line that runs for the first time replaces itself.
    pub(super) is_idiom: bool,
}

#[derive(Clone, Default)]
struct Cell {
    /// The instruction that the warrior has here, were it not for the others.
    held: Option<u16>,
    hit: Option<Hit>,
    /// Since it last ran, at most one for each instruction.
    self_hits: Vec<SelfHit>,
}

#[derive(Default)]
pub struct Hits {
    cells: Vec<Cell>,
    /// The first that it ran: of those that change more than numbers, and of the others.
    first: [Option<Hit>; 2],
    /// By instruction: it ran after an opponent had changed it.
    pub ran_damaged: Vec<bool>,
    /// The step and the cell of each hit that it went on to run or read.
    pub felt: BTreeSet<(u32, u32)>,
    /// By instruction, the earliest.
    first_self_hits: Vec<Option<SelfHit>>,
    /// Like `felt`, it covers only the steps that a debugger follows.
    pub self_hits: Vec<SelfHit>,
}

impl Hits {
    pub(super) fn new(size: usize, home: usize, length: usize) -> Self {
        let mut cells = vec![Cell::default(); size];
        (0..length).for_each(|index| cells[(home + index) % size].held = Some(index as u16));
        let (ran_damaged, first_self_hits) = (vec![false; length], vec![None; length]);
        Self { cells, ran_damaged, first_self_hits, ..Self::default() }
    }

    /// The first hit that mattered, of those up to a step. One that only changes a number does less harm, so it counts
    /// only where there is no other.
    pub fn first(&self, last_step: u32) -> Option<Hit> {
        self.first.into_iter().flatten().find(|hit| hit.by.step <= last_step)
    }

    /// The earliest on any of these instructions.
    pub fn first_self_hit(&self, indexes: impl IntoIterator<Item = usize>) -> Option<SelfHit> {
        indexes.into_iter().filter_map(|index| *self.first_self_hits.get(index)?).min_by_key(|hit| hit.by.cycle)
    }

    pub fn held(&self, cell: u32) -> Option<usize> {
        self.cells[cell as usize].held.map(usize::from)
    }

    /// An opponent writes a cell.
    pub(super) fn suffer(&mut self, address: u32, by: Stamp, cycle: u32, [before, after]: [Instruction; 2]) {
        let cell = &mut self.cells[address as usize];
        let Some(index) = cell.held.filter(|_| before != after).map(usize::from) else { return };
        let changes_kind = changes_kind(before, after);
        let mut changes_field = [before.a.value != after.a.value, before.b.value != after.b.value];
        if changes_kind {
            cell.self_hits.clear();
        } else if let Some(earlier) = cell.hit.as_mut().filter(|earlier| earlier.run_cycle == 0) {
            // What is about to run is still the earlier hit's work.
            if earlier.changes_kind {
                return;
            }
            if earlier.by == by {
                changes_field = [0, 1].map(|field| changes_field[field] || earlier.changes_field[field]);
            }
        }
        let (run_cycle, is_inherited, is_felt) = (0, false, false);
        cell.hit = Some(Hit {
            by,
            cycle,
            index,
            cell: address,
            became: after,
            run_cycle,
            is_inherited,
            changes_kind,
            changes_field,
            is_felt,
        });
    }

    /// The warrior copies a cell onto another, which `holds` one of its instructions or none. `is_first_run` is about the
    /// instruction that does it.
    pub(super) fn copy(
        &mut self,
        [from, to]: [u32; 2],
        holds: Option<usize>,
        by: Stamp,
        is_first_run: bool,
        [before, after]: [Instruction; 2],
    ) {
        let Cell { held, hit, .. } = self.cells[from as usize];
        let cell = &mut self.cells[to as usize];
        // To copy its damaged code is only to spread an opponent's hit.
        let index = holds.filter(|_| changes_kind(before, after) && hit.is_none_or(|hit| !hit.changes_kind));
        if let Some(index) = index.filter(|index| cell.self_hits.iter().all(|waiting| waiting.index != *index)) {
            let is_idiom = from == by.address || before.opcode == Opcode::Dat || to == by.address && is_first_run;
            cell.self_hits.push(SelfHit {
                by,
                index,
                cell: to,
                run_cycle: 0,
                is_fatal: false,
                is_in_flow: false,
                is_idiom,
            });
        }
        if from != to {
            (cell.held, cell.hit) = (held, hit.map(|hit| Hit { is_inherited: true, ..hit }));
        }
    }

    pub(super) fn read(&mut self, cell: u32) {
        if let Some(hit) = self.cells[cell as usize].hit.as_mut().filter(|hit| !hit.is_felt) {
            hit.is_felt = true;
            self.felt.extend(Some((hit.by.step, hit.cell)).filter(|(step, _)| u64::from(*step) < MAX_STEPS));
        }
    }

    /// `came_from` has the cell and the instruction that sent the process here.
    pub(super) fn run(&mut self, at: Stamp, instruction: Instruction, came_from: Option<(u32, usize)>) {
        self.read(at.address);
        let size = self.cells.len();
        let cell = &mut self.cells[at.address as usize];
        if let Some(hit) = cell.hit.as_mut().filter(|hit| hit.run_cycle == 0) {
            (hit.run_cycle, self.ran_damaged[hit.index]) = (at.cycle, true);
            let changes_its_effect = (0..2).any(|field| hit.changes_field[field] && uses_field(instruction, field));
            let first = &mut self.first[usize::from(!hit.changes_kind)];
            if hit.changes_kind || changes_its_effect {
                first.get_or_insert(*hit);
            }
        }
        while let Some(hit) = cell.self_hits.pop() {
            let lies_beside =
                |(from, index): (u32, usize)| (from as usize + hit.index) % size == (hit.cell as usize + index) % size;
            let hit = SelfHit { run_cycle: at.cycle, is_in_flow: came_from.is_some_and(lies_beside), ..hit };
            let first = &mut self.first_self_hits[hit.index];
            if first.is_none_or(|first| hit.by.cycle < first.by.cycle) {
                *first = Some(hit);
            }
            self.self_hits.extend(Some(hit).filter(|_| u64::from(at.step) < MAX_STEPS));
        }
    }

    pub(super) fn die(&mut self, at: Stamp) {
        for hit in self.self_hits.iter_mut().rev().take_while(|hit| hit.run_cycle == at.cycle) {
            hit.is_fatal = true;
            if let Some(first) = self.first_self_hits[hit.index].as_mut().filter(|first| first.by == hit.by) {
                first.is_fatal = true;
            }
        }
    }
}

/// Whether the number in the A-field (0) or the B-field (1) decides what the instruction does.
fn uses_field(Instruction { opcode, modifier, a, b }: Instruction, field: usize) -> bool {
    use Opcode::*;
    match (opcode, field) {
        (Dat | Nop, _) | (Jmp | Spl, 1) => false,
        (Jmp | Spl | Jmz | Jmn | Djn, 0) => a.mode != Mode::Immediate,
        (Mov, 0) => modifier != Modifier::I || a.mode != Mode::Immediate,
        (Mov, _) => b.mode != Mode::Immediate,
        _ => true,
    }
}
