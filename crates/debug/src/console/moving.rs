//! The commands that travel in time.

use super::{Console, Effect, Outcome, first_word, reply, usage};
use crate::{Goal, MAX_STEPS};

pub fn why(console: &mut Console, _: &str) -> Outcome {
    let (text, has_moved) = console.debugger.why(console.thread)?;
    reply(if has_moved { Effect::Moved } else { Effect::None }, text)
}

pub fn back(console: &mut Console, count: &str) -> Outcome {
    console.debugger.step_back(console.thread, instructions(console, count)?);
    whereabouts(console)
}

pub fn forward(console: &mut Console, count: &str) -> Outcome {
    let count = instructions(console, count)?;
    if let Some(outcome) = console.debugger.present().outcome() {
        return Err(format!("the run is over. {outcome}"));
    }
    console.debugger.resume(Goal::Instructions { thread: console.thread, count });
    reply(Effect::Moved, "Running.")
}

pub fn reverse(console: &mut Console, _: &str) -> Outcome {
    console.debugger.resume(Goal::Start);
    reply(Effect::Moved, "Running backwards.")
}

pub fn goto(console: &mut Console, target: &str) -> Outcome {
    match first_word(target) {
        ("", _) => return Err(usage("goto")),
        ("end", "") => console.debugger.seek(MAX_STEPS),
        ("step", step) if !step.is_empty() => console.debugger.seek(console.count(step)?),
        ("cycle", cycle) if cycle.starts_with(|c: char| c.is_ascii_digit()) => return goto(console, cycle),
        _ => console.debugger.seek_cycle(console.thread, console.count(target)?),
    }
    whereabouts(console)
}

fn instructions(console: &Console, count: &str) -> Result<u64, String> {
    match if count.is_empty() { 1 } else { console.count(count)? } {
        0 => Err("the number of instructions must be at least 1".to_owned()),
        count => Ok(count),
    }
}

fn whereabouts(console: &Console) -> Outcome {
    let (program, state) = (console.machine().program(), console.machine().thread(console.thread));
    let place = state.site.map_or_else(|| format!("address {}", state.address), |site| program.place(site));
    let position = || format!("{} is at cycle {}, on {place}.", program.threads[console.thread].name, state.cycle);
    reply(Effect::Moved, console.debugger.present().outcome().unwrap_or_else(position))
}
