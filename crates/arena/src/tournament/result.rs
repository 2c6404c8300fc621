use serde::{Deserialize, Serialize};

use super::Parts;
use crate::{Duel, Placements, Record};

/// What a tournament keeps of a pair's rounds, as its earlier warrior saw them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairResult {
    /// Of the rounds that count.
    #[serde(flatten)]
    pub(crate) record: Record,
    /// Only with a seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) parts: Option<Parts>,
    /// Only for a pair that reads P-space.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) matches: Vec<Record>,
}

impl PairResult {
    /// For the first warrior of the duel.
    pub(super) fn of(duel: &Duel, placements: Placements) -> Self {
        let parts = placements.seed().map(|_| {
            let mut parts = Parts::default();
            duel.matches[0].iter().enumerate().for_each(|(round, ending)| parts.add(round, Record::of(*ending)));
            parts
        });
        let matches = duel.matches.iter().filter(|_| duel.matches.len() > 1);
        Self { record: duel.record(), parts, matches: matches.map(|rounds| rounds.iter().copied().collect()).collect() }
    }

    /// As the other warrior saw them. It has no parts.
    pub(super) fn reversed(self) -> Self {
        Self {
            record: self.record.reversed(),
            parts: None,
            matches: self.matches.into_iter().map(Record::reversed).collect(),
        }
    }
}
