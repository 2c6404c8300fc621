//! The text as it is written: tokens, a tolerant outline of lines, and the grammar of expressions.

pub mod claim;
pub mod expression;
mod lexer;
pub mod listing;
pub mod names;
pub mod outline;
pub mod parser;
pub mod parts;
pub mod token;

pub use lexer::lex_fragment;
