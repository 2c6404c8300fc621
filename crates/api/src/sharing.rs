//! A round as a link.

use corelab_base::Files;
use corelab_debug::Launch;
use corelab_share::{Battle, Link, Source};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::launch::Target;
use crate::{Context, Error, Operation, sound_config};

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct MakeLink {
    pub launch: Launch,
    /// The playground's address, if not the usual one.
    pub site: Option<String>,
}

impl Operation for MakeLink {
    type Reply = Link;

    fn run(self, context: &Context<'_>) -> Result<Link, Error> {
        let files = &*self.launch.host_over(&context.host).files;
        Ok(Target::from_launch(&self.launch, files)?.link(self.site.as_deref(), files)?)
    }
}

impl Target {
    /// To the playground at `site`, or else at its usual address.
    pub fn link(&self, site: Option<&str>, files: &dyn Files) -> Result<Link, String> {
        let Self::Battle(replay) = self else { return Err("only Redcode warriors can be shared as a link".to_owned()) };
        Battle::of(replay, &sound_config(self.program(), files)?, files)?.link(site)
    }
}

#[derive(Deserialize, TS)]
pub struct OpenLink {
    /// An address, or its fragment with the `#`.
    pub link: String,
}

#[derive(Serialize, TS)]
pub struct OpenedLink {
    /// Their names are safe and distinct. A corelab.toml may be among them.
    pub files: Vec<Source>,
    /// Its paths are those names.
    pub launch: Launch,
}

impl Operation for OpenLink {
    type Reply = OpenedLink;

    fn run(self, _: &Context<'_>) -> Result<OpenedLink, Error> {
        let battle = Battle::open(&self.link).map_err(|error| error.to_string())?;
        let files = battle.files.iter().cloned().chain(battle.config_file()).collect();
        Ok(OpenedLink { files, launch: battle.replay.launch() })
    }
}
