//! Everything that can stop a run, and whether it does at a given moment.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::{Action, Breakpoint, BreakpointRequest, IncidentKind, Machine, Moment, Reason, Stop};

/// More than anyone sets by hand; each one costs time on every step.
const MAX_BREAKPOINTS: usize = 1000;

/// A kind of event that the user can choose to stop at.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub name: &'static str,
    pub label: &'static str,
    pub is_default: bool,
    pub reason: Reason,
}

pub const FILTERS: [Filter; 5] = {
    use IncidentKind::*;
    const fn filter(name: &'static str, label: &'static str, is_default: bool, reason: Reason) -> Filter {
        Filter { name, label, is_default, reason }
    }
    [
        filter("death", "A warrior dies, or a task fails", true, Reason::Incident(Failure)),
        filter("process", "Any process dies", false, Reason::Incident(ProcessDeath)),
        filter("overwrite", "An opponent changes my code", false, Reason::Incident(CodeChanged)),
        filter("self", "I overwrite my own code", false, Reason::Incident(SelfHit)),
        filter("end", "The run is over", true, Reason::End),
    ]
};

impl Group {
    /// Whether a client keeps its own list of them.
    pub fn is_the_clients(&self) -> bool {
        !matches!(self, Self::Console | Self::View)
    }
}

/// Breakpoints that are replaced together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Group {
    /// By its identity.
    File(PathBuf),
    Names,
    Addresses,
    Data,
    /// Set one at a time, by a console command.
    Console,
    /// Set one at a time, in a view.
    View,
}

/// Something to tell the user without stopping.
#[derive(Clone, Debug)]
pub enum Notice {
    Log(String),
    /// An expression may not mean what its author thinks.
    Caveat(String),
    /// Its condition could not be evaluated.
    Failed(Box<Breakpoint>),
}

#[derive(Debug, Default)]
struct Notices {
    waiting: Vec<Notice>,
    /// The expressions whose caveats have been given.
    cautioned: BTreeSet<String>,
}

impl Notices {
    fn caution(&mut self, machine: &dyn Machine, thread: usize, expression: &str) {
        if let Some(caveat) =
            (!self.cautioned.contains(expression.trim())).then(|| machine.caveat(thread, expression)).flatten()
        {
            self.cautioned.insert(expression.trim().to_owned());
            self.waiting.push(Notice::Caveat(caveat));
        }
    }
}

/// They are set before there is a machine, and outlive a restart.
#[derive(Debug)]
pub struct Breakpoints {
    all: Vec<(Group, Breakpoint)>,
    last_id: u64,
    /// By the last `replace`. A client changes one by taking it out and putting it back, and then it keeps its number.
    dropped: Vec<(Group, Breakpoint)>,
    filters: Vec<Reason>,
    notices: Notices,
    /// Nothing stops the run, not even a mark in the source.
    pub are_muted: bool,
}

impl Default for Breakpoints {
    fn default() -> Self {
        // A client that never chooses expects its session to end with the run.
        let filters = vec![Reason::Incident(IncidentKind::Failure)];
        Self {
            all: Vec::new(),
            last_id: 0,
            dropped: Vec::new(),
            filters,
            notices: Notices::default(),
            are_muted: false,
        }
    }
}

impl Breakpoints {
    pub fn iter(&self) -> impl Iterator<Item = (&Group, &Breakpoint)> {
        self.all.iter().map(|(group, breakpoint)| (group, breakpoint))
    }

    /// Returns one breakpoint for each request. One that was already set keeps its id and its hits.
    pub fn replace(
        &mut self,
        group: Group,
        requests: Vec<BreakpointRequest>,
        machine: Option<&dyn Machine>,
    ) -> Result<Vec<Breakpoint>, String> {
        if requests.len() > MAX_BREAKPOINTS {
            return Err(too_many());
        }
        let mut old: Vec<_> = self.all.extract_if(.., |(known, _)| *known == group).collect();
        let set = |request| match old.iter().position(|(_, breakpoint)| breakpoint.request == request) {
            Some(index) => {
                let kept = old.swap_remove(index);
                self.all.push(kept.clone());
                kept.1
            }
            None => {
                let known = self.dropped.iter().position(|(of, gone)| *of == group && gone.request == request);
                let id = known.map(|index| self.dropped.swap_remove(index).1.id);
                self.add_as(id, group.clone(), request, machine)
            }
        };
        let set = requests.into_iter().map(set).collect();
        self.dropped = old;
        Ok(set)
    }

    pub fn add(&mut self, group: Group, request: BreakpointRequest, machine: Option<&dyn Machine>) -> Breakpoint {
        self.add_as(None, group, request, machine)
    }

    fn add_as(
        &mut self,
        id: Option<u64>,
        group: Group,
        request: BreakpointRequest,
        machine: Option<&dyn Machine>,
    ) -> Breakpoint {
        self.last_id += u64::from(id.is_none());
        let mut breakpoint = Breakpoint::new(id.unwrap_or(self.last_id), request);
        if self.all.len() >= MAX_BREAKPOINTS {
            breakpoint.problem = Some(too_many());
            return breakpoint;
        }
        if let Some(machine) = machine {
            breakpoint.resolve(machine);
        }
        self.all.push((group, breakpoint.clone()));
        breakpoint
    }

    /// Removes those that pass `test`, and returns them.
    pub fn remove(&mut self, test: impl Fn(&Group, &Breakpoint) -> bool) -> Vec<(Group, Breakpoint)> {
        self.all.extract_if(.., |(group, breakpoint)| test(group, breakpoint)).collect()
    }

    /// Moves one to a client's group, as the `request` by which the client will know it.
    pub fn hand_over(&mut self, id: u64, group: Group, request: BreakpointRequest, machine: &dyn Machine) {
        if let Some(entry) = self.all.iter_mut().find(|(_, breakpoint)| breakpoint.id == id) {
            *entry = (group, Breakpoint::new(id, request));
            entry.1.resolve(machine);
        }
    }

    /// Gives notice of an expression's caveat, the first time that it has one.
    pub fn caution(&mut self, machine: &dyn Machine, thread: usize, expression: &str) {
        self.notices.caution(machine, thread, expression);
    }

    /// Finds each one's place in a newly launched machine.
    pub fn resolve(&mut self, machine: &dyn Machine) {
        for (_, breakpoint) in &mut self.all {
            if breakpoint.request.thread >= machine.program().threads.len() {
                breakpoint.request.thread = 0;
            }
            breakpoint.follow_text(machine.program());
            breakpoint.resolve(machine);
        }
    }

    pub(crate) fn carry_over(&mut self, machine: &dyn Machine) {
        self.all.iter_mut().for_each(|(_, breakpoint)| breakpoint.carry_over(machine));
    }

    pub fn watched(&self) -> impl Iterator<Item = usize> {
        self.iter().filter_map(|(_, breakpoint)| breakpoint.coverage()).flat_map(|coverage| coverage.locations())
    }

    pub fn set_filter(&mut self, filter: &Filter, is_on: bool) {
        self.filters.retain(|reason| *reason != filter.reason);
        self.filters.extend(is_on.then_some(filter.reason));
    }

    pub fn catches(&self, reason: Reason) -> bool {
        !self.are_muted && self.filters.contains(&reason)
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices.waiting)
    }

    /// Whether the run should wait for its notices to be taken.
    pub(crate) fn has_backlog(&self) -> bool {
        self.notices.waiting.len() >= MAX_BREAKPOINTS
    }

    pub(crate) fn forget_hits_after(&mut self, step: u64) {
        self.all.iter_mut().for_each(|(_, breakpoint)| breakpoint.forget_hits_after(step));
    }

    /// The ids of those whose hits must be numbered before a run backwards can stop at one.
    pub(crate) fn uncounted(&self) -> Vec<u64> {
        self.iter().filter(|(_, breakpoint)| breakpoint.is_uncounted()).map(|(_, breakpoint)| breakpoint.id).collect()
    }

    /// Numbers the hits that some breakpoints have at a moment of the past, without stopping or logging.
    pub(crate) fn count_hits(&mut self, ids: &[u64], moment: &Moment) {
        let machine = moment.machine();
        for (_, breakpoint) in self.all.iter_mut().filter(|(_, breakpoint)| ids.contains(&breakpoint.id)) {
            let arriving = moment.turn().filter(|thread| breakpoint.is_at(machine.thread(*thread)));
            let watching = breakpoint.touched(&moment.effects).map(|_| breakpoint.request.thread);
            if let Some(thread) = arriving.or(watching) {
                // A condition that fails is reported when the run itself gets there.
                let _ = breakpoint.holds(machine, thread, moment.step, true);
            }
        }
    }

    /// The stop for the instruction that is about to run.
    pub(crate) fn before_step(&mut self, moment: &Moment, is_forwards: bool) -> Option<Stop> {
        let (machine, thread) = (moment.machine(), moment.turn().filter(|_| !self.are_muted)?);
        let state = machine.thread(thread);
        let mut stop = None;
        for (_, breakpoint) in self.all.iter_mut().filter(|(_, breakpoint)| breakpoint.is_at(state)) {
            stop = Stop::merge(stop, hit(breakpoint, moment, thread, is_forwards, &mut self.notices));
        }
        let mark = state.site.and_then(|site| machine.program().sites[site].marked_by);
        stop.or_else(|| Some(Stop::new(Reason::Breakpoint, thread).with_text(format!("Stopped at {}.", mark?))))
    }

    /// The stop for a watchpoint that `action`, the step that has just run, touched.
    pub(crate) fn watchpoint(&mut self, moment: &Moment, action: Action, is_forwards: bool) -> Option<Stop> {
        let machine = moment.machine();
        let mut stop = None;
        for (_, breakpoint) in self.all.iter_mut().filter(|_| !self.are_muted) {
            let Some((location, how)) = breakpoint.touched(&moment.effects) else { continue };
            let thread = breakpoint.request.thread;
            let found = hit(breakpoint, moment, thread, is_forwards, &mut self.notices).map(|found| {
                let (name, by) = (machine.location_name(location), machine.program().attribution(action));
                let value = machine.evaluate(thread, &name).map_or_else(String::from, |value| value.to_string());
                let text = match (is_forwards, how) {
                    (true, _) => format!("{name} was {how} {by}, and is {value}."),
                    (false, "read") => format!("{name} is about to be read {by}."),
                    (false, _) => format!("{name} is about to be written {by}, and will be {value}."),
                };
                let cause = is_forwards.then_some(action);
                Stop { thread: action.thread, text: found.text.clone().or(Some(text)), cause, ..found }
            });
            stop = Stop::merge(stop, found);
        }
        stop
    }

    /// The stop for an incident of the step that has just run.
    pub(crate) fn incident(&self, moment: &Moment) -> Option<Stop> {
        let mut wanted =
            moment.effects.incidents.iter().filter(|incident| self.catches(Reason::Incident(incident.kind)));
        let caught = wanted.find(|incident| moment.machine.confirms(**incident))?;
        let explanation = moment.machine.explain(*caught);
        let stop = Stop::new(Reason::Incident(caught.kind), caught.thread).with_text(explanation.text);
        Some(Stop { cause: explanation.cause, ..stop })
    }
}

fn too_many() -> String {
    format!("at most {} can be set", corelab_base::wording::counted(MAX_BREAKPOINTS, "breakpoint"))
}

/// What a breakpoint does once it has been reached. A condition that fails stops, so that it is seen.
fn hit(
    breakpoint: &mut Breakpoint,
    moment: &Moment,
    thread: usize,
    is_forwards: bool,
    notices: &mut Notices,
) -> Option<Stop> {
    breakpoint.expressions().for_each(|expression| notices.caution(moment.machine(), thread, expression));
    let mut text = None;
    match breakpoint.holds(moment.machine(), thread, moment.step, is_forwards) {
        Ok(false) => return None,
        Ok(true) if breakpoint.request.log_message.is_some() => {
            notices
                .waiting
                .extend(is_forwards.then(|| breakpoint.log_text(moment.machine(), thread)).flatten().map(Notice::Log));
            return None;
        }
        Ok(true) => {}
        Err(problem) => {
            text = Some(format!("The breakpoint's condition failed: {problem}."));
            if breakpoint.problem.replace(format!("the condition failed: {problem}")).is_none() {
                notices.waiting.push(Notice::Failed(Box::new(breakpoint.clone())));
            }
        }
    }
    let line = breakpoint.line;
    Some(Stop { text, breakpoints: vec![breakpoint.id], line, ..Stop::new(breakpoint.reason(), thread) })
}
