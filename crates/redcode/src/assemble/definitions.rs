//! Fixes that define a name which is used and defined nowhere.

use corelab_base::{Edit, Fix, Span, line_ending};
use corelab_mars::Opcode;

use super::Assembly;
use crate::syntax::parts::Part;
use crate::syntax::token::{Keyword, Token};

/// What the place of a name suggests that it stands for.
enum Purpose {
    /// A FOR count or a PIN, where a label makes no sense.
    Count,
    Number,
    Destination,
    Data,
}

/// The likeliest comes first.
pub(super) fn fixes(assembly: &Assembly, name: &str, first_use: Span) -> Vec<Fix> {
    let writer = Writer { assembly, name };
    let fixes = match purpose(assembly, first_use) {
        Purpose::Count => vec![writer.constant()],
        Purpose::Number => vec![writer.constant(), writer.cell("dat", "#0, #0")],
        Purpose::Destination => vec![writer.label_on_first_instruction(), writer.cell("jmp", "0")],
        Purpose::Data => vec![writer.cell("dat", "#0, #0"), writer.constant()],
    };
    fixes.into_iter().flatten().collect()
}

fn purpose(assembly: &Assembly, place: Span) -> Purpose {
    let line = assembly.outline.line_at(place.start);
    let before = assembly.outline.tokens(line).iter().zip(assembly.parts(line));
    let before: Vec<(&Token, Part)> = before.take_while(|(token, _)| token.span.end <= place.start).collect();
    let mut operand = before.iter().rev().take_while(|(_, part)| *part != Part::Comma);
    let mode = operand.find(|(_, part)| *part == Part::Mode).map(|(token, _)| token);
    let is_first_operand = before.iter().all(|(_, part)| *part != Part::Comma);
    match before.iter().rev().find_map(|(token, _)| token.keyword()) {
        Some(Keyword::For | Keyword::Pin) => Purpose::Count,
        Some(Keyword::Equ) => Purpose::Number,
        _ if mode.is_some_and(|mode| mode.is('#')) => Purpose::Number,
        Some(Keyword::Org | Keyword::End) => Purpose::Destination,
        Some(Keyword::Opcode(Opcode::Jmp | Opcode::Jmz | Opcode::Jmn | Opcode::Djn | Opcode::Spl))
            if is_first_operand && mode.is_none_or(|mode| mode.is('$')) =>
        {
            Purpose::Destination
        }
        _ => Purpose::Data,
    }
}

struct Writer<'a> {
    assembly: &'a Assembly,
    name: &'a str,
}

impl Writer<'_> {
    /// Above all code, since a FOR count sees only what is defined above it.
    fn constant(&self) -> Option<Fix> {
        let outline = &self.assembly.outline;
        let first = outline.code.clone().find(|line| !outline.tokens(*line).is_empty())?;
        let line = self.definition("equ", "1") + line_ending(&self.assembly.text);
        let title = format!("Define `{}` as a constant", self.name);
        Some(Fix::suggestion(title, vec![Edit::insert(self.assembly.start_of_line(first), line)]))
    }

    /// Below all code, where it changes no distance between the other instructions.
    fn cell(&self, opcode: &str, operands: &str) -> Option<Fix> {
        let (assembly, expansion) = (self.assembly, &self.assembly.expansion);
        if expansion.length >= assembly.hill().settings.max_length as usize {
            return None;
        }
        let last = assembly.last_line_of_code()?;
        let line = line_ending(&assembly.text).to_owned() + &self.definition(opcode, operands);
        let title = format!("Define `{}` as a new {} after the code", self.name, opcode.to_ascii_uppercase());
        Some(Fix::suggestion(title, vec![Edit::insert(assembly.outline.lines[last].span.end, line)]))
    }

    fn label_on_first_instruction(&self) -> Option<Fix> {
        let first =
            self.assembly.instruction_statements().find(|found| found.keyword != Keyword::Opcode(Opcode::Dat))?;
        let edit = self.assembly.labelling(first, self.name)?;
        let line = self.assembly.lines.line_of(edit.span.start) + 1;
        let title = format!("Put the label `{}` on line {line}", self.name);
        Some(Fix::suggestion(title, vec![edit]))
    }

    fn definition(&self, keyword: &str, operands: &str) -> String {
        self.assembly.line_in_its_style(self.name, keyword, operands)
    }
}
