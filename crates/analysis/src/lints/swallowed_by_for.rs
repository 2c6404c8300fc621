use corelab_base::{Diagnostic, Edit, Fix, Severity, Span};
use corelab_redcode::expand::facts::Loop;
use corelab_redcode::syntax::outline::leading_length;
use corelab_redcode::syntax::token::{Keyword, Token};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "swallowed-by-for",
        summary: "the word `for` in a `FOR 0` comment block hides the code after the block",
        why: "Lines between `FOR 0` and `ROF` are skipped, so people use them for comments. But the word `for` near \
              the start of such a line still opens a new loop, which uses up the ROF. pMARS then silently skips the \
              rest of the file. Put a `;` before the line.",
        before: "jmp 0\nfor 0\nthanks for reading\nrof\ndat 1, 1",
        after: "jmp 0\nfor 0\n; thanks for reading\nrof\ndat 1, 1",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let outline = &context.assembly.outline;
    let warning = |(word, hidden): (Span, Span)| {
        let comment = Edit::insert(outline.lines[outline.line_at(word.start)].span.start, "; ");
        context
            .report(
                word,
                "this `for` opens a new loop that uses up the block's ROF, so the code after the block is skipped too",
            )
            .with_related(hidden, "this is the first line that is lost")
            .with_fix(Fix::suggestion("Make the line a comment", vec![comment]))
    };
    let word_and_hidden =
        |found| prose_for(context, found).and_then(|word| Some((word, first_hidden(context, word, found)?)));
    context.assembly.expansion.facts.loops.values().filter_map(word_and_hidden).map(warning).collect()
}

/// The FOR in a skipped loop that is an English word, if that left some loop open.
pub(super) fn prose_for(context: &Context, skipped: &Loop) -> Option<Span> {
    let (outline, expansion) = (&context.assembly.outline, &context.assembly.expansion);
    let is_prose = |word: &Span| {
        let tokens = outline.tokens(outline.line_at(word.start));
        let (labels, count) = tokens.split_at(leading_length(tokens));
        let is_unknown = |token: &Token| {
            token.name().is_some_and(|name| name.predefined().is_none() && expansion.symbols.lookup(name).is_none())
        };
        labels.len() > 2 || count.len() < 2 || count.iter().any(is_unknown)
    };
    let first = *skipped.skipped_fors.first()?;
    let is_open = skipped.rof.is_none() || expansion.facts.has_unclosed_loop;
    let prose = skipped.skipped_fors.iter().copied().find(is_prose);
    prose.or(skipped.rof.is_none().then_some(first)).filter(|_| is_open)
}

fn first_hidden(context: &Context, word: Span, skipped: &Loop) -> Option<Span> {
    let outline = &context.assembly.outline;
    let end = skipped.rof.map_or(outline.code.end, |rof| outline.line_at(rof.start) + 1);
    let operations = (outline.line_at(word.start)..end).map(|line| outline.tokens(line)).filter_map(|tokens| {
        let operation = &tokens[leading_length(tokens)..];
        Some((operation.first()?.keyword()?, operation))
    });
    let (keyword, operation) = operations.skip_while(|(keyword, _)| *keyword != Keyword::Rof).nth(1)?;
    (keyword != Keyword::End || operation.len() > 1).then_some(operation[0].span)
}
