//! Parsed expressions and their values.

use std::ops::Range;

use corelab_mars::Field;

use super::token::{Kind, Probe};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    /// A single `=` after something that is not a register: always an error, and read as `==`.
    LoneEqual,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

/// From the loosest binding to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Or = 1,
    And,
    Comparison,
    Sum,
    Product,
}

impl Operator {
    pub fn of(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::Operator(operator) => operator,
            Kind::Symbol('+') => Self::Add,
            Kind::Symbol('-') => Self::Subtract,
            Kind::Symbol('*') => Self::Multiply,
            Kind::Symbol('/') => Self::Divide,
            Kind::Symbol('%') => Self::Remainder,
            Kind::Symbol('=') => Self::LoneEqual,
            Kind::Symbol('<') => Self::Less,
            Kind::Symbol('>') => Self::Greater,
            _ => return None,
        })
    }

    pub fn of_pair(first: char, second: char) -> Option<Self> {
        Some(match (first, second) {
            ('=', '=') => Self::Equal,
            ('!', '=') => Self::NotEqual,
            ('<', '=') => Self::LessOrEqual,
            ('>', '=') => Self::GreaterOrEqual,
            ('&', '&') => Self::And,
            ('|', '|') => Self::Or,
            _ => return None,
        })
    }

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "==", "=", "!=", "<", "<=", ">", ">=", "&&", "||"][self as usize]
    }

    pub fn level(self) -> Level {
        match self {
            Self::Or => Level::Or,
            Self::And => Level::And,
            Self::Add | Self::Subtract => Level::Sum,
            Self::Multiply | Self::Divide | Self::Remainder => Level::Product,
            _ => Level::Comparison,
        }
    }

    pub fn apply(self, left: i64, right: i64) -> Result<i64, Fault> {
        let value = match self {
            Self::Divide | Self::Remainder if right == 0 => return Err(Fault::DivisionByZero),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::Equal | Self::LoneEqual => Some((left == right).into()),
            Self::NotEqual => Some((left != right).into()),
            Self::Less => Some((left < right).into()),
            Self::LessOrEqual => Some((left <= right).into()),
            Self::Greater => Some((left > right).into()),
            Self::GreaterOrEqual => Some((left >= right).into()),
            Self::And => Some((left != 0 && right != 0).into()),
            Self::Or => Some((left != 0 || right != 0).into()),
        };
        value.ok_or(Fault::Overflow)
    }
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub node: Node,
    /// Which of the parsed tokens it covers.
    pub tokens: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Node {
    Atom(Kind),
    Group(Box<Expression>),
    Assign(u8, Box<Expression>),
    /// With `-`, `+` or `!`.
    Prefix(char, Box<Expression>),
    Binary(Operator, Box<Expression>, Box<Expression>),
    /// `core[X]`, `core[X].a` or `pspace[X]`, in a debugger.
    Index(Probe, Box<Expression>, Option<Field>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("this divides by zero")]
    DivisionByZero,
    #[error("this value does not fit in 64 bits")]
    Overflow,
    /// A name with no value, which has an error of its own.
    #[error("this has no value")]
    Unknown,
}

/// The 26 one-letter variables.
pub type Registers = [i64; 26];

impl Expression {
    /// The value, or the fault and the tokens to blame. As in pMARS, nothing is short-circuited.
    pub fn evaluate(&self, registers: &mut Registers) -> Result<i64, (Fault, Range<usize>)> {
        let value = match &self.node {
            Node::Atom(Kind::Number { value, .. }) => i64::try_from(*value).map_err(|_| Fault::Overflow),
            Node::Atom(Kind::Distance(distance)) => Ok(*distance),
            Node::Atom(Kind::Register(register)) => Ok(registers[usize::from(*register)]),
            Node::Atom(_) | Node::Index(..) => Err(Fault::Unknown),
            Node::Group(inner) => Ok(inner.evaluate(registers)?),
            Node::Assign(register, inner) => {
                let value = inner.evaluate(registers)?;
                registers[usize::from(*register)] = value;
                Ok(value)
            }
            Node::Prefix(sign, inner) => apply_prefix(*sign, inner.evaluate(registers)?),
            Node::Binary(operator, left, right) => {
                operator.apply(left.evaluate(registers)?, right.evaluate(registers)?)
            }
        };
        value.map_err(|fault| (fault, self.tokens.clone()))
    }

    /// Itself and every expression within it.
    pub fn parts(&self) -> impl Iterator<Item = &Expression> {
        let (mut next, mut later) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            let part = next.take().or_else(|| later.pop())?;
            match &part.node {
                Node::Atom(_) => {}
                Node::Group(inner) | Node::Assign(_, inner) | Node::Prefix(_, inner) | Node::Index(_, inner, _) => {
                    next = Some(inner);
                }
                Node::Binary(_, left, right) => {
                    next = Some(left);
                    later.push(&**right);
                }
            }
            Some(part)
        })
    }
}

pub fn apply_prefix(sign: char, value: i64) -> Result<i64, Fault> {
    match sign {
        '-' => value.checked_neg().ok_or(Fault::Overflow),
        '!' => Ok((value == 0).into()),
        _ => Ok(value),
    }
}
