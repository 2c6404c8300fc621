//! FOR and ROF.

use corelab_base::Span;

use super::Role;
use super::facts::Loop;
use super::lines::{Cursor, Flow, Reader};
use super::symbols::Meaning;
use super::trace::Iteration;
use crate::syntax::token::{Keyword, Token};

/// The lints look at the values of this many passes that make nothing.
const KEPT_PASSES: i64 = 16;

impl Reader<'_> {
    pub(super) fn run_loop(&mut self, keyword: Token, tail: &[Token], cursor: &mut Cursor) -> Flow {
        let counter = self.pending.pop().and_then(|(word, line)| Some((word.name()?, word.span, line)));
        self.bind_pending();
        let tokens = self.out.substitute_now(tail);
        // With a bad count, one pass still finds the mistakes inside.
        let count = self.out.evaluate(&tokens, &keyword, Role::Count).unwrap_or(1);

        let hidden = counter.map(|(name, ..)| (name, self.out.symbols.lookup(name)));
        let counter =
            counter.map(|(name, span, line)| (self.out.symbols.define(name, span, Meaning::Counter(0)), line));
        let (line, first_made) = (self.line, self.out.length);
        let mut skipped_fors = Vec::new();
        let flow = if count > 0 {
            let counter = counter.map(|(id, _)| id);
            self.repeat(Iteration { keyword, counter, number: 0, count, outer: self.iteration }, cursor)
        } else {
            self.skip(cursor, &mut skipped_fors)
        };
        if let Some((name, earlier)) = hidden {
            self.out.symbols.set_visible(name, earlier);
        }

        let rof = if let Flow::Rof(span) = flow { Some(span) } else { None };
        let (made, met_end) = (first_made..self.out.length, flow == Flow::End);
        self.out.facts.has_unclosed_loop |= rof.is_none();
        let found = Loop { line, counter, count, made, rof, met_end, skipped_fors };
        self.out.facts.loops.entry(keyword.span).or_insert(found);
        if met_end { Flow::End } else { Flow::Next }
    }

    /// With no ROF, there is one pass.
    fn repeat(&mut self, pass: Iteration, cursor: &mut Cursor) -> Flow {
        let first_row = cursor.next;
        let mut flow = Flow::Next;
        for number in 1..=pass.count {
            cursor.next = first_row;
            let before = (number > KEPT_PASSES).then(|| self.out.extent(self.pending.len()));
            self.iteration = Some(self.out.trace.add_iteration(Iteration { number, ..pass }));
            if let Some(counter) = pass.counter {
                self.out.symbols.set_counter(counter, number);
            }
            flow = self.read_rows(cursor);
            before.iter().for_each(|before| self.out.forget_if_idle(before, self.pending.len()));
            if !matches!(flow, Flow::Rof(_)) {
                break;
            }
        }
        self.iteration = pass.outer;
        flow
    }

    /// Skipped lines may hold anything. Only a FOR or ROF among their leading words counts.
    fn skip(&mut self, cursor: &mut Cursor, inner_fors: &mut Vec<Span>) -> Flow {
        let mut depth = 0_usize;
        while let Some(row) = cursor.rows.get(cursor.next) {
            cursor.next += 1;
            let is_quote = |token: &Token| token.is('>') && self.out.facts.first_quoted_line.is_some();
            let leading = row.tokens.iter().position(|token| token.name().is_none() && !is_quote(token));
            if !self.out.spend(leading.unwrap_or(row.tokens.len()) + 1, self.outline.lines[self.line].span) {
                return Flow::End;
            }
            let Some(word) = leading.map(|index| row.tokens[index]) else { continue };
            match word.keyword() {
                Some(Keyword::For) => {
                    depth += 1;
                    inner_fors.push(word.span);
                }
                Some(Keyword::Rof) if depth == 0 => {
                    if let Some(line) = row.line {
                        self.out.facts.was_read[line] = true;
                    }
                    return Flow::Rof(word.span);
                }
                Some(Keyword::Rof) => depth -= 1,
                _ => {}
            }
        }
        Flow::Next
    }
}
