use crate::placement::{Order, Placer, seed_and_round};
use crate::pspace::PSpaces;
use crate::{Opcode, Results, Round, Rounds, Seed, Settings, SettingsError, Warrior};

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
    #[error(
        "these warriors could start {processes} processes, and memory is allowed for {MAX_LIVE_PROCESSES}: lower the process limit or the cycles"
    )]
    TooManyProcesses { processes: u64 },
}

/// In all warriors together. Their queues then take some gigabytes.
const MAX_LIVE_PROCESSES: u64 = 200_000_000;

/// Warriors, rules and a seed: all that decides an endless series of rounds.
#[derive(Clone, Debug)]
pub struct Match {
    settings: Settings,
    warriors: Vec<Warrior>,
    seed: Seed,
    order: Order,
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
        let splitters =
            warriors.iter().filter(|warrior| warrior.code.iter().any(|line| line.opcode == Opcode::Spl)).count();
        let processes = u64::from(settings.max_processes.min(settings.cycles)) * splitters as u64;
        if processes > MAX_LIVE_PROCESSES {
            return Err(MatchError::TooManyProcesses { processes });
        }
        match seed {
            Seed::Position(seed) if seed < distance => Err(MatchError::SeedBelowDistance { seed, distance }),
            _ => Ok(Self { settings, warriors, seed, order: Order::Drawn }),
        }
    }

    /// pMARS's `-P`: each pair of placement and first mover comes once in every [`Self::placements`] rounds.
    pub fn permuted(self) -> Result<Self, MatchError> {
        self.in_order(Order::Permuted)
    }

    /// As [`Self::permuted`], but each so many rounds are spread evenly over the distances. The random bits of `key`
    /// decide them, in place of the seed.
    #[doc(hidden)]
    pub fn spread(self, rounds: u32, key: u64) -> Result<Self, MatchError> {
        self.in_order(Order::Spread { rounds, key })
    }

    fn in_order(self, order: Order) -> Result<Self, MatchError> {
        match self.warriors.len() {
            2 => Ok(Self { order, ..self }),
            warriors => Err(MatchError::NotADuel { warriors }),
        }
    }

    /// For a [spread](Self::spread) match: the seed and the round of a plain match that start as its round `number` does.
    #[doc(hidden)]
    pub fn seed_and_round(&self, number: u64) -> Option<(u32, u64)> {
        let Order::Spread { .. } = self.order else { return None };
        let (addresses, first) = self.placement(number);
        Some(seed_and_round(&self.settings, addresses[1], first))
    }

    fn placer(&self) -> Placer {
        Placer::new(&self.settings, &self.warriors, self.seed, self.order)
    }

    /// The addresses in round `number`, from 1, and who moves first.
    fn placement(&self, number: u64) -> (Vec<u32>, usize) {
        let (mut placer, mut addresses) = (self.placer(), vec![0; self.warriors.len()]);
        let first = (0..number.max(1)).fold(0, |_, _| placer.place(&mut addresses));
        (addresses, first)
    }

    /// How many different rounds a duel has under these settings, counting both orders of moving.
    pub fn placements(&self) -> u64 {
        self.settings.placements()
    }

    /// The [`Seed::Position`] that gives the placements of this match, unless it is permuted.
    pub fn seed(&self) -> u32 {
        self.seed.position(&self.settings, &self.warriors)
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

    /// Gives the results of [`Self::play`], using rayon's current pool unless a warrior holds `LDP` or the
    /// `parallel` feature is off.
    pub fn play_parallel(&self, rounds: u64) -> Results {
        const BATCH: u64 = 1 << 16;
        let (mut series, mut results) = (self.rounds(), Results::new(self.warriors.len()));
        while results.rounds() < rounds {
            results.extend(series.play_parallel((rounds - results.rounds()).min(BATCH) as usize));
        }
        results
    }

    /// Whether reaching a later round means playing all those before it.
    #[doc(hidden)]
    pub fn uses_pspace(&self) -> bool {
        self.holds(Opcode::Ldp) || self.holds(Opcode::Stp)
    }

    /// Core never holds an opcode that no warrior brought, other than `DAT`.
    pub(crate) fn holds(&self, opcode: Opcode) -> bool {
        self.warriors.iter().flat_map(|warrior| &warrior.code).any(|line| line.opcode == opcode)
    }

    /// The rounds one by one, for callers that show progress, stop early or look closer.
    pub fn rounds(&self) -> Rounds<'_> {
        Rounds::new(self, self.placer())
    }

    /// Where the last warrior is loaded in each round. The first is always at 0.
    #[doc(hidden)]
    pub fn distances(&self) -> impl Iterator<Item = u32> + use<> {
        let mut placer = self.placer();
        let mut addresses = vec![0; self.warriors.len()];
        std::iter::from_fn(move || {
            placer.place(&mut addresses);
            addresses.last().copied()
        })
    }

    /// As [`Self::round`], but with the P-space of a first round, so that no other need be played.
    #[doc(hidden)]
    pub fn round_afresh(&self, number: u64) -> Round {
        let (addresses, first) = self.placement(number);
        Round::new(self.settings, &self.warriors, &addresses, first, PSpaces::new(&self.settings, &self.warriors))
    }

    /// Round `number`, from 1, before its first step and with the P-space that the earlier rounds left.
    /// Finding that can take as long as playing them; [`Rounds::pass_over`] does it in parts.
    pub fn round(&self, number: u64) -> Round {
        let mut rounds = self.rounds();
        rounds.pass_over(number.saturating_sub(1));
        rounds.upcoming()
    }
}
