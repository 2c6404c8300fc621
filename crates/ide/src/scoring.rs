use corelab_base::{Config, Document, JobControl};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Study;

/// Slow work that rates a document when it is saved. A host runs it beside the session.
pub trait Scorer: Send + Sync {
    /// The id of the language that it rates.
    fn language(&self) -> &'static str;

    /// Whether the configuration leaves scoring on.
    fn is_wanted(&self, config: &Config) -> bool;

    /// Rates the document and, on equal terms, `baseline`, an earlier text of it. `Ok(None)` when cancelled or when
    /// there is nothing to rate, as in a document with errors. `meanwhile` gets rough scores as they are refined, and
    /// then the whole score for as long as its rank is being played.
    fn score(
        &self,
        document: &Document,
        baseline: Option<&str>,
        control: &JobControl<'_>,
        meanwhile: &dyn Fn(&Score),
    ) -> Result<Option<Score>, String>;

    /// All that lies behind that score, for a client's own view. docs/editing.md gives the JSON. `meanwhile` gets the
    /// score as it is refined, with no rank.
    fn report(
        &self,
        document: &Document,
        baseline: Option<&str>,
        control: &JobControl<'_>,
        meanwhile: &dyn Fn(&Score),
    ) -> Result<Value, String>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub value: f64,
    /// The ends of its 95% interval, which are equal for an exact score.
    pub interval: [f64; 2],
    /// It is from the first rounds alone, and more are being played.
    pub is_rough: bool,
    /// What the program calls itself.
    pub name: String,
    /// What it was measured against, in a few words.
    pub basis: String,
    /// What should have been part of that and was not, each with the reason.
    pub left_out: Vec<String>,
    /// `None` with no baseline, or one that cannot be rated on the same terms.
    pub change: Option<Change>,
    pub rank: Option<Rank>,
    pub lost_round: Option<LostRound>,
    /// The outcomes of the text's claims about its score.
    pub claims: Study,
}

/// A document's place among those that it was measured against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rank {
    /// From 1.
    pub place: usize,
    pub entrants: usize,
    /// What that comes to, in sentences.
    pub verdict: String,
}

/// How a document compares with its baseline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    SameCode,
    Measured { baseline: f64, difference: f64, may_be_luck: bool },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LostRound {
    /// Of the action that debugs it.
    pub title: String,
    /// The launch fields that replay it.
    pub fields: Value,
}
