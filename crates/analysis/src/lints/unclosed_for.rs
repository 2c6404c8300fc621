use corelab_base::{Diagnostic, Severity};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "unclosed-for",
        summary: "a FOR has no ROF",
        why: "ROF marks the end of the lines that FOR repeats. Without it, pMARS assembles the rest of the file once, \
              whatever the count, or skips it if the count is 0.",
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
        context.report(keyword, format!("this FOR has no ROF to end it{effect}"))
    };
    unclosed.map(|(keyword, found)| warning(*keyword, found.count)).collect()
}
