use corelab_analysis::profile::Ending;
use corelab_mars::Outcome;

use crate::pair::Pair;
use crate::{Points, Record};

/// How each round of a pair ended for its first warrior.
#[derive(Clone, Debug, Default)]
pub struct Duel {
    /// Only a pair that reads P-space has several.
    pub(crate) matches: Vec<Vec<Ending>>,
    /// A seed names one match. The others then only show how much a match varies.
    counts_only_the_first: bool,
    pub(crate) key: u64,
}

impl Duel {
    pub(crate) fn new(pair: &Pair<'_>) -> Self {
        Self { matches: Vec::new(), counts_only_the_first: pair.terms.placements.seed().is_some(), key: pair.key }
    }

    /// Adds the next rounds of the match at `index`.
    pub(crate) fn extend(&mut self, index: usize, outcomes: &[Outcome]) {
        self.matches.resize(self.matches.len().max(index + 1), Vec::new());
        self.matches[index].extend(outcomes.iter().map(|outcome| Ending::of_outcome(*outcome, 0)));
    }

    /// The matches that the score is of.
    pub(crate) fn counted(&self) -> &[Vec<Ending>] {
        &self.matches[..self.matches.len().min(if self.counts_only_the_first { 1 } else { usize::MAX })]
    }

    pub fn record(&self) -> Record {
        self.counted().iter().flatten().copied().collect()
    }

    /// The points of each round, by match.
    pub(crate) fn points(&self, worth: Points) -> Vec<Vec<i64>> {
        self.matches.iter().map(|rounds| rounds.iter().map(|ending| worth.of(*ending)).collect()).collect()
    }

    /// The match from which a report takes its examples: the first of those with the most losses.
    pub(crate) fn shown_match(&self) -> usize {
        let losses = |index: &usize| self.matches[*index].iter().filter(|ending| **ending == Ending::Loss).count();
        (0..self.counted().len()).rev().max_by_key(losses).unwrap_or(0)
    }

    /// The numbers, from 1, of the rounds of that match that ended so.
    pub(crate) fn rounds_that_end(&self, ending: Ending) -> impl Iterator<Item = u32> {
        let rounds = self.matches.get(self.shown_match()).into_iter().flatten();
        (1..).zip(rounds).filter(move |(_, each)| **each == ending).map(|(number, _)| number)
    }
}
