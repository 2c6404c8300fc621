use corelab_ide::JobControl;
use corelab_mars::{Match, Opcode, Seed, Settings, Warrior};
use corelab_redcode::Hill;
use corelab_redcode::matchup::{Rounds, Stage};

use crate::play::quietly;
use crate::tournament::Parts;
use crate::{Error, Points, Record, play_in_waves};

/// How every duel of a benchmark or a tournament is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub settings: Settings,
    pub rounds: u32,
    /// As pMARS's `-F`.
    pub seed: u32,
    /// As pMARS's `-P`: no placement comes again before all have come.
    pub permutes: bool,
    pub points: Points,
}

impl Terms {
    pub const MAX_ROUNDS: u32 = 1_000_000;
    pub(crate) const MAX_SEED: u32 = i32::MAX as u32;

    /// The default seed does not depend on the warriors, so that two versions meet the same placements.
    pub fn new(hill: Hill, rounds: Rounds, seed: Option<u32>) -> Result<Self, Error> {
        let settings = hill.settings;
        settings.validate(2).map_err(|error| Error::Match(error.into()))?;
        let (rounds, permutes) = match rounds {
            Rounds::Count(count) => (count, false),
            Rounds::Configured => (Rounds::OF_A_SCORE, false),
            Rounds::EveryPlacement => (settings.placements() as u32, true),
        };
        if !(1..=Self::MAX_ROUNDS).contains(&rounds) {
            let what = if permutes { "placements" } else { "rounds" };
            return Err(Error::Usage(format!("the {what} must be from 1 to {}, not {rounds}", Self::MAX_ROUNDS)));
        }
        // A seed equal to the distance would give every round the same placement.
        let lowest = settings.min_distance + 1;
        let seed = seed.unwrap_or(lowest.max(4000));
        if !(lowest..=Self::MAX_SEED).contains(&seed) {
            let range = format!("from {lowest} (above the distance between warriors) to {}", Self::MAX_SEED);
            return Err(Error::Usage(format!("the seed must be {range}, not {seed}")));
        }
        let points = hill.points(2).map_err(Error::Usage)?;
        Ok(Self { settings, rounds, seed, permutes, points: Points { win: points[0] as u32, tie: points[1] as u32 } })
    }

    pub fn of(stage: &Stage) -> Result<Self, Error> {
        Self::new(stage.hill(), stage.rules.rounds, stage.rules.seed)
    }

    pub(crate) fn covers_every_placement(&self) -> bool {
        self.permutes && u64::from(self.rounds) == self.settings.placements()
    }

    /// Whether luck has no part in the duels of these warriors. With P-space, the order of the rounds has one.
    pub(crate) fn are_exact_for<'a>(&self, warriors: impl IntoIterator<Item = &'a Warrior>) -> bool {
        let mut code = warriors.into_iter().flat_map(|warrior| &warrior.code);
        self.covers_every_placement() && code.all(|line| line.opcode != Opcode::Ldp)
    }

    pub(crate) fn duel(&self, first: &Warrior, second: &Warrior) -> Result<Match, Error> {
        let game = Match::new(self.settings, vec![first.clone(), second.clone()], Seed::Position(self.seed))?;
        Ok(if self.permutes { game.permuted()? } else { game })
    }

    /// `None` if it was cancelled.
    pub(crate) fn play(
        &self,
        first: &Warrior,
        second: &Warrior,
        control: &JobControl<'_>,
    ) -> Result<Option<Parts>, Error> {
        let (mut parts, mut round) = (Parts::default(), 0);
        let played = play_in_waves(&[self.duel(first, second)?], self.rounds, &quietly(control), |wave| {
            (round..).zip(&wave[0]).for_each(|(round, &outcome)| parts.add(round, Record::of(outcome)));
            round += wave[0].len();
        });
        Ok((played == self.rounds).then_some(parts))
    }
}
