//! A tournament's output file on disk.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use corelab_arena::Error;
use corelab_arena::tournament::journal::{Reader, header_line, result_line};
use corelab_arena::tournament::{Header, PairResult, Standings};
use corelab_base::{FileError, Files};

use crate::host::Disk;

pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Creates the file, or adds its results to `standings`. Any other kind of file is left as it is.
    pub fn open(path: &Path, standings: &mut Standings) -> Result<Self, Error> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(Error::Usage(format!("{} is not a regular file", path.display())));
        }
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = opened.map_err(|cause| cannot_write(path, cause))?;
        // Some network file systems have no locks, which is no reason to stop.
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::Usage(format!("another run is writing to {}", path.display())));
        }
        let (header, mut start) = (header_line(standings.header()), Vec::new());
        let read = (&file).take(header.len() as u64).read_to_end(&mut start).and_then(|_| file.rewind());
        read.map_err(|cause| cannot_read(path, cause))?;
        let is_unstarted = start.len() < header.len() && header.as_bytes().starts_with(&start);
        let mended = match is_unstarted {
            true => file.rewind().and_then(|()| file.write_all(header.as_bytes())),
            false => {
                let end = Reader::new(path, &file).results(standings)?;
                end_line_at(&mut file, end)
            }
        };
        mended.map_err(|cause| cannot_write(path, cause))?;
        file.rewind().map_err(|cause| cannot_read(path, cause))?;
        if let Some(migrated) = Reader::new(path, &file).migrated()? {
            drop(file);
            Disk.write(path, &migrated)?;
            return Self::open(path, standings);
        }
        file.seek(SeekFrom::End(0)).map_err(|cause| cannot_write(path, cause))?;
        Ok(Self { path: path.into(), file })
    }

    pub fn append(&mut self, first: usize, second: usize, result: &PairResult) -> Result<(), Error> {
        self.file
            .write_all(result_line(first, second, result).as_bytes())
            .map_err(|cause| cannot_write(&self.path, cause))
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_all().map_err(|cause| cannot_write(&self.path, cause))
    }
}

/// Cuts off what a kill has left of a further line, and adds the line break that an editor may have dropped.
fn end_line_at(file: &mut File, end: u64) -> io::Result<()> {
    let mut last = [0];
    file.set_len(end)?;
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
}

pub fn header(path: &Path) -> Result<Header, Error> {
    reader(path)?.header()
}

/// The results of several files of one tournament, which may overlap.
pub fn merge(paths: &[PathBuf]) -> Result<Standings, Error> {
    let mut standings = Standings::new(header(&paths[0])?)?;
    for path in paths {
        reader(path)?.results(&mut standings)?;
    }
    Ok(standings)
}

fn reader(path: &Path) -> Result<Reader<'_, File>, Error> {
    Ok(Reader::new(path, File::open(path).map_err(|cause| cannot_read(path, cause))?))
}

fn cannot_read(path: &Path, cause: io::Error) -> Error {
    FileError::Read { path: path.into(), cause }.into()
}

fn cannot_write(path: &Path, cause: io::Error) -> Error {
    FileError::Write { path: path.into(), cause }.into()
}
