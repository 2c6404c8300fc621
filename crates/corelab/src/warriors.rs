//! From a Redcode file on the command line to the first warrior of a match.

use corelab_redcode::matchup::{Rules, Stage};
use corelab_source::SourceFile;

use crate::failure::Outcome;
use crate::input;

/// Errors in the file or its `corelab.toml` are drawn on stderr.
pub fn stage(first: SourceFile, rules: &Rules, opponents: usize) -> Outcome<Stage> {
    Ok(Stage::set(rules, &input::config_of(&first.path)?, first, opponents)?)
}
