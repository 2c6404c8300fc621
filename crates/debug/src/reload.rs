//! The same run again with new code.

use corelab_base::wording::with_commas;

use crate::{Breakpoints, Debugger, MAX_STEPS, Machine, Moment};

impl Debugger {
    /// A debugger for `machine` that stands where this one does, and some lines on how the two runs compare.
    pub fn reloaded(&mut self, machine: Box<dyn Machine>, breakpoints: &mut Breakpoints) -> (Self, String) {
        let armed: Vec<_> = breakpoints.iter().filter(|(_, old)| old.is_armed()).map(|(_, old)| old.id).collect();
        breakpoints.resolve(&*machine);
        let mut new = Self::new(machine);
        let mut lines = vec![endings(&self.timeline.at(MAX_STEPS), &new.timeline.at(MAX_STEPS))];
        lines.push(
            first_difference(self, &mut new).unwrap_or_else(|| "It runs the same instructions as before.".to_owned()),
        );
        let reason = |debugger: &Self| debugger.machine().program().opening.clone().and_then(|(_, reason)| reason);
        lines.extend(reason(&new).filter(|new| Some(new) != reason(self).as_ref()));
        let lost = breakpoints.iter().filter(|(_, kept)| !kept.is_armed() && armed.contains(&kept.id));
        lines.extend(lost.map(|(_, lost)| format!("Now off: {}", lost.describe(new.machine()))));
        let title = &new.machine().program().title;
        if *title != self.machine().program().title {
            lines.push(format!("This is now {title}"));
        }
        let has_set_more = self.assignments() != self.machine().program().assignments;
        if has_set_more || (new.assignments().is_empty() && !self.assignments().is_empty()) {
            lines.push("What was set in the debugger is forgotten.".to_owned());
        }
        let cycle = self.machine().thread(0).cycle;
        new.seek(self.present.step);
        if new.machine().thread(0).cycle != cycle {
            new.seek_cycle(0, cycle);
        }
        new.stop.text = Some(lines.join(" "));
        (new, lines.join("\n"))
    }
}

fn endings(old: &Moment, new: &Moment) -> String {
    let [(old_fate, old_cycle), (fate, cycle)] = [old, new].map(|end| {
        let fate = if end.machine().turn().is_none() {
            end.machine().fate()
        } else {
            ["is still running", "was still running"]
        };
        (fate, with_commas(end.machine().thread(0).cycle))
    });
    let name = &new.machine().program().threads[0].name;
    match (old_fate == fate, old_cycle == cycle) {
        (true, true) => format!("{name} {} at cycle {cycle}, as before.", fate[0]),
        _ => format!("{name} now {} at cycle {cycle}; it {} at {old_cycle}.", fate[0], old_fate[1]),
    }
}

/// The first step that runs another instruction, or touches other cells.
fn first_difference(old: &mut Debugger, new: &mut Debugger) -> Option<String> {
    let (mut before, mut after) = (old.timeline.at(0), new.timeline.at(0));
    let digest = |moment: &Moment| moment.turn().map(|thread| (thread, moment.machine().next_digest(thread)));
    let step = loop {
        let (step, next) = (after.step(), digest(&after));
        if next != digest(&before) {
            break step;
        }
        old.timeline.advance(&mut before).and(new.timeline.advance(&mut after))?;
        if (&before.effects.writes, &before.effects.reads) != (&after.effects.writes, &after.effects.reads) {
            break step;
        }
    };
    let [before, after] = [old, new].map(|debugger| debugger.timeline.at(step));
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
    Some(format!("The runs first differ at cycle {}, on {place}: {name} {what}.", with_commas(action.cycle)))
}
