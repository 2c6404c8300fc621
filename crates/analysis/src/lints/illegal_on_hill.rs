use corelab_base::{Diagnostic, Severity};
use corelab_redcode::assemble::hill_rules;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "illegal-on-hill",
        summary: "the warrior's hill does not allow this instruction",
        why: "The hill `94nop` does not allow LDP, STP or PIN. Hills with the older ICWS'88 rules also lack \
              modifiers, ORG, the modes `> * { }`, MUL, DIV, MOD, SEQ, SNE and NOP, and allow only some modes with \
              each opcode. Old files often name the wrong hill, so this is an error only when you choose the hill \
              with a flag.",
        before: ";redcode-94nop\nldp #0, 5\njmp 0",
        after: ";redcode-94\nldp #0, 5\njmp 0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    match hill_rules::is_enforced(context.assembly) {
        true => Vec::new(),
        false => hill_rules::violations(context.assembly, context.lint.severity),
    }
}
