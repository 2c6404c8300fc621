use corelab_base::wording::counted;

use super::{Board, Dancers, Direction};

/// Where a list of moves leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dance {
    pub is_won: bool,
    /// How many were played. A win ends the list early.
    pub moves: usize,
    pub dancers: Dancers,
}

impl Dance {
    pub fn of(board: &Board, moves: &[Direction]) -> Self {
        let mut dance = Self { is_won: false, moves: 0, dancers: board.start().to_vec() };
        while !dance.is_won
            && let Some(direction) = moves.get(dance.moves)
        {
            dance.play(board, *direction);
        }
        dance
    }

    pub fn play(&mut self, board: &Board, direction: Direction) {
        self.dancers = board.after(&self.dancers, direction);
        self.moves += 1;
        self.is_won = board.is_won(&self.dancers);
    }

    pub fn summary(&self, board: &Board) -> String {
        let moves = counted(self.moves, "move");
        if self.is_won {
            return format!("won in {moves}");
        }
        let (covered, targets) = (board.targets_covered(&self.dancers), counted(board.targets().len(), "target"));
        format!("not won after {moves}: {covered} of {targets} covered, with {}", counted(self.dancers.len(), "dancer"))
    }
}
