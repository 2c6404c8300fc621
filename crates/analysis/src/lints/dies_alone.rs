use corelab_base::{Diagnostic, Severity};
use corelab_mars::Settings;
use corelab_redcode::Assembly;

use super::{Context, Lint};
use crate::Solo;
use crate::profile::{Ending, alone, later_rounds};
use crate::vocabulary::Explanation;

/// Above every known hill's. The lint runs at each keystroke, and a hill of one's own may have billions.
const MOST_CYCLES: u32 = 5_000_000;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "dies-alone",
        summary: "the warrior dies early even with no opponent, in the first tenth of a round",
        why: "The warrior bombs itself, runs past its last instruction, or waits for an enemy that it never finds. \
              The warning is on the line where the last process dies, or else on the last line that ran. `corelab \
              run` says how it ends, and the debugger shows it happening. A warrior that reads P-space is also run as \
              it would be after up to eight wins, ties or losses in a row.",
        before: "top add #4, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #2",
        after: "top add #4, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    death(context).into_iter().collect()
}

/// With the ending and the length of the streak that leads to it, if it does not happen in the first round.
pub fn early_death(assembly: &Assembly) -> Option<(Solo<'_>, Option<(Ending, usize)>)> {
    let (settings, warrior) = (assembly.hill().settings, assembly.warrior()?);
    let settings = Settings { cycles: settings.cycles.min(MOST_CYCLES) / 10, ..settings };
    let later = |(ending, streak, start)| Some((Solo::dying(assembly, start)?, Some((ending, streak))));
    let first = Solo::dying(assembly, alone(settings, warrior)?);
    first.map(|solo| (solo, None)).or_else(|| later_rounds(settings, warrior).into_iter().find_map(later))
}

fn death(context: &Context) -> Option<Diagnostic> {
    let (assembly, (solo, after)) = (context.assembly, early_death(context.assembly)?);
    let span = assembly.span_of(solo.run.death?.last_address_in_code? as usize)?;
    let when = after.map(|(ending, streak)| format!("{}, ", ending.streak(streak))).unwrap_or_default();
    let mut warning = context.report(span, format!("{when}with no opponent, the warrior {}", solo.summary()));
    warning.help = after.map(|(ending, streak)| {
        format!("`corelab debug` opens that round with `--after {ending} --round {}`", streak + 1)
    });
    let writer = solo.fatal_write().and_then(|writer| assembly.span_of(writer.origin? as usize));
    Some(match writer.filter(|writer| *writer != span) {
        Some(writer) => warning.with_related(writer, "this wrote the instruction that killed it"),
        None => warning,
    })
}
