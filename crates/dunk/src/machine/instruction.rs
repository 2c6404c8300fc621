use std::fmt;

use super::{BASKET, Register};

/// The game numbers its lines with two digits.
pub const MAX_LINES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Move(Register, Value),
    Pass,
    Increment,
    Decrement,
    Go(u8),
    Branch(Condition, u8, Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Number(u8),
    Register(Register),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Ball,
    Equal,
    Less,
    Greater,
}

impl Condition {
    pub const ALL: [Self; 4] = [Self::Ball, Self::Equal, Self::Less, Self::Greater];

    /// The register that is compared with the instruction's value.
    pub const fn subject(self) -> Register {
        match self {
            Self::Ball => Register::BB,
            _ => Register::D0,
        }
    }

    pub const fn holds(self, subject: u8, value: u8) -> bool {
        match self {
            Self::Ball | Self::Equal => subject == value,
            Self::Less => subject < value,
            Self::Greater => subject > value,
        }
    }

    const fn words(self) -> &'static str {
        match self {
            Self::Ball => "the ball is at",
            Self::Equal => "D0 equals",
            Self::Less => "D0 is less than",
            Self::Greater => "D0 is greater than",
        }
    }
}

impl Instruction {
    pub const fn opcode(self) -> Opcode {
        match self {
            Self::Move(..) => Opcode::Move,
            Self::Pass => Opcode::Pass,
            Self::Increment => Opcode::Increment,
            Self::Decrement => Opcode::Decrement,
            Self::Go(_) => Opcode::Go,
            Self::Branch(condition, ..) => Opcode::Branch(condition),
        }
    }

    /// The line that it may jump to.
    pub const fn target(self) -> Option<u8> {
        match self {
            Self::Go(line) | Self::Branch(_, line, _) => Some(line),
            _ => None,
        }
    }

    /// The same jump to another line. Any other instruction stays as it is.
    pub const fn with_target(self, line: u8) -> Self {
        match self {
            Self::Go(_) => Self::Go(line),
            Self::Branch(condition, _, value) => Self::Branch(condition, line, value),
            other => other,
        }
    }

    /// Whether it jumps, if that is the same on every court.
    pub const fn always_jumps(self) -> Option<bool> {
        use Condition::{Ball, Equal, Greater, Less};
        match self {
            Self::Go(_) | Self::Branch(Equal, _, Value::Register(Register::D0)) => Some(true),
            Self::Branch(Less | Greater, _, Value::Register(Register::D0))
            | Self::Branch(Less, _, Value::Number(0))
            | Self::Branch(Greater, _, Value::Number(BASKET))
            | Self::Branch(Ball, _, Value::Register(Register::R1 | Register::R2)) => Some(false),
            Self::Branch(..) => None,
            _ => Some(false),
        }
    }

    /// What it does, as a sentence without its full stop.
    pub fn describe(self) -> String {
        match self {
            Self::Move(player, value) if player.is_green() => format!("{player} runs to {}", value.words()),
            Self::Move(register, value) => format!("{register} is set to {}", value.words()),
            Self::Pass => "The holder passes to the other green player".into(),
            Self::Increment => "D0 goes up by 1".into(),
            Self::Decrement => "D0 goes down by 1".into(),
            Self::Go(line) => format!("Jumps to instruction {line:02}"),
            Self::Branch(condition, line, value) => {
                format!("Jumps to instruction {line:02} if {} {}", condition.words(), value.words())
            }
        }
    }
}

impl Value {
    fn words(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Register(register) if register.is_data() => format!("the value of {register}"),
            Self::Register(player) => format!("{player}'s position"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number:02}"),
            Self::Register(register) => register.fmt(f),
        }
    }
}

/// As the game shows it: `MV G1,07`.
impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.opcode().name())?;
        match self {
            Self::Move(destination, value) => write!(f, " {destination},{value}"),
            Self::Go(line) => write!(f, " {line:02}"),
            Self::Branch(_, line, value) => write!(f, " {line:02},{value}"),
            Self::Pass | Self::Increment | Self::Decrement => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    Move,
    Pass,
    Increment,
    Decrement,
    Go,
    Branch(Condition),
}

impl Opcode {
    pub const ALL: [Self; 9] = [
        Self::Move,
        Self::Pass,
        Self::Increment,
        Self::Decrement,
        Self::Go,
        Self::Branch(Condition::Ball),
        Self::Branch(Condition::Equal),
        Self::Branch(Condition::Less),
        Self::Branch(Condition::Greater),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|opcode| opcode.name().eq_ignore_ascii_case(word))
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Move => "MV",
            Self::Pass => "PS",
            Self::Increment => "IC",
            Self::Decrement => "DC",
            Self::Go => "GO",
            Self::Branch(Condition::Ball) => "GB",
            Self::Branch(Condition::Equal) => "GE",
            Self::Branch(Condition::Less) => "GL",
            Self::Branch(Condition::Greater) => "GG",
        }
    }

    pub const fn roles(self) -> &'static [Role] {
        match self {
            Self::Move => &[Role::Destination, Role::Value],
            Self::Pass | Self::Increment | Self::Decrement => &[],
            Self::Go => &[Role::Line],
            Self::Branch(_) => &[Role::Line, Role::Value],
        }
    }

    /// Such as `GE LINE,VAL`.
    pub fn usage(self) -> String {
        let operands: Vec<&str> = self.roles().iter().map(|role| role.name()).collect();
        format!("{} {}", self.name(), operands.join(",")).trim_end().to_owned()
    }
}

/// What an operand stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Destination,
    Value,
    Line,
}

impl Role {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Destination => "DEST",
            Self::Value => "VAL",
            Self::Line => "LINE",
        }
    }

    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Destination => "one of D0, D1, D2, G1 and G2",
            Self::Value => "a number from 0 to 7, or one of D0, D1, D2, G1, G2, R1 and R2",
            Self::Line => "a label, or an instruction's number from 0 to 99",
        }
    }
}
