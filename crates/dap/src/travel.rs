//! The work between requests: running the machine, and telling the client where it has stopped.

use std::path::PathBuf;
use std::time::Duration;

use corelab_debug::{Pace, Reason, Stop, frames};
use dapts::OutputEventCategory::{Console, Important};
use dapts::{ExitedEvent, InvalidatedAreas, ThreadEvent, ThreadEventReason};
use serde::Serialize;

use crate::run::Journey;
use crate::session::{Phase, Session, Shown};

/// Steps between two looks at the clock and the requests.
const BATCH: u64 = 1024;

/// How long `initialized` waits for a launch, after which breakpoints can be verified at once.
const LAUNCH_WAIT: Duration = Duration::from_millis(250);

/// dapts has no room for the reason `end`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stopped<'a> {
    reason: &'static str,
    thread_id: usize,
    all_threads_stopped: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    preserve_focus_hint: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    hit_breakpoint_ids: &'a [u64],
}

impl Session {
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
        self.say(Important, &fault);
        let recovered = self.guarded(|session| {
            if let Some(run) = &mut session.run {
                run.debugger.recover(&fault);
                run.journey = Some(Journey::new(false, None));
            }
            session.travel();
        });
        if recovered.is_err() {
            self.run = None;
            self.outbox.event("terminated", ());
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
        let terminates = stop.reason == Reason::End && may_terminate && !self.client.spins_after_terminated;
        let Some(run) = &mut self.run else { return };
        let keeps_focus = run.journey.take().is_some_and(|journey| journey.keeps_focus);
        let had_terminated = std::mem::replace(&mut run.has_terminated, terminates);
        self.send_view();
        if let (Reason::End | Reason::Incident(_) | Reason::Watchpoint, Some(text)) = (stop.reason, &stop.text)
            && !self.client.has_one_line
        {
            self.say(Console, text);
        }
        if !terminates {
            self.send_stopped(stop, keeps_focus);
        } else if !had_terminated {
            self.outbox.event("exited", ExitedEvent { exit_code: 0 });
            self.outbox.event("terminated", ());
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
        if self.client.keeps_old_stops {
            self.withdraw_old_stop((reason, stop.text.clone()), stop.thread, keeps_focus);
        }
        let text = stop.text.as_deref().map(|text| self.client.fit(text));
        let body = Stopped {
            reason,
            thread_id: stop.thread + 1,
            all_threads_stopped: true,
            preserve_focus_hint: keeps_focus,
            description: text.as_deref(),
            text: text.as_deref(),
            hit_breakpoint_ids: &stop.breakpoints,
        };
        if !std::mem::replace(&mut self.has_stopped, true) && self.client.misses_first_stop {
            self.outbox.event("stopped", &body);
        }
        self.outbox.event("stopped", &body);
        if keeps_focus && !self.client.keeps_old_stops {
            self.invalidate(vec![InvalidatedAreas::Variables]);
        }
        // The client's own words on a stop would push the end of ours off its line.
        if let Some(text) = stop.text.as_ref().filter(|_| self.client.has_one_line) {
            self.say(Console, text);
        }
    }

    /// Only where it would still show, since the client loses clicks from a motion until it has taken in the next stop.
    fn withdraw_old_stop(&mut self, heading: (&'static str, Option<String>), thread: usize, keeps_focus: bool) {
        let Some(run) = &self.run else { return };
        let (program, top) = (run.debugger.machine().program(), frames(&run.debugger, thread).remove(0));
        let line_now = |(path, line, _): (PathBuf, usize, usize)| {
            let line = self.drafts.lines_of(&path, program, &*self.host.files).nearest(line);
            (path, line)
        };
        let (place, threads) = (Some((thread, top.place.map(line_now))), program.threads.len() as u64);
        let marks_old_line = keeps_focus && std::mem::replace(&mut self.shown.place, place.clone()) != place;
        if marks_old_line || self.shown.heading.as_ref().is_some_and(|old| *old != heading) {
            self.announce_motion();
        }
        for thread_id in (1..=threads).filter(|_| marks_old_line) {
            self.outbox.event("thread", ThreadEvent { reason: ThreadEventReason::Exited, thread_id });
        }
        self.shown = Shown { heading: Some(heading), place, has_old_variables: keeps_focus };
    }
}
