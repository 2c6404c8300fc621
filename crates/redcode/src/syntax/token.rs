use corelab_base::Span;
use corelab_mars::{Mode, Opcode};

use super::expression::Operator;
use super::names::{Name, Names};

/// A reserved word, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Opcode(Opcode),
    Equ,
    For,
    Rof,
    Org,
    End,
    Pin,
}

impl Keyword {
    pub fn all() -> impl Iterator<Item = Self> {
        let pseudo_ops = [Self::Equ, Self::For, Self::Rof, Self::Org, Self::End, Self::Pin];
        Opcode::ALL.into_iter().map(Self::Opcode).chain(pseudo_ops)
    }

    pub fn from_name(word: &str) -> Option<Self> {
        if word.len() != 3 {
            return None;
        }
        Self::all().find(|keyword| keyword.name().eq_ignore_ascii_case(word))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Opcode(opcode) => opcode.name(),
            Self::Equ => "EQU",
            Self::For => "FOR",
            Self::Rof => "ROF",
            Self::Org => "ORG",
            Self::End => "END",
            Self::Pin => "PIN",
        }
    }
}

/// What a debugger's expression can ask about the running machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Pc,
    Cycle,
    Processes,
    Core,
    Pspace,
    /// Turns the labels in its brackets into those of the running copy.
    Here,
    /// The address of the label at this offset in the code.
    Label(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word(Name),
    Keyword(Keyword),
    /// The digits are counted because pMARS joins neighbouring numbers. The value saturates.
    Number {
        value: u64,
        digits: u8,
    },
    /// Any other character.
    Symbol(char),
    /// Ctrl-Z.
    EndOfFile,

    // The rest come from expansion.
    /// What a label stands for.
    Distance(i64),
    Register(u8),
    /// A register and its `=`.
    Assignment(u8),
    /// One that is written with two characters.
    Operator(Operator),
    Probe(Probe),
    /// A value whose error has been reported already.
    Broken,
}

impl Kind {
    pub fn number(value: u64, least_digits: u8) -> Self {
        let digits = value.checked_ilog10().unwrap_or(0) as u8 + 1;
        Self::Number { value, digits: digits.max(least_digits) }
    }

    pub fn is_atom(self) -> bool {
        use Kind::*;
        matches!(self, Word(_) | Number { .. } | Distance(_) | Register(_) | Probe(_) | Broken)
    }

    pub fn ends_value(self) -> bool {
        self.is_atom() || self == Self::Symbol(')')
    }
}

/// One use of an EQU, in [`crate::expand::trace::Trace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct UseId(pub u32);

/// A token, as written or as expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    /// Where it was written, which may be in the text of an EQU.
    pub span: Span,
    /// The use of that EQU.
    pub via: Option<UseId>,
    pub follows_blank: bool,
    /// Digits after it start a new number, as they do after a substituted name.
    pub is_sealed: bool,
    /// It was written as a web page's stand-in for the symbol, such as `&lt;`.
    pub is_pasted: bool,
    /// It is a number that was written in parts.
    pub is_joined: bool,
}

impl Token {
    pub fn new(kind: Kind, span: Span, follows_blank: bool) -> Self {
        Self { kind, span, via: None, follows_blank, is_sealed: false, is_pasted: false, is_joined: false }
    }

    pub fn as_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn is(&self, symbol: char) -> bool {
        self.kind == Kind::Symbol(symbol)
    }

    /// Whether it is this symbol, directly behind the token before it.
    pub fn is_glued(&self, symbol: char) -> bool {
        self.is(symbol) && !self.follows_blank
    }

    /// No entity is as short as one character.
    pub fn is_entity(&self) -> bool {
        self.is_pasted && self.span.len() > 3
    }

    pub fn name(&self) -> Option<Name> {
        if let Kind::Word(name) = self.kind { Some(name) } else { None }
    }

    pub fn keyword(&self) -> Option<Keyword> {
        if let Kind::Keyword(keyword) = self.kind { Some(keyword) } else { None }
    }

    pub fn mode(&self) -> Option<Mode> {
        if let Kind::Symbol(symbol) = self.kind { Mode::from_symbol(symbol) } else { None }
    }
}

/// The span of tokens that were written side by side.
pub fn span_of(tokens: &[Token]) -> Option<Span> {
    Some(tokens.first()?.span.join(tokens.last()?.span))
}

/// Expanded tokens as text.
pub fn render(tokens: &[Token], names: &Names) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_blank && !text.is_empty() {
            text.push(' ');
        }
        let letter = |register: u8| char::from(b'a' + register);
        match token.kind {
            Kind::Word(name) => text.push_str(names.text(name)),
            Kind::Keyword(keyword) => text.push_str(keyword.name()),
            Kind::Number { value, .. } => text.push_str(&value.to_string()),
            Kind::Symbol(symbol) => text.push(symbol),
            Kind::Distance(distance) => text.push_str(&distance.to_string()),
            Kind::Register(register) => text.push(letter(register)),
            Kind::Assignment(register) => text.extend([letter(register), '=']),
            Kind::Operator(operator) => text.push_str(operator.symbol()),
            Kind::EndOfFile | Kind::Probe(_) | Kind::Broken => text.push('?'),
        }
    }
    text
}
