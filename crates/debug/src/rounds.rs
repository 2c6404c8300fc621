//! From one round of a match to another.

use crate::timeline::Timeline;
use crate::{Breakpoints, Debugger, Reason, Rounds, Stop};

impl Debugger {
    pub(crate) fn rounds(&self) -> Result<&dyn Rounds, String> {
        self.machine().rounds().ok_or_else(|| "only a Core War battle has rounds".to_owned())
    }

    /// Stops before its first step.
    pub fn go_to_round(&mut self, number: u64, breakpoints: &mut Breakpoints) -> Result<(), String> {
        self.load_round(number)?;
        breakpoints.resolve(self.machine());
        self.halt(Stop::new(Reason::Seek, 0));
        Ok(())
    }

    /// Whether the round is over, and a watchpoint on something that outlives it waits for the next.
    pub fn goes_on_to_next_round(&self, breakpoints: &Breakpoints) -> bool {
        let waits = |rounds: &dyn Rounds| {
            rounds.number() < rounds.count() && breakpoints.watched().any(|location| rounds.outlives_round(location))
        };
        self.machine().turn().is_none() && !breakpoints.are_muted && self.machine().rounds().is_some_and(waits)
    }

    pub(crate) fn enter_next_round(&mut self, breakpoints: &mut Breakpoints) -> Option<Stop> {
        if let Err(problem) = self.rounds().map(Rounds::number).and_then(|number| self.load_round(number + 1)) {
            return Some(Stop::new(Reason::End, 0).with_text(format!("The run cannot go on: {problem}.")));
        }
        self.has_changed_round = true;
        breakpoints.carry_over(self.machine());
        breakpoints.before_step(&self.present, true)
    }

    pub(crate) fn naming_round(&self, stop: Stop) -> Stop {
        let Some(rounds) = self.machine().rounds().filter(|_| self.has_changed_round) else { return stop };
        let text = format!("This is now round {}. {}", rounds.number(), stop.text.as_deref().unwrap_or_default());
        stop.with_text(text.trim_end())
    }

    fn load_round(&mut self, number: u64) -> Result<(), String> {
        self.timeline = Timeline::new(self.rounds()?.start(number)?);
        (self.present, self.edits) = (self.timeline.at(0), self.edits + 1);
        self.story.clear();
        Ok(())
    }
}
