use corelab_base::{Diagnostic, Severity};
use corelab_redcode::Assembly;

use crate::profile::{Profile, SelfHit};
use crate::vocabulary::Explanation;

pub const SEVERITY: Severity = Severity::Hint;
pub const EXPLANATION: Explanation = Explanation {
    code: "self-hit",
    summary: "with no opponent, the warrior overwrites this line and then runs the cell",
    why: "This is often on purpose: many bombers end their loop by bombing it. Editors mark it, but `check` reports \
          it only if you turn it on in `corelab.toml`. A line is not marked if more than four copies of it run, as in \
          a paper (a warrior that copies itself).",
    before: "spl idle\ntop add #2000, ptr\nptr mov bomb, top\njmp top\nidle jmp 0\nbomb dat #0, #0",
    after: "spl idle\ntop add #2000, ptr\nptr mov bomb, bomb\njmp top\nidle jmp 0\nbomb dat #0, #0",
};

/// Each with the cycle of the write.
pub fn check(assembly: &Assembly, profile: &Profile) -> Vec<(Diagnostic, u32)> {
    let hint = |(line, hit): (usize, SelfHit)| {
        let hint = Diagnostic::new(SEVERITY, EXPLANATION.code, assembly.span_on(line)?, hit.clause("this line"));
        Some(match hit.by_line.filter(|writer| *writer != line).and_then(|writer| assembly.span_on(writer)) {
            Some(writer) => (hint.with_related(writer, "this writes it"), hit.cycle),
            None => (hint, hit.cycle),
        })
    };
    profile.telling_self_hits().into_iter().filter_map(hint).collect()
}
