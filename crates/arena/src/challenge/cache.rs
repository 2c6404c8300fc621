//! Results of pairs, kept by code and rules. Each warrior has a file with its results as the later of a pair, so a
//! newcomer adds one file and changes no other. Whatever goes wrong here costs only the time to play again.

use std::collections::BTreeMap;
use std::path::PathBuf;

use corelab_source::{Files, fingerprint};
use serde::{Deserialize, Serialize};

use crate::tournament::{Parts, Standings};

const VERSION: u32 = 1;

/// By the earlier warrior's fingerprint.
type Results = BTreeMap<String, Parts>;

/// The pairs that have just been played, by their later warrior.
pub(super) type News = BTreeMap<usize, Vec<(usize, Parts)>>;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    seal: String,
    results: Results,
}

pub(super) struct Cache<'a> {
    files: &'a dyn Files,
    /// A later corelab may correct a result, so its version is part of this.
    rules: String,
    /// By warrior.
    codes: Vec<String>,
}

impl<'a> Cache<'a> {
    pub fn new(standings: &Standings, files: &'a dyn Files) -> Self {
        let codes = standings.header().warriors.iter().map(|warrior| warrior.fingerprint.clone()).collect();
        Self { files, codes, rules: format!("{} {}", env!("CARGO_PKG_VERSION"), standings.header().rules()) }
    }

    pub fn fill(&self, standings: &mut Standings) {
        for (later, code) in self.codes.iter().enumerate().skip(1) {
            let results = self.read(code).unwrap_or_default();
            for (earlier, code) in self.codes[..later].iter().enumerate() {
                results.get(code).into_iter().for_each(|parts| standings.add(earlier, later, parts));
            }
        }
    }

    pub fn keep(&self, news: News) {
        for (later, pairs) in news {
            let mut results = self.read(&self.codes[later]).unwrap_or_default();
            results.extend(pairs.into_iter().map(|(earlier, parts)| (self.codes[earlier].clone(), parts)));
            self.write(&self.codes[later], results);
        }
    }

    fn path(&self, code: &str) -> Option<PathBuf> {
        let folder = self.files.cache_folder()?.join("pairs").join(fingerprint(self.rules.as_bytes()));
        Some(folder.join(format!("{code}.json")))
    }

    /// Tells a file that is whole, and in its right place, from one that only parses.
    fn seal(&self, code: &str, results: &Results) -> String {
        fingerprint(serde_json::json!([self.rules, code, results]).to_string().as_bytes())
    }

    fn read(&self, code: &str) -> Option<Results> {
        let stored: Stored = serde_json::from_str(&self.files.read_regular(&self.path(code)?).ok()?.text).ok()?;
        (stored.version == VERSION && stored.seal == self.seal(code, &stored.results)).then_some(stored.results)
    }

    fn write(&self, code: &str, results: Results) -> Option<()> {
        let stored = Stored { version: VERSION, seal: self.seal(code, &results), results };
        self.files.write(&self.path(code)?, &serde_json::to_vec(&stored).ok()?).ok()
    }
}
