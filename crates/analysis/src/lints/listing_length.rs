use corelab_base::{Diagnostic, Severity, wording};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "listing-length",
        summary: "a listing does not have as many instructions as its `Program` line says",
        why: "`pmars -r 0` prints a warrior's length above its code. If the two differ, the file was cut short or \
              edited. The instructions that are there are the warrior.",
        before: "Program \"Idler\" (length 2) by \"Me\"\njmp 0",
        after: "Program \"Idler\" (length 1) by \"Me\"\njmp 0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let (Some(line), Some(warrior)) = (context.assembly.outline.program_line, context.assembly.warrior()) else {
        return Vec::new();
    };
    let (promised, found) = (wording::counted(line.length, "instruction"), warrior.code.len());
    let warning =
        context.report(line.span, format!("this line says that the listing has {promised}, but it has {found}"));
    let warning = warning.with_help("the file may have been cut short; if you edited it, correct the length");
    (found != line.length).then_some(warning).into_iter().collect()
}
