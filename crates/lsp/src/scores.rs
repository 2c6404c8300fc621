//! What is known of one document's score, and how it is put into words.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use corelab_base::Inputs;
use corelab_ide::{Change, Rank, Score};
use tower_lsp_server::ls_types::ProgressToken;

use crate::session::Interest;

/// How long the files that a score rests on must be left alone before it is made again.
const SETTLING: Duration = Duration::from_millis(400);

/// By target, the text that a score is compared with.
pub type Baselines = BTreeMap<String, String>;

#[derive(Default)]
pub struct Scores {
    pub baselines: Baselines,
    /// The baselines are not those in the cache.
    pub is_unstored: bool,
    /// The text that should have a score. One that is half typed should not.
    pub wanted_text: Option<Arc<str>>,
    pub last: Option<Attempt>,
    pub running: Option<Running>,
    /// A save has not had its message yet. A renewal that overtakes its score owes it.
    pub is_awaited: bool,
    /// The last message about the score that is being made.
    pub announced: Option<String>,
    /// The client may be showing the outcomes of claims about the score.
    pub has_shown_claims: bool,
    /// When to make it again.
    pub due: Option<Duration>,
}

pub struct Attempt {
    pub text: Arc<str>,
    pub target: String,
    pub inputs: Inputs,
    pub outcome: Result<Score, String>,
    /// One of its inputs has changed.
    pub is_outdated: bool,
}

impl Attempt {
    pub fn is_rough(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|score| score.is_rough)
    }
}

pub struct Running {
    pub token: ProgressToken,
    pub _interest: Interest,
    /// What the client shows, once it has agreed to.
    pub percentage: Option<u32>,
    /// The score is in, and only its rank is still being played.
    pub is_ranking: bool,
    /// To show beside the percentage.
    pub rough_score: Option<String>,
}

/// The last attempt, as it bears on the text and target that a document has now.
pub struct Standing<'a> {
    pub outcome: &'a Result<Score, String>,
    pub is_old: bool,
}

impl Scores {
    pub fn outdate(&mut self, now: Duration) {
        self.last.iter_mut().for_each(|last| last.is_outdated = true);
        self.due = self.wanted_text.as_ref().map(|_| now + SETTLING);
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
            Ok(score) if self.is_old => {
                Some(format!("Score {} is from before the last change. Saving renews it.", number(score)))
            }
            Ok(score) => Some(in_full(score)),
            Err(reason) => (!self.is_old).then(|| format!("No score: {reason}")),
        }
    }
}

/// As in `7 of 21`.
pub fn rank(score: &Score) -> Option<String> {
    score.rank.as_ref().map(|Rank { place, entrants, .. }| format!("{place} of {entrants}"))
}

pub fn rank_in_full(score: &Score) -> Option<String> {
    let Rank { place, entrants, verdict } = score.rank.as_ref()?;
    Some(format!("It ranks {place} of {entrants}. {verdict}"))
}

/// Empty, or as in `, rank 7 of 21`.
pub fn rank_clause(score: &Score) -> String {
    rank(score).map(|rank| format!(", rank {rank}")).unwrap_or_default()
}

/// As in `81.6`, or `80 ± 14` while it is rough.
pub fn number(&Score { value, interval: [low, high], is_rough, .. }: &Score) -> String {
    if is_rough {
        format!("{value:.0} ± {:.0}", (value - low).max(high - value).ceil())
    } else {
        format!("{value:.1}")
    }
}

/// As in `81.6 (+1.8, may be luck)`.
pub fn figure(score: &Score) -> String {
    let change = match score.change {
        None | Some(Change::SameCode) => String::new(),
        // It would only flicker.
        Some(Change::Measured { may_be_luck: true, .. }) if score.is_rough => String::new(),
        Some(Change::Measured { difference, .. }) if score.is_rough => format!(" ({difference:+.0})"),
        Some(Change::Measured { difference, .. }) if difference.abs() < 0.05 => " (no change)".to_owned(),
        Some(Change::Measured { difference, may_be_luck: true, .. }) => format!(" ({difference:+.1}, may be luck)"),
        Some(Change::Measured { difference, .. }) => format!(" ({difference:+.1})"),
    };
    number(score) + &change
}

/// Under Auto Save a new file is scored from its first line on, and anything would be a gain over that.
pub fn is_worth_keeping(score: &Score) -> bool {
    score.value > 0.0
}

pub fn in_full(score: &Score) -> String {
    let baseline = match score.change {
        Some(Change::Measured { baseline, .. }) => format!("The baseline scores {baseline:.1} in the same rounds."),
        None if !is_worth_keeping(score) => "There is no baseline yet.".to_owned(),
        None | Some(Change::SameCode) => "This is the baseline.".to_owned(),
    };
    let rank = rank_in_full(score).map(|rank| format!(" {rank}")).unwrap_or_default();
    let luck = match score.interval {
        _ if score.is_rough => " so far".to_owned(),
        [low, high] if low == high => ". It is exact".to_owned(),
        [low, high] => format!(". Without luck it would likely be {low:.1} to {high:.1}"),
    };
    format!(
        "Score {} for {} against {}{luck}.{} {baseline}{rank}",
        figure(score),
        score.name,
        score.basis,
        left_out(score)
    )
}

/// Empty, or a sentence with a blank before it.
pub fn left_out(score: &Score) -> String {
    const NAMED: usize = 3;
    let (named, others) = score.left_out.split_at(score.left_out.len().min(NAMED));
    match (named.len(), others.len()) {
        (0, _) => String::new(),
        (_, 0) => format!(" Left out: {}.", named.join(", ")),
        (_, more) => format!(" Left out: {}, and {more} more.", named.join(", ")),
    }
}
