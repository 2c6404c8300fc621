//! What the directives of a text say: its tasks, its level and its limits.

mod level;
mod task;

use corelab_base::wording::{counted, quoted};
use corelab_base::{Diagnostic, Edit, Fix, Span};

pub use self::level::{Level, LevelError};
use crate::machine::{MAX_LINES, Registers};
use crate::syntax::{Directive, DirectiveKind, Line};

/// One for each start there is.
const MAX_TASKS: usize = 3360;

type FindLevel<'a> = &'a dyn Fn(&str) -> Result<Level, LevelError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task {
    pub start: Registers,
    /// The `;task` or `;level` directive that gave it.
    pub span: Span,
}

/// What the directives of a program or of a level add up to.
#[derive(Debug, Default)]
pub struct Directives {
    pub name: Option<String>,
    pub description: Vec<String>,
    pub level: Option<Level>,
    pub tasks: Vec<Task>,
    pub max_lines: Option<usize>,
    pub par: Option<usize>,
}

impl Directives {
    pub fn read(text: &str, lines: &[Line], find_level: FindLevel<'_>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut found = Self::default();
        let mut earlier: Vec<Directive> = Vec::new();
        for line in lines {
            let Some(directive) = line.directive else {
                diagnostics.extend(ignored_task(text, line));
                continue;
            };
            if matches!(directive.kind, DirectiveKind::Level | DirectiveKind::Lines | DirectiveKind::Par) {
                if let Some(first) = earlier.iter().find(|first| first.kind == directive.kind) {
                    let message = format!("a file has only one `{}`", directive.kind.name());
                    let twice = Diagnostic::error("bad-directive", directive.keyword, message);
                    diagnostics.push(twice.with_related(first.span(), "the first one"));
                    continue;
                }
                earlier.push(directive);
            }
            let known_tasks = found.tasks.len();
            diagnostics.extend(found.take(text, directive, find_level).err().map(|error| *error));
            diagnostics.extend(found.unwinnable_from(known_tasks));
        }
        if let Some(extra) = found.tasks.get(MAX_TASKS) {
            let message = format!("this file has more than the limit of {}", counted(MAX_TASKS, "task"));
            diagnostics.push(Diagnostic::error("limit", extra.span, message));
            found.tasks.truncate(MAX_TASKS);
        }
        found
    }

    fn take(&mut self, text: &str, directive: Directive, find_level: FindLevel<'_>) -> Result<(), Box<Diagnostic>> {
        let (value, span) = (directive.value.of(text), directive.span());
        match directive.kind {
            DirectiveKind::Name => self.name = self.name.take().or(Some(value.to_owned())),
            DirectiveKind::Description => self.description.push(value.to_owned()),
            DirectiveKind::Task => self.tasks.push(Task { start: task::read(text, directive)?, span }),
            DirectiveKind::Lines => self.limit_lines(line_count(text, directive)?),
            DirectiveKind::Par => self.par = Some(line_count(text, directive)?),
            DirectiveKind::Level => {
                let level = find_level(value).map_err(|error| bad_level(directive, error))?;
                self.tasks.extend(level.tasks.iter().map(|start| Task { start: *start, span }));
                self.limit_lines(level.max_lines);
                self.par = self.par.or(level.par);
                self.level = Some(level);
            }
        }
        Ok(())
    }

    fn limit_lines(&mut self, limit: usize) {
        self.max_lines = Some(self.max_lines.map_or(limit, |other| other.min(limit)));
    }

    fn unwinnable_from(&self, first: usize) -> Option<Diagnostic> {
        self.tasks.iter().enumerate().skip(first).find_map(|(index, task)| {
            let message = format!("no program can win task {}: {}", index + 1, task.start.obstacle()?);
            Some(Diagnostic::warning("unwinnable-task", task.span, message))
        })
    }
}

fn line_count(text: &str, directive: Directive) -> Result<usize, Box<Diagnostic>> {
    directive.value.of(text).parse().ok().filter(|count| *count <= MAX_LINES).ok_or_else(|| {
        let message = format!("`{}` takes a number of lines, up to {MAX_LINES}", directive.kind.name());
        Box::new(Diagnostic::error("bad-directive", directive.span(), message))
    })
}

fn bad_level(directive: Directive, error: LevelError) -> Diagnostic {
    let span = if directive.value.is_empty() { directive.keyword } else { directive.value };
    let diagnostic = Diagnostic::error("bad-level", span, &error.message).with_help(error.advice());
    let fix = error.nearest.map(|near| Fix::suggestion(format!("Change to `{near}`"), vec![Edit::replace(span, near)]));
    fix.into_iter().fold(diagnostic, Diagnostic::with_fix)
}

/// A comment that was meant as a task, and would otherwise be lost in silence.
fn ignored_task(text: &str, line: &Line) -> Option<Diagnostic> {
    let word = Directive::resembling_task(text, line.comment?)?;
    let warning = |message: String| Diagnostic::warning("ignored-task", word, message);
    Some(match line.code {
        Some(_) => warning("this is only a comment, since a task needs a line of its own".to_owned()),
        None => warning(format!("this is only a comment, since {} is not `task`", quoted(word.of(text))))
            .with_fix(Fix::suggestion("Change to `task`", vec![Edit::replace(word, "task")])),
    })
}
