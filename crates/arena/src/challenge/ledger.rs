//! What a folder that is kept as a hill remembers: its rules, and its warriors' ages. The files in the folder say who is
//! on the hill, so a person may add, rename or remove them.

use std::path::{Component, Path, PathBuf};

use corelab_analysis::matchup::Rounds;
use corelab_base::{Config, Files};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::tournament::{MAX_WARRIORS, Ranking};

pub const FILE: &str = "corelab-hill.json";
const FORMAT: &str = "corelab-hill";
const VERSION: u32 = 1;

pub fn is_kept(folder: &Path, files: &dyn Files) -> bool {
    files.kind(&folder.join(FILE)).is_ok()
}

/// The folder that these opponents are, if they are one folder that is kept as a hill.
pub fn kept_folder<'a>(opponents: &'a [PathBuf], files: &dyn Files) -> Option<&'a Path> {
    match opponents {
        [folder] if is_kept(folder, files) => Some(folder),
        _ => None,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ledger {
    format: String,
    version: u32,
    /// The name of the rules.
    pub hill: String,
    pub size: usize,
    pub ranking: Ranking,
    /// `None` for the usual ones.
    pub rounds: Option<u32>,
    /// How many there have been, whether or not they entered.
    pub challenges: u64,
    pub warriors: Vec<Member>,
    /// What the last challenge has decided, and may not have done yet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// From the folder, with slashes.
    pub file: String,
    /// Of its text.
    pub fingerprint: String,
    /// How many challengers have entered since it did.
    pub age: u64,
}

/// It is still to be done while `from` has a text with that fingerprint.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Move {
    pub from: String,
    pub to: String,
    pub fingerprint: String,
}

impl Ledger {
    /// With the challenger, they must fit a tournament.
    pub const MAX_SIZE: usize = MAX_WARRIORS - 1;

    /// It has as many places as it has warriors, or ten if it has none.
    pub fn new(hill: &str, warriors: Vec<Member>) -> Self {
        let size = if warriors.is_empty() { 10 } else { warriors.len().min(Self::MAX_SIZE) };
        let (format, hill, ranking) = (FORMAT.to_owned(), hill.to_owned(), Ranking::Average);
        Self { format, version: VERSION, hill, size, ranking, rounds: None, challenges: 0, warriors, moves: Vec::new() }
    }

    /// Messages call it `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        let damaged = |cause: &dyn std::fmt::Display| {
            let advice = "mend it, or delete it to start the ages again with the same warriors";
            Error::Input(format!("{} is damaged: {cause}; {advice}", path.display()))
        };
        let value: serde_json::Value = serde_json::from_str(text).map_err(|cause| damaged(&cause))?;
        if let Some(version) = value["version"].as_u64().filter(|version| *version > VERSION.into()) {
            let path = path.display();
            return Err(Error::Usage(format!(
                "{path} has format version {version}, and this corelab reads up to {VERSION}"
            )));
        }
        let ledger: Self = serde_json::from_str(text).map_err(|cause| damaged(&cause))?;
        let is_inside = |file: &String| Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
        match () {
            () if ledger.format != FORMAT => Err(damaged(&format_args!("its format is not {FORMAT}"))),
            () if !(1..=Self::MAX_SIZE).contains(&ledger.size) => {
                Err(damaged(&format_args!("its size is not from 1 to {}", Self::MAX_SIZE)))
            }
            () if !ledger.moves.iter().flat_map(|each| [&each.from, &each.to]).all(is_inside) => {
                Err(damaged(&"one of its moves leads out of the folder"))
            }
            () => Ok(ledger),
        }
    }

    /// Of each pair. `config` is the folder's own.
    pub fn rounds(&self, config: &Config) -> Rounds {
        self.rounds.map_or(super::rounds(config), Rounds::Count)
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("a ledger is plain data") + "\n"
    }

    /// Makes `found` the warriors. Each has the age of one that it knew: unchanged, or else renamed, or else edited.
    pub fn recognise(&mut self, mut found: Vec<Member>) {
        let tests: [fn(&Member, &Member) -> bool; 3] = [
            |old, new| old.file == new.file && old.fingerprint == new.fingerprint,
            |old, new| old.fingerprint == new.fingerprint,
            |old, new| old.file == new.file,
        ];
        let mut strangers: Vec<&mut Member> = found.iter_mut().collect();
        for is_same in tests {
            strangers.retain_mut(|new| {
                let known = self.warriors.iter().position(|old| is_same(old, new));
                known.map(|index| new.age = self.warriors.remove(index).age).is_none()
            });
        }
        self.warriors = found;
    }

    pub fn member(&self, file: &str) -> Option<&Member> {
        self.warriors.iter().find(|member| member.file == file)
    }

    /// `newcomer` takes a place, and the others that stay grow older.
    pub fn admit(&mut self, newcomer: Member, leavers: &[String]) {
        self.warriors.retain(|member| !leavers.contains(&member.file));
        self.warriors.iter_mut().for_each(|member| member.age = member.age.saturating_add(1));
        self.warriors.push(newcomer);
    }
}
