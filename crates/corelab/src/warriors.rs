//! From a Redcode file on the command line to the first warrior of a match.

use corelab_analysis::matchup::{Loaded, Rules, Stage};
use corelab_base::SourceFile;

use crate::failure::{CommandResult, Failure};
use crate::input;

/// Errors in the file or its `corelab.toml` are drawn on stderr.
pub fn stage(first: SourceFile, rules: &Rules, opponents: usize) -> CommandResult<Stage> {
    Ok(Stage::set(rules, &input::config_of(&first.path)?, first, opponents)?)
}

/// An empty file is more likely a mishap than a warrior.
pub fn require_code(loaded: &Loaded) -> CommandResult {
    if loaded.warrior.code.is_empty() {
        return Err(Failure::input(format_args!("{} has no instructions", loaded.file.path.display())));
    }
    Ok(())
}
