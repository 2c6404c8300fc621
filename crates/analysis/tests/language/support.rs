use corelab_analysis::Redcode;
use corelab_base::{Diagnostic, Document, LineIndex, Span};
use corelab_ide::{Analysis, Extent, analyze, checked_diagnostics};
use corelab_redcode::{Options, assemble};

pub fn language() -> Redcode {
    Redcode::new(Options::default())
}

pub fn analysis(text: &str) -> Box<dyn Analysis> {
    analyze(&language(), Document::from_text(text))
}

/// `$0` marks the cursor.
pub fn at_cursor(marked: &str) -> (Box<dyn Analysis>, usize) {
    (analysis(&marked.replacen("$0", "", 1)), marked.find("$0").unwrap())
}

pub fn diagnostics(text: &str) -> Vec<Diagnostic> {
    checked_diagnostics(&*analysis(text), Extent::Warnings)
}

/// With the marks that only editors show.
pub fn editor_codes(text: &str) -> Vec<&'static str> {
    checked_diagnostics(&*analysis(text), Extent::Everything).iter().map(|diagnostic| diagnostic.code).collect()
}

pub fn codes(text: &str) -> Vec<&'static str> {
    diagnostics(text).iter().map(|diagnostic| diagnostic.code).collect()
}

/// The load file on one line, or the codes of the errors.
pub fn code_with(text: &str, options: &Options) -> String {
    let assembly = assemble(text, options);
    let Some(warrior) = assembly.warrior() else {
        return assembly.errors().iter().map(|error| error.code).collect::<Vec<_>>().join(" ");
    };
    let code: Vec<String> = warrior.code.iter().map(|line| line.display(assembly.hill().settings.core_size)).collect();
    code.join(" / ") + &if warrior.start == 0 { String::new() } else { format!(" (start {})", warrior.start) }
}

pub fn code(text: &str) -> String {
    code_with(text, &Options::default())
}

/// `text` with brackets round each span.
pub fn marked(text: &str, spans: impl IntoIterator<Item = Span>) -> String {
    let edits: Vec<_> =
        spans.into_iter().map(|span| corelab_base::Edit::replace(span, format!("[{}]", span.of(text)))).collect();
    corelab_base::apply_edits(text, &edits)
}

/// A text and what is said about it, as a person would read them.
pub fn shown(text: &str) -> String {
    let lines = LineIndex::new(text);
    let mut shown: String = text.lines().map(|line| format!("| {line}\n")).collect();
    let place = |span: Span| format!("{}:`{}`", lines.line_of(span.start) + 1, span.of(text));
    for found in diagnostics(text) {
        shown += &format!("{}[{}] {} {}\n", found.severity.name(), found.code, place(found.span), found.message);
        shown.extend(found.related.iter().map(|(span, message)| format!("    {} {message}\n", place(*span))));
        shown.extend(found.help.iter().map(|help| format!("    help: {help}\n")));
        shown.extend(
            found.fixes.iter().map(|fix| format!("    {}: {}\n", if fix.is_safe { "fix" } else { "offer" }, fix.title)),
        );
    }
    shown
}
