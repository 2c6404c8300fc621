//! Keeping a cache within its size.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use corelab_base::is_fingerprint;

/// A file takes whole blocks of the disk, however little it holds.
const BLOCK: u64 = 4096;

/// See [`Files::trim_cache`](corelab_base::Files::trim_cache).
pub(super) fn trim(folder: &Path, max_bytes: u64) {
    let measured = |entry: walkdir::DirEntry| {
        entry.path().file_stem()?.to_str().filter(|stem| is_fingerprint(stem))?;
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        let last_use = metadata.accessed().ok().max(metadata.modified().ok());
        Some((last_use, metadata.len().next_multiple_of(BLOCK), entry.into_path()))
    };
    let mut files: Vec<_> = walkdir::WalkDir::new(folder).into_iter().flatten().filter_map(measured).collect();
    files.sort_by_key(|(last_use, ..)| Reverse(*last_use));
    let mut total = 0;
    for (_, size, path) in files {
        total += size;
        if total > max_bytes && fs::remove_file(&path).is_ok() {
            // This removes only an empty folder.
            let _ = path.parent().map(fs::remove_dir);
        }
    }
}
