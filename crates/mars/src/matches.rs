use crate::placement::Placer;
use crate::pspace::PSpaces;
use crate::{Observer, Outcome, Results, Round, Seed, Settings, SettingsError, Warrior};

/// Why a match cannot be played. Warriors count from 0 in the fields and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("warrior {} has {length} instructions, and the limit is {limit}", warrior + 1)]
    TooLong { warrior: usize, length: usize, limit: u32 },
    #[error("warrior {} holds the number {value}, which is not below the core size ({core_size})", warrior + 1)]
    ValueOutsideCore { warrior: usize, value: u32, core_size: u32 },
    #[error("the seed ({seed}) must be at least the minimum distance ({distance})")]
    SeedBelowDistance { seed: u32, distance: u32 },
    #[error("only a match of two warriors can cover every placement, and this one has {warriors}")]
    NotADuel { warriors: usize },
}

/// Warriors, rules and a seed: all that decides an endless series of rounds.
#[derive(Clone, Debug)]
pub struct Match {
    settings: Settings,
    warriors: Vec<Warrior>,
    seed: Seed,
    permutes: bool,
}

impl Match {
    pub fn new(settings: Settings, warriors: Vec<Warrior>, seed: Seed) -> Result<Self, MatchError> {
        settings.validate(warriors.len())?;
        let Settings { core_size, max_length: limit, min_distance: distance, .. } = settings;
        for (warrior, Warrior { code, start, .. }) in warriors.iter().enumerate() {
            if code.len() > limit as usize {
                return Err(MatchError::TooLong { warrior, length: code.len(), limit });
            }
            let value = code.iter().map(|line| line.a.value.max(line.b.value)).fold(*start, u32::max);
            if value >= core_size {
                return Err(MatchError::ValueOutsideCore { warrior, value, core_size });
            }
        }
        match seed {
            Seed::Position(seed) if seed < distance => Err(MatchError::SeedBelowDistance { seed, distance }),
            _ => Ok(Self { settings, warriors, seed, permutes: false }),
        }
    }

    /// pMARS's `-P`: each pair of placement and first mover comes once in every [`Self::placements`] rounds.
    pub fn permuted(self) -> Result<Self, MatchError> {
        match self.warriors.len() {
            2 => Ok(Self { permutes: true, ..self }),
            warriors => Err(MatchError::NotADuel { warriors }),
        }
    }

    /// How many different rounds a duel has under these settings, counting both orders of moving.
    pub fn placements(&self) -> u64 {
        2 * (u64::from(self.settings.core_size) + 1).saturating_sub(2 * u64::from(self.settings.min_distance))
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn warriors(&self) -> &[Warrior] {
        &self.warriors
    }

    /// Plays the first so many rounds on this thread.
    pub fn play(&self, rounds: u64) -> Results {
        let mut results = Results::new(self.warriors.len());
        results.extend((0..rounds).zip(self.rounds()).map(|(_, outcome)| outcome));
        results
    }

    /// The rounds one by one, for callers that show progress, stop early or look closer.
    pub fn rounds(&self) -> Rounds<'_> {
        Rounds {
            game: self,
            placer: Placer::new(&self.settings, &self.warriors, self.seed, self.permutes),
            pspaces: PSpaces::new(&self.settings, &self.warriors),
        }
    }

    /// Round `number`, from 1, before its first step and with the P-space that the earlier rounds left.
    /// Finding that can take as long as playing them; [`Rounds::pass_over`] does it in parts.
    pub fn round(&self, number: u64) -> Round {
        let mut rounds = self.rounds();
        rounds.pass_over(number.saturating_sub(1));
        rounds.upcoming()
    }
}

/// A match under way: an endless iterator that plays a round for each item.
#[derive(Debug)]
pub struct Rounds<'a> {
    game: &'a Match,
    placer: Placer,
    pspaces: PSpaces,
}

impl Rounds<'_> {
    /// The next round before its first step. Stepping it does not affect the match.
    pub fn upcoming(&self) -> Round {
        self.load(&mut self.placer.clone())
    }

    /// Plays the next round on the plain engine, which is several times slower, and returns its last state.
    pub fn observe(&mut self, observer: &mut impl Observer) -> Round {
        let mut placer = self.placer.clone();
        let mut round = self.load(&mut placer);
        let outcome = round.finish(observer);
        (self.placer, self.pspaces) = (placer, round.clone().into_pspaces());
        self.pspaces.record(outcome, self.game.settings.core_size);
        round
    }

    /// Moves on by so many rounds, playing only those that P-space depends on.
    pub fn pass_over(&mut self, rounds: u64) {
        for _ in 0..rounds {
            self.next();
        }
    }

    fn load(&self, placer: &mut Placer) -> Round {
        let Match { settings, warriors, .. } = self.game;
        let mut addresses = vec![0; warriors.len()];
        let first = placer.place(&mut addresses);
        Round::new(*settings, warriors, &addresses, first, self.pspaces.clone())
    }
}

impl Iterator for Rounds<'_> {
    type Item = Outcome;

    fn next(&mut self) -> Option<Outcome> {
        Some(self.observe(&mut ()).outcome())
    }
}
