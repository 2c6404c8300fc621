//! A warrior's last versions, and which of them its scores are compared with. docs/reference/scoring.md has the rules.

use std::collections::{BTreeMap, HashSet};

use corelab_base::wording::{clipped, counted, printable};
use corelab_redcode::syntax::outline::{DirectiveKind, Outline};
use corelab_redcode::syntax::token::span_of;
use serde::{Deserialize, Serialize};

use crate::score::{Change, Score};

const MOST_VERSIONS: usize = 20;
/// With every character escaped, the stored file must still be one that corelab reads.
const MOST_BYTES: usize = 150_000;
/// A text with no more lines of code than these, that nobody saved by hand, is taken for the start of a warrior.
const FIRST_LINES: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// The oldest first.
    pub versions: Vec<Version>,
    /// By hill.
    baselines: BTreeMap<String, Baseline>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    /// From 1.
    pub number: u32,
    pub hill: String,
    pub text: String,
    /// In seconds since 1970.
    pub time: Option<u64>,
    /// As it was last measured.
    pub score: Option<Scored>,
    pub has_errors: bool,
    intent: Intent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    pub value: f64,
    /// What it was measured against, in a few words.
    pub basis: String,
}

/// How sure it is that the author meant this text, and was not in the middle of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// The editor saved it by itself. The next text takes its place.
    Draft,
    /// A draft that stayed for a while.
    Rested,
    /// The editor does not say who saved it.
    Saved,
    /// The author saved it, opened it or chose it.
    Meant,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Baseline {
    version: u32,
    /// The warrior may still be getting its first lines.
    is_tentative: bool,
}

/// A text at one moment.
#[derive(Clone, Copy)]
pub struct Sighting<'a> {
    pub text: &'a str,
    pub hill: &'a str,
    pub has_errors: bool,
    pub time: Option<u64>,
}

impl History {
    /// From texts by hill, which is all that release 0.1.0 kept.
    pub fn of_baselines(baselines: &BTreeMap<String, String>) -> Self {
        let mut history = Self::default();
        for (hill, text) in baselines {
            let version = history.add(Sighting { text, hill, has_errors: false, time: None }, Intent::Meant);
            history.baselines.insert(hill.clone(), Baseline { version, is_tentative: false });
        }
        history
    }

    pub fn version(&self, number: u32) -> Option<&Version> {
        self.versions.iter().find(|version| version.number == number)
    }

    pub fn is_baseline(&self, version: &Version) -> bool {
        self.baselines.get(&version.hill).is_some_and(|baseline| baseline.version == version.number)
    }

    /// What to compare this text with.
    pub fn baseline(&self, text: &str, hill: &str) -> Option<&Version> {
        let Baseline { version, is_tentative } = *self.baselines.get(hill)?;
        self.version(version).filter(|old| !is_tentative || !has_only_grown(&old.text, text))
    }

    /// Says whether the text is the warrior whose versions these are. If not, they stay, but are no baselines for it.
    /// A server that starts late may first see a text that `was_edited`, and so perhaps in the middle of its first line.
    pub fn open(&mut self, seen: Sighting<'_>, was_edited: bool) -> bool {
        let is_known = self.versions.iter().any(|version| are_one_warrior(&version.text, seen.text));
        if !is_known {
            self.baselines.clear();
        }
        let fewest_lines = if was_edited && !is_known { FIRST_LINES + 1 } else { 1 };
        if !seen.has_errors && code_of(seen.text).len() >= fewest_lines {
            let is_being_written = is_known && !self.is_established();
            let version = self.add(seen, if is_being_written { Intent::Rested } else { Intent::Meant });
            if !is_being_written {
                let baseline = Baseline { version, is_tentative: was_edited && !is_known };
                self.baselines.entry(seen.hill.to_owned()).or_insert(baseline);
            }
        }
        is_known
    }

    /// Returns its number.
    pub fn add(&mut self, seen: Sighting<'_>, intent: Intent) -> u32 {
        let Sighting { text, hill, has_errors, time } = seen;
        if let Some(known) = self.find(text, hill) {
            known.intent = known.intent.max(intent);
            let number = known.number;
            self.offer_as_baseline(number);
            return number;
        }
        self.versions.retain(|version| version.intent > Intent::Draft);
        let number = self.versions.last().map_or(1, |last| last.number + 1);
        let (hill, text) = (hill.to_owned(), text.to_owned());
        self.versions.push(Version { number, hill, text, time, score: None, has_errors, intent });
        self.shorten();
        number
    }

    /// Of a text that has been added.
    pub fn note_score(&mut self, text: &str, hill: &str, score: &Score) {
        let scored = |value| Some(Scored { value, basis: score.basis.clone() });
        let baseline = self.baseline(text, hill).map(|baseline| baseline.number);
        if let Some(Change::Measured { baseline: value, .. }) = score.change {
            let old = self.versions.iter_mut().find(|version| Some(version.number) == baseline);
            old.into_iter().for_each(|old| old.score = scored(value));
        }
        let mut others = self.versions.iter().filter_map(|version| version.score.as_ref());
        let is_record =
            baseline.is_some() && others.all(|other| other.basis != score.basis || other.value < score.value);
        let Some(version) = self.find(text, hill) else { return };
        version.score = scored(score.value);
        let number = version.number;
        // Someone who tries one number after another will want the best of them back.
        if is_record {
            self.keep(number);
        }
        self.offer_as_baseline(number);
    }

    pub fn set_baseline(&mut self, number: u32) -> Result<(), String> {
        let version = self.versions.iter_mut().find(|version| version.number == number);
        let version = version.ok_or_else(|| gone(number))?;
        if version.has_errors {
            return Err("a version with errors cannot be the baseline".to_owned());
        }
        version.intent = Intent::Meant;
        self.baselines.insert(version.hill.clone(), Baseline { version: number, is_tentative: false });
        Ok(())
    }

    /// So that the next text does not take its place.
    pub fn keep(&mut self, number: u32) {
        let versions = self.versions.iter_mut().filter(|version| version.number == number);
        versions.for_each(|version| version.intent = version.intent.max(Intent::Rested));
    }

    /// For one that can no longer be played there.
    pub fn drop_baseline(&mut self, hill: &str) {
        self.baselines.remove(hill);
    }

    /// What is new in a version's code, in a few words. Empty for the first.
    pub fn news_in(&self, version: &Version) -> String {
        let Some(earlier) = self.versions.iter().rfind(|other| other.number < version.number) else {
            return String::new();
        };
        let (old, new) = (code_of(&earlier.text), code_of(&version.text));
        let (added, removed) = (lacking_in(&old, &new), lacking_in(&new, &old));
        let (verb, lines) = if added.is_empty() { ("without ", removed) } else { ("", added) };
        let Some((first, others)) = lines.split_first() else {
            return if old == new { "the same code" } else { "lines moved or repeated" }.to_owned();
        };
        let more = Some(format!(", and {}", counted(others.len(), "more line"))).filter(|_| !others.is_empty());
        format!("{verb}`{}`{}", printable(&clipped(first, 32)), more.unwrap_or_default())
    }

    fn find(&mut self, text: &str, hill: &str) -> Option<&mut Version> {
        self.versions.iter_mut().find(|version| version.text == text && version.hill == hill)
    }

    fn is_established(&self) -> bool {
        self.baselines.values().any(|baseline| !baseline.is_tentative)
    }

    /// Anything would be a gain over the first lines of a new warrior, so those must not become its baseline.
    fn offer_as_baseline(&mut self, number: u32) {
        let has_points = |version: &&Version| version.score.as_ref().is_some_and(|score| score.value > 0.0);
        let Some(Version { text, hill, intent, .. }) = self.version(number).filter(has_points).cloned() else { return };
        if let Some(old) = self.baseline(&text, &hill) {
            let is_firm = intent == Intent::Meant || code_of(&old.text) != code_of(&text);
            self.baselines.entry(hill).and_modify(|baseline| baseline.is_tentative &= !is_firm);
        } else if self.is_established() || intent == Intent::Meant {
            self.set_baseline(number).expect("it has a score");
        } else if intent == Intent::Saved || (intent == Intent::Rested && code_of(&text).len() > FIRST_LINES) {
            self.baselines.insert(hill, Baseline { version: number, is_tentative: true });
        }
    }

    /// The oldest go, but not a baseline, the best on a hill, or the latest.
    fn shorten(&mut self) {
        let value = |version: &Version| version.score.as_ref().map(|score| score.value);
        while self.versions.len() > MOST_VERSIONS
            || self.versions.iter().map(|version| version.text.len()).sum::<usize>() > MOST_BYTES
        {
            let is_best = |version: &Version| {
                let mut others = self.versions.iter().filter(|other| other.hill == version.hill && *other != version);
                value(version).is_some() && others.all(|other| value(other) < value(version))
            };
            let earlier = &self.versions[..self.versions.len() - 1];
            let Some(index) = earlier.iter().position(|old| !self.is_baseline(old) && !is_best(old)) else { return };
            self.versions.remove(index);
        }
    }
}

pub fn gone(number: u32) -> String {
    format!("version {number} is no longer in the history")
}

/// Its lines without their comments, and with single blanks.
fn code_of(text: &str) -> Vec<String> {
    let outline = Outline::new(text);
    let code = |line: usize| span_of(outline.tokens(line));
    outline
        .code
        .clone()
        .filter_map(code)
        .map(|span| Vec::from_iter(span.of(text).split_whitespace()).join(" "))
        .collect()
}

fn lacking_in<'a>(others: &[String], lines: &'a [String]) -> Vec<&'a String> {
    let others: HashSet<_> = others.iter().map(|line| squeezed(line)).collect();
    lines.iter().filter(|line| !others.contains(&squeezed(line))).collect()
}

/// The same however it is formatted.
fn squeezed(line: &str) -> String {
    line.replace(' ', "").to_lowercase()
}

/// Whether it has more lines, and all that was written before.
fn has_only_grown(old: &str, new: &str) -> bool {
    let (old, new) = (code_of(old), code_of(new));
    let mut later = new.iter().map(|line| squeezed(line));
    new.len() > old.len() && old.iter().map(|line| squeezed(line)).all(|old| later.any(|new| new.contains(&old)))
}

/// A file can be moved or replaced behind the editor's back, so only the text can tell.
fn are_one_warrior(old: &str, new: &str) -> bool {
    let name = |text: &str| Outline::new(text).last_value(DirectiveKind::Name).map(|name| name.of(text).to_owned());
    let (old_code, new_code) = (code_of(old), code_of(new));
    let shared = new_code.len() - lacking_in(&old_code, &new_code).len();
    let has_its_name = name(old).is_some_and(|old| !old.is_empty() && Some(old) == name(new));
    !new_code.is_empty() && (has_its_name || 2 * shared > old_code.len().max(new_code.len()))
}
