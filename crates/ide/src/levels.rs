//! What the user wants to hear: lint levels, waivers, and a cap on floods.

use corelab_base::{Diagnostic, JobControl, LintLevel, Order, Severity, wording};

use crate::{Analysis, Extent};

pub const MAX_DIAGNOSTICS: usize = 100;

/// Those that need no run.
pub fn reported_diagnostics(analysis: &dyn Analysis) -> Vec<Diagnostic> {
    as_reported(analysis.diagnostics(), analysis)
}

/// Those of a study too.
pub fn checked_diagnostics(analysis: &dyn Analysis, extent: Extent) -> Vec<Diagnostic> {
    let cancelled = JobControl::unattended().cancelled;
    let study = analysis.study(extent, cancelled).unwrap_or_default();
    let mut all = as_reported([analysis.diagnostics(), study.diagnostics].concat(), analysis);
    if study.may_be_repaired {
        analysis.repairs(cancelled).iter().for_each(|repair| repair.add_to(&mut all));
    }
    all
}

/// The diagnostics to show, in the order of the text. An error can be neither silenced nor lowered.
pub fn as_reported(mut diagnostics: Vec<Diagnostic>, analysis: &dyn Analysis) -> Vec<Diagnostic> {
    let document = analysis.document();
    if diagnostics.iter().any(|diagnostic| !diagnostic.is_error()) {
        let waivers = analysis.waivers();
        diagnostics.retain_mut(|diagnostic| {
            if diagnostic.is_error() {
                return true;
            }
            diagnostic.severity = match document.config.lint_level(diagnostic.code) {
                None => diagnostic.severity,
                Some(LintLevel::Off) => return false,
                Some(LintLevel::Hint) => Severity::Hint,
                Some(LintLevel::Warning) => Severity::Warning,
                Some(LintLevel::Error) => Severity::Error,
            };
            !waivers.iter().any(|waiver| waiver.reach.touches(diagnostic.span.start) && waiver.code == diagnostic.code)
        });
    }
    diagnostics.order_by_key(|diagnostic| (diagnostic.severity, diagnostic.span));
    let left_out = diagnostics.split_off(diagnostics.len().min(MAX_DIAGNOSTICS));
    diagnostics.order_by_key(|diagnostic| diagnostic.span.start);
    if let Some(first) = left_out.first() {
        let message = format!("{} not shown", wording::counted(left_out.len(), "more diagnostic"));
        diagnostics.push(Diagnostic::hint("too-many-diagnostics", first.span, message));
    }
    diagnostics
}
