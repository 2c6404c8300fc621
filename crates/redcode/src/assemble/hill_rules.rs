//! The instructions that a hill forbids.

use corelab_base::{Diagnostic, Order, Severity};
use corelab_mars::{Instruction, Mode, Opcode};

use super::default_modifier;
use super::{Assembly, Encoded};
use crate::Hill;
use crate::syntax::token::{Keyword, Token};

pub(super) fn errors(assembly: &Assembly) -> Vec<Diagnostic> {
    if is_enforced(assembly) { violations(assembly, Severity::Error) } else { Vec::new() }
}

/// Real tags are often wrong, so only rules that the user asked for give errors.
pub fn is_enforced(assembly: &Assembly) -> bool {
    let options = &assembly.options;
    options.adjustments.icws88 || (options.hill.is_some() && !options.did_not_choose_hill)
}

/// The first thing that is illegal in each statement.
pub fn violations(assembly: &Assembly, severity: Severity) -> Vec<Diagnostic> {
    let hill = assembly.hill();
    if hill.has_pspace && !hill.icws88 {
        return Vec::new();
    }
    let rules = if hill.icws88 { "the ICWS'88 standard".to_owned() } else { format!("hill {}", hill.name) };
    let mut found = Vec::new();
    for statement in &assembly.expansion.statements {
        let keyword = statement.keyword_token;
        let is_illegal = match statement.keyword {
            Keyword::Pin => true,
            Keyword::Org => hill.icws88,
            Keyword::Opcode(opcode) => !has_opcode(hill, opcode),
            _ => false,
        };
        let violation = match statement.keyword {
            _ if is_illegal => Some((keyword, statement.keyword.name().to_owned())),
            Keyword::Opcode(_) if hill.icws88 => {
                let (image, address) = (&assembly.image, statement.address);
                outside_icws88(image.warrior.code[address], &image.encoded[address], keyword)
            }
            _ => None,
        };
        found.extend(violation.map(|(token, what)| {
            let diagnostic =
                Diagnostic::new(severity, "illegal-on-hill", token.span, format!("{rules} does not allow {what}"));
            assembly.expansion.trace.with_use(diagnostic, &token)
        }));
    }
    found.order_by_key(|diagnostic| diagnostic.span);
    found.dedup_by_key(|diagnostic| diagnostic.span);
    found
}

/// Whether source for this hill can give the instruction.
pub fn allows(hill: Hill, Instruction { opcode, modifier, a, b }: Instruction) -> bool {
    let is_icws88 = || {
        modifier == default_modifier(opcode, a.mode, b.mode)
            && mode_outside_icws88(opcode, 0, a.mode).or_else(|| mode_outside_icws88(opcode, 1, b.mode)).is_none()
    };
    has_opcode(hill, opcode) && (!hill.icws88 || is_icws88())
}

fn has_opcode(hill: Hill, opcode: Opcode) -> bool {
    use Opcode::*;
    match opcode {
        Ldp | Stp => hill.has_pspace && !hill.icws88,
        Mul | Div | Mod | Seq | Sne | Nop => !hill.icws88,
        _ => true,
    }
}

fn mode_outside_icws88(opcode: Opcode, position: usize, mode: Mode) -> Option<String> {
    use Opcode::*;
    let name = opcode.name();
    Some(match (opcode, position, mode) {
        (.., Mode::BPostincrement | Mode::AIndirect | Mode::APredecrement | Mode::APostincrement) => {
            format!("the mode `{}`", mode.symbol())
        }
        (Dat, _, Mode::Direct | Mode::BIndirect) => "DAT with modes other than `#` and `<`".to_owned(),
        (Jmp | Jmz | Jmn | Djn | Spl, 0, Mode::Immediate) => format!("{name} with an immediate A-operand"),
        (Mov | Add | Sub | Cmp, 1, Mode::Immediate) => format!("{name} with an immediate B-operand"),
        _ => return None,
    })
}

fn outside_icws88(instruction: Instruction, encoded: &Encoded, keyword: Token) -> Option<(Token, String)> {
    if !encoded.is_valid {
        return None;
    }
    if let Some(modifier) = encoded.modifier {
        return Some((modifier, "modifiers".to_owned()));
    }
    encoded.operands.iter().enumerate().find_map(|(position, operand)| {
        let mode = operand.mode.as_ref().and_then(Token::mode).unwrap_or(Mode::Direct);
        let what = mode_outside_icws88(instruction.opcode, position, mode)?;
        Some((operand.mode.unwrap_or(keyword), what))
    })
}
