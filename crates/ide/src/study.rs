//! What is learnt by running a program, which is too slow to wait for after each keystroke.

use corelab_base::{Diagnostic, Fix, Span};
use corelab_debug::Launch;
use serde::{Deserialize, Serialize};

use crate::InlayHint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Enough for the diagnostics of `check`.
    Warnings,
    Everything,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// At their default severities.
    pub diagnostics: Vec<Diagnostic>,
    pub notes: Vec<Note>,
    pub hints: Vec<InlayHint>,
    pub moments: Vec<Moment>,
    /// Writes down what the program does now, as tests.
    pub pin: Option<Fix>,
    /// It is worth looking for [`Repair`]s.
    pub may_be_repaired: bool,
}

/// A change that was found by trying many, and that mends what a study's diagnostic says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    /// Of the diagnostic.
    pub code: String,
    pub span: Span,
    pub help: String,
    pub fix: Fix,
}

impl Repair {
    pub fn add_to(&self, diagnostics: &mut [Diagnostic]) {
        for diagnostic in diagnostics.iter_mut().filter(|found| (found.code, found.span) == (&*self.code, self.span)) {
            let earlier = diagnostic.help.take().map(|help| help + "; ").unwrap_or_default();
            diagnostic.help = Some(earlier + &self.help);
            diagnostic.fixes.push(self.fix.clone());
        }
    }
}

/// Something to add to a hover anywhere within `span`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub span: Span,
    pub markdown: String,
}

/// A point of a run that can be opened in the debugger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub span: Span,
    pub title: String,
    /// It names no program.
    pub launch: Launch,
    /// It deserves a lens, and not only a code action.
    pub is_prominent: bool,
}
