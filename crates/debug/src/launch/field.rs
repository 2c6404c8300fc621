//! Reading one launch field. Clients fill in templates, so a number may come as a string and a string as a number.

use std::collections::BTreeMap;

use corelab_base::wording::clipped;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::Assignment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum RoundChoice {
    /// The one that the warrior's score offers.
    Lost,
    /// From 1.
    #[serde(untagged)]
    Number(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum TaskChoice {
    /// The first that fails, or else the first.
    Failing,
    /// From 1.
    #[serde(untagged)]
    Number(usize),
}

/// Null or an empty string stands for a field that was left out.
pub fn read<T: Field>(fields: &Value, name: &str) -> Result<Option<T>, String> {
    let value = Some(&fields[name]).filter(|value| !is_blank(value));
    value.map(T::read).transpose().map_err(|problem| format!("`{name}` {problem}"))
}

pub trait Field: Sized {
    /// An error goes on from the field's name.
    fn read(value: &Value) -> Result<Self, String>;
}

impl Field for String {
    fn read(value: &Value) -> Result<Self, String> {
        as_text(value).ok_or_else(|| must_be("a string", value))
    }
}

impl Field for bool {
    fn read(value: &Value) -> Result<Self, String> {
        value.as_bool().or_else(|| value.as_str()?.parse().ok()).ok_or_else(|| must_be("true or false", value))
    }
}

impl Field for u64 {
    fn read(value: &Value) -> Result<Self, String> {
        as_text(value).and_then(|text| text.trim().parse().ok()).ok_or_else(|| must_be("a whole number", value))
    }
}

impl Field for u32 {
    fn read(value: &Value) -> Result<Self, String> {
        u64::read(value).and_then(|number| number.try_into().map_err(|_| format!("is too large: {number}")))
    }
}

impl Field for RoundChoice {
    fn read(value: &Value) -> Result<Self, String> {
        if value == "lost" { Ok(Self::Lost) } else { ordinal(value).map(Self::Number) }
    }
}

impl Field for TaskChoice {
    fn read(value: &Value) -> Result<Self, String> {
        let number = || ordinal(value).map(|number| Self::Number(number.try_into().unwrap_or(usize::MAX)));
        if value == "failing" { Ok(Self::Failing) } else { number() }
    }
}

/// A list of paths, or just one.
impl Field for Vec<String> {
    fn read(value: &Value) -> Result<Self, String> {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let path = |value| as_text(value).ok_or_else(|| must_be("paths", value));
        values.iter().filter(|value| !is_blank(value)).map(path).collect()
    }
}

impl Field for BTreeMap<String, String> {
    fn read(value: &Value) -> Result<Self, String> {
        let entry = |(key, value): (&String, _)| Some((key.clone(), as_text(value)?));
        let entries = value.as_object().and_then(|entries| entries.iter().map(entry).collect());
        entries.ok_or_else(|| must_be("an object whose values are strings or numbers", value))
    }
}

impl Field for Vec<Assignment> {
    fn read(value: &Value) -> Result<Self, String> {
        Self::deserialize(value)
            .map_err(|_| "must be a list of {step, thread, target, value}, with threads from 1".to_owned())
    }
}

fn ordinal(value: &Value) -> Result<u64, String> {
    Some(u64::read(value)?).filter(|number| *number > 0).ok_or_else(|| "counts from 1, so it cannot be 0".to_owned())
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value == ""
}

fn as_text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string))
}

fn must_be(expected: &str, value: &Value) -> String {
    format!("must be {expected}, not {}", clipped(&value.to_string(), 60))
}
