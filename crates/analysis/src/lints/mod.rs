//! Warnings and hints: one file each, with its documentation, its check and its fix. The public ones need a longer run,
//! so they are part of a study.

pub mod broken_loop;
mod count_as_address;
pub mod dies_alone;
mod duplicate_label;
mod empty_equ;
mod equ_precedence;
pub mod expectations;
mod hill_mismatch;
mod ignored_assert;
mod ignored_start;
mod illegal_on_hill;
mod imp_step;
mod implicit_register;
mod label_as_counter;
mod listing_length;
pub mod mail;
mod merged_operands;
pub mod missed_scan;
mod nameless_equ;
mod no_instructions;
mod portability;
mod second_warrior;
pub mod self_hit;
mod start_outside_code;
mod starts_on_dat;
mod stray_labels;
mod swallowed_by_for;
mod unclosed_for;
mod unknown_hill;
mod unused_name;
mod zero_divisor;

use std::collections::HashSet;

use corelab_base::{Diagnostic, Encoding, Order, Severity, Span};
use corelab_directives::allow;
use corelab_ide::Topic;
use corelab_redcode::Assembly;
use corelab_redcode::syntax::names::Name;

use crate::vocabulary::Explanation;

pub struct Lint {
    pub severity: Severity,
    pub explanation: Explanation,
    check: fn(&Context) -> Vec<Diagnostic>,
}

/// Warnings, then hints. A lint that is left out of this list is reported as dead code.
pub const ALL: &[Lint] = &[
    dies_alone::LINT,
    duplicate_label::LINT,
    empty_equ::LINT,
    equ_precedence::LINT,
    hill_mismatch::LINT,
    ignored_start::LINT,
    illegal_on_hill::LINT,
    imp_step::LINT,
    implicit_register::LINT,
    label_as_counter::LINT,
    listing_length::LINT,
    merged_operands::LINT,
    nameless_equ::LINT,
    portability::LINT,
    second_warrior::LINT,
    start_outside_code::LINT,
    starts_on_dat::LINT,
    stray_labels::LINT,
    swallowed_by_for::LINT,
    unclosed_for::LINT,
    count_as_address::LINT,
    ignored_assert::LINT,
    no_instructions::LINT,
    unknown_hill::LINT,
    unused_name::LINT,
    zero_divisor::LINT,
];

pub fn topics() -> impl Iterator<Item = Topic> {
    let of_a_study = [
        broken_loop::topic(),
        missed_scan::EXPLANATION.topic(missed_scan::SEVERITY),
        self_hit::EXPLANATION.topic(self_hit::SEVERITY),
    ];
    let lints = ALL.iter().map(|lint| lint.explanation.topic(lint.severity));
    lints.chain(of_a_study).chain(expectations::topics()).chain([allow::topic()])
}

/// Each proof assembles the text again. Fixes past this many are proved once the first are applied.
const MAX_PROOFS: usize = 16;
const MAX_PROVED_SIZE: usize = 50_000;

/// What one lint sees.
struct Context<'a> {
    assembly: &'a Assembly,
    encoding: Encoding,
    lint: &'a Lint,
    referred_to: &'a HashSet<Name>,
}

impl Context<'_> {
    fn is_referred_to(&self, name: Name) -> bool {
        self.referred_to.contains(&name)
    }

    fn report(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.lint.severity, self.lint.explanation.code, span, message)
    }
}

pub fn run(assembly: &Assembly, encoding: Encoding) -> Vec<Diagnostic> {
    let symbols = &assembly.expansion.symbols;
    let referred_to = &symbols.references.iter().map(|(_, id)| symbols.get(*id).name).collect();
    let mut found = Vec::new();
    for lint in ALL.iter().filter(|_| !assembly.expansion.gave_up()) {
        let mut of_lint = (lint.check)(&Context { assembly, encoding, lint, referred_to });
        // A loop or an EQU repeats what is written once.
        of_lint.order_by_key(|diagnostic| diagnostic.span);
        of_lint.dedup_by_key(|diagnostic| diagnostic.span);
        found.append(&mut of_lint);
    }
    found.extend(expectations::near_misses(assembly));
    prove_safe_fixes(assembly, &mut found);
    found
}

/// A lint's fix is safe only if the warrior is seen to stay the same.
fn prove_safe_fixes(assembly: &Assembly, diagnostics: &mut [Diagnostic]) {
    let is_provable = assembly.warrior().is_some() && assembly.text.len() + assembly.expansion.work() < MAX_PROVED_SIZE;
    let mut proofs_left = if is_provable { MAX_PROOFS } else { 0 };
    for diagnostic in diagnostics {
        diagnostic.fixes.retain_mut(|fix| {
            if !fix.is_safe || proofs_left == 0 {
                fix.is_safe = false;
                return true;
            }
            proofs_left -= 1;
            assembly.after(&fix.edits).is_some()
        });
    }
}
