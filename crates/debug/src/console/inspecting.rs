//! The commands that show and change the present state.

use corelab_base::table::table;
use corelab_base::wording::{counted, quoted, with_commas};

use super::{Answer, Console, Effect, cdb, first_word, reply, usage};
use crate::provenance::lines_of;
use crate::{describe_cell, listing};

const PAGE: usize = 20;
const LONGEST_LIST: usize = 10_000;

/// A bare label stands for its cell here, so it has that cell's caveat.
fn caution(console: &mut Console, target: &str) {
    let machine = console.debugger.machine();
    if let Some(cell) = machine.first_cell_of(target) {
        console.breakpoints.caution(machine, console.thread, &cell);
    }
}

pub fn who(console: &mut Console, target: &str) -> Answer {
    caution(console, target);
    let machine = console.machine();
    let location = match (target, machine.memory_size()) {
        ("", None) => return Err(usage("who")),
        ("", Some(_)) => machine.thread(console.thread).address,
        _ => machine.locate(console.thread, target)?,
    };
    if let Some(text) = machine.memory_size().and_then(|_| describe_cell(machine, location)) {
        return reply(Effect::None, text + ".");
    }
    let name = machine.location_name(location);
    let value = machine.evaluate(console.thread, if machine.memory_size().is_some() { target } else { &name })?;
    let write = console.debugger.last_write(location);
    let writer = match (write, console.machine().rounds().filter(|rounds| rounds.outlives_round(location))) {
        (Some(action), rounds) => {
            let round = rounds.map(|rounds| format!("in round {}, ", rounds.number())).unwrap_or_default();
            format!("last written {round}{}", console.machine().program().attribution(action))
        }
        (None, Some(rounds)) => rounds.origin_of(location),
        (None, None) => "and no instruction has written it".to_owned(),
    };
    reply(Effect::None, format!("{name} is {value}, {writer}."))
}

pub fn rounds(console: &mut Console, from: &str) -> Answer {
    let (rounds, page) = (console.debugger.rounds()?, PAGE as u64);
    let from = if from.is_empty() { (rounds.number() - 1) / page * page + 1 } else { console.count(from)?.max(1) };
    let last = rounds.count().max(rounds.number());
    if from > last {
        return Err(format!("the battle has {}", counted(last, "round")));
    }
    let mut rows = rounds.table(console.thread, from..(from + page).min(last + 1))?;
    for (number, row) in (from - 1..).zip(&mut rows) {
        row.insert(0, if number == rounds.number() && number >= from { "=>" } else { "" }.to_owned());
    }
    let more = (from + page <= last).then(|| format!("\nType `rounds {}` for more.", from + page));
    reply(Effect::None, table(&rows, &[0, 2, 4, 5]) + &more.unwrap_or_default())
}

pub fn list(console: &mut Console, target: &str) -> Answer {
    let range =
        console.machine().memory_size().and(cdb::range(target, console.machine().thread(console.thread).address));
    let target = range.as_deref().unwrap_or(target);
    caution(console, target);
    let machine = console.machine();
    if let Some((first, count)) = machine.locate_range(console.thread, target).transpose()? {
        if count > LONGEST_LIST {
            return Err(format!(
                "that is {}, and `list` shows at most {}",
                counted(count, "cell"),
                with_commas(LONGEST_LIST as u64)
            ));
        }
        let addresses = (first..first + count).map(|address| address % machine.memory_size().unwrap_or(usize::MAX));
        let next = machine.thread(console.thread).address;
        return reply(Effect::None, lines_of(machine, addresses, next).join("\n"));
    }
    let centre = match (target, machine.memory_size()) {
        ("", _) => machine.thread(console.thread).address,
        (_, Some(_)) => machine.locate(console.thread, target)?,
        (_, None) => console.count(target)? as usize,
    };
    machine.cell(centre).ok_or("there is no instruction there")?;
    reply(Effect::None, listing(machine, centre, 4).0.join("\n"))
}

pub fn show(console: &mut Console, arguments: &str) -> Answer {
    let (name, from) = first_word(arguments);
    let scopes = console.machine().scopes(console.thread);
    let simplified = |name: &str| name.to_lowercase().replace('-', "");
    let scope =
        scopes.iter().position(|scope| !name.is_empty() && simplified(scope.name).starts_with(&simplified(name)));
    let scope = scope.ok_or_else(|| {
        let names: Vec<_> = scopes.iter().map(|scope| scope.name.to_lowercase()).collect();
        format!("{}, with one of: {}", usage("show"), names.join(", "))
    })?;
    let from = if from.is_empty() { 0 } else { console.count(from)? as usize };
    let variables = console.machine().variables(console.thread, scope, from..from.saturating_add(PAGE));
    if variables.is_empty() {
        return Err(format!("{} has nothing from {from} on", quoted(scopes[scope].name)));
    }
    let lines: Vec<_> = variables.iter().map(|variable| format!("{} = {}", variable.name, variable.value)).collect();
    reply(Effect::None, lines.join("\n"))
}

pub fn set(console: &mut Console, assignment: &str) -> Answer {
    let (target, value) = assignment.split_once('=').ok_or_else(|| usage("set"))?;
    let (target, value) = (target.trim(), value.trim());
    let value = console.debugger.assign(console.thread, target, value, console.breakpoints)?;
    reply(Effect::Edited, format!("{target} is now {value}."))
}
