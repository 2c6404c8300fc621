use corelab_base::{Diagnostic, Severity};
use corelab_mars::{Instruction, Mode, Modifier, Opcode};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Hint,
    explanation: Explanation {
        code: "zero-divisor",
        summary: "DIV or MOD divides by `#0`",
        why: "Dividing by zero kills the process, unless something changes the number first. That is fine if you mean \
              to use the instruction as a bomb.",
        before: "jmp 0\ndiv #0, 1",
        after: "jmp 0\ndiv #2, 1",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let divides_by_zero = |instruction: &Instruction| {
        matches!(instruction.opcode, Opcode::Div | Opcode::Mod)
            && (instruction.a.mode, instruction.a.value) == (Mode::Immediate, 0)
            && !matches!(instruction.modifier, Modifier::B | Modifier::BA)
    };
    let code = context.assembly.image.warrior.code.iter().enumerate();
    let spans = code
        .filter(|(_, instruction)| divides_by_zero(instruction))
        .filter_map(|(index, _)| context.assembly.span_of(index));
    spans.map(|span| context.report(span, "this divides by zero, which kills the process that runs it")).collect()
}
