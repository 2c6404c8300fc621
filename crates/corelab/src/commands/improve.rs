use std::path::{Path, PathBuf};
use std::time::Duration;

use corelab_analysis::matchup::Rounds;
use corelab_base::wording::listed;
use corelab_base::{Files, fingerprint};
use corelab_search::improve::{Aim, Change, Improvement, improve};
use corelab_search::parts::{self, Part};

use crate::failure::CommandResult;
use crate::hill_flags::HillFlags;
use crate::host::Disk;
use crate::progress::{self, ThreadsFlag};
use crate::scoring::{OpponentFlags, PlacementFlags};
use crate::searching::{self, ObjectiveFlag};
use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// The warrior; - is standard input
    file: PathBuf,
    /// Put the edits in the file, if their gain is confirmed or --add asked for them
    #[arg(long)]
    write: bool,
    /// How long to search, as in 5, 10m or 2h
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = searching::time_limit)]
    time_limit: Duration,
    #[command(flatten)]
    objective: ObjectiveFlag,
    /// Only add this part, whatever it gains: spl, stream, gate, clear, sweep, imps, boot, decoy or quickscan
    #[arg(long, value_name = "PART", value_parser = part)]
    add: Option<&'static Part>,
    #[command(flatten)]
    opponents: OpponentFlags,
    #[command(flatten)]
    placements: PlacementFlags,
    /// Rounds in a match, which matters to a warrior that reads ROUNDS or uses P-space [default: as in corelab.toml, or else 200]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Print a line for each change, and no diff
    #[arg(long, conflicts_with = "json")]
    brief: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    hill: HillFlags,
}

fn part(id: &str) -> Result<&'static Part, String> {
    Part::named(id).ok_or_else(|| format!("the parts are {}", listed(parts::ALL.iter().map(|part| part.id))))
}

pub fn run(args: Args) -> CommandResult {
    let deadline = searching::deadline(args.time_limit);
    args.threads.apply()?;
    let rules = args.placements.rules(args.rounds, Rounds::Configured, args.hill.rules(&args.file)?);
    let stage = corelab_api::stage(input::read(&args.file)?, &rules, 1, &Disk)?;
    corelab_api::require_code(&stage.first)?;
    if args.write {
        searching::ensure_writable(&args.file)?;
    }
    let (benchmark, aim) =
        (args.opponents.benchmark(stage)?, args.add.map_or(Aim::Anything, |part| Aim::Part(part, None)));
    let mut found = searching::run(&benchmark, args.objective.objective, Some(deadline), |job| improve(job, aim))?;

    // The results are printed even if the file cannot be written, since they took long to find.
    let writing =
        (args.write && !found.edits.is_empty()).then(|| searching::write(&benchmark.stage.first.file, &found.source));
    found.written = matches!(writing, Some(Ok(())));
    if args.json { output::json(&found) } else { output::line(text(&found, &args)) }?;
    writing.transpose()?;
    progress::ending(found.interrupted)
}

fn text(found: &Improvement, args: &Args) -> String {
    let file = args.file.display();
    let ending = match (found.written, found.edits.is_empty()) {
        (true, _) => format!("Wrote the changes to {file}."),
        (false, true) => "A longer --time-limit may find more.".to_owned(),
        (false, false) => match keep(&found.source, &args.file) {
            Some(copy) if args.write => {
                format!("The changes could not be written. The new text is in {}.", output::shown(copy))
            }
            Some(copy) => format!(
                "{file} is unchanged. The improved warrior is in {}. Add --write to change the file itself.",
                output::shown(copy)
            ),
            None => format!("{file} is unchanged. Add --write to change the file itself."),
        },
    };
    let stop = found.interrupted.then(|| "Interrupted: this is the best that it had found.".to_owned());
    let heading = |change: &Change| format!("{:+6.1}  {}", change.figure.gain, change.title);
    if args.brief {
        let lines = stop.into_iter().chain([found.verdict()]).chain(found.changes.iter().map(heading));
        return Vec::from_iter(lines.chain([ending])).join("\n");
    }
    let paragraph = |(index, change): (usize, &Change)| {
        let mut lines = vec![heading(change), format!("        {}", change.effect)];
        lines.extend(change.caveat(found.changes.len()).map(|caveat| format!("        {caveat}")));
        for hunk in found.edits.iter().filter(|edit| edit.change == index).map(|edit| &edit.hunk) {
            lines.extend(
                (hunk.line..).zip(hunk.old.lines()).map(|(number, line)| format!("{number:6}  - {}", untabbed(line))),
            );
            let place = |offset| if offset == 0 && hunk.old.is_empty() { hunk.line.to_string() } else { String::new() };
            lines.extend(
                hunk.new
                    .lines()
                    .enumerate()
                    .map(|(offset, line)| format!("{:>6}  + {}", place(offset), untabbed(line)).trim_end().to_owned()),
            );
        }
        lines.join("\n")
    };
    let summary = Vec::from_iter(stop.into_iter().chain([found.verdict(), found.basis(), ending])).join("\n");
    Vec::from_iter(found.changes.iter().enumerate().map(paragraph).chain([summary])).join("\n\n")
}

/// A second search would not find the same, so the result must not be lost.
fn keep(source: &str, file: &Path) -> Option<PathBuf> {
    let name = format!("{}-{}.red", file.file_stem()?.display(), &fingerprint(source.as_bytes())[..6]);
    let copy = Disk.cache_folder()?.join("improved").join(name);
    Disk.write(&copy, source.as_bytes()).ok().map(|()| copy)
}

/// A line's tabs would end in other columns behind its sign.
fn untabbed(line: &str) -> String {
    line.split_inclusive('\t').fold(String::new(), |all, piece| match piece.strip_suffix('\t') {
        Some(piece) => {
            format!("{:1$}", format!("{all}{piece}"), (all.chars().count() + piece.chars().count()) / 8 * 8 + 8)
        }
        None => all + piece,
    })
}
