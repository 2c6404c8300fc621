//! The commands that choose where the run stops.

use std::path::Path;

use corelab_base::wording::{counted, quoted};

use super::{Answer, Console, Effect, first_word, reply, usage};
use crate::{Access, Breakpoint, BreakpointRequest, Cells, FILTERS, Group, Machine, Target, Thread};

pub fn set_break(console: &mut Console, arguments: &str) -> Answer {
    add(console, arguments, |console, place| {
        let (program, state) = (console.machine().program(), console.machine().thread(console.thread));
        if place.is_empty() {
            let line =
                |site: usize| Target::line_of(&program.threads[program.sites[site].thread], program.sites[site].line);
            return Ok(state.site.map_or(Target::Address(state.address), line));
        }
        let (file, line) = place.rsplit_once(':').unwrap_or(("", place));
        let Ok(line) = line.parse() else { return Ok(Target::Name(place.to_owned())) };
        let thread = match file {
            "" => Some(console.thread),
            _ => program.threads.iter().position(|thread| thread.path.ends_with(Path::new(file))),
        };
        let thread = thread.ok_or_else(|| format!("{} is not part of the run", quoted(file)))?;
        let Thread { path, identity, text, .. } = program.threads[thread].clone();
        Ok(Target::Line { path, identity, line, text: console.editor.texts.get(thread).cloned().unwrap_or(text) })
    })
}

pub fn watch(console: &mut Console, arguments: &str) -> Answer {
    add(console, arguments, |console, target| watched(console.machine(), console.thread, target))
}

fn watched(machine: &dyn Machine, thread: usize, target: &str) -> Result<Target, String> {
    let (access, target) = match first_word(target) {
        ("", _) => return Err(usage("watch")),
        (_, "") => (Access::Write, target),
        ("read", rest) => (Access::Read, rest),
        ("write", rest) => (Access::Write, rest),
        ("access", rest) => (Access::ReadWrite, rest),
        _ => (Access::Write, target),
    };
    Ok(Target::Watch { cells: Cells::named(machine, thread, target)?, access })
}

/// What the name of an editor's function breakpoint stands for. It can be a `watch` command, since editors let nothing
/// but their user add a watchpoint to their lists.
pub fn target_named(machine: Option<&dyn Machine>, name: &str) -> Target {
    let watch =
        machine.zip(name.trim().strip_prefix("watch ")).and_then(|(machine, rest)| watched(machine, 0, rest).ok());
    watch.unwrap_or_else(|| Target::Name(name.to_owned()))
}

/// What [`target_named`] reads back. A line has none.
pub fn as_name(machine: &dyn Machine, target: &Target) -> Option<String> {
    match target {
        Target::Line { .. } => None,
        Target::Name(name) => Some(name.clone()),
        Target::Address(address) => Some(machine.location_name(*address)),
        Target::Watch { cells, access } => {
            let word = ["read ", "", "access "][*access as usize];
            Some(format!("watch {word}{}", cells.expression(machine)))
        }
    }
}

fn add(console: &mut Console, arguments: &str, target: fn(&Console, &str) -> Result<Target, String>) -> Answer {
    let arguments = format!(" {arguments}");
    let (rest, log_message) = clause(&arguments, " log ");
    let (rest, condition) = clause(rest, " if ");
    let (place, hit_condition) = clause(rest, " hit ");
    let (target, thread) = (target(console, place.trim())?, console.thread);
    let request = BreakpointRequest { target, thread, condition, hit_condition, log_message };
    let added = console.breakpoints.add(Group::Console, request, Some(console.debugger.machine()));
    if let Some(problem) = added.problem {
        console.breakpoints.remove(|_, breakpoint| breakpoint.id == added.id);
        return Err(problem);
    }
    reply(Effect::BreakpointsChanged, format!("Set breakpoint {}", added.describe(console.machine())))
}

/// The text before a keyword, and what follows it.
fn clause<'a>(text: &'a str, keyword: &str) -> (&'a str, Option<String>) {
    text.split_once(keyword).map_or((text, None), |(before, after)| (before, Some(after.trim().to_owned())))
}

pub fn catch(console: &mut Console, arguments: &str) -> Answer {
    if !arguments.is_empty() {
        let (name, switch) = first_word(arguments);
        let filter = FILTERS.iter().find(|filter| filter.name == name && matches!(switch, "" | "on" | "off"));
        let names = FILTERS.map(|filter| filter.name).join(", ");
        let filter = filter.ok_or_else(|| format!("{}, with one of: {names}", usage("catch")))?;
        let is_on = switch != "off";
        if console.editor.has_filter_boxes && is_on != console.breakpoints.catches(filter.reason) {
            let verb = if is_on { "tick" } else { "untick" };
            return Err(format!("here the Breakpoints pane decides that: {verb} \"{}\" in it", filter.label));
        }
        console.breakpoints.set_filter(filter, is_on);
    }
    let states = FILTERS.map(|filter| {
        format!("{} {}", filter.name, if console.breakpoints.catches(filter.reason) { "on" } else { "off" })
    });
    reply(Effect::BreakpointsChanged, states.join(", "))
}

pub fn list(console: &mut Console, _: &str) -> Answer {
    let lines: Vec<_> = console.breakpoints.iter().map(|(_, found)| found.describe(console.machine())).collect();
    reply(Effect::None, if lines.is_empty() { "There are no breakpoints.".to_owned() } else { lines.join("\n") })
}

pub fn delete(console: &mut Console, id: &str) -> Answer {
    let id: Option<u64> = match id.trim_start_matches('#') {
        "" => None,
        digits => Some(digits.parse().map_err(|_| usage("delete"))?),
    };
    let has_all = console.editor.lists_all_breakpoints;
    let is_meant = |group: &Group, breakpoint: &Breakpoint| {
        (has_all || !group.is_the_clients()) && id.is_none_or(|id| breakpoint.id == id)
    };
    match (console.breakpoints.remove(is_meant).len(), id) {
        (0, Some(id)) if has_all => Err(format!("there is no breakpoint #{id}; `breaks` lists them")),
        (0, Some(id)) => Err(format!("no breakpoint #{id} was set in the console")),
        (count, _) => reply(Effect::BreakpointsChanged, format!("Removed {}.", counted(count, "breakpoint"))),
    }
}
