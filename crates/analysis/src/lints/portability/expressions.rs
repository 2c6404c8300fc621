//! Expressions that pMARS groups otherwise than the rules of precedence say.

use std::iter::Peekable;

use corelab_base::{Diagnostic, Edit, Fix, Order};
use corelab_redcode::expand::{Evaluation, Role};
use corelab_redcode::syntax::expression::{Expression, Level, Node, Operator, Registers, apply_prefix};

use crate::lints::Context;

pub(super) fn check(context: &Context) -> Vec<Diagnostic> {
    // The shortest such expression is `a+b*c==d`.
    let long_enough = context.assembly.expansion.evaluations.iter().filter(|evaluation| evaluation.tokens.len() >= 7);
    long_enough.filter_map(|evaluation| warning(context, evaluation)).collect()
}

fn warning(context: &Context, evaluation: &Evaluation) -> Option<Diagnostic> {
    let mut old = OldPmars {
        registers: evaluation.registers(),
        rejects: false,
        regrouped: Vec::new(),
        regrouped_comparison: false,
    };
    let value = old.value(&evaluation.expression);
    let differs = value.is_none_or(|value| evaluation.differs_from(value, context.assembly.core_size()));
    let message = match (evaluation.role, value) {
        (Role::Assert, _) if old.rejects => {
            "pMARS cannot read `==` straight after a sum and a product, and ignores this assert".to_owned()
        }
        _ if old.rejects => "pMARS rejects `==` straight after a sum and a product".to_owned(),
        _ if !differs => return None,
        _ if old.regrouped_comparison => "pMARS may group this chain from the right, and get another value".to_owned(),
        (_, Some(value)) => format!("this is {}, but pMARS 0.9.2 groups it wrongly and gets {value}", evaluation.value),
        (_, None) => format!("this is {}, but pMARS 0.9.2 groups it wrongly and fails", evaluation.value),
    };
    let trace = &context.assembly.expansion.trace;
    let mut spans: Vec<_> =
        old.regrouped.iter().filter_map(|tokens| trace.span_of(&evaluation.tokens[tokens.clone()])).collect();
    spans.order();
    spans.dedup();
    // An EQU that gives just the one product would gain parentheses for ever.
    let is_whole = |span: &corelab_base::Span| {
        span.of(&context.assembly.text).contains(|next: char| next.is_ascii_punctuation() && next != '_')
    };
    let edits: Vec<Edit> = spans
        .iter()
        .filter(|span| is_whole(span))
        .flat_map(|span| [Edit::insert(span.start, "("), Edit::insert(span.end, ")")])
        .collect();
    let warning = trace.with_use(context.report(trace.span_of(&evaluation.tokens)?, message), &evaluation.tokens[0]);
    Some(if edits.is_empty() {
        warning
    } else {
        warning.with_fix(Fix::safe("Add parentheses that keep the value", edits))
    })
}

/// An operand between parentheses' operators: its value and its tokens.
type Term = (i64, std::ops::Range<usize>);

/// A model of pMARS 0.9.2's grouping, from its recorded answers.
struct OldPmars {
    registers: Registers,
    rejects: bool,
    /// The tighter runs that made it go wrong, which parentheses would protect.
    regrouped: Vec<std::ops::Range<usize>>,
    regrouped_comparison: bool,
}

impl OldPmars {
    fn value(&mut self, expression: &Expression) -> Option<i64> {
        match &expression.node {
            Node::Group(inner) => self.value(inner),
            Node::Prefix(sign, inner) => apply_prefix(*sign, self.value(inner)?).ok(),
            Node::Assign(register, inner) => {
                self.registers[usize::from(*register)] = self.value(inner)?;
                Some(self.registers[usize::from(*register)])
            }
            Node::Binary(..) => {
                let mut chain = Vec::new();
                self.flatten(expression, Operator::Or, &mut chain)?;
                let mut chain = chain.into_iter().peekable();
                let (_, first) = chain.next()?;
                Some(self.climb(first, None, &mut chain)?.0)
            }
            _ => expression.evaluate(&mut self.registers).ok(),
        }
    }

    /// The terms within one pair of parentheses, each with the operator before it.
    fn flatten(&mut self, expression: &Expression, before: Operator, chain: &mut Vec<(Operator, Term)>) -> Option<()> {
        if let Node::Binary(operator, left, right) = &expression.node {
            self.flatten(left, before, chain)?;
            return self.flatten(right, *operator, chain);
        }
        chain.push((before, (self.value(expression)?, expression.tokens.clone())));
        Some(())
    }

    /// Applies the operators that bind tighter than `above`. The fault: a tighter run takes all that follows
    /// into its right operand, unless it has one operator and the next is looser than the one before the run.
    fn climb(
        &mut self,
        mut left: Term,
        above: Option<Level>,
        chain: &mut Peekable<std::vec::IntoIter<(Operator, Term)>>,
    ) -> Option<Term> {
        while let Some((operator, first)) = chain.next_if(|(next, _)| Some(next.level()) > above) {
            let (level, before) = (operator.level(), chain.len());
            let mut right = self.climb(first, Some(level), chain)?;
            let run = before - chain.len();
            if let Some((next, _)) = chain.peek().filter(|_| run > 0) {
                if run > 1 || next.level() == level {
                    self.regrouped.push(right.1.clone());
                    self.regrouped_comparison |= (level, next.level()) == (Level::Comparison, Level::Comparison);
                    right = self.climb(right, None, chain)?;
                } else if *next == Operator::Equal {
                    self.rejects = true;
                    self.regrouped.push(right.1.clone());
                }
            }
            left = (operator.apply(left.0, right.0).ok()?, left.1.start..right.1.end);
        }
        Some(left)
    }
}
