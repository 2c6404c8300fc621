use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use corelab_base::{FileError, FileKind, Files, Listing, SourceFile};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use super::real_path::real_path;
use super::{atomic, cache};

/// The coarsest that a file system keeps its times. Within it, a second write may leave the same time as the first.
const TIME_GRAIN: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<SourceFile, FileError> {
        let file = File::open(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
        SourceFile::read_from(file, path)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        Ok(match fs::metadata(path)? {
            found if found.is_file() => FileKind::File,
            found if found.is_dir() => FileKind::Folder,
            _ => FileKind::Other,
        })
    }

    fn list(&self, folder: &Path, extensions: &[&str]) -> Listing {
        let mut listing = Listing::default();
        // Within one folder that is the order of the names, and no path has to be taken apart.
        let walk = walkdir::WalkDir::new(folder)
            .sort_by(|left, right| left.path().as_os_str().cmp(right.path().as_os_str()))
            .into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !Listing::hides(entry.file_name())) {
            match entry {
                Ok(entry) if entry.depth() > 0 && entry.path_is_symlink() && entry.path().is_dir() => {
                    listing.linked_folders.push(entry.into_path())
                }
                Ok(entry) if !Listing::wants(entry.path(), extensions) => {}
                Ok(entry)
                    if entry.file_type().is_file()
                        || entry.path().metadata().map_or(true, |target| target.is_file()) =>
                {
                    listing.files.push(entry.into_path())
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(folder).into();
                    listing.unreadable.extend(error.into_io_error().map(|cause| (path, cause)));
                }
            }
        }
        listing
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.into())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        real_path(path).unwrap_or_else(|_| {
            let absolute = self.absolute(path);
            let existing = absolute
                .ancestors()
                .skip(1)
                .find_map(|folder| Some(real_path(folder).ok()?.join(absolute.strip_prefix(folder).ok()?)));
            existing.unwrap_or(absolute)
        })
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        let metadata = fs::metadata(path).ok()?;
        let modified = metadata.modified().ok().filter(|time| time.elapsed().is_ok_and(|age| age > TIME_GRAIN))?;
        // Unpacking and copying set a file's time back, but not the time at which its inode changed.
        #[cfg(unix)]
        let modified = {
            use std::os::unix::fs::MetadataExt;
            (modified, metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        Some(BuildHasherDefault::<DefaultHasher>::new().hash_one((modified, metadata.len())))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        make_folder_of(path)?;
        atomic::replace(path, bytes).map_err(|cause| FileError::Write { path: path.into(), cause })
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        Some(choose_native_strategy().ok()?.cache_dir().join("corelab"))
    }

    fn data_folder(&self) -> Option<PathBuf> {
        Some(choose_native_strategy().ok()?.data_dir().join("corelab"))
    }

    fn append(&self, path: &Path, text: &str) -> Result<(), FileError> {
        let open = || File::options().append(true).create(true).open(path);
        let opened = match open() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => make_folder_of(path).map(|()| open())?,
            opened => opened,
        };
        let written = opened.and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|cause| FileError::Write { path: path.into(), cause })
    }

    fn trim_cache(&self, folder: &Path, max_bytes: u64) {
        cache::trim(folder, max_bytes);
    }
}

fn make_folder_of(path: &Path) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).map_err(|cause| FileError::Write { path: folder.into(), cause })
}
