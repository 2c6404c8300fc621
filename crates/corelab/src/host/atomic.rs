//! Replacing a file so that a kill or a full disk leaves the old content or the new.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use corelab_source::{FileError, SourceFile};

/// How the name of a new file starts until it takes the old one's place, and how many random letters follow.
const STAGED: &str = ".corelab-";
const STAGED_LETTERS: usize = 6;

/// Replaces a file's content, in the encoding that it had.
pub fn rewrite(file: &SourceFile, text: &str) -> Result<(), FileError> {
    replace(&file.path, &file.encode(text)?).map_err(|cause| FileError::Write { path: file.path.clone(), cause })
}

/// Fails now where [`rewrite`] would refuse the file, for callers with long work in between.
pub fn ensure_rewritable(path: &Path) -> Result<(), FileError> {
    let checked = fs::metadata(path).and_then(|metadata| ensure_replaceable(path, &metadata));
    checked.map_err(|cause| FileError::Write { path: path.into(), cause })
}

/// A symbolic link is followed, the permissions stay, and a read-only file is refused. So is a file
/// with several hard links, since no atomic replacement can keep them together.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&target).ok();
    if let Some(old) = &old {
        ensure_replaceable(&target, old)?;
    }
    let folder = target.parent().unwrap_or(&target);
    sweep(folder);
    // Opened by hand so that a new file gets the user's usual permissions, not a secret's.
    let mut staged = tempfile::Builder::new()
        .prefix(STAGED)
        .rand_bytes(STAGED_LETTERS)
        .make_in(folder, |path| File::create_new(path))?;
    // Where there are no locks, no sweep can take one either.
    let _ = staged.as_file().try_lock();
    if let Some(old) = &old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else becomes its owner, as with any editor.
            let _ = fchown(staged.as_file(), Some(old.uid()), Some(old.gid()));
        }
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_all()?;
    staged.persist(&target)?;
    Ok(())
}

/// Removes what a killed run has left, the first time that we write in a folder. A living run holds a lock on its own.
fn sweep(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.to_str().and_then(|name| name.strip_prefix(STAGED)).unwrap_or_default();
        let is_staged = letters.len() == STAGED_LETTERS
            && letters.chars().all(|letter| letter.is_ascii_alphanumeric())
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_staged && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn ensure_replaceable(path: &Path, file: &fs::Metadata) -> io::Result<()> {
    if !file.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if file.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    if hard_links(path)? > 1 {
        return Err(io::Error::other("it has other hard links, which replacing it would cut off"));
    }
    Ok(())
}

#[cfg(unix)]
fn hard_links(path: &Path) -> io::Result<u64> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&path.metadata()?))
}

#[cfg(windows)]
fn hard_links(path: &Path) -> io::Result<u64> {
    Ok(winapi_util::file::information(File::open(path)?)?.number_of_links())
}
