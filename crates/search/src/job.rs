//! What every search starts from, and how it keeps to its time.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use corelab_arena::{Benchmark, Points, Terms};
use corelab_base::{Clock, Files, JobControl};
use corelab_redcode::Assembly;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a search tries to raise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    #[default]
    Points,
    /// The percentage of rounds won.
    Wins,
    /// That percentage against the hardest opponent.
    Worst,
}

impl FromStr for Objective {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "points" => Ok(Self::Points),
            "wins" => Ok(Self::Wins),
            "worst" => Ok(Self::Worst),
            _ => Err("write points, wins or worst"),
        }
    }
}

impl Objective {
    /// As in `the score goes from 90 to 120`.
    pub fn measure(self) -> &'static str {
        match self {
            Self::Points => "the score",
            Self::Wins => "the percentage of rounds won",
            Self::Worst => "the percentage won against the hardest opponent",
        }
    }
}

pub struct Job<'a> {
    /// The warrior, its opponents and the rules. The sample or the seed decides all that the search draws.
    pub benchmark: &'a Benchmark,
    /// For claims that name opponents of their own.
    pub files: Arc<dyn Files>,
    pub objective: Objective,
    pub clock: &'a dyn Clock,
    /// By that clock, when the answer is due.
    pub deadline: Option<Duration>,
    /// Cancelling ends the search, and its best so far is still confirmed.
    pub control: JobControl<'a>,
    /// Nobody waits for that best, so cancelling ends all work.
    pub is_dropped_if_cancelled: bool,
    /// Gets a few words on what is going on.
    pub on_news: &'a (dyn Fn(&str) + Sync),
}

/// A moment at which a part of the work must end.
#[derive(Clone, Copy)]
pub(crate) struct Until<'a> {
    job: &'a Job<'a>,
    moment: Duration,
    pub control: JobControl<'a>,
}

impl<'a> Job<'a> {
    /// For the checks that follow a cancelled search.
    const GRACE: Duration = Duration::from_millis(1500);

    pub(crate) fn assembly(&self) -> &'a Assembly {
        &self.benchmark.stage.first.assembly
    }

    /// Under them, a score is in the measure of the objective.
    pub(crate) fn terms(&self) -> Terms {
        let terms = self.benchmark.terms;
        Terms {
            points: if self.objective == Objective::Points { terms.points } else { Points { win: 1, tie: 0 } },
            ..terms
        }
    }

    /// A smaller gain is not worth an edit: it is 1 point by the usual formula.
    pub(crate) fn least_gain(&self) -> f64 {
        self.terms().points.ceiling() / 300.0
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.control.cancelled.load(Ordering::Relaxed)
    }

    /// The deadline, or a cancellation.
    pub(crate) fn until_the_end(&self) -> Until<'_> {
        Until { job: self, moment: self.deadline.unwrap_or(Duration::MAX), control: self.control.quietly() }
    }

    /// For what must follow a search, even one that was cancelled.
    pub(crate) fn until_confirmed(&self) -> Until<'_> {
        let until = self.until_the_end();
        match (self.is_dropped_if_cancelled, self.is_cancelled()) {
            (true, _) => until,
            (false, true) => Until { control: JobControl::unattended(), ..until.at_most(Self::GRACE) },
            (false, false) => Until { control: JobControl::unattended(), ..until },
        }
    }
}

impl Until<'_> {
    pub fn now(self) -> Duration {
        self.job.clock.now()
    }

    pub fn left(self) -> Duration {
        self.moment.saturating_sub(self.now())
    }

    pub fn is_over(self) -> bool {
        self.control.cancelled.load(Ordering::Relaxed) || self.now() >= self.moment
    }

    pub fn at_most(self, time: Duration) -> Self {
        Self { moment: self.moment.min(self.now().saturating_add(time)), ..self }
    }

    /// The first so much of the time that is left.
    pub fn share(self, share: f64) -> Self {
        if self.moment == Duration::MAX { self } else { self.at_most(self.left().mul_f64(share)) }
    }

    pub fn less(self, time: Duration) -> Self {
        if self.moment == Duration::MAX { self } else { Self { moment: self.moment.saturating_sub(time), ..self } }
    }

    /// Shows how much of the job's time has gone since `start`.
    pub fn report(self, start: Duration) {
        if let Some(deadline) = self.job.deadline {
            let [gone, all] =
                [self.now().min(deadline), deadline].map(|moment| moment.saturating_sub(start).as_millis() as usize);
            (self.job.control.progress)(gone, all);
        }
    }
}
