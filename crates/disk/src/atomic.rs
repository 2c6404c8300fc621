//! Replacing a file so that a kill or a full disk leaves the old content or the new.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use corelab_base::{FileError, SourceFile, fingerprint};

/// How the name of a new file starts until it takes the old one's place.
const STAGED: &str = ".corelab-";
/// A write takes a moment, so a staged file of this age belongs to no living run.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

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
    let staged = folder.join(staged_name(&format!("{:x}-{:x}", std::process::id(), fastrand::u64(..))));
    let file = File::create_new(&staged)?;
    // On Windows, the standard library's rename can replace a file that a scanner or a server has open.
    let replaced = fill(file, old.as_ref(), bytes).and_then(|()| fs::rename(&staged, &target));
    replaced.inspect_err(|_| drop(fs::remove_file(&staged)))
}

fn fill(mut file: File, old: Option<&fs::Metadata>, bytes: &[u8]) -> io::Result<()> {
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else becomes its owner, as with any editor.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
        }
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()
}

/// It ends in a checksum of its beginning, which proves that corelab chose it, and no person.
fn staged_name(unique: &str) -> String {
    format!("{STAGED}{unique}.{}", fingerprint(unique.as_bytes()))
}

fn is_staged(name: &str) -> bool {
    let parts = name.strip_prefix(STAGED).and_then(|rest| rest.split_once('.'));
    parts.is_some_and(|(unique, _)| staged_name(unique) == name)
}

/// Removes what a killed run has left, the first time that we write in a folder.
fn sweep(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
        return;
    }
    let age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_staged) && age(&entry) > Some(ABANDONED_AFTER) {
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
