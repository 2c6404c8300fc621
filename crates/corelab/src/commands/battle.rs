use std::path::PathBuf;

use corelab_analysis::Redcode;
use corelab_analysis::matchup::{Rounds, Rules};
use corelab_api::battle::{Battle, Measured};
use corelab_api::{Context, Operation};
use corelab_arena::battle::{Fighter, Report, Stats};
use corelab_base::table::{row, table};
use corelab_base::wording::{counted, grouped, listed, printable};
use corelab_mars::Settings;

use crate::failure::{CommandResult, Failure};
use crate::hill_flags::HillFlags;
use crate::host::{self, Disk};
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::EveryPlacementFlag;
use crate::{input, output, scoring};

const STATS_KEY: &str = "The last four columns are averages for a round: the processes that it started, the cells that it\n\
    ran, read or wrote, the cells that it wrote, and the cycles that it survived.";

#[derive(clap::Args)]
pub struct Args {
    /// From 2 to 36 warriors, as files or folders; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Rounds to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    rounds: u32,
    /// Decides where in the core the warriors start, as pMARS's -F does [default: computed from their code]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    #[command(flatten)]
    placements: EveryPlacementFlag,
    /// Also report processes spawned, cells touched and cycles survived (slower)
    #[arg(long)]
    stats: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> CommandResult {
    let battle = load(&args)?;
    args.threads.apply()?;
    let report = Progress::new("rounds").track(|control| {
        let context = Context::new(host::this_machine()).under(*control);
        if args.stats { Measured { battle, on_round: drop }.run(&context) } else { battle.run(&context) }
    })?;
    if args.json { output::json(&report) } else { output::line(text(&report)) }?;
    progress::ending(report.interrupted)
}

fn load(args: &Args) -> CommandResult<Battle> {
    let paths = input::files(&args.files, Redcode::EXTENSIONS);
    if !(2..=Settings::MAX_WARRIORS as usize).contains(&paths.len()) {
        let instead =
            if paths.len() < 2 { "to run one alone, use `corelab run`" } else { "for more, use `corelab tournament`" };
        let limit = format!("a battle needs from 2 to {} warriors", Settings::MAX_WARRIORS);
        return Err(Failure::usage(format_args!("{limit}, not {}; {instead}", paths.len())));
    }
    if paths.iter().filter(|path| input::is_stdin(path)).count() > 1 {
        return Err(Failure::usage("only one warrior can come from standard input"));
    }
    let rounds = args.placements.or(Rounds::Count(args.rounds));
    let rules = Rules { seed: args.seed, rounds, ..args.hill.rules(&paths[0])? };
    let (first, opponents) = (input::read(&paths[0])?, paths[1..].iter().map(|path| Ok(input::read(path)?.into())));
    Battle::load(first, opponents, &rules, &corelab_api::sound_config(&paths[0], &Disk)?).map_err(|errors| {
        Failure::Exit(errors.into_iter().map(|error| Failure::from(error).announce()).max().unwrap_or(1))
    })
}

fn text(report: &Report) -> String {
    let mut rows = vec![row!["Warrior", "Wins", "Losses", "Ties", "Points"]];
    if report.warriors[0].stats.is_some() {
        rows[0].extend(row!["Spawned", "Touched", "Written", "Cycles"]);
    }
    for warrior in &report.warriors {
        let mut row = row![scoring::short(&warrior.title)];
        row.extend([warrior.wins, warrior.losses, warrior.ties].map(grouped));
        row.push(grouped(warrior.score));
        if let Some(Stats { processes_spawned, cells_touched, cells_written, cycles_survived }) = warrior.stats {
            row.extend(
                [processes_spawned, cells_touched, cells_written, cycles_survived]
                    .map(|mean| grouped(format!("{:.1}", mean.0))),
            );
        }
        rows.push(row);
    }
    let (stopped, rounds) =
        (if report.interrupted { "Interrupted after " } else { "" }, counted(report.rounds, "round"));
    let stats = report.warriors[0].stats.map(|_| STATS_KEY.to_owned());
    let notes = Vec::from_iter(outcome(report).into_iter().chain([points_key(&report.points)]).chain(stats)).join("\n");
    format!("{stopped}{rounds} on hill {}, seed {}\n\n{}\n\n{notes}", report.hill, report.seed, table(&rows, &[0]))
}

/// Who won, unless no round was finished.
fn outcome(Report { warriors, rounds, interrupted, .. }: &Report) -> Option<String> {
    let best = warriors.iter().map(|warrior| warrior.score).max().filter(|_| *rounds > 0)?;
    let name = |(number, warrior): &(usize, &Fighter)| {
        let title = scoring::short(&warrior.title);
        let is_shared = warriors.iter().filter(|other| scoring::short(&other.title) == title).count() > 1;
        printable(&if is_shared { format!("{title} (warrior {number})") } else { title })
    };
    let (leaders, others): (Vec<_>, Vec<_>) = (1..).zip(warriors).partition(|(_, warrior)| warrior.score == best);
    let (names, points) = (listed(leaders.iter().map(name)), counted(best, "point"));
    Some(match others.iter().rev().max_by_key(|(_, warrior)| warrior.score) {
        None => format!("Nobody wins the match: each warrior has {points}."),
        Some(_) if leaders.len() > 1 => format!("{names} share first place, with {points} each."),
        Some(next) => {
            let verb = if *interrupted { "leads" } else { "wins" };
            format!("{names} {verb} the match with {points}, ahead of {} with {}.", name(next), grouped(next.1.score))
        }
    })
}

fn points_key(points: &[i64]) -> String {
    let (win, tie) = (counted(points[0], "point"), grouped(points[points.len() - 1]));
    match points.len() {
        2 => format!("A warrior gets {win} for each round that it wins, and {tie} for a tie, in which both survive."),
        all => format!(
            "A warrior gets {win} for a round that it alone survives, {tie} if all {all} survive, and 0 if it dies."
        ),
    }
}
