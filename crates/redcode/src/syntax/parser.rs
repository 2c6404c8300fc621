//! The grammar of operands and expressions, over expanded tokens.

use chumsky::error::Cheap;
use chumsky::input::MapExtra;
use chumsky::pratt::{infix, left};
use chumsky::prelude::*;
use corelab_mars::Field;

use super::expression::{Expression, Level, Node, Operator};
use super::token::{Kind, Probe, Token};
use crate::limits::MAX_NESTING;

/// The index of the token that does not fit, which is past the last if they end too soon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    Unexpected(usize),
    TooDeep(usize),
}

type Extra = extra::Err<Cheap>;

/// Parses tokens that have been through [`fuse`].
pub fn parse(tokens: &[Token]) -> Result<Expression, SyntaxError> {
    check_depth(tokens)?;
    let parsed = expression().parse(tokens).into_result();
    parsed.map_err(|errors| SyntaxError::Unexpected(errors.first().map_or(0, |error| error.span().start)))
}

fn symbol<'a>(wanted: char) -> impl Parser<'a, &'a [Token], (), Extra> + Copy {
    any_ref().filter(move |token: &&Token| token.is(wanted)).ignored()
}

fn located<'a>(node: Node, extra: &mut MapExtra<'a, '_, &'a [Token], Extra>) -> Expression {
    Expression { node, tokens: extra.span().into_range() }
}

fn expression<'a>() -> impl Parser<'a, &'a [Token], Expression, Extra> {
    recursive(|expression| {
        let inner = expression.map(Box::new);
        // A debugger's `.a` and `.b` reach the parser as a dot and a register.
        let field = symbol('.').ignore_then(select_ref! {
            Token { kind: Kind::Register(0), .. } => Field::A,
            Token { kind: Kind::Register(1), .. } => Field::B,
        });
        let index = select_ref! { Token { kind: Kind::Probe(probe @ (Probe::Core | Probe::Pspace)), .. } => *probe }
            .then(inner.clone().delimited_by(symbol('['), symbol(']')))
            .then(field.or_not())
            .map(|((probe, index), field)| Node::Index(probe, index, field));
        let here = select_ref! { Token { kind: Kind::Probe(Probe::Here), .. } => () }
            .ignore_then(inner.clone().delimited_by(symbol('('), symbol(')')))
            .map(|label| Node::Index(Probe::Here, label, None));
        let atom = select_ref! { Token { kind, .. } if kind.is_atom() => Node::Atom(*kind) };
        let group = inner.clone().delimited_by(symbol('('), symbol(')')).map(Node::Group);
        let assignment = select_ref! { Token { kind: Kind::Assignment(register), .. } => *register }
            .then(inner)
            .map(|(register, value)| Node::Assign(register, value));
        let sign = select_ref! { Token { kind: Kind::Symbol(sign @ ('-' | '+' | '!')), .. } => *sign };
        let term = sign
            .repeated()
            .foldr_with(choice((index, here, atom, group, assignment)).map_with(located), |sign, value, extra| {
                located(Node::Prefix(sign, Box::new(value)), extra)
            });
        let binary = |level: Level| {
            let operator = any_ref()
                .filter_map(move |token: &Token| Operator::of(token.kind).filter(|operator| operator.level() == level));
            infix(left(level as u16), operator, |left: Expression, operator, right: Expression, _| Expression {
                tokens: left.tokens.start..right.tokens.end,
                node: Node::Binary(operator, Box::new(left), Box::new(right)),
            })
        };
        term.pratt((
            binary(Level::Product),
            binary(Level::Sum),
            binary(Level::Comparison),
            binary(Level::And),
            binary(Level::Or),
        ))
    })
}

/// The parser recurses into each bracket and assignment, so those have a limit.
fn check_depth(tokens: &[Token]) -> Result<(), SyntaxError> {
    let (mut depth, mut outer_depths) = (0, Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Symbol('(' | '[') => {
                outer_depths.push(depth);
                depth += 1;
            }
            Kind::Symbol(')' | ']') => depth = outer_depths.pop().unwrap_or(0),
            Kind::Assignment(_) => depth += 1,
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(SyntaxError::TooDeep(index));
        }
    }
    Ok(())
}

/// Joins what pMARS reads as one, even across blanks: digits, and the halves of an operator.
pub fn fuse(tokens: &[Token]) -> Vec<Token> {
    let mut fused: Vec<Token> = Vec::with_capacity(tokens.len());
    for (index, token) in tokens.iter().enumerate() {
        let before_equals = tokens.get(index + 1).is_some_and(|next| next.is('='));
        let joined = fused.last().and_then(|last| match (last.kind, token.kind) {
            (Kind::Number { value: high, .. }, Kind::Number { value, digits }) if !last.is_sealed => {
                let value = high.saturating_mul(10_u64.saturating_pow(digits.into())).saturating_add(value);
                Some(Kind::number(value, 1))
            }
            (Kind::Register(register), Kind::Symbol('=')) if !before_equals => Some(Kind::Assignment(register)),
            (Kind::Symbol(first), Kind::Symbol(second)) => Operator::of_pair(first, second).map(Kind::Operator),
            _ => None,
        });
        match (fused.last_mut(), joined) {
            (Some(last), Some(kind)) => {
                last.kind = kind;
                last.is_sealed = token.is_sealed;
                last.is_joined |= matches!(kind, Kind::Number { .. }) && token.follows_blank;
                if last.via == token.via {
                    last.span = last.span.join(token.span);
                }
            }
            _ => fused.push(*token),
        }
    }
    fused
}
