use corelab_base::Order;
use corelab_base::wording::counted;

use super::runner::Runner;
use super::{BASKET, Foul, Instruction, Register, Registers};

/// The whole machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The line that runs next.
    pub line: u8,
    pub registers: Registers,
}

impl State {
    pub const fn at_start(registers: Registers) -> Self {
        Self { line: 0, registers }
    }

    /// The next state, or how the task ends here. It takes [`Run`] to see that it never does.
    pub(crate) fn step(mut self, program: &[Instruction]) -> Result<Self, Ending> {
        let Some(instruction) = program.get(usize::from(self.line)) else {
            return Err(if self.registers[Register::BB] == BASKET { Ending::Scored } else { Ending::Missed });
        };
        self.line = self.registers.execute(*instruction).map_err(Ending::Foul)?.unwrap_or(self.line + 1);
        Ok(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingKind {
    Scored,
    Missed,
    Stolen,
    Collision,
    Endless,
}

impl EndingKind {
    pub const ALL: [Self; 5] = [Self::Scored, Self::Missed, Self::Stolen, Self::Collision, Self::Endless];
    pub const FAILURES: [Self; 4] = [Self::Missed, Self::Stolen, Self::Collision, Self::Endless];

    pub const fn name(self) -> &'static str {
        ["scored", "missed", "stolen", "collision", "endless"][self as usize]
    }
}

/// An outcome with its particulars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Scored,
    Missed,
    Foul(Foul),
    Endless { period: u32 },
}

impl Ending {
    pub const fn outcome(self) -> EndingKind {
        match self {
            Self::Scored => EndingKind::Scored,
            Self::Missed => EndingKind::Missed,
            Self::Foul(Foul::Collision { .. }) => EndingKind::Collision,
            Self::Foul(_) => EndingKind::Stolen,
            Self::Endless { .. } => EndingKind::Endless,
        }
    }
}

/// One task played to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub ending: Ending,
    /// The instructions executed, a foul included. An endless run ends at the jump that repeats a state.
    pub steps: u32,
    /// The line executed last. Only an empty program has none.
    pub last_line: Option<u8>,
    /// At the end, or just before a foul.
    pub registers: Registers,
}

impl Run {
    pub fn of(program: &[Instruction], start: Registers) -> Self {
        Self::resume(program, State::at_start(start))
    }

    /// The run from each start, in order. Far quicker than one at a time when the program loops long.
    pub fn of_each(program: &[Instruction], starts: impl IntoIterator<Item = Registers>) -> Vec<Self> {
        // Runs can meet only where the opponents stand alike, so only those need to be remembered together.
        let opponents = |(_, start): &(usize, Registers)| (start[Register::R1], start[Register::R2]);
        let mut starts: Vec<_> = starts.into_iter().enumerate().collect();
        starts.order_by_key(opponents);
        let mut runs = Vec::new();
        for alike in starts.chunk_by(|a, b| opponents(a) == opponents(b)) {
            let mut runner = Runner::new(program);
            runs.extend(alike.iter().map(|(index, start)| (*index, runner.run(State::at_start(*start)))));
        }
        runs.order_by_key(|(index, _)| *index);
        runs.into_iter().map(|(_, run)| run).collect()
    }

    pub(crate) fn resume(program: &[Instruction], state: State) -> Self {
        Runner::new(program).run(state)
    }

    pub const fn outcome(&self) -> EndingKind {
        self.ending.outcome()
    }

    pub fn has_scored(&self) -> bool {
        self.ending == Ending::Scored
    }

    /// Such as `stolen at line 12: R1 at 4 takes the ball as G1 runs from 2 to 7`. `file_line` gives an instruction's
    /// line as an editor counts it.
    pub fn summary(&self, file_line: impl Fn(usize) -> usize) -> String {
        let place = match (self.ending, self.last_line.map(|position| file_line(position.into()))) {
            (Ending::Scored | Ending::Missed, Some(line)) => format!(" after line {line}"),
            (_, Some(line)) => format!(" at line {line}"),
            (_, None) => String::new(),
        };
        format!("{}{place}: {}", self.outcome().name(), self.reason())
    }

    /// Why it ended so.
    pub fn reason(&self) -> String {
        let court = self.registers;
        let (holder, receiver) = (court.holder(), court.receiver());
        let ball = court[holder];
        match self.ending {
            Ending::Scored => format!("{holder} has the ball at {BASKET}"),
            Ending::Missed => format!("the program ends with {holder} holding the ball at {ball}, not at {BASKET}"),
            Ending::Foul(Foul::Tackle { by, runner, to }) => {
                format!("{by} at {} takes the ball as {runner} runs from {ball} to {to}", court[by])
            }
            Ending::Foul(Foul::Interception { by }) => format!(
                "{by} at {} takes the ball as {holder} passes from {ball} to {} over both opponents",
                court[by], court[receiver]
            ),
            Ending::Foul(Foul::Collision { with, runner }) => {
                format!("{runner} runs from {} into {with} at {}", court[runner], court[with])
            }
            Ending::Endless { period } => {
                format!(
                    "everything is just as it was {} ago, so the program would loop for ever",
                    counted(period, "step")
                )
            }
        }
    }
}
