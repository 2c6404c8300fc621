//! Sets of tasks to pass with one program: the bundled ones, and users' own files.

use std::path::Path;

use corelab_base::wording::{nearest, quoted};
use corelab_base::{Diagnostic, Files, LineIndex, screen};

use crate::bundled;
use crate::directives::Directives;
pub use crate::directives::{Level, LevelError};
use crate::machine::MAX_LINES;
use crate::syntax::outline;

pub fn bundled() -> impl Iterator<Item = Level> {
    bundled::ALL.iter().filter_map(|(id, text)| Level::parse(id, text).ok())
}

impl Level {
    /// The bundled level of that name, or else the file at that path from `folder`.
    pub fn find(name: &str, folder: &Path, files: &dyn Files) -> Result<Self, LevelError> {
        if let Some((id, text)) = bundled::named(name) {
            return Ok(Self::parse(id, text)?);
        }
        if name.is_empty() {
            return Err("`;level` needs the name of a level or the path of a file".to_owned().into());
        }
        // Reading a pipe or a device could block for ever.
        let Some(path) = [name.to_owned(), format!("{name}.dunk")]
            .map(|name| folder.join(name))
            .into_iter()
            .find(|path| files.is_file(path))
        else {
            let message = format!("{} is neither a bundled level nor a file", quoted(name));
            return Err(LevelError { message, nearest: nearest(name, bundled::ALL.iter().map(|(id, _)| *id)) });
        };
        let file = files.read(&path).map_err(|error| error.to_string())?;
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
            text: text.to_owned(),
        })
    }
}
