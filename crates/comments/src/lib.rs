//! What the languages whose comments start at a semicolon share: their lines, `;allow` and `;break`. It is internal
//! to corelab.

pub mod allow;
pub mod breaks;
mod content;

pub use content::{content_lines, is_blank, likely_mishap, trimmed};
