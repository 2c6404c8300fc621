//! The custom requests that a view of the core asks questions with.

use std::path::PathBuf;

use corelab_debug::{Access, BreakpointRequest, Group, Target, Writer, describe_cell};
use serde::Deserialize;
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

pub fn view(session: &mut Session, ViewOf { step }: ViewOf) -> Answer {
    let (run, breakpoints) = session.run_mut()?;
    Ok(match step {
        Some(step) => view::of_moment(&run.debugger.preview(step), run, breakpoints),
        None => view::present(run, breakpoints),
    })
}

pub fn history(session: &mut Session, HistoryOf { points }: HistoryOf) -> Answer {
    let (run, _) = session.run_mut()?;
    let history = run.debugger.history(points.unwrap_or(500).min(MAX_POINTS));
    Ok(json!({
        "length": history.steps.last(), "steps": history.steps, "processes": history.processes, "future": run.future(),
    }))
}

pub fn cell(session: &mut Session, CellAt { address }: CellAt) -> Answer {
    let machine = session.run()?.debugger.machine();
    let program = machine.program();
    let cell = machine.cell(address).ok_or_else(|| format!("there is no cell {address}"))?;
    let source = |site| json!({"path": program.path_of(site).to_string_lossy(), "line": program.sites[site].line});
    let writer = match cell.written {
        Some(Writer::Program(action)) => json!({
            "threadId": action.thread + 1, "name": program.threads[action.thread].name,
            "step": action.step, "cycle": action.cycle, "source": action.site.map(source),
        }),
        Some(Writer::User) | None => json!(null),
    };
    Ok(json!({
        "address": address, "instruction": cell.text, "label": cell.label, "source": cell.site.map(source),
        "writer": writer, "text": describe_cell(machine, address),
    }))
}

pub fn watch(session: &mut Session, WatchOn { address, access }: WatchOn) -> Answer {
    let (run, breakpoints) = session.run_mut()?;
    let machine = run.debugger.machine();
    if machine.memory_size().is_none_or(|size| address >= size) {
        return Err(format!("there is no cell {address}"));
    }
    breakpoints.remove(|old| matches!(old.request.target, Target::Watch { location, .. } if location == address));
    let access = match access {
        WatchAccess::Read => Some(Access::Read),
        WatchAccess::Write => Some(Access::Write),
        WatchAccess::ReadWrite => Some(Access::ReadWrite),
        WatchAccess::None => None,
    };
    let request = access.map(|access| BreakpointRequest::new(Target::Watch { location: address, access }));
    let problem = request.and_then(|request| breakpoints.add(Group::Console, request, Some(machine)).problem);
    session.send_view();
    problem.map_or(NO_BODY, Err)
}

pub fn inline_values(session: &mut Session, InFile { path }: InFile) -> Answer {
    let debugger = &session.run()?.debugger;
    let threads = debugger.machine().program().threads_in(&path);
    // A warrior that fights itself has two threads in one file.
    let shown = debugger.stop().map(|stop| stop.thread).filter(|thread| threads.contains(thread));
    let values =
        shown.or(threads.first().copied()).into_iter().flat_map(|thread| debugger.machine().inline_values(thread));
    Ok(json!({"values": values.map(|(line, text)| json!({"line": line, "text": text})).collect::<Vec<_>>()}))
}
