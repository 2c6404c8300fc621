use corelab_source::{Diagnostic, Severity};

use super::{Context, Lint};
use crate::Solo;

/// Above every known hill's. The lint runs at each keystroke, and a hill of one's own may have billions.
const MOST_CYCLES: u32 = 5_000_000;
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "dies-alone",
        summary: "with no opponent, the warrior dies within a tenth of the hill's cycles",
        why: "It bombs itself, runs off its end, or waits for an enemy that it never finds. The warning stands on \
              the line where the last process dies, or else on the last line that ran. `corelab run` shows the \
              whole run.",
        before: "top add #4, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #2",
        after: "top add #4, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    death(context).into_iter().collect()
}

fn death(context: &Context) -> Option<Diagnostic> {
    let assembly = context.assembly;
    let solo = Solo::dying_within(assembly, assembly.hill().settings.cycles.min(MOST_CYCLES) / 10)?;
    let span = assembly.span_of(solo.run.death?.last_address_in_code? as usize)?;
    let warning = context.report(span, format!("with no opponent, the warrior {}", solo.summary()));
    let writer = solo.fatal_write().and_then(|writer| assembly.span_of(writer.origin? as usize));
    Some(match writer.filter(|writer| *writer != span) {
        Some(writer) => warning.with_related(writer, "this wrote the fatal cell"),
        None => warning,
    })
}
