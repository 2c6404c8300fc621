//! One breakpoint: what was asked for, and what that means in a given program.

use std::path::PathBuf;
use std::sync::Arc;

use corelab_base::wording::{counted, printable, quoted, with_commas};

use crate::cells::Coverage;
use crate::{Cells, Effects, EvaluationError, LineMap, Machine, Program, Reason, Site, Thread, ThreadState};

const MAX_LOG_MESSAGE: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// The instructions of a line, from 1, and every copy of them.
    Line {
        path: PathBuf,
        identity: PathBuf,
        line: usize,
        /// The version of the file that `line` counts in, which may not be the one that is running.
        text: Arc<str>,
    },
    /// A label's instruction and its copies, or else an expression for an address.
    Name(String),
    Address(usize),
    Watch {
        cells: Cells,
        access: Access,
    },
}

impl Target {
    pub fn watched(&self) -> Option<&Cells> {
        if let Self::Watch { cells, .. } = self { Some(cells) } else { None }
    }

    pub fn line_of(thread: &Thread, line: usize) -> Self {
        Self::Line { path: thread.path.clone(), identity: thread.identity.clone(), line, text: thread.text.clone() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    ReadWrite,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BreakpointRequest {
    pub target: Target,
    /// The thread whose names a `Name` and a watchpoint's condition use.
    pub thread: usize,
    pub condition: Option<String>,
    /// As in `3`, `>= 3` or `% 3`.
    pub hit_condition: Option<String>,
    /// Printed instead of stopping, with each `{expression}` replaced by its value.
    pub log_message: Option<String>,
}

impl BreakpointRequest {
    pub fn new(target: Target) -> Self {
        Self { target, thread: 0, condition: None, hit_condition: None, log_message: None }
    }
}

#[derive(Clone, Debug)]
pub struct Breakpoint {
    pub id: u64,
    pub request: BreakpointRequest,
    /// Why it cannot work, or why its condition last failed.
    pub problem: Option<String>,
    /// Where it has come to rest: a file, and a line from 1.
    pub place: Option<(PathBuf, usize)>,
    /// That line in the text that is running.
    pub(crate) line: Option<usize>,
    trigger: Option<Trigger>,
    hit_rule: Option<HitRule>,
    /// The steps at which it was hit, in order. Kept so that a hit has one number in both directions of time.
    hits: Vec<u64>,
    /// In the earlier rounds of this run.
    earlier_hits: u64,
}

#[derive(Clone, Debug)]
enum Trigger {
    /// In order.
    Sites(Vec<usize>),
    Address(usize),
    Watch(Coverage, Access),
}

impl Breakpoint {
    pub(crate) fn new(id: u64, request: BreakpointRequest) -> Self {
        Self {
            id,
            request,
            problem: None,
            place: None,
            line: None,
            trigger: None,
            hit_rule: None,
            hits: Vec::new(),
            earlier_hits: 0,
        }
    }

    /// Whether it can be hit.
    pub fn is_armed(&self) -> bool {
        self.trigger.is_some()
    }

    pub(crate) fn resolve(&mut self, machine: &dyn Machine) {
        *self = Self::new(self.id, self.request.clone());
        match self.find_trigger(machine).and_then(|trigger| self.check(machine, &trigger).map(|()| trigger)) {
            Ok(trigger) => self.trigger = Some(trigger),
            Err(problem) => self.problem = Some(problem),
        }
    }

    /// For the next round, in which its hits count on.
    pub(crate) fn carry_over(&mut self, machine: &dyn Machine) {
        let hits = self.earlier_hits + self.hits.len() as u64;
        self.resolve(machine);
        self.earlier_hits = hits;
    }

    fn find_trigger(&mut self, machine: &dyn Machine) -> Result<Trigger, String> {
        let program = machine.program();
        let address = match &self.request.target {
            Target::Line { path, identity, line, text } => {
                let threads = program.threads_in(identity);
                let launched = &program.threads[*threads.first().ok_or("this file is not part of the run")?];
                let (there, back) = (LineMap::new(text, &launched.text), LineMap::new(&launched.text, text));
                let sites = program.sites.iter().filter(|site| threads.contains(&site.thread));
                let asked = there
                    .get(*line)
                    .ok_or("this line was added after the run began; type `reload` to run the new code")?;
                let asked = launched.start_of_statement(asked);
                let found =
                    sites.flat_map(Site::lines).filter(|found| *found >= asked && back.get(*found).is_some()).min();
                let line = found.ok_or("there is no instruction on this line or after it")?;
                (self.place, self.line) = (Some((path.clone(), back.nearest(line))), Some(line));
                let is_here = |site: &Site| threads.contains(&site.thread) && site.lines().any(|found| found == line);
                return Ok(Trigger::Sites(sites_where(program, is_here)));
            }
            Target::Name(name) => {
                if let Some(site) = program.labelled_site(self.request.thread, name.trim()) {
                    self.place = Some((program.path_of(site).into(), program.sites[site].line));
                    self.line = Some(program.sites[site].line);
                    return Ok(Trigger::Sites(vec![site]));
                }
                if machine.memory_size().is_none() {
                    return Err(format!("no instruction has the label {}", quoted(name)));
                }
                machine.locate(self.request.thread, name)?
            }
            Target::Address(address) => *address,
            Target::Watch { cells, access } => {
                return Ok(Trigger::Watch(Coverage::of(cells, machine, self.request.thread)?, *access));
            }
        };
        machine.cell(address).map(|_| Trigger::Address(address)).ok_or_else(|| "no instruction can be there".to_owned())
    }

    /// Finds the mistakes that do not depend on the machine's state.
    fn check(&mut self, machine: &dyn Machine, trigger: &Trigger) -> Result<(), String> {
        let thread = match trigger {
            Trigger::Sites(sites) => machine.program().sites[sites[0]].thread,
            _ => self.request.thread,
        };
        self.hit_rule = self.request.hit_condition.as_deref().map(HitRule::parse).transpose()?;
        let evaluate = |text: &str| match machine.evaluate(thread, text) {
            Err(EvaluationError::Failed(_)) => Ok(None),
            result => result.map(Some).map_err(String::from),
        };
        if let Some(condition) = &self.request.condition {
            let checked = evaluate(condition).and_then(|value| value.map(|value| value.number()).transpose());
            checked.map_err(|problem| format!("bad condition: {problem}"))?;
        }
        if let Some(message) = &self.request.log_message {
            if message.chars().nth(MAX_LOG_MESSAGE).is_some() {
                return Err(format!("a log message can have at most {}", counted(MAX_LOG_MESSAGE, "character")));
            }
            let checked = interpolate(message, |text| evaluate(text).map(|_| String::new()));
            checked.map_err(|problem| format!("bad log message: {problem}"))?;
        }
        Ok(())
    }

    pub(crate) fn reason(&self) -> Reason {
        match self.request.target {
            Target::Line { .. } => Reason::Breakpoint,
            Target::Name(_) => Reason::LabelBreakpoint,
            Target::Address(_) => Reason::AddressBreakpoint,
            Target::Watch { .. } => Reason::Watchpoint,
        }
    }

    /// Whether it is set on the instruction that a thread is about to run.
    pub(crate) fn is_at(&self, state: ThreadState) -> bool {
        match &self.trigger {
            Some(Trigger::Sites(sites)) => state.site.is_some_and(|site| sites.binary_search(&site).is_ok()),
            Some(Trigger::Address(address)) => *address == state.address,
            _ => false,
        }
    }

    /// The watched location, if a step has touched it, and the word for how.
    pub(crate) fn touched(&self, effects: &Effects) -> Option<(usize, &'static str)> {
        let Some(Trigger::Watch(coverage, access)) = self.trigger else { return None };
        let written = coverage.among(&effects.writes, &effects.sites_written).filter(|_| access != Access::Read);
        let read = || coverage.among(&effects.reads, &effects.sites_read).filter(|_| access != Access::Write);
        written.map(|location| (location, "written")).or_else(|| Some((read()?, "read")))
    }

    pub(crate) fn coverage(&self) -> Option<Coverage> {
        if let Some(Trigger::Watch(coverage, _)) = self.trigger { Some(coverage) } else { None }
    }

    /// The expressions in its condition and its message.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = &str> {
        let pieces = self.request.log_message.iter().flat_map(|message| message.split('{').skip(1));
        self.request.condition.as_deref().into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once('}')?.0)))
    }

    /// Numbers its line as in the text that a new program was launched from.
    pub(crate) fn follow_text(&mut self, program: &Program) {
        let Target::Line { identity, line, text, .. } = &mut self.request.target else { return };
        if let Some(thread) = program.threads.iter().find(|thread| thread.identity == *identity) {
            *line = LineMap::new(text, &thread.text).nearest(*line);
            *text = thread.text.clone();
        }
    }

    /// Whether both conditions hold at a step that reached it. Only going forwards counts a hit.
    pub(crate) fn holds(
        &mut self,
        machine: &dyn Machine,
        thread: usize,
        step: u64,
        is_forwards: bool,
    ) -> Result<bool, String> {
        if let Some(condition) = &self.request.condition
            && machine.evaluate(thread, condition)?.number()? == 0
        {
            return Ok(false);
        }
        let Some(rule) = self.hit_rule else { return Ok(true) };
        let earlier = match self.hits.binary_search(&step) {
            Ok(earlier) => earlier,
            Err(earlier) if is_forwards => {
                self.hits.insert(earlier, step);
                earlier
            }
            Err(_) => return Ok(false),
        };
        Ok(rule.holds(self.earlier_hits + earlier as u64 + 1))
    }

    /// Whether it has a hit count, and no hit to count from.
    pub(crate) fn is_uncounted(&self) -> bool {
        self.is_armed() && self.hit_rule.is_some() && self.hits.is_empty()
    }

    pub(crate) fn log_text(&self, machine: &dyn Machine, thread: usize) -> Option<String> {
        let value = |text: &str| {
            Ok(machine
                .evaluate(thread, text)
                .map_or_else(|error| format!("<{}>", String::from(error)), |v| v.to_string()))
        };
        interpolate(self.request.log_message.as_ref()?, value).ok().map(|text| printable(&text))
    }

    pub(crate) fn forget_hits_after(&mut self, step: u64) {
        self.hits.retain(|hit| *hit <= step);
    }

    /// For a list of breakpoints.
    pub(crate) fn describe(&self, machine: &dyn Machine) -> String {
        let target = match (&self.request.target, &self.trigger) {
            (Target::Watch { cells, access }, _) => {
                let access = ["reads", "writes", "reads and writes"][*access as usize];
                format!("{access} of {}", cells.describe(machine))
            }
            (_, Some(Trigger::Address(address))) | (Target::Address(address), _) => {
                format!("address {}", with_commas(*address as u64))
            }
            (Target::Name(name), _) => name.clone(),
            (Target::Line { path, line, .. }, _) => {
                let line = self.place.as_ref().map_or(*line, |place| place.1);
                format!("{}:{line}", path.file_name().unwrap_or_default().display())
            }
        };
        let place = if matches!(self.request.target, Target::Watch { .. }) { "on" } else { "at" };
        let BreakpointRequest { condition, hit_condition, log_message, .. } = &self.request;
        let details = [(" hit ", hit_condition), (" if ", condition), (" log ", log_message), (": ", &self.problem)];
        let details = details.into_iter().filter_map(|(word, text)| Some(format!("{word}{}", text.as_ref()?)));
        format!("#{} {place} {target}{}", self.id, details.collect::<String>())
    }
}

fn sites_where(program: &Program, test: impl Fn(&Site) -> bool) -> Vec<usize> {
    (0..program.sites.len()).filter(|site| test(&program.sites[*site])).collect()
}

fn interpolate(message: &str, value: impl Fn(&str) -> Result<String, String>) -> Result<String, String> {
    let (mut text, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('{') {
        let (expression, after) = after.split_once('}').ok_or("a `{` has no `}`")?;
        text.push_str(before);
        text.push_str(&value(expression)?);
        rest = after;
    }
    Ok(text + rest)
}

#[derive(Clone, Copy, Debug)]
enum HitRule {
    Between(u64, u64),
    Every(u64),
}

impl HitRule {
    fn parse(text: &str) -> Result<Self, String> {
        let (operator, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        match (operator.trim(), digits.trim().parse::<u32>().map(u64::from)) {
            ("" | "=" | "==", Ok(count @ 1..)) => Ok(Self::Between(count, count)),
            (">=", Ok(count)) => Ok(Self::Between(count, u64::MAX)),
            (">", Ok(count)) => Ok(Self::Between(count + 1, u64::MAX)),
            ("<=", Ok(count @ 1..)) => Ok(Self::Between(1, count)),
            ("<", Ok(count @ 2..)) => Ok(Self::Between(1, count - 1)),
            ("%", Ok(count @ 1..)) => Ok(Self::Every(count)),
            _ => Err(format!("bad hit count {}: hits count from 1, as in `3`, `>= 3` or `% 3`", quoted(text))),
        }
    }

    fn holds(self, hit: u64) -> bool {
        match self {
            Self::Between(first, last) => (first..=last).contains(&hit),
            Self::Every(period) => hit.is_multiple_of(period),
        }
    }
}
