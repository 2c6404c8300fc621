//! The error for an instruction with too few operands: what is missing, and what could stand there.

use corelab_base::{Diagnostic, Edit, Fix};
use corelab_mars::Opcode;

use super::encode::takes_one_operand;
use crate::expand::{Expansion, Statement};
use crate::operands::operand_roles;
use crate::syntax::token::{Keyword, Kind, Token};

/// `statement` has `written` operands, and `above` is the statement before it.
pub(super) fn error(
    expansion: &Expansion,
    text: &str,
    opcode: Opcode,
    (above, statement): (Option<&Statement>, &Statement),
    written: usize,
) -> Diagnostic {
    let (keyword, trace) = (statement.keyword_token, &expansion.trace);
    let need = if takes_one_operand(opcode) { "an operand" } else { "two operands" };
    let error = Diagnostic::error("missing-operand", trace.site(&keyword), format!("{} needs {need}", opcode.name()));
    let error = error.with_help(help(opcode, written));

    let end = trace.side_by_side(&keyword, statement.tail.last().unwrap_or(&keyword)).1.end;
    let append = |addition: &str| vec![Edit::insert(end, addition)];
    // The text of an EQU may serve other lines too, and a word that an operand names was meant as a label.
    let is_certain = keyword.via.is_none() && !expansion.facts.reserved_operands.contains_key(opcode.name());
    let fix = match (opcode, written) {
        (Opcode::Nop, _) if is_certain => Some(Fix::safe("Add the operand `0`", append(" 0"))),
        (Opcode::Nop, _) => Some(Fix::suggestion("Add the operand `0`", append(" 0"))),
        (Opcode::Dat, _) => Some(Fix::suggestion("Add the operands `#0, #0`", append(" #0, #0"))),
        (Opcode::Jmz | Opcode::Jmn, 1) => above.and_then(changed_cell).map(|cell| {
            let cell = cell.span.of(text);
            Fix::suggestion(format!("Test `{cell}`, which the instruction above changes"), append(&format!(", {cell}")))
        }),
        (Opcode::Djn, 1) => Some(Fix::suggestion("Count down from 10 in this instruction", append(", #10"))),
        _ => None,
    };
    fix.into_iter().fold(error, Diagnostic::with_fix)
}

fn help(opcode: Opcode, written: usize) -> String {
    let name = opcode.name();
    let [(first, _), (second, _)] = operand_roles(opcode);
    let form = format!("write `{name} {first}, {second}`");
    match opcode {
        Opcode::Nop => "NOP ignores its operand, but the assembler still needs one, so write `NOP 0`".to_owned(),
        Opcode::Dat => "a DAT holds numbers; for a bomb or an empty cell, write `DAT #0, #0`".to_owned(),
        Opcode::Jmp => "say where to jump, as in `JMP loop`; `JMP 0` stays where it is".to_owned(),
        Opcode::Spl => "say where the new process starts, as in `SPL loop`; `SPL 0` starts it on this line".to_owned(),
        Opcode::Jmz | Opcode::Jmn if written == 1 => {
            format!("{form}: the first operand says where to jump, and the second which cell to test")
        }
        Opcode::Djn if written == 1 => format!("{form}, where the second operand is the cell that counts down"),
        _ => format!("{form}; `corelab explain {name}` says what each is for"),
    }
}

/// The label that is the whole second operand of an instruction that writes there. Other assembly languages would test
/// that result.
fn changed_cell(statement: &Statement) -> Option<&Token> {
    use Opcode::*;
    let writes = matches!(statement.keyword, Keyword::Opcode(Mov | Add | Sub | Mul | Div | Mod | Ldp));
    let [.., comma, cell] = &statement.tail[..] else { return None };
    let is_label = matches!(cell.kind, Kind::Word(_) | Kind::Distance(_)) && cell.via.is_none();
    (writes && comma.is(',') && is_label).then_some(cell)
}
