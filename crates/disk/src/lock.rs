//! Keeping two runs out of one folder. The system releases a lock however the process ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use corelab_base::FileError;

/// The one that stands for the folder. It is not yet locked.
pub fn lock_file(folder: &Path) -> Result<File, FileError> {
    let path = folder.join(".lock");
    let opened = File::options().append(true).read(true).create(true).open(&path);
    // Another user of a shared folder may own the file, and reading it is enough for a lock.
    opened.or_else(|cause| File::open(&path).or(Err(cause))).map_err(|cause| FileError::Write { path, cause })
}

/// Makes the folder if need be, and holds it until the file is dropped.
pub fn reserve(folder: &Path) -> Result<File, FileError> {
    let refusal = |cause| FileError::Write { path: folder.into(), cause };
    if folder.is_file() {
        return Err(refusal(io::Error::other("it is a file, and a folder is needed")));
    }
    fs::create_dir_all(folder).map_err(refusal)?;
    let file = lock_file(folder)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(refusal(io::Error::other("another run is using it"))),
        // Some network file systems have no locks, which is no reason to stop.
        _ => Ok(file),
    }
}
