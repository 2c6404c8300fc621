//! From an instruction back to the text that made it.

use corelab_base::{Order, Span};

use super::Assembly;
use crate::expand::Statement;
use crate::expand::symbols::Meaning;
use crate::syntax::outline::leading_length;
use crate::syntax::token;

/// An EQU or a pass of a FOR loop that had a part in making an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Otherwise it is a pass of a loop.
    pub is_macro: bool,
    /// Such as `EQU bomb` or `FOR i = 2 of 5`.
    pub description: String,
    /// The use of the EQU, or the FOR.
    pub span: Span,
}

#[doc(hidden)]
impl Assembly {
    pub fn statement(&self, index: usize) -> Option<&Statement> {
        self.image.encoded.get(index).map(|encoded| &self.expansion.statements[encoded.statement])
    }

    /// The instruction or macro call that made the instruction at `index`, without labels and comment.
    pub fn span_of(&self, index: usize) -> Option<Span> {
        let statement = self.statement(index)?;
        let site = self.expansion.trace.site(&statement.keyword_token);
        Some(self.outline.tokens(statement.line).last().map_or(site, |last| site.join(last.span)))
    }

    /// From the innermost outwards. The opcode itself was written at `statement(index).keyword_token.span`.
    pub fn steps(&self, index: usize) -> Vec<Step> {
        let Some(statement) = self.statement(index) else { return Vec::new() };
        let expansion = &self.expansion;
        let name = |id| expansion.names.text(expansion.symbols.get(id).name);
        // A loop that is written in the text of an EQU lies inside the use of that EQU.
        let depth = |via| expansion.trace.uses(via).count() * 2;
        let uses = expansion.trace.uses(statement.keyword_token.via).map(|(id, used)| {
            (
                depth(Some(id)) - 1,
                Step { is_macro: true, description: format!("EQU {}", name(used.equ)), span: used.span },
            )
        });
        let passes = expansion.trace.iterations(statement.iteration).map(|pass| {
            let counter = pass.counter.map_or("pass".to_owned(), |id| format!("{} =", name(id)));
            let description = format!("FOR {counter} {} of {}", pass.number, pass.count);
            (depth(pass.keyword.via), Step { is_macro: false, description, span: pass.keyword.span })
        });
        let mut steps: Vec<_> = uses.chain(passes).collect();
        steps.order_by_key(|(depth, _)| std::cmp::Reverse(*depth));
        steps.into_iter().map(|(_, step)| step).collect()
    }

    /// The indices of the instructions that a line of the outline made, itself or as the text of a macro.
    pub fn made_by(&self, line: usize) -> Vec<usize> {
        let tokens = self.outline.tokens(line);
        let written = token::span_of(&tokens[leading_length(tokens)..]);
        let is_from_line = |statement: &Statement| {
            statement.line == line || written.is_some_and(|span| span.contains(statement.keyword_token.span))
        };
        (0..self.image.encoded.len()).filter(|index| self.statement(*index).is_some_and(is_from_line)).collect()
    }

    /// Each label with the index that it names, in the order of their definitions.
    pub fn labels(&self) -> impl Iterator<Item = (&str, usize)> {
        self.expansion.symbols.all().filter_map(|(_, definition)| match definition.meaning {
            Meaning::Label(index) => Some((self.expansion.names.text(definition.name), index)),
            _ => None,
        })
    }

    /// What to call the cell at this offset from the first instruction: `bomb`, or `bomb+2` inside the code.
    pub fn cell_name(&self, offset: i64) -> Option<String> {
        let offset = offset.rem_euclid(self.core_size().into()) as usize;
        let earlier = self.labels().filter(|(_, index)| *index <= offset);
        match earlier.min_by_key(|(_, index)| offset - index)? {
            (name, index) if index == offset => Some(name.to_owned()),
            (name, index) => (offset < self.expansion.length).then(|| format!("{name}+{}", offset - index)),
        }
    }
}
