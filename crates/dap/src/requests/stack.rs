//! Threads, frames and the code that they point to.

use corelab_base::wording::quoted;
use corelab_debug::{FILTERS, Frame, LineMap, Machine, frames, listing};
use dapts::*;
use serde::Deserialize;

use crate::client::{Client, source};
use crate::run::FRAMES_PER_THREAD;
use crate::session::Session;
use crate::wire::Answer;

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

/// Clients give the reference in either place.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OfListing {
    source: Option<Source>,
    source_reference: Option<u32>,
}

pub fn parse_address(reference: &str) -> Result<i64, String> {
    let parsed = reference.strip_prefix("0x").map_or_else(|| reference.parse(), |hex| i64::from_str_radix(hex, 16));
    parsed.map_err(|_| format!("{} is not an address", quoted(reference)))
}

pub fn threads(session: &mut Session) -> Answer<ThreadsResponse> {
    let threads = session.run.iter().flat_map(|run| &run.debugger.machine().program().threads);
    let threads = (1..).zip(threads).map(|(id, thread)| Thread { id, name: thread.name.clone() });
    Ok(ThreadsResponse { threads: threads.collect() })
}

/// Never fails, as that would crash some clients.
pub fn trace(session: &mut Session, arguments: StackTraceArguments) -> Answer<StackTraceResponse> {
    let id = arguments.thread_id;
    let mut all = session.run().and_then(|run| Ok(frames(&run.debugger, run.thread(id)?))).unwrap_or_default();
    all.truncate(FRAMES_PER_THREAD as usize);
    let levels = arguments.levels.filter(|levels| *levels > 0).unwrap_or(FRAMES_PER_THREAD);
    let asked = (0..).zip(&all).skip(arguments.start_frame.unwrap_or(0) as usize).take(levels as usize);
    let stack_frames = asked.map(|(index, frame)| describe(session, id * FRAMES_PER_THREAD + index, frame)).collect();
    // By now it has taken in the stop, and will not cancel the fetching.
    if std::mem::take(&mut session.shown.has_old_variables) {
        session.invalidate(vec![InvalidatedAreas::Variables]);
    }
    Ok(StackTraceResponse { stack_frames, total_frames: Some(all.len() as u64) })
}

fn describe(session: &mut Session, id: u64, frame: &Frame) -> StackFrame {
    let (source, line, column) = match &frame.place {
        Some((path, line, column)) => {
            let program = session.run.as_ref().map(|run| run.debugger.machine().program());
            (
                Some(source(path)),
                program.map_or(*line, |program| {
                    session.drafts.lines_of(path, program, &*session.host.files).nearest(*line)
                }),
                *column,
            )
        }
        None => {
            let (source, line) = stand_in_source(session, frame.address).unzip();
            (source, line.unwrap_or(1), 1)
        }
    };
    StackFrame {
        id,
        name: frame.name.clone(),
        source,
        line: session.client.line_out(line),
        column: session.client.column_out(column),
        instruction_pointer_reference: Some(frame.address.to_string()),
        can_restart: Some(frame.action.is_some()),
        end_column: None,
        end_line: None,
        module_id: None,
        presentation_hint: None,
    }
}

/// A listing of the cells round one that has no source, and its line there. Clients keep the text
/// of a reference, so a listing that has changed gets a new one.
fn stand_in_source(session: &mut Session, address: usize) -> Option<(Source, usize)> {
    let machine = session.run.as_ref().filter(|_| !session.client.has_no_panes)?.debugger.machine();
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
    let (name, origin) = (Some(machine.location_name(address)), Some("disassembly".to_owned()));
    Some((Source { name, origin, source_reference: Some(reference), ..Source::default() }, index + 1))
}

pub fn listing_source(session: &mut Session, arguments: OfListing) -> Answer<SourceResponse> {
    let asked = arguments.source.and_then(|source| source.source_reference).or(arguments.source_reference);
    let found = session.listings.iter().find(|(reference, _)| Some(*reference) == asked);
    found
        .map(|(_, text)| SourceResponse { content: text.clone(), mime_type: None })
        .ok_or_else(|| "there is no such listing".to_owned())
}

pub fn exception_info(session: &mut Session) -> Answer<ExceptionInfoResponse> {
    let stop = session.run()?.debugger.stop().ok_or("the machine is running")?;
    let filter = FILTERS.iter().find(|filter| filter.reason == stop.reason).ok_or("this stop is not an exception")?;
    Ok(ExceptionInfoResponse {
        exception_id: filter.name.to_owned(),
        description: stop.text.clone(),
        break_mode: ExceptionBreakMode::Always,
        details: None,
    })
}

/// Clients need addresses that only ever rise, so those outside memory are padding and do not wrap round.
pub fn disassemble(session: &mut Session, arguments: Disassemble) -> Answer<DisassembleResponse> {
    let machine = session.run()?.debugger.machine();
    let count = arguments.instruction_count;
    if !(0..=MAX_DISASSEMBLY).contains(&count) {
        return Err(format!("`instructionCount` must be from 0 to {MAX_DISASSEMBLY}, not {count}"));
    }
    let base = parse_address(&arguments.memory_reference)?;
    let first = base.saturating_add(arguments.offset).saturating_add(arguments.instruction_offset);
    let lines = session.drafts.lines_by_thread(machine.program(), &*session.host.files);
    let instructions =
        (0..count).map(|index| instruction(machine, session.client, &lines, first.saturating_add(index)));
    Ok(DisassembleResponse { instructions: instructions.collect() })
}

fn instruction(machine: &dyn Machine, client: Client, lines: &[LineMap], address: i64) -> DisassembledInstruction {
    let (cell, program) = (address.try_into().ok().and_then(|address| machine.cell(address)), machine.program());
    let site = cell.as_ref().and_then(|cell| cell.site);
    DisassembledInstruction {
        address: address.to_string(),
        presentation_hint: cell.is_none().then_some(DisassembledInstructionPresentationHint::Invalid),
        symbol: cell.as_ref().and_then(|cell| cell.label.clone()),
        instruction: cell.map(|cell| cell.text).unwrap_or_default(),
        location: site.map(|site| source(program.path_of(site))),
        line: site.map(|site| &program.sites[site]).map(|site| client.line_out(lines[site.thread].nearest(site.line))),
        column: None,
        end_column: None,
        end_line: None,
        instruction_bytes: None,
    }
}
