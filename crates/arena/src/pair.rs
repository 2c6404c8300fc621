//! Two warriors, and the matches that they play for a score.

use std::collections::HashMap;
use std::ops::Range;

use corelab_base::JobControl;
use corelab_mars::{Match, Opcode, Seed, Warrior};

use crate::random::Random;
use crate::{Duel, Error, Placements, Terms, play_in_waves};

/// What gives each opponent placements of its own. It comes from the code, so no other file has a say in it, but for a
/// copy that stands earlier: the two would share their luck.
pub fn keys<'a>(opponents: impl IntoIterator<Item = &'a Warrior>) -> Vec<u64> {
    let mut copies = HashMap::<_, u64>::new();
    let key = |warrior: &Warrior| {
        let numbers = warrior.code.iter().flat_map(|line| {
            let word = [line.opcode as u8, line.modifier as u8, line.a.mode as u8, line.b.mode as u8];
            [u32::from_le_bytes(word), line.a.value, line.b.value]
        });
        let key = Random::from_numbers(numbers.chain([warrior.start]).map(u64::from)).0;
        let copy = copies.entry(key).or_default();
        *copy += 1;
        Random::from_numbers([key, *copy]).0
    };
    opponents.into_iter().map(key).collect()
}

/// Whether its rounds can depend on those before them.
pub fn reads_pspace(warrior: &Warrior) -> bool {
    warrior.code.iter().any(|line| line.opcode == Opcode::Ldp)
}

#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub terms: &'a Terms,
    pub warriors: [&'a Warrior; 2],
    /// Decides its placements, along with the sample.
    pub key: u64,
}

impl Pair<'_> {
    /// Such a pair plays on in whole matches, and any other in rounds.
    pub fn reads_pspace(&self) -> bool {
        self.warriors.into_iter().any(reads_pspace)
    }

    /// The matches or rounds that the terms ask for. With a precision, they only show how much the pair's results vary.
    pub fn usual_length(&self) -> u32 {
        const FIRST_ROUNDS: u32 = 24;
        match self.terms.precision {
            _ if self.reads_pspace() => self.terms.matches,
            Some(_) if !self.terms.permutes => FIRST_ROUNDS.min(self.greatest_length()),
            _ => self.terms.rounds,
        }
    }

    /// In one of its length.
    pub fn rounds_of_a_unit(&self) -> u32 {
        if self.reads_pspace() { self.terms.rounds } else { 1 }
    }

    /// Past so many matches or rounds, more would add nothing, or take too long.
    pub fn greatest_length(&self) -> u32 {
        match (self.reads_pspace(), self.terms.placements) {
            (true, _) => Terms::MAX_ROUNDS / self.terms.rounds,
            (false, Placements::Sample(_)) => self.terms.settings.placements().min(Terms::MAX_ROUNDS.into()) as u32,
            (false, Placements::Seed(_)) => Terms::MAX_ROUNDS,
        }
    }

    /// `index` counts the matches from 0. One with P-space keeps to pMARS's sequence, so that `battle` can play it again.
    pub fn game(&self, index: u32) -> Result<Match, Error> {
        let Terms { settings, placements, permutes, .. } = *self.terms;
        let mut random = Random::from_numbers([placements.number().into(), self.key, index.into()]);
        let seed = placements.seed().filter(|_| index == 0).unwrap_or_else(|| self.terms.random_seed(&mut random));
        let game = Match::new(settings, self.warriors.map(Warrior::clone).into(), Seed::Position(seed))?;
        Ok(match placements {
            Placements::Sample(_) if !self.reads_pspace() => game.spread(self.usual_length(), random.bits())?,
            _ if permutes => game.permuted()?,
            _ => game,
        })
    }

    /// Each match with its rounds, for these of the pair's matches or rounds.
    pub fn games(&self, part: Range<u32>) -> Result<Vec<(Match, Range<u32>)>, Error> {
        match self.reads_pspace() {
            true => part.map(|index| Ok((self.game(index)?, 0..self.terms.rounds))).collect(),
            false => Ok(vec![(self.game(0)?, part)]),
        }
    }

    /// `None` if it was cancelled.
    pub fn play(&self, part: Range<u32>, control: &JobControl<'_>) -> Result<Option<Duel>, Error> {
        let (games, mut duel) = (self.games(part)?, Duel::new(self));
        let is_whole = play_in_waves(&games, &control.quietly(), |wave| {
            wave.iter().enumerate().for_each(|(index, outcomes)| duel.extend(index, outcomes));
        });
        Ok(is_whole.then_some(duel))
    }
}
