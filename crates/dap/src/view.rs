//! The body of the `corelab/view` event.

use base64::prelude::{BASE64_STANDARD, Engine};
use corelab_debug::{self as debug, Breakpoints, Launch, Moment, RoundChoice};

use crate::extensions::{CorePicture, Picture, Thread, Time, View};
use crate::run::Run;

pub fn present(run: &Run, breakpoints: &Breakpoints) -> View {
    let (view, stop) = (of_moment(run.debugger.present(), run, breakpoints), run.debugger.stop());
    View { running: stop.is_none(), message: stop.and_then(|stop| stop.text.clone()).or(view.message), ..view }
}

pub fn of_moment(moment: &Moment, run: &Run, breakpoints: &Breakpoints) -> View {
    let machine = moment.machine();
    let picture = match machine.view() {
        debug::View::Core(core) => {
            let cells = BASE64_STANDARD.encode(core.cells.iter().map(|mark| mark.byte()).collect::<Vec<_>>());
            Picture::Core { core: CorePicture { size: core.cells.len(), cells, markers: core.markers } }
        }
        debug::View::Court(court) => Picture::Court { court },
        debug::View::Board(board) => Picture::Board { board },
    };
    let threads = machine.program().threads.iter().enumerate().map(|(index, thread)| {
        let (name, path, state) = (thread.name.clone(), thread.path.to_string_lossy().into(), machine.thread(index));
        Thread { id: index + 1, name, path, cycle: state.cycle, processes: state.processes, address: state.address }
    });
    let size = machine.memory_size().unwrap_or(0);
    let round = machine.rounds().map(|rounds| rounds.number());
    View {
        title: machine.program().title.clone(),
        round,
        settled: Launch { round: round.map(RoundChoice::Number), ..run.settled.clone() },
        step: moment.step(),
        time: Time {
            unit: machine.program().unit_of_time(),
            text: machine.program().time(moment.time()),
            turn: moment.whose_turn(),
        },
        running: false,
        turn: moment.turn().map(|thread| thread + 1),
        message: moment.outcome(),
        future: run.future(),
        threads: threads.collect(),
        watched: breakpoints.watched().filter(|address| *address < size).collect(),
        picture,
    }
}
