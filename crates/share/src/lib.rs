//! One round of a battle as a link, which needs no server: the fragment holds the sources and the rules. This crate is
//! internal to corelab.

mod format;
mod names;
mod rules;
mod site;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelab_analysis::matchup::{Matchup, Replay};
use corelab_base::{CONFIG_FILE_NAME, Config, Files, MemoryFiles, SourceFile};
use corelab_debug::Launch;
use corelab_mars::Settings;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::format::{Error, is_link};
pub use self::site::{Link, default_site};

const MAX_WARRIORS: usize = Settings::MAX_WARRIORS as usize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "SharedFile")]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// What a link holds.
#[derive(Serialize, Deserialize)]
struct Content {
    /// The first is the program.
    files: Vec<Source>,
    /// Launch fields that name no file.
    rules: Launch,
}

/// A round that needs nothing but its own files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    /// Their names are distinct, and safe in any folder.
    pub files: Vec<Source>,
    /// Its paths are those names.
    pub replay: Replay,
}

impl Battle {
    /// `config` is that of the first warrior.
    pub fn of(replay: &Replay, config: &Config, files: &dyn Files) -> Result<Self, String> {
        let Matchup { first, opponents, rules } = &replay.matchup;
        let read = [first].into_iter().chain(opponents).map(|path| files.read_regular(path));
        let read = read.collect::<Result<Vec<_>, _>>()?;
        let rules = rules::portable(rules, config, &read)?;
        let source = |SourceFile { path, text, .. }| Source { name: path.to_string_lossy().into(), text };
        let replay = Replay { matchup: Matchup { rules, ..replay.matchup.clone() }, ..replay.clone() };
        Ok(Self::named(read.into_iter().map(source).collect(), replay))
    }

    /// `link` is an address, or only its fragment with the `#`.
    pub fn open(link: &str) -> Result<Self, Error> {
        let Content { files, rules } = format::unpack(link)?;
        match files.len() {
            0 => return Err(Error::Unsound("it has no warrior".to_owned())),
            1..=MAX_WARRIORS => {}
            _ => return Err(Error::Unsound(format!("it has more than {MAX_WARRIORS} warriors"))),
        }
        let replay = Replay::from_launch(&rules.of("/".as_ref()), &Config::default(), &MemoryFiles::default());
        let mut replay = replay.map_err(Error::Unsound)?;
        replay.matchup.rules.config = rules::hills_only(&replay.matchup.rules, None);
        Ok(Self::named(files, replay))
    }

    /// Whatever paths came with the replay give way to the files' new names.
    fn named(mut files: Vec<Source>, mut replay: Replay) -> Self {
        names::make_safe(&mut files);
        let mut paths = files.iter().map(|file| PathBuf::from(&file.name));
        replay.matchup.first = paths.next().unwrap_or_default();
        replay.matchup.opponents = paths.collect();
        Self { files, replay }
    }

    /// To the playground at `site`, or else at the [default](default_site).
    pub fn link(&self, site: Option<&str>) -> Result<Link, String> {
        let rules = Launch { program: None, opponents: None, ..self.replay.launch() };
        let fragment = format::pack(&Content { files: self.files.clone(), rules });
        Link::new(site, &fragment.map_err(|error| error.to_string())?)
    }

    /// A `corelab.toml` to put beside its files, with which an editor checks and scores them on the battle's hill.
    pub fn config_file(&self) -> Option<Source> {
        let rules = &self.replay.matchup.rules;
        rules::hills_only(rules, rules.hill)
            .map(|config| Source { name: CONFIG_FILE_NAME.to_owned(), text: config.text })
    }

    /// A disk with nothing else on it, so that no file or `corelab.toml` of the visitor's has a part in the battle.
    pub fn disk(&self) -> Arc<dyn Files> {
        let disk = MemoryFiles::default();
        self.files.iter().for_each(|file| disk.insert(Path::new(&file.name), file.text.as_str()));
        Arc::new(disk)
    }
}

#[cfg(test)]
mod tests;
