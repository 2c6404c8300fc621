use corelab_source::{Diagnostic, Severity};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Hint,
    explanation: Explanation {
        code: "ignored-assert",
        summary: "an `;assert` cannot be evaluated, so pMARS ignores it",
        why: "It is not an expression, divides by zero, or uses a name that is not defined above it.",
        before: ";assert coresize==8000\njmp 0",
        after: ";assert CORESIZE==8000\njmp 0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let lines = context.assembly.expansion.facts.invalid_asserts.iter();
    let asserts = lines.filter_map(|line| context.assembly.outline.lines[*line].directive.as_ref());
    let message = "pMARS cannot evaluate this assert, and ignores it";
    asserts.map(|assert| context.report(assert.keyword.join(assert.value), message).as_dead_code()).collect()
}
