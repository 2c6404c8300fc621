//! The one description of a match, and the one way from it to warriors that can fight. Flags, launch fields,
//! `corelab.toml` and an editor's pickers only fill it in.

mod replay;
mod stage;

use std::path::PathBuf;

use corelab_base::Config;
use corelab_mars::{Settings, SettingsError};
use corelab_redcode::{Adjustments, Hill, Options, Project};

pub use self::replay::{Opening, Replay};
pub use self::stage::{Loaded, Stage};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matchup {
    /// It picks the hill, unless the rules do, and its `corelab.toml` is the one that counts.
    pub first: PathBuf,
    pub opponents: Vec<PathBuf>,
    pub rules: Rules,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub hill: Option<Hill>,
    pub adjustments: Adjustments,
    /// For the first warrior alone, since an opponent's `step` is another constant.
    pub defines: Vec<(String, String)>,
    /// As pMARS's `-F`.
    pub seed: Option<u32>,
    /// For a score with no seed: which draw of corelab's own placements.
    pub sample: Option<u32>,
    pub rounds: Rounds,
    /// It counts in place of the first warrior's `corelab.toml`. A link brings its hill in one.
    pub config: Option<Config>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounds {
    Count(u32),
    /// A duel at every distance, with each warrior moving first once.
    EveryPlacement,
    /// So many for a score, unless the hill has so few placements that it can as well play them all.
    Usual(u32),
    /// As many as `corelab.toml` gives a score.
    Configured,
}

impl Rounds {
    /// Of a score, where `corelab.toml` does not say.
    pub const OF_A_SCORE: u32 = 200;

    /// Those of a score, which are `usual` in number where `corelab.toml` does not say.
    pub fn of_project(project: &Project, usual: u32) -> Self {
        if project.scores_every_placement {
            Self::EveryPlacement
        } else {
            project.score_rounds.map_or(Self::Usual(usual), Self::Count)
        }
    }
}

impl Default for Rounds {
    fn default() -> Self {
        Self::Count(Options::default().rounds)
    }
}

impl Rules {
    /// For a first warrior, as far as the rules alone can tell.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.hill, options.adjustments, options.defines) = (self.hill, self.adjustments, self.defines.clone());
        if let Rounds::Count(count) | Rounds::Usual(count) = self.rounds {
            options.rounds = count;
        }
        options
    }

    /// A count, or `None` for every placement.
    pub fn rounds_on(&self, settings: &Settings) -> Option<u32> {
        let is_small = self.seed.is_none() && settings.placements() <= Rounds::OF_A_SCORE.into();
        match self.rounds {
            Rounds::Count(count) => Some(count),
            Rounds::EveryPlacement => None,
            Rounds::Usual(count) => (!is_small).then_some(count),
            Rounds::Configured => (!is_small).then_some(Rounds::OF_A_SCORE),
        }
    }

    pub fn validate(&self) -> Result<(), SettingsError> {
        self.options().validate()
    }
}
