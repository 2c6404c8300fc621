//! From the outline to a program and its tasks, with every mistake on the way.

mod labels;
mod numbering;
mod operands;
mod reachability;
mod statement;

use std::path::Path;

use corelab_base::wording::counted;
use corelab_base::{Diagnostic, Files, LineIndex, Span};

use crate::directives::{Directives, Task};
use crate::levels::Level;
use crate::machine::{Instruction, MAX_LINES, Role, Run};
use crate::syntax::{Line, Token, TokenKind, outline};

pub(crate) use labels::{Labels, label_name_problem};

/// What a Dunk text says, as far as it could be understood.
#[derive(Clone, Debug, Default)]
pub struct Assembly {
    pub name: Option<String>,
    pub level: Option<Level>,
    /// The file's own and its level's, in the order of the text. One with an error is left out.
    pub tasks: Vec<Task>,
    /// Whether every task and limit was understood, whatever state the program is in.
    pub has_sound_directives: bool,
    /// The longest program that the file and its level allow.
    pub max_lines: usize,
    /// The length to beat.
    pub par: Option<usize>,
    pub diagnostics: Vec<Diagnostic>,
    /// `None` if an instruction has an error. A program that is merely over its `;lines` is here.
    pub program: Option<Vec<Instruction>>,
    pub(crate) lines: Vec<Line>,
    pub(crate) statements: Vec<Statement>,
    pub(crate) labels: Labels,
}

/// A line that takes up a position in the program, even if it has an error.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// The instruction, without line number, labels and comment.
    pub span: Span,
    /// As an editor counts, from 1. A message that says "line" means this, and not the instruction's number.
    pub line: usize,
    pub instruction: Option<Instruction>,
    pub operands: Vec<(Role, Token)>,
}

impl Statement {
    pub fn jumps_by_label(&self) -> bool {
        self.operands.iter().any(|(role, token)| *role == Role::Line && token.kind == TokenKind::Word)
    }
}

impl Assembly {
    /// The error for running a file that has no task.
    pub fn missing_task(&self) -> Option<Diagnostic> {
        let help =
            "add a line such as `;task G1=0 G2=2 R1=1 R2=4 BB=0`, or `;level NAME` with a name from `corelab levels`";
        let error = || Diagnostic::error("no-task", Span::at(0), "this file has no task").with_help(help);
        self.tasks.is_empty().then(error)
    }

    /// The program, if the file has a task and no error. Otherwise the first thing in the way.
    pub fn runnable(&self) -> Result<&[Instruction], Box<Diagnostic>> {
        let first_error = self.diagnostics.iter().filter(|found| found.is_error()).min_by_key(|error| error.span);
        match first_error.cloned().or_else(|| self.missing_task()) {
            Some(error) => Err(Box::new(error)),
            None => Ok(self.program.as_deref().unwrap_or_default()),
        }
    }

    /// What is in the way of a hint. A program over its `;lines` can have one, since a hint can shorten it.
    pub fn unready_for_hint(&self) -> Option<Box<Diagnostic>> {
        let is_ready = self.program.is_some() && self.has_sound_directives && !self.tasks.is_empty();
        self.runnable().err().filter(|_| !is_ready)
    }

    /// The task with this number, counted from 1.
    pub fn task(&self, number: usize) -> Result<Task, String> {
        let found = number.checked_sub(1).and_then(|index| self.tasks.get(index));
        found
            .copied()
            .ok_or_else(|| format!("there is no task {number}: this file has {}", counted(self.tasks.len(), "task")))
    }

    /// Where a line of the program is written.
    pub fn span_of(&self, line: u8) -> Option<Span> {
        self.statements.get(usize::from(line)).map(|statement| statement.span)
    }

    /// How a run of its program ended.
    pub fn summary_of(&self, run: &Run) -> String {
        run.summary(|position| self.statements[position].line)
    }

    /// Each line of the text with its position: that of its instruction, or else of the next one.
    pub(crate) fn positioned_lines(&self) -> impl Iterator<Item = (usize, &Line)> {
        positioned(&self.lines)
    }

    /// Every LINE operand.
    pub(crate) fn jumps(&self) -> impl Iterator<Item = Token> {
        let operands = self.statements.iter().flat_map(|statement| &statement.operands);
        operands.filter(|(role, _)| *role == Role::Line).map(|(_, token)| *token)
    }
}

/// Reads any text. A `;level` path starts at the folder of `path`, the text's own file.
pub fn assemble(text: &str, path: Option<&Path>, files: &dyn Files) -> Assembly {
    let lines = match outline(text) {
        Ok(lines) => lines,
        Err(error) => return Assembly { diagnostics: vec![*error], ..Assembly::default() },
    };
    let mut diagnostics = Vec::new();
    let folder = path.and_then(Path::parent).unwrap_or(Path::new(""));
    let directives = Directives::read(text, &lines, &|name| Level::find(name, folder, files), &mut diagnostics);
    let has_sound_directives = !diagnostics.iter().any(Diagnostic::is_error);
    let before_code = diagnostics.len();
    let labels = Labels::collect(text, &lines, &mut diagnostics);
    let index = LineIndex::new(text);
    let statements =
        lines.iter().filter_map(|line| statement::read(text, (line, &index), &labels, &mut diagnostics)).collect();
    let Directives { name, level, tasks, max_lines, par, .. } = directives;
    let max_lines = max_lines.unwrap_or(MAX_LINES);
    let mut assembly = Assembly {
        name,
        level,
        tasks,
        has_sound_directives,
        max_lines,
        par,
        diagnostics,
        program: None,
        lines,
        statements,
        labels,
    };

    assembly.diagnostics.extend(numbering::check(text, &assembly));
    let has_sound_code = !assembly.diagnostics[before_code..].iter().any(Diagnostic::is_error);
    if has_sound_code && assembly.statements.len() <= MAX_LINES {
        assembly.program = assembly.statements.iter().map(|statement| statement.instruction).collect();
        assembly.diagnostics.extend(reachability::check(&assembly));
        assembly.diagnostics.extend(labels::unused(text, &assembly));
    }
    assembly.diagnostics.extend(check_length(&assembly));
    assembly
}

fn positioned(lines: &[Line]) -> impl Iterator<Item = (usize, &Line)> {
    lines.iter().scan(0, |next, line| {
        let position = *next;
        *next += usize::from(line.has_statement());
        Some((position, line))
    })
}

fn check_length(assembly: &Assembly) -> Option<Diagnostic> {
    let (length, limit) = (assembly.statements.len(), assembly.max_lines);
    let first_extra = assembly.statements.get(limit)?;
    let message = format!("the program has {}, {} over the limit of {limit}", counted(length, "line"), length - limit);
    let help = match limit {
        MAX_LINES => "instructions are numbered from 00 to 99",
        _ => "the limit comes from `;lines`, in this file or in its level",
    };
    Some(Diagnostic::error("too-long", first_extra.span, message).with_help(help))
}
