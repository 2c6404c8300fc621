use corelab_base::Config;
use corelab_mars::SettingsError;

use crate::{Adjustments, Hill, Project};

/// The circumstances in which a warrior is assembled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// With `None`, the text chooses: by its `;redcode` tag, its asserts and its length.
    pub hill: Option<Hill>,
    /// The hill of a text whose tag is missing, or names a hill on which an assert fails.
    pub default_hill: Option<Hill>,
    pub adjustments: Adjustments,
    /// Names of EQUs, each with the text that replaces its own.
    pub defines: Vec<(String, String)>,
    /// The value of WARRIORS.
    pub warriors: u32,
    /// The value of ROUNDS.
    pub rounds: u32,
    /// Those of `corelab.toml`, which a tag may name.
    #[doc(hidden)]
    pub own_hills: Vec<Hill>,
    /// Another warrior chose the hill, so its instruction rules give no errors.
    #[doc(hidden)]
    pub did_not_choose_hill: bool,
    /// pMARS presets two registers for the first file of a match alone.
    #[doc(hidden)]
    pub is_first: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hill: None,
            default_hill: None,
            adjustments: Adjustments::default(),
            defines: Vec::new(),
            warriors: 2,
            rounds: 100,
            own_hills: Vec::new(),
            did_not_choose_hill: false,
            is_first: true,
        }
    }
}

impl Options {
    /// For exactly this hill.
    pub fn on(hill: Hill) -> Self {
        Self { hill: Some(hill), ..Self::default() }
    }

    /// Fails if the adjustments are impossible on the named hill or, with none named, on every hill.
    pub fn validate(&self) -> Result<(), SettingsError> {
        let validate = |hill: Hill| self.adjustments.apply(hill).settings.validate(1);
        match self.hill {
            None if Hill::ALL.iter().any(|hill| validate(*hill).is_ok()) => Ok(()),
            hill => validate(hill.unwrap_or(Hill::STANDARD)),
        }
    }

    /// With the hills of a `corelab.toml`, and its default.
    #[doc(hidden)]
    pub fn under(&self, config: &Config) -> Self {
        let Project { hill, hills, .. } = Project::of(config);
        Self { default_hill: hill.or(self.default_hill), own_hills: hills, ..self.clone() }
    }

    /// For the other warriors of a match whose first one was assembled for `hill`. The defines stay
    /// behind, since an opponent's `step` is another constant.
    pub fn for_opponents(&self, hill: Hill) -> Self {
        let did_not_choose_hill = self.did_not_choose_hill || self.hill.is_none();
        Self { hill: Some(hill), defines: Vec::new(), did_not_choose_hill, is_first: false, ..self.clone() }
    }
}
