//! From the paths on a command line to documents, each with its language.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use corelab_api::Kind;
use corelab_base::{Config, Document, Files, Listing, SourceFile};
use corelab_ide::{Analysis, Language};
use corelab_redcode::Options;

use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::{output, report};

#[derive(clap::Args, Default)]
pub struct LanguageFlag {
    /// The language, where the extension does not tell: redcode, dunk, disco or progame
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
    pub fn open(&self, path: &Path, options: &Options) -> CommandResult<Input> {
        let (kind, file) = (self.kind_of(path)?, read(path)?);
        Ok(Input { document: Document::from_file(&file, Arc::new(Disk)), file, kind, language: kind.language(options) })
    }
}

/// A source file that has been read.
pub struct Input {
    pub file: SourceFile,
    pub document: Document,
    pub kind: Kind,
    pub language: Arc<dyn Language>,
}

impl Input {
    pub fn analyze(&self) -> Box<dyn Analysis> {
        corelab_ide::analyze(&*self.language, self.document.clone())
    }

    /// Says so if the file seems to be in some language that is not ours.
    pub fn is_left_alone(&self, flag: &LanguageFlag) -> bool {
        let is_foreign = flag.lang.is_none() && !is_stdin(&self.file.path) && !self.analyze().is_recognisable();
        if is_foreign {
            let (path, id) = (self.file.path.display(), self.kind.id());
            output::note(format_args!("warning: left {path} alone: it does not look like {id}; `--lang {id}` insists"));
        }
        is_foreign
    }

    /// Fails, with the errors drawn on stderr, unless the file and its `corelab.toml` have none.
    pub fn require_no_errors(&self) -> CommandResult {
        require_valid_config(&self.document.config)?;
        report::fail_on_errors(&self.file.path, &self.file.text, &self.analyze().diagnostics())
    }

    /// The puzzle that a file poses, or else the file's errors. Whoever wants it solved may well
    /// have a broken attempt in the same file, and that is no obstacle.
    pub fn require_part<T>(&self, puzzle: Option<T>) -> CommandResult<T> {
        let puzzle = puzzle.filter(|_| corelab_base::screen(&self.file.text).is_none());
        puzzle.ok_or_else(|| self.require_no_errors().err().unwrap_or(Failure::REPORTED))
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> CommandResult<SourceFile> {
    Ok(if is_stdin(path) { SourceFile::read_from(std::io::stdin().lock(), path) } else { Disk.read(path) }?)
}

/// The files that `paths` stand for: a folder is the files below it that have one of `extensions`. A folder that cannot
/// be read stands for itself, so that it fails alone when its turn comes.
pub fn files(paths: &[PathBuf], extensions: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in paths {
        let Listing { files, unreadable, linked_folders } = Disk.sources(path, extensions);
        for link in linked_folders {
            output::note(format_args!("warning: passed over {}: {}", link.display(), Listing::LINKED_FOLDER));
        }
        if files.is_empty() && unreadable.is_empty() {
            output::note(format_args!("warning: there is no source file in {}", path.display()));
        }
        found.extend(files.into_iter().chain(unreadable.into_iter().map(|(path, _)| path)));
    }
    found
}

/// Fails if a `corelab.toml` has errors, which would silently change results. Each file's errors
/// are drawn once, however many sources it governs.
pub fn require_valid_config(config: &Config) -> CommandResult {
    static DRAWN: LazyLock<Mutex<HashSet<PathBuf>>> = LazyLock::new(Mutex::default);
    let Err(faulty) = corelab_ide::ensure_sound(config, &corelab_api::all(), &Disk) else { return Ok(()) };
    let is_news = DRAWN.lock().unwrap_or_else(PoisonError::into_inner).insert(faulty.path.clone());
    Err(if is_news { faulty.into() } else { Failure::REPORTED })
}

/// The configuration of the file at `path`, if it is valid.
pub fn config_of(path: &Path) -> CommandResult<Config> {
    let config = Config::nearest(&Disk, path);
    require_valid_config(&config).map(|()| config)
}
