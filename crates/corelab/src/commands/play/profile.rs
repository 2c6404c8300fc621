//! The five saved games. Each has a file to itself, so damage to one leaves the others alone.

use std::io;
use std::path::{Path, PathBuf};

use corelab_base::{FileError, Files};
use corelab_grid::progame::CAMPAIGN;

use crate::host::Disk;

const FORMAT_VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error("{} is damaged: {reason}", path.display())]
    Damaged { path: PathBuf, reason: String },
    #[error("{} has format version {version}, from a newer corelab", path.display())]
    Newer { path: PathBuf, version: u64 },
    #[error(transparent)]
    File(#[from] FileError),
}

#[derive(Clone, Debug)]
pub struct Profile {
    path: PathBuf,
}

impl Profile {
    pub const COUNT: u8 = 5;
    /// The level reached by winning the last one.
    pub const FINISHED: u8 = CAMPAIGN.len() as u8 + 1;

    pub fn in_folder(folder: &Path, number: u8) -> Self {
        Self { path: folder.join(format!("progame-{number}.json")) }
    }

    /// The level reached, which is 1 in a profile that was never saved.
    pub fn level(&self) -> Result<u8, ProfileError> {
        let file = match Disk.read(&self.path) {
            Err(FileError::Read { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => return Ok(1),
            other => other?,
        };
        let damaged = |reason: String| ProfileError::Damaged { path: self.path.clone(), reason };
        let saved: serde_json::Value = serde_json::from_str(&file.text).map_err(|error| damaged(error.to_string()))?;
        match (saved["version"].as_u64(), saved["level"].as_u64().and_then(|level| u8::try_from(level).ok())) {
            (Some(FORMAT_VERSION), Some(level @ 1..=Self::FINISHED)) => Ok(level),
            (Some(FORMAT_VERSION), _) => Err(damaged(format!("it has no level from 1 to {}", Self::FINISHED))),
            (Some(version @ 1..), _) => Err(ProfileError::Newer { path: self.path.clone(), version }),
            _ => Err(damaged("it has no format version".to_owned())),
        }
    }

    /// Records a level as reached. The file is read again first, so that neither damage nor the
    /// progress of another game is overwritten.
    pub fn reach(&self, level: u8) -> Result<(), ProfileError> {
        if self.level()? >= level {
            return Ok(());
        }
        let text = format!("{}\n", serde_json::json!({"version": FORMAT_VERSION, "level": level}));
        Ok(Disk.write(&self.path, text.as_bytes())?)
    }

    /// Starts the profile afresh. Its old file is kept beside it, with the extension `.bak`.
    pub fn erase(&self) -> Result<(), ProfileError> {
        match std::fs::rename(&self.path, self.path.with_extension("bak")) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(FileError::Write { path: self.path.clone(), cause }.into())
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_only_moves_forward() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = [1, 2].map(|number| Profile::in_folder(&folder.path().join("new"), number));
        first.reach(3).unwrap();
        first.reach(2).unwrap();
        assert_eq!((first.level().unwrap(), second.level().unwrap()), (3, 1));
        assert_eq!(
            std::fs::read_to_string(folder.path().join("new/progame-1.json")).unwrap(),
            "{\"version\":1,\"level\":3}\n"
        );
    }

    #[test]
    fn a_damaged_or_newer_profile_is_reported_and_survives_even_erasing() {
        let folder = tempfile::tempdir().unwrap();
        let (profile, path) = (Profile::in_folder(folder.path(), 1), folder.path().join("progame-1.json"));
        for content in ["", "{\"version\":1,", "[]", "{\"version\":1,\"level\":0}", "{\"level\":2}", "{\"version\":2}"]
        {
            std::fs::write(&path, content).unwrap();
            match profile.reach(2).unwrap_err() {
                ProfileError::Newer { version, .. } => assert_eq!(content, format!("{{\"version\":{version}}}")),
                error => assert!(error.to_string().contains("progame-1.json is damaged"), "{error}"),
            }
            profile.erase().unwrap();
            assert_eq!(std::fs::read_to_string(path.with_extension("bak")).unwrap(), content);
            assert_eq!(profile.level().unwrap(), 1);
        }
    }
}
