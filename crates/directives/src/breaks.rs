//! `;break`, which stops the debugger before the next instruction.

use corelab_base::LineIndex;
use corelab_debug::Program;

pub const WORD: &str = ";break";

/// For a program of one file, with its sites in the order of the text.
pub fn marked(mut program: Program, text: &str) -> Program {
    let lines = LineIndex::new(text);
    for (offset, _) in text.match_indices(';') {
        let line = lines.line_of(offset);
        if lines.span(line).of(text).trim().eq_ignore_ascii_case(WORD) {
            let next = program.sites.partition_point(|site| site.line <= line + 1);
            program.sites.get_mut(next).into_iter().for_each(|site| site.marked_by = Some(WORD));
        }
    }
    program
}
