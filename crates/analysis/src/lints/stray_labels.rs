use std::collections::HashSet;

use corelab_base::{Diagnostic, Edit, Fix, Severity};
use corelab_redcode::expand::facts::LabelLine;
use corelab_redcode::expand::nearest_keyword;
use corelab_redcode::syntax::token::{self, Token};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "stray-labels",
        summary: "a misspelt opcode or a line of prose is taken as labels",
        why: "Any word that is not an opcode is taken as a label, so such a line gives no error; it just makes no \
              instruction. corelab warns about a line with no opcode if it has two or more unused labels, or one that \
              looks like an opcode.",
        before: "top nop 0\njpm top",
        after: "top nop 0\njmp top",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let lines = context.assembly.expansion.facts.label_lines.values();
    lines.filter_map(|line| misspelt(context, line).or_else(|| prose(context, line))).collect()
}

/// The words that either warning is about.
pub(super) fn blamed_words(context: &Context) -> HashSet<corelab_base::Span> {
    let lines = context.assembly.expansion.facts.label_lines.values();
    let blamed = lines.filter(|line| misspelt(context, line).is_some() || prose(context, line).is_some());
    blamed.flat_map(|line| &line.labels).map(|word| word.span).collect()
}

fn is_unused(context: &Context, word: &Token) -> bool {
    !word.name().is_some_and(|name| context.is_referred_to(name))
}

pub(super) fn misspelt(context: &Context, line: &LabelLine) -> Option<Diagnostic> {
    let (expansion, text) = (&context.assembly.expansion, &context.assembly.text);
    let words = line.labels.len() + usize::from(line.duplicate.is_some());
    let (word, near) = line.labels.iter().enumerate().find_map(|(position, word)| {
        let is_bare = is_unused(context, word) && !text[word.span.end..].starts_with(':');
        let (_, near) = nearest_keyword(expansion.name_of(word)).filter(|_| is_bare)?;
        // At the margin, a lone `top` or `move` is a label like any other.
        let is_shuffled =
            near.len() == word.span.len() && near.chars().all(|letter| expansion.name_of(word).contains(letter));
        let looks_like_code = word.follows_blank || position + 1 < words || is_shuffled;
        (looks_like_code && words <= position + 3 && position < 2).then_some((word, near))
    })?;
    let message = format!(
        "{} is not an opcode, so pMARS takes it as a label and this line makes no instruction",
        expansion.quoted(word)
    );
    let fix = Fix::suggestion(format!("Write `{near}`"), vec![Edit::replace(word.span, &near)]);
    Some(context.report(word.span, message).with_help(format!("did you mean `{near}`?")).with_fix(fix))
}

fn prose(context: &Context, line: &LabelLine) -> Option<Diagnostic> {
    let unused = line.labels.iter().filter(|word| is_unused(context, word)).count();
    let span = token::span_of(&line.labels).filter(|_| unused >= 2)?;
    let fix = Fix::suggestion("Make the line a comment", vec![Edit::insert(span.start, "; ")]);
    Some(context.report(span, "this line has no opcode, so pMARS takes its words as labels").with_fix(fix))
}
