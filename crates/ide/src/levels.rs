//! What the user wants to hear: lint levels, `;allow` comments, and a cap on floods.

use corelab_source::{Diagnostic, Edit, Fix, LineIndex, LintLevel, Severity, wording};

use crate::Analysis;

pub const MAX_DIAGNOSTICS: usize = 100;

/// The diagnostics to show, in the order of the text. An error can be neither silenced nor lowered.
pub fn reported_diagnostics(analysis: &dyn Analysis) -> Vec<Diagnostic> {
    let document = analysis.document();
    let mut diagnostics = analysis.diagnostics();
    if diagnostics.iter().any(|diagnostic| !diagnostic.is_error()) {
        let lines = LineIndex::new(&document.text);
        let allowed: Vec<Vec<&str>> = lines.spans().iter().map(|line| allowed_codes(line.of(&document.text))).collect();
        diagnostics.retain_mut(|diagnostic| {
            if diagnostic.is_error() {
                return true;
            }
            diagnostic.severity = match document.config.lint_level(diagnostic.code) {
                None => diagnostic.severity,
                Some(LintLevel::Off) => return false,
                Some(LintLevel::Hint) => Severity::Hint,
                Some(LintLevel::Warning) => Severity::Warning,
                Some(LintLevel::Error) => Severity::Error,
            };
            let line = lines.line_of(diagnostic.span.start);
            let is_alone = |above: &usize| lines.span(*above).of(&document.text).trim_start().starts_with(';');
            let above = (0..line).rev().take_while(|above| !allowed[*above].is_empty() && is_alone(above));
            !above.chain([line]).any(|line| allowed[line].contains(&diagnostic.code))
        });
    }
    diagnostics.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.span));
    let left_out = diagnostics.split_off(diagnostics.len().min(MAX_DIAGNOSTICS));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    if let Some(first) = left_out.first() {
        let message = format!("{} not shown", wording::counted(left_out.len(), "more diagnostic"));
        diagnostics.push(Diagnostic::hint("too-many-diagnostics", first.span, message));
    }
    diagnostics
}

/// The words after each `;allow` on a line.
fn allowed_codes(line: &str) -> Vec<&str> {
    let comments = line.split(';').skip(1);
    let lists = comments.filter_map(|comment| comment.trim_start().strip_prefix("allow")?.strip_prefix([' ', '\t']));
    lists.flat_map(|list| list.split([' ', '\t', ','])).collect()
}

/// The change that silences a warning or hint on its line.
pub fn allow_action(text: &str, diagnostic: &Diagnostic) -> Fix {
    let lines = LineIndex::new(text);
    let line = lines.span(lines.line_of(diagnostic.span.start));
    let written = line.of(text);
    let code = diagnostic.code;
    // A directive would take the comment as part of its value, and a backslash must stay last.
    let edit = if written.trim_start().starts_with(';') || written.ends_with('\\') {
        Edit::insert(line.start, format!(";allow {code}{}", corelab_source::line_ending(text)))
    } else {
        Edit::insert(line.end, format!(" ;allow {code}"))
    };
    Fix::suggestion(format!("Allow {code} on this line"), vec![edit])
}
