use std::sync::atomic::Ordering;

use corelab_ide::JobControl;
use corelab_redcode::matchup::Loaded;
use corelab_source::Files;
use serde::Serialize;

use super::{Comparison, Row};
use crate::losses::{self, HitLine};
use crate::{Benchmark, Entrant, Error, LeftOut, LostRound, Record, Rounded};

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub file: String,
    pub name: String,
    pub hill: &'static str,
    /// Against each opponent.
    pub rounds: u32,
    pub seed: u32,
    /// In the rounds, or in the replays of the losses.
    pub interrupted: bool,
    pub score: Rounded,
    pub interval: [Rounded; 2],
    pub opponents: Vec<Opponent>,
    pub left_out: Vec<LeftOut>,
    pub compare: Option<Compared>,
    pub losses_replayed: usize,
    pub hit_lines: Vec<HitLine>,
    pub lost_round: Option<Loss>,
    /// Why there is no lost round although one was lost.
    #[serde(skip)]
    pub replay_problem: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Opponent {
    pub file: String,
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
    pub score: Rounded,
    pub old_score: Option<Rounded>,
}

/// The old version, and the new score less its own.
#[derive(Clone, Debug, Serialize)]
pub struct Compared {
    pub file: String,
    pub score: Rounded,
    #[serde(skip)]
    pub score_interval: [Rounded; 2],
    pub difference: Rounded,
    pub interval: [Rounded; 2],
    pub significant: bool,
    #[serde(skip)]
    pub has_same_code: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Loss {
    pub opponent: String,
    pub seed: u32,
    pub round: u64,
    pub rounds: u32,
    #[serde(skip)]
    pub lost: LostRound,
}

impl Benchmark {
    /// Plays it, and replays a sample of the losses.
    pub fn report(&self, old: Option<&Loaded>, files: &dyn Files, control: &JobControl<'_>) -> Result<Report, Error> {
        let (Self { stage, terms, lineup, .. }, subject) = (self, &self.stage.first);
        let bench = self.play(old.map(|old| &old.warrior), control)?;
        let losses = losses::study(&subject.assembly, &bench.new, &lineup.entrants, terms, control.cancelled)?;
        let score = |row: &Row| Rounded(row.record.score(terms.points));
        let opponent = |(index, (entrant, row)): (usize, (&Entrant, &Row))| Opponent {
            file: entrant.path.to_string_lossy().into_owned(),
            name: entrant.name.clone(),
            record: row.record,
            score: score(row),
            old_score: bench.comparison.as_ref().map(|comparison| score(&comparison.old.rows[index])),
        };
        let compared = |(old, comparison): (&Loaded, &Comparison)| Compared {
            file: old.file.path.to_string_lossy().into_owned(),
            score: Rounded(comparison.old.score.value),
            score_interval: comparison.old.score.interval(),
            difference: Rounded(comparison.difference.value),
            interval: comparison.difference.interval(),
            significant: comparison.difference.is_significant(),
            has_same_code: old.warrior == subject.warrior,
        };
        let loss = |lost: LostRound| {
            let opponent = lost.replay.matchup.opponents[0].to_string_lossy().into_owned();
            Loss { opponent, seed: terms.seed, round: lost.replay.round, rounds: terms.rounds, lost }
        };
        let lost = self.lost_round(&bench, files);
        Ok(Report {
            file: subject.file.path.to_string_lossy().into_owned(),
            name: subject.assembly.name().to_owned(),
            hill: stage.hill().name,
            rounds: bench.rounds,
            seed: terms.seed,
            interrupted: control.cancelled.load(Ordering::Relaxed),
            score: Rounded(bench.new.score.value),
            interval: bench.new.score.interval(),
            opponents: lineup.entrants.iter().zip(&bench.new.rows).enumerate().map(opponent).collect(),
            left_out: lineup.left_out.clone(),
            compare: old.zip(bench.comparison.as_ref()).map(compared),
            losses_replayed: losses.replayed,
            hit_lines: losses.lines,
            replay_problem: lost.as_ref().err().map(Error::to_string),
            lost_round: lost.ok().flatten().map(loss),
        })
    }
}
