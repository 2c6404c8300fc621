use std::path::Path;
use std::sync::atomic::Ordering;

use corelab_analysis::Redcode;
use corelab_analysis::matchup::{Rounds, Rules, Stage};
use corelab_base::wording::{clipped, counted, printable};
use corelab_base::{Config, Document, JobControl, SourceFile};
use corelab_ide::{Change, LostRound, Rank, Score, Scorer, Study};
use corelab_mars::Warrior;
use corelab_redcode::{Options, Project};
use serde_json::{Value, json};

use crate::bench::{Bench, Depth};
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
        let Some(mut score) = score(document, baseline, control, meanwhile).map_err(|error| error.to_string())? else {
            return Ok(None);
        };
        score.rank = rank(document, control, |rank| meanwhile(&Score { rank, ..score.clone() }));
        Ok((!control.cancelled.load(Ordering::Relaxed)).then_some(score))
    }

    fn report(
        &self,
        document: &Document,
        baseline: Option<&str>,
        control: &JobControl<'_>,
        meanwhile: &dyn Fn(&Score),
    ) -> Result<Value, String> {
        let (stage, files) = (stage_of(document, Rounds::Configured)?, &*document.files);
        let old = baseline.and_then(|text| stage.other_version(file(document, text)).ok());
        let old = old.filter(|old| old.warrior != stage.first.warrior && !old.warrior.code.is_empty());
        let report = Benchmark::set(stage, Opponents::Configured, files).and_then(|benchmark| {
            let bench = play(document, &benchmark, old.as_ref().map(|old| &old.warrior), control, meanwhile)?;
            meanwhile(&score_of(document, &benchmark, &bench));
            let profiles = benchmark.profiles(control.cancelled);
            benchmark.report_on(bench, profiles, old.as_ref(), Depth::Causes, files, control)
        });
        let report = report.map_err(|error| error.to_string())?;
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

fn score(
    document: &Document,
    baseline: Option<&str>,
    control: &JobControl<'_>,
    meanwhile: &dyn Fn(&Score),
) -> Result<Option<Score>, Error> {
    let Ok(stage) = stage_of(document, Rounds::Configured) else { return Ok(None) };
    let old = baseline.and_then(|text| stage.other_version(file(document, text)).ok()).map(|old| old.warrior);
    let is_same = old.as_ref() == Some(&stage.first.warrior);
    let benchmark = Benchmark::set(stage, Opponents::Configured, &*document.files)?;
    let with_change =
        |score: &Score| Score { change: score.change.or(is_same.then_some(Change::SameCode)), ..score.clone() };
    let old = old.as_ref().filter(|old| !is_same && !old.code.is_empty());
    let bench = play(document, &benchmark, old, control, &|rough| meanwhile(&with_change(rough)))?;
    let claims = corelab_analysis::judge_scores(&benchmark.stage.first.assembly, |against| match against {
        Some(_) => referee::score(document, &Options::default(), against, &quietly(control)),
        None => referee::scored(&benchmark, &bench),
    });
    if control.cancelled.load(Ordering::Relaxed) {
        return Ok(None);
    }
    Ok(Some(Score { claims, ..with_change(&score_of(document, &benchmark, &bench)) }))
}

/// `meanwhile` gets the rough scores.
fn play(
    document: &Document,
    benchmark: &Benchmark,
    old: Option<&Warrior>,
    control: &JobControl<'_>,
    meanwhile: &dyn Fn(&Score),
) -> Result<Bench, Error> {
    benchmark.trial(old).run(control, |bench| {
        if bench.new.rounds()[0] < benchmark.terms.rounds {
            meanwhile(&score_of(document, benchmark, bench));
        }
    })
}

/// What the rounds so far say.
fn score_of(document: &Document, benchmark: &Benchmark, bench: &Bench) -> Score {
    let Benchmark { stage, terms, lineup, is_bundled, .. } = benchmark;
    // With no cache folder to write a bundled opponent to, the score is still worth having.
    let lost = benchmark.lost_round(bench, &*document.files).ok().flatten().filter(|_| document.path.is_some());
    let plain = |value| Rounded(value).written();
    let change = bench.old.as_ref().zip(bench.change()).map(|(old, change)| Change::Measured {
        baseline: plain(old.score().value),
        difference: plain(change.value),
        may_be_luck: !change.is_significant() && change.margin() > 0.0,
    });
    let opponents = counted(lineup.entrants.len(), if *is_bundled { "bundled opponent" } else { "opponent" });
    let rounds = counted(bench.new.rounds()[0], if terms.permutes { "placement" } else { "round" });
    let with_reason = |LeftOut { file, reason }: &LeftOut| {
        format!("{} ({reason})", Path::new(file).file_name().unwrap_or_default().display())
    };
    let score = bench.new.score();
    Score {
        value: plain(score.value),
        interval: [score.low, score.high].map(plain),
        is_rough: !bench.is_finished,
        name: short(&stage.first.title()),
        basis: format!("{opponents} on {}, {rounds} each", stage.hill().name),
        left_out: lineup.left_out.iter().map(with_reason).collect(),
        claims: Study::default(),
        rank: None,
        change,
        lost_round: lost.map(|lost| LostRound {
            title: format!("Debug a round lost to {}", short(&lost.opponent_name)),
            fields: lost.replay.launch_fields(),
        }),
    }
}

/// As `corelab challenge` would give it, if there are opponents of the user's own. `meanwhile` gets what is known of it
/// before each wait.
fn rank(document: &Document, control: &JobControl<'_>, meanwhile: impl Fn(Option<Rank>)) -> Option<Rank> {
    let files = &*document.files;
    let stage = stage_of(document, challenge::rounds(&document.config)).ok();
    let stage = stage.filter(|stage| !stage.project.opponents.is_empty())?;
    let benchmark = Benchmark::set(stage, Opponents::Configured, files).ok();
    let entry = Entry::new(benchmark.filter(|set| set.lineup.entrants.len() <= LARGEST_RANKED_HILL)?, files).ok()?;
    meanwhile(None);
    let mut challenge = Challenge::new(&entry, entry.usual_budget(), false, files).ok()?;
    challenge.play(&quietly(control)).ok()?;
    loop {
        let report = challenge.report()?;
        let rank =
            Rank { place: report.challenger.rank, entrants: report.entrants, verdict: report.verdict().join(" ") };
        if !report.is_settled {
            meanwhile(Some(rank.clone()));
        }
        if !challenge.play_on(&quietly(control)).ok()? {
            return Some(rank);
        }
    }
}

fn short(name: &str) -> String {
    printable(&clipped(name, 40))
}
