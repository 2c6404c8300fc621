use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::{Diagnostic, SourceFile, Span};

pub const CONFIG_FILE_NAME: &str = "corelab.toml";

/// A value and its place in `corelab.toml`, for the crate that interprets it to complain about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting<T> {
    pub value: T,
    pub span: Span,
}

/// What a `corelab.toml` says. The default stands for no file at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    pub path: Option<PathBuf>,
    pub text: String,
    pub hill: Option<Setting<String>>,
    /// Files and folders, already joined to the folder of `path`.
    pub opponents: Vec<Setting<PathBuf>>,
    pub lints: Vec<(Setting<String>, LintLevel)>,
    pub format: FormatStyle,
    pub score: ScoreSettings,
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
    /// The least column at which a Redcode opcode starts.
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct ScoreSettings {
    pub on_save: Option<bool>,
    /// Rounds against each opponent.
    pub rounds: Option<std::num::NonZeroU32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    hill: Option<Spanned<HillName>>,
    opponents: Vec<Spanned<String>>,
    lints: BTreeMap<Spanned<String>, LintLevel>,
    format: FormatStyle,
    score: ScoreSettings,
}

/// `hill = 94` is too natural to refuse.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the name of a hill, such as \"94nop\"")]
enum HillName {
    Text(String),
    Number(u32),
}

impl Config {
    /// The `corelab.toml` nearest above the file at `path`.
    pub fn find(path: &Path) -> Option<PathBuf> {
        let absolute = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
        absolute.ancestors().skip(1).map(|folder| folder.join(CONFIG_FILE_NAME)).find(|file| file.is_file())
    }

    /// The configuration that governs the file at `path`.
    pub fn nearest(path: &Path) -> Config {
        Self::find(path).map(|found| Self::read(&found)).unwrap_or_default()
    }

    pub fn read(path: &Path) -> Config {
        match SourceFile::read(path) {
            Ok(file) => Self::parse(path, file.text),
            Err(error) => Config {
                path: Some(path.into()),
                problem: Some(Diagnostic::error("config", Span::at(0), error.to_string())),
                ..Config::default()
            },
        }
    }

    /// Reads `text` as the content of the file at `path`.
    pub fn parse(path: &Path, text: String) -> Config {
        let (written, problem) = match toml::from_str::<Written>(&text) {
            Ok(written) => (written, None),
            Err(error) => (Written::default(), Some(explain_error(&text, &error))),
        };
        let folder = path.parent().unwrap_or(Path::new(""));
        let hill_name = |name| match name {
            HillName::Text(text) => text,
            HillName::Number(number) => number.to_string(),
        };
        Config {
            path: Some(path.into()),
            hill: written.hill.map(|hill| setting(hill, hill_name)),
            opponents: written.opponents.into_iter().map(|name| setting(name, |name| folder.join(name))).collect(),
            lints: written.lints.into_iter().map(|(code, level)| (setting(code, |code| code), level)).collect(),
            format: written.format,
            score: written.score,
            problem,
            text,
        }
    }

    pub fn lint_level(&self, code: &str) -> Option<LintLevel> {
        self.lints.iter().find(|(name, _)| name.value == code).map(|(_, level)| *level)
    }
}

fn setting<T, U>(written: Spanned<T>, convert: impl FnOnce(T) -> U) -> Setting<U> {
    Setting { span: written.span().into(), value: convert(written.into_inner()) }
}

fn explain_error(text: &str, error: &toml::de::Error) -> Diagnostic {
    let range = error.span().unwrap_or_default();
    let span = Span::new(text.floor_char_boundary(range.start), text.ceil_char_boundary(range.end));
    let message = error
        .message()
        .trim()
        .replace("a nonzero u32", "a number from 1")
        .replace("expected u8", "expected a number up to 255");
    let diagnostic = Diagnostic::error("config", span, message);
    if text.contains('\u{a0}') {
        diagnostic.with_help("the file has a no-break space, which TOML does not take as a blank")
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
        let text = "hill = 94\nopponents = ['a.red']\n[lints]\ndies-alone = 'off'\n";
        let config = Config::parse(Path::new("w/corelab.toml"), text.into());
        assert_eq!(config.hill.as_ref().unwrap().value, "94");
        assert_eq!(config.opponents[0].value, Path::new("w/a.red"));
        assert_eq!(config.lints[0].0.span.of(text), "dies-alone");
        assert_eq!(config.lint_level("dies-alone"), Some(LintLevel::Off));
    }

    #[test]
    fn a_misspelt_key_is_blamed() {
        let text = "hill = '94'\nopponets = []\n";
        let problem = Config::parse(Path::new("corelab.toml"), text.into()).problem.unwrap();
        assert_eq!(problem.span.of(text), "opponets");
    }
}
