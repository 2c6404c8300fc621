mod expressions;
mod listing;
mod saved_text;

use corelab_base::{Diagnostic, Edit, Fix, Severity};
use corelab_redcode::syntax::token::Keyword;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "portability",
        summary: "pMARS would read this differently from corelab",
        why: "Most hills run pMARS, which reads a few things differently from corelab, so your warrior could be \
              refused or changed there. pMARS cannot read a byte order mark, UTF-16, CR line ends, Ctrl-Z, a no-break \
              space, a line of over 255 bytes, or the `Program` line of its own listing. It misreads an operand that \
              touches its opcode, and some sums and comparisons without parentheses. Version 0.9.2, which Debian 12 \
              ships, also takes `a-b*c+d` for `a-(b*c+d)`, and joins the next line to a comment that ends in a \
              backslash. `PIN 0` shares P-space with a warrior that has no PIN, in corelab and in pMARS up to 0.9.5, \
              but not in 0.9.6.",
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
    let expansion = &context.assembly.expansion;
    let pin = expansion.statements.iter().rfind(|statement| statement.keyword == Keyword::Pin);
    let shared = pin.filter(|_| context.assembly.image.warrior.pin == Some(0)).map(|pin| {
        let message = "up to pMARS 0.9.5, `PIN 0` shares its P-space with a later warrior that has no PIN";
        context.report(expansion.trace.site(&pin.keyword_token), message).with_help("choose another number")
    });
    glued
        .chain(shared)
        .chain(listing::check(context))
        .chain(saved_text::check(context))
        .chain(expressions::check(context))
        .collect()
}
