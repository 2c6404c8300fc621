//! One step from what the player has written towards a program that passes.
//!
//! A hint is the first of a list of changes that has been carried out and played, so it is never a guess.

mod alignment;
mod nearby;
mod plan;
mod wording;

use corelab_base::MemoryFiles;

use self::plan::END;
use crate::machine::{Instruction, MAX_LINES, Obstacle, Registers, Run};
use crate::solve::{Answer, solve};
use crate::{Assembly, assemble};

/// What each of the two searches may spend, in portions of about ten milliseconds. Counting work, not time, gives the
/// same hint on every machine.
const PORTIONS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The instruction becomes this line. Jumps keep to the instructions that they led to.
    Insert(usize, Instruction),
    Replace(usize, Instruction),
    Remove(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// After this change and `left` more, the program passes.
    Step { change: Change, left: usize },
    /// It passes, and still would without the `spare` line.
    Passes { spare: Option<usize> },
    /// No program can win the task with this index.
    Unwinnable(usize, Obstacle),
    /// No program within the limit on lines is known. If `is_proved`, there is none.
    NoneFound { is_proved: bool },
}

impl Hint {
    pub const fn is_of_use(&self) -> bool {
        matches!(self, Self::Step { .. } | Self::Passes { .. })
    }
}

/// For an assembly that is not [`unready_for_hint`](Assembly::unready_for_hint).
/// `keep_going` is asked many times a second, and can end the search before its allowance is spent.
pub fn hint(assembly: &Assembly, keep_going: &mut dyn FnMut() -> bool) -> Hint {
    let tasks: Vec<Registers> = assembly.tasks.iter().map(|task| task.start).collect();
    let (draft, limit) = (draft(assembly), assembly.max_lines);
    let passes = |program: &[Instruction]| {
        program.len() <= limit && Run::of_each(program, tasks.iter().copied()).iter().all(Run::has_scored)
    };
    if passes(&draft) {
        let shorter = nearby::search(&draft, &tasks, 1, draft.len().saturating_sub(1), &mut rationed(keep_going));
        let spare = shorter.and_then(|plan| plan.changes(&draft, passes)).and_then(|changes| match changes[..] {
            [Change::Remove(line)] => Some(line),
            _ => None,
        });
        return Hint::Passes { spare };
    }
    let answer = match authors_solution(assembly).filter(|program| passes(program)) {
        Some(program) => Answer::Solved { program, at_least: 0 },
        None => {
            let mut may_go_on = rationed(keep_going);
            solve(&tasks, &[], limit, &mut |_| may_go_on())
        }
    };
    let (known, at_least) = match answer {
        Answer::Solved { program, at_least } => (program, at_least),
        Answer::Unwinnable(index, obstacle) => return Hint::Unwinnable(index, obstacle),
    };
    // The way to a known solution is the one to beat. A shorter way keeps more of the player's own idea.
    let far = alignment::align(&draft, &known).changes(&draft, passes);
    let most = far.as_ref().map_or(usize::MAX, |changes| changes.len() - 1);
    let near = nearby::search(&draft, &tasks, most, limit, &mut rationed(keep_going));
    match near.and_then(|plan| plan.changes(&draft, passes)).or(far) {
        Some(changes) => Hint::Step { change: changes[0], left: changes.len() - 1 },
        None => Hint::NoneFound { is_proved: at_least > limit },
    }
}

fn rationed(keep_going: &mut dyn FnMut() -> bool) -> impl FnMut() -> bool {
    let mut spent = 0;
    move || {
        spent += 1;
        spent <= PORTIONS && keep_going()
    }
}

/// The player's program. A label below its last line stays at the end as lines are added, and so does line 99.
fn draft(assembly: &Assembly) -> Vec<Instruction> {
    let length = assembly.statements.len();
    let instructions = assembly.statements.iter().filter_map(|statement| {
        let instruction = statement.instruction?;
        let end = if statement.jumps_by_label() { length } else { length.max(MAX_LINES - 1) };
        let ends = instruction.target().map(usize::from) == Some(end);
        Some(if ends { instruction.with_target(END) } else { instruction })
    });
    instructions.collect()
}

/// The instructions in the level's own file.
fn authors_solution(assembly: &Assembly) -> Option<Vec<Instruction>> {
    assemble(&assembly.level.as_ref()?.text, None, &MemoryFiles::default()).program
}
