//! A folder that is kept as a hill. A challenge first writes what it has decided in the ledger, in one step, and only
//! then moves files. So after a kill, either nothing has happened or the next command can finish it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use corelab_analysis::Redcode;
use corelab_arena::challenge::ledger::{self, Ledger, Member, Move};
use corelab_base::{CONFIG_FILE_NAME, Config, FileError, Files, Listing, SourceFile, fingerprint};
use serde::Serialize;

use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::output;

/// Hidden, so that no command takes its warriors for the hill's.
const ARCHIVE: &str = ".archive";

pub struct HillFolder {
    pub path: PathBuf,
    /// `None` until it is kept as a hill.
    pub ledger: Option<Ledger>,
    /// The system releases it, however the process ends.
    lock: Option<File>,
}

/// Where a challenge has put files.
#[derive(Serialize)]
pub struct Accepted {
    /// The challenger's copy, on the hill or in the archive.
    pub saved_as: String,
    pub archived: Vec<Archived>,
}

#[derive(Serialize)]
pub struct Archived {
    pub file: String,
    pub saved_as: String,
    pub age: u64,
}

impl HillFolder {
    /// To look at. It writes only to finish a challenge that was cut short.
    pub fn read(path: &Path) -> CommandResult<Self> {
        let mut folder = Self { path: path.into(), ledger: read_ledger(path)?, lock: None };
        if folder.ledger.as_ref().is_some_and(|ledger| !ledger.moves.is_empty()) {
            return Self::lock(path).map(Self::unlocked);
        }
        folder.recognise()?;
        Ok(folder)
    }

    /// To change. It waits for any other run that has the folder.
    pub fn lock(path: &Path) -> CommandResult<Self> {
        let lock = corelab_disk::lock_file(path)?;
        match lock.try_lock() {
            Ok(()) => Ok(()),
            Err(TryLockError::WouldBlock) => {
                output::note(format_args!("waiting for another run to finish with {}", output::shown(path)));
                lock.lock()
            }
            Err(TryLockError::Error(cause)) => Err(cause),
        }
        .map_err(|cause| Failure::usage(format_args!("cannot lock {}: {cause}", output::shown(path))))?;
        let mut folder = Self { path: path.into(), ledger: read_ledger(path)?, lock: Some(lock) };
        if let Some(ledger) = folder.ledger.take_if(|ledger| !ledger.moves.is_empty()) {
            output::note("finishing a challenge that was cut short");
            folder.finish(ledger)?;
        }
        folder.recognise()?;
        Ok(folder)
    }

    pub fn unlocked(mut self) -> Self {
        drop(self.lock.take());
        self
    }

    /// The folder's own, so that none beside a challenger has a say.
    pub fn config(&self) -> CommandResult<Config> {
        Ok(corelab_api::sound_config(&self.path.join(CONFIG_FILE_NAME), &Disk)?)
    }

    fn recognise(&mut self) -> CommandResult {
        if let Some(mut ledger) = self.ledger.take() {
            ledger.recognise(self.found()?);
            self.ledger = Some(ledger);
        }
        Ok(())
    }

    /// The warriors' files as they are now, each of age 0.
    pub fn found(&self) -> CommandResult<Vec<Member>> {
        let member = |path: PathBuf| match path.to_str() {
            Some(file) => Ok(Member { file: self.inside(file), fingerprint: fingerprint_at(&path), age: 0 }),
            None => Err(Failure::input(format_args!("rename {}: its path is not UTF-8", output::shown(&path)))),
        };
        Disk.list(&self.path, Redcode::EXTENSIONS).files.into_iter().map(member).collect()
    }

    /// A file's path as the ledger has it.
    fn inside(&self, file: &str) -> String {
        let parts = Path::new(file).strip_prefix(&self.path).unwrap_or(file.as_ref()).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    fn outside(&self, file: &str) -> String {
        file.split('/').fold(self.path.clone(), |path, part| path.join(part)).to_string_lossy().into_owned()
    }

    pub fn age_of(&self, file: &str) -> Option<u64> {
        Some(self.ledger.as_ref()?.member(&self.inside(file))?.age)
    }

    pub fn save(&mut self, ledger: Ledger) -> CommandResult {
        Disk.write(&self.path.join(ledger::FILE), ledger.text().as_bytes())?;
        self.ledger = Some(ledger);
        Ok(())
    }

    /// The file on the hill that has the same text.
    pub fn copy_of(&self, warrior: &SourceFile) -> CommandResult<Option<String>> {
        let own = fingerprint(warrior.text.as_bytes());
        Ok(self.found()?.iter().find(|member| member.fingerprint == own).map(|copy| self.outside(&copy.file)))
    }

    /// Records a challenge. `leavers` are the files that make way, or `None` if the challenger does not enter.
    pub fn accept(
        &mut self,
        mut ledger: Ledger,
        (challenger, title): (&SourceFile, &str),
        leavers: Option<Vec<&str>>,
    ) -> CommandResult<Accepted> {
        ledger.challenges = ledger.challenges.saturating_add(1);
        let (name, number) = (file_name(&challenger.path, title), ledger.challenges);
        let in_archive = |file: &str| format!("{ARCHIVE}/{number:04}-{}", file.replace('/', "-"));
        // It waits in the archive, where it does no harm if this run goes no further.
        let mut saved_as = self.free_name(&in_archive(&name), |_| None);
        Disk.write(&self.path.join(&saved_as), &challenger.encode(&challenger.text)?)?;
        let mut archived = Vec::new();
        if let Some(leavers) = leavers {
            let leavers: Vec<String> = leavers.into_iter().map(|file| self.inside(file)).collect();
            for from in &leavers {
                let is_planned = |name: &str| ledger.moves.iter().any(|each| each.to == name).then_some(false);
                let (to, age) =
                    (self.free_name(&in_archive(from), is_planned), ledger.member(from).map_or(0, |old| old.age));
                archived.push(Archived { file: self.outside(from), saved_as: self.outside(&to), age });
                ledger.moves.push(Move { from: from.clone(), to, fingerprint: fingerprint_at(&self.path.join(from)) });
            }
            let to = self.free_name(&name, |name| leavers.iter().any(|file| file == name).then_some(true));
            let fingerprint = fingerprint_at(&self.path.join(&saved_as));
            ledger.admit(Member { file: to.clone(), fingerprint: fingerprint.clone(), age: 0 }, &leavers);
            ledger.moves.push(Move { from: std::mem::replace(&mut saved_as, to.clone()), to, fingerprint });
        }
        self.save(ledger.clone())?;
        self.finish(ledger)?;
        Ok(Accepted { saved_as: self.outside(&saved_as), archived })
    }

    /// Makes the moves that are still to be made.
    fn finish(&mut self, mut ledger: Ledger) -> CommandResult {
        for Move { from, to, fingerprint } in std::mem::take(&mut ledger.moves) {
            let from = self.path.join(from);
            if from.is_file() && fingerprint_at(&from) == fingerprint {
                // Someone may have used the name since it was chosen.
                let to = self.path.join(self.free_name(&to, |_| None));
                let moved = fs::create_dir_all(self.path.join(ARCHIVE)).and_then(|()| fs::rename(&from, &to));
                moved.map_err(|cause| cannot_write(&to, cause))?;
            }
        }
        self.save(ledger)
    }

    /// `wanted`, or that with a number. `will_be_free` overrules the disk for the names that it knows.
    fn free_name(&self, wanted: &str, will_be_free: impl Fn(&str) -> Option<bool>) -> String {
        let (stem, extension) = wanted.rsplit_once('.').unwrap_or((wanted, "red"));
        let is_free =
            |name: &String| will_be_free(name).unwrap_or_else(|| self.path.join(name).symlink_metadata().is_err());
        let numbered = (2u64..).map(|number| format!("{stem}-{number}.{extension}"));
        [wanted.to_owned()].into_iter().chain(numbered).find(is_free).expect("the numbers outlast the files")
    }
}

fn read_ledger(folder: &Path) -> CommandResult<Option<Ledger>> {
    let path = folder.join(ledger::FILE);
    match fs::read(&path) {
        Ok(bytes) => Ok(Some(Ledger::parse(&corelab_base::Encoding::decode(&bytes).0, &path)?)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(FileError::Read { path, cause }.into()),
    }
}

/// Empty if it cannot be read.
fn fingerprint_at(path: &Path) -> String {
    Disk.read(path).map(|file| fingerprint(file.text.as_bytes())).unwrap_or_default()
}

/// One that a listing of the folder finds, and that is safe on any system. A piped warrior is named by its title.
fn file_name(path: &Path, title: &str) -> String {
    let is_source = Listing::wants(path, Redcode::EXTENSIONS);
    let stem = path.file_stem().filter(|_| is_source).map_or(title.into(), |stem| stem.to_string_lossy());
    let words = stem.split(|next: char| !next.is_alphanumeric() && next != '_').filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(40).collect();
    format!("{}.red", if stem.is_empty() { "warrior" } else { &stem })
}

fn cannot_write(path: &Path, cause: io::Error) -> Failure {
    FileError::Write { path: path.into(), cause }.into()
}
