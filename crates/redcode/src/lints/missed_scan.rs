use corelab_source::{Diagnostic, Severity};

use crate::Assembly;
use crate::profile::{Scan, missed_by_quickscan};
use crate::vocabulary::Explanation;

pub const SEVERITY: Severity = Severity::Warning;
pub const EXPLANATION: Explanation = Explanation {
    code: "missed-scan",
    summary: "a quickscan attacks what most of its lines find, but not what this one does",
    why: "corelab puts `SPL #1, #1` in each cell that is tested in the first 100 cycles, and runs the warrior again. \
          It misses if it writes no whole instruction less than 20 cells from there within 200 cycles of the test. \
          That is usually a mistake in the decoder, or in a constant that the scan and the decoder share. \
          `corelab profile` lists every scan.",
    before: "go jmn.f hit1, go+1000\njmn.f hit2, go+2000\njmn.f hit3, go+3000\njmp 0\n\
             hit3 add #1100, aim\nhit2 add #1000, aim\nhit1 mov -9, @aim\naim jmp 0, go+1000",
    after: "go jmn.f hit1, go+1000\njmn.f hit2, go+2000\njmn.f hit3, go+3000\njmp 0\n\
            hit3 add #1000, aim\nhit2 add #1000, aim\nhit1 mov -9, @aim\naim jmp 0, go+1000",
};

/// One for each line, with the first cell that it misses.
pub fn check(assembly: &Assembly, scans: &[Scan]) -> Vec<(Diagnostic, u32)> {
    let (mut misses, [hits, all]) = missed_by_quickscan(scans, assembly);
    misses.sort_by_key(|scan| scan.line);
    let warning = |misses: &[&Scan]| {
        let more =
            if misses.len() > 1 { format!(" (and {} more on this line)", misses.len() - 1) } else { String::new() };
        let warning =
            Diagnostic::new(SEVERITY, EXPLANATION.code, assembly.span_of(misses[0].index)?, misses[0].clause() + &more);
        Some((warning.with_help(format!("the quickscan attacks {hits} of its {all} cells")), misses[0].cell))
    };
    misses.chunk_by(|one, next| one.line == next.line).filter_map(warning).collect()
}
