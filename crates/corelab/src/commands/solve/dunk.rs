use corelab_api::Program;
use corelab_base::wording::counted;
use corelab_dunk::assemble;
use corelab_dunk::reports::{Hinted, Solved};
use corelab_dunk::solve::{self, Answer, Progress};

use super::{Args, Supervisor};
use crate::failure::{CommandResult, Failure};
use crate::input::require_part;
use crate::{dunk_files, output};

pub fn solve(input: &Program, args: &Args) -> CommandResult {
    let assembly = assemble(&input.file.text, Some(&input.file.path), &*input.document.files);
    let assembly = require_part(input, assembly.has_sound_directives.then_some(assembly))?;
    dunk_files::require_tasks(input, &assembly)?;
    let tasks: Vec<_> = assembly.tasks.iter().map(|task| task.start).collect();
    let limit = assembly.max_lines;
    let supervisor = Supervisor::new(args.time_limit);
    let answer =
        solve::solve(&tasks, &assembly.program.unwrap_or_default(), limit, &mut |Progress { at_least, best }| {
            supervisor.keep_going(format!("found a program of {best} lines; none has fewer than {at_least}"))
        });
    drop(supervisor);

    let report = Solved::new(&answer, limit);
    match (&answer, &report.reason) {
        _ if args.json => output::json(&report),
        (Answer::Solved { program, at_least }, None) => {
            let proof = match report.minimal {
                true => "minimal: every shorter program fails".to_owned(),
                false => format!("the best found before the search was stopped; at least {at_least} are needed"),
            };
            output::line(format_args!("{}; {}, {proof}", dunk_files::listing(program), counted(program.len(), "line")))
        }
        (_, reason) => output::line(format_args!("No solution: {}.", reason.as_deref().unwrap_or_default())),
    }?;
    report.program.map(drop).ok_or(Failure::REPORTED)
}

pub fn hint(input: &Program, args: &Args) -> CommandResult {
    let assembly = assemble(&input.file.text, Some(&input.file.path), &*input.document.files);
    let is_sound = assembly.has_sound_directives && assembly.program.is_some();
    let assembly = require_part(input, is_sound.then_some(assembly))?;
    dunk_files::require_tasks(input, &assembly)?;
    let supervisor = Supervisor::new(args.time_limit);
    let hint = corelab_dunk::hint::hint(&assembly, &mut || supervisor.keep_going("looking for a hint".to_owned()));
    drop(supervisor);

    let report = Hinted::new(&input.file.text, &assembly, &hint);
    if args.json { output::json(&report) } else { output::line(&report.message) }?;
    if hint.is_of_use() { Ok(()) } else { Err(Failure::REPORTED) }
}
