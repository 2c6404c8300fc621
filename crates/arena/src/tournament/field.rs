//! Who plays in a tournament, and on which hill.

use std::collections::BTreeMap;
use std::path::Path;

use corelab_analysis::matchup::{Rules, Stage};
use corelab_base::{Config, Files};
use corelab_redcode::{Hill, Options};

use crate::{Candidates, Lineup};

pub struct Field<'a> {
    pub candidates: &'a Candidates,
    pub rules: &'a Rules,
    pub files: &'a dyn Files,
}

impl Field<'_> {
    /// That of the first file with code and no errors. `config_of` may refuse a file's configuration.
    pub fn stage<E>(&self, config_of: impl Fn(&Path) -> Result<Config, E>) -> Result<Option<Stage>, E> {
        self.candidates
            .paths
            .iter()
            .find_map(|path| config_of(path).map(|config| self.staged(path, &config)).transpose())
            .transpose()
    }

    fn staged(&self, path: &Path, config: &Config) -> Option<Stage> {
        let stage = Stage::set(self.rules, config, self.files.read(path).ok()?, 1).ok();
        stage.filter(|stage| !stage.first.warrior.code.is_empty())
    }

    pub fn lineup(&self, options: &Options) -> Lineup {
        Lineup::read(self.candidates, self.files, options)
    }

    /// The built-in hill that most of the files that were left out are for, and how many they are. The first file
    /// may name no hill, and so put a whole folder on the wrong one.
    pub fn other_hill(&self, lineup: &Lineup, chosen: Hill) -> Option<(&'static str, usize)> {
        let paths = lineup.left_out.iter().map(|left_out| Path::new(&left_out.file));
        let hills = paths.filter_map(|path| Some(self.staged(path, &Config::nearest(self.files, path))?.hill().name));
        let mut counts = BTreeMap::new();
        for name in hills.filter(|name| *name != chosen.name && Hill::named(name).is_some()) {
            *counts.entry(name).or_default() += 1;
        }
        counts.into_iter().max_by_key(|&(_, count)| count)
    }
}
