//! Source text as people save it, places in it, what we say about them, `corelab.toml`, and the
//! traits through which a host hands in its files and its clock.

mod clock;
mod config;
mod content;
mod control;
mod diagnostic;
mod document;
mod encoding;
mod faulty;
mod file;
mod files;
mod fingerprint;
mod header;
mod host;
mod interning;
mod lines;
mod order;
mod shown_path;
mod span;
pub mod table;
pub mod uri;
pub mod wording;

pub use clock::{Clock, ManualClock};
pub use config::{CONFIG_FILE_NAME, Config, FormatStyle, LetterCase, LintLevel, Setting};
pub use content::{content_lines, is_blank, likely_mishap, trimmed};
pub use control::JobControl;
pub use diagnostic::{Diagnostic, Edit, Fix, Severity, apply_edits};
pub use document::Document;
pub use encoding::Encoding;
pub use faulty::Faulty;
pub use file::{FileError, MAX_SOURCE_BYTES, SourceFile, screen};
pub use files::{FileKind, Files, Inputs, Listing, MemoryFiles, Overlay, Recorder, Watched, Watchlist};
pub use fingerprint::{fingerprint, is_fingerprint};
pub use header::{framed, read_content_length};
pub use host::Host;
pub use interning::interned;
pub use lines::{LineIndex, Position, line_ending};
pub use order::Order;
pub use shown_path::shown_path;
pub use span::Span;
