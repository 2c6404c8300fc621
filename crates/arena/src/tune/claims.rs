//! No values win until every claim has been judged with them, as `corelab test` would.

use std::collections::{BTreeMap, HashSet};

use corelab_analysis::expect::{self, Broken, Judge, Scored};
use corelab_base::JobControl;
use corelab_mars::Warrior;
use corelab_redcode::{Options, assemble};
use serde::Serialize;

use super::Search;
use super::space::Point;
use crate::referee;

/// Judging in full can take long, so only so many of the best get their turn; and fewer once the search was stopped.
const MOST_JUDGED: usize = 20;
const MOST_JUDGED_IN_A_HURRY: usize = 3;

#[derive(Clone, Debug, Serialize)]
pub struct Refused {
    pub values: BTreeMap<String, i64>,
    pub claim: Broken,
}

impl Search<'_> {
    /// With those that ranked above it. `None` if the present values won, or no other keeps them.
    pub(super) fn first_to_keep_the_claims<'c>(
        &self,
        best_first: impl Iterator<Item = (&'c Point, &'c Warrior)>,
        original: &Warrior,
        is_in_a_hurry: bool,
        control: &JobControl<'_>,
    ) -> (Option<(Point, Warrior)>, Vec<Refused>) {
        let (mut refused, mut seen) = (Vec::new(), HashSet::new());
        let mut ranking = best_first.filter(|(_, warrior)| seen.insert(*warrior)).peekable();
        if ranking.peek().is_some_and(|(_, winner)| *winner == original) {
            return (None, refused);
        }
        // A score that the warrior has yet to reach is no reason to refuse a step towards it.
        let mut judge = self.judge(self.options, control);
        let reached = expect::bounds(self.assembly).filter(|(.., bound)| judge.verdict(bound).is_ok());
        let reached: Vec<_> = reached.map(|(line, ..)| line).collect();
        let most = if is_in_a_hurry { MOST_JUDGED_IN_A_HURRY } else { MOST_JUDGED };
        for (point, warrior) in ranking.filter(|(_, warrior)| *warrior != original).take(most) {
            let Some(claim) = self.broken_claim(point, &reached, control) else {
                return (Some((point.clone(), warrior.clone())), refused);
            };
            let values = self.ranges.iter().map(|range| range.name.clone()).zip(point.iter().copied()).collect();
            refused.push(Refused { values, claim });
        }
        (None, refused)
    }

    /// Of the claims about a score, only those on the lines in `reached` count.
    fn broken_claim(&self, point: &Point, reached: &[usize], control: &JobControl<'_>) -> Option<Broken> {
        let options = self.options_at(point);
        let assembly = assemble(&self.document.text, &options);
        let path = self.document.path.as_deref().unwrap_or("".as_ref());
        expect::broken(&assembly, path, expect::IN_FULL, control.cancelled).into_iter().next().or_else(|| {
            let mut bounds = expect::bounds(&assembly).filter(|(line, ..)| reached.contains(line));
            let mut judge = self.judge(&options, control);
            bounds.find_map(|(line, _, bound)| Some(Broken::score(line, judge.verdict(&bound).err()?)))
        })
    }

    fn judge(
        &self,
        options: &Options,
        control: &JobControl<'_>,
    ) -> Judge<impl FnMut(Option<&str>) -> Result<Scored, String>> {
        Judge::new(move |against| referee::score(self.document, options, against, control))
    }
}
