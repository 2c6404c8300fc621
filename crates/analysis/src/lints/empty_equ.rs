use std::collections::HashSet;

use corelab_base::{Diagnostic, Severity, wording};
use corelab_redcode::assemble::empty_equs::{self, EmptyUse};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "empty-equ",
        summary: "an EQU with no text is used as a number",
        why: "pMARS replaces an EQU's name with its text, even if the text is empty. What is left often still \
              assembles, but means something else: `#step` as a first operand becomes `#0`, `step+1` becomes `+1`, \
              and `step*2` becomes the mode `*` and the number 2. Give the EQU a value. There is no warning if it \
              stands for a mode, a sign or a whole line.",
        before: "step equ\nadd #step, 1\njmp -1",
        after: "step equ 4\nadd #step, 1\njmp -1",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let assembly = context.assembly;
    // There the error names the EQU.
    let broken: HashSet<_> = assembly.errors().iter().map(|error| assembly.outline.line_at(error.span.start)).collect();
    let warning = |found: EmptyUse| {
        let name = wording::quoted(found.span.of(&assembly.text));
        let message = format!("{name} is used as a number, but it is empty, so pMARS reads the line without it");
        found.explain(context.report(found.span, message), &assembly.text)
    };
    let uses = empty_equs::uses_as_numbers(assembly).into_iter();
    uses.filter(|found| !broken.contains(&found.line)).map(warning).collect()
}
