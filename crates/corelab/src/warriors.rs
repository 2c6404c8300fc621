//! From Redcode files to warriors that can fight.

use std::path::Path;

use corelab_mars::Warrior;
use corelab_redcode::{Assembly, Options, assemble};
use corelab_source::{Config, SourceFile};

use crate::failure::{Failure, Outcome};
use crate::{input, report};

/// A file that assembled without errors.
pub struct Loaded {
    pub file: SourceFile,
    pub assembly: Assembly,
    pub warrior: Warrior,
}

/// Assembles a file under its `corelab.toml`. Errors are drawn on stderr.
pub fn load(path: &Path, options: &Options) -> Outcome<Loaded> {
    assemble_file(input::read(path)?, options)
}

pub fn assemble_file(file: SourceFile, options: &Options) -> Outcome<Loaded> {
    let config = Config::nearest(&file.path);
    input::require_valid_config(&config)?;
    let assembly = assemble(&file.text, &options.under(&config));
    report::fail_on_errors(&file.path, &file.text, assembly.errors())?;
    let warrior = assembly.warrior().ok_or(Failure::REPORTED)?.clone();
    Ok(Loaded { file, assembly, warrior })
}
