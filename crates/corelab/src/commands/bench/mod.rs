mod report;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use corelab_arena::{Terms, bench, bundled, losses};
use corelab_ide::Document;
use corelab_redcode::Options;

use self::report::{Replay, Report};
use crate::failure::{Failure, Outcome};
use crate::hill_flags::HillFlags;
use crate::progress::{self, Progress, ThreadsFlag};
use crate::scoring::OpponentFlags;
use crate::warriors::{self, Loaded};
use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// The warrior; - is standard input
    file: PathBuf,
    #[command(flatten)]
    opponents: OpponentFlags,
    /// Also play an earlier version on the same placements, and say whether the difference is real
    #[arg(long, value_name = "OLD")]
    compare: Option<PathBuf>,
    /// Rounds against each opponent [default: as in corelab.toml, or else 200]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Decides the placements, as pMARS's -F does [default: 4000]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

pub fn run(args: Args) -> Outcome {
    args.threads.apply()?;
    let options = args.hill.options()?;
    let subject = load(&args.file, &options)?;
    let (config, hill) = (Document::from_file(&subject.file).config, subject.assembly.hill());
    let old = args.compare.as_ref().map(|path| load(path, &options.for_opponents(hill))).transpose()?;
    let rounds = args.rounds.or(config.score.rounds.map(NonZero::get)).unwrap_or(Terms::DEFAULT_ROUNDS);
    let terms = Terms::new(hill.settings, rounds, args.seed)?;
    let lineup = args.opponents.load(&subject, &options, &config)?;

    let (bench, losses, is_interrupted) = Progress::new("rounds").track(|control| {
        let old = old.as_ref().map(|old| &old.warrior);
        let bench = bench::run(&subject.warrior, old, &lineup.entrants, &terms, control)?;
        let losses = losses::study(&subject.assembly, &bench.new, &lineup.entrants, &terms, control.cancelled)?;
        Ok::<_, Failure>((bench, losses, control.cancelled.load(Ordering::Relaxed)))
    })?;
    let replay = bench.new.worst_loss().and_then(|(index, round)| {
        let opponent = &lineup.entrants[index];
        let path = bundled::on_disk(opponent).map_err(|error| output::note(format_args!("warning: {error}"))).ok()?;
        let command = watch_command(&subject, &path, terms.seed, round, &options);
        Some(Replay { opponent: opponent.name.clone(), path, round, command })
    });
    let report = Report { subject, old, lineup, terms, bench, losses, replay, is_interrupted };
    if args.json { output::json(&report.json()) } else { output::line(report.text()) }?;
    progress::ending(is_interrupted)
}

/// An empty file is more likely a mishap than a warrior, and anything would be a gain over it.
fn load(path: &Path, options: &Options) -> Outcome<Loaded> {
    let loaded = warriors::load(path, options)?;
    if loaded.warrior.code.is_empty() {
        return Err(Failure::input(format_args!("{} has no instructions", path.display())));
    }
    Ok(loaded)
}

/// The command line that shows one round again, under the same hill flags.
fn watch_command(subject: &Loaded, opponent: &Path, seed: u32, round: u32, options: &Options) -> String {
    // `watch` needs standard input for its keys.
    let subject = if input::is_stdin(&subject.file.path) { Path::new("FILE") } else { &subject.file.path };
    let [subject, opponent] = [subject, opponent].map(|path| shell_word(&path.to_string_lossy()));
    let mut command = format!("corelab watch {subject} {opponent} --seed {seed} --round {round}");
    let changes = options.adjustments;
    let numbers = [
        ("core-size", changes.core_size),
        ("cycles", changes.cycles),
        ("processes", changes.max_processes),
        ("length", changes.max_length),
        ("distance", changes.min_distance),
        ("pspace", changes.pspace_size),
        ("read-limit", changes.read_limit),
        ("write-limit", changes.write_limit),
    ];
    command.extend(options.hill.map(|hill| format!(" --hill {}", hill.name)));
    command.extend(numbers.into_iter().filter_map(|(flag, value)| Some(format!(" --{flag} {}", value?))));
    command.extend(changes.icws88.then_some(" --icws88"));
    command
        .extend(options.defines.iter().map(|(name, value)| format!(" -D {}", shell_word(&format!("{name}={value}")))));
    command
}

fn shell_word(text: &str) -> String {
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "_-+=./:".contains(letter) || std::path::is_separator(letter);
    if text.chars().all(is_plain) { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
