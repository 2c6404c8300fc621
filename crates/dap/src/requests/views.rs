//! The custom requests that a view of the core asks questions with.

use std::path::PathBuf;

use corelab_debug::{Access, BreakpointRequest, Cells, Group, Target, Writer, describe_cell};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Answer, NO_BODY};
use crate::session::Session;
use crate::view;

const MAX_POINTS: u64 = 4000;

#[derive(Deserialize)]
pub struct ViewOf {
    step: Option<u64>,
}

#[derive(Deserialize)]
pub struct HistoryOf {
    points: Option<u64>,
}

#[derive(Deserialize)]
pub struct CellAt {
    address: usize,
}

#[derive(Deserialize)]
pub struct WatchOn {
    address: usize,
    access: WatchAccess,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum WatchAccess {
    Read,
    Write,
    ReadWrite,
    None,
}

#[derive(Deserialize)]
pub struct InFile {
    path: PathBuf,
}

#[derive(Serialize)]
struct History<'a> {
    length: Option<u64>,
    steps: &'a [u64],
    processes: &'a [Vec<usize>],
    future: u64,
}

#[derive(Serialize)]
struct CellReport {
    address: usize,
    instruction: String,
    label: Option<String>,
    source: Option<Place>,
    writer: Option<LastWrite>,
    text: Option<String>,
}

#[derive(Serialize)]
struct Place {
    path: String,
    line: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LastWrite {
    thread_id: usize,
    name: String,
    step: u64,
    cycle: u64,
    source: Option<Place>,
}

#[derive(Serialize)]
struct InlineValue {
    line: usize,
    text: String,
}

pub fn view(session: &mut Session, ViewOf { step }: ViewOf) -> Answer {
    let (run, breakpoints) = session.run_mut()?;
    Ok(match step {
        Some(step) => json!(view::of_moment(&run.debugger.preview(step), run, breakpoints)),
        None => view::present(run, breakpoints),
    })
}

pub fn history(session: &mut Session, HistoryOf { points }: HistoryOf) -> Answer {
    let (run, _) = session.run_mut()?;
    let history = run.debugger.history(points.unwrap_or(500).min(MAX_POINTS));
    let (steps, processes) = (&history.steps, &history.processes);
    Ok(json!(History { length: steps.last().copied(), steps, processes, future: run.future() }))
}

pub fn cell(session: &mut Session, CellAt { address }: CellAt) -> Answer {
    let machine = session.run()?.debugger.machine();
    let program = machine.program();
    let cell = machine.cell(address).ok_or_else(|| format!("there is no cell {address}"))?;
    let source = |site| Place { path: program.path_of(site).to_string_lossy().into(), line: program.sites[site].line };
    let writer = match cell.written {
        Some(Writer::Program(action)) => Some(LastWrite {
            thread_id: action.thread + 1,
            name: program.threads[action.thread].name.clone(),
            step: action.step,
            cycle: action.cycle,
            source: action.site.map(source),
        }),
        Some(Writer::User) | None => None,
    };
    let (source, text) = (cell.site.map(source), describe_cell(machine, address));
    Ok(json!(CellReport { address, instruction: cell.text, label: cell.label, source, writer, text }))
}

pub fn watch(session: &mut Session, WatchOn { address, access }: WatchOn) -> Answer {
    let (run, breakpoints) = session.run_mut()?;
    let machine = run.debugger.machine();
    if machine.memory_size().is_none_or(|size| address >= size) {
        return Err(format!("there is no cell {address}"));
    }
    let removed = breakpoints.remove(|_, old| old.request.target.watched() == Some(&Cells::One(address)));
    let access = match access {
        WatchAccess::Read => Some(Access::Read),
        WatchAccess::Write => Some(Access::Write),
        WatchAccess::ReadWrite => Some(Access::ReadWrite),
        WatchAccess::None => None,
    };
    let request = access.map(|access| BreakpointRequest::new(Target::Watch { cells: Cells::One(address), access }));
    let problem = request.and_then(|request| breakpoints.add(Group::View, request, Some(machine)).problem);
    for (_, old) in removed.iter().filter(|(group, _)| group.is_the_clients()) {
        session
            .outbox
            .event("breakpoint", json!({"reason": "removed", "breakpoint": {"id": old.id, "verified": false}}));
    }
    session.send_view();
    problem.map_or(NO_BODY, Err)
}

pub fn inline_values(session: &mut Session, InFile { path }: InFile) -> Answer {
    let debugger = &session.run()?.debugger;
    let threads = debugger.machine().program().threads_in(&session.host.files.identity(&path));
    // A warrior that fights itself has two threads in one file.
    let shown = debugger.stop().map(|stop| stop.thread).filter(|thread| threads.contains(thread));
    let values =
        shown.or(threads.first().copied()).into_iter().flat_map(|thread| debugger.machine().inline_values(thread));
    let lines = session.drafts.lines_of(&path, debugger.machine().program(), &*session.host.files);
    Ok(
        json!({"values": values.filter_map(|(line, text)| Some(InlineValue { line: lines.get(line)?, text })).collect::<Vec<_>>()}),
    )
}
