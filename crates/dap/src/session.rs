//! The state of one conversation, and the events that any request may cause.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Duration;

use corelab_base::{Host, Inputs};
use corelab_debug::{Breakpoint, Breakpoints, Launcher, Notice, Pace, Target};
use dapts::{
    BreakpointEvent, BreakpointEventReason, BreakpointReason, ContinuedEvent, InvalidatedAreas, InvalidatedEvent,
    OutputEvent, OutputEventCategory,
};

use crate::client::{Client, WAY_TO_WHOLE_ANSWER, source};
use crate::drafts::Drafts;
use crate::extensions::Move;
use crate::run::{Journey, Run};
use crate::view;
use crate::wire::Outbox;

pub struct Session {
    pub host: Host,
    pub launcher: Launcher,
    pub outbox: Outbox,
    pub client: Client,
    pub phase: Phase,
    pub breakpoints: Breakpoints,
    pub drafts: Drafts,
    /// The client's launch fields go on naming a file that has moved.
    pub moves: Vec<Move>,
    /// In full, what a client with one line was last told, if that was too long.
    pub long_answer: Vec<String>,
    pub shown: Shown,
    pub run: Option<Run>,
    /// What the run has read, and any later launch that failed.
    pub inputs: Inputs,
    /// The listings that stand in for the source of cells that have none, by `sourceReference`.
    pub listings: VecDeque<(u32, String)>,
    pub is_closed: bool,
    pub has_stopped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Uninitialized,
    /// Since this time.
    AwaitingLaunch(Duration),
    Configuring,
    Configured,
}

/// What the client shows of the last stop.
#[derive(Default)]
pub struct Shown {
    /// Its reason and text, until the client hears of a motion.
    pub heading: Option<(&'static str, Option<String>)>,
    /// The thread, file and line of its top frame.
    pub place: Option<(usize, Option<(PathBuf, usize)>)>,
    /// It fetches no variables by itself after a stop that takes no focus.
    pub has_old_variables: bool,
}

const ONE_LINE: usize = 80;
const NOT_LAUNCHED: &str = "no program has been launched";

impl Session {
    pub fn new(host: Host, launcher: Launcher) -> Self {
        Self {
            host,
            launcher,
            outbox: Outbox::default(),
            client: Client::default(),
            phase: Phase::Uninitialized,
            breakpoints: Breakpoints::default(),
            drafts: Drafts::default(),
            moves: Vec::new(),
            long_answer: Vec::new(),
            shown: Shown::default(),
            run: None,
            inputs: Inputs::default(),
            listings: VecDeque::new(),
            is_closed: false,
            has_stopped: false,
        }
    }

    pub fn run(&self) -> Result<&Run, String> {
        self.run.as_ref().ok_or_else(|| NOT_LAUNCHED.to_owned())
    }

    pub fn run_mut(&mut self) -> Result<(&mut Run, &mut Breakpoints), String> {
        Ok((self.run.as_mut().ok_or(NOT_LAUNCHED)?, &mut self.breakpoints))
    }

    pub fn pass_on_notices(&mut self) {
        for notice in self.breakpoints.take_notices() {
            match notice {
                Notice::Log(text) | Notice::Caveat(text) => self.say(OutputEventCategory::Console, &text),
                Notice::Failed(breakpoint) => self.report_change(&breakpoint),
            }
        }
    }

    pub fn guarded<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> Result<T, String> {
        catch_unwind(AssertUnwindSafe(|| action(self))).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            format!("internal error in corelab: {}", text.unwrap_or("a panic"))
        })
    }

    pub fn say(&mut self, category: OutputEventCategory, text: &str) {
        let output = self.fit(text) + if self.client.has_one_line { "" } else { "\n" };
        self.outbox.event("output", OutputEvent { category: Some(category), output, ..OutputEvent::default() });
    }

    /// `text` as the client can show it. If that is not all of it, the variables get the rest.
    pub fn fit(&mut self, text: &str) -> String {
        let fitted = self.client.fit(text);
        if !self.client.has_one_line {
            return fitted;
        }
        if (fitted.len() > ONE_LINE || text.contains('\n'))
            && !self.long_answer.iter().any(|known| known.contains(text))
        {
            self.long_answer.push(text.to_owned());
        }
        if self.long_answer.is_empty() { fitted } else { format!("{WAY_TO_WHOLE_ANSWER} {fitted}") }
    }

    pub fn ask_for_configuration(&mut self) {
        if let Phase::AwaitingLaunch(_) = self.phase {
            self.phase = Phase::Configuring;
            self.outbox.event("initialized", ());
        }
    }

    pub fn send_view(&mut self) {
        if let Some(run) = self.run.as_ref().filter(|_| !self.client.has_no_panes) {
            self.outbox.event("corelab/view", view::present(run, &self.breakpoints));
        }
    }

    /// Follows a move that no standard request asked for. Without `continued`, a client would go on showing the old stop.
    pub fn follow(&mut self, pace: Option<Pace>) {
        if let Some(run) = &mut self.run {
            run.journey = Some(Journey::new(false, pace));
            self.announce_motion();
        }
    }

    pub fn announce_motion(&mut self) {
        self.shown.heading = None;
        self.outbox.event("continued", ContinuedEvent { thread_id: 1, all_threads_continued: Some(true) });
    }

    pub fn invalidate(&mut self, areas: Vec<InvalidatedAreas>) {
        if self.client.takes_invalidated {
            self.outbox.event("invalidated", InvalidatedEvent { areas: Some(areas), ..InvalidatedEvent::default() });
        }
    }

    pub fn report_edit(&mut self) {
        self.send_view();
        self.invalidate(vec![InvalidatedAreas::Stacks, InvalidatedAreas::Variables]);
    }

    fn report_change(&mut self, breakpoint: &Breakpoint) {
        let (reason, breakpoint) = (BreakpointEventReason::Changed, self.describe(breakpoint));
        self.outbox.event("breakpoint", BreakpointEvent { reason, breakpoint });
    }

    /// Reports each breakpoint that the client knows of.
    pub fn report_all(&mut self) {
        let known = self.breakpoints.iter().filter(|(group, _)| group.is_the_clients());
        for breakpoint in known.map(|(_, breakpoint)| breakpoint.clone()).collect::<Vec<_>>() {
            self.report_change(&breakpoint);
        }
    }

    pub fn describe(&self, breakpoint: &Breakpoint) -> dapts::Breakpoint {
        // Without a line, a client may move the marker to the top of the file.
        let place = match (&breakpoint.place, &breakpoint.request.target) {
            (Some((path, line)), _) | (None, Target::Line { path, line, .. }) => Some((path, *line)),
            (None, _) => None,
        };
        let (reason, message) = match (&breakpoint.problem, breakpoint.is_armed()) {
            (Some(problem), _) => (Some(BreakpointReason::Failed), Some(problem.clone())),
            (None, false) => (Some(BreakpointReason::Pending), Some("no program has been launched yet".to_owned())),
            (None, true) => (None, None),
        };
        dapts::Breakpoint {
            id: Some(breakpoint.id),
            verified: reason.is_none(),
            reason,
            message,
            source: place.map(|(path, _)| source(path)),
            line: place.map(|(_, line)| self.client.line_out(line)),
            ..Default::default()
        }
    }
}
