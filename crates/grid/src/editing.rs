//! The editor features that work alike in both puzzles.

use corelab_base::{Edit, Span, content_lines, line_ending, trimmed};
use corelab_ide::{Analysis, Completion, CompletionKind, InlayHint, Lens, LensAction, Topic};

/// Edits that give each line the code that `tidy` makes of it, if any, and one blank before its comment.
pub fn format_lines(text: &str, mut tidy: impl FnMut(Span) -> Option<String>) -> Vec<Edit> {
    let edit = |(line, code, comment): (Span, Span, Option<Span>)| {
        let formatted = match comment {
            Some(comment) if code.is_empty() => text[line.start..comment.end].to_owned(),
            None if code.is_empty() => String::new(),
            Some(comment) => format!("{} {}", tidy(code)?, comment.of(text)),
            None => tidy(code)?,
        };
        (formatted != line.of(text)).then(|| Edit::replace(line, formatted))
    };
    content_lines(text).filter_map(edit).collect()
}

/// An edit that adds `lines` below the last line of code.
pub fn append(text: &str, lines: &[String]) -> Edit {
    let end = content_lines(text).filter(|(_, code, _)| !code.is_empty()).last().map_or(0, |(line, ..)| line.end);
    let newline = line_ending(text);
    Edit::insert(end, lines.iter().map(|line| format!("{newline}{line}")).collect::<String>())
}

/// What running the file comes to, shown behind `place`.
pub fn outcome_hint(file: &dyn Analysis, place: Option<Span>) -> Vec<InlayHint> {
    let (Some(place), Ok(report)) = (place, file.run(None)) else { return Vec::new() };
    vec![InlayHint::outcome(place.end, report.succeeded, &report.summary)]
}

pub fn run_and_debug(keyword: Option<Span>) -> Vec<Lens> {
    let lenses = |span| [LensAction::Run, LensAction::Debug].map(|action| Lens { span, action, task: None });
    keyword.into_iter().flat_map(lenses).collect()
}

/// The start of a word that the cursor ends, if nothing else comes before it on its line.
pub fn keyword_being_typed(text: &str, offset: usize) -> Option<Span> {
    let line_start = text[..offset].rfind(['\r', '\n']).map_or(0, |end| end + 1);
    let typed = Span::new(trimmed(text, Span::new(line_start, offset)).start, offset);
    typed.of(text).chars().all(|character| character.is_ascii_alphabetic()).then_some(typed)
}

pub fn completion(topic: Topic, kind: CompletionKind, span: Span) -> Completion {
    Completion { markdown: Some(topic.markdown()), label: topic.word, kind, span, detail: topic.summary, snippet: None }
}
