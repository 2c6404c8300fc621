//! Diagnostics as people read them, drawn with ariadne.

use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ariadne::{Color, IndexType, Label, Report, ReportKind, Source};
use corelab_base::{Config, Diagnostic, Faulty, LineIndex, Position, Severity, Span, wording};
use corelab_ide::MAX_DIAGNOSTICS;

use crate::failure::Failure;
use crate::output;

/// How much of a line is shown before the place, and in all.
const LEAD: usize = 60;
const WIDTH: usize = 160;
const MAX_RELATED: usize = 4;

/// Draws its errors on stderr. Those of a `corelab.toml` are drawn once, however many sources it governs.
impl From<Faulty> for Failure {
    fn from(Faulty { path, text, errors }: Faulty) -> Self {
        static DRAWN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        if Config::is_at(&path) && !DRAWN.lock().unwrap_or_else(PoisonError::into_inner).insert(path.clone()) {
            return Self::REPORTED;
        }
        let colour = output::wants_colour(&std::io::stderr());
        let _ = std::io::stderr().write_all(&draw(&path, &text, errors.iter().take(MAX_DIAGNOSTICS), colour));
        if errors.len() > MAX_DIAGNOSTICS {
            output::note(format_args!("{} not shown", wording::counted(errors.len() - MAX_DIAGNOSTICS, "more error")));
        }
        Self::REPORTED
    }
}

pub fn draw<'a>(
    path: &Path,
    text: &str,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    colour: bool,
) -> Vec<u8> {
    let lines = LineIndex::new(text);
    let name = wording::printable(&output::shown(path));
    let diagnostics: Vec<&Diagnostic> = diagnostics.into_iter().collect();
    let is_short = |span: &Span| lines.span(lines.line_of(span.start)).len() <= WIDTH;
    let short_spans: Vec<Span> = diagnostics.iter().flat_map(|diagnostic| spans(diagnostic)).filter(is_short).collect();
    let shared = Excerpt::new(text, &lines, &short_spans);
    let mut drawn = Vec::new();
    for diagnostic in diagnostics {
        // A long line is clipped round the place, so it needs an excerpt of its own.
        let own = (!spans(diagnostic).iter().all(is_short)).then(|| Excerpt::new(text, &lines, &spans(diagnostic)));
        let at = lines.position(text, diagnostic.span.start);
        drawn.extend(draw_one(&name, at, own.as_ref().unwrap_or(&shared), diagnostic, colour).into_bytes());
    }
    drawn
}

fn spans(diagnostic: &Diagnostic) -> Vec<Span> {
    [diagnostic.span].into_iter().chain(diagnostic.related.iter().take(MAX_RELATED).map(|(span, _)| *span)).collect()
}

fn draw_one(name: &str, at: Position, excerpt: &Excerpt, diagnostic: &Diagnostic, colour: bool) -> String {
    let tint = match diagnostic.severity {
        Severity::Error => Color::Red,
        Severity::Warning => Color::Yellow,
        Severity::Hint => Color::Cyan,
    };
    let spans = spans(diagnostic);
    let place = |index: usize| (name, excerpt.ranges[&spans[index]].clone());

    let title = format!("{}[{}]", diagnostic.severity.name(), diagnostic.code);
    let (kind, paint) = (ReportKind::Custom(&title, tint), ariadne::Config::new().with_color(colour));
    let mut labels = vec![Label::new(place(0)).with_color(tint).with_message(pointer(diagnostic))];
    for (index, (_, message)) in diagnostic.related.iter().take(MAX_RELATED).enumerate() {
        labels.push(Label::new(place(index + 1)).with_color(Color::Blue).with_message(wording::printable(message)));
    }
    // Out of order, ariadne would start a second frame for the same file.
    let mut ordered: Vec<_> = spans.iter().zip(labels).collect();
    ordered.sort_by_key(|(span, _)| span.start);
    let mut report = Report::build(kind, place(0))
        .with_config(paint.with_index_type(IndexType::Byte).with_tab_width(8))
        .with_message(wording::printable(&diagnostic.message))
        .with_labels(ordered.into_iter().map(|(_, label)| label));
    report.with_helps(diagnostic.help.as_deref().map(wording::printable));
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = report.finish().write((name, &excerpt.source), &mut bytes);

    // Ariadne colours a custom title even when told not to, and counts columns in the clipped line.
    let drawn = String::from_utf8_lossy(&bytes);
    let mut rows: Vec<String> = drawn.lines().map(|row| row.trim_end().to_owned()).collect();
    if !colour {
        rows[0] = format!("{title}: {}", wording::printable(&diagnostic.message));
    }
    if let Some(row) = rows.get_mut(1)
        && let Some((start, end)) = row.rfind(&format!(" {name}:")).zip(row.rfind(' '))
        && start < end
    {
        row.replace_range(start + 1..end, &format!("{name}:{}:{}", at.line, at.column));
    }
    rows.join("\n") + "\n"
}

/// Ariadne underlines only a label that has a message.
fn pointer(diagnostic: &Diagnostic) -> String {
    match diagnostic.fixes.first() {
        Some(fix) => format!("{}: {}", if fix.is_safe { "--fix" } else { "try" }, wording::printable(&fix.title)),
        None => "here".to_owned(),
    }
}

/// The lines that a report shows, clipped and made printable, with empty lines standing in between.
struct Excerpt {
    source: Source<String>,
    /// Where each span of the text lies in it.
    ranges: HashMap<Span, Range<usize>>,
}

impl Excerpt {
    fn new(text: &str, lines: &LineIndex, spans: &[Span]) -> Self {
        let mut spans = spans.to_vec();
        spans.sort_by_key(|span| lines.line_of(span.start));
        let (mut shown, mut ranges, mut written) = (String::new(), HashMap::new(), 0);
        for on_one_line in spans.chunk_by(|a, b| lines.line_of(a.start) == lines.line_of(b.start)) {
            let number = lines.line_of(on_one_line[0].start);
            shown.push_str(&"\n".repeat(number - written));
            written = number;
            let line = lines.span(number);
            let window = window(text, line, on_one_line[0].start.min(line.end));
            if window.start > line.start {
                shown.push('…');
            }
            let base = shown.len();
            let moved = |offset: usize| {
                let offset = text.floor_char_boundary(offset.clamp(window.start, window.end));
                base + wording::printable(&text[window.start..offset]).len()
            };
            shown.push_str(&wording::printable(window.of(text)));
            // The last character also gives an empty span something to point at.
            shown.push(if window.end < line.end { '…' } else { ' ' });
            for span in on_one_line {
                let start = moved(span.start);
                ranges.insert(*span, start..moved(span.end).max(shown.ceil_char_boundary(start + 1)));
            }
        }
        Self { source: Source::from(shown), ranges }
    }
}

fn window(text: &str, line: Span, focus: usize) -> Span {
    if line.len() <= WIDTH {
        return line;
    }
    let start = text.floor_char_boundary(focus.saturating_sub(LEAD).max(line.start));
    Span::new(start, text.floor_char_boundary((start + WIDTH).min(line.end)))
}
