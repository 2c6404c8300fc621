//! `;allow CODE`, which silences a warning or hint on its line or, standing alone, on the next.

use corelab_base::{Diagnostic, Edit, Fix, LineIndex, Severity, Span, line_ending, wording};
use corelab_ide::{Topic, TopicKind, Waiver};

const UNKNOWN_LINT: &str = "unknown-lint";

pub fn waivers(text: &str) -> Vec<Waiver> {
    if !text.contains("allow") {
        return Vec::new();
    }
    let (mut waivers, mut reach_below) = (Vec::new(), text.len());
    for &line in LineIndex::new(text).spans().iter().rev() {
        let codes = lists(text, line).concat();
        let stands_alone = !codes.is_empty() && line.of(text).trim_start().starts_with(';');
        let reach = Span::new(line.start, if stands_alone { reach_below } else { line.end });
        waivers.extend(codes.iter().map(|code| Waiver { code: code.of(text).to_owned(), reach }));
        reach_below = reach.end;
    }
    waivers
}

/// The words after each `;allow` on a line.
fn lists(text: &str, line: Span) -> Vec<Vec<Span>> {
    let place = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        Span::new(start, start + word.len())
    };
    let comments = line.of(text).split(';').skip(1);
    let lists = comments.filter_map(|comment| comment.trim_start().strip_prefix("allow")?.strip_prefix([' ', '\t']));
    lists.map(|list| list.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(place).collect()).collect()
}

/// The change that silences a warning or hint on its line.
pub fn action(text: &str, diagnostic: &Diagnostic) -> Fix {
    let lines = LineIndex::new(text);
    let line = lines.span(lines.line_of(diagnostic.span.start));
    let written = line.of(text);
    let code = diagnostic.code;
    // A directive would take the comment as part of its value, and a backslash must stay last.
    let edit = if written.trim_start().starts_with(';') || written.ends_with('\\') {
        Edit::insert(line.start, format!(";allow {code}{}", line_ending(text)))
    } else {
        Edit::insert(line.end, format!(" ;allow {code}"))
    };
    Fix::suggestion(format!("Allow {code} on this line"), vec![edit])
}

/// A warning for each word that was meant as a code and silences nothing. `; allow for the boot` is prose.
pub fn mistakes(text: &str, topics: impl FnOnce() -> Vec<Topic>) -> Vec<Diagnostic> {
    if !text.contains("allow") {
        return Vec::new();
    }
    let lists: Vec<_> = LineIndex::new(text).spans().iter().flat_map(|&line| lists(text, line)).collect();
    let topics = if lists.is_empty() { Vec::new() } else { topics() };
    let is_lint = |topic: &&Topic| matches!(topic.kind, TopicKind::Diagnostic(Severity::Warning | Severity::Hint));
    let lints: Vec<&str> = topics.iter().filter(is_lint).map(|topic| &*topic.word).collect();
    let is_error =
        |word| topics.iter().any(|topic| topic.word == word && topic.kind == TopicKind::Diagnostic(Severity::Error));
    let mut found = Vec::new();
    for list in &lists {
        let is_all_codes = list.iter().all(|word| word.of(text).contains('-'));
        for &span in list.iter().filter(|word| !lints.contains(&word.of(text))) {
            let word = span.of(text);
            let unknown = || {
                Diagnostic::warning(
                    UNKNOWN_LINT,
                    span,
                    format!("there is no warning or hint called {}", wording::quoted(word)),
                )
            };
            if is_error(word) && (word.contains('-') || list.len() == 1) {
                found.push(Diagnostic::warning(
                    UNKNOWN_LINT,
                    span,
                    format!("`{word}` is an error, and `;allow` only silences warnings and hints"),
                ));
            } else if let Some(near) = wording::nearest(word, lints.iter().copied()) {
                let fix = Fix::suggestion(format!("Change to {near}"), vec![Edit::replace(span, near)]);
                found.push(unknown().with_help(format!("did you mean `{near}`?")).with_fix(fix));
            } else if is_all_codes {
                found.push(unknown().with_help("`corelab explain` lists them"));
            }
        }
    }
    found
}

pub fn topic() -> Topic {
    Topic::new(
        UNKNOWN_LINT,
        TopicKind::Diagnostic(Severity::Warning),
        "`;allow` names no warning or hint",
        "The comment silences nothing. Its codes are those that `corelab explain` lists as warnings and hints.",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_that_stands_alone_reaches_the_next_line_of_code() {
        let text = ";allow a\n ;allow b\nx ;allow c\ny\n";
        let reaches = waivers(text).into_iter().map(|waiver| (waiver.code, waiver.reach.of(text).lines().count()));
        assert_eq!(Vec::from_iter(reaches), [("c".into(), 1), ("b".into(), 2), ("a".into(), 3)]);
    }

    #[test]
    fn a_misspelt_code_is_told_from_prose() {
        let topic = |word, severity| Topic::new(word, TopicKind::Diagnostic(severity), "", "");
        let said = |text| {
            let found =
                mistakes(text, || vec![topic("dies-alone", Severity::Warning), topic("too-long", Severity::Error)]);
            Vec::from_iter(found.into_iter().map(|found| found.help.unwrap_or(found.message)))
        };
        assert_eq!(said("x ;allow dies-alon because it must"), ["did you mean `dies-alone`?"]);
        assert_eq!(said(";allow dies-alone, no-such"), ["`corelab explain` lists them"]);
        assert_eq!(said(";allow too-long"), ["`too-long` is an error, and `;allow` only silences warnings and hints"]);
        assert_eq!(said("; allow a self-splitting bomb\n;allow dies-alone on purpose"), [""; 0]);
    }
}
