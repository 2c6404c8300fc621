//! From the paths on a command line to documents, each with its language.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelab_api::{Kind, Program};
use corelab_base::{Document, FileError, Files, Listing, SourceFile};
use corelab_redcode::Options;

use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::output;

#[derive(clap::Args, Default)]
pub struct LanguageFlag {
    /// The language, if the file's extension does not say: redcode, dunk, disco or progame
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<String>,
}

impl LanguageFlag {
    /// The language that the flag names, if it was given.
    pub fn chosen(&self) -> CommandResult<Option<Kind>> {
        self.lang.as_deref().map(Kind::named).transpose().map_err(Failure::usage)
    }

    pub fn kind_of(&self, path: &Path) -> CommandResult<Kind> {
        Ok(self.chosen()?.unwrap_or_else(|| Kind::of_path(path)))
    }

    /// `options` are for Redcode.
    pub fn open(&self, path: &Path, options: &Options) -> CommandResult<Program> {
        let (kind, file) = (self.kind_of(path)?, read(path)?);
        Ok(Program::new(Document::from_file(&file, Arc::new(Disk)), kind, options))
    }

    /// Says so if the file seems to be in some language that is not ours.
    pub fn leaves_alone(&self, program: &Program) -> bool {
        let is_foreign = self.lang.is_none() && !is_stdin(&program.file.path) && !program.analyze().is_recognisable();
        if is_foreign {
            let (path, id) = (output::shown(&program.file.path), program.kind.id());
            output::note(format_args!(
                "warning: skipped {path}, which does not look like {id}; if it is, add `--lang {id}`"
            ));
        }
        is_foreign
    }
}

/// The puzzle that a file poses, or else the file's errors. Whoever wants it solved may well
/// have a broken attempt in the same file, and that is no obstacle.
pub fn require_part<T>(program: &Program, puzzle: Option<T>) -> CommandResult<T> {
    let puzzle = puzzle.filter(|_| corelab_base::screen(&program.file.text).is_none());
    puzzle.ok_or_else(|| program.require_no_errors().map_or_else(Failure::from, |()| Failure::REPORTED))
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<SourceFile, FileError> {
    if is_stdin(path) { SourceFile::read_from(std::io::stdin().lock(), path) } else { Disk.read(path) }
}

/// The files that `paths` stand for: a folder is the files below it that have one of `extensions`. A folder that cannot
/// be read stands for itself, so that it fails alone when its turn comes.
pub fn files(paths: &[PathBuf], extensions: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in paths {
        let Listing { files, unreadable, linked_folders } = Disk.sources(path, extensions);
        for link in linked_folders {
            output::note(format_args!("warning: skipped {}: {}", output::shown(link), Listing::LINKED_FOLDER));
        }
        if files.is_empty() && unreadable.is_empty() {
            output::note(format_args!("warning: there is no source file in {}", output::shown(path)));
        }
        found.extend(files.into_iter().chain(unreadable.into_iter().map(|(path, _)| path)));
    }
    found
}
