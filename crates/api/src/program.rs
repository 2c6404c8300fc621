use std::sync::Arc;

use corelab_analysis::matchup::{Loaded, Rules, Stage};
use corelab_base::{Document, Faulty, Files, SourceFile};
use corelab_ide::{Analysis, Language, analyze, ensure_sound};
use corelab_redcode::Options;

use crate::{Error, Kind, languages, sound_config};

/// A source file in its language.
pub struct Program {
    pub file: SourceFile,
    pub document: Document,
    pub kind: Kind,
    pub language: Arc<dyn Language>,
}

impl Program {
    /// `options` are for Redcode.
    pub fn new(document: Document, kind: Kind, options: &Options) -> Self {
        let (path, text) = (document.path.clone().unwrap_or_default(), document.text.to_string());
        let file = SourceFile { path, text, encoding: document.encoding };
        Self { file, document, kind, language: kind.language(options) }
    }

    pub fn analyze(&self) -> Box<dyn Analysis> {
        analyze(&*self.language, self.document.clone())
    }

    /// Errors in its `corelab.toml` would silently change results.
    pub fn require_sound_config(&self) -> Result<(), Faulty> {
        ensure_sound(&self.document.config, &languages(), &*self.document.files)
    }

    pub fn require_no_errors(&self) -> Result<(), Faulty> {
        self.require_sound_config()?;
        Faulty::check(&self.file.path, &self.file.text, &self.analyze().diagnostics())
    }
}

/// A warrior as the first of a match, under its own `corelab.toml`.
pub fn stage(first: SourceFile, rules: &Rules, opponents: usize, files: &dyn Files) -> Result<Stage, Faulty> {
    Stage::set(rules, &sound_config(&first.path, files)?, first, opponents)
}

/// An empty file is more likely a mishap than a warrior.
pub fn require_code(loaded: &Loaded) -> Result<(), Error> {
    if loaded.warrior.code.is_empty() {
        return Err(Error::Input(format!("{} has no instructions", loaded.file.path.display())));
    }
    Ok(())
}
