use std::fmt;

use corelab_analysis::matchup::{Rules, Stage};
use corelab_mars::Settings;
use corelab_redcode::Hill;
use serde::{Serialize, Serializer};

use crate::random::Random;
use crate::{Error, Points};

/// Where the opponent is loaded in each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placements {
    /// corelab's own: spread evenly, and different for each opponent. Each number is an independent draw.
    Sample(u32),
    /// pMARS's sequence for this `-F`, which is the same for all opponents.
    Seed(u32),
}

impl Placements {
    pub const USUAL: Self = Self::Sample(1);

    pub fn seed(self) -> Option<u32> {
        if let Self::Seed(seed) = self { Some(seed) } else { None }
    }

    pub fn sample(self) -> Option<u32> {
        if let Self::Sample(sample) = self { Some(sample) } else { None }
    }

    pub fn number(self) -> u32 {
        let (Self::Sample(number) | Self::Seed(number)) = self;
        number
    }
}

impl fmt::Display for Placements {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", if self.seed().is_some() { "seed" } else { "sample" }, self.number())
    }
}

/// As the keys `seed` and `sample`, of which one is null.
impl Serialize for Placements {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("seed", self.seed()), ("sample", self.sample())])
    }
}

/// How every duel of a benchmark or a tournament is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub settings: Settings,
    /// Of a match.
    pub rounds: u32,
    /// For a pair that uses P-space. Its rounds depend on each other, so only whole matches show how much is luck.
    pub matches: u32,
    /// For a benchmark: play until the interval is within so many points, in place of those rounds and matches.
    pub precision: Option<f64>,
    pub placements: Placements,
    /// As pMARS's `-P`: no placement comes again before all have come.
    pub permutes: bool,
    pub points: Points,
}

impl Terms {
    pub const MAX_ROUNDS: u32 = 1_000_000;
    const MAX_SEED: u32 = i32::MAX as u32;

    /// For a warrior that has so many opponents. The placements do not depend on it, so two versions meet the same ones.
    pub fn new(hill: Hill, rules: &Rules, opponents: usize) -> Result<Self, Error> {
        /// Against all opponents together: enough to tell how much a match varies.
        const MATCHES: usize = 32;
        let settings = hill.settings;
        settings.validate(2).map_err(|error| Error::Match(error.into()))?;
        let count = rules.rounds_on(&settings);
        let (rounds, permutes) = (count.unwrap_or(settings.placements() as u32), count.is_none());
        if !(1..=Self::MAX_ROUNDS).contains(&rounds) {
            let what = if permutes { "placements" } else { "rounds" };
            return Err(Error::Usage(format!("the {what} must be from 1 to {}, not {rounds}", Self::MAX_ROUNDS)));
        }
        let lowest = lowest_seed(&settings);
        if let Some(seed) = rules.seed.filter(|seed| !(lowest..=Self::MAX_SEED).contains(seed)) {
            let range = format!("from {lowest} (just above the least distance between warriors) to {}", Self::MAX_SEED);
            return Err(Error::Usage(format!("the seed must be {range}, not {seed}")));
        }
        let placements = rules.seed.map(Placements::Seed).or(rules.sample.map(Placements::Sample));
        let points = hill.points(2).map_err(Error::Usage)?;
        Ok(Self {
            settings,
            rounds,
            matches: MATCHES.div_ceil(opponents.max(1)).clamp(2, 16) as u32,
            precision: None,
            placements: placements.unwrap_or(Placements::USUAL),
            permutes,
            points: Points { win: points[0] as u32, tie: points[1] as u32 },
        })
    }

    pub fn of(stage: &Stage, opponents: usize) -> Result<Self, Error> {
        Self::new(stage.hill(), &stage.rules, opponents)
    }

    /// With other placements of the same kind.
    pub fn drawn_again(self, random: &mut Random) -> Self {
        let number = self.random_seed(random);
        let placements = self.placements.seed().map_or(Placements::Sample(number), |_| Placements::Seed(number));
        Self { placements, ..self }
    }

    pub(crate) fn random_seed(&self, random: &mut Random) -> u32 {
        let lowest = lowest_seed(&self.settings);
        lowest + random.below((Self::MAX_SEED - lowest).into()) as u32
    }
}

/// A seed equal to the distance would give every round the same placement.
fn lowest_seed(settings: &Settings) -> u32 {
    settings.min_distance + 1
}
