//! The commands that travel in time.

use corelab_base::wording::with_commas;

use super::{Answer, Console, Effect, cdb, first_word, reply, usage};
use crate::{Goal, MAX_STEPS, Reason};

/// About how many bytes of state a trace may copy, since each forecast takes a copy.
const TRACE_BUDGET: u64 = 1 << 32;
const LONGEST_TRACE: u64 = 10_000;

pub fn why(console: &mut Console, point: &str) -> Answer {
    if !point.is_empty() {
        let text = console.debugger.revisit_story(point.parse().map_err(|_| usage("why"))?)?;
        return moved(console, text);
    }
    let why = console.debugger.why(console.thread)?;
    let text = why.text();
    if why.arrival.is_some() { moved(console, text) } else { reply(Effect::None, text) }
}

/// Where there is one line for everything, the stop's own text comes last and would take this one's place.
fn moved(console: &mut Console, text: String) -> Answer {
    if console.editor.has_one_line {
        console.debugger.stop.text = Some(text.clone());
    }
    reply(Effect::Moved, text)
}

pub fn go_on(console: &mut Console, _: &str) -> Answer {
    match console.debugger.goes_on_to_next_round(console.breakpoints) {
        true => console.debugger.resume(Goal::End),
        false => set_off(console, Goal::End)?,
    }
    reply(Effect::Moved, "Running.")
}

pub fn trace(console: &mut Console, count: &str) -> Answer {
    // In cdb it sets breakpoints on a range.
    if let Some(advice) = cdb::advice("trace").filter(|_| count.contains(',')) {
        return Err(format!("`trace` takes a count; {advice}"));
    }
    let (thread, count) = (console.thread, instructions(console, count)?);
    let longest = (TRACE_BUDGET / console.machine().footprint().max(1) as u64).min(LONGEST_TRACE);
    if count > longest {
        return Err(format!("`trace` can show at most {} instructions here", with_commas(longest)));
    }
    let mut lines = Vec::new();
    while (lines.len() as u64) < count {
        let is_its_turn = console.debugger.present().turn() == Some(thread);
        let (machine, state) = (console.machine(), console.machine().thread(thread));
        let line = is_its_turn.then(|| {
            let (place, text) = (
                machine.program().whereabouts(state.site, state.address),
                machine.cell(state.address).map(|cell| cell.text),
            );
            format!(
                "{:>6}  {place:<20} {:<22} {}",
                with_commas(state.cycle + 1),
                text.unwrap_or_default(),
                machine.forecast(thread)
            )
        });
        set_off(console, Goal::Instructions { thread, count: is_its_turn.into() })?;
        lines.extend(line);
        console.debugger.run_on(console.breakpoints);
        console.debugger.pause();
        if console.debugger.stop.reason != Reason::Step || console.machine().thread(thread).processes == 0 {
            break;
        }
    }
    if console.debugger.stop.reason == Reason::Step {
        return moved(console, lines.join("\n"));
    }
    reply(Effect::Moved, lines.join("\n"))
}

fn set_off(console: &mut Console, goal: Goal) -> Result<(), String> {
    if let Some(outcome) = console.debugger.present().outcome() {
        return Err(format!("the run is over. {outcome}"));
    }
    console.debugger.resume(goal);
    Ok(())
}

pub fn back(console: &mut Console, count: &str) -> Answer {
    console.debugger.step_back(console.thread, instructions(console, count)?);
    whereabouts(console)
}

pub fn forward(console: &mut Console, count: &str) -> Answer {
    set_off(console, Goal::Instructions { thread: console.thread, count: instructions(console, count)? })?;
    reply(Effect::Moved, "Running.")
}

pub fn reverse(console: &mut Console, _: &str) -> Answer {
    console.debugger.resume(Goal::Start);
    reply(Effect::Moved, "Running backwards.")
}

pub fn goto(console: &mut Console, target: &str) -> Answer {
    match first_word(target) {
        ("", _) => return Err(usage("goto")),
        ("end", "") => console.debugger.seek(MAX_STEPS),
        ("step", step) if !step.is_empty() => console.debugger.seek(console.count(step)?),
        ("cycle", cycle) if cycle.starts_with(|c: char| c.is_ascii_digit()) => return goto(console, cycle),
        _ => console.debugger.seek_cycle(console.thread, console.count(target)?),
    }
    whereabouts(console)
}

pub fn round(console: &mut Console, number: &str) -> Answer {
    let rounds = console.debugger.rounds()?;
    if number.is_empty() {
        return reply(Effect::None, format!("This is round {} of {}.", rounds.number(), with_commas(rounds.count())));
    }
    console.debugger.go_to_round(console.count(number)?, console.breakpoints)?;
    moved(console, format!("This is now {}.", console.machine().program().title))
}

fn instructions(console: &Console, count: &str) -> Result<u64, String> {
    match if count.is_empty() { 1 } else { console.count(count)? } {
        0 => Err("the number of instructions must be at least 1".to_owned()),
        count => Ok(count),
    }
}

fn whereabouts(console: &Console) -> Answer {
    let (program, state) = (console.machine().program(), console.machine().thread(console.thread));
    let place = program.whereabouts(state.site, state.address);
    let position =
        || format!("{} is at {}, on {place}.", program.threads[console.thread].name, program.time(state.cycle));
    reply(Effect::Moved, console.debugger.present().outcome().unwrap_or_else(position))
}
