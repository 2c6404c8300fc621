//! Other ways to write a number or a path. The rest of the adapter sees only integers and native paths.

use std::path::Path;

use corelab_base::uri;
use serde_json::Value;

/// The arguments that are whole numbers in every request that has them.
const NUMBERS: &[&str] = &[
    "address",
    "column",
    "count",
    "endColumn",
    "endLine",
    "frameId",
    "instructionCount",
    "instructionOffset",
    "levels",
    "line",
    "lines",
    "offset",
    "points",
    "sourceReference",
    "start",
    "startFrame",
    "step",
    "threadId",
    "variablesReference",
];

const PATHS: &[&str] = &["cwd", "opponents", "path", "program"];

/// Reads `"3"` and `3.0` as 3, and a `file:` URI as its path.
pub fn normalise(arguments: &mut Value) {
    rewrite("", arguments, &|key, value| match value {
        Value::String(text) if NUMBERS.contains(&key) => text.trim().parse::<i64>().ok().map(Value::from),
        Value::String(text) if PATHS.contains(&key) => Some(uri::to_path(text)?.to_string_lossy().into()),
        Value::Number(number) if number.is_f64() => {
            number.to_string().strip_suffix(".0")?.parse::<i64>().ok().map(Value::from)
        }
        _ => None,
    });
}

pub fn write_paths_as_uris(message: &mut Value) {
    rewrite("", message, &|key, value| {
        let path = value.as_str().filter(|_| key == "path")?;
        Some(uri::from_path(Path::new(path)).into())
    });
}

/// Offers `replacement` each plain value, with the key that it or its array stands under.
fn rewrite(key: &str, value: &mut Value, replacement: &dyn Fn(&str, &Value) -> Option<Value>) {
    match value {
        Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| rewrite(key, field, replacement)),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite(key, item, replacement)),
        _ => {
            if let Some(replaced) = replacement(key, value) {
                *value = replaced;
            }
        }
    }
}
