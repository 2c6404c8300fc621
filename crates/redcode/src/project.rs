//! Redcode's part of `corelab.toml`.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::PathBuf;

use corelab_base::wording::quoted;
use corelab_base::{Config, Diagnostic, Files, Setting, interned};
use serde::Deserialize;

use crate::hill::points_by_formula;
use crate::{Adjustments, Hill};

const MAX_NAME_LENGTH: usize = 32;
const MAX_FORMULA_LENGTH: usize = 200;
const MAX_POINTS: i64 = 1_000_000;

/// What has a mistake in it keeps its default.
#[derive(Clone, Debug, Default)]
pub struct Project {
    /// For a warrior that names none.
    pub hill: Option<Hill>,
    /// The user's own.
    pub hills: Vec<Hill>,
    /// Files and folders.
    pub opponents: Vec<Setting<PathBuf>>,
    pub scores_on_save: bool,
    /// Against each opponent.
    pub score_rounds: Option<u32>,
    /// Instead of those rounds.
    pub scores_every_placement: bool,
    pub errors: Vec<Diagnostic>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    hill: Option<Setting<HillName>>,
    hills: BTreeMap<Setting<String>, OwnHill>,
    opponents: Vec<Setting<PathBuf>>,
    score: Score,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the name of a hill")]
enum HillName {
    Text(String),
    Number(u32),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Score {
    on_save: Option<bool>,
    rounds: Option<NonZeroU32>,
    every_placement: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table of a hill's settings")]
struct OwnHill {
    base: Option<Setting<HillName>>,
    core_size: Option<u32>,
    cycles: Option<u32>,
    processes: Option<u32>,
    length: Option<u32>,
    distance: Option<u32>,
    pspace: Option<u32>,
    read_limit: Option<u32>,
    write_limit: Option<u32>,
    icws88: bool,
    score: Option<Setting<String>>,
}

type Checked<T> = Result<T, Box<Diagnostic>>;

impl Project {
    pub const KEYS: &[&str] = &["hill", "hills", "opponents", "score"];

    pub fn of(config: &Config) -> Self {
        let mut project = Self::default();
        let written: Written = project.noting(config.section()).unwrap_or_default();
        for (name, own) in written.hills {
            let hill = project.noting(own.named(&name, &project.hills));
            project.hills.extend(hill);
        }
        project.hill = written.hill.and_then(|name| project.noting(find(&name, &project.hills)));
        let from_folder = |Setting { value, span }| Setting { value: config.folder().join(value), span };
        project.opponents = written.opponents.into_iter().map(from_folder).collect();
        project.scores_on_save = written.score.on_save != Some(false);
        project.score_rounds = written.score.rounds.map(NonZeroU32::get);
        project.scores_every_placement = written.score.every_placement;
        project
    }

    fn noting<T>(&mut self, checked: Checked<T>) -> Option<T> {
        checked.map_err(|error| self.errors.push(*error)).ok()
    }

    /// A built-in hill or one of the user's own, or a message that lists them.
    pub fn hill_named(&self, name: &str) -> Result<Hill, String> {
        Hill::among(&self.hills, name)
    }

    /// The text of a `corelab.toml` that has just these hills of one's own, and this default.
    pub fn text_with(own: &[Hill], default: Option<Hill>) -> String {
        let default = default.map(|hill| format!("hill = \"{}\"\n", hill.name));
        default.into_iter().chain(own.iter().map(OwnHill::table_of)).collect()
    }

    pub fn opponent_paths(&self) -> Vec<PathBuf> {
        self.opponents.iter().map(|path| path.value.clone()).collect()
    }

    pub fn mistakes(config: &Config, files: &dyn Files) -> Vec<Diagnostic> {
        let Self { mut errors, opponents, .. } = Self::of(config);
        for Setting { span, .. } in opponents.into_iter().filter(|path| files.kind(&path.value).is_err()) {
            let message = format!("there is no file or folder {}", quoted(span.of(&config.text)));
            errors.push(
                Diagnostic::warning("config", span, message)
                    .with_help("paths here are relative to the folder of this file"),
            );
        }
        errors
    }
}

fn blame<T>(setting: &Setting<T>, message: impl ToString) -> Box<Diagnostic> {
    Box::new(Diagnostic::error("config", setting.span, message.to_string()))
}

fn find(name: &Setting<HillName>, own: &[Hill]) -> Checked<Hill> {
    let found = match &name.value {
        HillName::Text(text) => Hill::among(own, text),
        HillName::Number(number) => Hill::among(own, &number.to_string()),
    };
    found.map_err(|message| blame(name, message))
}

impl OwnHill {
    /// What [`named`](Self::named) reads back.
    fn table_of(hill: &Hill) -> String {
        let settings = hill.settings;
        let numbers = [
            ("core-size", Some(settings.core_size)),
            ("cycles", Some(settings.cycles)),
            ("processes", Some(settings.max_processes)),
            ("length", Some(settings.max_length)),
            ("distance", Some(settings.min_distance)),
            ("pspace", settings.pspace_size),
            ("read-limit", settings.read_limit),
            ("write-limit", settings.write_limit),
        ];
        let mut table = format!("[hills.{}]\n", hill.name);
        table.extend((!hill.has_pspace).then_some("base = \"94nop\"\n"));
        table.extend(numbers.into_iter().filter_map(|(key, number)| Some(format!("{key} = {}\n", number?))));
        table.extend(hill.icws88.then_some("icws88 = true\n"));
        // TOML reads JSON's strings, but for this one character.
        let quoted = |formula| serde_json::Value::from(formula).to_string().replace('\x7f', "\\u007f");
        table.extend(hill.score.map(|formula| format!("score = {}\n", quoted(formula))));
        table
    }

    fn named(self, name: &Setting<String>, earlier: &[Hill]) -> Checked<Hill> {
        let fits_a_tag = name.value.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        if !fits_a_tag || !(1..=MAX_NAME_LENGTH).contains(&name.value.len()) {
            return Err(blame(name, format!("a hill's name has up to {MAX_NAME_LENGTH} letters, digits, `-` and `_`")));
        }
        if Hill::among(earlier, &name.value).is_ok() {
            return Err(blame(name, format!("there is already a hill {}; choose another name", quoted(&name.value))));
        }
        let adjustments = Adjustments {
            core_size: self.core_size,
            cycles: self.cycles,
            max_processes: self.processes,
            max_length: self.length,
            min_distance: self.distance,
            pspace_size: self.pspace,
            read_limit: self.read_limit,
            write_limit: self.write_limit,
            icws88: self.icws88,
        };
        let hill = adjustments.apply(self.base.map_or(Ok(Hill::STANDARD), |base| find(&base, &[]))?);
        hill.settings.validate(1).map_err(|error| blame(name, error))?;
        let score = self.score.as_ref().map(formula).transpose()?;
        Ok(Hill { name: interned(&name.value), score, ..hill })
    }
}

fn formula(written: &Setting<String>) -> Checked<&'static str> {
    if written.value.len() > MAX_FORMULA_LENGTH {
        return Err(blame(written, format!("a score formula has at most {MAX_FORMULA_LENGTH} characters")));
    }
    let points = points_by_formula(Some(&written.value), 2).map_err(|message| blame(written, message))?;
    if !points.iter().all(|points| (0..=MAX_POINTS).contains(points)) {
        return Err(blame(written, format!("a win and a tie in a duel must each give from 0 to {MAX_POINTS} points")));
    }
    Ok(interned(&written.value))
}
