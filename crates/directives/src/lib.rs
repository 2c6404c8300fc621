//! The comments that are directives in every language: `;allow` and `;break`. This crate is internal to corelab.

pub mod allow;
pub mod breaks;
