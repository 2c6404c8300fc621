use std::path::PathBuf;

use crate::{Action, Debugger, Program};

/// One row of a thread's call stack. These machines make no calls, so the rows below the first say
/// where the instruction came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub name: String,
    /// A file, a line and a column.
    pub place: Option<(PathBuf, usize, usize)>,
    pub address: usize,
    /// The step of the past that the frame stands for.
    pub action: Option<Action>,
}

pub fn frames(debugger: &Debugger, thread: usize) -> Vec<Frame> {
    let machine = debugger.machine();
    let (program, state) = (machine.program(), machine.thread(thread));
    let stop = debugger.stop().filter(|stop| stop.thread == thread);
    let frame = |name, place| Frame { name, place, address: state.address, action: None };
    let instruction = machine.cell(state.address).map_or_else(|| "the end".to_owned(), |cell| cell.text);
    let mut frames = vec![frame(instruction, state.site.map(|site| place(program, site)))];
    if let Some(site) = state.site {
        for expansion in &program.sites[site].expansions {
            frames.push(frame(expansion.name.clone(), Some((program.path_of(site).into(), expansion.line, 1))));
        }
        // A breakpoint on a macro's use is shown there first, rather than in the macro's body.
        let is_on = |frame: &Frame| frame.place.as_ref().map(|place| place.1) == stop.and_then(|stop| stop.line);
        if let Some(outer @ 1..) = frames.iter().position(is_on) {
            frames[..=outer].rotate_right(1);
        }
    }
    if let Some(loaded) = machine.intended_site(thread, state.address).filter(|loaded| Some(*loaded) != state.site) {
        frames.push(frame(format!("in place of {}", program.sites[loaded].text), Some(place(program, loaded))));
    }
    let failure = || (state.processes == 0).then(|| machine.why(thread)?.cause).flatten();
    if let Some(cause) = stop.and_then(|stop| stop.cause).or_else(failure) {
        frames.push(Frame {
            name: format!("cause: {} at {}", program.threads[cause.thread].name, program.time(cause.cycle)),
            place: cause.site.map(|site| place(program, site)),
            address: cause.address,
            action: Some(cause),
        });
    }
    frames
}

fn place(program: &Program, site: usize) -> (PathBuf, usize, usize) {
    (program.path_of(site).into(), program.sites[site].line.max(1), program.sites[site].column.max(1))
}
