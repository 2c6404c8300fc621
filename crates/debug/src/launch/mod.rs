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
    ($($(#[doc = $doc:tt])* $field:ident as $name:tt: $type:ty,)*) => {
        /// What to debug, and where to start. Each language reads its own fields.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
        #[ts(optional_fields)]
        pub struct Launch {
            $(
                $(#[doc = $doc])*
                #[serde(rename = $name, skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )*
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

// The manual's table of launch fields is made from these comments.
launch_fields! {
    /// The file to debug, which every launch needs. Its extension picks the language.
    program as "program": String,
    /// `redcode`, `dunk`, `disco` or `progame`, to override the extension.
    language as "language": String,
    /// The folder that relative paths start from. The default is the adapter's own.
    cwd as "cwd": String,
    /// Unsaved texts, by path, to use in place of those files: `{"imp.red": "mov 0, 1"}`.
    sources as "sources": BTreeMap<String, String>,
    /// Stop before the first instruction. The default is false.
    stop_on_entry as "stopOnEntry": bool,
    /// Run to the end without stopping. The default is false.
    no_debug as "noDebug": bool,
    /// Redcode: the paths of up to 35 more warriors. With none, the warrior runs alone.
    opponents as "opponents": Vec<String>,
    /// Redcode and ProGame: as `--seed`. The default is that of `corelab battle`, and 1 for ProGame.
    seed as "seed": u64,
    /// Redcode: which round of the battle, from 1, which is the default. It starts with the P-space that the earlier
    /// rounds left. `"lost"` scores the warrior, and opens a round that it lost as `stopAtCause` does.
    round as "round": RoundChoice,
    /// Redcode, with no opponent: each earlier round counts as a `"win"`, a `"tie"` or a `"loss"`.
    after as "after": String,
    /// Redcode: the value of `ROUNDS`, for a warrior that uses it. The default is 100.
    rounds as "rounds": u32,
    /// Redcode: the battle is that of `--every-placement`, in place of `rounds`. The default is false.
    every_placement as "everyPlacement": bool,
    /// Redcode: as `--hill`. The default is the program's own hill.
    hill as "hill": String,
    /// Redcode: the text of a `corelab.toml`. Its hills are used in place of those in the program's own `corelab.toml`.
    config as "config": String,
    /// Redcode: allow only the instructions of ICWS'88. This and the next eight default to the hill's settings.
    icws88 as "icws88": bool,
    /// Redcode: the number of cells in the core.
    core_size as "coreSize": u32,
    /// Redcode: the number of cycles after which a round is a tie.
    cycles as "cycles": u32,
    /// Redcode: the most processes that a warrior may have.
    processes as "processes": u32,
    /// Redcode: the most instructions that a warrior may have.
    length as "length": u32,
    /// Redcode: the least distance between warriors.
    distance as "distance": u32,
    /// Redcode: the number of cells of P-space.
    pspace as "pspace": u32,
    /// Redcode: as `--read-limit`.
    read_limit as "readLimit": u32,
    /// Redcode: as `--write-limit`.
    write_limit as "writeLimit": u32,
    /// Redcode: other values for EQUs, as with `-D`: `{"step": 3044}`.
    defines as "defines": BTreeMap<String, String>,
    /// Redcode: up to 1,000 assignments, in order, as the console's `set` makes them. A reload forgets them. An example
    /// is `[{"step": 40, "thread": 1, "target": "core[5].a", "value": "7"}]`.
    set as "set": Vec<Assignment>,
    /// Redcode: start stopped, once the program has run so many cycles. The flag is `--stop-at`.
    stop_at as "stopAt": u64,
    /// Redcode: start stopped, once all the warriors together have run so many instructions. The flag is
    /// `--stop-at-step`.
    stop_at_step as "stopAtStep": u64,
    /// Redcode: start stopped just before the write that decided the round, or at the end if none did. The default is
    /// false, and the flag is `--stop-at-cause`.
    stop_at_cause as "stopAtCause": bool,
    /// Redcode, with no opponent: put a target in this cell, and stop just before the warrior scans it.
    scan as "scan": u32,
    /// Redcode, with no opponent: apply the `given` of the claim on this line, and stop where the claim fails.
    test as "test": u32,
    /// Dunk: which task, from 1, which is the default. `"failing"` takes the first that fails, or else the first.
    task as "task": TaskChoice,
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
