//! Threads, frames and the code that they point to.

use corelab_base::wording::quoted;
use corelab_debug::{EvaluationError, FILTERS, Frame, Machine, console, frames, listing};
use dapts::StackTraceArguments;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Answer;
use crate::client::{Client, source};
use crate::session::{Run, Session};
use crate::wire::without_nulls;

/// A frame's id is its thread's id times this, plus its index.
const FRAMES_PER_THREAD: u64 = 1000;
const KEPT_LISTINGS: usize = 128;
const MAX_DISASSEMBLY: i64 = 10_000;

/// dapts has no room for negative offsets.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Disassemble {
    memory_reference: String,
    #[serde(default)]
    offset: i64,
    #[serde(default)]
    instruction_offset: i64,
    instruction_count: i64,
}

/// The thread and index of a frame. No frame stands for the user's own thread.
pub fn frame_of(run: &Run, id: Option<u64>) -> Result<(usize, usize), String> {
    let Some(id) = id.filter(|id| *id > 0) else { return Ok((0, 0)) };
    let thread = run.thread(id / FRAMES_PER_THREAD).map_err(|_| format!("there is no frame {id}"))?;
    Ok((thread, (id % FRAMES_PER_THREAD) as usize))
}

/// The thread that an expression is about. With no frame it is the first that knows the expression's
/// names: the user's own, the one that has stopped, or any other.
pub fn thread_for(run: &Run, frame: Option<u64>, expression: &str) -> Result<usize, String> {
    if frame.is_some_and(|id| id > 0) || console::command_in(expression).is_some() {
        return frame_of(run, frame).map(|(thread, _)| thread);
    }
    let (machine, stopped) = (run.debugger.machine(), run.debugger.stop().map(|stop| stop.thread));
    let mut threads = [0].into_iter().chain(stopped).chain(1..machine.program().threads.len());
    let knows = |thread: &usize| !matches!(machine.evaluate(*thread, expression), Err(EvaluationError::Invalid(_)));
    Ok(threads.find(knows).unwrap_or(0))
}

pub fn parse_address(reference: &str) -> Result<i64, String> {
    let parsed = reference.strip_prefix("0x").map_or_else(|| reference.parse(), |hex| i64::from_str_radix(hex, 16));
    parsed.map_err(|_| format!("{} is not an address", quoted(reference)))
}

pub fn threads(session: &mut Session) -> Answer {
    let threads = session.run.iter().flat_map(|run| &run.debugger.machine().program().threads);
    let threads = (1..).zip(threads).map(|(id, thread)| json!({"id": id, "name": thread.name}));
    Ok(json!({"threads": threads.collect::<Vec<_>>()}))
}

/// Never fails, as that would crash Helix.
pub fn trace(session: &mut Session, arguments: StackTraceArguments) -> Answer {
    let id = arguments.thread_id;
    let mut all = session.run().and_then(|run| Ok(frames(&run.debugger, run.thread(id)?))).unwrap_or_default();
    all.truncate(FRAMES_PER_THREAD as usize);
    let levels = arguments.levels.filter(|levels| *levels > 0).unwrap_or(FRAMES_PER_THREAD);
    let asked = (0..).zip(&all).skip(arguments.start_frame.unwrap_or(0) as usize).take(levels as usize);
    let asked: Vec<_> = asked.map(|(index, frame)| to_json(session, id * FRAMES_PER_THREAD + index, frame)).collect();
    Ok(json!({"stackFrames": asked, "totalFrames": all.len()}))
}

fn to_json(session: &mut Session, id: u64, frame: &Frame) -> Value {
    let (source, line, column) = match &frame.place {
        Some((path, line, column)) => {
            let program = session.run.as_ref().map(|run| run.debugger.machine().program());
            (
                source(path),
                program.map_or(*line, |program| {
                    session.drafts.lines_of(path, program, &*session.host.files).nearest(*line)
                }),
                *column,
            )
        }
        None => {
            let (source, line) = stand_in_source(session, frame.address).unwrap_or((Value::Null, 1));
            (source, line, 1)
        }
    };
    without_nulls(json!({
        "id": id,
        "name": frame.name,
        "source": source,
        "line": session.client.line_out(line),
        "column": session.client.column_out(column),
        "instructionPointerReference": frame.address.to_string(),
        "canRestart": frame.action.is_some(),
    }))
}

/// A listing of the cells round one that has no source, and its line there. Clients keep the text
/// of a reference, so a listing that has changed gets a new one.
fn stand_in_source(session: &mut Session, address: usize) -> Option<(Value, usize)> {
    let machine = session.run.as_ref().filter(|_| !session.client.is_helix)?.debugger.machine();
    machine.cell(address)?;
    let (lines, index) = listing(machine, address, 15);
    let text = lines.join("\n") + "\n";
    let listings = &mut session.listings;
    let reference = listings.iter().find(|(_, known)| *known == text).map(|(reference, _)| *reference);
    let reference = reference.unwrap_or_else(|| {
        let reference = listings.back().map_or(1, |(last, _)| last + 1);
        listings.push_back((reference, text));
        listings.drain(..listings.len().saturating_sub(KEPT_LISTINGS));
        reference
    });
    Some((
        json!({"name": machine.location_name(address), "sourceReference": reference, "origin": "disassembly"}),
        index + 1,
    ))
}

pub fn listing_source(session: &mut Session, arguments: &Value) -> Answer {
    let asked = arguments["source"]["sourceReference"].as_u64().or(arguments["sourceReference"].as_u64());
    let found = session.listings.iter().find(|(reference, _)| Some(*reference) == asked);
    found.map(|(_, text)| json!({"content": text})).ok_or_else(|| "there is no such listing".to_owned())
}

pub fn exception_info(session: &mut Session) -> Answer {
    let stop = session.run()?.debugger.stop().ok_or("the machine is running")?;
    let filter = FILTERS.iter().find(|filter| filter.reason == stop.reason).ok_or("this stop is not an exception")?;
    Ok(without_nulls(json!({"exceptionId": filter.name, "description": stop.text, "breakMode": "always"})))
}

/// Clients need addresses that only ever rise, so those outside memory are padding and do not wrap round.
pub fn disassemble(session: &mut Session, arguments: Disassemble) -> Answer {
    let machine = session.run()?.debugger.machine();
    let count = arguments.instruction_count;
    if !(0..=MAX_DISASSEMBLY).contains(&count) {
        return Err(format!("`instructionCount` must be from 0 to {MAX_DISASSEMBLY}, not {count}"));
    }
    let base = parse_address(&arguments.memory_reference)?;
    let first = base.saturating_add(arguments.offset).saturating_add(arguments.instruction_offset);
    let instructions = (0..count).map(|index| instruction(machine, session.client, first.saturating_add(index)));
    Ok(json!({"instructions": instructions.collect::<Vec<_>>()}))
}

fn instruction(machine: &dyn Machine, client: Client, address: i64) -> Value {
    let Some(cell) = address.try_into().ok().and_then(|address| machine.cell(address)) else {
        return json!({"address": address.to_string(), "instruction": "", "presentationHint": "invalid"});
    };
    let program = machine.program();
    without_nulls(json!({
        "address": address.to_string(),
        "instruction": cell.text,
        "symbol": cell.label,
        "location": cell.site.map(|site| source(program.path_of(site))),
        "line": cell.site.map(|site| client.line_out(program.sites[site].line)),
    }))
}
