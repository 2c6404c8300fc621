//! Where a warrior's history is kept: a file in the host's data folder, named after the warrior's path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use corelab_api::history::History;
use corelab_base::{Files, fingerprint};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    /// For whoever looks through the folder.
    path: String,
    #[serde(flatten)]
    history: History,
}

fn folder(files: &dyn Files) -> Option<PathBuf> {
    Some(files.data_folder()?.join("history"))
}

fn place(identity: &Path, files: &dyn Files) -> Option<PathBuf> {
    Some(folder(files)?.join(fingerprint(identity.as_os_str().as_encoded_bytes()) + ".json"))
}

fn read(place: &Path, files: &dyn Files) -> Option<Value> {
    serde_json::from_str(&files.read_regular(place).ok()?.text).ok()
}

pub fn load(identity: &Path, files: &dyn Files) -> Option<History> {
    let stored = Stored::deserialize(read(&place(identity, files)?, files)?).ok()?;
    (stored.version == FORMAT).then_some(stored.history)
}

/// The error is fit to show.
pub fn store(identity: &Path, history: &History, files: &dyn Files) -> Result<(), String> {
    let place = place(identity, files).ok_or("there is no home folder")?;
    if read(&place, files).is_some_and(|old| old["version"].as_u64() > Some(FORMAT)) {
        return Err(format!("a newer corelab wrote {}", place.display()));
    }
    write(&place, &identity.to_string_lossy(), history, files)
}

fn write(place: &Path, path: &str, history: &History, files: &dyn Files) -> Result<(), String> {
    let text = json!(Stored { version: FORMAT, path: path.to_owned(), history: history.clone() }).to_string();
    files.write(place, text.as_bytes()).map_err(|error| error.to_string())
}

/// Release 0.1.0 kept baselines under the same names in the cache, which may be cleaned at any time.
pub fn take_over_baselines(files: &dyn Files) -> Option<()> {
    #[derive(Deserialize)]
    struct Earlier {
        version: u64,
        baselines: BTreeMap<String, String>,
    }
    for old in files.list(&files.cache_folder()?.join("baselines"), &["json"]).files {
        let place = folder(files)?.join(old.file_name()?);
        let earlier = (!files.is_file(&place)).then(|| Earlier::deserialize(read(&old, files)?).ok());
        if let Some(Earlier { version: 1, baselines }) = earlier.flatten()
            && let Err(error) = write(&place, "", &History::of_baselines(&baselines), files)
        {
            tracing::warn!(error, "cannot take over a baseline");
        }
    }
    Some(())
}
