use std::fmt;

use super::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn of(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    const fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }
}

/// Squares are numbered row by row.
pub type Square = u16;

/// The squares that have a dancer, in order.
pub type Dancers = Vec<Square>;

/// What becomes of a dancer who leaves a square in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Walk(Square),
    Warp(Square),
    Edge,
    Wall,
    /// A warp with no opposite one to arrive at.
    DeadWarp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    columns: usize,
    tiles: Vec<Tile>,
    exits: Vec<[Exit; 4]>,
    start: Dancers,
    targets: Dancers,
}

impl Board {
    /// `tiles` fills whole rows, and has fewer squares than a [`Square`] can number.
    pub(super) fn new(columns: usize, tiles: Vec<Tile>, start: Dancers) -> Self {
        let squares = 0..tiles.len() as Square;
        let targets = squares.clone().filter(|square| tiles[usize::from(*square)] == Tile::Target).collect();
        let mut board = Self { columns, tiles, exits: Vec::new(), start, targets };
        board.exits =
            squares.map(|square| Direction::ALL.map(|direction| board.find_exit(square, direction))).collect();
        board
    }

    fn find_exit(&self, square: Square, direction: Direction) -> Exit {
        if self.tile(square).warps(direction) {
            let arrival = self.behind(square, direction).find(|behind| self.tile(*behind).warps(direction.opposite()));
            return arrival.map_or(Exit::DeadWarp, Exit::Warp);
        }
        match self.neighbour(square, direction) {
            None => Exit::Edge,
            Some(next) if self.tile(next) == Tile::Wall => Exit::Wall,
            Some(next) => Exit::Walk(next),
        }
    }

    fn neighbour(&self, square: Square, direction: Direction) -> Option<Square> {
        let [row, column] = self.coordinates(square);
        let (rows, columns) = [(-1, 0), (1, 0), (0, -1), (0, 1)][direction as usize];
        let (row, column) = (row.checked_add_signed(rows)?, column.checked_add_signed(columns)?);
        (row < self.rows() && column < self.columns).then(|| self.square(row, column))
    }

    /// The squares behind a dancer who faces this way, nearest first.
    fn behind(&self, square: Square, facing: Direction) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(square), move |square| self.neighbour(*square, facing.opposite())).skip(1)
    }

    fn exit(&self, square: Square, direction: Direction) -> Exit {
        self.exits[usize::from(square)][direction as usize]
    }

    pub fn rows(&self) -> usize {
        self.tiles.len() / self.columns
    }

    pub const fn columns(&self) -> usize {
        self.columns
    }

    pub const fn square(&self, row: usize, column: usize) -> Square {
        (row * self.columns + column) as Square
    }

    /// The row and the column, from 0 at the top left.
    pub fn coordinates(&self, square: Square) -> [usize; 2] {
        [usize::from(square) / self.columns, usize::from(square) % self.columns]
    }

    pub fn tile(&self, square: Square) -> Tile {
        self.tiles[usize::from(square)]
    }

    pub fn start(&self) -> &[Square] {
        &self.start
    }

    pub fn targets(&self) -> &[Square] {
        &self.targets
    }

    /// Only a move can win, so the start does not count.
    pub fn is_won(&self, dancers: &[Square]) -> bool {
        dancers == self.targets
    }

    pub fn targets_covered(&self, dancers: &[Square]) -> usize {
        dancers.iter().filter(|dancer| self.tile(**dancer) == Tile::Target).count()
    }

    pub fn after(&self, dancers: &[Square], direction: Direction) -> Dancers {
        let mut moved = Vec::new();
        self.step(dancers, direction, &mut moved);
        moved
    }

    /// As [`Self::after`], into a list that a search can use again.
    pub(super) fn step(&self, dancers: &[Square], direction: Direction, moved: &mut Dancers) {
        moved.clear();
        for dancer in dancers {
            match self.exit(*dancer, direction) {
                Exit::Walk(to) | Exit::Warp(to) => moved.push(to),
                Exit::Edge => moved.push(*dancer),
                Exit::Wall | Exit::DeadWarp => return dancers.clone_into(moved),
            }
        }
        for leader in dancers.iter().filter(|dancer| self.exit(**dancer, direction) == Exit::Edge) {
            let walkers = self.behind(*leader, direction).take_while(|square| !self.tile(*square).warps(direction));
            for index in walkers.map_while(|square| dancers.binary_search(&square).ok()) {
                moved[index] = dancers[index];
            }
        }
        moved.sort_unstable();
        moved.dedup();
    }

    /// What a move does, in words.
    pub fn describe(&self, dancers: &[Square], direction: Direction) -> String {
        let exits = || dancers.iter().map(|dancer| (Place(self.coordinates(*dancer)), self.exit(*dancer, direction)));
        let veto = exits().find_map(|(place, exit)| match exit {
            Exit::Wall => Some(format!("nobody moves, since the dancer at {place} faces a wall")),
            Exit::DeadWarp => Some(format!("nobody moves, since the warp at {place} leads nowhere")),
            _ => None,
        });
        veto.unwrap_or_else(|| {
            let warp = exits().find_map(|(place, exit)| match exit {
                Exit::Warp(to) => Some(format!("the one at {place} warps to {}", Place(self.coordinates(to)))),
                _ => None,
            });
            let held = exits()
                .find(|(_, exit)| *exit == Exit::Edge)
                .map(|(place, _)| format!("the one at {place} is stopped by the edge"));
            let left = self.after(dancers, direction).len();
            let merger = (left < dancers.len()).then(|| format!("{} merge into {left}", dancers.len()));
            let remarks = [Some(format!("the dancers move {}", direction.name())), warp, held, merger];
            remarks.into_iter().flatten().collect::<Vec<_>>().join("; ")
        })
    }

    /// The rows, in the glyphs of a file.
    pub fn drawing(&self, dancers: &[Square]) -> Vec<String> {
        let glyph = |square| self.tile(square).glyph(dancers.binary_search(&square).is_ok());
        (0..self.rows()).map(|row| (0..self.columns).map(|column| glyph(self.square(row, column))).collect()).collect()
    }
}

pub(super) struct Place(pub [usize; 2]);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.0[0], self.0[1])
    }
}
