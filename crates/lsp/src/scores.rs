//! What is known of one document's score.

use std::sync::Arc;
use std::time::Duration;

use corelab_api::score::Score;
use corelab_base::Watched;
use tower_lsp_server::ls_types::ProgressToken;

use crate::tasks::TaskId;
use crate::wording::{figure, in_full, number};

/// How long the files that a score rests on must be left alone before it is made again.
const SETTLING: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Scores {
    /// The text that should have a score. One that is half typed should not.
    pub wanted_text: Option<Arc<str>>,
    pub last: Option<Attempt>,
    pub state: State,
    /// The client may be showing the outcomes of claims about the score.
    pub has_shown_claims: bool,
}

/// A save or a due time leads to `Running`. Its end leads to `Idle`, and a change to an input leads to `Due`.
#[derive(Default)]
pub enum State {
    #[default]
    Idle,
    Due {
        at: Duration,
        is_awaited: bool,
    },
    Running(Run),
}

pub struct Attempt {
    pub text: Arc<str>,
    pub target: String,
    /// None once it is outdated.
    pub inputs: Watched,
    pub outcome: Result<Score, String>,
    /// One of its inputs has changed.
    pub is_outdated: bool,
}

pub struct Run {
    pub task: TaskId,
    pub text: Arc<str>,
    pub target: String,
    /// It is being compared with a baseline.
    pub has_baseline: bool,
    /// A save has not had its last message yet. A renewal that overtakes its score owes it.
    pub is_awaited: bool,
    /// The last message about this score.
    pub announced: Option<String>,
    /// What the client shows, once it has agreed to.
    pub percentage: Option<u32>,
    /// The score is in, and only its rank is still being played.
    pub is_ranking: bool,
    /// To show beside the percentage.
    pub so_far: Option<String>,
}

impl Run {
    pub fn token(&self) -> ProgressToken {
        ProgressToken::String(format!("corelab-score-{}", self.task))
    }

    pub fn attempt(&self, outcome: Result<Score, String>, inputs: Watched) -> Attempt {
        Attempt { text: self.text.clone(), target: self.target.clone(), inputs, outcome, is_outdated: false }
    }
}

impl State {
    pub fn is_awaited(&self) -> bool {
        matches!(self, Self::Due { is_awaited: true, .. } | Self::Running(Run { is_awaited: true, .. }))
    }
}

/// The last attempt, as it bears on the text and target that a document has now.
pub struct Standing<'a> {
    pub outcome: &'a Result<Score, String>,
    pub is_old: bool,
}

impl Scores {
    pub fn running(&self) -> Option<&Run> {
        if let State::Running(run) = &self.state { Some(run) } else { None }
    }

    pub fn running_mut(&mut self) -> Option<&mut Run> {
        if let State::Running(run) = &mut self.state { Some(run) } else { None }
    }

    pub fn due(&self) -> Option<Duration> {
        if let State::Due { at, .. } = self.state { Some(at) } else { None }
    }

    pub fn mark_old(&mut self) {
        self.last.iter_mut().for_each(|last| (last.is_outdated, last.inputs) = (true, Watched::default()));
    }

    pub fn outdate(&mut self, now: Duration, is_awaited: bool) {
        self.mark_old();
        if self.wanted_text.is_some() {
            self.state = State::Due { at: now + SETTLING, is_awaited };
        }
    }

    /// A score for another target says nothing about this one.
    pub fn standing(&self, text: &str, target: &str) -> Option<Standing<'_>> {
        let last = self.last.as_ref().filter(|last| last.target == target)?;
        Some(Standing { outcome: &last.outcome, is_old: last.is_outdated || *last.text != *text })
    }
}

impl Standing<'_> {
    /// The score, unless it is old.
    pub fn current(&self) -> Option<&Score> {
        self.outcome.as_ref().ok().filter(|_| !self.is_old)
    }

    pub fn label(&self) -> Option<String> {
        let score = self.outcome.as_ref().ok()?;
        Some(match score.left_out.len() {
            _ if self.is_old => format!("{} (old)", number(score)),
            0 => figure(score),
            count => format!("{}, {count} left out", figure(score)),
        })
    }

    pub fn detail(&self) -> Option<String> {
        match self.outcome {
            Ok(score) if self.is_old => Some(format!(
                "Score {} is from before the last change. Save the file to score it again.",
                number(score)
            )),
            Ok(score) => Some(in_full(score)),
            Err(reason) => (!self.is_old).then(|| format!("No score: {reason}")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// The user has done something, and expects to hear.
    Save,
    /// The score is only being kept true.
    Renewal,
}
