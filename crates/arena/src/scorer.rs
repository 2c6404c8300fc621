use std::path::Path;

use corelab_ide::{Change, Document, JobControl, LostRound, Score, Scorer};
use corelab_redcode::matchup::{Rounds, Rules, Stage};
use corelab_redcode::{Project, Redcode};
use corelab_source::wording::{clipped, counted, printable};
use corelab_source::{Config, SourceFile};

use crate::{Benchmark, Error, LeftOut, Opponents};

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
    ) -> Result<Option<Score>, String> {
        score(document, baseline, control).map_err(|error| error.to_string())
    }
}

fn score(document: &Document, baseline: Option<&str>, control: &JobControl<'_>) -> Result<Option<Score>, Error> {
    let file = |text: &str| SourceFile::new(document.path.clone().unwrap_or_default(), text);
    let stage = Stage::set(
        &Rules { rounds: Rounds::Configured, ..Rules::default() },
        &document.config,
        file(&document.text),
        1,
    );
    let Some(stage) = stage.ok().filter(|stage| !stage.first.warrior.code.is_empty()) else { return Ok(None) };
    let old = baseline.and_then(|text| stage.understudy(file(text)).ok()).map(|old| old.warrior);
    let is_same = old.as_ref() == Some(&stage.first.warrior);
    let benchmark = Benchmark::set(stage, Opponents::Configured, &*document.files)?;
    let bench = benchmark.play(old.as_ref().filter(|old| !is_same && !old.code.is_empty()), control)?;
    if bench.rounds < benchmark.terms.rounds {
        return Ok(None);
    }
    let measured = bench.comparison.as_ref().map(|comparison| Change::Measured {
        baseline: comparison.old.score.value,
        difference: comparison.difference.value,
        may_be_luck: !comparison.difference.is_significant(),
    });
    // With no cache folder to write a bundled opponent to, the score is still worth having.
    let lost = benchmark.lost_round(&bench, &*document.files).ok().flatten().filter(|_| document.path.is_some());
    let Benchmark { stage, terms, lineup, is_bundled } = &benchmark;
    let opponents = counted(lineup.entrants.len(), if *is_bundled { "bundled opponent" } else { "opponent" });
    let with_reason = |LeftOut { file, reason }: &LeftOut| {
        format!("{} ({reason})", Path::new(file).file_name().unwrap_or_default().display())
    };
    Ok(Some(Score {
        value: bench.new.score.value,
        name: short(&stage.first.title()),
        basis: format!("{opponents} on {}, {} each", stage.hill().name, counted(terms.rounds, "round")),
        left_out: lineup.left_out.iter().map(with_reason).collect(),
        change: measured.or(is_same.then_some(Change::SameCode)),
        lost_round: lost.map(|lost| LostRound {
            title: format!("Debug a round lost to {}", short(&lost.opponent_name)),
            fields: lost.replay.launch_fields(),
        }),
    }))
}

fn short(name: &str) -> String {
    printable(&clipped(name, 40))
}
