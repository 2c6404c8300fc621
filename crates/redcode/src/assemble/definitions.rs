//! Fixes that define a name which is used and defined nowhere.

use corelab_base::{Edit, Fix, Span, line_ending};
use corelab_mars::Opcode;

use super::Assembly;
use crate::expand::Statement;
use crate::syntax::parts::Part;
use crate::syntax::token::{Keyword, Token};

/// Where the formatter puts an opcode, unless a label is in the way.
const LEAST_OPCODE_COLUMN: usize = 8;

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
        Some(Fix::suggestion(title, vec![Edit::insert(self.start_of(first), line)]))
    }

    /// Below all code, where it changes no distance between the other instructions.
    fn cell(&self, opcode: &str, operands: &str) -> Option<Fix> {
        let (assembly, expansion) = (self.assembly, &self.assembly.expansion);
        if expansion.length >= assembly.hill().settings.max_length as usize {
            return None;
        }
        let rofs = expansion.facts.loops.values().map(|found| Some(assembly.outline.line_at(found.rof?.start)));
        let statements = expansion.statements.iter().filter(|statement| statement.keyword != Keyword::End);
        let last = rofs.collect::<Option<Vec<_>>>()?.into_iter().chain(statements.map(|found| found.line)).max()?;
        let line = line_ending(&assembly.text).to_owned() + &self.definition(opcode, operands);
        let title = format!("Define `{}` as a new {} after the code", self.name, opcode.to_ascii_uppercase());
        Some(Fix::suggestion(title, vec![Edit::insert(assembly.outline.lines[last].span.end, line)]))
    }

    fn label_on_first_instruction(&self) -> Option<Fix> {
        let first = self.instructions().find(|found| found.keyword != Keyword::Opcode(Opcode::Dat))?;
        let opcode = self.assembly.outline.tokens(first.line).first()?.span;
        if opcode != first.keyword_token.span || first.iteration.is_some() {
            return None;
        }
        let indentation = Span::new(self.start_of(first.line), opcode.start);
        let label = padded(self.name, indentation.range().len());
        let line = self.assembly.lines.line_of(opcode.start) + 1;
        let title = format!("Put the label `{}` on line {line}", self.name);
        Some(Fix::suggestion(title, vec![Edit::replace(indentation, label)]))
    }

    /// In the column and the letter case of the first instruction.
    fn definition(&self, keyword: &str, operands: &str) -> String {
        let model = self.instructions().find(|found| found.keyword_token.via.is_none());
        let (column, is_upper) = model.map_or((0, false), |model| {
            let opcode = model.keyword_token.span;
            let is_upper = opcode.of(&self.assembly.text).starts_with(|first: char| first.is_ascii_uppercase());
            (opcode.start.saturating_sub(self.start_of(model.line)), is_upper)
        });
        let keyword = if is_upper { keyword.to_ascii_uppercase() } else { keyword.to_owned() };
        format!("{}{keyword:7} {operands}", padded(self.name, column.max(LEAST_OPCODE_COLUMN)))
    }

    fn instructions(&self) -> impl Iterator<Item = &Statement> {
        self.assembly.expansion.statements.iter().filter(|found| matches!(found.keyword, Keyword::Opcode(_)))
    }

    /// After any byte-order mark.
    fn start_of(&self, line: usize) -> usize {
        let span = self.assembly.outline.lines[line].span;
        span.end - span.of(&self.assembly.text).trim_start_matches('\u{feff}').len()
    }
}

fn padded(name: &str, column: usize) -> String {
    name.to_owned() + &" ".repeat(column.saturating_sub(name.len()).max(1))
}
