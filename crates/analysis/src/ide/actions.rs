//! Rewrites that keep the warrior as it is. Each is assembled before it is offered.

use corelab_base::{Edit, Fix, Span, line_ending};
use corelab_redcode::Assembly;
use corelab_redcode::syntax::outline::DirectiveKind;
use corelab_redcode::syntax::token::Kind;

use super::hints::implied_modifiers;

pub fn actions(assembly: &Assembly, span: Span) -> Vec<Fix> {
    let outline = &assembly.outline;
    let lines = outline.lines[outline.line_at(span.start)].span.join(outline.lines[outline.line_at(span.end)].span);
    let mut fixes = modifiers(assembly, lines);
    fixes.extend(label_for_number(assembly, span));
    fixes.extend(header(assembly, lines));
    fixes.retain(|fix| !fix.edits.is_empty() && assembly.after(&fix.edits).is_some());
    fixes
}

fn modifiers(assembly: &Assembly, lines: Span) -> Vec<Fix> {
    let all: Vec<Edit> =
        implied_modifiers(assembly).into_iter().map(|(opcode, text)| Edit::insert(opcode.end, text)).collect();
    let here: Vec<Edit> = all.iter().filter(|edit| lines.contains(edit.span)).cloned().collect();
    let title = match &here[..] {
        [] => return Vec::new(),
        [only] => format!("Write the implied modifier `{}`", only.text),
        _ => "Write the implied modifiers".to_owned(),
    };
    let others = (all.len() > here.len()).then(|| Fix::safe("Write every implied modifier in the file", all));
    [Fix::safe(title, here)].into_iter().chain(others).collect()
}

/// A label keeps pointing at its cell when lines are added, and a number does not.
fn label_for_number(assembly: &Assembly, span: Span) -> Option<Fix> {
    let [index] = assembly.made_by(assembly.outline.line_at(span.start))[..] else { return None };
    assembly.image.encoded[index].operands.iter().find_map(|operand| {
        let evaluation = &assembly.expansion.evaluations[operand.evaluation?];
        let written = assembly.expansion.trace.span_of(&evaluation.tokens).filter(|written| written.meets(span))?;
        let is_number = written.of(&assembly.text).parse::<i64>().is_ok();
        let is_address = operand.mode.is_none_or(|mode| mode.kind != Kind::Symbol('#'));
        let (label, _) = assembly.labels().find(|(_, at)| *at as i64 - index as i64 == evaluation.value)?;
        (is_number && is_address)
            .then(|| Fix::safe(format!("Write the label `{label}`"), vec![Edit::replace(written, label)]))
    })
}

/// On the first line, the directives that a hill wants and the file lacks.
fn header(assembly: &Assembly, lines: Span) -> Option<Fix> {
    let (outline, end) = (&assembly.outline, line_ending(&assembly.text));
    let wanted = [
        (DirectiveKind::Redcode, format!(";redcode-{}", assembly.hill().name)),
        (DirectiveKind::Name, format!(";name {}", assembly.name())),
        (DirectiveKind::Author, format!(";author {}", assembly.author())),
        (DirectiveKind::Assert, format!(";assert CORESIZE=={}", assembly.core_size())),
    ];
    let missing = wanted.into_iter().filter(|(kind, _)| outline.directives(*kind).next().is_none());
    let text: String = missing.map(|(_, line)| line + end).collect();
    let is_at_top = lines.meets(outline.lines[outline.code.start.saturating_sub(1)].span);
    let edit = Edit::insert(outline.lines.get(outline.code.start)?.span.start, &text);
    (is_at_top && !text.is_empty() && assembly.rejected_tag.is_none())
        .then(|| Fix::safe("Add the missing header lines", vec![edit]))
}
