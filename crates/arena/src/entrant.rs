use std::collections::HashSet;
use std::path::{Path, PathBuf};

use corelab_mars::Warrior;
use corelab_redcode::{Assembly, Options, Redcode, assemble};
use corelab_source::{FileError, LineIndex, SourceFile, sources_below, wording};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Error;

pub type ReadFile<'a> = dyn Fn(&Path) -> Result<SourceFile, FileError> + Sync + 'a;

/// A warrior that is ready to fight. It keeps no assembly, so that thousands take little memory.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub path: PathBuf,
    /// From `;name`, or else from the file's name.
    pub name: String,
    pub warrior: Warrior,
    /// The text of a bundled opponent, whose `path` is not on disk.
    pub(crate) bundled_text: Option<String>,
}

/// A file that cannot take part.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeftOut {
    pub file: String,
    pub reason: String,
}

/// Warriors for one hill, and the files that gave none.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    pub entrants: Vec<Entrant>,
    pub left_out: Vec<LeftOut>,
}

impl Entrant {
    /// `None` if the assembly has errors.
    pub fn new(path: &Path, assembly: &Assembly) -> Option<Self> {
        let name = match assembly.name() {
            "" | "Unknown" => path.file_stem().unwrap_or_default().to_string_lossy(),
            name => name.into(),
        };
        let (name, warrior) = (wording::clipped(&name, 100), assembly.warrior()?.clone());
        Some(Self { path: path.into(), name, warrior, bundled_text: None })
    }

    /// The error is the reason to leave the file out.
    fn assemble(file: Result<SourceFile, FileError>, options: &Options) -> Result<Self, String> {
        let SourceFile { path, text, .. } = file.map_err(|error| error.to_string())?;
        let assembly = assemble(&text, options);
        if let Some(error) = assembly.errors().first() {
            return Err(format!("line {}: {}", LineIndex::new(&text).line_of(error.span.start) + 1, error.message));
        }
        let entrant = Self::new(&path, &assembly).filter(|entrant| !entrant.warrior.code.is_empty());
        entrant.ok_or_else(|| "it has no instructions".to_owned())
    }
}

impl Lineup {
    /// The Redcode files that `paths` stand for, each once. A folder does not stand for `except`.
    pub fn files(paths: &[PathBuf], except: Option<&Path>) -> Result<Vec<PathBuf>, Error> {
        let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let except = except.map(identity);
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        for path in paths {
            let is_folder = path.metadata().map_err(|cause| FileError::Read { path: path.clone(), cause })?.is_dir();
            for file in sources_below(path, Redcode::EXTENSIONS)? {
                let id = identity(&file);
                if !(is_folder && except.as_ref() == Some(&id)) && seen.insert(id) {
                    files.push(file);
                }
            }
        }
        Ok(files)
    }

    pub fn read(files: &[PathBuf], read: &ReadFile<'_>, options: &Options) -> Self {
        let read: Vec<_> = files.par_iter().map(|path| Entrant::assemble(read(path), options)).collect();
        let mut lineup = Self::default();
        for (path, entrant) in files.iter().zip(read) {
            match entrant {
                Ok(entrant) => lineup.entrants.push(entrant),
                Err(reason) => lineup.left_out.push(LeftOut { file: path.to_string_lossy().into_owned(), reason }),
            }
        }
        lineup
    }

    /// The opponents of the warrior at `own_path`: those at `paths`, or with none the bundled ones.
    /// `options` are from [`Options::for_opponents`].
    pub fn opponents(paths: &[PathBuf], own_path: Option<&Path>, options: &Options) -> Result<Self, Error> {
        if paths.is_empty() {
            return Ok(Self { entrants: crate::bundled::for_hill(options), left_out: Vec::new() });
        }
        Ok(Self::read(&Self::files(paths, own_path)?, &SourceFile::read, options))
    }
}
