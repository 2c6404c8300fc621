//! What a language offers the debugger: one trait a job. A `thread` is an index into [`Program::threads`].

use std::fmt;
use std::ops::Range;

use corelab_base::wording::quoted;

use crate::{Program, View};

/// All the jobs together. Whatever does them and can be cloned is one.
pub trait Machine: Execution + Explanations + Expressions + Memory + Presentation {
    /// An independent copy of the present state.
    fn fork(&self) -> Box<dyn Machine>;
}

impl<T: Execution + Explanations + Expressions + Memory + Presentation + Clone + 'static> Machine for T {
    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}

/// Running one instruction at a time. The debugger goes backwards by running a copy again, so any randomness must
/// be part of the state.
pub trait Execution {
    fn program(&self) -> &Program;

    /// About how many bytes a copy takes, which decides how many are kept.
    fn footprint(&self) -> usize {
        1024
    }

    /// The thread that runs the next instruction, or `None` once the run is over.
    fn turn(&self) -> Option<usize>;

    /// Called on every step, so it must be cheap.
    fn thread(&self, thread: usize) -> ThreadState;

    /// Runs one instruction and adds what it did to `effects`. Not called once the run is over.
    fn step(&mut self, effects: &mut Effects);

    /// `None` unless the run is one round of several.
    fn rounds(&self) -> Option<&dyn Rounds> {
        None
    }
}

/// The other rounds of a match. They count from 1, and nothing that was set by hand carries over to one.
pub trait Rounds {
    /// That of this run.
    fn number(&self) -> u64;

    fn count(&self) -> u64;

    /// Another, before its first step.
    fn start(&self, number: u64) -> Result<Box<dyn Machine>, String>;

    /// Whether a location keeps its value from one round to the next.
    fn outlives_round(&self, location: usize) -> bool;

    /// Where the value that such a location had at the start came from, as the end of a sentence.
    fn origin_of(&self, location: usize) -> String;

    /// A heading and a row for each of these rounds, on what a thread did in it.
    fn table(&self, thread: usize, numbers: Range<u64>) -> Result<Vec<Vec<String>>, String>;
}

/// Saying what happened.
pub trait Explanations {
    /// Whether an incident of the step that has just run turns out to matter, which may take a look ahead.
    fn confirms(&self, _incident: Incident) -> bool {
        true
    }

    /// Describes an incident of the step that has just run.
    fn explain(&self, incident: Incident) -> Explanation;

    /// How the run ended, in a sentence; `None` until it is over.
    fn outcome(&self) -> Option<String>;

    /// Why a thread has failed or the run has ended, or else how the thread came to its present instruction.
    fn why(&self, thread: usize) -> Option<Explanation>;

    /// What a thread's next instruction will do.
    fn forecast(&self, thread: usize) -> String;

    /// What the user's own thread does with a run that is over, now and in the past: `["wins", "won"]`.
    fn fate(&self) -> [&'static str; 2] {
        ["ends", "ended"]
    }

    /// The locations that decide what a thread's next instruction does, each with a word for its part.
    fn ingredients(&self, _thread: usize) -> Vec<(&'static str, usize)> {
        Vec::new()
    }

    /// The turning points for a thread, in order, once it has failed or the run is over. Each has a cause.
    fn story(&self, _thread: usize) -> Vec<Explanation> {
        Vec::new()
    }
}

/// Reading and changing the state by the names that a user types.
pub trait Expressions {
    fn evaluate(&self, thread: usize, text: &str) -> Result<Value, EvaluationError>;

    /// The words that expressions can use, for completion.
    fn names(&self, thread: usize) -> Vec<String>;

    /// The register or cell that `text` names, as [`Effects`] reports it.
    fn locate(&self, thread: usize, text: &str) -> Result<usize, String>;

    /// The first of the cells that `text` names, and how many they are, if it is written as a range.
    fn locate_range(&self, _thread: usize, _text: &str) -> Option<Result<(usize, usize), String>> {
        None
    }

    /// An expression for the first of the cells that a command's argument names.
    fn first_cell_of(&self, _cells: &str) -> Option<String> {
        None
    }

    /// What a user who points at `text` would want to see, where that is not its value.
    fn gloss(&self, _thread: usize, _text: &str) -> Option<String> {
        None
    }

    /// Why an expression may not mean what its author thinks, in the present state.
    fn caveat(&self, _thread: usize, _text: &str) -> Option<String> {
        None
    }

    /// An expression for a location. Empty if there is no such location.
    fn location_name(&self, location: usize) -> String;

    /// Sets what `target` names. An error must leave the state as it was.
    fn assign(&mut self, thread: usize, target: &str, value: &str) -> Result<(), String>;
}

/// Where the code lies.
pub trait Memory {
    /// The number of cells, if the code lies in a memory whose addresses are the locations.
    /// Otherwise an address is the index of a site.
    fn memory_size(&self) -> Option<usize>;

    fn cell(&self, address: usize) -> Option<Cell>;

    /// The line that a thread would find at an address, had nothing written over it.
    fn intended_site(&self, _thread: usize, address: usize) -> Option<usize> {
        self.loaded_site(address)
    }

    /// The site that was loaded at an address, whatever has become of it since.
    fn loaded_site(&self, address: usize) -> Option<usize>;

    /// A digest of what a thread is about to run, cheap enough to compare two runs by at every step.
    fn next_digest(&self, thread: usize) -> u64;
}

/// What is shown without being asked for.
pub trait Presentation {
    fn view(&self) -> View;

    fn scopes(&self, thread: usize) -> Vec<Scope>;

    /// The variables of the scope with this index. Only a paged scope needs to heed `page`.
    fn variables(&self, thread: usize, scope: usize, page: Range<usize>) -> Vec<Variable>;

    /// Short texts to show at the ends of lines of a thread's file.
    fn inline_values(&self, thread: usize) -> Vec<(usize, String)>;
}

/// Where a thread stands: before its next instruction or, when it has no more, on its last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThreadState {
    pub address: usize,
    /// The source of the instruction at `address`.
    pub site: Option<usize>,
    /// How many instructions the thread has run.
    pub cycle: u64,
    /// Which of its processes runs next; always 0 where there is only one.
    pub process: u32,
    /// How many it has; 0 once it has failed.
    pub processes: usize,
}

/// What one step did.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// Locations, for watchpoints.
    pub reads: Vec<usize>,
    pub writes: Vec<usize>,
    /// Those of them that left the value as it was.
    pub idle_writes: Vec<usize>,
    /// Each location that held a site's instruction when it was read or written, with that site.
    pub sites_read: Vec<(usize, usize)>,
    pub sites_written: Vec<(usize, usize)>,
    pub incidents: Vec<Incident>,
}

impl Effects {
    pub fn clear(&mut self) {
        self.reads.clear();
        self.writes.clear();
        self.idle_writes.clear();
        self.sites_read.clear();
        self.sites_written.clear();
        self.incidents.clear();
    }

    /// A write that changes nothing is the cause of nothing.
    pub fn changes(&self, location: usize) -> bool {
        let count = |writes: &[usize]| writes.iter().filter(|written| **written == location).count();
        count(&self.writes) > count(&self.idle_writes)
    }
}

/// Something that the user may want to stop at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Incident {
    pub kind: IncidentKind,
    /// The thread that it happened to.
    pub thread: usize,
    pub address: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IncidentKind {
    /// A warrior's last process died, or a task or puzzle was lost.
    Failure,
    /// Any process died. A last one is reported as a `Failure` first.
    ProcessDeath,
    /// Another thread changed code that the user's own goes on to use.
    CodeChanged,
    /// The user's own thread changed what one of its instructions is, and not just its numbers, and goes on to run it.
    SelfHit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// One line of plain text.
    pub text: String,
    /// The earlier step that is to blame, which `why` goes back to.
    pub cause: Option<Action>,
}

/// One step of the past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    /// How many steps had run before it, in all threads.
    pub step: u64,
    pub thread: usize,
    /// The thread's cycle count once it had run.
    pub cycle: u64,
    pub address: usize,
    pub site: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub text: String,
    /// The source that it was loaded from, or is a copy of.
    pub site: Option<usize>,
    pub label: Option<String>,
    pub written: Option<Writer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    Program(Action),
    /// Set in the debugger.
    User,
    /// Set by the `given` of a claim.
    Claim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub name: &'static str,
    /// Set for a list that may be long, which is fetched a page at a time.
    pub paged_length: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub value: String,
    /// What to evaluate, watch or assign to reach it.
    pub expression: Option<String>,
}

impl Variable {
    pub fn new(name: impl Into<String>, value: impl ToString) -> Self {
        Self { name: name.into(), value: value.to_string(), expression: None }
    }

    pub fn with_expression(self, expression: impl Into<String>) -> Self {
        Self { expression: Some(expression.into()), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(i64),
    Text(String),
}

impl Value {
    pub fn number(self) -> Result<i64, String> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Text(text) => Err(format!("{} is not a number", quoted(&text))),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EvaluationError {
    /// Wrong in any state, as a syntax error or an unknown name is.
    Invalid(String),
    /// Wrong in this state, as a division by zero is.
    Failed(String),
}

impl From<EvaluationError> for String {
    fn from(error: EvaluationError) -> Self {
        let (EvaluationError::Invalid(message) | EvaluationError::Failed(message)) = error;
        message
    }
}
