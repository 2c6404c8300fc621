use corelab_base::{Diagnostic, Edit, Fix, Severity, wording};
use corelab_mars::{Modifier, Opcode, signed};
use corelab_redcode::syntax::names::Predefined;
use corelab_redcode::syntax::token::Token;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Hint,
    explanation: Explanation {
        code: "count-as-address",
        summary: "DJN takes a constant for an address, where a `#` may be missing",
        why: "A number with no mode is an address, so in the example DJN counts down the cell 12 ahead, whatever that \
              holds. With `#`, it counts down its own B-field, starting from 12. The hint is given only for a \
              positive constant from an EQU. Write `$` if you did mean the address.",
        before: "count equ 12\nloop nop 0\ndjn loop, count\njmp 0",
        after: "count equ 12\nloop nop 0\ndjn loop, #count\njmp 0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let length = context.assembly.warrior().map_or(0, |warrior| warrior.code.len());
    (0..length).filter_map(|index| forgotten_hash(context, index)).collect()
}

fn forgotten_hash(context: &Context, index: usize) -> Option<Diagnostic> {
    let (assembly, expansion) = (context.assembly, &context.assembly.expansion);
    let djn = assembly.image.warrior.code[index];
    let [target, counter] = &assembly.image.encoded[index].operands[..] else { return None };
    // The other modifiers work on an A-field, which under `#` would be the jump's own target.
    if djn.opcode != Opcode::Djn || !matches!(djn.modifier, Modifier::B | Modifier::AB) || counter.mode.is_some() {
        return None;
    }
    let count = signed(djn.b.value, assembly.core_size());
    let tokens = &expansion.evaluations[counter.evaluation?].tokens;
    // The text that holds both operands is where a mode can be written, in a macro too.
    let neighbour = expansion.evaluations[target.evaluation?].tokens.last()?;
    let written = |token: &Token| expansion.trace.side_by_side(neighbour, token).1;
    let is_named = tokens.iter().any(|token| written(token) != token.span);
    if count <= 0 || !is_named || tokens.iter().any(|token| tells_a_place(token.span.of(&assembly.text))) {
        return None;
    }
    let span = written(tokens.first()?).join(written(tokens.last()?));
    let name = wording::quoted(span.of(&assembly.text));
    let message = format!("{name} is an address here, so DJN counts down the cell {count} ahead");
    let fix = Fix::suggestion(format!("Write `#`, to count down from {count}"), vec![Edit::insert(span.start, "#")]);
    Some(context.report(span, message).with_fix(fix))
}

/// A label, a loop's counter or CURLINE. Each keeps its spelling in the text when its value is substituted.
fn tells_a_place(word: &str) -> bool {
    let is_setting = Predefined::ALL.iter().any(|(name, text)| *text == word && *name != Predefined::CurrentLine);
    word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') && !is_setting
}
