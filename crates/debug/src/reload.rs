//! The same run again with new code.

use crate::timeline::Timeline;
use crate::{Breakpoints, Debugger, MAX_STEPS, Machine, Moment, Program};

/// What the user last looked at. Reloads go by it until they move, so a half-typed text that dies early costs nothing.
pub(crate) struct Anchor {
    step: u64,
    cycle: u64,
    /// The run to compare with, if the present one is only a draft.
    before: Option<Timeline>,
}

impl Debugger {
    /// Whether the user has left it where a reload put it.
    pub fn is_as_reloaded(&self) -> bool {
        self.anchor.is_some()
    }

    /// Goes on with `machine`, at the same place, and gives some lines on how the two runs compare. A draft is a text
    /// that was taken while the user typed.
    pub fn reload(&mut self, machine: Box<dyn Machine>, breakpoints: &mut Breakpoints, is_draft: bool) -> String {
        let armed: Vec<_> = breakpoints.iter().filter(|(_, old)| old.is_armed()).map(|(_, old)| old.id).collect();
        breakpoints.resolve(&*machine);
        let old = std::mem::replace(self, Self { edits: self.edits + 1, ..Self::new(machine) });
        let (old_program, program) = (old.present.machine().program(), self.machine().program());
        let reason = |program: &Program| program.opening.clone().and_then(|(_, reason)| reason);
        let mut news = Vec::from_iter(reason(program).filter(|new| Some(new) != reason(old_program).as_ref()));
        let lost = breakpoints.iter().filter(|(_, kept)| !kept.is_armed() && armed.contains(&kept.id));
        news.extend(
            lost.map(|(_, lost)| format!("This breakpoint no longer applies: {}", lost.describe(self.machine()))),
        );
        if program.title != old_program.title {
            news.push(format!("This is now {}", program.title));
        }
        let has_set_more = old.assignments() != old_program.assignments;
        if has_set_more || (self.assignments().is_empty() && !old.assignments().is_empty()) {
            news.push("The values that you set in the debugger have been dropped.".to_owned());
        }

        let here = Anchor { step: old.present.step, cycle: old.machine().thread(0).cycle, before: None };
        let Anchor { step, cycle, before } = old.anchor.unwrap_or(here);
        let mut before = before.unwrap_or(old.timeline);
        let difference = first_difference(&mut before, &mut self.timeline);
        let mut lines = vec![
            endings(&before.at(MAX_STEPS), &self.timeline.at(MAX_STEPS)),
            difference.unwrap_or_else(|| "It runs the same instructions as before.".to_owned()),
        ];
        lines.extend(news);
        self.seek(step);
        if self.machine().thread(0).cycle != cycle {
            self.seek_cycle(0, cycle);
        }
        self.stop.text = Some(lines.join(" "));
        self.anchor = Some(Anchor { step, cycle, before: is_draft.then_some(before) });
        lines.join("\n")
    }
}

fn endings(old: &Moment, new: &Moment) -> String {
    let [(old_fate, old_cycle), (fate, cycle)] = [old, new].map(|end| {
        let fate = if end.machine().turn().is_none() {
            end.machine().fate()
        } else {
            ["is still running", "was still running"]
        };
        let (machine, own) = (end.machine(), end.machine().thread(0));
        (fate, machine.program().time(if own.processes == 0 { own.cycle } else { end.time() }))
    });
    let name = &new.machine().program().threads[0].name;
    match (old_fate == fate, old_cycle == cycle) {
        (true, true) => format!("{name} {} at {cycle}, as before.", fate[0]),
        _ => format!("{name} now {} at {cycle}; before, it {} at {old_cycle}.", fate[0], old_fate[1]),
    }
}

/// The first step that runs another instruction, or touches other cells.
fn first_difference(old: &mut Timeline, new: &mut Timeline) -> Option<String> {
    let (mut before, mut after) = (old.at(0), new.at(0));
    let digest = |moment: &Moment| moment.turn().map(|thread| (thread, moment.machine().next_digest(thread)));
    let step = loop {
        let (step, next) = (after.step(), digest(&after));
        if next != digest(&before) {
            break step;
        }
        old.advance(&mut before).and(new.advance(&mut after))?;
        if (&before.effects.writes, &before.effects.reads) != (&after.effects.writes, &after.effects.reads) {
            break step;
        }
    };
    let [before, after] = [old, new].map(|run| run.at(step));
    let text = |moment: &Moment| Some(moment.machine().cell(moment.next_action()?.address)?.text);
    let shown = if after.turn().is_some() { &after } else { &before };
    let (action, program) = (shown.next_action()?, shown.machine().program());
    let what = match (text(&before), text(&after)) {
        (Some(old), Some(new)) if old != new => format!("runs {new} in place of {old}"),
        (Some(_), Some(same)) => format!("runs {same} with another effect"),
        (None, Some(new)) => format!("goes on with {new}"),
        (old, None) => format!("no longer runs {}", old?),
    };
    let (name, place) = (&program.threads[action.thread].name, program.whereabouts(action.site, action.address));
    Some(format!("The runs first differ at {}, on {place}: {name} {what}.", program.time(action.cycle)))
}
