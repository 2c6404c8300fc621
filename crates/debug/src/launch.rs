use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelab_base::wording::clipped;
use corelab_base::{Host, Overlay};
use serde_json::{Map, Value};

use crate::Machine;

/// Makes a machine from launch fields, or says in one line why it cannot.
pub type Launcher = fn(&Launch) -> Result<Launched, String>;

pub struct Launched {
    pub machine: Box<dyn Machine>,
    /// The fields that were left open and have been settled, such as the seed. They give the same run again.
    pub settled: Map<String, Value>,
}

/// The fields of a launch configuration. Each language reads its own.
///
/// Clients fill in templates, so a number may come as a string and a string as a number, and null or
/// an empty string stands for a field that was left out.
#[derive(Clone, Debug)]
pub struct Launch {
    pub program: PathBuf,
    /// With the texts of the field `sources` over its files.
    pub host: Host,
    /// The program's text when these fields were first used, if that was earlier. Their lines are lines of it.
    pub first_text: Option<Arc<str>>,
    folder: PathBuf,
    fields: Map<String, Value>,
}

impl Launch {
    pub fn new(fields: Value, host: Host) -> Result<Self, String> {
        let fields = if let Value::Object(fields) = fields { fields } else { Map::new() };
        let mut launch = Self { program: PathBuf::new(), host, first_text: None, folder: PathBuf::new(), fields };
        launch.folder = launch.text("cwd")?.unwrap_or_default().into();
        let program = launch.text("program")?.ok_or("the launch configuration needs a `program`: the file to debug")?;
        launch.program = launch.resolve(&program);
        launch.host.files = Arc::new(launch.unsaved_texts()?);
        Ok(launch)
    }

    fn unsaved_texts(&self) -> Result<Overlay, String> {
        let mut overlay = Overlay::new(self.host.files.clone());
        let Some(sources) = self.field("sources") else { return Ok(overlay) };
        let malformed = || mistake("sources", "an object of paths and texts", sources);
        for (path, text) in sources.as_object().ok_or_else(malformed)? {
            overlay.insert(self.host.files.identity(&self.resolve(path)), text.as_str().ok_or_else(malformed)?.into());
        }
        Ok(overlay)
    }

    pub fn without(&self, field: &str) -> Self {
        let mut rest = self.clone();
        rest.fields.remove(field);
        rest
    }

    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields.get(name).filter(|value| !is_blank(value))
    }

    pub fn text(&self, name: &str) -> Result<Option<String>, String> {
        self.field(name).map(|value| as_text(value).ok_or_else(|| mistake(name, "a string", value))).transpose()
    }

    /// A whole number from 0.
    pub fn number(&self, name: &str) -> Result<Option<u64>, String> {
        let parse = |value| as_text(value)?.trim().parse().ok();
        self.field(name).map(|value| parse(value).ok_or_else(|| mistake(name, "a whole number", value))).transpose()
    }

    /// A number that counts from 1, and is 1 when left out.
    pub fn ordinal(&self, name: &str) -> Result<u64, String> {
        match self.number(name)? {
            Some(0) => Err(format!("`{name}` counts from 1, so it cannot be 0")),
            number => Ok(number.unwrap_or(1)),
        }
    }

    pub fn flag(&self, name: &str) -> Result<bool, String> {
        let Some(value) = self.field(name) else { return Ok(false) };
        value.as_bool().or_else(|| value.as_str()?.parse().ok()).ok_or_else(|| mistake(name, "true or false", value))
    }

    /// A list of paths, or just one.
    pub fn paths(&self, name: &str) -> Result<Vec<PathBuf>, String> {
        let values = match self.field(name) {
            Some(Value::Array(values)) => values.as_slice(),
            value => value.map(std::slice::from_ref).unwrap_or_default(),
        };
        let path = |value| as_text(value).map(|text| self.resolve(&text)).ok_or_else(|| mistake(name, "paths", value));
        values.iter().filter(|value| !is_blank(value)).map(path).collect()
    }

    fn resolve(&self, path: &str) -> PathBuf {
        self.host.files.absolute(&self.folder.join(Path::new(path)))
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value == ""
}

fn as_text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string))
}

fn mistake(name: &str, expected: &str, value: &Value) -> String {
    format!("`{name}` must be {expected}, not {}", clipped(&value.to_string(), 60))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn templates_may_confuse_numbers_and_strings() {
        let fields =
            json!({"program": "a.red", "cwd": "/w", "hill": 94, "seed": "7", "round": "", "opponents": [3, ""]});
        let launch = Launch::new(fields, Host::with([])).unwrap();
        assert!(launch.program.ends_with("w/a.red"));
        assert_eq!(launch.text("hill"), Ok(Some("94".into())));
        assert_eq!(launch.number("seed"), Ok(Some(7)));
        assert_eq!(launch.ordinal("round"), Ok(1));
        assert_eq!(launch.paths("opponents").unwrap(), [launch.program.with_file_name("3")]);
    }

    #[test]
    fn unsaved_texts_lie_over_the_files() {
        let host = Host::with([("/w/a.red", "saved"), ("/w/b.red", "saved")]);
        let launch =
            Launch::new(json!({"program": "a.red", "cwd": "/w", "sources": {"./a.red": "typed"}}), host).unwrap();
        let text = |path| launch.host.files.read(Path::new(path)).unwrap().text;
        assert_eq!([text("/w/a.red"), text("/w/b.red")], ["typed", "saved"]);
    }

    #[test]
    fn a_wrong_field_is_named() {
        let launch = Launch::new(json!({"program": "a.red", "seed": -1, "task": 0}), Host::with([])).unwrap();
        assert_eq!(launch.number("seed").unwrap_err(), "`seed` must be a whole number, not -1");
        assert_eq!(launch.ordinal("task").unwrap_err(), "`task` counts from 1, so it cannot be 0");
        assert!(Launch::new(json!(null), Host::with([])).unwrap_err().contains("`program`"));
    }
}
