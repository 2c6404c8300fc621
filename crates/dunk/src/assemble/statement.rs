//! One line to one instruction.

use corelab_base::likely_mishap;
use corelab_base::wording::{counted, nearest, quoted};
use corelab_base::{Diagnostic, Edit, Fix, LineIndex, Span};
use corelab_ide::MAX_DIAGNOSTICS;

use super::operands::Operands;
use super::{Labels, Statement};
use crate::machine::{Condition, Opcode, Register};
use crate::syntax::{Line, Token, TokenKind};

pub fn read(
    text: &str,
    (line, index): (&Line, &LineIndex),
    labels: &Labels,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Statement> {
    let span = line.mnemonic.or(line.unexpected)?.span.join(Span::at(line.code?.end));
    let opcode = line.mnemonic.and_then(|mnemonic| Opcode::named(mnemonic.text(text)));
    let mut tokens: Vec<Token> = line.operands.iter().map(|operand| operand.token).collect();
    let is_register = |token: Token| Register::named(token.text(text)).is_some();
    let is_reversed = matches!(opcode, Some(Opcode::Branch(_)))
        && matches!(tokens[..], [first, second] if is_register(first) && !is_register(second));
    if is_reversed {
        tokens.reverse();
    }
    let roles = opcode.map_or(&[][..], Opcode::roles);
    let operands = roles.iter().copied().zip(tokens.iter().copied()).collect();

    let reader = Operands { text, labels, suggests_names: diagnostics.len() < MAX_DIAGNOSTICS };
    let instruction = check_shape(text, line, opcode).and_then(|opcode| reader.instruction(opcode, &tokens));
    let instruction = instruction.map_err(|error| diagnostics.push(*error)).ok();
    if is_reversed && instruction.is_some() {
        diagnostics.push(reversed_operands(text, tokens[1], tokens[0]));
    }
    Some(Statement { span, line: index.line_of(span.start) + 1, instruction, operands })
}

/// The opcode of a line that has as many operands as it takes, with a comma between them.
fn check_shape(text: &str, line: &Line, opcode: Option<Opcode>) -> Result<Opcode, Box<Diagnostic>> {
    let (Some(mnemonic), Some(opcode), None) = (line.mnemonic, opcode, line.unexpected) else {
        return Err(Box::new(match (line.mnemonic, line.unexpected) {
            (Some(mnemonic), _) if opcode.is_none() => unknown_opcode(text, line, mnemonic),
            (_, token) => unexpected(text, line, token.map_or(line.span, |token| token.span)),
        }));
    };
    let error = match (&line.operands[..], opcode.roles()) {
        (operands, roles) if operands.len() != roles.len() => operand_count(line, mnemonic, opcode),
        ([first, ..], _) if first.comma.is_some() => unexpected(text, line, first.comma.unwrap_or(mnemonic).span),
        ([first, second], _) if second.comma.is_none() => {
            Diagnostic::error("missing-comma", first.token.span.join(second.token.span), "the operands need a comma")
                .with_fix(Fix::safe("Insert a comma", vec![Edit::insert(first.token.span.end, ",")]))
        }
        _ => return Ok(opcode),
    };
    Err(Box::new(error))
}

fn operand_count(line: &Line, mnemonic: Token, opcode: Opcode) -> Diagnostic {
    let (roles, name) = (opcode.roles(), opcode.name());
    let span = match line.operands.get(roles.len()..).unwrap_or_default() {
        [] => line.instruction_span().unwrap_or(mnemonic.span),
        extra => extra[0].token.span.join(extra[extra.len() - 1].token.span),
    };
    let message = match roles.len() {
        0 => format!("{name} takes no operands"),
        wanted => format!("{name} takes {}, but has {}", counted(wanted, "operand"), line.operands.len()),
    };
    let help = match (opcode, roles.get(line.operands.len())) {
        (Opcode::Increment | Opcode::Decrement, _) => {
            format!("{name} always changes D0; copy another register there first")
        }
        (Opcode::Pass, _) => "the ball always goes to the other green player".to_owned(),
        (_, Some(role)) => format!("write `{}`, where {} is {}", opcode.usage(), role.name(), role.meaning()),
        (_, None) => format!("write `{}`", opcode.usage()),
    };
    Diagnostic::error("operand-count", span, message).with_help(help)
}

fn unknown_opcode(text: &str, line: &Line, mnemonic: Token) -> Diagnostic {
    let word = mnemonic.text(text);
    if line.operands.first().is_some_and(|next| Opcode::named(next.token.text(text)).is_some()) {
        return missing_colon(mnemonic.span, format!("the label {} needs a colon", quoted(word)), Fix::suggestion);
    }
    let error = Diagnostic::error("unknown-opcode", mnemonic.span, format!("there is no instruction {}", quoted(word)));
    let Some(meant) = likely_opcode(word, line.operands.len()) else {
        let names = Opcode::ALL.map(Opcode::name).join(", ");
        let or_a_label = if line.operands.is_empty() { "; a label ends in a colon" } else { "" };
        return error.with_help(format!("the instructions are {names}{or_a_label}"));
    };
    let spelling = if word.starts_with(char::is_lowercase) { meant.to_lowercase() } else { meant.to_owned() };
    let fix = Fix::suggestion(format!("Change to `{spelling}`"), vec![Edit::replace(mnemonic.span, &spelling)]);
    error.with_help(format!("did you mean `{spelling}`?")).with_fix(fix)
}

/// The Dunk instruction that other assemblers call `word`, or else the nearest with so many operands.
fn likely_opcode(word: &str, operand_count: usize) -> Option<&'static str> {
    let foreign = match word.to_ascii_uppercase().as_str() {
        "MOV" | "MOVE" => Some(Opcode::Move),
        "PASS" => Some(Opcode::Pass),
        "INC" => Some(Opcode::Increment),
        "DEC" => Some(Opcode::Decrement),
        "JMP" | "GOTO" => Some(Opcode::Go),
        "JE" | "JEQ" => Some(Opcode::Branch(Condition::Equal)),
        "JL" | "JLT" => Some(Opcode::Branch(Condition::Less)),
        "JG" | "JGT" => Some(Opcode::Branch(Condition::Greater)),
        _ => None,
    };
    let fitting = Opcode::ALL.into_iter().filter(|opcode| opcode.roles().len() == operand_count);
    foreign.map(Opcode::name).or_else(|| nearest(word, fitting.map(Opcode::name)))
}

fn unexpected(text: &str, line: &Line, span: Span) -> Diagnostic {
    let rest = &text[span.start..line.span.end];
    let is_number = |token: Token| token.kind == TokenKind::Number;
    let next_word = text[span.end..line.span.end].split_whitespace().next().unwrap_or_default();
    if line.mnemonic.is_none() && line.unexpected.is_some_and(is_number) && Opcode::named(next_word).is_some() {
        return missing_colon(span, "a line number needs a colon".to_owned(), Fix::safe);
    }
    let follows_a_comma = text[..span.start].trim_end().ends_with(',');
    let help = likely_mishap(rest).unwrap_or(match rest.chars().next() {
        Some(',') => "a comma stands between two operands",
        Some('-' | '−' | '+') => "values run from 0 to 7 and have no sign; only IC and DC do arithmetic",
        Some('#' | '$' | '@' | '*') if follows_a_comma || (line.mnemonic.is_some() && line.operands.is_empty()) => {
            "Dunk has no addressing modes: write the plain number or register"
        }
        Some('#' | '/') => "a comment starts with `;`",
        _ => "a line reads like `03: done: MV G1,07 ; comment`, and each of the four parts is optional",
    });
    Diagnostic::error("syntax", span, format!("{} does not belong here", quoted(span.of(text)))).with_help(help)
}

fn missing_colon(span: Span, message: String, fix: fn(&'static str, Vec<Edit>) -> Fix) -> Diagnostic {
    Diagnostic::error("syntax", span, message).with_fix(fix("Insert a colon", vec![Edit::insert(span.end, ":")]))
}

fn reversed_operands(text: &str, value: Token, line: Token) -> Diagnostic {
    let swap = vec![Edit::replace(value.span, line.text(text)), Edit::replace(line.span, value.text(text))];
    Diagnostic::hint(
        "operand-order",
        value.span.join(line.span),
        "a register cannot be a line, so this is read as VAL,LINE",
    )
    .with_help("the usual order is LINE,VAL")
    .with_fix(Fix::safe("Put the line first", swap))
}
