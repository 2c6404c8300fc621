//! Puts instructions and their comments in columns. Only blanks and letter case change.

use corelab_base::{Edit, LetterCase, Span, apply_edits};

use super::File;
use crate::machine::Register;
use crate::syntax::{DirectiveKind, Line, TaskFields, Token};
use crate::{Assembly, assemble};

/// Where instructions start at the least, once there are labels for them to stand out from.
const LABEL_COLUMN_WIDTH: usize = 4;
/// A longer label or instruction runs over, instead of pushing the whole column aside.
const WIDEST_ALIGNED: usize = 32;

/// A line's two parts before its comment.
struct Parts {
    heads: String,
    instruction: String,
}

pub fn format(file: &File) -> Result<Vec<Edit>, String> {
    let (text, assembly) = (file.text(), &file.assembly);
    if let Some(limit) = assembly.diagnostics.iter().find(|found| found.code == "limit") {
        return Err(limit.message.clone());
    }
    let case = file.document.config.format.case;
    let parts: Vec<Option<Parts>> =
        assembly.positioned_lines().map(|(position, line)| parts(file, position, line, case)).collect();
    let instructions = || parts.iter().flatten().filter(|parts| !parts.instruction.is_empty());
    let least = if assembly.labels.iter().next().is_some() { LABEL_COLUMN_WIDTH } else { 0 };
    let heads_width = widest(instructions().map(|parts| &parts.heads)).max(least);
    let instruction_width = widest(instructions().map(|parts| &parts.instruction));

    let mut edits = Vec::new();
    for (line, parts) in assembly.lines.iter().zip(&parts) {
        let comment = line.comment.map_or("", |comment| comment.of(text));
        let formatted = match parts {
            Some(Parts { heads, instruction }) => {
                format!("{heads:heads_width$}{instruction:instruction_width$} {comment}")
            }
            None if line.code.is_some() => continue,
            None => task(file, line, case).unwrap_or_else(|| text[line.span.start..line.content().end].to_owned()),
        };
        let formatted = formatted.trim_end_matches([' ', '\t']);
        if formatted != line.span.of(text) {
            edits.push(Edit::replace(line.span, formatted));
        }
    }
    let after = assemble(&apply_edits(text, &edits), file.document.path.as_deref(), &*file.document.files);
    if !mean_the_same(assembly, &after) {
        return Err("formatting would change the program, so it was left as it is".to_owned());
    }
    Ok(edits)
}

fn widest<'a>(column: impl Iterator<Item = &'a String>) -> usize {
    column.map(|cell| cell.chars().count()).filter(|width| *width <= WIDEST_ALIGNED).max().unwrap_or(0)
}

/// `None` for a line without code, or with a broken instruction, which stays as it is.
fn parts(file: &File, position: usize, line: &Line, case: LetterCase) -> Option<Parts> {
    let text = file.text();
    if line.code.is_none() || (line.has_statement() && file.assembly.statements[position].instruction.is_none()) {
        return None;
    }
    let spelling = |token: Token| match token.text(text) {
        word if Register::named(word).is_some() => case.apply(word),
        word => word.to_owned(),
    };
    let heads = line.heads.iter().map(|head| format!("{}: ", head.text(text))).collect();
    let operands: Vec<String> = line.operands.iter().map(|operand| spelling(operand.token)).collect();
    let mnemonic = line.mnemonic.map(|mnemonic| case.apply(mnemonic.text(text))).unwrap_or_default();
    Some(Parts { heads, instruction: format!("{mnemonic} {}", operands.join(",")).trim_end().to_owned() })
}

fn task(file: &File, line: &Line, case: LetterCase) -> Option<String> {
    let text = file.text();
    let directive =
        line.directive.filter(|found| found.kind == DirectiveKind::Task && !file.tasks_of(found.span()).is_empty())?;
    let field = |(name, value): &(Token, Token)| format!("{}={}", case.apply(name.text(text)), value.text(text));
    let fields: Vec<String> = TaskFields::read(text, directive.value).fields.iter().map(field).collect();
    let remark = Span::new(directive.value.end, line.content().end).of(text);
    Some(format!("{} {}{remark}", DirectiveKind::Task.name(), fields.join(" ")))
}

fn mean_the_same(a: &Assembly, b: &Assembly) -> bool {
    let meaning = |assembly: &Assembly| {
        let instructions: Vec<_> = assembly.statements.iter().map(|statement| statement.instruction).collect();
        let starts: Vec<_> = assembly.tasks.iter().map(|task| task.start).collect();
        (instructions, starts, assembly.max_lines)
    };
    meaning(a) == meaning(b)
}
