//! From expanded tokens to a number, or to an error that says why there is none.

use std::ops::Range;

use corelab_base::{Diagnostic, Edit, Fix, Order, Span};

use super::facts::InvalidAssert;
use super::problems::Problems;
use super::{Expansion, FailedAssert, Phase};
use crate::syntax::expression::{Expression, Fault, Operator, Registers};
use crate::syntax::parser::{self, SyntaxError};
use crate::syntax::token::{self, Kind, Token};

/// What a value is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One of an instruction with two.
    Operand,
    LoneOperand,
    Start,
    Pin,
    Count,
    Assert,
}

/// An expression that had a value.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub role: Role,
    pub tokens: Vec<Token>,
    pub expression: Expression,
    pub value: i64,
    /// What the registers held before it, if it has any.
    registers: Option<Box<Registers>>,
}

impl Evaluation {
    pub fn registers(&self) -> Registers {
        self.registers.as_deref().copied().unwrap_or_default()
    }

    /// Whether the warrior would be another with this value instead.
    pub fn differs_from(&self, other: i64, core_size: u32) -> bool {
        let reduced = |value: i64| match self.role {
            Role::Operand | Role::LoneOperand | Role::Start => value.rem_euclid(core_size.into()),
            Role::Pin => value,
            Role::Count => value.max(0),
            Role::Assert => (value != 0).into(),
        };
        reduced(self.value) != reduced(other)
    }
}

impl Expansion {
    /// Evaluates fully substituted tokens that follow `previous`, and reports what is wrong with them.
    pub fn evaluate(&mut self, tokens: &[Token], previous: &Token, role: Role) -> Option<i64> {
        if self.gave_up() {
            return None;
        }
        let tokens = parser::fuse(tokens);
        let expression = match parser::parse(&tokens) {
            Ok(expression) => expression,
            Err(error @ (SyntaxError::Unexpected(index) | SyntaxError::TooDeep(index))) => {
                // What follows the mistake may be a comment that lacks its semicolon.
                self.problems.note_undefined(&tokens[..index.min(tokens.len())]);
                self.problems.report(self.syntax_error(&tokens, previous, error));
                return None;
            }
        };
        self.problems.note_undefined(&tokens);
        self.report_lone_equals(&tokens);
        let has_registers = tokens.iter().any(|token| matches!(token.kind, Kind::Register(_) | Kind::Assignment(_)));
        let registers = has_registers.then(|| Box::new(self.registers));
        let (fault, blamed) = match expression.evaluate(&mut self.registers) {
            Ok(value) => {
                self.evaluations.push(Evaluation { role, tokens, expression, value, registers });
                return Some(value);
            }
            Err((fault, blamed)) => (fault, &tokens[blamed]),
        };
        let code = match fault {
            Fault::DivisionByZero => "division-by-zero",
            Fault::Overflow => "overflow",
            Fault::Unknown => return None,
        };
        let error = Diagnostic::error(code, self.trace.span_of(blamed)?, fault.to_string());
        self.problems.report(self.trace.with_use(error, &blamed[0]));
        None
    }

    fn report_lone_equals(&mut self, tokens: &[Token]) {
        for token in tokens.iter().filter(|token| token.is('=')) {
            let error = Diagnostic::error(
                "single-equals",
                token.span,
                "a single `=` does not compare: it assigns to a one-letter variable",
            )
            .with_help("compare with `==`")
            .with_fix(Fix::suggestion("Write `==`", vec![Edit::replace(token.span, "==")]));
            self.problems.report(self.trace.with_use(error, token));
        }
    }

    /// Substitutes what is known at this line and no more, as a FOR count and an assert need.
    pub(super) fn substitute_now(&mut self, tokens: &[Token]) -> Vec<Token> {
        let early = self.substitute(tokens, Phase::Early { base: self.length });
        self.substitute(&early, Phase::Late { base: self.length })
    }

    /// pMARS ignores an assert that it cannot evaluate, since much prose starts with that word. But it
    /// garbles one that is sound except for a lone `=`, `&` or `|`, so there the errors count.
    pub(super) fn check_assert(&mut self, written: &[Token], keyword: Span, line: usize) {
        let problems = std::mem::take(&mut self.problems);
        // A reserved word in prose is no label that was misnamed.
        let reserved_operands = std::mem::take(&mut self.facts.reserved_operands);
        let mut tokens = parser::fuse(&self.substitute_now(written));
        self.facts.reserved_operands = reserved_operands;
        let errors_of_substitution = self.problems.errors.len();
        for token in tokens.iter_mut().filter(|token| token.is('&') || token.is('|')) {
            let meant = if token.is('&') { Operator::And } else { Operator::Or };
            let message = format!("{} is not an operator", self.quoted(token));
            let fix =
                Fix::suggestion(format!("Write `{}`", meant.symbol()), vec![Edit::replace(token.span, meant.symbol())]);
            self.problems.report(Diagnostic::error("syntax-error", token.span, message).with_fix(fix));
            token.kind = Kind::Operator(meant);
        }
        let is_readable = written.iter().all(|token| !token.is_pasted || token.is_entity());
        let mended = errors_of_substitution..self.problems.errors.len();
        let value =
            self.evaluate(&tokens, &Token::new(Kind::Broken, keyword, false), Role::Assert).filter(|_| is_readable);
        let found = std::mem::replace(&mut self.problems, problems);
        if value.is_none() {
            self.facts.invalid_asserts.entry(line).or_insert_with(|| why_invalid(&tokens, &found, mended));
        }
        let counts =
            |error: &Diagnostic| value.is_some() || matches!(error.code, "limit" | "not-a-counter" | "recursive-equ");
        found.errors.into_iter().filter(counts).for_each(|error| self.problems.report(error));
        if let (Some(0), Some(span)) = (value, token::span_of(written))
            && self.failed_asserts.last().is_none_or(|last| last.span != span)
        {
            self.failed_asserts.push(FailedAssert { span, reading: token::render(&tokens, &self.names) });
        }
    }
}

/// The errors at the indices `mended` are a lone `&` or `|`, which alone would not keep an assert from having a value.
fn why_invalid(tokens: &[Token], found: &Problems, mended: Range<usize>) -> InvalidAssert {
    let mut errors = found.errors[..mended.start].iter().chain(&found.errors[mended.end..]);
    let mut undefined: Vec<_> = found.undefined.keys().map(|(name, span)| (*span, *name)).collect();
    undefined.order();
    match errors.find(|error| error.code != "single-equals") {
        _ if tokens.is_empty() => InvalidAssert::Empty,
        Some(error) => InvalidAssert::Mistake(error.message.clone()),
        None if undefined.is_empty() => InvalidAssert::Mistake("a reserved word is not a value".to_owned()),
        None => InvalidAssert::Undefined(undefined),
    }
}
