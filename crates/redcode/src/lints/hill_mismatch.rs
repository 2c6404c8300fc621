use corelab_source::{Diagnostic, Severity, wording};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Hint,
    explanation: Explanation {
        code: "hill-mismatch",
        summary: "the file does not suit the hill of its `;redcode` tag, so it is read for another",
        why: "An assert fails on the tag's hill, or the code is too long for it. That hill would refuse the \
              warrior.",
        before: ";redcode-nano\nfor 6\njmp 0\nrof",
        after: ";redcode-nano\nfor 5\njmp 0\nrof",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let assembly = context.assembly;
    let hint = assembly.rejected_tag.as_ref().zip(assembly.outline.tag(&assembly.text)).map(|(rejected, tag)| {
        let reason = match rejected.excess {
            Some(excess) => format!("the code is {} too long for", wording::counted(excess, "instruction")),
            None => "an assert fails on".to_owned(),
        };
        context.report(
            tag,
            format!("{reason} hill {}, so the file is read for hill {}", rejected.hill.name, assembly.hill().name),
        )
    });
    hint.into_iter().collect()
}
