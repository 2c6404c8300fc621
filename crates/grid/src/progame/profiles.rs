//! The five saved games. Each has a file to itself, so damage to one leaves the others alone.

use std::io;
use std::path::{Path, PathBuf};

use corelab_source::{FileError, SourceFile, write_atomically};

use super::CAMPAIGN;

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
        let file = match SourceFile::read(&self.path) {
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
        let folder = self.path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder).map_err(|cause| FileError::Write { path: folder.into(), cause })?;
        let text = format!("{}\n", serde_json::json!({"version": FORMAT_VERSION, "level": level}));
        Ok(write_atomically(&self.path, text.as_bytes())?)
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
