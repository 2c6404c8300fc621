use corelab_base::{Diagnostic, Severity};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Hint,
    explanation: Explanation {
        code: "no-instructions",
        summary: "the file has no instructions",
        why: "A warrior with no instructions dies on its first turn. If the file does have code, check where it \
              stands: anything above the first `;redcode` line, below a second one or below END is ignored.",
        before: "jmp 0\n;redcode",
        after: ";redcode\njmp 0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let (assembly, outline) = (context.assembly, &context.assembly.outline);
    let is_empty = assembly.warrior().is_some_and(|warrior| warrior.code.is_empty());
    let first_line = outline.lines[outline.code.start.saturating_sub(1)].span;
    is_empty.then(|| context.report(first_line, "there are no instructions to assemble")).into_iter().collect()
}
