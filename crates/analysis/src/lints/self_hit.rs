use corelab_base::{Diagnostic, Severity};
use corelab_redcode::Assembly;

use crate::profile::{Profile, SelfHit};
use crate::vocabulary::Explanation;

pub const SEVERITY: Severity = Severity::Hint;
pub const EXPLANATION: Explanation = Explanation {
    code: "self-hit",
    summary: "with no opponent, the warrior overwrites this line and then runs the cell",
    why: "That is often meant: many stones end their bombing so. Editors mark it, and `check` reports it only if \
          `corelab.toml` gives it a level. Lines of which more than four copies run, as in a paper, are not marked.",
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
