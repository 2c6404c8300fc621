//! Looking for a solution among the programs that are one change from the player's, then two, and so on.

use super::plan::{Plan, carried};
use crate::machine::{BASKET, Condition, Instruction, Register, Registers, Value};
use crate::solve::{Candidates, Interrupted, Search};

/// [`Candidates`] has a bit for each line that a jump can lead to.
const LONGEST: usize = 30;
/// Most outlines fail in a few steps, so the search's own count of work would miss them.
const OUTLINES_IN_A_PORTION: u32 = 1 << 10;

/// A solution of at most `limit` lines that takes at most `most` changes: the fewest, and then the shortest.
pub fn search(
    draft: &[Instruction],
    tasks: &[Registers],
    most: usize,
    limit: usize,
    keep_going: &mut dyn FnMut() -> bool,
) -> Option<Plan> {
    let limit = limit.min(LONGEST);
    let mut nearby = Nearby { draft, search: Search::new(tasks), open: Vec::new(), outlines: 0, keep_going };
    for changes in 1..=most.min(draft.len().max(limit)) {
        for length in draft.len().saturating_sub(changes).max(1)..=limit.min(draft.len() + changes) {
            nearby.open = (0..length).map(|line| Candidates::useful(line, length)).collect();
            if let Some(plan) = nearby.extend(&mut Vec::new(), 0, changes, Last::Other).ok()? {
                return Some(plan);
            }
        }
    }
    None
}

#[derive(Clone, Copy)]
enum Slot {
    Kept(usize),
    Replaced(usize),
    Added,
}

/// A removal beside an insertion is only a dearer way to replace a line.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Removed,
    Added,
    Other,
}

struct Nearby<'a> {
    draft: &'a [Instruction],
    search: Search,
    /// What each line of the new program could be.
    open: Vec<Candidates>,
    outlines: u32,
    keep_going: &'a mut dyn FnMut() -> bool,
}

type Found = Result<Option<Plan>, Interrupted>;

impl Nearby<'_> {
    /// Tries each way to spend `changes` on the draft from the line `old` on. Late lines are changed first, since a
    /// program is likelier to be unfinished than wrong from the start.
    fn extend(&mut self, outline: &mut Vec<Slot>, old: usize, changes: usize, last: Last) -> Found {
        let (old_left, new_left) = (self.draft.len() - old, self.open.len() - outline.len());
        if !(old_left.abs_diff(new_left)..=old_left.max(new_left)).contains(&changes) {
            return Ok(None);
        }
        if old_left + new_left == 0 {
            return self.fill(outline);
        }
        let (has_old, has_new, can_change) = (old_left > 0, new_left > 0, changes > 0);
        let ways = [
            (has_old && has_new, Some(Slot::Kept(old)), 1, 0, Last::Other),
            (has_old && has_new && can_change, Some(Slot::Replaced(old)), 1, 1, Last::Other),
            (has_new && can_change && last != Last::Removed, Some(Slot::Added), 0, 1, Last::Added),
            (has_old && can_change && last != Last::Added, None, 1, 1, Last::Removed),
        ];
        for (_, slot, used, cost, last) in ways.into_iter().filter(|(is_open, ..)| *is_open) {
            let length = outline.len();
            outline.extend(slot);
            let found = self.extend(outline, old + used, changes - cost, last)?;
            outline.truncate(length);
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Finds instructions for the lines that an outline replaces and adds.
    fn fill(&mut self, outline: &[Slot]) -> Found {
        self.outlines += 1;
        if self.outlines.is_multiple_of(OUTLINES_IN_A_PORTION) && !(self.keep_going)() {
            return Err(Interrupted);
        }
        let origin = |slot: &Slot| match *slot {
            Slot::Kept(line) | Slot::Replaced(line) => Some(line),
            Slot::Added => None,
        };
        let origins: Vec<_> = outline.iter().map(origin).collect();
        let candidates = |(slot, open): (&Slot, &Candidates)| match *slot {
            Slot::Kept(line) => Candidates::only(carried(self.draft, line, &origins)),
            _ => *open,
        };
        let mut lines: Vec<_> = outline.iter().zip(&self.open).map(candidates).collect();
        let Some(mut program) = self.search.complete(lines.clone(), self.keep_going)? else { return Ok(None) };

        // Where mending one operand will do, that says more than another instruction would.
        for (index, slot) in outline.iter().enumerate() {
            let Slot::Replaced(line) = *slot else { continue };
            for variant in variants(carried(self.draft, line, &origins), outline.len()) {
                let mut narrowed = lines.clone();
                narrowed[index] = Candidates::only(variant);
                match self.search.complete(narrowed.clone(), self.keep_going) {
                    Ok(Some(closer)) => (program, lines) = (closer, narrowed),
                    Ok(None) => continue,
                    Err(Interrupted) => return Ok(Some(Plan { program, origins })),
                }
                break;
            }
        }
        Ok(Some(Plan { program, origins }))
    }
}

/// The instructions that differ from this one in a single word.
fn variants(instruction: Instruction, length: usize) -> Vec<Instruction> {
    let values = Register::READABLE.map(Value::Register).into_iter().chain((0..=BASKET).rev().map(Value::Number));
    let elsewhere = (0..=length as u8).map(|line| instruction.with_target(line));
    match instruction {
        Instruction::Move(destination, value) => {
            let others = Register::WRITABLE.map(|other| Instruction::Move(other, value));
            values.map(|other| Instruction::Move(destination, other)).chain(others).collect()
        }
        Instruction::Branch(condition, line, value) => {
            let others = Condition::ALL.map(|other| Instruction::Branch(other, line, value));
            elsewhere.chain(values.map(|other| Instruction::Branch(condition, line, other))).chain(others).collect()
        }
        Instruction::Go(_) => elsewhere.collect(),
        Instruction::Increment => vec![Instruction::Decrement],
        Instruction::Decrement => vec![Instruction::Increment],
        Instruction::Pass => Vec::new(),
    }
}
