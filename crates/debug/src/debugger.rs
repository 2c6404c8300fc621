//! Moving through a run, in both directions.

use crate::reload::Anchor;
use crate::timeline::Timeline;
use crate::{Action, Assignment, Breakpoints, Explanation, History, IncidentKind, Machine, Moment, Reason, Stop, When};

/// Where a run is heading, unless something stops it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    End,
    /// Backwards.
    Start,
    /// One step, whichever thread takes it.
    Turn,
    /// The thread's next turn, once it has run so many more instructions.
    Instructions {
        thread: usize,
        count: u64,
    },
    /// The next turn of the process that is now the thread's next.
    Process {
        thread: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Motion {
    ToEnd,
    /// About to go backwards.
    Turning,
    Backwards {
        from: u64,
    },
    OneTurn,
    ToCycle {
        thread: usize,
        cycle: u64,
    },
    ToProcess {
        thread: usize,
        process: u32,
        from_cycle: u64,
        has_died: bool,
    },
}

/// A replay from the start that numbers the hits of breakpoints that were set too late to see them.
pub(crate) struct Census {
    replay: Moment,
    breakpoints: Vec<u64>,
}

/// A machine with a past.
pub struct Debugger {
    pub(crate) timeline: Timeline,
    pub(crate) present: Moment,
    pub(crate) motion: Option<Motion>,
    pub(crate) census: Option<Census>,
    pub(crate) stop: Stop,
    /// The steps that `why` has gone back to in a row. The next goes on from the last.
    pub(crate) trail: Vec<Action>,
    /// The story that `why` told last.
    pub(crate) story: Vec<Explanation>,
    pub(crate) edits: u64,
    /// Since it last set off.
    pub(crate) has_changed_round: bool,
    pub(crate) anchor: Option<Anchor>,
}

impl Debugger {
    pub fn new(machine: Box<dyn Machine>) -> Self {
        let mut timeline = Timeline::new(machine);
        Self {
            present: timeline.at(0),
            timeline,
            motion: None,
            census: None,
            stop: Stop::new(Reason::Entry, 0),
            trail: Vec::new(),
            story: Vec::new(),
            edits: 0,
            has_changed_round: false,
            anchor: None,
        }
    }

    pub fn present(&self) -> &Moment {
        &self.present
    }

    pub fn machine(&self) -> &dyn Machine {
        self.present.machine()
    }

    /// Why it stands still; `None` while it runs.
    pub fn stop(&self) -> Option<&Stop> {
        self.motion.is_none().then_some(&self.stop)
    }

    /// How many times a new future has begun, by an assignment, a reload or another round.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    /// All that are part of the run as it now goes: the launch's, and the user's.
    pub fn assignments(&self) -> &[Assignment] {
        &self.timeline.edits
    }

    /// Starts a new run, which stops at once if asked to or if its first instruction has a breakpoint.
    pub fn enter(&mut self, stop_on_entry: bool, breakpoints: &mut Breakpoints) {
        if self.go_to_opening() {
            return;
        }
        match breakpoints.before_step(&self.present, true) {
            _ if stop_on_entry => self.halt(Stop::new(Reason::Entry, 0)),
            Some(stop) => self.halt(stop),
            None => self.resume(Goal::End),
        }
    }

    /// Says whether the launch asked for one.
    pub fn go_to_opening(&mut self) -> bool {
        let Some((when, reason)) = self.machine().program().opening.clone() else { return false };
        match when {
            When::Cycle(cycle) => self.seek_cycle(0, cycle),
            When::Step(step) => self.seek(step),
        }
        self.stop.text = reason.or(self.stop.text.take());
        true
    }

    /// Sets off. Only [`run`](Self::run) makes progress.
    pub fn resume(&mut self, goal: Goal) {
        (self.census, self.trail, self.has_changed_round, self.anchor) = (None, Vec::new(), false, None);
        let state = |thread| self.machine().thread(thread);
        self.motion = Some(match goal {
            Goal::End => Motion::ToEnd,
            Goal::Start => Motion::Turning,
            Goal::Turn => Motion::OneTurn,
            Goal::Instructions { thread, .. } | Goal::Process { thread } if state(thread).processes == 0 => {
                Motion::OneTurn
            }
            Goal::Instructions { thread, count } => {
                Motion::ToCycle { thread, cycle: state(thread).cycle.saturating_add(count) }
            }
            Goal::Process { thread } => {
                let state = state(thread);
                Motion::ToProcess { thread, process: state.process, from_cycle: state.cycle, has_died: false }
            }
        });
    }

    /// Runs at most so many steps forwards, or from one checkpoint to the previous one.
    pub fn run(&mut self, steps: u64, breakpoints: &mut Breakpoints) {
        for _ in 0..steps {
            let stop = match self.motion {
                None => return,
                Some(_) if breakpoints.has_backlog() => return,
                Some(Motion::Turning) => {
                    self.turn_round(breakpoints);
                    None
                }
                Some(Motion::Backwards { from }) => return self.run_backwards(from, breakpoints),
                Some(_) => self.step_forwards(breakpoints),
            };
            if let Some(stop) = stop {
                self.halt(self.naming_round(stop));
            }
        }
    }

    /// Runs until it stops, or has notices that must be taken first.
    pub fn run_on(&mut self, breakpoints: &mut Breakpoints) {
        while self.motion.is_some() && !breakpoints.has_backlog() {
            self.run(1024, breakpoints);
        }
    }

    fn step_forwards(&mut self, breakpoints: &mut Breakpoints) -> Option<Stop> {
        let goes_on = |debugger: &Self, breakpoints: &Breakpoints| {
            matches!(debugger.motion, Some(Motion::ToEnd)) && debugger.goes_on_to_next_round(breakpoints)
        };
        let Some(action) = self.timeline.advance(&mut self.present) else {
            return if goes_on(self, breakpoints) { self.enter_next_round(breakpoints) } else { self.end() };
        };
        let (present, goes_on) = (&self.present, goes_on(self, breakpoints));
        let incident = if goes_on { None } else { breakpoints.incident(present) };
        let effect = Stop::merge(incident, breakpoints.watchpoint(present, action, true));
        let breakpoint = breakpoints.before_step(present, true);
        let arrival = self.arrival(action).map(|thread| Stop::new(Reason::Step, thread));
        Stop::merge(effect, breakpoint).or_else(|| self.end().filter(|_| !goes_on)).or(arrival)
    }

    fn end(&self) -> Option<Stop> {
        self.present.outcome().map(|outcome| Stop::new(Reason::End, 0).with_text(outcome))
    }

    /// The thread to show, if the step that has just run reached the goal.
    fn arrival(&mut self, action: Action) -> Option<usize> {
        let (machine, turn) = (self.present.machine(), self.present.turn());
        let (thread, is_there) = match self.motion.as_mut()? {
            Motion::ToEnd | Motion::Turning | Motion::Backwards { .. } => return None,
            Motion::OneTurn => return turn,
            Motion::ToCycle { thread, cycle } => (*thread, machine.thread(*thread).cycle >= *cycle),
            Motion::ToProcess { thread, process, from_cycle, has_died } => {
                let mut incidents = self.present.effects.incidents.iter();
                *has_died |= (action.thread, action.cycle) == (*thread, *from_cycle + 1)
                    && incidents.any(|incident| incident.kind == IncidentKind::ProcessDeath);
                let state = machine.thread(*thread);
                (*thread, state.cycle > *from_cycle && (*has_died || state.process == *process))
            }
        };
        ((is_there && turn == Some(thread)) || machine.thread(thread).processes == 0).then_some(thread)
    }

    /// Takes one step of the census, and sets off backwards once that has reached the present.
    fn turn_round(&mut self, breakpoints: &mut Breakpoints) {
        let census = (self.census)
            .get_or_insert_with(|| Census { replay: self.timeline.at(0), breakpoints: breakpoints.uncounted() });
        breakpoints.count_hits(&census.breakpoints, &census.replay);
        let is_done = census.breakpoints.is_empty() || census.replay.step >= self.present.step;
        if is_done || self.timeline.advance(&mut census.replay).is_none() {
            (self.motion, self.census) = (Some(Motion::Backwards { from: self.present.step }), None);
        }
    }

    /// Replays the stretch since the previous checkpoint, and goes to its last stop or else to its start.
    fn run_backwards(&mut self, from: u64, breakpoints: &mut Breakpoints) {
        let end = self.present.step;
        if end == 0 {
            return self.halt(Stop::new(Reason::Entry, 0).with_text("This is the start of the run."));
        }
        let mut replay = self.timeline.checkpoint_before(end - 1);
        let mut latest = (replay.step, None);
        while replay.step < end {
            let breakpoint = breakpoints.before_step(&replay, false);
            let Some(action) = self.timeline.advance(&mut replay) else { break };
            if let Some(stop) = Stop::merge(breakpoints.watchpoint(&replay, action, false), breakpoint) {
                latest = (action.step, Some(stop));
            }
            if let Some(stop) = breakpoints.incident(&replay).filter(|_| replay.step < from) {
                latest = (replay.step, Some(stop));
            }
        }
        self.present = self.timeline.at(latest.0);
        if let Some(stop) = latest.1 {
            self.halt(stop);
        }
    }

    pub(crate) fn halt(&mut self, stop: Stop) {
        (self.motion, self.stop, self.trail, self.anchor) = (None, stop, Vec::new(), None);
    }

    /// Shows the user's own thread for as long as it lives.
    fn usual_thread(&self) -> usize {
        if self.machine().thread(0).processes > 0 { 0 } else { self.present.turn().unwrap_or(0) }
    }

    /// The thread that a `why` with no thread is about: that of the stop, or at the end the first that has failed.
    pub fn thread_in_question(&self) -> usize {
        let machine = self.machine();
        let failed = (0..machine.program().threads.len()).find(|thread| machine.thread(*thread).processes == 0);
        failed.filter(|_| self.present.turn().is_none()).unwrap_or(self.stop.thread)
    }

    pub fn pause(&mut self) {
        if self.motion.is_some() {
            self.halt(Stop::new(Reason::Pause, self.usual_thread()));
        }
    }

    /// Stops at the present step, rebuilt from a checkpoint, after a fault that may have left it half done.
    pub fn recover(&mut self, text: &str) {
        self.halt(Stop::new(Reason::Pause, 0).with_text(text));
        self.present = self.timeline.at(self.present.step);
    }

    /// Goes to the moment after so many steps, or to the end of a shorter run.
    pub fn seek(&mut self, step: u64) {
        self.present = self.timeline.at(step);
        self.arrive(Reason::Seek, self.usual_thread());
    }

    /// Goes to where a thread has run so many instructions.
    pub fn seek_cycle(&mut self, thread: usize, cycle: u64) {
        self.present = self.timeline.at_cycle(thread, cycle);
        self.arrive(Reason::Seek, thread);
    }

    /// Undoes so many of a thread's instructions.
    pub fn step_back(&mut self, thread: usize, count: u64) {
        self.present = self.timeline.at_cycle(thread, self.machine().thread(thread).cycle.saturating_sub(count));
        self.arrive(Reason::Step, thread);
    }

    /// Goes to just before a step of the past.
    pub fn revisit(&mut self, action: Action) {
        self.present = self.timeline.at(action.step);
        self.arrive(Reason::Seek, action.thread);
    }

    fn arrive(&mut self, reason: Reason, thread: usize) {
        self.halt(Stop { text: self.present.outcome(), ..Stop::new(reason, thread) });
    }

    /// Changes a cell or register, which starts a new future. The past stays as it was.
    pub fn assign(
        &mut self,
        thread: usize,
        target: &str,
        value: &str,
        breakpoints: &mut Breakpoints,
    ) -> Result<String, String> {
        self.timeline.edit(&mut self.present, thread, target, value)?;
        breakpoints.forget_hits_after(self.present.step);
        (self.edits, self.anchor) = (self.edits + 1, None);
        self.story.clear();
        Ok(self.machine().evaluate(thread, target)?.to_string())
    }

    /// Another moment of the run, leaving the present as it is.
    pub fn preview(&mut self, step: u64) -> Moment {
        self.timeline.at(step)
    }

    pub fn history(&mut self, points: u64) -> History {
        self.timeline.history(points)
    }

    /// The last step so far that wrote a location.
    pub(crate) fn last_write(&mut self, location: usize) -> Option<Action> {
        self.timeline.last_step(self.present.step, |_, effects| effects.writes.contains(&location))
    }
}
