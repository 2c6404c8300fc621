//! What a debugger is asked to run.

mod field;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelab_base::{Files, Host, Overlay};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub use self::field::{RoundChoice, TaskChoice};
use crate::{Assignment, Machine};

/// Makes a machine, or says in one line why it cannot. `first_text` is the program's text when the launch was first
/// used, if that was earlier. The launch's lines are lines of it.
pub type Launcher = fn(&Launch, &Host, first_text: Option<&str>) -> Result<Launched, String>;

pub struct Launched {
    pub machine: Box<dyn Machine>,
    /// The fields that were left open and have been settled, such as the seed. They give the same run again.
    pub settled: Launch,
}

macro_rules! launch_fields {
    ($($name:tt => $field:ident: $type:ty,)*) => {
        /// The launch fields of docs/debug-adapter.md. Each language reads its own.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
        #[ts(optional_fields)]
        pub struct Launch {
            $(#[serde(rename = $name, skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,)*
        }

        impl Launch {
            /// It passes over other fields, of which an editor has many.
            pub fn read(fields: &Value) -> Result<Self, String> {
                Ok(Self { $($field: field::read(fields, $name)?,)* })
            }

            /// With what an `earlier` launch has `settled`, in each field that this one leaves as it was.
            pub fn keeping(&self, earlier: &Self, settled: &Self) -> Self {
                Self { $($field: if self.$field == earlier.$field && settled.$field.is_some() {
                    settled.$field.clone()
                } else {
                    self.$field.clone()
                },)* }
            }
        }
    };
}

launch_fields! {
    "program" => program: String,
    "language" => language: String,
    "cwd" => cwd: String,
    "sources" => sources: BTreeMap<String, String>,
    "stopOnEntry" => stop_on_entry: bool,
    "noDebug" => no_debug: bool,
    "opponents" => opponents: Vec<String>,
    "seed" => seed: u64,
    "round" => round: RoundChoice,
    "after" => after: String,
    "rounds" => rounds: u32,
    "everyPlacement" => every_placement: bool,
    "hill" => hill: String,
    "config" => config: String,
    "icws88" => icws88: bool,
    "coreSize" => core_size: u32,
    "cycles" => cycles: u32,
    "processes" => processes: u32,
    "length" => length: u32,
    "distance" => distance: u32,
    "pspace" => pspace: u32,
    "readLimit" => read_limit: u32,
    "writeLimit" => write_limit: u32,
    "defines" => defines: BTreeMap<String, String>,
    "set" => set: Vec<Assignment>,
    "stopAt" => stop_at: u64,
    "stopAtStep" => stop_at_step: u64,
    "stopAtCause" => stop_at_cause: bool,
    "scan" => scan: u32,
    "test" => test: u32,
    "task" => task: TaskChoice,
}

impl<'de> Deserialize<'de> for Launch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl Launch {
    pub fn of(self, program: &Path) -> Self {
        Self { program: Some(program.to_string_lossy().into()), ..self }
    }

    pub fn program_path(&self, files: &dyn Files) -> Result<PathBuf, String> {
        let program = self.program.as_ref().ok_or("the launch configuration needs a `program`: the file to debug")?;
        Ok(self.resolve(program, files))
    }

    pub fn resolve(&self, path: &str, files: &dyn Files) -> PathBuf {
        files.absolute(&Path::new(self.cwd.as_deref().unwrap_or_default()).join(path))
    }

    /// With the texts of `sources` over its files.
    pub fn host_over(&self, host: &Host) -> Host {
        let mut overlay = Overlay::new(host.files.clone());
        for (path, text) in self.sources.iter().flatten() {
            overlay.insert(host.files.identity(&self.resolve(path, &*host.files)), text.as_str().into());
        }
        Host { files: Arc::new(overlay), ..host.clone() }
    }

    pub fn is_same_match(&self, other: &Self) -> bool {
        (&self.program, &self.opponents, &self.hill) == (&other.program, &other.opponents, &other.hill)
    }

    /// Without the fields that belong to one moment of one round.
    pub fn without_moment(self) -> Self {
        Self { stop_at: None, stop_at_step: None, stop_at_cause: None, scan: None, test: None, set: None, ..self }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn templates_may_confuse_numbers_and_strings() {
        let launch = Launch::read(&json!({"hill": 94, "seed": "7", "round": "", "opponents": [3, ""], "name": "F5"}));
        assert_eq!(json!(launch.unwrap()), json!({"opponents": ["3"], "seed": 7, "hill": "94"}));
    }

    #[test]
    fn unsaved_texts_lie_over_the_files() {
        let launch = Launch::read(&json!({"program": "a.red", "cwd": "/w", "sources": {"./a.red": "typed"}})).unwrap();
        let files = launch.host_over(&Host::with([("/w/a.red", "saved"), ("/w/b.red", "saved")])).files;
        let text = |path: PathBuf| files.read(&path).unwrap().text;
        assert_eq!([text(launch.program_path(&*files).unwrap()), text("/w/b.red".into())], ["typed", "saved"]);
    }

    #[test]
    fn a_wrong_field_is_named() {
        let mistake = |fields| Launch::read(&fields).unwrap_err();
        assert_eq!(mistake(json!({"seed": -1})), "`seed` must be a whole number, not -1");
        assert_eq!(mistake(json!({"task": 0})), "`task` counts from 1, so it cannot be 0");
        assert!(
            Launch::read(&json!(null)).unwrap().program_path(&*Host::with([]).files).unwrap_err().contains("`program`")
        );
    }
}
