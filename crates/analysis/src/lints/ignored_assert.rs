use corelab_base::{Diagnostic, Severity, Span, wording};
use corelab_redcode::assemble::undefined::{MAX_EXPLAINED, suggest_nearest};
use corelab_redcode::expand::facts::InvalidAssert;
use corelab_redcode::syntax::names::Name;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Hint,
    explanation: Explanation {
        code: "ignored-assert",
        summary: "an `;assert` cannot be evaluated, so pMARS ignores it",
        why: "An `;assert` checks a condition, such as the size of the core, when the warrior is assembled. This one \
              checks nothing: it is not an expression, divides by zero, or uses a name that is not defined above it.",
        before: ";assert coresize==8000\njmp 0",
        after: ";assert CORESIZE==8000\njmp 0",
    },
    check,
};

const IGNORED: &str = "pMARS ignores this assert";
const MAX_NAMED: usize = 5;

fn check(context: &Context) -> Vec<Diagnostic> {
    let asserts = context.assembly.expansion.facts.invalid_asserts.iter().enumerate();
    let hints = asserts.filter_map(|(index, (line, reason))| {
        let assert = context.assembly.outline.lines[*line].directive.as_ref()?;
        let span = assert.keyword.join(assert.value);
        Some(match reason {
            InvalidAssert::Empty => context.report(span, format!("{IGNORED}, because it is empty")),
            InvalidAssert::Mistake(mistake) => {
                context.report(span, format!("{IGNORED}, because it cannot evaluate it: {mistake}"))
            }
            InvalidAssert::Undefined(places) => {
                let hint = context.report(span, format!("{IGNORED}, because {}", not_defined(context, places)));
                if index < MAX_EXPLAINED { explain_first(context, places, hint) } else { hint }
            }
        })
    });
    hints.map(Diagnostic::as_dead_code).collect()
}

fn not_defined(context: &Context, places: &[(Span, Name)]) -> String {
    let mut names = Vec::new();
    for (_, name) in places {
        if names.len() < MAX_NAMED && !names.contains(name) {
            names.push(*name);
        }
    }
    let quoted = names.iter().map(|name| wording::quoted(context.assembly.expansion.names.text(*name)));
    format!("{} {} not defined above it", wording::listed(quoted), if names.len() == 1 { "is" } else { "are" })
}

fn explain_first(context: &Context, places: &[(Span, Name)], mut hint: Diagnostic) -> Diagnostic {
    let (expansion, (_, name)) = (&context.assembly.expansion, places[0]);
    let text = expansion.names.text(name);
    if let Some(id) = expansion.symbols.lookup(name) {
        return hint
            .with_related(expansion.symbols.get(id).span, "it is defined here")
            .with_help(format!("move the assert below the definition of {}", wording::quoted(text)));
    }
    let spans: Vec<Span> = places.iter().filter(|(_, other)| *other == name).map(|(span, _)| *span).collect();
    suggest_nearest(context.assembly, text, &spans, &mut hint);
    hint
}
