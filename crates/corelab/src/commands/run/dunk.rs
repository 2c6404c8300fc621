use std::cmp::Ordering;

use corelab_api::Program;
use corelab_base::wording::counted;
use corelab_dunk::reports::{Played, Ran};

use crate::failure::{CommandResult, Failure};
use crate::{dunk_files, output};

pub fn run(input: &Program, only: Option<usize>, as_json: bool) -> CommandResult {
    let (assembly, program) = dunk_files::load(input)?;
    dunk_files::require_tasks(input, &assembly)?;
    let report = Ran::new(&input.file.text, &assembly, &program, only).map_err(Failure::usage)?;
    let (has_passed, played) = (report.passed, &report.tasks);
    if as_json {
        output::json(&report)?;
    } else {
        for Played { task, given, run, .. } in played {
            let drawing = output::indented(&run.drawing());
            output::line(format_args!(
                "task {task}: {}\n  {}\n{drawing}",
                given.start.positions(),
                assembly.summary_of(run)
            ))?;
        }
        let scored = played.iter().filter(|played| played.run.has_scored()).count();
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
