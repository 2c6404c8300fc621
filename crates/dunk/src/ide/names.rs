//! Where a label, a line number or a register is defined and used.

use corelab_base::wording::quoted;
use corelab_base::{Edit, Order, Span};
use corelab_ide::Occurrence;

use super::File;
use crate::assemble::label_name_problem;
use crate::machine::{Register, Role};
use crate::syntax::Token;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Name {
    /// In lower case.
    Label(String),
    Line(usize),
    Register(Register),
}

/// Every mention of a name, in the order of the text. A write counts as a register's definition.
fn mentions(file: &File) -> Vec<(Name, Occurrence)> {
    let text = file.text();
    let line_name =
        |token: Token| token.number(text).map_or_else(|| Name::Label(token.text(text).to_lowercase()), Name::Line);
    let mention = |name, token: Token, is_definition| (name, Occurrence { span: token.span, is_definition });
    let heads =
        file.assembly.lines.iter().flat_map(|line| &line.heads).map(|head| mention(line_name(*head), *head, true));
    let operands = file.assembly.statements.iter().flat_map(|statement| &statement.operands);
    let operands = operands.filter_map(|&(role, token)| match Register::named(token.text(text)) {
        Some(register) => Some(mention(Name::Register(register), token, role == Role::Destination)),
        None => (role == Role::Line).then(|| mention(line_name(token), token, false)),
    });
    let mut all: Vec<_> = heads.chain(operands).collect();
    all.order_by_key(|(_, occurrence)| *occurrence);
    all
}

fn mention_at(file: &File, offset: usize) -> Option<(Name, Span)> {
    mentions(file).into_iter().find(|(_, found)| found.span.touches(offset)).map(|(name, found)| (name, found.span))
}

pub fn occurrences(file: &File, offset: usize) -> Vec<Occurrence> {
    let Some((wanted, _)) = mention_at(file, offset) else { return Vec::new() };
    let mut found: Vec<_> = mentions(file).into_iter().filter(|(name, _)| *name == wanted).map(|(_, at)| at).collect();
    // A line that shows no number is defined by its instruction.
    if let Name::Line(line) = wanted
        && !found.iter().any(|occurrence| occurrence.is_definition)
        && let Some(statement) = file.assembly.statements.get(line)
    {
        found.push(Occurrence { span: Span::at(statement.span.start), is_definition: true });
        found.order();
    }
    found
}

pub fn rename_target(file: &File, offset: usize) -> Result<Span, String> {
    match mention_at(file, offset) {
        Some((Name::Label(_), span)) => Ok(span),
        Some((Name::Register(register), _)) => Err(format!("{register} is a register, and keeps its name")),
        Some((Name::Line(_), _)) => Err("a line's number is its position; only a label can be renamed".to_owned()),
        None => Err("there is no label to rename here".to_owned()),
    }
}

pub fn rename(file: &File, offset: usize, new_name: &str) -> Result<Vec<Edit>, String> {
    let old_name = rename_target(file, offset)?.of(file.text());
    if let Some(problem) = label_name_problem(new_name) {
        return Err(problem);
    }
    let new = Name::Label(new_name.to_lowercase());
    if new != Name::Label(old_name.to_lowercase()) && mentions(file).iter().any(|(name, _)| *name == new) {
        return Err(format!("{} is already used in this file", quoted(new_name)));
    }
    Ok(occurrences(file, offset).into_iter().map(|found| Edit::replace(found.span, new_name)).collect())
}
