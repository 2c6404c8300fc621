use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Instruction, Value};

/// The position where the ball must end, which is also the largest value of any register.
pub const BASKET: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    D0,
    D1,
    D2,
    G1,
    G2,
    R1,
    R2,
    BB,
}

use Register::{BB, D0, D1, D2, G1, G2, R1, R2};

impl Register {
    pub const ALL: [Self; 8] = [D0, D1, D2, G1, G2, R1, R2, BB];
    pub const READABLE: [Self; 7] = [D0, D1, D2, G1, G2, R1, R2];
    pub const WRITABLE: [Self; 5] = [D0, D1, D2, G1, G2];
    pub const PLAYERS: [Self; 4] = [G1, G2, R1, R2];
    /// Those that a task sets.
    pub const COURT: [Self; 5] = [G1, G2, R1, R2, BB];

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|register| register.name().eq_ignore_ascii_case(word))
    }

    pub const fn name(self) -> &'static str {
        ["D0", "D1", "D2", "G1", "G2", "R1", "R2", "BB"][self as usize]
    }

    pub const fn is_data(self) -> bool {
        matches!(self, D0 | D1 | D2)
    }

    pub const fn is_green(self) -> bool {
        matches!(self, G1 | G2)
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// All eight registers. Each is at most 7, the players stand apart, and a green one has the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Registers([u8; 8]);

impl Index<Register> for Registers {
    type Output = u8;

    fn index(&self, register: Register) -> &u8 {
        &self.0[register as usize]
    }
}

impl IndexMut<Register> for Registers {
    fn index_mut(&mut self, register: Register) -> &mut u8 {
        &mut self.0[register as usize]
    }
}

/// A move or pass that ends the task on the spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Tackle { by: Register, runner: Register, to: u8 },
    Interception { by: Register },
    Collision { with: Register, runner: Register },
}

impl Registers {
    /// The start of a task, from the positions of G1, G2, R1, R2 and the ball.
    pub const fn start([g1, g2, r1, r2, ball]: [u8; 5]) -> Self {
        Self([0, 0, 0, g1, g2, r1, r2, ball])
    }

    pub fn holder(self) -> Register {
        if self[BB] == self[G1] { G1 } else { G2 }
    }

    /// The green player without the ball.
    pub fn receiver(self) -> Register {
        if self[BB] == self[G1] { G2 } else { G1 }
    }

    pub fn player_at(self, position: u8) -> Option<Register> {
        Register::PLAYERS.into_iter().find(|player| self[*player] == position)
    }

    pub fn value(self, value: Value) -> u8 {
        match value {
            Value::Number(number) => number,
            Value::Register(register) => self[register],
        }
    }

    /// Carries out an instruction and gives the line that it jumps to, if it does. A foul changes nothing.
    pub fn execute(&mut self, instruction: Instruction) -> Result<Option<u8>, Foul> {
        match instruction {
            Instruction::Move(destination, value) => self.write(destination, self.value(value))?,
            Instruction::Pass => self.pass()?,
            Instruction::Increment => self[D0] = (self[D0] + 1) % 8,
            Instruction::Decrement => self[D0] = (self[D0] + 7) % 8,
            Instruction::Go(line) => return Ok(Some(line)),
            Instruction::Branch(condition, line, value) => {
                return Ok(condition.holds(self[condition.subject()], self.value(value)).then_some(line));
            }
        }
        Ok(None)
    }

    #[inline]
    pub(crate) fn write(&mut self, destination: Register, value: u8) -> Result<(), Foul> {
        if destination.is_green() && self[destination] != value {
            let has_ball = self[BB] == self[destination];
            if has_ball && let Some(by) = self.opponents_on_the_way(value).next() {
                return Err(Foul::Tackle { by, runner: destination, to: value });
            }
            if let Some(with) = self.player_at(value) {
                return Err(Foul::Collision { with, runner: destination });
            }
            if has_ball {
                self[BB] = value;
            }
        }
        self[destination] = value;
        Ok(())
    }

    #[inline]
    pub(crate) fn pass(&mut self) -> Result<(), Foul> {
        let to = self[self.receiver()];
        if let Some(by) = self.opponents_on_the_way(to).nth(1) {
            return Err(Foul::Interception { by });
        }
        self[BB] = to;
        Ok(())
    }

    /// The opponents strictly between the ball and a position, in the order that the ball meets them.
    #[inline]
    fn opponents_on_the_way(self, to: u8) -> impl Iterator<Item = Register> {
        let from = self[BB];
        let opponents = if (self[R1] < self[R2]) == (from < to) { [R1, R2] } else { [R2, R1] };
        opponents.into_iter().filter(move |opponent| from.min(to) < self[*opponent] && self[*opponent] < from.max(to))
    }

    /// The line that starts a task on this court.
    pub fn task_line(self) -> String {
        format!(";task {}", self.positions())
    }

    /// Such as `G1=0 G2=2 R1=1 R2=4 BB=0`.
    pub fn positions(self) -> String {
        Register::COURT.map(|register| format!("{register}={}", self[register])).join(" ")
    }
}
