//! One error for each name that has no definition, with the likeliest reason.

use corelab_base::{Diagnostic, Edit, Fix, Span, wording};

use super::{Assembly, definitions};
use crate::expand::symbols::Meaning;
use crate::syntax::names::{Name, Predefined};
use crate::syntax::outline::leading_length;
use crate::syntax::token::Token;

/// Looking for reasons takes a pass over the text for each name, so a flood of names gets none.
pub const MAX_EXPLAINED: usize = 30;

pub(super) fn errors(assembly: &Assembly) -> Vec<Diagnostic> {
    let expansion = &assembly.expansion;
    let mut errors: Vec<Diagnostic> = Vec::new();
    let mut blamed = std::collections::HashSet::new();
    // One `x&i` is one mistake, however many names it builds.
    let all = expansion.problems.undefined.values().filter(|place| !expansion.gave_up() && blamed.insert(place.span));
    for places in all.collect::<Vec<_>>().chunk_by(|one, other| one.kind == other.kind) {
        let first = places[0];
        let message = format!("{} is not defined", expansion.quoted(first));
        let mut error = Diagnostic::error("undefined-name", first.span, message);
        if let Some(name) = first.name().filter(|_| errors.len() < MAX_EXPLAINED) {
            error = explain(assembly, name, places, error);
        }
        error.related.extend(places[1..].iter().map(|place| (place.span, "it is also used here".to_owned())));
        errors.push(error);
    }
    errors
}

fn explain(assembly: &Assembly, name: Name, places: &[&Token], mut error: Diagnostic) -> Diagnostic {
    let expansion = &assembly.expansion;
    if name.predefined().is_some() {
        return error.with_help("an EQU that uses CURLINE must be defined above the line that uses the EQU");
    }
    if let Some((_, definition)) = expansion.symbols.all().find(|(_, definition)| definition.name == name) {
        let quoted = expansion.quoted(places[0]);
        if matches!(definition.meaning, Meaning::Counter(_)) {
            error.message = format!("{quoted} is a loop's counter, so it has no value outside that loop");
            let help = "to keep it as a label, give the loop a counter of its own, as in `top i FOR 3`";
            return error
                .with_related(definition.span, "FOR takes the last name before it as its counter")
                .with_help(help);
        }
        error.message = format!("{quoted} is used before it is defined");
        let help = "a FOR count can only use names that are defined above it, so move the definition up";
        return error.with_related(definition.span, "it is defined here").with_help(help);
    }
    if let Some(label) = expansion.facts.trailing_labels.iter().find(|label| label.name() == Some(name)) {
        let help = "a label needs an instruction after it; to name the cell after the code, write END after the label";
        return error.with_related(label.span, "no instruction follows this label, so it is ignored").with_help(help);
    }
    let text = expansion.names.text(name);
    let places: Vec<Span> = places.iter().map(|place| place.span).collect();
    if !suggest_nearest(assembly, text, &places, &mut error)
        && let Some(span) = unread_definition(assembly, name)
    {
        return error.with_related(span, "this line would define it, but the assembler skips the line");
    }
    if is_written(assembly, text, &places) {
        error.fixes.extend(definitions::fixes(assembly, text, places[0]));
    }
    error
}

/// Adds the help and the fix for a name that may be a misspelling of another, and says whether it may be.
pub fn suggest_nearest(assembly: &Assembly, name: &str, places: &[Span], diagnostic: &mut Diagnostic) -> bool {
    let expansion = &assembly.expansion;
    let defined = expansion.symbols.all().map(|(_, definition)| expansion.names.text(definition.name));
    let Some(near) = wording::nearest(name, defined.chain(Predefined::ALL.map(|(_, text)| text))) else { return false };
    let case = if near.eq_ignore_ascii_case(name) { " Letter case matters in names." } else { "" };
    diagnostic.help = Some(format!("did you mean `{near}`?{case}"));
    if is_written(assembly, name, places) {
        let edits = places.iter().map(|place| Edit::replace(*place, near)).collect();
        diagnostic.fixes.push(Fix::suggestion(format!("Write `{near}`"), edits));
    }
    true
}

/// A name that `&` built is written nowhere.
fn is_written(assembly: &Assembly, name: &str, places: &[Span]) -> bool {
    places.iter().all(|place| place.of(&assembly.text) == name)
}

/// The name as a label after END, outside the code, or in a skipped loop.
fn unread_definition(assembly: &Assembly, name: Name) -> Option<Span> {
    let unread = (0..assembly.outline.lines.len()).filter(|line| !assembly.expansion.facts.was_read[*line]);
    unread.map(|line| assembly.outline.tokens(line)).find_map(|tokens| {
        let (labels, rest) = tokens.split_at(leading_length(tokens));
        rest.first()?.keyword()?;
        labels.iter().find(|label| label.name() == Some(name)).map(|label| label.span)
    })
}
