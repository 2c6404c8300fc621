use std::cmp::Ordering;

use corelab_dunk::machine::{Register, Registers, Run};
use corelab_dunk::{Assembly, Task};
use corelab_source::LineIndex;
use corelab_source::wording::counted;
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::{dunk_files, output};

struct Played {
    number: usize,
    task: Task,
    run: Run,
}

pub fn run(input: &Input, only: Option<usize>, as_json: bool) -> Outcome {
    let (assembly, program) = dunk_files::load(input)?;
    dunk_files::require_tasks(input, &assembly)?;
    let numbers = only.map_or(1..=assembly.tasks.len(), |number| number..=number);
    let tasks: Result<Vec<Task>, _> = numbers.clone().map(|number| assembly.task(number)).collect();
    let tasks = tasks.map_err(Failure::usage)?;
    let runs = Run::of_each(&program, tasks.iter().map(|task| task.start));
    let played: Vec<_> =
        numbers.zip(tasks).zip(runs).map(|((number, task), run)| Played { number, task, run }).collect();
    let scored = played.iter().filter(|played| played.run.has_scored()).count();
    let has_passed = scored == played.len();
    if as_json {
        let lines = LineIndex::new(&input.file.text);
        let tasks: Vec<Value> = played.iter().map(|played| to_json(played, &assembly, &lines)).collect();
        output::json(&json!({"passed": has_passed, "lines": program.len(), "par": assembly.par, "tasks": tasks}))?;
    } else {
        for Played { number, task, run } in &played {
            let drawing = output::indented(&run.drawing());
            output::line(format_args!("task {number}: {}\n  {}\n{drawing}", task.start.positions(), run.summary()))?;
        }
        let length = counted(program.len(), "line");
        output::line(match has_passed {
            true if only.is_some() => format!("Passed this task with {length}."),
            true => format!("Passed with {length}{}.", against_par(program.len(), assembly.par)),
            false => format!("Failed: scored in {scored} of {}.", counted(played.len(), "task")),
        })?;
    }
    if has_passed { Ok(()) } else { Err(Failure::REPORTED) }
}

fn against_par(length: usize, par: Option<usize>) -> String {
    par.map_or_else(String::new, |par| match length.cmp(&par) {
        Ordering::Less => format!(", {} under par", par - length),
        Ordering::Equal => ", which is par".to_owned(),
        Ordering::Greater => format!(", {} over par", length - par),
    })
}

fn to_json(Played { number, task, run }: &Played, assembly: &Assembly, lines: &LineIndex) -> Value {
    let values = |names: &[Register], registers: Registers| -> Value {
        names.iter().map(|register| (register.name(), registers[*register])).collect()
    };
    json!({
        "task": number,
        "task_line": lines.line_of(task.span.start) + 1,
        "start": values(&Register::COURT, task.start),
        "outcome": run.outcome().name(),
        "steps": run.steps,
        "address": run.last_line,
        "line": run.last_line.and_then(|line| assembly.span_of(line)).map(|span| lines.line_of(span.start) + 1),
        "message": run.reason(),
        "registers": values(&Register::ALL, run.registers),
    })
}
