use std::path::PathBuf;

use corelab_arena::{measure, play_in_waves};
use corelab_mars::{Activity, Match, Results, Seed, Settings};
use corelab_redcode::Redcode;
use corelab_source::wording::counted;
use serde_json::json;

use crate::failure::{self, Failure, Outcome};
use crate::hill_flags::HillFlags;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::table::{row, table};
use crate::warriors::{self, Loaded};
use crate::{input, output, scoring};

#[derive(clap::Args)]
pub struct Args {
    /// From 2 to 36 warriors, as files or folders; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Rounds to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    rounds: u32,
    /// Decides the placements, as pMARS's -F does [default: from the warriors' code]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Play a duel at every distance, with each warrior moving first once, as pMARS's -P does
    #[arg(long, conflicts_with = "rounds")]
    every_placement: bool,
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

struct Battle {
    warriors: Vec<Loaded>,
    seed: u32,
    results: Results,
    activities: Option<Vec<Activity>>,
    is_interrupted: bool,
}

pub fn run(args: Args) -> Outcome {
    let warriors = load(&args)?;
    let settings = warriors[0].assembly.hill().settings;
    let new_match = |seed| {
        let images = warriors.iter().map(|loaded| loaded.warrior.clone()).collect();
        Match::new(settings, images, seed).map_err(Failure::usage)
    };
    let mut game = new_match(args.seed.map_or(Seed::Checksum, Seed::Position))?;
    let (seed, mut rounds) = (game.seed(), args.rounds);
    if args.every_placement {
        game = new_match(Seed::Position(seed))?.permuted().map_err(Failure::usage)?;
        rounds = game.placements() as u32;
    }
    args.threads.apply()?;
    let (results, activities) = Progress::new("rounds").track(|control| {
        if args.stats {
            let (results, activities) = measure(&game, rounds, control);
            return (results, Some(activities));
        }
        let mut results = Results::new(warriors.len());
        play_in_waves(&[game], rounds, control, |wave| results.extend(wave[0].iter().copied()));
        (results, None)
    });
    let battle = Battle { warriors, seed, is_interrupted: results.rounds() < rounds.into(), results, activities };
    if args.json { output::json(&battle.json()) } else { output::line(battle.text()) }?;
    progress::ending(battle.is_interrupted)
}

/// The first file chooses the hill. All are tried, so that one run shows every error.
fn load(args: &Args) -> Outcome<Vec<Loaded>> {
    let paths = input::files(&args.files, Redcode::EXTENSIONS)?;
    if !(2..=Settings::MAX_WARRIORS as usize).contains(&paths.len()) {
        let instead = if paths.len() < 2 { "`corelab run` runs one alone" } else { "`corelab tournament` takes more" };
        let limit = format!("a battle needs from 2 to {} warriors", Settings::MAX_WARRIORS);
        return Err(Failure::usage(format_args!("{limit}, not {}; {instead}", paths.len())));
    }
    if paths.iter().filter(|path| input::is_stdin(path)).count() > 1 {
        return Err(Failure::usage("only one warrior can come from standard input"));
    }
    let mut options = args.hill.options()?;
    (options.warriors, options.rounds) = (paths.len() as u32, args.rounds);
    let mut first = warriors::load(&paths[0], &options)?;
    if args.every_placement {
        // `ROUNDS` depends on the hill, which is known only now.
        options.rounds = first.assembly.hill().settings.placements() as u32;
        first = warriors::assemble_file(first.file, &options)?;
    }
    let options = options.for_opponents(first.assembly.hill());
    let mut loaded = vec![first];
    failure::for_each(&paths[1..], |path| warriors::load(path, &options).map(|warrior| loaded.push(warrior)))?;
    Ok(loaded)
}

/// Each figure's JSON key and heading.
const STATS: [(&str, &str); 4] = [
    ("processes_spawned", "Spawned"),
    ("cells_touched", "Touched"),
    ("cells_written", "Written"),
    ("cycles_survived", "Cycles"),
];

impl Battle {
    /// The warrior's [`STATS`] in an average round, or nothing if they were not measured.
    fn stats(&self, warrior: usize) -> impl Iterator<Item = f64> {
        let totals = self.activities.iter().map(move |all| all[warrior]).flat_map(|total| {
            [total.processes_spawned, total.cells_touched, total.cells_written, total.cycles_survived]
        });
        totals.map(|total| total as f64 / self.results.rounds().max(1) as f64)
    }

    fn json(&self) -> serde_json::Value {
        let warriors = self.warriors.iter().zip(self.results.tallies()).enumerate().map(|(index, (warrior, tally))| {
            let mut object = json!({
                "file": warrior.file.path.to_string_lossy(),
                "name": warrior.assembly.name(),
                "wins": tally.wins(),
                "losses": tally.losses(),
                "ties": tally.ties(),
                "score": tally.score(),
                "survived": tally.survived(),
            });
            for ((key, _), mean) in STATS.iter().zip(self.stats(index)) {
                object[key] = scoring::rounded(mean).into();
            }
            object
        });
        json!({
            "rounds": self.results.rounds(),
            "seed": self.seed,
            "hill": self.warriors[0].assembly.hill().name,
            "interrupted": self.is_interrupted,
            "warriors": warriors.collect::<Vec<_>>(),
        })
    }

    fn text(&self) -> String {
        let mut rows = vec![row!["Warrior", "Wins", "Losses", "Ties", "Score"]];
        rows[0].extend(STATS.iter().zip(self.stats(0)).map(|((_, heading), _)| heading.to_string()));
        for (index, (warrior, tally)) in self.warriors.iter().zip(self.results.tallies()).enumerate() {
            let mut row = row![scoring::name_of(warrior), tally.wins(), tally.losses(), tally.ties(), tally.score()];
            row.extend(self.stats(index).map(|mean| format!("{mean:.1}")));
            rows.push(row);
        }
        let stopped = if self.is_interrupted { "Interrupted after " } else { "" };
        let (rounds, hill) = (counted(self.results.rounds(), "round"), self.warriors[0].assembly.hill().name);
        format!("{stopped}{rounds} on hill {hill}, seed {}\n\n{}", self.seed, table(&rows, &[0]))
    }
}
