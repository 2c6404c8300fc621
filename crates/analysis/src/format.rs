//! The formatter. It changes only blanks and the letter case of keywords, and only on lines that are code.

use std::collections::HashSet;

use corelab_base::{Edit, FormatStyle, Order, Span};
use corelab_mars::Modifier;
use corelab_redcode::Assembly;
use corelab_redcode::syntax::parts::Part;
use corelab_redcode::syntax::token::{Keyword, Kind, Token};

/// A wider cell pushes the rest of its own line along, and not a whole column.
const WIDEST_LABELS: usize = 15;
const WIDEST_OPERATION: usize = 7;
const WIDEST_OPERAND: usize = 24;
const WIDEST_CODE: usize = 60;
/// pMARS cannot read a longer one.
const LONGEST_LINE: usize = 255;

#[derive(Default)]
struct Row {
    line: usize,
    labels: String,
    operation: String,
    /// With its comma, if there is a second.
    first: String,
    second: String,
}

/// Its text in the usual style, or as it is if it cannot be formatted.
pub fn formatted(assembly: &Assembly) -> String {
    corelab_base::apply_edits(&assembly.text, &format(assembly, FormatStyle::default()).unwrap_or_default())
}

pub(crate) fn format(assembly: &Assembly, style: FormatStyle) -> Result<Vec<Edit>, String> {
    if let Some(limit) = assembly.errors().iter().find(|error| error.code == "limit") {
        return Err(limit.message.clone());
    }
    let outline = &assembly.outline;
    // Other programs read a listing, in the columns that pMARS gave it.
    if outline.program_line.is_some() {
        return Ok(Vec::new());
    }
    let read = outline.code.clone().filter(|line| assembly.expansion.facts.was_read[*line]);
    let (blank, written): (Vec<usize>, Vec<usize>) =
        read.partition(|line| outline.lines[*line].span.of(&assembly.text).trim_matches([' ', '\t']).is_empty());
    // On a line that cannot be read, a blank may change what it is taken for.
    let unreadable = assembly.errors().iter().filter(|error| matches!(error.code, "syntax-error" | "unknown-opcode"));
    let unreadable: HashSet<usize> = unreadable.map(|error| outline.line_at(error.span.start)).collect();
    let rows: Vec<Row> = written
        .into_iter()
        .filter(|line| !unreadable.contains(line))
        .filter_map(|line| row(assembly, line, style))
        .collect();

    let labelled = rows.iter().filter(|row| !row.operation.is_empty());
    let indent = usize::from(style.indent).max(column(labelled.map(|row| row.labels.len()), WIDEST_LABELS));
    let mut edits: Vec<Edit> = blank.iter().filter_map(|line| change(assembly, *line, "")).collect();
    let are_together = |above: &Row, below: &Row| {
        blank.partition_point(|line| *line < above.line) == blank.partition_point(|line| *line < below.line)
    };
    for block in rows.chunk_by(are_together) {
        let second =
            column(block.iter().filter(|row| !row.second.is_empty()).map(|row| row.first.len()), WIDEST_OPERAND);
        let codes: Vec<String> = block.iter().map(|row| lay_out(row, indent, second)).collect();
        let comment_of = |row: &Row| outline.lines[row.line].comment.map(|comment| comment.of(&assembly.text));
        let commented = block.iter().zip(&codes).filter(|(row, _)| comment_of(row).is_some());
        let comments = column(commented.map(|(_, code)| code.len()), WIDEST_CODE) + 1;
        for (row, mut code) in block.iter().zip(codes) {
            if let Some(comment) = comment_of(row) {
                append(&mut code, comments, comment);
            }
            edits.extend(change(assembly, row.line, &code));
        }
    }
    edits.order_by_key(|edit| edit.span);
    match edits.is_empty() || assembly.after(&edits).is_some() {
        true => Ok(edits),
        false => Err("the formatted text would not assemble to the same warrior".to_owned()),
    }
}

/// Where the next column starts: one past the widest cell that is not too wide.
fn column(widths: impl Iterator<Item = usize>, widest: usize) -> usize {
    widths.filter(|width| (1..=widest).contains(width)).max().map_or(0, |width| width + 1)
}

fn append(line: &mut String, column: usize, cell: &str) {
    if !cell.is_empty() {
        let padding = column.saturating_sub(line.len()).max(usize::from(!line.is_empty()));
        line.extend(std::iter::repeat_n(' ', padding));
        line.push_str(cell);
    }
}

fn lay_out(row: &Row, indent: usize, second: usize) -> String {
    let mut line = row.labels.clone();
    let operands = indent + WIDEST_OPERATION + 1;
    append(&mut line, indent, &row.operation);
    append(&mut line, operands, &row.first);
    append(&mut line, operands + second, &row.second);
    line
}

/// The smallest edit that turns a line into `new`.
fn change(assembly: &Assembly, line: usize, new: &str) -> Option<Edit> {
    let span = assembly.outline.lines[line].span;
    let old = span.of(&assembly.text);
    let span = if old.starts_with('\u{feff}') { Span::new(span.start + '\u{feff}'.len_utf8(), span.end) } else { span };
    let old = span.of(&assembly.text);
    if old == new || new.len() > LONGEST_LINE {
        return None;
    }
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum::<usize>()
    };
    let start = shared(&mut old.chars().zip(new.chars()));
    let end = shared(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
    Some(Edit::replace(Span::new(span.start + start, span.end - end), &new[start..new.len() - end]))
}

/// `None` for a line that is best left as it is: prose, a mistake, or one with unusual line ends.
fn row(assembly: &Assembly, line: usize, style: FormatStyle) -> Option<Row> {
    let (written, tokens) = (&assembly.outline.lines[line], assembly.outline.tokens(line));
    let is_odd = |token: &Token| {
        token.is_pasted
            || token.kind == Kind::EndOfFile
            || matches!(token.kind, Kind::Symbol(symbol) if symbol == '\\' || !symbol.is_ascii_graphic())
    };
    if tokens.is_empty()
        || written.cut.is_some()
        || written.span.of(&assembly.text).contains(['\r', '\n'])
        || tokens.iter().any(is_odd)
    {
        return None;
    }
    let parts = assembly.parts(line);
    let operation = parts.iter().position(|part| *part == Part::Operation);
    let is_code = match operation.map(|index| &tokens[index]) {
        Some(word) => word.keyword().is_some() || word.name().is_some_and(|name| assembly.is_equ(name)),
        None => tokens[1..].iter().all(|token| !token.follows_blank),
    };
    if !is_code {
        return None;
    }
    let is_equ = operation.is_some_and(|index| tokens[index].keyword() == Some(Keyword::Equ));
    let mut cells = [const { String::new() }; 4];
    let mut cell = 0;
    for (index, token) in tokens.iter().enumerate() {
        let (previous, part) = (index.checked_sub(1).map(|index| parts[index]), parts[index]);
        cell = match cell {
            0 if part == Part::Operation => 1,
            1 if is_equ || !matches!(part, Part::Dot | Part::Modifier) => 2,
            2 if previous == Some(Part::Comma) && !is_equ => 3,
            _ => cell,
        };
        let text = token.span.of(&assembly.text);
        // A name of the user's own may stand for a modifier, or hide one, but only after a blank.
        let is_plain_modifier = |index: usize| {
            let name = tokens.get(index).filter(|_| parts[index] == Part::Modifier).and_then(Token::name);
            name.is_some_and(|name| {
                let touches = !tokens[index].follows_blank && !tokens[index - 1].follows_blank;
                Modifier::from_name(assembly.expansion.names.text(name)).is_some()
                    && (touches || assembly.expansion.symbols.lookup(name).is_none())
            })
        };
        let has_blank = match (previous, part) {
            (_, Part::Dot) => token.follows_blank && !is_plain_modifier(index + 1),
            (_, Part::Modifier) => token.follows_blank && !is_plain_modifier(index),
            (Some(Part::Mode), _) | (_, Part::Comma) => false,
            (Some(Part::Comma | Part::Operation | Part::Modifier), _) | (_, Part::Operation) => true,
            _ => token.follows_blank,
        };
        if has_blank && !cells[cell].is_empty() {
            cells[cell].push(' ');
        }
        let is_keyword = (part == Part::Operation && token.keyword().is_some()) || is_plain_modifier(index);
        cells[cell].push_str(&if is_keyword { style.case.apply(text) } else { text.to_owned() });
    }
    let [labels, operation, first, second] = cells;
    Some(Row { line, labels, operation, first, second })
}
