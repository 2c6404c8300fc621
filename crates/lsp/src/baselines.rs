//! Baselines in the host's cache, so that they outlive the editor. One that cannot be read or written is only forgotten.

use std::path::{Path, PathBuf};

use corelab_base::{Files, fingerprint};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::scores::Baselines;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    baselines: Baselines,
}

fn place(identity: &Path, files: &dyn Files) -> Option<PathBuf> {
    let name = fingerprint(identity.as_os_str().as_encoded_bytes());
    Some(files.cache_folder()?.join("baselines").join(name + ".json"))
}

pub fn load(identity: &Path, files: &dyn Files) -> Option<Baselines> {
    let stored: Stored = serde_json::from_str(&files.read_regular(&place(identity, files)?).ok()?.text).ok()?;
    (stored.version == VERSION).then_some(stored.baselines)
}

pub fn store(identity: &Path, baselines: &Baselines, files: &dyn Files) {
    let text = json!(Stored { version: VERSION, baselines: baselines.clone() }).to_string();
    if let Some(Err(error)) = place(identity, files).map(|place| files.write(&place, text.as_bytes())) {
        tracing::warn!(%error, "cannot keep a baseline");
    }
}
