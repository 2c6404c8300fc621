use corelab_base::Span;
use corelab_debug::Launch;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub span: Span,
    /// Without tables, which Helix shows as raw pipes.
    pub markdown: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// The text that the label or snippet replaces. It lies on one line and touches the cursor.
    pub span: Span,
    /// One line of plain text.
    pub detail: String,
    pub markdown: Option<String>,
    /// In LSP's snippet syntax, for clients that have it; the others insert the label.
    pub snippet: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Keyword,
    Operator,
    Label,
    Constant,
    Variable,
    Value,
    /// A better number. It is offered in place of the one that is written, however unlike they are.
    Number,
    Snippet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub label: String,
    pub markdown: String,
    /// Each parameter's place in `label`, and what it means.
    pub parameters: Vec<(Span, String)>,
    pub active: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    pub span: Span,
    pub is_definition: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    pub detail: String,
    pub name_span: Span,
    /// The whole definition, which contains `name_span`.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Label,
    Constant,
    Variable,
    Task,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    pub span: Span,
    pub is_comment: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SemanticToken {
    pub span: Span,
    pub kind: TokenKind,
    pub is_definition: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Keyword,
    Modifier,
    Operator,
    Number,
    Label,
    Constant,
    Variable,
    Directive,
    Comment,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InlayHint {
    pub offset: usize,
    /// With any blanks that should set it apart.
    pub label: String,
    pub kind: InlayKind,
}

impl InlayHint {
    /// Some editors show all hints in one grey, so it starts with a mark. Our own clients colour it by that.
    pub fn outcome(offset: usize, is_good: bool, text: &str) -> Self {
        Self { offset, label: format!("  {} {text}", if is_good { '✓' } else { '✗' }), kind: InlayKind::Outcome }
    }
}

/// Each kind has its own setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InlayKind {
    Address,
    Modifier,
    Value,
    Outcome,
    /// It comes only on request, so it needs no setting.
    Worth,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lens {
    pub span: Span,
    pub action: LensAction,
    /// The task that it runs or debugs, from 1, where a program has several.
    pub task: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LensAction {
    Run,
    Debug,
    Hint,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunReport {
    pub succeeded: bool,
    /// One line of plain text.
    pub summary: String,
}

/// Something that a file claims of its program, which a test explorer can list and run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub name: String,
    /// One line of plain text that tells it from the others.
    pub description: String,
    /// Where it is claimed.
    pub span: Span,
    /// The task that debugs it, from 1, where a program has several.
    pub task: Option<usize>,
    /// What debugs it, with no program named. `None` if it has no one run.
    pub launch: Option<Launch>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    pub passed: bool,
    /// One line of plain text.
    pub summary: String,
    /// Plain text for a font of fixed width.
    pub details: String,
    /// The code where it failed.
    pub blamed: Option<Span>,
    /// When it failed.
    pub cycle: Option<u64>,
    /// Each line of code, from 1, with how often the test ran it.
    pub coverage: Vec<(usize, u64)>,
}

/// The text's own wish not to hear of one lint in one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waiver {
    pub code: String,
    /// It holds for diagnostics that start here.
    pub reach: Span,
}
