//! Redcode as its users meet it: load files, diagnostics, editor features and the formatter.

mod any_text;
mod assembling;
mod diagnostics;
mod editing;
mod formatting;
mod listings;
mod slips;
mod steps;
mod support;
mod vocabulary;
