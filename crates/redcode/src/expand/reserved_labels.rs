//! Noticing a reserved word that was meant as a label, so that the rest of the text is read as it was meant.

use corelab_base::{Diagnostic, wording};
use corelab_mars::Opcode;

use super::lines::{Cursor, Reader};
use crate::syntax::expression::Operator;
use crate::syntax::outline::starts_instruction;
use crate::syntax::token::{Keyword, Kind, Token};

impl Reader<'_> {
    /// Reports a keyword that stands where only a label makes sense.
    pub(super) fn is_reserved_label(
        &mut self,
        keyword: Keyword,
        word: &Token,
        rest: &[Token],
        cursor: &Cursor,
    ) -> bool {
        let facts = &self.out.facts;
        // With no instructions, pMARS does not look at the operand of END, so a mistake there is none.
        let has_code = self.out.length > 0;
        let is_label = match rest {
            _ if matches!(keyword, Keyword::Equ | Keyword::Rof) => false,
            [next, ..] if next.is_glued(':') => true,
            [Token { kind: Kind::Keyword(next), .. }, ..] if facts.reserved_labels.contains(next) => false,
            [Token { kind: Kind::Keyword(Keyword::Opcode(Opcode::Nop | Opcode::Dat)), .. }] => {
                keyword == Keyword::End && has_code
            }
            // In `jmp end` and `jmp end - 1` the second word is the misused one, and no operand follows it.
            [Token { kind: Kind::Keyword(_), .. }, operands @ ..] => starts_operand(operands),
            // Alone on its line, it is a label if an operand above has named it, which is an error already.
            [] if has_code && facts.reserved_operands.contains_key(keyword.name()) => {
                let mut below = cursor.rows[cursor.next..].iter().filter(|row| !row.tokens.is_empty());
                !facts.reserved_labels.contains(&keyword)
                    && below.next().is_some_and(|row| starts_instruction(row.tokens))
            }
            _ => false,
        };
        if is_label {
            let message =
                format!("{} is a reserved word, so it cannot be a label", wording::quoted(word.span.of(self.text)));
            self.out.problems.report(Diagnostic::error("reserved-word", word.span, message));
            if !self.out.facts.reserved_labels.contains(&keyword) {
                self.out.facts.reserved_labels.push(keyword);
            }
        }
        is_label
    }
}

/// Whether the tokens after a keyword start its operands, and do not continue an expression.
fn starts_operand(tokens: &[Token]) -> bool {
    match tokens {
        [] => false,
        [sign, next, ..] if Operator::of(sign.kind).is_some() && sign.mode().is_none() && next.follows_blank => false,
        [first, ..] => !first.is(',') && (first.follows_blank || first.is('.')),
    }
}
