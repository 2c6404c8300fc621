use std::collections::BTreeMap;
use std::ops::Range;

use corelab_base::{Diagnostic, Edit, Fix, Severity, wording};
use corelab_redcode::expand::{Evaluation, Role};
use corelab_redcode::syntax::parser;
use corelab_redcode::syntax::token::{self, Kind, UseId};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "equ-precedence",
        summary: "an EQU without parentheses gives an unexpected value here",
        why: "EQU pastes in text and adds no parentheses, so `gap*2` below is `3+4*2`, which is 11 and not 14. \
              corelab warns only where parentheses would change the code. If the warrior was tuned with the value as \
              it is, write that value out, or add `;allow equ-precedence` to the line.",
        before: "gap equ 3+4\njmp 0, gap*2",
        after: "gap equ (3+4)\njmp 0, gap*2",
    },
    check,
};

/// Each try parses the whole expression again.
const MAX_TRIED_TOKENS: usize = 200_000;

fn check(context: &Context) -> Vec<Diagnostic> {
    let (mut found, mut tried) = (Vec::new(), 0);
    for evaluation in context.assembly.expansion.evaluations.iter().filter(|evaluation| evaluation.role != Role::Assert)
    {
        let uses = uses(context, evaluation, &mut tried);
        for (id, range) in uses.into_iter().filter(|(_, range)| range.len() > 2) {
            if tried > MAX_TRIED_TOKENS {
                return found;
            }
            tried += evaluation.tokens.len();
            let other = parenthesised(evaluation, range.clone());
            let other = other.filter(|other| evaluation.differs_from(*other, context.assembly.core_size()));
            found.extend(other.map(|other| warning(context, evaluation, id, range, other)));
        }
    }
    found
}

/// The tokens that each use of an EQU gave.
fn uses(context: &Context, evaluation: &Evaluation, tried: &mut usize) -> BTreeMap<UseId, Range<usize>> {
    let mut ranges = BTreeMap::new();
    for (index, token) in evaluation.tokens.iter().enumerate() {
        for (id, _) in context.assembly.expansion.trace.uses(token.via) {
            ranges.entry(id).or_insert(index..index).end = index + 1;
            *tried += 1;
        }
    }
    // An EQU that only names another is no second mistake.
    let mut last = 0..0;
    ranges.retain(|_, range| std::mem::replace(&mut last, range.clone()) != *range);
    ranges
}

fn parenthesised(evaluation: &Evaluation, range: Range<usize>) -> Option<i64> {
    if evaluation.expression.parts().any(|part| part.tokens == range) {
        return None;
    }
    let mut tokens = evaluation.tokens.clone();
    parser::parse(&tokens[range.clone()]).ok()?;
    tokens.insert(range.end, tokens[0].as_kind(Kind::Symbol(')')));
    tokens.insert(range.start, tokens[0].as_kind(Kind::Symbol('(')));
    parser::parse(&tokens).ok()?.evaluate(&mut evaluation.registers()).ok()
}

fn warning(context: &Context, evaluation: &Evaluation, id: UseId, range: Range<usize>, other: i64) -> Diagnostic {
    let expansion = &context.assembly.expansion;
    let used = expansion.trace.get(id);
    let equ = expansion.symbols.get(used.equ);
    let shown = |tokens| wording::quoted(&token::render(tokens, &expansion.names));
    let (name, text, whole) =
        (expansion.names.text(equ.name), shown(&evaluation.tokens[range]), shown(&evaluation.tokens));
    let message = format!("`{name}` is {text} with no parentheses, so {whole} is {}, not {other}", evaluation.value);
    let edits = vec![Edit::insert(used.span.start, "("), Edit::insert(used.span.end, ")")];
    context
        .report(used.span, message)
        .with_related(equ.span, "it is defined here")
        .with_fix(Fix::suggestion(format!("Put it in parentheses, to get {other}"), edits))
}
