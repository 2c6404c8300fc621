//! Each task as a test.

use corelab_base::{Diagnostic, LineIndex};
use corelab_debug::{Launch, TaskChoice};
use corelab_ide::{Test, Verdict};

use super::File;
use super::outcomes::{in_short, standing};
use crate::machine::{Instruction, Registers, Run, State};
use crate::{Assembly, Task};

pub fn list(file: &File) -> Vec<Test> {
    let test = |(number, task): (usize, &Task)| Test {
        name: format!("Task {number}"),
        description: task.start.positions(),
        span: task.span,
        task: Some(number),
        launch: Some(Launch { task: Some(TaskChoice::Number(number)), ..Launch::default() }),
    };
    // A file of tasks alone is a level for others to solve.
    let is_a_level = file.assembly.statements.is_empty() && file.assembly.level.is_none();
    (1..).zip(&file.assembly.tasks).filter(|_| !is_a_level).map(test).collect()
}

pub fn run(file: &File, chosen: &[usize]) -> Result<Vec<Verdict>, Box<Diagnostic>> {
    let (assembly, program) = (&file.assembly, file.assembly.runnable()?);
    let starts = chosen.iter().map(|index| assembly.tasks[*index].start);
    let runs = Run::of_each(program, starts.clone());
    let has_passed_all = runs.len() == assembly.tasks.len() && runs.iter().all(Run::has_scored);
    let standing = if has_passed_all { standing(assembly) } else { String::new() };
    let lines = LineIndex::new(&file.document.text);
    let verdict = |(start, run): (Registers, Run)| Verdict {
        passed: run.has_scored(),
        summary: in_short(assembly, &run) + &standing,
        details: format!("At the start:\n{}\n\nAt the end:\n{}", start.drawing(), run.drawing()),
        blamed: run.last_line.filter(|_| !run.has_scored()).and_then(|line| assembly.span_of(line)),
        cycle: (!run.has_scored()).then_some(run.steps.into()),
        coverage: coverage(assembly, program, start, run.steps, &lines),
    };
    Ok(starts.zip(runs).map(verdict).collect())
}

fn coverage(
    assembly: &Assembly,
    program: &[Instruction],
    start: Registers,
    steps: u32,
    lines: &LineIndex,
) -> Vec<(usize, u64)> {
    let mut counts = vec![0; program.len()];
    for state in
        std::iter::successors(Some(State::at_start(start)), |state| state.step(program).ok()).take(steps as usize)
    {
        counts.get_mut(usize::from(state.line)).into_iter().for_each(|count| *count += 1);
    }
    assembly.statements.iter().map(|statement| lines.line_of(statement.span.start) + 1).zip(counts).collect()
}
