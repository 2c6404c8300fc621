mod expressions;
mod saved_text;

use corelab_source::{Diagnostic, Edit, Fix, Severity};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "portability",
        summary: "pMARS would read this otherwise than corelab does",
        why: "corelab does the evident thing, and a hill may not. pMARS cannot read a byte order mark, UTF-16, CR \
              line ends, Ctrl-Z, a no-break space or a line of over 255 bytes. It misreads an operand that touches \
              its opcode, and some sums and comparisons without parentheses. Version 0.9.2, which Debian 12 ships, \
              also takes `a-b*c+d` for `a-(b*c+d)`, and joins the next line to a comment that ends in a backslash.",
        before: "jmp 0, 10-2*3-1",
        after: "jmp 0, 10-(2*3)-1",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let glued = context.assembly.expansion.facts.glued_operands.iter().map(|operand| {
        context
            .report(*operand, "pMARS can misread an operand that touches its opcode")
            .with_fix(Fix::safe("Put a blank before it", vec![Edit::insert(operand.start, " ")]))
    });
    glued.chain(saved_text::check(context)).chain(expressions::check(context)).collect()
}
