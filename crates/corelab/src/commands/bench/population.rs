//! Several files: a ranking, or a line of JSON for each as it is ready.

use std::collections::HashSet;
use std::sync::Arc;

use corelab_analysis::Redcode;
use corelab_analysis::matchup::Rules;
use corelab_api::reports::Checked;
use corelab_arena::bench::Report;
use corelab_arena::population::{Placed, Population, Ranking, Scored};
use corelab_arena::{Percentages, Rounded};
use corelab_base::table::{row, table};
use corelab_base::wording::{counted, printable};
use corelab_base::{Faulty, Files, Overlay};

use super::Args;
use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::progress::{self, Progress};
use crate::scoring::{interval_cell, report_left_out, short};
use crate::{input, output};

pub fn run(args: &Args, rules: &Rules) -> CommandResult {
    let (paths, mut files) = (input::files(&args.paths, Redcode::EXTENSIONS), Overlay::new(Arc::new(Disk)));
    if paths.is_empty() {
        return Err(Failure::usage("there is no warrior to score"));
    }
    let piped = paths.iter().find(|path| input::is_stdin(path));
    if let Some(piped) = piped {
        files.insert(Disk.identity(piped), input::read(piped)?.text.into());
    }
    let files: &dyn Files = if piped.is_some() { &files } else { &Disk };
    let opponents = &args.opponents.chosen();
    let (old, precision) = (args.compare.as_deref().map(input::read).transpose()?, args.precision);
    let (old, depth) = (old.as_ref(), args.depth());
    let population = Population {
        paths: &paths,
        rules,
        opponents,
        old,
        precision,
        depth,
        files,
        config_of: &|path| Ok(corelab_api::sound_config(path, &Disk)?),
    };
    let (mut printer, progress) = (Printer { is_json: args.json, ..Printer::default() }, Progress::new("warriors"));
    let done = progress.track(|control| population.score(control, |scored| progress.aside(|| printer.take(scored))))?;
    let has_faults = printer.has_faults;
    printer.finish(old.is_some())?;
    if done < paths.len() {
        output::note(format_args!("interrupted with {} still to score", counted(paths.len() - done, "file")));
    }
    progress::ending(done < paths.len())?;
    if has_faults { Err(Failure::REPORTED) } else { Ok(()) }
}

pub fn print_errors(Faulty { path, text, errors }: &Faulty) -> CommandResult {
    output::json(&Checked::new(path, text, None, &errors[..errors.len().min(corelab_ide::MAX_DIAGNOSTICS)]))
}

#[derive(Default)]
struct Printer {
    is_json: bool,
    has_faults: bool,
    /// The opponents that were left out, each with its reason.
    reported: HashSet<(String, String)>,
    ranking: Ranking<Row>,
    /// Each file that has no score, with the reason.
    faults: Vec<String>,
}

/// The cells on either side of the comparison with the best, and the change from an old version.
struct Row {
    score: Vec<String>,
    change: Option<String>,
    rest: Vec<String>,
}

impl Printer {
    fn take(&mut self, scored: Scored) -> CommandResult {
        match scored {
            Scored::Report(report, title) => {
                let news =
                    report.left_out.iter().filter(|out| self.reported.insert((out.file.clone(), out.reason.clone())));
                report_left_out(&news.cloned().collect::<Vec<_>>());
                if self.is_json {
                    return output::json(&report);
                }
                let row = Row::of(&report, &title);
                self.ranking.add(*report, row);
            }
            Scored::Faulty(faulty) => {
                self.has_faults = true;
                if self.is_json {
                    return print_errors(&faulty);
                }
                let reason =
                    if faulty.text.is_empty() { faulty.errors[0].message.clone() } else { faulty.first_error() };
                self.faults.push(printable(&format!("No score for {}: {reason}", output::shown(&faulty.path))));
            }
        }
        Ok(())
    }

    fn finish(self, has_old: bool) -> CommandResult {
        let mut rows = vec![row!["Rank", "Score", "95% interval", "Behind the best"]];
        rows[0].extend(has_old.then(|| "Change from the old".to_owned()));
        rows[0].extend(row!["Won", "Lost", "Tied", "Hill", "Warrior"]);
        for Placed { shown: Row { score, change, rest }, rank, behind } in self.ranking.finish() {
            let behind = behind.map(|gap| gap_cell(format!("{:.1}", Rounded(gap.value.abs())), gap.interval()));
            rows.push([row![rank], score, row![behind.unwrap_or_default()], Vec::from_iter(change), rest].concat());
        }
        let last = rows[0].len() - 1;
        let left = if has_old { vec![3, 4, last - 1, last] } else { vec![3, last - 1, last] };
        (rows.len() > 1).then(|| table(&rows, &left)).into_iter().chain(self.faults).try_for_each(output::line)
    }
}

impl Row {
    fn of(report: &Report, title: &str) -> Self {
        let Percentages { wins, losses, ties } = report.percentages;
        let [wins, losses, ties] = [wins, losses, ties].map(|percent| format!("{percent:.0}%"));
        let broken = report.failed_claims.first().map(|claim| format!(": its claim on line {} fails", claim.line));
        let warrior =
            printable(&format!("{} ({}){}", output::shown(&report.file), short(title), broken.unwrap_or_default()));
        Self {
            score: row![format!("{:.1}", report.score), interval_cell(report.interval)],
            change: report.compare.as_ref().map(|old| match old.has_same_code {
                true => "the same code".to_owned(),
                false => gap_cell(format!("{:+.1}", old.difference), old.interval),
            }),
            rest: row![wins, losses, ties, report.hill, warrior],
        }
    }
}

fn gap_cell(points: String, [low, high]: [Rounded; 2]) -> String {
    if low != high && low.0 <= 0.0 && high.0 >= 0.0 { points + ", may be luck" } else { points }
}
