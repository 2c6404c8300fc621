//! What `run` and `solve` say of the grid puzzles, as data.

use serde::Serialize;

use crate::disco::{Answer, Board, Dance};
use crate::progame::{Chance, Odds, Square};

#[derive(Clone, Debug, Serialize)]
pub struct Danced {
    pub won: bool,
    pub moves: usize,
    pub dancers: Vec<[usize; 2]>,
}

impl Danced {
    pub fn new(board: &Board, dance: &Dance) -> Self {
        let dancers = dance.dancers.iter().map(|dancer| board.coordinates(*dancer)).collect();
        Self { won: dance.is_won, moves: dance.moves, dancers }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Choreographed {
    pub moves: Option<String>,
    pub length: Option<usize>,
    /// That no solution is shorter, or that there is none.
    pub proved: bool,
    pub states: usize,
}

impl Choreographed {
    pub fn new(answer: &Answer, states: usize) -> Self {
        let moves: Option<String> = match answer {
            Answer::Shortest(moves) => Some(moves.iter().map(|direction| direction.letter()).collect()),
            Answer::Impossible | Answer::Unknown => None,
        };
        Self { length: moves.as_ref().map(String::len), moves, proved: *answer != Answer::Unknown, states }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Winning {
    pub probability: f64,
    pub fraction: String,
}

impl From<Chance> for Winning {
    fn from(chance: Chance) -> Self {
        Self { probability: chance.probability(), fraction: chance.to_string() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Rolled {
    #[serde(flatten)]
    pub winning: Winning,
    pub ends: Vec<End>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct End {
    pub square: [u8; 2],
    pub probability: f64,
}

impl Rolled {
    pub fn new(odds: &Odds, target: Square) -> Self {
        let ends = odds
            .squares()
            .map(|(end, chance)| End { square: [end.row, end.column], probability: chance.probability() });
        Self { winning: odds.at(target).into(), ends: ends.collect() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct BestInputs<'a> {
    pub inputs: &'a [u8],
    #[serde(flatten)]
    pub winning: Winning,
}
