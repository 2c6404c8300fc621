use chumsky::prelude::*;
use corelab_base::content_lines;
use corelab_base::wording::grouped;
use corelab_base::{Diagnostic, Span};

use super::directive::Directive;
use super::lexer::{Token, TokenKind, atom, leftover, token, tokens};

/// A full program with every start as a task has about 4,200.
const MAX_TOKENS: usize = 20_000;

/// A line that is not blank.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Without its line end.
    pub span: Span,
    /// The line numbers and labels, without their colons.
    pub heads: Vec<Token>,
    pub mnemonic: Option<Token>,
    pub operands: Vec<Operand>,
    /// The first token that fits nowhere.
    pub unexpected: Option<Token>,
    /// From the first token to the last, without the comment.
    pub code: Option<Span>,
    /// From the semicolon to the last character that is not blank.
    pub comment: Option<Span>,
    pub directive: Option<Directive>,
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub comma: Option<Token>,
    pub token: Token,
}

impl Line {
    /// A broken line takes up a position too, so that one mistake does not shift the lines below it.
    pub fn has_statement(&self) -> bool {
        self.mnemonic.is_some() || self.unexpected.is_some()
    }

    pub fn head_with_colon(text: &str, head: Span) -> Span {
        Span::new(head.start, text[head.end..].find(':').map_or(head.end, |gap| head.end + gap + 1))
    }

    pub fn numbers(&self) -> impl Iterator<Item = Token> {
        self.heads.iter().copied().filter(|head| head.kind == TokenKind::Number)
    }

    pub fn labels(&self) -> impl Iterator<Item = Token> {
        self.heads.iter().copied().filter(|head| head.kind == TokenKind::Word)
    }

    /// The mnemonic with its operands.
    pub fn instruction_span(&self) -> Option<Span> {
        let mnemonic = self.mnemonic?.span;
        Some(self.operands.last().map_or(mnemonic, |last| mnemonic.join(last.token.span)))
    }

    /// All of the line but its outer blanks.
    pub fn content(&self) -> Span {
        self.code.into_iter().chain(self.comment).reduce(Span::join).unwrap_or(self.span)
    }
}

/// The lines of a text. The only error is that there is too much of it.
pub fn outline(text: &str) -> Result<Vec<Line>, Box<Diagnostic>> {
    let mut lines = Vec::new();
    let mut allowance = MAX_TOKENS;
    for (span, code, comment) in content_lines(text) {
        let tokens: Vec<Token> = tokens(text, code).take(allowance + 1).collect();
        let used = tokens.len() + usize::from(comment.is_some());
        allowance = allowance.checked_sub(used).ok_or_else(|| {
            let message =
                format!("this file has more than the limit of {} words, signs and comments", grouped(MAX_TOKENS));
            Diagnostic::error("limit", Span::at(span.start), message)
        })?;
        if used > 0 {
            let code = tokens.iter().map(|token| token.span).reduce(Span::join);
            let directive = comment.filter(|_| code.is_none()).and_then(|comment| Directive::read(text, comment));
            let parsed = line().parse(&tokens).into_output().unwrap_or_default();
            lines.push(Line { span, code, comment, directive, ..parsed });
        }
    }
    Ok(lines)
}

fn line<'t>() -> impl Parser<'t, &'t [Token], Line> {
    let heads = atom().then_ignore(token(TokenKind::Colon)).repeated().collect();
    let operand = token(TokenKind::Comma).or_not().then(atom()).map(|(comma, token)| Operand { comma, token });
    let instruction = token(TokenKind::Word).then(operand.repeated().collect::<Vec<_>>());
    // In `MV G1,-1` it is the sign that is out of place, not the comma before it.
    let unexpected = token(TokenKind::Comma).then(any().rewind()).or_not().ignore_then(leftover());
    group((heads, instruction.or_not(), unexpected)).map(|(heads, instruction, unexpected)| {
        let (mnemonic, operands) = instruction.unzip();
        Line { heads, mnemonic, operands: operands.unwrap_or_default(), unexpected, ..Line::default() }
    })
}
