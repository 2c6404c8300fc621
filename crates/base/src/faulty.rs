use std::fmt;
use std::path::{Path, PathBuf};

use crate::{Diagnostic, LineIndex, Order, SourceFile, wording};

/// A file that its errors keep from being used. It displays as the first of them, with its place.
#[derive(Clone, Debug)]
pub struct Faulty {
    pub path: PathBuf,
    pub text: String,
    /// At least one, in the order of the text.
    pub errors: Vec<Diagnostic>,
}

impl Faulty {
    /// Fails if any of the diagnostics is an error.
    pub fn check(path: &Path, text: &str, diagnostics: &[Diagnostic]) -> Result<(), Self> {
        let mut errors: Vec<_> = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
        errors.order_by_key(|error| error.span.start);
        if errors.is_empty() { Ok(()) } else { Err(Self { path: path.into(), text: text.into(), errors }) }
    }

    /// Fails if no language should try to read the file.
    pub fn screen(file: &SourceFile) -> Result<(), Self> {
        Self::check(&file.path, &file.text, crate::screen(&file.text).as_slice())
    }

    /// Such as `line 3: there is no opcode xjmp`, for a reader who knows the file.
    pub fn first_error(&self) -> String {
        let first = &self.errors[0];
        format!("line {}: {}", LineIndex::new(&self.text).line_of(first.span.start) + 1, first.message)
    }
}

impl fmt::Display for Faulty {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let first = &self.errors[0];
        let at = LineIndex::new(&self.text).position(&self.text, first.span.start);
        wording::printable(&format!("{}:{}:{}: {}", self.path.display(), at.line, at.column, first.message))
            .fmt(formatter)
    }
}

impl std::error::Error for Faulty {}

impl From<Faulty> for String {
    fn from(faulty: Faulty) -> Self {
        faulty.to_string()
    }
}
