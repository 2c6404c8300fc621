//! pMARS cannot read the listing that it prints.

use corelab_base::{Diagnostic, Edit, Fix, line_ending};
use corelab_redcode::listing::UNREADABLE_LISTING;

use crate::lints::Context;

/// The fix is only offered, since the file may be kept as a listing for another simulator.
pub(super) fn check(context: &Context) -> Option<Diagnostic> {
    let (assembly, outline) = (context.assembly, &context.assembly.outline);
    let span = outline.program_line?.span;
    let header = format!(";name {}{};author {}", assembly.name(), line_ending(&assembly.text), assembly.author());
    let mut edits = vec![Edit::replace(span, header)];
    // Scores or a second listing would become code.
    let rest = outline.lines[outline.code.end..].iter().filter(|line| !line.span.is_empty());
    edits.extend(rest.map(|line| Edit::insert(line.span.start, "; ")));
    let fix = Fix::suggestion("Write `;name` and `;author` instead", edits);
    Some(context.report(span, UNREADABLE_LISTING).with_fix(fix))
}
