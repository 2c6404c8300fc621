use corelab_ide::{Topic, TopicKind};
use corelab_source::wording::nearest;
use corelab_source::{Diagnostic, Edit, Fix, Severity, Span};

use crate::Assembly;
use crate::expect::{Judged, Outcome};
use crate::syntax::claim::OPENING_WORDS;
use crate::syntax::outline::{Directive, DirectiveKind};
use crate::vocabulary::Explanation;

const FAILED: Explanation = Explanation {
    code: "expectation-failed",
    summary: "an `;expect` claim does not hold",
    why: "The message says what happened instead. `corelab test` gives the command that opens that moment in the \
          debugger. A claim about a score is judged only by `test`, and when an editor scores a saved file.",
    before: "jmp 0\nclear mov 2, >1\n;expect reaches clear",
    after: "spl 0\nclear mov 2, >1\n;expect reaches clear",
};

const MALFORMED: Explanation = Explanation {
    code: "bad-expectation",
    summary: "an `;expect` claim cannot be read",
    why: "It is not run, and `corelab test` counts it as failed. The warrior assembles all the same. A comment whose \
          first word is none of a claim's is prose; it gets a hint if that word is nearly one of them.",
    before: "top jmp top\n;expect reaches tip",
    after: "top jmp top\n;expect reaches top",
};

const UNFINISHED: &str = "expectation-unfinished";

pub fn topics() -> [Topic; 3] {
    let unfinished = Topic::new(
        UNFINISHED,
        TopicKind::Diagnostic(Severity::Hint),
        "an `;expect` claim was not run to its end",
        "`check` and the editors give a file's claims six million steps together, and a condition counts as two. \
         `corelab test` has no limit.",
    );
    [FAILED.topic(Severity::Warning), MALFORMED.topic(Severity::Warning), unfinished]
}

pub fn malformed(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Diagnostic::warning(MALFORMED.code, span, message).into()
}

pub fn failed(span: Span, message: &str) -> Diagnostic {
    Diagnostic::warning(FAILED.code, span, message)
}

pub fn check(assembly: &Assembly, judged: &[Judged]) -> Vec<Diagnostic> {
    let of_claim = |Judged { span, outcome, .. }: &Judged| match outcome {
        Outcome::Failed(failure) => Some(match failure.blamed.and_then(|index| assembly.span_of(index)) {
            Some(blamed) => failed(*span, &failure.message).with_related(blamed, "it happens here"),
            None => failed(*span, &failure.message),
        }),
        Outcome::Malformed(mistake) => Some((**mistake).clone()),
        Outcome::OutOfBudget => {
            Some(Diagnostic::hint(UNFINISHED, *span, "this claim ran out of budget; `corelab test` runs it"))
        }
        Outcome::Passed(_) | Outcome::Score(_) => None,
    };
    judged.iter().filter_map(of_claim).collect()
}

/// Comments that were probably meant as claims.
pub fn near_misses(assembly: &Assembly) -> impl Iterator<Item = Diagnostic> {
    let prose = assembly.outline.directives(DirectiveKind::Expect).filter(|(_, directive)| directive.claim.is_none());
    prose.filter_map(|(_, directive)| near_miss(directive, &assembly.text))
}

fn near_miss(Directive { value, .. }: &Directive, text: &str) -> Option<Diagnostic> {
    let word = value.of(text).split(|next: char| !next.is_ascii_alphabetic()).next().filter(|word| word.len() > 3)?;
    let stem = || OPENING_WORDS.into_iter().find(|opening| opening.starts_with(&word.to_ascii_lowercase()));
    let (near, span) = (nearest(word, OPENING_WORDS).or_else(stem)?, Span::new(value.start, value.start + word.len()));
    let hint = Diagnostic::new(Severity::Hint, MALFORMED.code, span, "this is read as prose, and not as a claim");
    let fix = Fix::suggestion(format!("Change to {near}"), vec![Edit::replace(span, near)]);
    Some(hint.with_help(format!("did you mean `{near}`?")).with_fix(fix))
}
