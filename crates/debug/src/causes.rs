//! `why`: from a death to its story, and from a write to what made it.

use corelab_base::Order;

use crate::{Action, Debugger, Explanation, MAX_STEPS, Reason};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Why {
    /// One line.
    pub explanation: String,
    /// The turning points of the round, in a battle. Each has a cause.
    pub story: Vec<Explanation>,
    /// Where it has gone back to, if anywhere.
    pub arrival: Option<String>,
}

impl Why {
    pub fn text(&self) -> String {
        let numbered = (1..).zip(&self.story).map(|(number, point)| format!("  {number}. {}", point.text));
        let heading =
            (!self.story.is_empty()).then(|| "How it came to that (type `why N` to go to point N):".to_owned());
        let lines = [self.explanation.clone()].into_iter().chain(heading).chain(numbered).chain(self.arrival.clone());
        lines.collect::<Vec<_>>().join("\n")
    }

    /// For a place that shows only the start of one line.
    pub fn in_brief(&self) -> String {
        // The stop has told of the death already, and a story is news.
        let points = (1..).zip(&self.story).map(|(number, point)| format!("`why {number}`: {}", point.text));
        points.chain([self.explanation.clone()]).chain(self.arrival.clone()).collect::<Vec<_>>().join(" ")
    }
}

impl Debugger {
    /// Explains the present stop, or else the thread's state, and goes back to the cause if there is one. Asked
    /// again, it explains that cause in turn.
    pub fn why(&mut self, thread: usize) -> Result<Why, String> {
        if self.is_at_opening_of_battle() {
            self.seek(MAX_STEPS);
            let why = self.why(0);
            if !why.as_ref().is_ok_and(|why| why.arrival.is_some()) {
                self.go_to_opening();
            }
            return why;
        }
        let of_stop = self.stop().filter(|stop| matches!(stop.reason, Reason::Incident(_) | Reason::Watchpoint));
        let of_stop = of_stop.filter(|stop| stop.text.is_some());
        let subject = of_stop.map_or(thread, |stop| stop.thread);
        let explanation = of_stop
            .and_then(|stop| Some(Explanation { text: stop.text.clone()?, cause: stop.cause }))
            .or_else(|| self.what_made_next())
            .or_else(|| self.machine().why(self.trail.last().map_or(thread, |next| next.thread)))
            .or_else(|| self.present.outcome().map(|text| Explanation { text, cause: None }));
        let Explanation { text, cause } = explanation.ok_or("nothing has gone wrong so far")?;
        let mut story = Vec::new();
        if self.machine().thread(subject).processes == 0 || self.present.turn().is_none() {
            story = self.machine().story(subject);
            self.story.clone_from(&story);
        }
        Ok(Why { explanation: text, story, arrival: cause.map(|cause| self.go_to_cause(cause)) })
    }

    /// There the question is about the round, which has been opened for the sake of its end.
    fn is_at_opening_of_battle(&self) -> bool {
        let program = self.machine().program();
        let reason = program.opening.as_ref().and_then(|(_, reason)| reason.as_ref());
        let is_there = reason.is_some() && self.stop().is_some_and(|stop| stop.text.as_ref() == reason);
        is_there && program.threads.len() > 1 && self.present.turn().is_some()
    }

    /// Goes to a point of the last story, from 1.
    pub fn revisit_story(&mut self, number: usize) -> Result<String, String> {
        match (self.story.get(number.wrapping_sub(1)), self.story.len()) {
            (Some(Explanation { text, cause }), _) => {
                let (text, cause) = (text.clone(), cause.expect("a story keeps only points with a cause"));
                self.trail.clear();
                Ok(format!("{text}\n{}", self.go_to_cause(cause)))
            }
            (None, 0) => {
                Err("there are no points to go to yet; type `why` at the end of a battle to list them".to_owned())
            }
            (None, count) => Err(format!("choose a point from 1 to {count}")),
        }
    }

    fn go_to_cause(&mut self, cause: Action) -> String {
        let mut trail = std::mem::take(&mut self.trail);
        trail.push(cause);
        self.revisit(cause);
        let program = self.machine().program();
        let text = format!(
            "Went back to just before {} of {}.",
            program.time(cause.cycle),
            program.threads[cause.thread].name
        );
        (self.stop.text, self.trail) = (Some(text.clone()), trail);
        text
    }

    /// Blames the latest write to an ingredient of the step that is about to run. The earlier laps of that
    /// instruction, or of one that led here, would explain nothing.
    fn what_made_next(&mut self) -> Option<Explanation> {
        let (next, trail) = (*self.trail.last()?, &self.trail);
        let is_another =
            |action: Action| trail.iter().all(|seen| (action.thread, action.address) != (seen.thread, seen.address));
        let mut writes = Vec::new();
        for (part, location) in self.machine().ingredients(next.thread) {
            let write =
                self.timeline.last_step(next.step, |action, effects| effects.changes(location) && is_another(action));
            writes.extend(write.map(|write| (part, location, write)));
        }
        writes.order_by_key(|(.., write)| std::cmp::Reverse(write.step));
        writes.dedup_by_key(|(_, location, _)| *location);
        let (machine, (.., latest)) = (self.machine(), *writes.first()?);
        let (program, instruction) = (machine.program(), machine.cell(next.address)?.text);
        let clauses = writes.iter().map(|(part, location, write)| {
            format!("{part}, {}, was written {}", machine.location_name(*location), program.attribution(*write))
        });
        let clauses = clauses.collect::<Vec<_>>().join("; its ");
        let text = format!("{instruction} on {} is next. Its {clauses}.", program.whereabouts(next.site, next.address));
        Some(Explanation { text, cause: Some(latest) })
    }
}
