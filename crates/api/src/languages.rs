//! The only list of languages. A host matches on [`Kind`], so a new language is a compile error wherever it is not
//! handled yet.

use std::path::Path;
use std::sync::Arc;

use corelab_base::wording::quoted;
use corelab_base::{Config, Faulty, Files};
use corelab_course::Course;
use corelab_dunk::Dunk;
use corelab_grid::{Disco, ProGame};
use corelab_ide::{Language, Languages};
use corelab_redcode::Options;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Redcode,
    Dunk,
    Disco,
    ProGame,
}

impl Kind {
    /// The first takes the files that no other claims.
    pub const ALL: [Self; 4] = [Self::Redcode, Self::Dunk, Self::Disco, Self::ProGame];

    /// `options` are for Redcode.
    pub fn language(self, options: &Options) -> Arc<dyn Language> {
        match self {
            Self::Redcode => Arc::new(Course::new(options.clone())),
            Self::Dunk => Arc::new(Dunk),
            Self::Disco => Arc::new(Disco),
            Self::ProGame => Arc::new(ProGame),
        }
    }

    pub fn id(self) -> &'static str {
        self.language(&Options::default()).id()
    }

    /// By its id, in any letter case.
    pub fn named(id: &str) -> Result<Self, String> {
        let unknown =
            || format!("there is no language {}; the languages are {}", quoted(id), Self::ALL.map(Self::id).join(", "));
        Self::ALL.into_iter().find(|kind| kind.id().eq_ignore_ascii_case(id)).ok_or_else(unknown)
    }

    pub fn of_path(path: &Path) -> Self {
        Self::named(languages().for_path(path).id()).expect("each language has a kind")
    }
}

pub fn languages() -> Languages {
    let [fallback, others @ ..] = Kind::ALL.map(|kind| kind.language(&Options::default()));
    Languages::new(fallback, others)
}

/// The configuration of the file at `path`, unless it has an error. Whatever runs a program starts here.
pub fn sound_config(path: &Path, files: &dyn Files) -> Result<Config, Faulty> {
    let config = Config::nearest(files, path);
    corelab_ide::ensure_sound(&config, &languages(), files).map(|()| config)
}
