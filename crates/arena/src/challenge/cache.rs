//! Results of pairs, kept by code and rules. Each warrior has a file with a line for each result as the later of a pair,
//! so a newcomer adds one file and changes no other. A line is added as soon as its pair is played, so a kill loses
//! nothing that was finished. Whatever goes wrong here costs only the time to play again.

use std::collections::HashMap;
use std::path::PathBuf;

use corelab_source::{Files, fingerprint};

use crate::tournament::{Parts, Standings};

const VERSION: u32 = 2;
/// Room for every pair of 1,400 warriors.
const MAX_BYTES: u64 = 64 << 20;
const SEAL_LENGTH: usize = 8;

pub(super) struct Cache<'a> {
    files: &'a dyn Files,
    /// Of all results, under any rules.
    folder: Option<PathBuf>,
    /// A fingerprint of the rules, the format and the build, since a later corelab may correct a result.
    rules: String,
    /// By warrior.
    codes: Vec<String>,
}

impl<'a> Cache<'a> {
    pub fn new(standings: &Standings, files: &'a dyn Files) -> Self {
        let codes = standings.header().warriors.iter().map(|warrior| warrior.fingerprint.clone()).collect();
        let rules = format!("{VERSION} {} {}", env!("CORELAB_BUILD"), standings.header().rules());
        let folder = files.cache_folder().map(|folder| folder.join("pairs"));
        Self { files, folder, codes, rules: fingerprint(rules.as_bytes()) }
    }

    pub fn fill(&self, standings: &mut Standings) {
        for (later, code) in self.codes.iter().enumerate().skip(1) {
            let text = self.read(code).unwrap_or_default();
            let results: HashMap<_, _> = text.lines().filter_map(|line| self.result(code, line)).collect();
            for (earlier, code) in self.codes[..later].iter().enumerate() {
                results.get(&**code).into_iter().for_each(|parts| standings.add(earlier, later, parts));
            }
        }
    }

    pub fn keep(&self, earlier: usize, later: usize, parts: &Parts) {
        let (code, result) = (&self.codes[later], format!("{} {}", self.codes[earlier], parts.to_digits()));
        // The line break comes first, so that a line which a kill has cut short does not spoil this one.
        let line = format!("\n{result} {}", self.seal(code, &result));
        let _ = self.path(code).map(|path| self.files.append(&path, &line));
    }

    pub fn trim(&self) {
        self.folder.iter().for_each(|folder| self.files.trim_cache(folder, MAX_BYTES));
    }

    fn path(&self, code: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(&self.rules).join(format!("{code}.txt")))
    }

    fn read(&self, code: &str) -> Option<String> {
        let path = self.path(code).filter(|path| self.files.is_file(path))?;
        // A file that has outgrown what can be read starts again.
        self.files.read(&path).inspect_err(|_| drop(self.files.write(&path, b""))).ok().map(|file| file.text)
    }

    /// With the earlier warrior's code.
    fn result<'t>(&self, code: &str, line: &'t str) -> Option<(&'t str, Parts)> {
        let (result, _) = line.rsplit_once(' ').filter(|(result, seal)| *seal == self.seal(code, result))?;
        let (earlier, digits) = result.split_once(' ')?;
        Some((earlier, Parts::from_digits(digits)?))
    }

    /// Tells a line that is whole, and in its right file, from one that only parses.
    fn seal(&self, code: &str, result: &str) -> String {
        let mut seal = fingerprint([result, code, &self.rules].concat().as_bytes());
        seal.truncate(SEAL_LENGTH);
        seal
    }
}
