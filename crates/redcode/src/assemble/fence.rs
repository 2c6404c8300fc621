//! A warrior inside a Markdown code fence, as chat programs write it.

use std::collections::HashSet;
use std::ops::Range;

use corelab_source::{Diagnostic, Edit, Fix};

use super::Assembly;

/// If a fence is among the causes of the errors, one error names it, in place of all that lie outside it.
pub(super) fn explain(assembly: &mut Assembly) {
    let Assembly { text, lines, errors, .. } = assembly;
    if errors.is_empty() {
        return;
    }
    let content = |line: usize| lines.span(line).of(text).trim();
    let fences: Vec<_> = (0..lines.spans().len()).filter(|line| is_fence(content(*line))).collect();
    let error_lines: HashSet<_> = errors.iter().map(|error| lines.line_of(error.span.start)).collect();
    let Some(&blamed) = fences.iter().find(|line| error_lines.contains(line)) else { return };
    let inside = inside(&fences, lines.spans().len(), content);
    let outside = || (0..lines.spans().len()).filter(|line| !inside.contains(line));
    let edit = |line: usize| match content(line) {
        _ if fences.binary_search(&line).is_ok() => Some(Edit::delete(lines.whole(line))),
        prose if prose.is_empty() || prose.starts_with(';') => None,
        _ => Some(Edit::insert(lines.span(line).start, "; ")),
    };
    let edits: Vec<_> = outside().filter_map(edit).collect();
    let has_prose = edits.len() > fences.len();
    let title = if has_prose { "Remove the fence, and make comments of the text round it" } else { "Remove the fence" };
    // With several blocks, the first need not be the warrior. With one fence, it may have either side.
    let fix = if fences.len() == 2 || !has_prose { Fix::safe } else { Fix::suggestion };
    let error = Diagnostic::error("markdown-fence", lines.span(blamed), "this is a Markdown code fence, not Redcode");
    errors.retain(|error| inside.contains(&lines.line_of(error.span.start)));
    errors.push(error.with_fix(fix(title, edits)));
}

fn is_fence(line: &str) -> bool {
    ["```", "~~~"].iter().any(|mark| line.starts_with(mark))
        && line.trim_matches(['`', '~']).split_whitespace().count() < 2
}

/// The lines of the first block. A lone fence closes it if nothing follows, and else opens it.
fn inside<'a>(fences: &[usize], count: usize, content: impl Fn(usize) -> &'a str) -> Range<usize> {
    match *fences {
        [only] if (only + 1..count).all(|line| content(line).is_empty()) => 0..only,
        _ => fences[0] + 1..fences.get(1).copied().unwrap_or(count),
    }
}
