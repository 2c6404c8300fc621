//! Source text as people save it, places in it, what we say about them, and `corelab.toml`.

mod config;
mod content;
mod diagnostic;
mod encoding;
mod file;
mod header;
mod lines;
mod span;
pub mod wording;

pub use config::{CONFIG_FILE_NAME, Config, FormatStyle, LetterCase, LintLevel, ScoreSettings, Setting};
pub use content::{content_lines, is_blank, likely_mishap, trimmed};
pub use diagnostic::{Diagnostic, Edit, Fix, Severity, apply_edits};
pub use encoding::Encoding;
pub use file::{FileError, MAX_SOURCE_BYTES, SourceFile, screen, sources_below, write_atomically};
pub use header::read_content_length;
pub use lines::{LineIndex, Position, line_ending};
pub use span::Span;
