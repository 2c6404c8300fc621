use corelab_base::{Diagnostic, Severity};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "unclosed-for",
        summary: "a FOR has no ROF",
        why: "pMARS then assembles the rest of the file once, whatever the count. With a count of 0 it skips the \
              rest.",
        before: "for 3\njmp 0",
        after: "for 3\njmp 0\nrof",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let loops = &context.assembly.expansion.facts.loops;
    if loops.values().any(|found| super::swallowed_by_for::prose_for(context, found).is_some()) {
        return Vec::new();
    }
    let unclosed = loops.iter().filter(|(_, found)| found.rof.is_none() && !(found.met_end && found.count == 1));
    let warning = |keyword, count: i64| {
        let effect = match count {
            ..=0 => ", so the rest of the file is skipped",
            1 => "",
            _ => ", so its last pass runs on through the rest of the file",
        };
        context.report(keyword, format!("this FOR reaches no ROF{effect}"))
    };
    unclosed.map(|(keyword, found)| warning(*keyword, found.count)).collect()
}
