use corelab_base::{Diagnostic, Severity};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "ignored-start",
        summary: "ORG and END name different starts, and this one is ignored",
        why: "Both ORG and END can say where the warrior starts. The last ORG wins, and END counts only if the start \
              would otherwise be instruction 0. Keep just one of them.",
        before: "org 1\njmp 0\njmp 0\njmp 0\nend 2",
        after: "org 1\njmp 0\njmp 0\njmp 0\nend",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let (image, expansion) = (&context.assembly.image, &context.assembly.expansion);
    let Some(winner) = image.start_statement.filter(|_| context.assembly.warrior().is_some()) else {
        return Vec::new();
    };
    let span = |statement: usize| expansion.trace.site(&expansion.statements[statement].keyword_token);
    let losers = image.starts.iter().filter(|(_, start)| *start != image.warrior.start && *start != 0);
    let warning = |(statement, start): &(usize, u32)| {
        let message =
            format!("this start is ignored: the warrior starts at instruction {}, not {start}", image.warrior.start);
        context.report(span(*statement), message).with_related(span(winner), "this one counts")
    };
    losers.map(warning).collect()
}
