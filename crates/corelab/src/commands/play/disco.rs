use corelab_base::wording::counted;
use corelab_grid::disco::{self, Answer, Board, Dance, Direction};
use ratatui::crossterm::event::KeyCode;

use super::screen::{Game, Page};

/// The screen waits for a hint, so its search is a modest one.
const HINT_BYTES: usize = 16 << 20;
const MOVES_SHOWN: usize = 60;

pub struct Floor {
    boards: Vec<(String, Board)>,
    index: usize,
    /// Each move that changed something, and where it led.
    history: Vec<(Direction, Dance)>,
    remark: String,
}

impl Floor {
    pub fn new(boards: Vec<(String, Board)>, index: usize) -> Self {
        Self { boards, index, history: Vec::new(), remark: String::new() }
    }

    /// The bundled boards, from the one with this number.
    pub fn bundled(number: usize) -> Result<Self, String> {
        let boards: Vec<_> = disco::bundled().into_iter().map(|(name, board)| (name.to_owned(), board)).collect();
        if !(1..=boards.len()).contains(&number) {
            return Err(format!("there is no board {number}; the boards are 1 to {}", boards.len()));
        }
        Ok(Self::new(boards, number - 1))
    }

    fn board(&self) -> &Board {
        &self.boards[self.index].1
    }

    fn dance(&self) -> Dance {
        self.history.last().map_or_else(|| Dance::of(self.board(), &[]), |(_, dance)| dance.clone())
    }

    fn step(&mut self, direction: Direction) {
        let before = self.dance();
        if before.is_won {
            return;
        }
        let mut after = before.clone();
        after.play(self.board(), direction);
        self.remark = self.board().describe(&before.dancers, direction);
        if after.dancers != before.dancers || after.is_won {
            self.history.push((direction, after));
        }
    }

    fn hint(&self) -> String {
        let board = self.board();
        match disco::solve(board, &self.dance().dancers, board.states_in(HINT_BYTES), &mut |_| true).0 {
            Answer::Shortest(moves) => {
                format!("hint: move {}; the win is {} away", moves[0].name(), counted(moves.len(), "move"))
            }
            Answer::Impossible if self.history.is_empty() => "hint: this board cannot be won".to_owned(),
            Answer::Impossible => "hint: there is no win from here; undo or restart".to_owned(),
            Answer::Unknown => "hint: no win is near enough to see; `corelab solve` searches further".to_owned(),
        }
    }

    fn go_to_board(&mut self, index: usize) {
        self.index = index % self.boards.len();
        self.history.clear();
    }
}

impl Game for Floor {
    fn page(&self) -> Page {
        let (dance, count) = (self.dance(), self.boards.len());
        let recent = &self.history[self.history.len().saturating_sub(MOVES_SHOWN)..];
        let letters: String = recent.iter().map(|(direction, _)| direction.letter()).collect();
        let status = match dance.is_won {
            true if self.index + 1 < count => {
                format!("Won in {}! Enter goes to the next board.", counted(dance.moves, "move"))
            }
            true => format!("Won in {}!", counted(dance.moves, "move")),
            false if self.remark.is_empty() => {
                "Put a dancer (●) on every target (○), and none elsewhere. Lines are warps.".to_owned()
            }
            false => self.remark.clone(),
        };
        Page {
            title: format!("Alien Disco, board {} of {count}: {}", self.index + 1, self.boards[self.index].0),
            board: Some(self.board().view(&dance.dancers)),
            lines: vec![format!("{} {letters}", counted(dance.moves, "move")), status],
            keys: "arrows or wasd move  u undo  r restart  h hint  n/p next/previous",
        }
    }

    fn press(&mut self, key: KeyCode) -> Option<Box<dyn Game>> {
        self.remark.clear();
        let is_won = self.dance().is_won;
        match key {
            KeyCode::Up | KeyCode::Char('w') => self.step(Direction::Up),
            KeyCode::Down | KeyCode::Char('s') => self.step(Direction::Down),
            KeyCode::Left | KeyCode::Char('a') => self.step(Direction::Left),
            KeyCode::Right | KeyCode::Char('d') => self.step(Direction::Right),
            KeyCode::Backspace | KeyCode::Char('u' | 'z') => drop(self.history.pop()),
            KeyCode::Char('r') => self.history.clear(),
            KeyCode::Char('h' | '?') if !is_won => self.remark = self.hint(),
            KeyCode::Enter if is_won && self.index + 1 < self.boards.len() => self.go_to_board(self.index + 1),
            KeyCode::Char('n') if self.boards.len() > 1 => self.go_to_board(self.index + 1),
            KeyCode::Char('p') if self.boards.len() > 1 => self.go_to_board(self.index + self.boards.len() - 1),
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(board: &str, keys: &str) -> Vec<String> {
        let mut floor = Floor::new(vec![("test".to_owned(), disco::parse(board).board.unwrap())], 0);
        keys.chars().for_each(|key| drop(floor.press(KeyCode::Char(key))));
        floor.page().lines
    }

    #[test]
    fn a_blocked_move_is_explained_and_not_counted() {
        assert_eq!(after("board\n#p.o", "a"), ["0 moves ", "nobody moves, since the dancer at [0, 1] faces a wall"]);
    }

    #[test]
    fn a_win_holds_until_it_is_undone() {
        assert_eq!(after("board\np.o.", "ddd"), ["2 moves RR", "Won in 2 moves!"]);
        assert_eq!(after("board\np.o.", "dduh"), ["1 move R", "hint: move right; the win is 1 move away"]);
        assert_eq!(after("board\np.o.", "ddr")[0], "0 moves ");
    }

    #[test]
    fn a_hint_knows_a_dead_end() {
        assert_eq!(after("board\np.│p┃\n#oo##", "ddh")[1], "hint: there is no win from here; undo or restart");
    }
}
