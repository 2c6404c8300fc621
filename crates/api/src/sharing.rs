//! Links, for a host that speaks in launch fields.

use corelab_base::{Document, Files, Host, JobControl};
use corelab_debug::Launch;
use corelab_ide::Inquiry;
use corelab_share::{Battle, Link};
use serde_json::{Value, json};

use crate::{Target, sound_config};

pub const INQUIRY: Inquiry = Inquiry { method: "corelab/link", answer };

impl Target {
    /// To the playground at `site`, or else at its usual address.
    pub fn link(&self, site: Option<&str>, files: &dyn Files) -> Result<Link, String> {
        let Self::Battle(replay) = self else { return Err("only Redcode warriors can be shared as a link".to_owned()) };
        let battle = Battle::of(replay, &sound_config(self.program(), files)?, files)?;
        battle.link(site)
    }
}

fn answer(document: &Document, params: &Value, _: &JobControl<'_>) -> Result<Value, String> {
    let launch = Launch::new(params["launch"].clone(), Host { files: document.files.clone(), ..Host::with([]) })?;
    Ok(json!(Target::from_launch(&launch)?.link(params["site"].as_str(), &*launch.host.files)?))
}
