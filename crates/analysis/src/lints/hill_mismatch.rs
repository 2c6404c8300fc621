use corelab_base::{Diagnostic, Edit, Fix, Severity};
use corelab_redcode::assemble::mend_asserts;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "hill-mismatch",
        summary: "an `;assert` is false on the hill that the `;redcode` line names, so another hill is used",
        why: "The `;redcode` line names a hill, but an `;assert` rules that hill out, so the hill would refuse the \
              warrior. corelab uses another hill instead, and every result that you see is for that one. Change the \
              assert or the `;redcode` line so that they agree.",
        before: ";redcode-nano\n;assert CORESIZE == 8000\njmp 0",
        after: ";redcode-nano\n;assert CORESIZE == 80\njmp 0",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let assembly = context.assembly;
    let Some((rejected, tag)) = assembly.rejected_tag.as_ref().zip(assembly.outline.tag(&assembly.text)) else {
        return Vec::new();
    };
    let (tagged, used) = (rejected.hill.name, assembly.hill().name);
    let mut warning = context
        .report(tag, format!("an assert fails on hill {tagged}, so the file is read for hill {used}"))
        .with_fix(mend_asserts(assembly, rejected.hill, &rejected.failed_asserts));
    warning.related.extend(rejected.failed_asserts.first().map(|span| (*span, format!("false on hill {tagged}"))));
    if assembly.expansion.failed_asserts.is_empty() {
        warning.fixes.push(Fix::suggestion(format!("Change the tag to {used}"), vec![Edit::replace(tag, used)]));
    }
    vec![warning]
}
