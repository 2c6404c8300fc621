//! What expansion notices on its way, for the lints and the editor to make sense of.

use std::collections::{BTreeMap, BTreeSet};

use corelab_base::Span;

use super::symbols::DefinitionId;
use crate::syntax::names::Name;
use crate::syntax::token::{Keyword, Token};

#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// For each line of the outline: it is not outside the code, after END or in a skipped loop.
    pub was_read: Vec<bool>,
    /// The line of END, or else the last of the code.
    pub last_line: usize,
    /// By the span of their first word.
    pub label_lines: BTreeMap<Span, LabelLine>,
    /// By the span of their FOR.
    pub loops: BTreeMap<Span, Loop>,
    /// Some loop ran to the end of the text.
    pub has_unclosed_loop: bool,
    /// Labels with no instruction left to name.
    pub trailing_labels: Vec<Token>,
    /// The keyword of each EQU that has no name and continues no other.
    pub nameless_equs: BTreeSet<Span>,
    /// The asserts that pMARS cannot evaluate, and so ignores, by their lines.
    pub invalid_asserts: BTreeMap<usize, InvalidAssert>,
    /// Operands that touch their opcode in a way that pMARS misreads.
    pub glued_operands: BTreeSet<Span>,
    pub control_z: Option<Span>,
    /// Reserved words that the text tried to use as labels.
    pub reserved_labels: Vec<Keyword>,
    /// Where each reserved word, by its name, stands in an operand.
    pub reserved_operands: BTreeMap<&'static str, BTreeSet<Span>>,
    /// The first line that starts with the `>` of a quoted mail.
    pub first_quoted_line: Option<usize>,
}

/// Why an assert has no value.
#[derive(Clone, Debug)]
pub enum InvalidAssert {
    /// It is an expression, but these names have no definition at its line. They are in the order of the text.
    Undefined(Vec<(Span, Name)>),
    /// The message of the error that it would be in an operand.
    Mistake(String),
    Empty,
}

/// A line that gave nothing but labels.
#[derive(Clone, Debug)]
pub struct LabelLine {
    pub labels: Vec<Token>,
    /// The word at which pMARS dropped the rest, and that word's earlier definition.
    pub duplicate: Option<(Token, DefinitionId)>,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub line: usize,
    /// With the line that it was written on.
    pub counter: Option<(DefinitionId, usize)>,
    /// The first time that it was met.
    pub count: i64,
    /// The instructions that it made that time.
    pub made: std::ops::Range<usize>,
    pub rof: Option<Span>,
    /// It was cut short by END.
    pub met_end: bool,
    /// Where a skipped loop seemed to hold further loops.
    pub skipped_fors: Vec<Span>,
}
