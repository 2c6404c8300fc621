use std::path::Path;

use corelab_dunk::levels::{self, Level};
use corelab_dunk::reports::Levels;

use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled level or a level file to show in full; with none, list the bundled ones
    level: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> CommandResult {
    let levels: Vec<Level> = match &args.level {
        Some(name) => vec![
            Level::find(name, Path::new(""), &Disk)
                .map_err(|error| Failure::usage(format_args!("{}; {}", error.message, error.advice())))?,
        ],
        None => levels::bundled().collect(),
    };
    if args.json {
        return output::json(&Levels::new(&levels));
    }
    if args.level.is_some() {
        return show(&levels[0]);
    }
    output::line(format_args!("{:14} tasks  par  name", "level"))?;
    for Level { id, name, tasks, par, .. } in &levels {
        output::line(format_args!("{id:14} {:5} {:4}  {name}", tasks.len(), par.unwrap_or_default()))?;
    }
    output::line("\n`corelab levels LEVEL` shows one. To play it, start a .dunk file with `;level LEVEL`.")
}

fn show(level: &Level) -> CommandResult {
    output::line(format!("{}\n{}", level.title(), level.description).trim_end())?;
    for (index, task) in level.tasks.iter().enumerate() {
        output::line(format_args!(
            "\ntask {}: {}\n{}",
            index + 1,
            task.positions(),
            output::indented(&task.drawing())
        ))?;
    }
    Ok(())
}
