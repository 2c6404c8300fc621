//! The text as it is written, mistakes included. Nothing here knows what an instruction means.

mod directive;
mod lexer;
mod outline;

pub use directive::{Directive, DirectiveKind, TaskFields};
pub use lexer::{Token, TokenKind, is_word};
pub use outline::{Line, outline};
