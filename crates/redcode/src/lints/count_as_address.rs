use std::collections::HashSet;

use corelab_mars::Opcode;
use corelab_source::{Diagnostic, Edit, Fix, Severity, Span};

use super::{Context, Lint};
use crate::expand::symbols::Meaning;
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Hint,
    explanation: Explanation {
        code: "count-as-address",
        summary: "DJN takes a constant for an address, where a `#` may be missing",
        why: "x",
        before: "count equ 12\nloop nop 0\ndjn loop, count\njmp 0",
        after: "count equ 12\nloop nop 0\ndjn loop, #count\njmp 0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let assembly = context.assembly;
    let symbols = &assembly.expansion.symbols;
    let labels: HashSet<Span> = symbols
        .references
        .iter()
        .filter(|(_, id)| matches!(symbols.get(*id).meaning, Meaning::Label(_)))
        .map(|(span, _)| *span)
        .collect();
    let length = context.assembly.warrior().map_or(0, |warrior| warrior.code.len());
    (0..length)
        .filter_map(|index| {
            let i = assembly.image.warrior.code[index];
            let operand = assembly.image.encoded[index].operands.get(match i.opcode {
                Opcode::Djn => 1,
                Opcode::Add | Opcode::Sub => 0,
                _ => return None,
            })?;
            let e = &assembly.expansion.evaluations[operand.evaluation?];
            if operand.mode.is_some() || e.tokens.iter().any(|t| labels.contains(&t.span)) {
                return None;
            }
            let named = e.tokens.iter().any(|t| t.via.is_some());
            let inside = (0..length as i64).contains(&(index as i64 + e.value));
            let span = assembly.expansion.trace.span_of(&e.tokens)?;
            Some(
                context
                    .report(
                        span,
                        format!(
                            "{:?} named={named} inside={inside} pos={} | {} {:?}",
                            i.opcode,
                            e.value > 0,
                            e.value,
                            i.modifier
                        ),
                    )
                    .with_fix(Fix::suggestion("x", vec![Edit::insert(span.start, "#")])),
            )
        })
        .collect()
}
