use corelab_base::{Diagnostic, Severity};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "start-outside-code",
        summary: "the warrior starts outside its own code",
        why: "Its first turn runs whatever is in core there, which is usually a DAT.",
        before: "jmp 0\nend 1",
        after: "jmp 0\nend 0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let assembly = context.assembly;
    let outside = assembly.warrior().filter(|warrior| (1..=warrior.start as usize).contains(&warrior.code.len()));
    let warning = outside.zip(assembly.image.start_statement).map(|(warrior, statement)| {
        let span = assembly.expansion.trace.site(&assembly.expansion.statements[statement].keyword_token);
        let start = corelab_mars::signed(warrior.start, assembly.core_size());
        context.report(
            span,
            format!("the warrior starts at {start}, and its instructions are 0 to {}", warrior.code.len() - 1),
        )
    });
    warning.into_iter().collect()
}
