use std::fmt;

use super::{BASKET, Register, Registers};

/// Why no program can score from a court.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    BasketTaken(Register),
    /// The opponents stand side by side ahead of the ball, the nearer one at this position.
    Wall(u8),
}

impl Registers {
    /// `None` if the court can be won. A player without the ball runs anywhere, so one pass gets the
    /// ball between the opponents and another to the basket, provided that both places exist.
    pub fn obstacle(self) -> Option<Obstacle> {
        let (first, second) = (self[Register::R1], self[Register::R2]);
        if let Some(opponent) = self.player_at(BASKET).filter(|player| !player.is_green()) {
            return Some(Obstacle::BasketTaken(opponent));
        }
        (first.abs_diff(second) == 1 && self[Register::BB] < first).then_some(Obstacle::Wall(first.min(second)))
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BasketTaken(opponent) => {
                write!(f, "{opponent} stands at the basket, position {BASKET}, and never moves")
            }
            Self::Wall(near) => {
                write!(f, "the opponents at {near} and {} leave no place to catch a pass between them", near + 1)
            }
        }
    }
}
