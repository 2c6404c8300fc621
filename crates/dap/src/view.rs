//! The body of the `corelab/view` event.

use base64::prelude::{BASE64_STANDARD, Engine};
use corelab_debug::{Breakpoints, Moment, View};
use serde_json::{Value, json};

use crate::session::Run;

pub fn present(run: &Run, breakpoints: &Breakpoints) -> Value {
    let mut view = of_moment(run.debugger.present(), run, breakpoints);
    view["running"] = run.debugger.stop().is_none().into();
    if let Some(text) = run.debugger.stop().and_then(|stop| stop.text.as_deref()) {
        view["message"] = text.into();
    }
    view
}

pub fn of_moment(moment: &Moment, run: &Run, breakpoints: &Breakpoints) -> Value {
    let machine = moment.machine();
    let (kind, picture) = match machine.view() {
        View::Core(core) => {
            let cells = BASE64_STANDARD.encode(core.cells.iter().map(|mark| mark.byte()).collect::<Vec<_>>());
            ("core", json!({"size": core.cells.len(), "cells": cells, "markers": core.markers}))
        }
        View::Court(court) => ("court", json!(court)),
        View::Board(board) => ("board", json!(board)),
    };
    let threads = machine.program().threads.iter().enumerate().map(|(index, thread)| {
        let state = machine.thread(index);
        json!({
            "id": index + 1, "name": thread.name, "path": thread.path.to_string_lossy(),
            "cycle": state.cycle, "processes": state.processes, "address": state.address,
        })
    });
    let size = machine.memory_size().unwrap_or(0);
    json!({
        "kind": kind,
        "title": machine.program().title,
        "step": moment.step(),
        "running": false,
        "turn": moment.turn().map(|thread| thread + 1),
        "message": moment.outcome(),
        "future": run.future(),
        "threads": threads.collect::<Vec<_>>(),
        "watched": breakpoints.watched().filter(|address| *address < size).collect::<Vec<_>>(),
        kind: picture,
    })
}
