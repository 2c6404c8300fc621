use crate::{Action, IncidentKind};

/// Why the machine stands where it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    pub reason: Reason,
    /// The thread to show.
    pub thread: usize,
    /// One line for the user.
    pub text: Option<String>,
    /// The ids of the breakpoints that were hit.
    pub breakpoints: Vec<u64>,
    /// The line of the breakpoint, which may be a macro's use rather than its body.
    pub line: Option<usize>,
    /// The step to blame, which `why` goes back to.
    pub cause: Option<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Entry,
    Step,
    Pause,
    Seek,
    Breakpoint,
    LabelBreakpoint,
    AddressBreakpoint,
    Watchpoint,
    Incident(IncidentKind),
    End,
}

impl Stop {
    pub(crate) fn new(reason: Reason, thread: usize) -> Self {
        Self { reason, thread, text: None, breakpoints: Vec::new(), line: None, cause: None }
    }

    pub(crate) fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// One stop for two things that happen at once. The first gives the reason.
    pub(crate) fn merge(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (first, second) {
            (Some(mut first), Some(second)) => {
                first.breakpoints.extend(second.breakpoints);
                Some(first)
            }
            (first, second) => first.or(second),
        }
    }
}
