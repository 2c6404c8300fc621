//! Defining an EQU, and calling one as a macro.

use std::sync::Arc;

use corelab_base::Span;

use super::lines::{Cursor, Reader};
use super::substitute::copy_of_line;
use super::symbols::{Body, DefinitionId, Meaning};
use crate::syntax::lex_fragment;
use crate::syntax::token::{self, Keyword, Token};

impl Reader<'_> {
    pub fn define_equ(&mut self, keyword: &Token, tail: &[Token], cursor: &mut Cursor) {
        let mut body = self.take_body(keyword, tail, cursor);
        if self.pending.is_empty() {
            self.out.facts.nameless_equs.insert(keyword.span);
        }
        let is_pending = |wanted: &str| self.pending.iter().any(|(label, _)| self.out.name_of(label) == wanted);
        if let Some((_, value)) = self.options.defines.iter().rfind(|(name, _)| is_pending(name)) {
            let span = token::span_of(tail).unwrap_or(keyword.span);
            let tokens = lex_fragment(value, Span::new(0, value.len()), &mut self.out.names);
            body.lines = vec![tokens.into_iter().map(|token| Token { span, ..token }).collect()];
        }
        self.define_pending(&Meaning::Equ(Arc::new(body)));
    }

    /// An EQU's text, with the nameless EQU lines below it.
    pub fn take_body(&mut self, keyword: &Token, tail: &[Token], cursor: &mut Cursor) -> Body {
        let span =
            tail.iter().rfind(|last| last.via == keyword.via).map_or(keyword.span, |last| keyword.span.join(last.span));
        let mut body = Body { lines: vec![tail.to_vec()], span };
        let rows = &cursor.rows[cursor.next..];
        for (offset, row) in rows.iter().enumerate() {
            match row.tokens {
                [] => continue,
                [first, rest @ ..] if first.keyword() == Some(Keyword::Equ) && self.spend_on(row) => {
                    body.lines.push(rest.to_vec());
                    if let Some(last) = row.tokens.last().filter(|last| last.via == keyword.via) {
                        body.span = body.span.join(last.span);
                    }
                }
                _ => break,
            }
            cursor.next = cursor.rows.len() - rows.len() + offset + 1;
        }
        for line in rows[..rows.len() - (cursor.rows.len() - cursor.next)].iter().filter_map(|row| row.line) {
            self.line = line;
            self.out.facts.was_read[line] = true;
            self.obey_directive();
        }
        body
    }

    /// The lines that a macro call stands for. Text after the call continues the last.
    pub fn call_macro(&mut self, id: DefinitionId, word: &Token, body: &Arc<Body>, rest: &[Token]) -> Vec<Vec<Token>> {
        self.out.symbols.references.insert((word.span, id));
        let is_affordable = self.out.spend(rest.len(), word.span);
        let Some(via) = self.out.enter_equ(id, word, body).filter(|_| is_affordable) else { return Vec::new() };
        let mut lines: Vec<Vec<Token>> = body.lines.iter().map(|line| copy_of_line(line, via, word)).collect();
        if let Some(last) = lines.last_mut() {
            if let Some(token) = last.last_mut() {
                token.is_sealed = true;
            }
            last.extend_from_slice(rest);
        }
        lines
    }
}
