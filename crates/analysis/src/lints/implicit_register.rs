use corelab_base::{Diagnostic, Edit, Fix, Severity};
use corelab_redcode::syntax::token::{Kind, Token};

use super::{Context, Lint};
use crate::vocabulary::Explanation;

pub const LINT: Lint = Lint {
    severity: Severity::Warning,
    explanation: Explanation {
        code: "implicit-register",
        summary: "a one-letter name is not defined, so it silently counts as 0",
        why: "The assembler has 26 variables, `a` to `z`, called registers, which an expression can set with `=`. So \
              a one-letter label that is missing, or written in the wrong letter case, gives no error and silently \
              counts as 0. There is no warning if the register is set anywhere.",
        before: "top jmp x",
        after: "top jmp top",
    },
    check,
};

fn check(context: &Context) -> Vec<Diagnostic> {
    let tokens = || context.assembly.expansion.evaluations.iter().flat_map(|evaluation| &evaluation.tokens);
    let mut is_assigned = [false; 26];
    for token in tokens() {
        if let Kind::Assignment(register) = token.kind {
            is_assigned[usize::from(register)] = true;
        }
    }
    let mut found = std::collections::BTreeMap::new();
    for evaluation in &context.assembly.expansion.evaluations {
        for token in &evaluation.tokens {
            if let Kind::Register(register) = token.kind
                && !is_assigned[usize::from(register)]
            {
                let value = || evaluation.registers()[usize::from(register)];
                found.entry(token.span).or_insert_with(|| warning(context, token, value()));
            }
        }
    }
    found.into_values().collect()
}

fn warning(context: &Context, token: &Token, value: i64) -> Diagnostic {
    let (expansion, letter) = (&context.assembly.expansion, token.span.of(&context.assembly.text));
    let name = corelab_base::wording::quoted(letter);
    let warning = context.report(
        token.span,
        format!("{name} is not defined here, so it is taken as an assembler variable with the value {value}"),
    );
    let cases = [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()];
    let is_defined =
        |other: &String| expansion.names.find(other).and_then(|name| expansion.symbols.lookup(name)).is_some();
    match cases.into_iter().find(|other| other != letter && is_defined(other)) {
        Some(other) => warning
            .with_help(format!("did you mean `{other}`? Letter case matters in names."))
            .with_fix(Fix::suggestion(format!("Write `{other}`"), vec![Edit::replace(token.span, other)])),
        None => warning,
    }
}
