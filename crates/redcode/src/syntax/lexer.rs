use corelab_base::Span;
use logos::Logos;

use super::names::Names;
use super::token::{Keyword, Kind, Token};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    /// A backslash may continue a line in the middle of a word.
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*(\\\r?\n[A-Za-z0-9_]+){0,4}")]
    Word,
    #[regex("[0-9]+")]
    Number,
    #[regex(r"[ \t\x0b\x0c]+")]
    #[regex("[\u{a0}\u{feff}]")]
    Blank,
    #[regex(r";[^\r\n\x00]*")]
    Comment,
    /// CRLF that was converted twice has two CRs.
    #[regex(r"\r{0,2}\n")]
    LineEnd,
    #[token("\r")]
    CarriageReturn,
    #[token("\0")]
    Nul,
    #[regex(r"\\(\r\n|\n|\r)")]
    Continuation,
    #[token("\x1a")]
    ControlZ,
    /// A web page's stand-in for this character.
    #[regex("&lt;|&#60;|&#x3[cC];", |_| '<')]
    #[regex("&gt;|&#62;|&#x3[eE];", |_| '>')]
    #[regex("&amp;|&#38;", |_| '&')]
    #[regex("&#35;", |_| '#')]
    #[regex("&#36;", |_| '$')]
    #[regex("&#42;|[×∗]", |_| '*')]
    #[regex("&#64;", |_| '@')]
    #[regex("&#123;", |_| '{')]
    #[regex("&#125;", |_| '}')]
    #[regex("&minus;|&ndash;|&#8211;|&#8722;|[\u{2010}-\u{2015}\u{2212}]", |_| '-')]
    #[regex("&nbsp;|&#160;|[\u{2000}-\u{200b}\u{202f}\u{3000}]", |_| ' ')]
    Pasted(char),
    #[regex(r"[\s\S]", priority = 0)]
    Symbol,
}

/// The lexemes of `text[range]`, with their places in `text`.
pub(super) fn lexemes(text: &str, range: Span) -> impl Iterator<Item = (Lexeme, Span)> {
    Lexeme::lexer(range.of(text)).spanned().map(move |(lexeme, found)| {
        (lexeme.unwrap_or(Lexeme::Symbol), Span::new(range.start + found.start, range.start + found.end))
    })
}

/// The token of a lexeme, unless it is layout or a comment.
pub(super) fn token(lexeme: Lexeme, span: Span, follows_blank: bool, text: &str, names: &mut Names) -> Option<Token> {
    let written = span.of(text);
    let mut word = |word: &str| Keyword::from_name(word).map_or_else(|| Kind::Word(names.intern(word)), Kind::Keyword);
    let kind = match lexeme {
        Lexeme::Word if written.contains('\\') => word(&written.replace(['\\', '\r', '\n'], "")),
        Lexeme::Word => word(written),
        Lexeme::Number => {
            Kind::Number { value: written.parse().unwrap_or(u64::MAX), digits: written.len().min(255) as u8 }
        }
        Lexeme::Symbol => Kind::Symbol(written.chars().next()?),
        Lexeme::Pasted(symbol) => Kind::Symbol(symbol),
        Lexeme::ControlZ => Kind::EndOfFile,
        _ => return None,
    };
    Some(Token { is_pasted: matches!(lexeme, Lexeme::Pasted(_)), ..Token::new(kind, span, follows_blank) })
}

/// The tokens of a part of one line, up to any comment.
pub fn lex_fragment(text: &str, range: Span, names: &mut Names) -> Vec<Token> {
    let mut follows_blank = false;
    let mut tokens = Vec::new();
    for (lexeme, span) in lexemes(text, range).take_while(|(lexeme, _)| *lexeme != Lexeme::Comment) {
        let found = token(lexeme, span, follows_blank, text, names);
        follows_blank = found.is_none();
        tokens.extend(found);
    }
    tokens
}
