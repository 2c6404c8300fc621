//! What `asm`, `run`, `verify`, `solve` and `levels` say of Dunk, as data.

use std::path::Path;

use corelab_base::LineIndex;
use corelab_base::wording::counted;
use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::hint::{Change, Hint};
use crate::levels::Level;
use crate::machine::{EndingKind, Instruction, Register, Registers, Run, Verification};
use crate::solve::Answer;
use crate::{Assembly, Task};

/// A JSON object whose keys keep their order.
#[derive(Clone, Debug)]
pub struct Named<T>(pub Vec<(&'static str, T)>);

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

fn plain_lines(program: &[Instruction]) -> Vec<String> {
    program.iter().map(Instruction::to_string).collect()
}

#[derive(Clone, Debug, Serialize)]
pub struct Assembled {
    pub file: String,
    pub name: Option<String>,
    pub start: u8,
    pub code: Vec<String>,
}

impl Assembled {
    pub fn new(path: &Path, assembly: &Assembly, program: &[Instruction]) -> Self {
        Self { file: path.to_string_lossy().into(), name: assembly.name.clone(), start: 0, code: plain_lines(program) }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Ran {
    pub passed: bool,
    pub lines: usize,
    pub par: Option<usize>,
    pub tasks: Vec<Played>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Played {
    /// From 1.
    pub task: usize,
    pub task_line: usize,
    pub start: Named<u8>,
    pub outcome: &'static str,
    pub steps: u32,
    /// Of the instruction that ran last.
    pub address: Option<u8>,
    pub line: Option<usize>,
    pub message: String,
    pub registers: Named<u8>,
    #[serde(skip)]
    pub given: Task,
    #[serde(skip)]
    pub run: Run,
}

impl Ran {
    /// Every task, or only the one with this number.
    pub fn new(text: &str, assembly: &Assembly, program: &[Instruction], only: Option<usize>) -> Result<Self, String> {
        let (numbers, lines) = (only.map_or(1..=assembly.tasks.len(), |number| number..=number), LineIndex::new(text));
        let tasks: Vec<Task> = numbers.clone().map(|number| assembly.task(number)).collect::<Result<_, _>>()?;
        let runs = Run::of_each(program, tasks.iter().map(|task| task.start));
        let values = |names: &[Register], registers: Registers| {
            Named(names.iter().map(|register| (register.name(), registers[*register])).collect())
        };
        let played = |((task, given), run): ((usize, Task), Run)| Played {
            task,
            task_line: lines.line_of(given.span.start) + 1,
            start: values(&Register::COURT, given.start),
            outcome: run.outcome().name(),
            steps: run.steps,
            address: run.last_line,
            line: run.last_line.and_then(|line| assembly.span_of(line)).map(|span| lines.line_of(span.start) + 1),
            message: run.reason(),
            registers: values(&Register::ALL, run.registers),
            given,
            run,
        };
        let tasks: Vec<_> = numbers.zip(tasks).zip(runs).map(played).collect();
        Ok(Self {
            passed: tasks.iter().all(|played| played.run.has_scored()),
            lines: program.len(),
            par: assembly.par,
            tasks,
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Verified {
    pub starts: usize,
    pub winnable: usize,
    pub outcomes: Named<usize>,
    /// For each kind of failure, a `;task` line that meets it.
    pub examples: Named<String>,
}

impl Verified {
    pub fn new(verification: &Verification) -> Self {
        let example = |outcome: EndingKind| Some((outcome.name(), verification.example(outcome)?.task_line()));
        Self {
            starts: verification.starts(),
            winnable: verification.winnable(),
            outcomes: Named(EndingKind::ALL.map(|outcome| (outcome.name(), verification.count(outcome))).into()),
            examples: Named(EndingKind::FAILURES.into_iter().filter_map(example).collect()),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    pub program: Option<Vec<String>>,
    pub minimal: bool,
    pub at_least: Option<usize>,
    /// Why there is no program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Solved {
    /// `limit` is the most lines that a solution may have.
    pub fn new(answer: &Answer, limit: usize) -> Self {
        let none = |at_least, reason| Self { program: None, minimal: false, at_least, reason: Some(reason) };
        match answer {
            Answer::Solved { program, at_least } if program.len() <= limit => Self {
                program: Some(plain_lines(program)),
                minimal: program.len() == *at_least,
                at_least: Some(*at_least),
                reason: None,
            },
            Answer::Solved { program, at_least } => {
                let verdict =
                    if *at_least > limit { "passes every task" } else { "was found before the search was stopped" };
                let longer = counted(program.len(), "line");
                none(Some(*at_least), format!("no program within `;lines {limit}` {verdict}; there is one of {longer}"))
            }
            Answer::Unwinnable(index, obstacle) => none(None, format!("task {} cannot be won: {obstacle}", index + 1)),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Hinted {
    /// As it stands.
    pub passed: bool,
    pub hint: Option<Step>,
    pub message: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub action: &'static str,
    pub address: usize,
    /// In the file, of the instruction that is at the address now.
    pub line: Option<usize>,
    pub instruction: Option<String>,
    /// How many more are known to make it pass.
    pub changes_left: usize,
}

impl Hinted {
    pub fn new(text: &str, assembly: &Assembly, hint: &Hint) -> Self {
        let step = |change, changes_left| {
            let (action, address, instruction) = match change {
                Change::Insert(address, instruction) => ("insert", address, Some(instruction.to_string())),
                Change::Replace(address, instruction) => ("replace", address, Some(instruction.to_string())),
                Change::Remove(address) => ("remove", address, None),
            };
            let line = assembly.span_of(address as u8).map(|span| LineIndex::new(text).line_of(span.start) + 1);
            Step { action, address, line, instruction, changes_left }
        };
        let step = match *hint {
            Hint::Step { change, left } => Some(step(change, left)),
            Hint::Passes { spare } => spare.map(|line| step(Change::Remove(line), 0)),
            Hint::Unwinnable(..) | Hint::NoneFound { .. } => None,
        };
        Self { passed: matches!(hint, Hint::Passes { .. }), hint: step, message: hint.message(text, assembly) }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Levels {
    pub levels: Vec<Listed>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "Level")]
pub struct Listed {
    pub level: String,
    pub name: String,
    pub description: String,
    pub par: Option<usize>,
    pub max_lines: usize,
    pub tasks: Vec<String>,
    /// The text of a file in which to play it.
    pub starter: String,
}

impl Levels {
    pub fn new(levels: &[Level]) -> Self {
        let listed = |level: &Level| Listed {
            level: level.id.clone(),
            name: level.name.clone(),
            description: level.description.clone(),
            par: level.par,
            max_lines: level.max_lines,
            tasks: level.tasks.iter().map(|task| task.task_line()).collect(),
            starter: level.starter(),
        };
        Self { levels: levels.iter().map(listed).collect() }
    }
}
