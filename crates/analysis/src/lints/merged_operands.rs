use corelab_base::{Diagnostic, Edit, Fix, Severity};
use corelab_redcode::assemble::gaps;
use corelab_redcode::expand::{Evaluation, Role};
use corelab_redcode::syntax::token::Kind;

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "merged-operands",
        summary: "a comma is missing, so two operands are read as one",
        why: "Spaces mean nothing in an expression, so without a comma `5 -1` is 4, `5 <7` is a comparison, and `1 2` \
              is 12. corelab warns when the only operand has a space before one of `+ - * < >` and none after it, or \
              when digits join across a space.",
        before: "jmp 0 <7",
        after: "jmp 0, <7",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let evaluations =
        context.assembly.expansion.evaluations.iter().filter(|evaluation| evaluation.role != Role::Assert);
    evaluations
        .filter_map(|evaluation| joined_digits(context, evaluation).or_else(|| merged(context, evaluation)))
        .collect()
}

fn joined_digits(context: &Context, evaluation: &Evaluation) -> Option<Diagnostic> {
    let token = evaluation.tokens.iter().find(|token| token.is_joined)?;
    let Kind::Number { value, .. } = token.kind else { return None };
    let warning = context.report(token.span, format!("with no comma, these numbers join to make {value}"));
    let blank =
        token.span.of(&context.assembly.text).find([' ', '\t']).filter(|_| evaluation.role == Role::LoneOperand);
    Some(blank.into_iter().fold(warning, |warning, blank| warning.with_fix(insert_comma(token.span.start + blank))))
}

fn merged(context: &Context, evaluation: &Evaluation) -> Option<Diagnostic> {
    if evaluation.role != Role::LoneOperand {
        return None;
    }
    let (trace, tokens) = (&context.assembly.expansion.trace, &evaluation.tokens);
    // The spacing inside an EQU's text says nothing about this line.
    let gap = gaps(tokens).into_iter().find(|gap| trace.site(&tokens[gap - 1]) != trace.site(&tokens[*gap]))?;
    let message = format!("with no comma, this is one operand with the value {}", evaluation.value);
    let fix = insert_comma(trace.site(&tokens[gap - 1]).end);
    Some(
        context
            .report(trace.span_of(tokens)?, message)
            .with_help("if you meant one operand, put a space on both sides of the operator, or on neither")
            .with_fix(fix),
    )
}

fn insert_comma(offset: usize) -> Fix {
    Fix::suggestion("Insert a comma", vec![Edit::insert(offset, ",")])
}
