//! One launch, and the ids by which a client names its threads and frames.

use std::sync::Arc;
use std::time::Duration;

use corelab_debug::{Debugger, EvaluationError, Launch, Pace, RoundChoice, console};

/// A frame's id is its thread's id times this, plus its index.
pub const FRAMES_PER_THREAD: u64 = 1000;

pub struct Run {
    pub debugger: Debugger,
    pub launch: Launch,
    /// See [`Launched`](corelab_debug::Launched).
    pub settled: Launch,
    /// What was settled before the reloads that the user has not yet moved in. A draft may not have suited it.
    pub settled_before: Launch,
    /// See [`Launcher`](corelab_debug::Launcher).
    pub first_text: Arc<str>,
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
    pub owed: u64,
    /// `None` until it has set off.
    pub last_frame: Option<Duration>,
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
    pub fn follow_round(&mut self) {
        let Some(round) = self.debugger.machine().rounds().map(|rounds| RoundChoice::Number(rounds.number())) else {
            return;
        };
        if self.settled.round.replace(round).is_some_and(|old| old != round) {
            self.launch = self.launch.clone().without_moment();
        }
    }

    /// The thread with a client's id.
    pub fn thread(&self, id: u64) -> Result<usize, String> {
        let count = self.debugger.machine().program().threads.len() as u64;
        (1..=count).contains(&id).then(|| id as usize - 1).ok_or_else(|| format!("there is no thread {id}"))
    }

    /// The thread and index of a frame. No frame stands for the user's own thread.
    pub fn frame(&self, id: Option<u64>) -> Result<(usize, usize), String> {
        let Some(id) = id.filter(|id| *id > 0) else { return Ok((0, 0)) };
        let thread = self.thread(id / FRAMES_PER_THREAD).map_err(|_| format!("there is no frame {id}"))?;
        Ok((thread, (id % FRAMES_PER_THREAD) as usize))
    }

    /// The thread that an expression is about. With no frame it is the first that knows the expression's
    /// names: the user's own, the one that has stopped, or any other.
    pub fn thread_for(&self, frame: Option<u64>, expression: &str) -> Result<usize, String> {
        if frame.is_some_and(|id| id > 0) || console::command_in(expression).is_some() {
            return self.frame(frame).map(|(thread, _)| thread);
        }
        let (machine, stopped) = (self.debugger.machine(), self.debugger.stop().map(|stop| stop.thread));
        let mut threads = [0].into_iter().chain(stopped).chain(1..machine.program().threads.len());
        let knows = |thread: &usize| !matches!(machine.evaluate(*thread, expression), Err(EvaluationError::Invalid(_)));
        Ok(threads.find(knows).unwrap_or(0))
    }
}
