use chumsky::prelude::*;
use corelab_base::Span;
use corelab_base::trimmed;

use super::lexer::{Token, TokenKind, atom, leftover, token, tokens};
use crate::machine::Register;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    Task,
    Level,
    Lines,
    Name,
    Description,
    Par,
}

impl DirectiveKind {
    pub const ALL: [Self; 6] = [Self::Task, Self::Level, Self::Lines, Self::Name, Self::Description, Self::Par];

    pub const fn name(self) -> &'static str {
        [";task", ";level", ";lines", ";name", ";description", ";par"][self as usize]
    }
}

/// A comment on a line of its own that tells corelab something.
#[derive(Clone, Copy, Debug)]
pub struct Directive {
    pub kind: DirectiveKind,
    /// With its semicolon.
    pub keyword: Span,
    pub value: Span,
}

impl Directive {
    pub(super) fn read(text: &str, comment: Span) -> Option<Self> {
        let (word, rest) = first_word(text, comment);
        let kind = DirectiveKind::ALL.into_iter().find(|kind| kind.name()[1..].eq_ignore_ascii_case(word.of(text)))?;
        let is_prose = matches!(kind, DirectiveKind::Name | DirectiveKind::Description);
        let length = rest.of(text).find(';').filter(|_| !is_prose).unwrap_or(rest.len());
        let value = trimmed(text, Span::new(rest.start, rest.start + length));
        // With a blank after the semicolon, as in `; task 2 is the hard one`, it is likelier a remark.
        let is_plainly_meant = match kind {
            DirectiveKind::Task => starts_with_a_position(text, value),
            DirectiveKind::Lines => value.of(text).parse::<u8>().is_ok(),
            DirectiveKind::Level => crate::bundled::could_name_a_level(value.of(text)),
            _ => false,
        };
        let keyword = Span::new(comment.start, word.end);
        (word.start == comment.start + 1 || is_plainly_meant).then_some(Self { kind, keyword, value })
    }

    pub fn span(self) -> Span {
        self.keyword.join(self.value)
    }

    /// The first word of a comment that reads like a task, however it spells `task`.
    pub fn resembling_task(text: &str, comment: Span) -> Option<Span> {
        let (word, rest) = first_word(text, comment);
        let is_near = || corelab_base::wording::nearest(word.of(text), ["task"]).is_some();
        (starts_with_a_position(text, rest) && is_near()).then_some(word)
    }
}

/// A comment's first word and the rest, without a colon between them.
fn first_word(text: &str, comment: Span) -> (Span, Span) {
    let body = trimmed(text, Span::new(comment.start + 1, comment.end));
    let length = body.of(text).find(|c: char| !c.is_alphanumeric() && !"-_'".contains(c)).unwrap_or(body.len());
    let word = Span::new(body.start, body.start + length);
    let colon = usize::from(text[word.end..body.end].starts_with(':'));
    (word, Span::new(word.end + colon, body.end))
}

fn starts_with_a_position(text: &str, part: Span) -> bool {
    let mut tokens = tokens(text, part);
    tokens.next().is_some_and(|name| Register::named(name.text(text)).is_some())
        && tokens.next().is_some_and(|sign| sign.kind == TokenKind::Equals)
}

/// The `NAME=VALUE` pairs of a `;task`.
#[derive(Clone, Debug, Default)]
pub struct TaskFields {
    pub fields: Vec<(Token, Token)>,
    /// The first token that is not part of a pair.
    pub unexpected: Option<Token>,
}

impl TaskFields {
    /// A right task has at most 20 tokens, so the first mistake of any other lies within this many.
    const TOKENS_READ: usize = 32;

    pub fn read(text: &str, value: Span) -> Self {
        let tokens: Vec<Token> = tokens(text, value).take(Self::TOKENS_READ).collect();
        let field = token(TokenKind::Word).then_ignore(token(TokenKind::Equals)).then(atom());
        let fields = field.then_ignore(token(TokenKind::Comma).or_not()).repeated().collect();
        let task = fields.then(leftover()).map(|(fields, unexpected)| Self { fields, unexpected });
        task.parse(&tokens[..]).into_output().unwrap_or_default()
    }
}
