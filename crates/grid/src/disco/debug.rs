use std::sync::Arc;

use corelab_base::{Faulty, Files, SourceFile};
use corelab_debug::{BoardView, Machine, Side, Warp};

use super::{Board, Dance, Direction, Square, Tile, parse};
use crate::replay::{Game, Replay};

pub fn debug(file: &SourceFile, files: &dyn Files) -> Result<Box<dyn Machine>, String> {
    Faulty::screen(file)?;
    let puzzle = parse(&file.text);
    Faulty::check(&file.path, &file.text, &puzzle.diagnostics)?;
    let board = Arc::new(puzzle.board.ok_or("this file has no board")?);
    let floor = Floor { dance: Dance::of(&board, &[]), board, moves: puzzle.moves.into() };
    Replay::start(file, "Alien Disco", &puzzle.move_spans, floor, files)
}

#[derive(Clone)]
struct Floor {
    board: Arc<Board>,
    moves: Arc<[Direction]>,
    dance: Dance,
}

impl Game for Floor {
    fn play(&mut self, index: usize) {
        self.dance.play(&self.board, self.moves[index]);
    }

    fn is_won(&self, _is_last: bool) -> bool {
        self.dance.is_won
    }

    fn verdict(&self) -> String {
        self.dance.summary(&self.board)
    }

    fn forecast(&self, index: usize) -> String {
        self.board.describe(&self.dance.dancers, self.moves[index])
    }

    fn registers(&self) -> Vec<(&'static str, i64)> {
        let dancers = &self.dance.dancers;
        let [row, column] = self.board.coordinates(dancers.first().copied().unwrap_or_default());
        let values = [
            ("dancers", dancers.len()),
            ("covered", self.board.targets_covered(dancers)),
            ("row", row),
            ("column", column),
        ];
        values.map(|(name, value)| (name, value as i64)).into()
    }

    fn rows(&self) -> (usize, Vec<String>) {
        (0, self.board.drawing(&self.dance.dancers))
    }

    fn view(&self) -> BoardView {
        self.board.view(&self.dance.dancers)
    }
}

impl Board {
    pub fn view(&self, dancers: &[Square]) -> BoardView {
        let squares = || 0..self.square(self.rows(), 0);
        let places = |squares: &[Square]| squares.iter().map(|square| self.coordinates(*square)).collect();
        let warps_of = |square| {
            let sides = Direction::ALL.into_iter().zip([Side::Top, Side::Bottom, Side::Left, Side::Right]);
            let warping = sides.filter(move |(direction, _)| self.tile(square).warps(*direction));
            warping.map(move |(_, side)| Warp { square: self.coordinates(square), side })
        };
        BoardView {
            rows: self.rows(),
            columns: self.columns(),
            origin: 0,
            walls: squares()
                .filter(|square| self.tile(*square) == Tile::Wall)
                .map(|square| self.coordinates(square))
                .collect(),
            targets: places(self.targets()),
            pieces: places(dancers),
            warps: squares().flat_map(warps_of).collect(),
        }
    }
}
