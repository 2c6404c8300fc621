//! The recorded answers in `tests/cases`, whose README has the format.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{Sandbox, repository};

#[derive(Deserialize)]
struct Case {
    name: String,
    args: Vec<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    stdin: String,
    exit: i32,
    stdout: Option<String>,
    json: Option<Value>,
    #[serde(default)]
    diagnostics: Vec<Value>,
    #[serde(default)]
    says: Vec<String>,
    #[serde(default)]
    never_says: Vec<String>,
    #[serde(default)]
    keeps: Vec<String>,
}

impl Case {
    fn holds(&self) -> bool {
        let sandbox = Sandbox::new();
        self.files.iter().for_each(|(name, text)| drop(sandbox.write(name, text)));
        let ran = sandbox.run_with_input(&Vec::from_iter(self.args.iter().map(String::as_str)), &self.stdin);
        let json = serde_json::from_str(&ran.stdout).unwrap_or(Value::Null);
        let is_said = |words: &String| ran.stdout.contains(words) || ran.stderr.contains(words);
        let reported =
            |wanted| json["diagnostics"].as_array().is_some_and(|all| all.iter().any(|found| is_within(wanted, found)));
        ran.code == self.exit
            && self
                .stdout
                .as_ref()
                .is_none_or(|wanted| self.exit != 0 || words(wanted.as_bytes()) == words(ran.stdout.as_bytes()))
            && self.json.as_ref().is_none_or(|wanted| is_within(wanted, &json))
            && self.diagnostics.iter().all(reported)
            && self.says.iter().all(is_said)
            && !self.never_says.iter().any(is_said)
            && self.keeps.iter().all(|name| sandbox.read(name) == self.files[name])
    }
}

/// Of each line that has any.
fn words(output: &[u8]) -> Vec<Vec<String>> {
    let ascii: String = output.iter().filter(|byte| byte.is_ascii()).map(|byte| char::from(*byte)).collect();
    ascii
        .lines()
        .map(|line| Vec::from_iter(line.split_whitespace().map(str::to_owned)))
        .filter(|words| !words.is_empty())
        .collect()
}

fn is_within(wanted: &Value, found: &Value) -> bool {
    match (wanted, found) {
        (Value::Object(wanted), Value::Object(found)) => {
            wanted.iter().all(|(key, value)| found.get(key).is_some_and(|found| is_within(value, found)))
        }
        (Value::Array(wanted), Value::Array(found)) => {
            wanted.len() == found.len() && wanted.iter().zip(found).all(|(wanted, found)| is_within(wanted, found))
        }
        (Value::Number(wanted), Value::Number(found)) => {
            (wanted.as_f64().unwrap() - found.as_f64().unwrap()).abs() < 1e-9
        }
        _ => wanted == found,
    }
}

fn check(file: &str) {
    let lines =
        std::fs::read_to_string(repository().join(format!("tests/cases/{}.jsonl", file.replace('_', "-")))).unwrap();
    // An emulator has time only for a sample.
    let stride = std::env::var("CORELAB_CASE_STRIDE").map_or(1, |stride| stride.parse().unwrap());
    let cases: Vec<Case> = lines.lines().step_by(stride).map(|line| serde_json::from_str(line).unwrap()).collect();
    let failed: Vec<_> = cases.iter().filter(|case| !case.holds()).map(|case| &case.name).collect();
    assert!(failed.is_empty() && !cases.is_empty(), "{failed:#?}");
}

macro_rules! files {
    ($($name:ident)*) => { $(#[test] fn $name() { check(stringify!($name)) })* };
}

files!(causes disco_edges dunk expect hills input lints profile progame random_battles released reports rules scores);
