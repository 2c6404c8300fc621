use corelab_base::{Diagnostic, Edit, Fix, Severity, Span};
use corelab_redcode::expand::facts::LabelLine;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "duplicate-label",
        summary: "a label is defined twice, so pMARS drops the whole second line",
        why: "The instruction on the second line is left out, so every distance across it is one less than it looks. \
              Rename one of the labels. Inside a FOR loop, a plain label is defined again each time round; write \
              `name&counter` to give each pass its own.",
        before: "top jmp 0\ntop dat 1, 1",
        after: "top jmp 0\nbomb dat 1, 1",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let lines = context.assembly.expansion.facts.label_lines.values();
    // In `jpm top`, the mistake is not the second `top`.
    let plain = lines.filter(|line| line.duplicate.is_some() && super::stray_labels::misspelt(context, line).is_none());
    plain.filter_map(|line| dropped(context, line)).collect()
}

fn dropped(context: &Context, line: &LabelLine) -> Option<Diagnostic> {
    let (expansion, (word, first)) = (&context.assembly.expansion, line.duplicate?);
    let (name, first) = (expansion.quoted(&word), expansion.symbols.get(first).span);
    if first == word.span {
        let message = format!("{name} is defined again in each pass, so pMARS drops this line from all but the first");
        return Some(context.report(word.span, message).with_help("to name the first pass, put it before the counter"));
    }
    let colon = usize::from(context.assembly.text[word.span.end..].starts_with(':'));
    let label = Span::new(word.span.start, word.span.end + colon);
    let fix =
        Fix::suggestion("Remove the label, and keep the line", vec![Edit::replace(label, " ".repeat(label.len()))]);
    let warning = context.report(word.span, format!("{name} is already defined, so pMARS drops this whole line"));
    Some(warning.with_related(first, "it is first defined here").with_fix(fix))
}
