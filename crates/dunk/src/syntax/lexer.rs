use chumsky::prelude::*;
use corelab_base::Span;
use logos::Logos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[\s\u{feff}\u{200b}]+")]
pub enum TokenKind {
    #[regex("[0-9]+", priority = 3)]
    Number,
    #[regex(r"[\p{L}0-9_]+", priority = 2)]
    Word,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token("=")]
    Equals,
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

impl Token {
    pub fn text(self, text: &str) -> &str {
        self.span.of(text)
    }

    /// The value of a number. One too large to hold is as out of range as any other.
    pub fn number(self, text: &str) -> Option<usize> {
        (self.kind == TokenKind::Number).then(|| self.text(text).parse().unwrap_or(usize::MAX))
    }
}

/// The tokens of a part of one line that has no comment in it.
pub fn tokens(text: &str, part: Span) -> impl Iterator<Item = Token> {
    TokenKind::lexer(part.of(text)).spanned().map(move |(kind, range)| Token {
        kind: kind.unwrap_or(TokenKind::Stray),
        span: Span::new(part.start + range.start, part.start + range.end),
    })
}

pub fn is_word(text: &str) -> bool {
    let whole = Span::new(0, text.len());
    tokens(text, whole).next() == Some(Token { kind: TokenKind::Word, span: whole })
}

pub fn token<'t>(kind: TokenKind) -> impl Parser<'t, &'t [Token], Token> + Copy {
    any().filter(move |token: &Token| token.kind == kind)
}

/// A word or a number.
pub fn atom<'t>() -> impl Parser<'t, &'t [Token], Token> + Copy {
    token(TokenKind::Word).or(token(TokenKind::Number))
}

/// Takes whatever is left, so that parsing never fails, and gives the first token of it.
pub fn leftover<'t>() -> impl Parser<'t, &'t [Token], Option<Token>> + Copy {
    any().or_not().then_ignore(any().repeated())
}
