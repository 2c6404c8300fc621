//! Breadth-first search, so the first solution is a shortest one and running dry proves there is none.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;

use super::{Board, Direction, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Shortest(Vec<Direction>),
    Impossible,
    /// The search stopped first, at the limit on states or when it was told to.
    Unknown,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Search {
    pub states: usize,
    /// No solution has this many moves or fewer.
    pub depth: usize,
}

/// What a state takes besides its dancers: its entries in the three lists and the table.
const BYTES_PER_STATE: usize = 24;
const STATES_BETWEEN_QUESTIONS: usize = 1024;

impl Board {
    /// How many states a search can hold in about so much memory.
    pub fn states_in(&self, bytes: usize) -> u32 {
        u32::try_from(bytes / (BYTES_PER_STATE + size_of_val(self.start()))).unwrap_or(u32::MAX)
    }
}

/// Searches from `dancers`, for as long as `keep_going` agrees.
pub fn solve(
    board: &Board,
    dancers: &[Square],
    max_states: u32,
    keep_going: &mut dyn FnMut(Search) -> bool,
) -> (Answer, Search) {
    let mut states = States::default();
    states.add(dancers, (0, Direction::Up));
    let (mut depth, mut next_layer, mut moved) = (0, 1, Vec::new());
    let mut current = 0;
    let answer = 'search: loop {
        if current == states.len() {
            break Answer::Impossible;
        }
        if current == next_layer {
            (depth, next_layer) = (depth + 1, states.len());
        }
        if current % STATES_BETWEEN_QUESTIONS == 0 && !keep_going(Search { states: states.len(), depth }) {
            break Answer::Unknown;
        }
        for direction in Direction::ALL {
            board.step(states.get(current), direction, &mut moved);
            if board.is_won(&moved) {
                break 'search Answer::Shortest([states.path_to(current), vec![direction]].concat());
            }
            // Dancers never split, so too few can never win.
            if moved.len() >= board.targets().len() && !states.contains(&moved) {
                if states.len() >= max_states as usize {
                    break 'search Answer::Unknown;
                }
                states.add(&moved, (current as u32, direction));
            }
        }
        current += 1;
    };
    (answer, Search { states: states.len(), depth })
}

/// The states in the order that they were found, packed end to end since there may be millions.
#[derive(Default)]
struct States {
    squares: Vec<Square>,
    ends: Vec<usize>,
    /// The state that each was reached from, and by which move.
    origins: Vec<(u32, Direction)>,
    index: HashTable<u32>,
    hasher: RandomState,
}

impl States {
    fn len(&self) -> usize {
        self.ends.len()
    }

    fn get(&self, state: usize) -> &[Square] {
        &self.squares[state.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[state]]
    }

    fn contains(&self, dancers: &[Square]) -> bool {
        self.index.find(self.hasher.hash_one(dancers), |state| self.get(*state as usize) == dancers).is_some()
    }

    fn add(&mut self, dancers: &[Square], origin: (u32, Direction)) {
        let mut index = std::mem::take(&mut self.index);
        let rehash = |state: &u32| self.hasher.hash_one(self.get(*state as usize));
        index.insert_unique(self.hasher.hash_one(dancers), self.len() as u32, rehash);
        self.index = index;
        self.squares.extend_from_slice(dancers);
        self.ends.push(self.squares.len());
        self.origins.push(origin);
    }

    fn path_to(&self, mut state: usize) -> Vec<Direction> {
        let mut path = Vec::new();
        while state != 0 {
            let (before, direction) = self.origins[state];
            path.push(direction);
            state = before as usize;
        }
        path.reverse();
        path
    }
}
