//! A program that passes, as it relates to the player's, and the changes that lead from one to the other.

use super::Change;
use crate::machine::{Instruction, MAX_LINES};

/// As a jump's line: the end of the program, however long that grows.
pub const END: u8 = u8::MAX;

/// For each line of the new program, the line of the draft that it keeps or replaces. They ascend.
pub type Origins = [Option<usize>];

pub struct Plan {
    pub program: Vec<Instruction>,
    pub origins: Vec<Option<usize>>,
}

/// What a line of the draft reads in the new program, if the player leaves it alone.
pub fn carried(draft: &[Instruction], line: usize, origins: &Origins) -> Instruction {
    let Some(target) = draft[line].target().map(usize::from) else { return draft[line] };
    let place = origins.iter().position(|origin| *origin >= Some(target));
    let beyond = || appended_from(origins) + target.saturating_sub(draft.len());
    draft[line].with_target(place.unwrap_or_else(beyond).min(origins.len()) as u8)
}

/// Where the lines start that are added below the whole draft.
fn appended_from(origins: &Origins) -> usize {
    origins.iter().rposition(Option::is_some).map_or(0, |last| last + 1)
}

impl Plan {
    /// Removals first, and then from the top down. They are carried out, and `None` means that the result fails.
    pub fn changes(&self, draft: &[Instruction], passes: impl Fn(&[Instruction]) -> bool) -> Option<Vec<Change>> {
        let (mut program, mut origins, mut changes) = (draft.to_vec(), self.origins.clone(), Vec::new());
        while let Some((change, slot)) = self.next_change(&program, &origins) {
            // No line needs more than a removal, an insertion and a new line to jump to.
            if changes.len() > 3 * MAX_LINES {
                return None;
            }
            change.apply(&mut program);
            origins.iter_mut().flatten().for_each(|origin| *origin = change.moved(*origin));
            if let Change::Insert(line, _) = change {
                origins[slot] = Some(line);
            }
            changes.push(change);
        }
        passes(&program).then_some(changes)
    }

    /// With the line of the new program that it makes.
    fn next_change(&self, draft: &[Instruction], origins: &Origins) -> Option<(Change, usize)> {
        if let Some(line) = (0..draft.len()).find(|line| !origins.contains(&Some(*line))) {
            return Some((Change::Remove(line), 0));
        }
        let end = self.program.len();
        let target = |slot: usize| self.program[slot].target().map(|line| usize::from(line).min(end));
        let wanted = |slot| target(slot).map_or(self.program[slot], |line| self.program[slot].with_target(line as u8));
        let is_due = |slot: &usize| origins[*slot].is_none_or(|line| carried(draft, line, origins) != wanted(*slot));
        // A jump waits for a line that is yet to be inserted, since until then it has no number for it.
        let tail = appended_from(origins);
        let is_ready =
            |slot: &usize| target(*slot).is_none_or(|line| line >= tail || line == *slot || origins[line].is_some());
        let due = || (0..end).filter(is_due);
        let slot = due().find(is_ready).or_else(|| due().find(|slot| origins[*slot].is_none()))?;

        let is_there = |line: &usize| *line == slot || *line >= tail || origins[*line].is_some();
        let number = |line: usize| (0..line).filter(is_there).count();
        let instruction = target(slot).map_or(wanted(slot), |line| wanted(slot).with_target(number(line) as u8));
        let change = match origins[slot] {
            Some(line) => Change::Replace(line, instruction),
            None => Change::Insert(origins[..slot].iter().flatten().count(), instruction),
        };
        Some((change, slot))
    }
}

impl Change {
    /// The number that a line has afterwards. A removed one hands its jumps to the next.
    pub(super) fn moved(self, line: usize) -> usize {
        match self {
            Self::Insert(at, _) => line + usize::from(line >= at),
            Self::Replace(..) => line,
            Self::Remove(at) => line - usize::from(line > at),
        }
    }

    /// Whether jumps have to follow their lines. Those past the end are waiting for what is added there.
    pub(super) fn moves_lines(self, length: usize) -> bool {
        !matches!(self, Self::Insert(at, _) if at == length)
    }

    fn apply(self, program: &mut Vec<Instruction>) {
        if self.moves_lines(program.len()) {
            for instruction in program.iter_mut() {
                if let Some(target) = instruction.target().filter(|target| *target != END) {
                    *instruction = instruction.with_target(self.moved(target.into()).min(END.into()) as u8);
                }
            }
        }
        match self {
            Self::Insert(line, instruction) => program.insert(line, instruction),
            Self::Replace(line, instruction) => program[line] = instruction,
            Self::Remove(line) => _ = program.remove(line),
        }
    }
}
