use corelab_dunk::assemble;
use corelab_dunk::solve::{self, Answer, Progress};
use corelab_source::wording::counted;
use serde_json::json;

use super::{Args, Supervisor};
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::{dunk_files, output};

pub fn solve(input: &Input, args: &Args) -> Outcome {
    let assembly = assemble(&input.file.text, Some(&input.file.path));
    let assembly = input.require_part(assembly.has_sound_directives.then_some(assembly))?;
    dunk_files::require_tasks(input, &assembly)?;
    let tasks: Vec<_> = assembly.tasks.iter().map(|task| task.start).collect();
    let limit = assembly.max_lines;
    let supervisor = Supervisor::new(args.time_limit);
    let answer =
        solve::solve(&tasks, &assembly.program.unwrap_or_default(), limit, &mut |Progress { at_least, best }| {
            supervisor.keep_going(format!("found a program of {best} lines; ruled out all below {at_least}"))
        });
    drop(supervisor);

    let (reason, at_least) = match answer {
        Answer::Solved { program, at_least } if program.len() <= limit => {
            let is_minimal = program.len() == at_least;
            if args.json {
                return output::json(
                    &json!({"program": dunk_files::plain_lines(&program), "minimal": is_minimal, "at_least": at_least}),
                );
            }
            let proof = match is_minimal {
                true => "minimal: every shorter program fails".to_owned(),
                false => format!("the best found before the search was stopped; at least {at_least} are needed"),
            };
            return output::line(format_args!(
                "{}; {}, {proof}",
                dunk_files::listing(&program),
                counted(program.len(), "line")
            ));
        }
        Answer::Solved { program, at_least } => {
            let verdict =
                if at_least > limit { "passes every task" } else { "was found before the search was stopped" };
            (
                format!(
                    "no program within `;lines {limit}` {verdict}; there is one of {}",
                    counted(program.len(), "line")
                ),
                Some(at_least),
            )
        }
        Answer::Unwinnable(index, obstacle) => (format!("task {} cannot be won: {obstacle}", index + 1), None),
    };
    if args.json {
        output::json(&json!({"program": null, "minimal": false, "at_least": at_least, "reason": reason}))?;
    } else {
        output::line(format_args!("No solution: {reason}."))?;
    }
    Err(Failure::REPORTED)
}
