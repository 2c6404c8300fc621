//! For whoever adds to a text: where new lines go, and how its author would write them.

use corelab_base::{Edit, Span};

use super::Assembly;
use crate::expand::Statement;
use crate::expand::symbols::Meaning;
use crate::syntax::token::{self, Keyword};

/// Where the formatter puts an opcode, unless a label is in the way.
const LEAST_OPCODE_COLUMN: usize = 8;

#[doc(hidden)]
impl Assembly {
    /// In the column and the letter case of the first instruction.
    pub fn line_in_its_style(&self, label: &str, keyword: &str, operands: &str) -> String {
        let model = self.instruction_statements().find(|found| found.keyword_token.via.is_none());
        let (column, is_upper) = model.map_or((0, false), |model| {
            let opcode = model.keyword_token.span;
            let is_upper = opcode.of(&self.text).starts_with(|first: char| first.is_ascii_uppercase());
            let before = self.text.get(self.start_of_line(model.line)..opcode.start).unwrap_or_default();
            (
                before.chars().fold(0, |column, next| if next == '\t' { column / 8 * 8 + 8 } else { column + 1 }),
                is_upper,
            )
        });
        let keyword = if is_upper { keyword.to_ascii_uppercase() } else { keyword.to_owned() };
        format!("{}{keyword:7} {operands}", padded(label, column.max(LEAST_OPCODE_COLUMN))).trim_end().to_owned()
    }

    /// It puts a label on a statement that has none, and is no part of a loop or a macro.
    pub fn labelling(&self, statement: &Statement, name: &str) -> Option<Edit> {
        let opcode = self.outline.tokens(statement.line).first()?.span;
        let indentation = Span::new(self.start_of_line(statement.line), opcode.start);
        (opcode == statement.keyword_token.span && statement.iteration.is_none())
            .then(|| Edit::replace(indentation, padded(name, indentation.range().len())))
    }

    /// In the outline. An instruction below it comes after all the others. `None` if a loop is not closed.
    pub fn last_line_of_code(&self) -> Option<usize> {
        let rofs = self.expansion.facts.loops.values().map(|found| Some(self.outline.line_at(found.rof?.start)));
        let statements = self.expansion.statements.iter().filter(|statement| statement.keyword != Keyword::End);
        rofs.collect::<Option<Vec<_>>>()?.into_iter().chain(statements.map(|found| found.line)).max()
    }

    /// The place of the text of an EQU that has one line.
    pub fn equ_text(&self, name: &str) -> Option<Span> {
        let Meaning::Equ(body) = self.expansion.symbols.meaning(self.expansion.names.find(name)?)? else { return None };
        if let [line] = &body.lines[..] { token::span_of(line) } else { None }
    }

    pub(super) fn instruction_statements(&self) -> impl Iterator<Item = &Statement> {
        self.expansion.statements.iter().filter(|found| matches!(found.keyword, Keyword::Opcode(_)))
    }

    /// After any byte-order mark.
    pub fn start_of_line(&self, line: usize) -> usize {
        let span = self.outline.lines[line].span;
        span.end - span.of(&self.text).trim_start_matches('\u{feff}').len()
    }
}

fn padded(name: &str, column: usize) -> String {
    name.to_owned() + &" ".repeat(column.saturating_sub(name.len()).max(1))
}
