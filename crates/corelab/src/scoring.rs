//! What the scoring commands share: their opponents, and how a score is shown.

use std::path::PathBuf;

use corelab_analysis::expect::Broken;
use corelab_analysis::matchup::{Rounds, Rules, Stage};
use corelab_arena::tournament::{Field, Ranking};
use corelab_arena::{Benchmark, Candidates, LeftOut, Lineup, Opponents, Placements, Rounded};
use corelab_base::LineIndex;
use corelab_base::wording::{clipped, counted, grouped, printable};
use corelab_redcode::Hill;

use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::output;

pub use corelab_arena::short;

/// For a command that has `--rounds`.
#[derive(clap::Args)]
pub struct EveryPlacementFlag {
    /// Play two warriors at every starting distance, twice so that each moves first, as pMARS's -P does
    #[arg(long, conflicts_with = "rounds")]
    every_placement: bool,
}

impl EveryPlacementFlag {
    pub fn or(&self, rounds: Rounds) -> Rounds {
        if self.every_placement { Rounds::EveryPlacement } else { rounds }
    }
}

/// Where the opponents of a score are loaded.
#[derive(clap::Args)]
pub struct PlacementFlags {
    #[command(flatten)]
    every: EveryPlacementFlag,
    /// Use another set of starting positions, to see how much of a result is luck [default: 1]
    #[arg(long, value_name = "N")]
    sample: Option<u32>,
    /// Use the starting positions of pMARS's -F N. They need about twice the rounds for the same precision
    #[arg(long, value_name = "N", conflicts_with = "sample")]
    seed: Option<u32>,
}

impl PlacementFlags {
    /// `count` is that of `--rounds`.
    pub fn rules(&self, count: Option<u32>, otherwise: Rounds, rest: Rules) -> Rules {
        let rounds = self.every.or(count.map_or(otherwise, Rounds::Count));
        Rules { seed: self.seed, sample: self.sample, rounds, ..rest }
    }
}

#[derive(clap::Args)]
pub struct OpponentFlags {
    /// Opponents, as files or folders [default: those of corelab.toml, or else the bundled ones]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    against: Vec<PathBuf>,
    /// Play the bundled opponents even if corelab.toml names others
    #[arg(long, conflicts_with = "against")]
    bundled: bool,
}

impl OpponentFlags {
    pub fn are_given(&self) -> bool {
        self.bundled || !self.against.is_empty()
    }

    pub fn chosen(&self) -> Opponents {
        match (self.bundled, self.against.is_empty()) {
            (true, _) => Opponents::Bundled,
            (false, true) => Opponents::Configured,
            (false, false) => Opponents::At(self.against.clone()),
        }
    }

    /// It has an opponent at least.
    pub fn benchmark(&self, stage: Stage) -> CommandResult<Benchmark> {
        let (hill, benchmark) = (stage.hill(), reported_benchmark(stage, self.chosen())?);
        match (benchmark.lineup.entrants.is_empty(), benchmark.is_bundled) {
            (false, _) => Ok(benchmark),
            (true, true) => Err(Failure::usage("no bundled opponent suits these settings; name some with --against")),
            (true, false) => Err(Failure::input(format_args!("none of the opponents can play on hill {}", hill.name))),
        }
    }
}

/// The opponents that cannot play on the warrior's hill are reported.
pub fn reported_benchmark(stage: Stage, opponents: Opponents) -> CommandResult<Benchmark> {
    let benchmark = Benchmark::set(stage, opponents, &Disk)?;
    report_left_out(&benchmark.lineup.left_out);
    let field = Field { candidates: &Candidates::default(), rules: &benchmark.stage.rules, files: &Disk };
    suggest_hill(&field, &benchmark.lineup, benchmark.stage.hill());
    Ok(benchmark)
}

pub fn report_left_out(files: &[LeftOut]) {
    for LeftOut { file, reason } in files {
        output::note(printable(&format!("warning: left out {}: {reason}", output::shown(file))));
    }
}

/// The first warrior may name no hill, and so put all the others on the wrong one.
pub fn suggest_hill(field: &Field<'_>, lineup: &Lineup, hill: Hill) {
    if let Some((name, count)) = field.other_hill(lineup, hill).filter(|_| field.rules.hill.is_none()) {
        let (chosen, files) = (hill.name, counted(count, "file"));
        output::note(format_args!(
            "the hill is {chosen}, which comes from the first warrior; with `--hill {name}`, {files} that could not play would take part"
        ));
    }
}

pub fn failed_claims(claims: &[Broken]) -> Option<String> {
    let lines = claims.iter().map(|Broken { line, message, .. }| format!("Its claim on line {line} fails: {message}."));
    lines.reduce(|all, next| format!("{all}\n{next}"))
}

/// A line of a warrior, from 1, as a table gives it: short, and without its comment.
pub fn code_of(line: usize, text: &str) -> String {
    let code = LineIndex::new(text).span(line - 1).of(text).split(';').next().unwrap_or_default();
    clipped(&code.split_whitespace().collect::<Vec<_>>().join(" "), 40)
}

pub fn rounds_text(rounds: u32, is_every_placement: bool) -> String {
    if is_every_placement { format!("all {} placements", grouped(rounds)) } else { counted(rounds, "round") }
}

/// For the end of a heading. The usual ones go without saying.
pub fn placements_text(placements: Placements) -> String {
    if placements == Placements::USUAL { String::new() } else { format!(", {placements}") }
}

/// For the end of a heading. The average goes without saying.
pub fn ranking_text(ranking: Ranking) -> String {
    if ranking == Ranking::Average { String::new() } else { format!(", ranked by {}", ranking.name()) }
}

pub fn score_text(value: Rounded, [low, high]: [Rounded; 2]) -> String {
    if low == high { format!("{value:.1} (exact)") } else { format!("{value:.1} (95% interval {low:.1} to {high:.1})") }
}

pub fn difference_text(value: Rounded, [low, high]: [Rounded; 2]) -> String {
    if low == high {
        format!("{value:+.1} (exact)")
    } else {
        format!("{value:+.1} (95% interval {low:+.1} to {high:+.1})")
    }
}

pub fn interval_cell([low, high]: [Rounded; 2]) -> String {
    if low == high { "exact".to_owned() } else { format!("{low:.1} to {high:.1}") }
}
