//! The custom requests that a view of the core asks questions with.

use corelab_debug::{Access, BreakpointRequest, Cells, Group, Target, Writer, describe_cell};

use crate::extensions::*;
use crate::session::Session;
use crate::view;
use crate::wire::Answer;

const MAX_POINTS: u64 = 4000;

pub fn view(session: &mut Session, ViewOf { step }: ViewOf) -> Answer<View> {
    let (run, breakpoints) = session.run_mut()?;
    Ok(match step {
        Some(step) => view::of_moment(&run.debugger.preview(step), run, breakpoints),
        None => view::present(run, breakpoints),
    })
}

pub fn history(session: &mut Session, HistoryOf { points }: HistoryOf) -> Answer<History> {
    let (run, _) = session.run_mut()?;
    let history = run.debugger.history(points.unwrap_or(500).min(MAX_POINTS));
    let (steps, processes, duration) = (history.steps, history.processes, history.duration);
    Ok(History { length: steps.last().copied().unwrap_or(0), duration, steps, processes, future: run.future() })
}

pub fn cell(session: &mut Session, CellAt { address }: CellAt) -> Answer<Cell> {
    let machine = session.run()?.debugger.machine();
    let program = machine.program();
    let cell = machine.cell(address).ok_or_else(|| format!("there is no cell {address}"))?;
    let source = |site| {
        let (path, files) = (program.path_of(site), &*session.host.files);
        let line = session.drafts.lines_of(path, program, files).nearest(program.sites[site].line);
        Place { path: path.to_string_lossy().into(), line }
    };
    let writer = match cell.written {
        Some(Writer::Program(action)) => Some(LastWrite {
            thread_id: action.thread + 1,
            name: program.threads[action.thread].name.clone(),
            step: action.step,
            cycle: action.cycle,
            source: action.site.map(source),
        }),
        Some(Writer::User | Writer::Claim) | None => None,
    };
    let (source, text) = (cell.site.map(source), describe_cell(machine, address));
    Ok(Cell { address, instruction: cell.text, label: cell.label, source, writer, text })
}

pub fn watch(session: &mut Session, WatchOn { address, access }: WatchOn) -> Answer {
    let before = session.clients_breakpoints();
    let (run, breakpoints) = session.run_mut()?;
    let machine = run.debugger.machine();
    if machine.memory_size().is_none_or(|size| address >= size) {
        return Err(format!("there is no cell {address}"));
    }
    breakpoints.remove(|_, old| old.request.target.watched() == Some(&Cells::One(address)));
    let access = match access {
        WatchAccess::Read => Some(Access::Read),
        WatchAccess::Write => Some(Access::Write),
        WatchAccess::ReadWrite => Some(Access::ReadWrite),
        WatchAccess::None => None,
    };
    let request = access.map(|access| BreakpointRequest::new(Target::Watch { cells: Cells::One(address), access }));
    let problem = request.and_then(|request| breakpoints.add(Group::View, request, Some(machine)).problem);
    session.report_breakpoints(&before);
    problem.map_or(Ok(()), Err)
}

pub fn inline_values(session: &mut Session, OfFile { path }: OfFile) -> Answer<InlineValues> {
    let debugger = &session.run()?.debugger;
    let threads = debugger.machine().program().threads_in(&session.host.files.identity(&path));
    // A warrior that fights itself has two threads in one file.
    let shown = debugger.stop().map(|stop| stop.thread).filter(|thread| threads.contains(thread));
    let values =
        shown.or(threads.first().copied()).into_iter().flat_map(|thread| debugger.machine().inline_values(thread));
    let lines = session.drafts.lines_of(&path, debugger.machine().program(), &*session.host.files);
    Ok(InlineValues {
        values: values.filter_map(|(line, text)| Some(InlineValue { line: lines.get(line)?, text })).collect(),
    })
}
