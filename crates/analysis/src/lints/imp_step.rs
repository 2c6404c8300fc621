use corelab_base::wording::counted;
use corelab_base::{Diagnostic, Severity};
use corelab_mars::{Mode, Modifier, Opcode};
use corelab_redcode::Hill;

use super::{Context, Lint};
use crate::steps::{LARGEST_RING, inverse};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "imp-step",
        summary: "an imp's step does not fit the core size",
        why: "An imp ring is several imps spread round the core, each copying the next. A ring of n imps only works \
              if n times the step is one more than a multiple of the core size, as 3 × 2667 = 8001 is. corelab warns \
              when the step was made for another hill's core, or is one too small.",
        before: ";redcode-94t\nimp mov.i #0, 2667",
        after: ";redcode-94t\nimp mov.i #0, 2731",
    },
    check,
};

/// Larger rings are rare, and any number is near the step of one.
const SMALL_RINGS: std::ops::RangeInclusive<i64> = 3..=13;

fn check(context: &Context) -> Vec<Diagnostic> {
    let length = context.assembly.warrior().map_or(0, |warrior| warrior.code.len());
    (0..length).filter_map(|index| misfit(context, index)).collect()
}

fn small_ring(step: i64, core_size: u32) -> Option<i64> {
    inverse(step, core_size).filter(|points| SMALL_RINGS.contains(points))
}

fn misfit(context: &Context, index: usize) -> Option<Diagnostic> {
    let assembly = context.assembly;
    let (code, core_size) = (&assembly.image.warrior.code, assembly.core_size());
    let imp = code[index];
    let copies_itself = imp.a.mode == Mode::Immediate || (imp.a.mode == Mode::Direct && imp.a.value == 0);
    if (imp.opcode, imp.modifier, imp.b.mode) != (Opcode::Mov, Modifier::I, Mode::Direct) || !copies_itself {
        return None;
    }
    let written = &assembly.expansion.evaluations[assembly.image.encoded[index].operands.get(1)?.evaluation?];
    let step = written.value;
    // A short step is a bomb or an imp of several instructions.
    if step.unsigned_abs() < 100 || inverse(step, core_size).is_some_and(|points| points <= LARGEST_RING) {
        return None;
    }
    let other_cores =
        Hill::ALL.iter().map(|hill| hill.settings.core_size).filter(|size| (0..i64::from(*size)).contains(&step));
    let for_other_core = other_cores.filter_map(|size| Some((small_ring(step, size)?, size))).next();
    let help = if let Some((points, size)) = for_other_core {
        let (ring, right) = (points..LARGEST_RING).find_map(|ring| Some((ring, inverse(ring, core_size)?)))?;
        format!(
            "it is the step of a {points}-point ring in a core of {}; here a {ring}-point ring needs a step of {right}",
            counted(size, "cell")
        )
    } else {
        // One short is what a division gives. One over is deliberate, in spirals that crash gates.
        let right = step.rem_euclid(core_size.into()) + 1;
        let points = small_ring(right, core_size)?;
        format!("a {points}-point ring needs a step of {right}")
    };
    let message = format!("a step of {step} makes no small imp ring in a core of {}", counted(core_size, "cell"));
    Some(context.report(assembly.expansion.trace.span_of(&written.tokens)?, message).with_help(help))
}
