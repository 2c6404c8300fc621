//! The texts of the levels that come with corelab.

use std::path::Path;

macro_rules! embedded {
    ($($id:literal),* $(,)?) => { &[$(($id, include_str!(concat!("../levels/", $id, ".dunk")))),*] };
}

/// Easiest first. Each holds a solution at par, for the hints.
pub const ALL: &[(&str, &str)] = embedded![
    "layup",
    "assist",
    "give-and-go",
    "relay",
    "buzzer",
    "full-court",
    "either-hand",
    "open-lane",
    "shadow",
    "zone",
    "switch",
    "loose-ball",
    "scout",
    "press",
    "final",
];

pub fn named(name: &str) -> Option<(&'static str, &'static str)> {
    ALL.iter().copied().find(|(id, _)| id.eq_ignore_ascii_case(name))
}

pub fn could_name_a_level(name: &str) -> bool {
    let is_a_file = Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dunk"));
    named(name).is_some() || (is_a_file && !name.contains(' '))
}
