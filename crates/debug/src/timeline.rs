//! Any moment of a run, by checkpoint and replay.

use corelab_base::wording::with_commas;

use crate::{Action, Assignment, Effects, Machine};

/// Where the debugger ends a run that has not ended by itself, so that every seek is bounded.
pub const MAX_STEPS: u64 = 20_000_000;

/// When the checkpoints take more bytes than this, every other one is dropped.
const MEMORY_BUDGET: usize = 80 << 20;

/// Where checkpoints lie far apart, a seek keeps the moment this many steps before its goal for the next one.
const RUN_UP: u64 = 16_384;

/// A machine, and how far it has come.
pub struct Moment {
    pub(crate) machine: Box<dyn Machine>,
    pub(crate) step: u64,
    /// Of the step that ran last.
    pub(crate) effects: Effects,
}

impl Moment {
    pub fn machine(&self) -> &dyn Machine {
        &*self.machine
    }

    /// How many steps have run, in all threads.
    pub fn step(&self) -> u64 {
        self.step
    }

    pub fn turn(&self) -> Option<usize> {
        self.machine.turn().filter(|_| self.step < MAX_STEPS)
    }

    /// The time that people see: how many turns every living thread has had, and at the end, the most that any had.
    pub fn time(&self) -> u64 {
        let turns = |thread| self.machine.thread(thread).cycle;
        self.turn().map_or_else(|| (0..self.machine.program().threads.len()).map(turns).max().unwrap_or(0), turns)
    }

    /// As in `Imp's turn`, where several threads share a cycle.
    pub fn whose_turn(&self) -> Option<String> {
        let threads = &self.machine.program().threads;
        self.turn().filter(|_| threads.len() > 1).map(|thread| format!("{}'s turn", threads[thread].name))
    }

    /// How the run ended; `None` until it is over.
    pub fn outcome(&self) -> Option<String> {
        let cut_short =
            || format!("The debugger stops here: it follows at most {} instructions.", with_commas(MAX_STEPS));
        self.turn().is_none().then(|| self.machine.outcome().unwrap_or_else(cut_short))
    }

    fn fork(&self) -> Self {
        Self { machine: self.machine.fork(), step: self.step, effects: Effects::default() }
    }

    fn run_one(&mut self) {
        self.effects.clear();
        self.machine.step(&mut self.effects);
        self.step += 1;
    }

    pub(crate) fn next_action(&self) -> Option<Action> {
        let thread = self.turn()?;
        let state = self.machine.thread(thread);
        Some(Action { step: self.step, thread, cycle: state.cycle + 1, address: state.address, site: state.site })
    }
}

/// The process counts over a whole run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    /// From 0 to the run's last step.
    pub steps: Vec<u64>,
    /// By thread, then by index into `steps`.
    pub processes: Vec<Vec<usize>>,
    /// The [`Moment::time`] of its end.
    pub duration: u64,
}

pub(crate) struct Timeline {
    /// The machine at every `interval`th step, before the edits of that step.
    checkpoints: Vec<Box<dyn Machine>>,
    interval: u64,
    /// From shortly before the last far seek, with the edits of its step.
    near: Option<Moment>,
    /// In order of step.
    pub edits: Vec<Assignment>,
}

impl Timeline {
    pub fn new(start: Box<dyn Machine>) -> Self {
        // Copying a checkpoint then costs a fraction of the steps between two.
        let interval = (start.footprint() as u64 / 48).max(64);
        Self { edits: start.program().assignments.clone(), checkpoints: vec![start], interval, near: None }
    }

    /// Runs one step and returns it, unless the run is over.
    pub fn advance(&mut self, moment: &mut Moment) -> Option<Action> {
        moment.next_action().inspect(|_| self.step(moment))
    }

    fn step(&mut self, moment: &mut Moment) {
        moment.run_one();
        if moment.step == self.checkpoints.len() as u64 * self.interval {
            self.keep(moment.machine.fork());
        }
        self.replay_edits(moment);
    }

    fn keep(&mut self, checkpoint: Box<dyn Machine>) {
        self.checkpoints.push(checkpoint);
        let bytes: usize = self.checkpoints.iter().map(|kept| kept.footprint()).sum();
        if bytes > MEMORY_BUDGET || self.checkpoints.len() > 1024 {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.interval *= 2;
        }
    }

    fn replay_edits(&self, moment: &mut Moment) {
        let later = &self.edits[self.edits.partition_point(|edit| edit.step < moment.step)..];
        for edit in later.iter().take_while(|edit| edit.step == moment.step) {
            let replayed = moment.machine.assign(edit.thread, &edit.target, &edit.value);
            replayed.expect("an edit that worked once works again in the same state");
        }
    }

    fn restore(&self, checkpoint: usize) -> Moment {
        let (machine, step) = (self.checkpoints[checkpoint].fork(), checkpoint as u64 * self.interval);
        let mut moment = Moment { machine, step, effects: Effects::default() };
        self.replay_edits(&mut moment);
        moment
    }

    /// The latest checkpoint that is not after `step`.
    pub fn checkpoint_before(&self, step: u64) -> Moment {
        self.restore(self.last_checkpoint(step))
    }

    fn last_checkpoint(&self, step: u64) -> usize {
        (step / self.interval).min(self.checkpoints.len() as u64 - 1) as usize
    }

    /// A checkpoint, or the moment that was kept if that is later and still early enough.
    fn nearer(&self, checkpoint: usize, is_early_enough: impl Fn(&Moment) -> bool) -> Moment {
        let near =
            self.near.as_ref().filter(|near| near.step > checkpoint as u64 * self.interval && is_early_enough(near));
        near.map_or_else(|| self.restore(checkpoint), Moment::fork)
    }

    /// The moment after so many steps, or the end of a shorter run.
    pub fn at(&mut self, step: u64) -> Moment {
        let mut moment = self.nearer(self.last_checkpoint(step), |near| near.step <= step);
        let keep_at = step.checked_sub(RUN_UP).filter(|at| *at > moment.step + RUN_UP);
        while moment.step < step && moment.turn().is_some() {
            self.step(&mut moment);
            if Some(moment.step) == keep_at {
                self.near = Some(moment.fork());
            }
        }
        moment
    }

    /// The moment when a thread has run so many instructions and it is its turn, or when it has no more.
    pub fn at_cycle(&mut self, thread: usize, cycle: u64) -> Moment {
        let is_earlier = |machine: &dyn Machine| {
            let state = machine.thread(thread);
            state.cycle < cycle && state.processes > 0
        };
        let earlier = self.checkpoints.partition_point(|machine| is_earlier(&**machine));
        let mut moment = self.nearer(earlier.saturating_sub(1), |near| is_earlier(near.machine()));
        let mut keep_at = cycle.checked_sub(RUN_UP / 2).filter(|at| *at > moment.machine.thread(thread).cycle + RUN_UP);
        let has_arrived = |moment: &Moment| {
            let state = moment.machine.thread(thread);
            cycle == 0 || state.processes == 0 || (state.cycle >= cycle && moment.turn() == Some(thread))
        };
        while !has_arrived(&moment) && self.advance(&mut moment).is_some() {
            if keep_at.take_if(|at| moment.machine.thread(thread).cycle >= *at).is_some() {
                self.near = Some(moment.fork());
            }
        }
        moment
    }

    /// Makes an assignment at `moment`, and forgets the future that followed it.
    pub fn edit(&mut self, moment: &mut Moment, thread: usize, target: &str, value: &str) -> Result<(), String> {
        moment.machine.assign(thread, target, value)?;
        self.near = None;
        self.checkpoints.truncate((moment.step / self.interval) as usize + 1);
        self.edits.retain(|edit| edit.step <= moment.step);
        self.edits.push(Assignment { step: moment.step, thread, target: target.to_owned(), value: value.to_owned() });
        Ok(())
    }

    /// The last step before `end` that counts.
    pub fn last_step(&mut self, mut end: u64, counts: impl Fn(Action, &Effects) -> bool) -> Option<Action> {
        while end > 0 {
            let mut moment = self.checkpoint_before(end - 1);
            let (start, mut found) = (moment.step, None);
            while moment.step < end {
                let action = self.advance(&mut moment)?;
                found = counts(action, &moment.effects).then_some(action).or(found);
            }
            if found.is_some() {
                return found;
            }
            end = start;
        }
        None
    }

    /// Samples the whole run at up to `points` evenly spread steps, and at its last.
    pub fn history(&mut self, points: u64) -> History {
        let end = self.at(MAX_STEPS);
        let (length, duration) = (end.step, end.time());
        let spacing = length.div_ceil(points.max(2) - 1).max(1);
        let mut moment = self.restore(0);
        let mut history =
            History { steps: vec![], processes: vec![vec![]; moment.machine.program().threads.len()], duration };
        loop {
            if moment.step.is_multiple_of(spacing) || moment.step == length {
                history.steps.push(moment.step);
                for (thread, counts) in history.processes.iter_mut().enumerate() {
                    counts.push(moment.machine.thread(thread).processes);
                }
            }
            if self.advance(&mut moment).is_none() {
                return history;
            }
        }
    }
}
