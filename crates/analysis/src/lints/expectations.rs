use corelab_base::{Diagnostic, Edit, Fix, Severity, Span};
use corelab_ide::{Topic, TopicKind};
use corelab_redcode::Assembly;
use corelab_redcode::syntax::claim::nearest_opening;
use corelab_redcode::syntax::outline::{Directive, DirectiveKind};

use crate::expect::{Judged, Judgement};
use crate::vocabulary::Explanation;

pub const FAILED: Explanation = Explanation {
    code: "expectation-failed",
    summary: "an `;expect` claim does not hold",
    why: "A claim is a test, written in a comment. The message says what it asked for and what happened instead, and \
          `corelab test` prints a command that opens that moment in the debugger. `check` and the editors also try \
          changing one word of the code, and offer a change that makes the claim hold and costs no points. A claim about \
          a score is judged only by `test`, and when an editor scores a saved file.",
    before: "jmp 0\nclear mov 2, >1\n;expect reaches clear",
    after: "spl 0\nclear mov 2, >1\n;expect reaches clear",
};

const MALFORMED: Explanation = Explanation {
    code: "bad-expectation",
    summary: "an `;expect` claim cannot be read",
    why: "The claim is not checked, and `corelab test` counts it as failed. The warrior still assembles. An `;expect` \
          comment that does not start with a claim's word is an ordinary comment, unless the rest of it looks like a \
          claim: `survive 9000` is taken as a misspelt `survives 9000`.",
    before: "top jmp top\n;expect reaches tip",
    after: "top jmp top\n;expect reaches top",
};

const UNFINISHED: &str = "expectation-unfinished";

pub fn topics() -> [Topic; 3] {
    let unfinished = Topic::new(
        UNFINISHED,
        TopicKind::Diagnostic(Severity::Hint),
        "an `;expect` claim was not judged",
        "To stay quick, `check` and the editors run a file's claims for at most six million cycles in all, and allow as \
         much time again for their conditions. `check` also plays no battles, so it cannot judge a claim about a score. \
         Run `corelab test` to judge every claim.",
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
        Judgement::Failed(failure) => Some(match failure.blamed.and_then(|index| assembly.span_of(index)) {
            Some(blamed) => failed(*span, &failure.message).with_related(blamed, "it happens here"),
            None => failed(*span, &failure.message),
        }),
        Judgement::Malformed(mistake) => Some((**mistake).clone()),
        Judgement::OutOfBudget => Some(Diagnostic::hint(
            UNFINISHED,
            *span,
            "this claim takes too long to judge here; `corelab test` judges it",
        )),
        Judgement::Passed(_) | Judgement::Score(_) => None,
    };
    judged.iter().filter_map(of_claim).collect()
}

pub fn unplayed_scores(judged: &[Judged]) -> impl Iterator<Item = Diagnostic> {
    let message = "this claim is not judged here, since a score takes whole matches; `corelab test` judges it";
    let scores = judged.iter().filter(|judged| matches!(judged.outcome, Judgement::Score(_)));
    scores.map(move |judged| Diagnostic::hint(UNFINISHED, judged.span, message))
}

/// With a fix that puts `meant` in place of the word that it blames.
pub fn suggesting(diagnostic: Diagnostic, meant: &str) -> Diagnostic {
    let fix = Fix::suggestion(format!("Change to {meant}"), vec![Edit::replace(diagnostic.span, meant)]);
    diagnostic.with_help(format!("did you mean `{meant}`?")).with_fix(fix)
}

/// Prose that may have been meant as a claim, since it starts nearly as one does, and names a number.
pub fn near_misses(assembly: &Assembly) -> impl Iterator<Item = Diagnostic> {
    let prose = assembly.outline.directives(DirectiveKind::Expect).filter(|(_, directive)| directive.claim.is_none());
    prose.filter_map(|(_, directive)| near_miss(directive, &assembly.text))
}

fn near_miss(Directive { value, .. }: &Directive, text: &str) -> Option<Diagnostic> {
    let prose = value.of(text);
    let word = prose.split(|next: char| !next.is_ascii_alphabetic()).next()?;
    let span = Span::new(value.start, value.start + word.len());
    let hint = Diagnostic::hint(MALFORMED.code, span, "this is read as an ordinary comment, not as a claim");
    if word.eq_ignore_ascii_case("wins") {
        return Some(hint.with_help("to have it tested, write `wins >= N against PATH`, where N is a percentage"));
    }
    let meant = nearest_opening(word).filter(|_| prose.contains(|letter: char| letter.is_ascii_digit()))?;
    Some(suggesting(hint, meant))
}
