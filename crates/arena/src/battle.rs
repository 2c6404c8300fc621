//! One match of 2 to 36 warriors.

use corelab_analysis::matchup::{Loaded, Stage};
use corelab_base::JobControl;
use corelab_mars::{Activity, Results, Tally};
use serde::Serialize;
use ts_rs::TS;

use crate::measure::measure;
use crate::{Error, Rounded, play_in_waves};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "BattleReport")]
pub struct Report {
    /// Fewer than were asked for if it was interrupted.
    pub rounds: u64,
    pub seed: u32,
    pub hill: &'static str,
    pub interrupted: bool,
    pub warriors: Vec<Fighter>,
    /// What a round is worth to each of 1, 2 and so on up to all survivors.
    #[serde(skip)]
    pub points: Vec<i64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Fighter {
    pub file: String,
    /// As the assembler gives it.
    pub name: String,
    /// What to call it before people.
    #[serde(skip)]
    pub title: String,
    pub wins: u64,
    pub losses: u64,
    pub ties: u64,
    pub score: i128,
    /// The rounds that it survived as one of 1, 2 and so on.
    pub survived: Vec<u64>,
    #[serde(flatten)]
    #[ts(skip)]
    pub stats: Option<Stats>,
}

/// In an average round.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stats {
    pub processes_spawned: Rounded,
    pub cells_touched: Rounded,
    pub cells_written: Rounded,
    pub cycles_survived: Rounded,
}

/// One warrior in one round.
#[derive(Clone, Copy, Debug)]
pub struct Showing {
    /// Both count from 0.
    pub round: usize,
    pub warrior: usize,
    /// How many survived, this warrior among them; `None` if it died.
    pub survivors: Option<usize>,
    pub points: i64,
    pub activity: Activity,
}

pub fn play(stage: &Stage, opponents: &[Loaded], control: &JobControl<'_>) -> Result<Report, Error> {
    run(stage, opponents, None, control)
}

/// As [`play`] with stats, on the slower observed engine. `take` gets each warrior's showing in each round, and the rounds in any order.
pub fn play_by_round(
    stage: &Stage,
    opponents: &[Loaded],
    control: &JobControl<'_>,
    mut take: impl FnMut(Showing) + Send,
) -> Result<Report, Error> {
    run(stage, opponents, Some(&mut take), control)
}

fn run(
    stage: &Stage,
    opponents: &[Loaded],
    take: Option<&mut (dyn FnMut(Showing) + Send)>,
    control: &JobControl<'_>,
) -> Result<Report, Error> {
    let (game, rounds, hill) = (stage.game(opponents)?, stage.rounds(), stage.hill());
    let (seed, points) = (stage.seed(opponents)?, hill.points(opponents.len() + 1).map_err(Error::Usage)?);
    let (mut results, mut activities) = (Results::new(opponents.len() + 1), Vec::new());
    if let Some(take) = take {
        activities.resize(opponents.len() + 1, Activity::default());
        results = measure(&game, rounds, control, |round, outcome, of_each| {
            for (warrior, &activity) in of_each.iter().enumerate() {
                activities[warrior] += activity;
                let survivors = outcome.survived(warrior).then(|| outcome.survivors());
                let points = survivors.map_or(0, |survivors| points[survivors - 1]);
                take(Showing { round, warrior, survivors, points, activity });
            }
        });
    } else {
        play_in_waves(&[(game, 0..rounds)], control, |wave| results.extend(wave[0].iter().copied()));
    }
    let fighter = |(index, (loaded, tally)): (usize, (&Loaded, &Tally))| Fighter {
        file: loaded.file.path.to_string_lossy().into_owned(),
        name: loaded.assembly.name().to_owned(),
        title: loaded.title().into_owned(),
        wins: tally.wins(),
        losses: tally.losses(),
        ties: tally.ties(),
        score: score(tally, &points),
        survived: tally.survived().into(),
        stats: activities.get(index).map(|total| Stats::of(*total, results.rounds())),
    };
    let warriors =
        [&stage.first].into_iter().chain(opponents).zip(results.tallies()).enumerate().map(fighter).collect();
    Ok(Report {
        rounds: results.rounds(),
        seed,
        hill: hill.name,
        interrupted: results.rounds() < rounds.into(),
        warriors,
        points,
    })
}

/// `points` are those of [`Hill::points`](corelab_redcode::Hill::points).
pub fn score(tally: &Tally, points: &[i64]) -> i128 {
    tally.survived().iter().zip(points).map(|(rounds, worth)| i128::from(*rounds) * i128::from(*worth)).sum()
}

impl Stats {
    fn of(total: Activity, rounds: u64) -> Self {
        let mean = |total: u64| Rounded(total as f64 / rounds.max(1) as f64);
        Self {
            processes_spawned: mean(total.processes_spawned),
            cells_touched: mean(total.cells_touched),
            cells_written: mean(total.cells_written),
            cycles_survived: mean(total.cycles_survived),
        }
    }
}
