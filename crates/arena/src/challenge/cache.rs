//! Results of pairs, kept by code and rules. Each warrior has a file with a line for each result as the later of a pair,
//! so a newcomer adds one file and changes no other. A line is added as soon as its pair is played, so a kill loses
//! nothing that was finished. Whatever goes wrong here costs only the time to play again.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use corelab_base::{Files, fingerprint};

use crate::tournament::{Draw, Fixture, PairResult, Standings, Tournament};

const VERSION: u32 = 3;
/// Room for every pair of 1,300 warriors.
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

    /// Adds the results that it has to the standings, and returns the fixtures that are left.
    pub fn fill(&self, tournament: &mut Tournament<'_>, fixtures: Vec<Fixture>) -> Vec<Fixture> {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        fixtures.into_iter().for_each(|fixture| by_file.entry(fixture.later).or_default().push(fixture));
        let mut left = Vec::new();
        for (later, fixtures) in by_file {
            let text = self.read(&self.codes[later]).unwrap_or_default();
            let results: HashMap<_, _> = text.lines().filter_map(|line| self.unsealed(later, line)).collect();
            for fixture in fixtures {
                let result = results.get(&*self.name(&tournament.draw, &fixture));
                match result.and_then(|result| serde_json::from_str(result).ok()) {
                    Some(result) => tournament.standings.add(fixture.earlier, later, &result),
                    None => left.push(fixture),
                }
            }
        }
        left
    }

    pub fn keep(&self, draw: &Draw<'_>, fixture: &Fixture, result: &PairResult) {
        let result = format!("{} {}", self.name(draw, fixture), serde_json::json!(result));
        // The line break comes first, so that a line which a kill has cut short does not spoil this one.
        let line = format!("\n{result} {}", self.seal(fixture.later, &result));
        let _ = self.path(&self.codes[fixture.later]).map(|path| self.files.append(&path, &line));
    }

    /// All that tells a fixture from the others in its file.
    fn name(&self, draw: &Draw<'_>, Fixture { earlier, later, part }: &Fixture) -> String {
        fingerprint(format!("{} {} {part:?}", self.codes[*earlier], draw.pair(*earlier, *later).key).as_bytes())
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

    /// The fixture's name and its result.
    fn unsealed<'t>(&self, later: usize, line: &'t str) -> Option<(&'t str, &'t str)> {
        line.rsplit_once(' ').filter(|(result, seal)| *seal == self.seal(later, result))?.0.split_once(' ')
    }

    /// Tells a line that is whole, and in its right file, from one that only parses.
    fn seal(&self, later: usize, result: &str) -> String {
        let mut seal = fingerprint([result, &self.codes[later], &self.rules].concat().as_bytes());
        seal.truncate(SEAL_LENGTH);
        seal
    }
}
