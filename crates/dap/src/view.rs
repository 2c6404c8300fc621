//! The body of the `corelab/view` event.

use base64::prelude::{BASE64_STANDARD, Engine};
use corelab_debug::{BoardView, Breakpoints, CourtView, Moment, View};
use serde::Serialize;
use serde_json::{Value, json};

use crate::session::Run;

#[derive(Serialize)]
pub struct Body {
    kind: &'static str,
    title: String,
    round: Option<u64>,
    step: u64,
    running: bool,
    turn: Option<usize>,
    message: Option<String>,
    future: u64,
    threads: Vec<Thread>,
    watched: Vec<usize>,
    #[serde(flatten)]
    picture: Picture,
}

#[derive(Serialize)]
struct Thread {
    id: usize,
    name: String,
    path: String,
    cycle: u64,
    processes: usize,
    address: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Picture {
    Core { size: usize, cells: String, markers: Vec<Vec<usize>> },
    Court(CourtView),
    Board(BoardView),
}

pub fn present(run: &Run, breakpoints: &Breakpoints) -> Value {
    let (body, stop) = (of_moment(run.debugger.present(), run, breakpoints), run.debugger.stop());
    json!(Body { running: stop.is_none(), message: stop.and_then(|stop| stop.text.clone()).or(body.message), ..body })
}

pub fn of_moment(moment: &Moment, run: &Run, breakpoints: &Breakpoints) -> Body {
    let machine = moment.machine();
    let (kind, picture) = match machine.view() {
        View::Core(core) => {
            let cells = BASE64_STANDARD.encode(core.cells.iter().map(|mark| mark.byte()).collect::<Vec<_>>());
            ("core", Picture::Core { size: core.cells.len(), cells, markers: core.markers })
        }
        View::Court(court) => ("court", Picture::Court(court)),
        View::Board(board) => ("board", Picture::Board(board)),
    };
    let threads = machine.program().threads.iter().enumerate().map(|(index, thread)| {
        let (name, path, state) = (thread.name.clone(), thread.path.to_string_lossy().into(), machine.thread(index));
        Thread { id: index + 1, name, path, cycle: state.cycle, processes: state.processes, address: state.address }
    });
    let size = machine.memory_size().unwrap_or(0);
    Body {
        kind,
        title: machine.program().title.clone(),
        round: machine.rounds().map(|rounds| rounds.number()),
        step: moment.step(),
        running: false,
        turn: moment.turn().map(|thread| thread + 1),
        message: moment.outcome(),
        future: run.future(),
        threads: threads.collect(),
        watched: breakpoints.watched().filter(|address| *address < size).collect(),
        picture,
    }
}
