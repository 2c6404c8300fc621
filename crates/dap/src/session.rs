//! The state of one conversation, and the work that goes on between its requests.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use corelab_base::Host;
use corelab_debug::{Assignment, Breakpoints, Debugger, Launcher, Notice, Pace, Reason, Stop};
use serde_json::{Map, Value, json};

use crate::client::Client;
use crate::drafts::Drafts;
use crate::wire::{Outbox, Request, without_nulls};
use crate::{requests, view};

/// Steps between two looks at the clock and the requests.
const BATCH: u64 = 1024;

/// How long `initialized` waits for a launch, after which breakpoints can be verified at once.
const LAUNCH_WAIT: Duration = Duration::from_millis(250);

pub struct Session {
    pub host: Host,
    pub launcher: Launcher,
    pub outbox: Outbox,
    pub client: Client,
    pub phase: Phase,
    pub breakpoints: Breakpoints,
    pub drafts: Drafts,
    /// The command of the request before the present one.
    pub previous_command: String,
    pub run: Option<Run>,
    /// The listings that stand in for the source of cells that have none, by `sourceReference`.
    pub listings: VecDeque<(u64, String)>,
    pub is_closed: bool,
    has_stopped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Uninitialized,
    /// Since this time.
    AwaitingLaunch(Duration),
    Configuring,
    Configured,
}

/// One launch.
pub struct Run {
    pub debugger: Debugger,
    pub fields: Value,
    /// See [`Launched`](corelab_debug::Launched).
    pub settled: Map<String, Value>,
    /// See [`Launch`](corelab_debug::Launch).
    pub first_text: std::sync::Arc<str>,
    pub stop_on_entry: bool,
    /// The futures that earlier launches had.
    pub earlier_futures: u64,
    /// Set from when the debugger moves until the client hears where it has stopped.
    pub journey: Option<Journey>,
    pub has_terminated: bool,
}

pub struct Journey {
    /// The speed of a play.
    pub pace: Option<Pace>,
    /// Whether reaching the end of the run ends the session.
    pub may_terminate: bool,
    /// The user is typing, so the stop must not take the cursor away.
    pub keeps_focus: bool,
    owed: u64,
    /// `None` until it has set off.
    last_frame: Option<Duration>,
}

impl Journey {
    pub fn new(may_terminate: bool, pace: Option<Pace>) -> Self {
        Self { pace, may_terminate, keeps_focus: false, owed: 0, last_frame: None }
    }
}

impl Run {
    pub fn future(&self) -> u64 {
        self.earlier_futures + self.debugger.edits()
    }

    /// The console and a watchpoint can go to another round, which is then the one to reload, restart and share.
    fn follow_round(&mut self) {
        let Some(number) = self.debugger.machine().rounds().map(|rounds| json!(rounds.number())) else { return };
        if self.settled.insert("round".to_owned(), number.clone()).is_some_and(|old| old != number) {
            self.fields.as_object_mut().into_iter().for_each(forget_moment);
        }
    }

    /// The thread with a client's id.
    pub fn thread(&self, id: u64) -> Result<usize, String> {
        let count = self.debugger.machine().program().threads.len() as u64;
        (1..=count).contains(&id).then(|| id as usize - 1).ok_or_else(|| format!("there is no thread {id}"))
    }
}

/// Removes the launch fields that belong to one moment of one round.
pub fn forget_moment(fields: &mut Map<String, Value>) {
    fields
        .retain(|name, _| !["stopAt", "stopAtStep", "scan", "test", Assignment::LAUNCH_FIELD].contains(&name.as_str()));
}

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
            previous_command: String::new(),
            run: None,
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

    pub fn answer(&mut self, request: &Request) {
        let started = self.host.clock.now();
        self.run.iter_mut().for_each(Run::follow_round);
        let result = self.guarded(|session| requests::handle(session, request)).flatten();
        let (took, error) = (self.host.clock.now() - started, result.as_ref().err());
        tracing::debug!(command = ?request.command, seq = request.seq, ?took, error, "answered");
        let result = result.map_err(|problem| self.client.fit(&problem));
        self.pass_on_notices();
        self.previous_command.clone_from(&request.command);
        let is_step = matches!(request.command.as_str(), "next" | "stepIn" | "stepOut" | "stepBack");
        if is_step && self.client.is_vs_code && result.is_ok() {
            // It disables its toolbar from a step's response until a later stop, and loses the clicks in between.
            self.work();
            return self.outbox.respond_last(request, result);
        }
        self.outbox.respond(request, result);
    }

    fn pass_on_notices(&mut self) {
        for notice in self.breakpoints.take_notices() {
            match notice {
                Notice::Log(text) | Notice::Caveat(text) => self.say("console", &text),
                Notice::Failed(breakpoint) => self.report_change(&breakpoint),
            }
        }
    }

    pub fn answer_cancelled(&mut self, request: &Request) {
        self.outbox.respond(request, Err("cancelled".to_owned()));
    }

    fn guarded<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> Result<T, String> {
        catch_unwind(AssertUnwindSafe(|| action(self))).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            format!("internal error in corelab: {}", text.unwrap_or("a panic"))
        })
    }

    pub fn say(&mut self, category: &str, text: &str) {
        let ending = if self.client.is_helix { "" } else { "\n" };
        self.outbox.event("output", json!({"category": category, "output": self.client.fit(text) + ending}));
    }

    pub fn ask_for_configuration(&mut self) {
        if let Phase::AwaitingLaunch(_) = self.phase {
            self.phase = Phase::Configuring;
            self.outbox.event("initialized", Value::Null);
        }
    }

    pub fn send_view(&mut self) {
        if let Some(run) = self.run.as_ref().filter(|_| !self.client.is_helix) {
            self.outbox.event("corelab/view", view::present(run, &self.breakpoints));
        }
    }

    /// How long [`work`](Self::work) can wait; `None` when there is none to come.
    pub fn time_until_work(&self) -> Option<Duration> {
        let now = self.host.clock.now();
        if let Phase::AwaitingLaunch(since) = self.phase {
            return Some(LAUNCH_WAIT.saturating_sub(now - since));
        }
        let journey = self.run.as_ref()?.journey.as_ref()?;
        let ahead_since = journey.last_frame.filter(|_| journey.pace.is_some() && journey.owed == 0);
        Some(ahead_since.map_or(Duration::ZERO, |last_frame| Pace::FRAME.saturating_sub(now - last_frame)))
    }

    /// Does a moment's work, so that a request never waits long.
    pub fn work(&mut self) {
        if matches!(self.phase, Phase::AwaitingLaunch(since) if self.host.clock.now() - since >= LAUNCH_WAIT) {
            self.ask_for_configuration();
        }
        let Err(fault) = self.guarded(Self::travel) else { return };
        self.say("important", &fault);
        let recovered = self.guarded(|session| {
            if let Some(run) = &mut session.run {
                run.debugger.recover(&fault);
                run.journey = Some(Journey::new(false, None));
            }
            session.travel();
        });
        if recovered.is_err() {
            self.run = None;
            self.outbox.event("terminated", Value::Null);
        }
    }

    fn travel(&mut self) {
        let Some(run) = &mut self.run else { return };
        let Some(journey) = &mut run.journey else { return };
        let (may_terminate, step_before) = (journey.may_terminate, run.debugger.present().step());
        let now = self.host.clock.now();
        let is_frame_due = now - *journey.last_frame.get_or_insert(now) >= Pace::FRAME;
        if is_frame_due {
            journey.last_frame = Some(now);
            journey.owed = journey.pace.as_mut().map_or(0, |pace| pace.take(now));
        }
        let steps = if journey.pace.is_some() { journey.owed.min(BATCH) } else { BATCH };
        journey.owed = journey.owed.saturating_sub(steps);
        run.debugger.run(steps, &mut self.breakpoints);
        let (stop, has_moved) = (run.debugger.stop().cloned(), run.debugger.present().step() != step_before);
        self.pass_on_notices();
        match stop {
            Some(stop) => self.arrive(&stop, may_terminate),
            None if is_frame_due && has_moved => self.send_view(),
            None => {}
        }
    }

    fn arrive(&mut self, stop: &Stop, may_terminate: bool) {
        // Helix spins once it has been told that the session is over.
        let terminates = stop.reason == Reason::End && may_terminate && !self.client.is_helix;
        let Some(run) = &mut self.run else { return };
        let keeps_focus = run.journey.take().is_some_and(|journey| journey.keeps_focus);
        let had_terminated = std::mem::replace(&mut run.has_terminated, terminates);
        self.send_view();
        if let (Reason::End | Reason::Incident(_) | Reason::Watchpoint, Some(text)) = (stop.reason, &stop.text)
            && !self.client.is_helix
        {
            self.say("console", text);
        }
        if !terminates {
            self.send_stopped(stop, keeps_focus);
        } else if !had_terminated {
            self.outbox.event("exited", json!({"exitCode": 0}));
            self.outbox.event("terminated", Value::Null);
        }
    }

    fn send_stopped(&mut self, stop: &Stop, keeps_focus: bool) {
        let reason = match stop.reason {
            Reason::Entry => "entry",
            Reason::Step => "step",
            Reason::Pause => "pause",
            Reason::Seek => "goto",
            Reason::Breakpoint => "breakpoint",
            Reason::LabelBreakpoint => "function breakpoint",
            Reason::AddressBreakpoint => "instruction breakpoint",
            Reason::Watchpoint => "data breakpoint",
            Reason::Incident(_) => "exception",
            Reason::End => "end",
        };
        let body = without_nulls(json!({
            "reason": reason,
            "threadId": stop.thread + 1,
            "allThreadsStopped": true,
            "preserveFocusHint": keeps_focus.then_some(true),
            "description": stop.text,
            "text": stop.text,
            "hitBreakpointIds": Some(&stop.breakpoints).filter(|ids| !ids.is_empty()),
        }));
        // Helix takes its first `stopped` only as news that there is a debuggee.
        if !std::mem::replace(&mut self.has_stopped, true) && self.client.is_helix {
            self.outbox.event("stopped", body.clone());
        }
        self.outbox.event("stopped", body);
        if keeps_focus && self.client.takes_invalidated {
            self.outbox.event("invalidated", json!({"areas": ["variables"]}));
        }
        // Helix's own words on a stop would push the end of ours off its status line.
        if let Some(text) = stop.text.as_ref().filter(|_| self.client.is_helix) {
            self.say("console", text);
        }
    }
}
