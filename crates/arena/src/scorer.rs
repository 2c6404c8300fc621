use std::path::Path;
use std::sync::atomic::Ordering;

use corelab_ide::{Change, Document, JobControl, LostRound, Rank, Score, Scorer};
use corelab_redcode::matchup::{Rounds, Rules, Stage};
use corelab_redcode::{Options, Project, Redcode};
use corelab_source::wording::{clipped, counted, printable};
use corelab_source::{Config, SourceFile};
use serde_json::{Value, json};

use crate::bench::Depth;
use crate::challenge::{self, Challenge, Entry};
use crate::play::quietly;
use crate::{Benchmark, Error, LeftOut, Opponents, Rounded, referee};

/// A hill's pairs grow with the square of this, and nobody has asked to wait for them.
const LARGEST_RANKED_HILL: usize = 50;

/// Gives a warrior the score that `corelab bench` would, and the change that `--compare` would.
#[derive(Debug, Default)]
pub struct WarriorScorer;

impl Scorer for WarriorScorer {
    fn language(&self) -> &'static str {
        Redcode::ID
    }

    fn is_wanted(&self, config: &Config) -> bool {
        Project::of(config).scores_on_save
    }

    fn score(
        &self,
        document: &Document,
        baseline: Option<&str>,
        control: &JobControl<'_>,
        meanwhile: &dyn Fn(&Score),
    ) -> Result<Option<Score>, String> {
        let Some(score) = score(document, baseline, control).map_err(|error| error.to_string())? else {
            return Ok(None);
        };
        let rank = rank(document, control, || meanwhile(&score));
        Ok((!control.cancelled.load(Ordering::Relaxed)).then_some(Score { rank, ..score }))
    }

    fn report(&self, document: &Document, baseline: Option<&str>, control: &JobControl<'_>) -> Result<Value, String> {
        let stage = stage_of(document, Rounds::Configured)?;
        let old = baseline.and_then(|text| stage.understudy(file(document, text)).ok());
        let old = old.filter(|old| old.warrior != stage.first.warrior && !old.warrior.code.is_empty());
        let report = Benchmark::set(stage, Opponents::Configured, &*document.files)
            .and_then(|benchmark| benchmark.report(old.as_ref(), Depth::Causes, &*document.files, control))
            .map_err(|error| error.to_string())?;
        Ok(json!({"source": &*document.text, "profile": report.alone, "bench": report}))
    }
}

fn file(document: &Document, text: &str) -> SourceFile {
    SourceFile::new(document.path.clone().unwrap_or_default(), text)
}

fn stage_of(document: &Document, rounds: Rounds) -> Result<Stage, String> {
    let rules = Rules { rounds, ..Rules::default() };
    let stage = Stage::set(&rules, &document.config, file(document, &document.text), 1)?;
    if stage.first.warrior.code.is_empty() { Err("the warrior has no instructions".to_owned()) } else { Ok(stage) }
}

fn score(document: &Document, baseline: Option<&str>, control: &JobControl<'_>) -> Result<Option<Score>, Error> {
    let Ok(stage) = stage_of(document, Rounds::Configured) else { return Ok(None) };
    let old = baseline.and_then(|text| stage.understudy(file(document, text)).ok()).map(|old| old.warrior);
    let is_same = old.as_ref() == Some(&stage.first.warrior);
    let benchmark = Benchmark::set(stage, Opponents::Configured, &*document.files)?;
    let bench = benchmark.play(old.as_ref().filter(|old| !is_same && !old.code.is_empty()), control)?;
    let claims = benchmark.stage.first.assembly.judge_scores(|against| match against {
        Some(_) => referee::score(document, &Options::default(), against, &quietly(control)),
        None => Ok(bench.new.score.value),
    });
    if control.cancelled.load(Ordering::Relaxed) {
        return Ok(None);
    }
    let measured = bench.comparison.as_ref().map(|comparison| Change::Measured {
        baseline: Rounded(comparison.old.score.value).without_noise(),
        difference: Rounded(comparison.difference.value).without_noise(),
        may_be_luck: !comparison.difference.is_significant() && !bench.is_exact,
    });
    // With no cache folder to write a bundled opponent to, the score is still worth having.
    let lost = benchmark.lost_round(&bench, &*document.files).ok().flatten().filter(|_| document.path.is_some());
    let Benchmark { stage, terms, lineup, is_bundled } = &benchmark;
    let opponents = counted(lineup.entrants.len(), if *is_bundled { "bundled opponent" } else { "opponent" });
    let unit = if terms.permutes { "placement" } else { "round" };
    let with_reason = |LeftOut { file, reason }: &LeftOut| {
        format!("{} ({reason})", Path::new(file).file_name().unwrap_or_default().display())
    };
    Ok(Some(Score {
        value: Rounded(bench.new.score.value).without_noise(),
        name: short(&stage.first.title()),
        basis: format!("{opponents} on {}, {} each", stage.hill().name, counted(terms.rounds, unit)),
        left_out: lineup.left_out.iter().map(with_reason).collect(),
        claims,
        rank: None,
        change: measured.or(is_same.then_some(Change::SameCode)),
        lost_round: lost.map(|lost| LostRound {
            title: format!("Debug a round lost to {}", short(&lost.opponent_name)),
            fields: lost.replay.launch_fields(),
        }),
    }))
}

/// As `corelab challenge` would give it, if there are opponents of the user's own.
fn rank(document: &Document, control: &JobControl<'_>, before_long_wait: impl FnOnce()) -> Option<Rank> {
    let files = &*document.files;
    let stage = stage_of(document, challenge::rounds(&document.config)).ok();
    let stage = stage.filter(|stage| !stage.project.opponents.is_empty())?;
    let benchmark = Benchmark::set(stage, Opponents::Configured, files).ok();
    let entry = Entry::new(benchmark.filter(|set| set.lineup.entrants.len() <= LARGEST_RANKED_HILL)?, files).ok()?;
    let mut challenge = Challenge::new(&entry, files).ok()?;
    if !challenge.is_hill_known() {
        before_long_wait();
    }
    challenge.play(false, &quietly(control)).ok()?;
    let report = challenge.report()?;
    let mut verdict = report.verdict();
    if report.could_soon_be_exact() && [report.above, report.below].iter().flatten().any(|gap| gap.may_be_luck) {
        verdict.push("`every-placement = true` under [score] in corelab.toml takes out the luck.".to_owned());
    }
    Some(Rank {
        place: report.challenger.rank,
        entrants: report.entrants,
        score: report.challenger.score.without_noise(),
        verdict: verdict.join(" "),
    })
}

fn short(name: &str) -> String {
    printable(&clipped(name, 40))
}
