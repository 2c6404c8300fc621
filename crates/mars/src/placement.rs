//! Where the warriors of each round go and who moves first, exactly as pMARS decides it unless a match asks for a [`Spread`].

use crate::spread::Spread;
use crate::{Mode, Settings, Warrior};

/// What decides the placements of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seed {
    /// pMARS's `-F`: in a duel, the second warrior's address in the first round. It must be at least the
    /// minimum distance; equal to it, every round has the same placement.
    Position(u32),
    /// pMARS's `-f`: a checksum of the warriors' code.
    Checksum,
    /// pMARS's default: the Unix time in seconds.
    Time(u64),
}

impl Seed {
    pub(crate) fn position(self, settings: &Settings, warriors: &[Warrior]) -> u32 {
        match self {
            Self::Position(position) => position,
            Self::Checksum => settings.min_distance + advance(checksum(warriors)) as u32,
            Self::Time(seconds) => settings.min_distance + advance(seconds) as u32,
        }
    }
}

const MODULUS: u64 = (1 << 31) - 1;

fn advance(state: u64) -> u64 {
    state % MODULUS * 16807 % MODULUS
}

/// The [`Seed::Position`] and the round, from 1, in which a duel has this distance and first mover.
pub(crate) fn seed_and_round(settings: &Settings, distance: u32, first: usize) -> (u32, u64) {
    /// Undoes [`advance`].
    const BACKWARDS: u64 = 1_407_677_000;
    if first == 0 {
        return (distance, 1);
    }
    let (least, choices) = (u64::from(settings.min_distance), settings.placements() / 2);
    let offset = u64::from(distance) - least;
    // A small seed is easier to type, and there nearly always is one.
    let small = (0..choices).find(|&state| advance(state) % choices == offset);
    let state = small.unwrap_or(offset * BACKWARDS % MODULUS);
    ((least + state) as u32, 2)
}

fn checksum(warriors: &[Warrior]) -> u64 {
    let mode = |mode: Mode| [0, 1, 2, 3, 4, 130, 131, 132][mode as usize];
    let numbers = warriors.iter().flat_map(|warrior| &warrior.code).flat_map(|line| {
        let word = 8 * line.opcode as u32 + line.modifier as u32;
        [word, mode(line.a.mode), mode(line.b.mode), line.a.value, line.b.value]
    });
    (0..).zip(numbers).map(|(position, number)| u64::from(number) ^ position).sum()
}

/// The order in which a match's placements come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Drawn,
    Permuted,
    Spread { rounds: u32, key: u64 },
}

#[derive(Clone, Debug)]
pub(crate) struct Placer {
    core_size: u32,
    distance: u32,
    state: u64,
    next_first: usize,
    /// With `-P`, the pairs of address and first mover that are still to come.
    unplayed: Option<Vec<u32>>,
    spread: Option<Spread>,
}

impl Placer {
    pub fn new(settings: &Settings, warriors: &[Warrior], seed: Seed, order: Order) -> Self {
        let permutes = order == Order::Permuted;
        let factor = if permutes && matches!(seed, Seed::Position(_)) { 2 } else { 1 };
        let state = u64::from(seed.position(settings, warriors) - settings.min_distance) * factor;
        let Settings { core_size, min_distance: distance, .. } = *settings;
        let spread = match order {
            Order::Spread { rounds, key } => Some(Spread::new(settings.placements() / 2, rounds, key)),
            Order::Drawn | Order::Permuted => None,
        };
        Self { core_size, distance, state, next_first: 0, unplayed: permutes.then(Vec::new), spread }
    }

    /// Fills in the address of each warrior for the next round, and returns who moves first.
    pub fn place(&mut self, addresses: &mut [u32]) -> usize {
        let mut first = self.next_first;
        self.next_first = if first + 1 == addresses.len() { 0 } else { first + 1 };
        addresses[0] = 0;
        match addresses {
            [_] => {}
            [_, second] if let Some(spread) = &mut self.spread => {
                let offset;
                (offset, first) = spread.next();
                *second = self.distance + offset;
            }
            [_, second] => {
                let choices = self.choices();
                let offset = match &mut self.unplayed {
                    None => (self.state % u64::from(choices)) as u32,
                    Some(unplayed) => {
                        if unplayed.is_empty() {
                            unplayed.extend(0..2 * choices);
                        }
                        let entry = unplayed.swap_remove((self.state % unplayed.len() as u64) as usize);
                        first = entry as usize % 2;
                        entry / 2
                    }
                };
                *second = self.distance + offset;
                self.state = advance(self.state);
            }
            _ => {
                if !self.scatter(&mut addresses[1..]) {
                    self.spread(&mut addresses[1..]);
                }
            }
        }
        first
    }

    fn choices(&self) -> u32 {
        self.core_size - 2 * self.distance + 1
    }

    fn draw(&mut self, bound: u32) -> u32 {
        self.state = advance(self.state);
        (self.state % u64::from(bound)) as u32
    }

    /// Draws addresses until none clash. It gives up in a crowded core.
    fn scatter(&mut self, others: &mut [u32]) -> bool {
        const RETRIES: u32 = 20;
        let (mut placed, mut retries, mut restarts) = (0, RETRIES, 4);
        while placed < others.len() {
            let address = self.distance + self.draw(self.choices());
            match others[..placed].iter().position(|other| other.abs_diff(address) < self.distance) {
                None => {
                    others[placed] = address;
                    placed += 1;
                }
                Some(_) if restarts == 0 => return false,
                Some(clash) if retries == 0 => (placed, retries, restarts) = (clash, RETRIES, restarts - 1),
                Some(_) => retries -= 1,
            }
        }
        true
    }

    /// Shares out the spare room, then shuffles. This cannot fail.
    fn spread(&mut self, others: &mut [u32]) {
        let count = others.len();
        let room = self.core_size - (count as u32 + 1) * self.distance + 1;
        others.fill_with(|| self.draw(room));
        others.sort_unstable();
        for (rank, address) in (1..).zip(others.iter_mut()) {
            *address += rank * self.distance;
        }
        for index in 0..count {
            others.swap(index, index + self.draw((count - index) as u32) as usize);
        }
    }
}
