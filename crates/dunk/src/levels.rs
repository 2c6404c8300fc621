//! Sets of tasks to pass with one program: the bundled ones, and users' own files.

use std::path::Path;

use corelab_source::wording::{nearest, quoted};
use corelab_source::{Diagnostic, LineIndex, SourceFile, screen};

use crate::assemble::Directives;
use crate::machine::{MAX_LINES, Registers};
use crate::syntax::outline;

macro_rules! embedded {
    ($($id:literal),* $(,)?) => { &[$(($id, include_str!(concat!("../levels/", $id, ".dunk")))),*] };
}

/// Easiest first.
const BUNDLED: &[(&str, &str)] = embedded![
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// What follows `;level`.
    pub id: String,
    pub name: String,
    pub description: String,
    pub tasks: Vec<Registers>,
    pub par: Option<usize>,
    pub max_lines: usize,
}

#[derive(Debug)]
pub struct LevelError {
    pub message: String,
    /// The bundled level that was probably meant.
    pub nearest: Option<&'static str>,
}

impl LevelError {
    pub fn advice(&self) -> String {
        match self.nearest {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`corelab levels` lists the bundled ones".to_owned(),
        }
    }
}

impl From<String> for LevelError {
    fn from(message: String) -> Self {
        Self { message, nearest: None }
    }
}

pub fn bundled() -> impl Iterator<Item = Level> {
    BUNDLED.iter().filter_map(|(id, text)| Level::parse(id, text).ok())
}

fn bundled_named(name: &str) -> Option<(&'static str, &'static str)> {
    BUNDLED.iter().copied().find(|(id, _)| id.eq_ignore_ascii_case(name))
}

pub(crate) fn could_name_a_level(name: &str) -> bool {
    let is_a_file = Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dunk"));
    bundled_named(name).is_some() || (is_a_file && !name.contains(' '))
}

impl Level {
    /// The bundled level of that name, or else the file at that path from `folder`.
    pub fn find(name: &str, folder: &Path) -> Result<Self, LevelError> {
        if let Some((id, text)) = bundled_named(name) {
            return Ok(Self::parse(id, text)?);
        }
        if name.is_empty() {
            return Err("`;level` needs the name of a level or the path of a file".to_owned().into());
        }
        // Reading a pipe or a device could block for ever.
        let Some(path) = [name.to_owned(), format!("{name}.dunk")]
            .map(|name| folder.join(name))
            .into_iter()
            .find(|path| path.is_file())
        else {
            let message = format!("{} is neither a bundled level nor a file", quoted(name));
            return Err(LevelError { message, nearest: nearest(name, BUNDLED.iter().map(|(id, _)| *id)) });
        };
        let file = SourceFile::read(&path).map_err(|error| error.to_string())?;
        Ok(Self::parse(name, &file.text)?)
    }

    /// Only the directives count, so a level's file can hold its author's solution.
    fn parse(id: &str, text: &str) -> Result<Self, String> {
        let blame = |error: &Diagnostic| {
            let line = LineIndex::new(text).line_of(error.span.start) + 1;
            format!("in the level {}, line {line}: {}", quoted(id), error.message)
        };
        if let Some(error) = screen(text) {
            return Err(blame(&error));
        }
        let lines = outline(text).map_err(|error| blame(&error))?;
        let mut diagnostics = Vec::new();
        let no_nesting = |_: &str| Err("a level cannot take its tasks from another level".to_owned().into());
        let directives = Directives::read(text, &lines, &no_nesting, &mut diagnostics);
        if let Some(error) = diagnostics.iter().find(|found| found.is_error()) {
            return Err(blame(error));
        }
        if directives.tasks.is_empty() {
            return Err(format!("the level {} has no `;task` line", quoted(id)));
        }
        Ok(Self {
            id: id.to_owned(),
            name: directives.name.unwrap_or_else(|| id.to_owned()),
            description: directives.description.join(" "),
            tasks: directives.tasks.iter().map(|task| task.start).collect(),
            par: directives.par,
            max_lines: directives.max_lines.unwrap_or(MAX_LINES),
        })
    }
}
