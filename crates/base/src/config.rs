use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::Spanned;

use crate::{Diagnostic, Files, Span};

pub const CONFIG_FILE_NAME: &str = "corelab.toml";

/// A value and its place in `corelab.toml`, for the crate that interprets it to complain about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setting<T> {
    pub value: T,
    pub span: Span,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Setting<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Spanned::deserialize(deserializer)
            .map(|written| Self { span: written.span().into(), value: written.into_inner() })
    }
}

/// What a `corelab.toml` says to all languages. Each reads its own keys with [`Config::section`].
/// The default stands for no file at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    pub path: Option<PathBuf>,
    pub text: String,
    /// The names of its top-level keys and tables.
    pub keys: Vec<Setting<String>>,
    pub lints: Vec<(Setting<String>, LintLevel)>,
    pub format: FormatStyle,
    /// Why the file could not be read; every setting then has its default.
    pub problem: Option<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LintLevel {
    #[serde(alias = "allow")]
    Off,
    Hint,
    #[serde(alias = "warn")]
    Warning,
    #[serde(alias = "deny")]
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FormatStyle {
    /// The letter case of opcodes, modifiers and registers.
    pub case: LetterCase,
    /// The least column at which an opcode starts, in a language that has labels before it.
    pub indent: u8,
}

impl Default for FormatStyle {
    fn default() -> Self {
        Self { case: LetterCase::Keep, indent: 8 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LetterCase {
    Keep,
    Lower,
    Upper,
}

impl LetterCase {
    pub fn apply(self, word: &str) -> String {
        match self {
            Self::Keep => word.to_owned(),
            Self::Lower => word.to_ascii_lowercase(),
            Self::Upper => word.to_ascii_uppercase(),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Shared {
    lints: BTreeMap<Setting<String>, LintLevel>,
    format: FormatStyle,
}

impl Config {
    /// The keys that mean the same in every language.
    pub const SHARED_KEYS: &[&str] = &["lints", "format"];

    /// The configuration that governs the file at `path`: the `corelab.toml` nearest above it.
    pub fn nearest(files: &dyn Files, path: &Path) -> Config {
        let identity = files.identity(path);
        let mut candidates = identity.ancestors().skip(1).map(|folder| folder.join(CONFIG_FILE_NAME));
        let Some(path) = candidates.find(|candidate| files.is_file(candidate)) else { return Config::default() };
        match files.read(&path) {
            Ok(file) => Self::parse(&path, file.text),
            Err(error) => Config {
                path: Some(path),
                problem: Some(Diagnostic::error("config", Span::at(0), error.to_string())),
                ..Config::default()
            },
        }
    }

    /// Whether a file is named as a configuration. Most desktops' file systems take it in any letter case.
    pub fn is_at(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(CONFIG_FILE_NAME))
    }

    /// Reads `text` as the content of the file at `path`.
    pub fn parse(path: &Path, text: String) -> Config {
        let mut config = Config { path: Some(path.into()), text, ..Config::default() };
        let keys = config.section::<BTreeMap<Setting<String>, IgnoredAny>>();
        match keys.and_then(|keys| Ok((keys, config.section::<Shared>()?))) {
            Ok((keys, Shared { lints, format })) => {
                config.keys = keys.into_keys().collect();
                config.lints = lints.into_iter().collect();
                config.format = format;
            }
            Err(problem) => config.problem = Some(*problem),
        }
        config
    }

    /// The keys that `T` names, or the first mistake in them. A file with a `problem` gives the default.
    pub fn section<T: DeserializeOwned + Default>(&self) -> Result<T, Box<Diagnostic>> {
        if self.text.is_empty() || self.problem.is_some() {
            return Ok(T::default());
        }
        toml::from_str(&self.text).map_err(|error| Box::new(explain_error(&self.text, &error)))
    }

    /// Where the paths in it start.
    pub fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub fn lint_level(&self, code: &str) -> Option<LintLevel> {
        self.lints.iter().find(|(name, _)| name.value == code).map(|(_, level)| *level)
    }
}

fn explain_error(text: &str, error: &toml::de::Error) -> Diagnostic {
    let range = error.span().unwrap_or_default();
    let span = Span::new(text.floor_char_boundary(range.start), text.ceil_char_boundary(range.end));
    let message = error
        .message()
        .trim()
        .replace("a nonzero u32", "a number from 1")
        .replace("expected u32", "expected a whole number")
        .replace("expected u8", "expected a number up to 255");
    let diagnostic = Diagnostic::error("config", span, message);
    if text.contains('\u{a0}') {
        diagnostic.with_help("the file has a no-break space, which TOML does not allow here; type a plain space")
    } else if text.contains('\u{1a}') {
        diagnostic.with_help("the file has a Ctrl-Z, which TOML does not allow")
    } else if crate::line_ending(text) == "\r" {
        diagnostic.with_help("the file has CR line ends; TOML needs LF or CRLF")
    } else {
        diagnostic
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_keep_their_places() {
        let text = "other = 1\n[lints]\ndies-alone = 'off'\n";
        let config = Config::parse(Path::new("w/corelab.toml"), text.into());
        assert_eq!(Vec::from_iter(config.keys.iter().map(|key| key.span.of(text))), ["lints", "other"]);
        assert_eq!(config.lints[0].0.span.of(text), "dies-alone");
        assert_eq!(config.lint_level("dies-alone"), Some(LintLevel::Off));
    }

    #[test]
    fn a_misspelt_key_is_blamed() {
        let text = "[format]\nindnet = 4\n";
        let problem = Config::parse(Path::new("corelab.toml"), text.into()).problem.unwrap();
        assert_eq!(problem.span.of(text), "indnet");
    }
}
