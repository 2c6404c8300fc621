//! Several files: a row or a line of JSON for each, as it is ready.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use corelab_arena::bench::Report;
use corelab_arena::population::{Population, Scored};
use corelab_ide::reports::Checked;
use corelab_redcode::Redcode;
use corelab_redcode::matchup::Rules;
use corelab_source::wording::{counted, printable};
use corelab_source::{Config, Faulty, Files, Overlay};

use super::Args;
use crate::failure::{Failure, Outcome};
use crate::host::Disk;
use crate::progress::{self, Progress};
use crate::scoring::{interval_cell, report_left_out, short};
use crate::{input, output};

pub fn run(args: &Args, rules: &Rules) -> Outcome {
    if args.compare.is_some() {
        return Err(Failure::usage("--compare needs one warrior, not several"));
    }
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
    let population = Population { paths: &paths, rules, opponents, depth: args.depth(), files, config_of: &config_of };
    let (mut printer, progress) = (Printer { is_json: args.json, ..Printer::default() }, Progress::new("warriors"));
    let done =
        progress.track(|control| population.score(control, |scored| progress.aside(|| printer.print(&scored))))?;
    if done < paths.len() {
        output::note(format_args!("interrupted with {} to score", counted(paths.len() - done, "file")));
    }
    progress::ending(done < paths.len())?;
    if printer.has_faults { Err(Failure::REPORTED) } else { Ok(()) }
}

fn config_of(path: &Path) -> Result<Config, String> {
    let config = Config::nearest(&Disk, path);
    corelab_ide::ensure_sound(&config, &corelab_languages::all(), &Disk)?;
    Ok(config)
}

pub fn print_errors(Faulty { path, text, errors }: &Faulty) -> Outcome {
    output::json(&Checked::new(path, text, None, &errors[..errors.len().min(corelab_ide::MAX_DIAGNOSTICS)]))
}

#[derive(Default)]
struct Printer {
    is_json: bool,
    has_heading: bool,
    has_faults: bool,
    /// The opponents that were left out, each with its reason.
    reported: HashSet<(String, String)>,
}

impl Printer {
    fn print(&mut self, scored: &Scored) -> Outcome {
        match scored {
            Scored::Report(report, title) => {
                let news =
                    report.left_out.iter().filter(|out| self.reported.insert((out.file.clone(), out.reason.clone())));
                report_left_out(&news.cloned().collect::<Vec<_>>());
                if self.is_json { output::json(report) } else { self.result_row(report, title) }
            }
            Scored::Faulty(faulty) => {
                self.has_faults = true;
                let reason =
                    if faulty.text.is_empty() { faulty.errors[0].message.clone() } else { faulty.first_error() };
                let last = format!("{}: {reason}", faulty.path.display());
                if self.is_json { print_errors(faulty) } else { self.row(["-"; 6], &last) }
            }
        }
    }

    fn result_row(&mut self, report: &Report, title: &str) -> Outcome {
        let total = |count: fn(&corelab_arena::Record) -> u64| {
            report.opponents.iter().map(|opponent| count(&opponent.record)).sum::<u64>().to_string()
        };
        let (score, interval) = (format!("{:.1}", report.score), interval_cell(report.interval));
        let [wins, losses, ties] =
            [total(|record| record.wins), total(|record| record.losses), total(|record| record.ties)];
        let broken = report.failed_claims.first().map(|claim| format!(": its claim on line {} fails", claim.line));
        let last = format!("{} ({}){}", report.file, short(title), broken.unwrap_or_default());
        self.row([&score, &interval, &wins, &losses, &ties, report.hill], &last)
    }

    /// The widths are fixed, since the later rows are not known yet.
    fn row(&mut self, [score, interval, wins, losses, ties, hill]: [&str; 6], last: &str) -> Outcome {
        if !std::mem::replace(&mut self.has_heading, true) {
            self.row(["Score", "95% interval", "Wins", "Losses", "Ties", "Hill"], "Warrior")?;
        }
        output::line(printable(&format!(
            "{score:>5}  {interval:>14}  {wins:>6}  {losses:>6}  {ties:>6}  {hill:<6}  {last}"
        )))
    }
}
