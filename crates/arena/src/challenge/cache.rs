//! Results of pairs, kept by code and rules. Each warrior has a file with its results as the later of a pair, so a
//! newcomer adds one file and changes no other. Whatever goes wrong here costs only the time to play again.

use std::collections::BTreeMap;
use std::path::PathBuf;

use corelab_source::{Files, fingerprint};
use serde::{Deserialize, Serialize};

use crate::Record;
use crate::tournament::Standings;

const VERSION: u32 = 1;

/// The earlier warrior's wins and losses, by its fingerprint.
type Results = BTreeMap<String, [u64; 2]>;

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
}

impl<'a> Cache<'a> {
    pub fn new(standings: &Standings, files: &'a dyn Files) -> Self {
        Self { files, rules: format!("{} {}", env!("CARGO_PKG_VERSION"), standings.header().rules()) }
    }

    pub fn fill(&self, standings: &mut Standings) {
        let (codes, rounds) = (codes(standings), standings.header().rounds.into());
        for (later, code) in codes.iter().enumerate().skip(1) {
            let results = self.read(code).unwrap_or_default();
            for (earlier, code) in codes[..later].iter().enumerate() {
                if let Some(record) = results.get(code).and_then(|&[wins, losses]| Record::within(rounds, wins, losses))
                {
                    standings.set(earlier, later, record);
                }
            }
        }
    }

    /// Adds the results among the first so many warriors.
    pub fn keep(&self, standings: &Standings, warriors: usize) {
        let codes = codes(standings);
        for (later, code) in codes[..warriors].iter().enumerate().skip(1) {
            let mut results = self.read(code).unwrap_or_default();
            let known = results.len();
            let played = (0..later).filter_map(|earlier| Some((&codes[earlier], standings.get(earlier, later)?)));
            results.extend(played.map(|(code, record)| (code.clone(), [record.wins, record.losses])));
            if results.len() > known {
                self.write(code, results);
            }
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

fn codes(standings: &Standings) -> Vec<String> {
    standings.header().warriors.iter().map(|warrior| warrior.fingerprint.clone()).collect()
}
