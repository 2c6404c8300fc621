//! How far a candidate is ahead of the warrior that it would replace, in the rounds that both have played.

use corelab_arena::Points;

/// Few changes gain more than this share of the highest score, so a larger lead from few rounds is mostly luck.
const USUAL_GAIN: f64 = 0.07;

#[derive(Clone, Debug, Default)]
pub(crate) struct Lead {
    pub rounds: usize,
    sum: f64,
    squares: f64,
    /// The most that a round gives.
    most: f64,
    /// Only for the objective `worst`. By opponent: the rounds, the other's points, and the difference.
    by_opponent: Vec<[f64; 3]>,
    /// It is from every placement.
    pub is_exact: bool,
}

impl Lead {
    /// With `hardest_of` opponents, only the hardest counts.
    pub fn new(points: Points, hardest_of: Option<usize>) -> Self {
        Self { most: points.ceiling() / 100.0, by_opponent: vec![[0.0; 3]; hardest_of.unwrap_or(0)], ..Self::default() }
    }

    pub fn add(&mut self, opponent: usize, own: f64, other: f64) {
        let difference = own - other;
        (self.rounds, self.sum, self.squares) =
            (self.rounds + 1, self.sum + difference, self.squares + difference.powi(2));
        if let Some([rounds, others, lead]) = self.by_opponent.get_mut(opponent) {
            (*rounds, *others, *lead) = (*rounds + 1.0, *others + other, *lead + difference);
        }
    }

    /// That of the rounds since it was `earlier`, or its own if there are none.
    pub fn since(&self, earlier: &Self) -> f64 {
        if self.is_exact || self.rounds <= earlier.rounds {
            return self.likely();
        }
        let by_opponent =
            self.by_opponent.iter().zip(&earlier.by_opponent).map(|(now, then)| [0, 1, 2].map(|at| now[at] - then[at]));
        Self {
            rounds: self.rounds - earlier.rounds,
            sum: self.sum - earlier.sum,
            by_opponent: by_opponent.collect(),
            ..*self
        }
        .value()
    }

    /// As a score.
    pub fn value(&self) -> f64 {
        if self.by_opponent.is_empty() {
            return 100.0 * self.sum / self.rounds.max(1) as f64;
        }
        // A plain minimum would follow the luck of one opponent, and be blind to gains against the next hardest.
        let softness = if self.is_exact {
            0.01
        } else {
            (0.5 * (self.by_opponent.len() as f64 / self.rounds.max(1) as f64).sqrt()).max(0.03)
        };
        let hardest = |with_lead: f64| {
            let weight = |[rounds, others, lead]: &[f64; 3]| {
                (-(others + with_lead * lead + 0.5) / (rounds + 1.0) / softness).exp()
            };
            -softness * self.by_opponent.iter().map(weight).sum::<f64>().ln()
        };
        100.0 * (hardest(1.0) - hardest(0.0))
    }

    /// The other's score against its hardest opponent, if only that counts.
    pub fn others_worst(&self) -> Option<f64> {
        let met = self.by_opponent.iter().filter(|[rounds, ..]| *rounds > 0.0);
        met.map(|[rounds, others, _]| 100.0 * others / rounds).reduce(f64::min)
    }

    /// The standard error. It counts one more round that goes the other way, so that a few equal rounds prove nothing.
    pub fn error(&self) -> f64 {
        let rounds = self.rounds.max(1) as f64;
        let scatter = self.squares - self.sum.powi(2) / rounds + self.most.powi(2) / 2.0;
        let of_the_hardest = (self.by_opponent.len() as f64 / 2.0).sqrt().max(1.0);
        if self.is_exact { 0.0 } else { 100.0 * scatter.sqrt() / rounds * of_the_hardest }
    }

    /// The value, less the part that is probably luck.
    pub fn likely(&self) -> f64 {
        let usual = (100.0 * self.most * USUAL_GAIN).powi(2);
        self.value() * usual / (usual + self.error().powi(2)).max(f64::MIN_POSITIVE)
    }
}
