//! Questions about one line, which several features ask.

use corelab_base::Span;

use crate::Assembly;
use crate::expand::symbols::Meaning;
use crate::syntax::claim::Claim;
use crate::syntax::names::Name;
use crate::syntax::outline::leading_length;
use crate::syntax::parts::{self, Part};
use crate::syntax::token::Token;

#[doc(hidden)]
impl Assembly {
    /// Each with its line, from 1. Those in a loop that is skipped do not count.
    pub fn claims(&self) -> impl Iterator<Item = (usize, &Claim)> {
        let facts = &self.expansion.facts;
        let counts = |(line, _): &(usize, &Claim)| facts.was_read[*line] || *line > facts.last_line;
        self.outline.claims().filter(counts).map(|(_, claim)| (self.lines.line_of(claim.span.start) + 1, claim))
    }

    pub fn is_equ(&self, name: Name) -> bool {
        matches!(self.expansion.symbols.meaning(name), Some(Meaning::Equ(_)))
    }

    pub fn parts(&self, line: usize) -> Vec<Part> {
        parts::parts(self.outline.tokens(line), &|name| self.is_equ(name))
    }

    /// It was assembled, or it looks like code and lies in a loop that was skipped. Prose is neither.
    pub fn is_code(&self, line: usize) -> bool {
        let (facts, tokens) = (&self.expansion.facts, self.outline.tokens(line));
        let leading = leading_length(tokens);
        let words = tokens[..leading].iter().filter(|token| token.follows_blank).count();
        let has_operation = tokens.get(leading).and_then(Token::keyword).is_some()
            || tokens[..leading].last().and_then(Token::name).is_some_and(|name| self.is_equ(name));
        let is_skipped = self.outline.code.contains(&line) && (line < facts.last_line || self.expansion.gave_up());
        let is_value = |(token, part): (&Token, Part)| part == Part::Expression && token.kind.is_atom();
        let has_prose = || {
            let values: Vec<bool> = tokens.iter().zip(self.parts(line)).map(is_value).collect();
            values.windows(2).any(|pair| pair == [true, true])
        };
        let is_claim = self.outline.lines[line].directive.as_ref().is_some_and(|directive| directive.claim.is_some());
        facts.was_read[line]
            || (is_claim && self.outline.code.contains(&line))
            || (is_skipped && has_operation && words <= 2 && !has_prose())
    }

    /// The index of the token at a cursor, in [`crate::syntax::outline::Outline::tokens_or_assert`]. Between two, a word wins.
    pub fn token_at(&self, line: usize, offset: usize) -> Option<usize> {
        let tokens = self.outline.tokens_or_assert(line);
        let touching = (0..tokens.len()).filter(|index| tokens[*index].span.touches(offset));
        touching.max_by_key(|index| (offset < tokens[*index].span.end, tokens[*index].name().is_some()))
    }

    /// The first instruction that a line, from 1, makes.
    pub fn span_on(&self, line: usize) -> Option<Span> {
        (0..).map_while(|index| self.span_of(index)).find(|span| self.lines.line_of(span.start) + 1 == line)
    }

    /// The lines of the loop that a FOR opens.
    pub fn loop_span(&self, keyword: Span) -> Option<Span> {
        let found = self.expansion.facts.loops.get(&keyword)?;
        let last = found.rof.map_or(self.outline.code.end.saturating_sub(1), |rof| self.outline.line_at(rof.start));
        Some(self.outline.lines[self.outline.line_at(keyword.start)].span.join(self.outline.lines[last].span))
    }
}
