use corelab_analysis::matchup::{Opening, Replay};
use corelab_api::launch::{Target, Why};
use corelab_api::{Context, Operation};

use crate::commands::watch;
use crate::failure::{CommandResult, Failure};
use crate::output;
use crate::run_flags::RunFlags;

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help("A warrior and its opponents, or a link from `share`")))]
#[command(mut_arg("seed", |seed| seed.help("As for `battle`")))]
#[command(mut_arg("task", |task| task.hide(true)))]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(args: Args) -> CommandResult {
    let (Target::Battle(mut replay), host) = args.run.target("why")? else {
        return Err(Failure::usage("`why` explains a round of Core War; for this program, use `corelab debug`"));
    };
    let why = Why(&replay).run(&Context::new(host))?;
    if args.json {
        return output::json(&why);
    }
    let mut parts = vec![why.title.clone(), why.text.clone()];
    let points = (1..).zip(&why.story).map(|(number, point)| format!("{number}. {}", point.text));
    parts.extend(points.reduce(|all, next| format!("{all}\n{next}")));
    replay.matchup.rules.seed = why.seed;
    parts.extend(why.turning_point.map(|step| {
        let command = match args.run.link() {
            Some(link) => {
                format!("corelab debug {} --round {} --stop-at-step {step}", watch::shell_word(link), replay.round)
            }
            None => watch::command_line(&Replay { opening: Opening::Step(step), ..*replay }),
        };
        format!("To open the debugger at the turning point:\n  {command}")
    }));
    output::line(parts.join("\n\n"))
}
