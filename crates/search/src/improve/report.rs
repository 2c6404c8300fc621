//! What a search has found, and its words for that.

use corelab_arena::bench::Concern;
use corelab_arena::{Estimate, Rounded};
use corelab_base::wording::counted;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Objective;
use crate::draft::Hunk;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Improvement {
    pub file: String,
    pub hill: String,
    pub objective: Objective,
    pub old_score: Rounded,
    /// That of `source`.
    pub score: Rounded,
    pub gain: Rounded,
    pub interval: [Rounded; 2],
    pub confirmed: bool,
    /// The gain of the best that it found, where that was not confirmed.
    pub unconfirmed: Option<Figure>,
    pub edits: Vec<LineEdit>,
    pub changes: Vec<Change>,
    pub source: String,
    /// How many candidates played.
    pub tried: usize,
    /// Those that the figures are from, and the rounds against each.
    pub opponents: usize,
    pub rounds: u32,
    /// The search met none of them.
    pub opponents_were_unseen: bool,
    pub interrupted: bool,
    /// Whether the host has put `source` in the file.
    pub written: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct Figure {
    pub gain: Rounded,
    pub interval: [Rounded; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LineEdit {
    #[serde(flatten)]
    pub hunk: Hunk,
    /// That of its change.
    pub gain: Rounded,
    /// Its place among the changes.
    pub change: usize,
}

/// Edits that only work together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub title: String,
    /// A sentence or two on what it changes in the warrior's behaviour.
    pub effect: String,
    /// What undoing it alone would cost.
    #[serde(flatten)]
    pub figure: Figure,
    /// What it gains with no other change. `None` if it gives errors then, or breaks a claim.
    pub alone: Option<Figure>,
    /// The findings of a report that it helps with.
    pub mends: Vec<Concern>,
}

impl From<Estimate> for Figure {
    fn from(estimate: Estimate) -> Self {
        Self { gain: Rounded(estimate.value), interval: estimate.interval() }
    }
}

impl Figure {
    pub fn may_be_luck(self) -> bool {
        self.interval[0].0 <= 0.0 && self.interval[1].0 >= 0.0 && self.interval[0] != self.interval[1]
    }
}

impl Change {
    /// What to know before taking it alone, where there are so many changes.
    pub fn caveat(&self, changes: usize) -> Option<String> {
        let luck = self.figure.may_be_luck().then(|| "The gain from this change may be just luck.".to_owned());
        match self.alone.filter(|_| changes > 1) {
            _ if changes == 1 => None,
            None => Some("It only works together with the other changes.".to_owned()),
            Some(alone) if alone.interval[1].0 < self.figure.gain.0 / 2.0 => {
                Some(format!("It needs the other changes: on its own, it is worth {:+.1}.", alone.gain))
            }
            Some(_) => luck,
        }
    }
}

impl Improvement {
    /// What it found, in a sentence.
    pub fn verdict(&self) -> String {
        let Self { old_score, score, gain, interval: [low, high], .. } = self;
        let (measure, tried) = (self.objective.measure(), counted(self.tried, "edit"));
        match (self.changes.len(), self.unconfirmed) {
            (0, None) => {
                format!("The search tried {tried}, and found none that raises {measure}, which is {old_score:.1}.")
            }
            (0, Some(Figure { gain, .. })) => {
                format!(
                    "The search tried {tried}, and none clearly helps. The best changed {measure} by {gain:+.1} from {old_score:.1}, which may be luck."
                )
            }
            (count, _) => {
                let margin =
                    if low == high { "exact".to_owned() } else { format!("95% interval {low:+.1} to {high:+.1}") };
                format!(
                    "With {}, {measure} goes from {old_score:.1} to {score:.1}: {gain:+.1} ({margin}).",
                    counted(count, "change")
                )
            }
        }
    }

    /// The same for a part that was asked for, and is now in the text.
    pub fn verdict_on_a_part(&self) -> String {
        let title = self.changes.first().map_or("", |change| change.title.trim_start_matches("Add "));
        let [low, high] = self.interval;
        format!("Added {title}, for {:+.1} points (95% interval {low:+.1} to {high:+.1}).", self.gain)
    }

    /// The same in a few words, for a status line.
    pub fn headline(&self) -> String {
        match self.changes.len() {
            0 => format!("The search tried {}, and none clearly helps.", counted(self.tried, "edit")),
            count => format!("Found {}, for {:+.1} points.", counted(count, "change"), self.gain),
        }
    }

    /// Where the figures come from, in a sentence.
    pub fn basis(&self) -> String {
        let (rounds, hill) = (counted(self.rounds, "round"), &self.hill);
        let whom =
            if self.opponents == 1 { "1 opponent".to_owned() } else { format!("each of {} opponents", self.opponents) };
        match self.opponents_were_unseen {
            true => format!(
                "These figures come from {rounds} on hill {hill} against {whom} that the search did not train on. Your usual score is against other opponents, so it will differ."
            ),
            false => format!(
                "These figures come from {rounds} on hill {hill} against {whom} that the search trained on, so the gain may be smaller against others."
            ),
        }
    }
}
