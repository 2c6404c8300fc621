//! A warrior inside a Markdown code fence, as chat programs write it.

use std::collections::HashSet;
use std::ops::Range;

use corelab_base::{Diagnostic, Edit, Fix};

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
    let (inside, is_the_only_one) = warrior_block(&fences, lines.spans().len(), content);
    let outside = || (0..lines.spans().len()).filter(|line| !inside.contains(line));
    let edit = |line: usize| match content(line) {
        _ if fences.binary_search(&line).is_ok() => Some(Edit::delete(lines.whole(line))),
        prose if prose.is_empty() || prose.starts_with(';') && fences.len() <= 2 => None,
        _ => Some(Edit::insert(lines.span(line).start, "; ")),
    };
    let edits: Vec<_> = outside().filter_map(edit).collect();
    let has_prose = edits.len() > fences.len();
    let title =
        if has_prose { "Remove the fence, and turn the text around it into comments" } else { "Remove the fence" };
    let fix = if is_the_only_one || !has_prose { Fix::safe } else { Fix::suggestion };
    let error = Diagnostic::error("markdown-fence", lines.span(blamed), "this is a Markdown code fence, not Redcode");
    errors.retain(|error| inside.contains(&lines.line_of(error.span.start)));
    let help = (fences.len() > 2 && !is_the_only_one)
        .then(|| "there are several code blocks; keep only the one with the warrior".to_owned());
    let help = help.unwrap_or_else(|| "only the lines inside the fence are the warrior".to_owned());
    errors.push(error.with_help(help).with_fix(fix(title, edits)));
}

fn is_fence(line: &str) -> bool {
    ["```", "~~~"].iter().any(|mark| line.starts_with(mark))
        && line.trim_matches(['`', '~']).split_whitespace().count() < 2
}

/// The lines of the likeliest block, by the language that its fence names, and whether no other is as likely.
fn warrior_block<'a>(fences: &[usize], count: usize, content: impl Fn(usize) -> &'a str) -> (Range<usize>, bool) {
    if let [only] = *fences {
        let closes = (only + 1..count).all(|line| content(line).is_empty());
        return (if closes { 0..only } else { only + 1..count }, false);
    }
    let doubt = |block: &&[usize]| match &*content(block[0]).trim_matches(['`', '~', ' ']).to_ascii_lowercase() {
        language if language.starts_with("red") || language.starts_with("corewar") => 0,
        "" | "asm" | "assembly" => 1,
        _ => 2,
    };
    let best = fences.chunks(2).min_by_key(doubt).unwrap_or(fences);
    let as_likely = fences.chunks(2).filter(|block| doubt(block) == doubt(&best)).count();
    (best[0] + 1..best.get(1).copied().unwrap_or(count), as_likely == 1)
}
