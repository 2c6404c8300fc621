use corelab_base::{Diagnostic, Severity};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "start-outside-code",
        summary: "the warrior starts outside its own code",
        why: "ORG or END names a start that is not one of the warrior's instructions. Its first turn runs whatever is \
              in the core there, which is usually a DAT that kills it.",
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
            format!(
                "the warrior starts at {start}, outside its instructions, which are numbered 0 to {}",
                warrior.code.len() - 1
            ),
        )
    });
    warning.into_iter().collect()
}
