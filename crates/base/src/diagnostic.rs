use serde::{Deserialize, Deserializer, Serialize};

use crate::{Order, Span, interned};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Severity {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

/// Something to tell the author about a place in their text. All of its strings are plain text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    #[serde(deserialize_with = "read_code")]
    pub code: Code,
    pub span: Span,
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Other places in the same text that explain it.
    pub related: Vec<(Span, String)>,
    pub fixes: Vec<Fix>,
    /// The span has no effect, so an editor may fade it.
    pub is_dead_code: bool,
}

/// An alias, since serde would try to borrow a `&str` from its input.
type Code = &'static str;

fn read_code<'de, D: Deserializer<'de>>(input: D) -> Result<Code, D::Error> {
    String::deserialize(input).map(|code| interned(&code))
}

impl Diagnostic {
    pub fn new(severity: Severity, code: &'static str, span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { severity, code, span, message, help: None, related: vec![], fixes: vec![], is_dead_code: false }
    }

    pub fn error(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, span, message)
    }

    pub fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, span, message)
    }

    pub fn hint(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Hint, code, span, message)
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push((span, message.into()));
        self
    }

    pub fn with_fix(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }

    pub fn as_dead_code(mut self) -> Self {
        self.is_dead_code = true;
        self
    }

    /// With its help on a second line.
    pub fn in_full(&self) -> String {
        self.help.iter().fold(self.message.clone(), |message, help| format!("{message}\n{help}"))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// A change that the author can accept as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
    /// It keeps the code, or mends an error in the one possible way, so `check --fix` applies it.
    pub is_safe: bool,
}

impl Fix {
    pub fn safe(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { title: title.into(), edits, is_safe: true }
    }

    /// A guess at what the author meant, which they must choose themselves.
    pub fn suggestion(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { title: title.into(), edits, is_safe: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}

/// `text` after the edits, which may come in any order. One that overlaps an earlier one is skipped.
pub fn apply_edits(text: &str, edits: &[Edit]) -> String {
    let mut ordered: Vec<&Edit> = edits.iter().collect();
    ordered.order_by_key(|edit| edit.span);
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in ordered {
        if edit.span.start >= copied {
            result.push_str(&text[copied..edit.span.start]);
            result.push_str(&edit.text);
            copied = edit.span.end;
        }
    }
    result + &text[copied..]
}
