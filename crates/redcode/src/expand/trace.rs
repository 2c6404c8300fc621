//! The way back from expanded tokens and instructions to the text.

use corelab_base::{Diagnostic, Span};

use super::symbols::DefinitionId;
use crate::syntax::token::{Token, UseId};

/// One substitution of an EQU.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub equ: DefinitionId,
    /// Where its name was written.
    pub span: Span,
    /// The use whose text holds that name.
    pub outer: Option<UseId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IterationId(usize);

/// One pass of a FOR loop.
#[derive(Clone, Copy, Debug)]
pub struct Iteration {
    pub keyword: Token,
    pub counter: Option<DefinitionId>,
    /// From 1.
    pub number: i64,
    pub count: i64,
    pub outer: Option<IterationId>,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    uses: Vec<Use>,
    iterations: Vec<Iteration>,
}

impl Trace {
    pub fn add_use(&mut self, equ: DefinitionId, name: &Token) -> UseId {
        self.uses.push(Use { equ, span: name.span, outer: name.via });
        UseId(self.uses.len() as u32 - 1)
    }

    pub fn add_iteration(&mut self, iteration: Iteration) -> IterationId {
        self.iterations.push(iteration);
        IterationId(self.iterations.len() - 1)
    }

    pub fn extent(&self) -> (usize, usize) {
        (self.uses.len(), self.iterations.len())
    }

    /// Nothing may refer to what came after that extent.
    pub fn truncate(&mut self, (uses, iterations): (usize, usize)) {
        self.uses.truncate(uses);
        self.iterations.truncate(iterations);
    }

    pub fn get(&self, id: UseId) -> &Use {
        &self.uses[id.0 as usize]
    }

    /// From the innermost outwards.
    pub fn uses(&self, via: Option<UseId>) -> impl Iterator<Item = (UseId, &Use)> {
        std::iter::successors(via, |id| self.get(*id).outer).map(|id| (id, self.get(id)))
    }

    /// From the innermost outwards.
    pub fn iterations(&self, innermost: Option<IterationId>) -> impl Iterator<Item = &Iteration> {
        std::iter::successors(innermost, |id| self.iterations[id.0].outer).map(|id| &self.iterations[id.0])
    }

    /// What stands for the token on the line that is being assembled.
    pub fn site(&self, token: &Token) -> Span {
        self.uses(token.via).last().map_or(token.span, |(_, outermost)| outermost.span)
    }

    /// What stands for each of two tokens in the innermost text that holds both.
    pub fn side_by_side(&self, first: &Token, second: &Token) -> (Span, Span) {
        let levels = |token: &Token| {
            let outer = self.uses(token.via).map(|(_, used)| (used.outer, used.span));
            [(token.via, token.span)].into_iter().chain(outer).collect::<Vec<_>>()
        };
        let (firsts, seconds) = (levels(first), levels(second));
        let shared = firsts.iter().find_map(|(level, span)| {
            seconds.iter().find(|(other, _)| other == level).map(|(_, other_span)| (*span, *other_span))
        });
        shared.unwrap_or((first.span, second.span))
    }

    /// One span for a run of tokens.
    pub fn span_of(&self, tokens: &[Token]) -> Option<Span> {
        let (first, last) = self.side_by_side(tokens.first()?, tokens.last()?);
        Some(first.join(last))
    }

    /// Points from a diagnostic in the text of an EQU to the line that used it.
    pub fn with_use(&self, diagnostic: Diagnostic, token: &Token) -> Diagnostic {
        let site = self.site(token);
        if site.meets(diagnostic.span) { diagnostic } else { diagnostic.with_related(site, "the EQU is used here") }
    }
}
