use corelab_base::{Diagnostic, Severity};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "nameless-equ",
        summary: "an EQU has no name, so pMARS ignores it",
        why: "An EQU with no name adds a line to the EQU just above it. That only works if nothing but comments \
              stands between the two. Give this one a name, or move it up.",
        before: "pair equ nop 0\npair\nequ jmp 0\njmp 0",
        after: "pair equ nop 0\nequ jmp 0\npair",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let keywords = context.assembly.expansion.facts.nameless_equs.iter();
    keywords
        .map(|keyword| context.report(*keyword, "this EQU has no name, and there is no EQU just above it to continue"))
        .collect()
}
