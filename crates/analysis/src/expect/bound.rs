//! The claims that take whole matches: `scores` and `wins`.

use std::collections::HashMap;

use corelab_base::wording::counted;
use corelab_redcode::syntax::claim::{Comparison, Measure};

#[derive(Clone, Debug)]
pub struct Bound {
    pub(super) measure: Measure,
    pub(super) comparison: Comparison,
    pub(super) limit: f64,
    /// As written, so from the warrior's folder.
    pub(super) against: Option<String>,
}

/// What `bench` finds.
#[derive(Clone, Debug)]
pub struct Scored {
    pub score: f64,
    /// Each opponent's name, with the percentage of the rounds that were won against it.
    pub wins: Vec<(String, f64)>,
}

/// Plays each set of opponents once, however many claims name it.
pub struct Judge<F> {
    play: F,
    played: HashMap<Option<String>, Result<Scored, String>>,
}

impl<F: FnMut(Option<&str>) -> Result<Scored, String>> Judge<F> {
    /// `play` takes what a claim is against.
    pub fn new(play: F) -> Self {
        Self { play, played: HashMap::new() }
    }

    /// Says what was found, as an error if that is out of bounds.
    pub fn verdict(&mut self, bound: &Bound) -> Result<String, String> {
        let scored = self.played.entry(bound.against.clone()).or_insert_with(|| (self.play)(bound.against.as_deref()));
        let scored = scored.as_ref().map_err(String::clone)?;
        let (holds, sentence) = match bound.measure {
            Measure::Points => (bound.admits(scored.score), format!("it scores {}", written(scored.score))),
            Measure::Wins => bound.judge_wins(&scored.wins),
        };
        if holds { Ok(sentence) } else { Err(format!("{}, but {sentence}", bound.wanted())) }
    }

    /// Whether the claim's verdict is about its rounds, and not about why there were none.
    pub fn has_played(&self, bound: &Bound) -> bool {
        self.played.get(&bound.against).is_some_and(Result::is_ok)
    }
}

impl Bound {
    /// The opponents, as the claim names them.
    pub fn against(&self) -> Option<&str> {
        self.against.as_deref()
    }

    fn admits(&self, value: f64) -> bool {
        self.comparison.holds(written(value), self.limit)
    }

    /// How a failure's message begins.
    fn wanted(&self) -> String {
        let (limit, Comparison { is_upper_bound, allows_equal }) = (self.limit, self.comparison);
        let side = [["more than", "at least"], ["less than", "at most"]][usize::from(is_upper_bound)]
            [usize::from(allows_equal)];
        match self.measure {
            Measure::Points => format!("the warrior should score {side} {limit}"),
            Measure::Wins => format!("the warrior should win {side} {limit}% of the rounds against each opponent"),
        }
    }

    /// The sentence names the opponent that is worst for the claim.
    fn judge_wins(&self, wins: &[(String, f64)]) -> (bool, String) {
        let (sign, most) = if self.comparison.is_upper_bound { (-1.0, "most") } else { (1.0, "fewest") };
        let worst = wins.iter().min_by(|(_, one), (_, other)| (sign * one).total_cmp(&(sign * other)));
        let Some((name, percent)) = worst else { return (false, "it has no opponent".to_owned()) };
        let failures = wins.iter().filter(|(_, percent)| !self.admits(*percent)).count();
        let others = match failures {
            0 if wins.len() > 1 => format!(", its {most} against any opponent"),
            0 | 1 => String::new(),
            _ => format!(
                ", and too {} against {}",
                if sign > 0.0 { "few" } else { "many" },
                counted(failures - 1, "other opponent")
            ),
        };
        (failures == 0, format!("it wins {}% of its rounds against {name}{others}", written(*percent)))
    }
}

/// As `bench --json` writes it.
fn written(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_against_the_same_opponents_share_their_rounds() {
        let mut played = Vec::new();
        let mut judge = Judge::new(|against| {
            played.push(against.map(str::to_owned));
            Ok(Scored { score: 150.0, wins: vec![("Imp".to_owned(), 40.0)] })
        });
        let comparison = Comparison { is_upper_bound: false, allows_equal: true };
        let claims = [(Measure::Points, None), (Measure::Points, Some("hill")), (Measure::Wins, None)];
        let holds = claims.map(|(measure, against)| {
            judge.verdict(&Bound { measure, comparison, limit: 50.0, against: against.map(str::to_owned) }).is_ok()
        });
        assert_eq!((holds, played), ([true, true, false], vec![None, Some("hill".to_owned())]));
    }
}
