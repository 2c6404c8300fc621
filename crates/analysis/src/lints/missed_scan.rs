use corelab_base::{Diagnostic, Order, Severity};
use corelab_redcode::Assembly;
use ts_rs::TS;

use crate::profile::{Profile, Scan, misses_to_warn_of};
use crate::vocabulary::Explanation;

pub const SEVERITY: Severity = Severity::Warning;
pub const EXPLANATION: Explanation = Explanation {
    code: "missed-scan",
    summary: "this line can find a target that the warrior then fails to attack",
    why: "To check a scanner, corelab puts a target (`SPL #1, #1`) in each cell that it looks at in the first 100 \
          cycles, and runs it again. The target counts as attacked if, within 200 cycles, a bomb lands within 4 cells \
          of it, or bombs land on both sides within 19 cells. corelab warns when the bombs land elsewhere, when one \
          target is ignored although most are attacked, or when a long quickscan attacks nothing. The mistake is \
          usually in the lines that work out where the target is, so corelab tries changing one word there, and \
          offers a change that makes the scan hit. `corelab profile --full` lists every scan.",
    before: "go jmn.f hit1, go+1000\njmn.f hit2, go+2000\njmn.f hit3, go+3000\njmp 0\n\
             hit3 add #1100, aim\nhit2 add #1000, aim\nhit1 mov -9, @aim\naim jmp 0, go+1000",
    after: "go jmn.f hit1, go+1000\njmn.f hit2, go+2000\njmn.f hit3, go+3000\njmp 0\n\
            hit3 add #1000, aim\nhit2 add #1000, aim\nhit1 mov -9, @aim\naim jmp 0, go+1000",
};

/// A warning of this kind, as reports give it.
#[derive(Clone, Debug, serde::Serialize, TS)]
pub struct MissedScan {
    pub line: usize,
    /// The first that it misses.
    pub cell: u32,
    pub message: String,
}

impl Profile {
    /// Those that `check` warns of.
    pub fn missed_scans(&self, assembly: &Assembly) -> Vec<MissedScan> {
        let missed = |(warning, cell): (Diagnostic, u32)| MissedScan {
            line: assembly.lines.line_of(warning.span.start) + 1,
            cell,
            message: warning.message,
        };
        check(assembly, &self.scans).into_iter().map(missed).collect()
    }
}

/// One for each line, with the first cell that it misses.
pub fn check(assembly: &Assembly, scans: &[Scan]) -> Vec<(Diagnostic, u32)> {
    let (mut misses, [hits, all]) = misses_to_warn_of(scans, assembly);
    misses.order_by_key(|scan| scan.line);
    let warning = |misses: &[&Scan]| {
        let more =
            if misses.len() > 1 { format!(" (and {} more on this line)", misses.len() - 1) } else { String::new() };
        let warning =
            Diagnostic::new(SEVERITY, EXPLANATION.code, assembly.span_of(misses[0].index)?, misses[0].clause() + &more);
        let help = match misses[0].is_unrolled {
            true if all == 1 => "the warrior scans only this cell".to_owned(),
            true => format!("the quickscan would attack a target in {hits} of the {all} cells that it scans"),
            false => "the loop attacks none of the targets that it finds".to_owned(),
        };
        Some((warning.with_help(help), misses[0].cell))
    };
    misses.chunk_by(|one, next| one.line == next.line).filter_map(warning).collect()
}
