use corelab_api::Program;
use corelab_base::wording::counted;
use corelab_grid::disco::{self, Search};
use corelab_grid::progame::{self, spaced};
use corelab_grid::reports::{BestInputs, Choreographed};

use super::{Args, Supervisor};
use crate::failure::{CommandResult, Failure};
use crate::input::require_part;
use crate::output;

/// What the default limit on states is set to fill.
const SEARCH_BYTES: usize = 128 << 20;

pub fn disco(input: &Program, args: &Args) -> CommandResult {
    let board = require_part(input, disco::parse(&input.file.text).board)?;
    let max_states = args.max_states.unwrap_or_else(|| board.states_in(SEARCH_BYTES));
    let supervisor = Supervisor::new(args.time_limit);
    let (answer, Search { states, depth }) =
        disco::solve(&board, board.start(), max_states, &mut |Search { states, depth }| {
            supervisor.keep_going(format!("{}; no solution within {depth} moves", counted(states, "state")))
        });
    drop(supervisor);

    let report = Choreographed::new(&answer, states);
    let text = match &report.moves {
        Some(letters) => format!("moves\n{letters}\n; {}, and no solution is shorter", counted(letters.len(), "move")),
        None if report.proved => {
            format!("No solution: none of the {} worth trying leads to a win.", counted(states, "state"))
        }
        None => {
            let flag = if states < max_states as usize { "--time-limit" } else { "--max-states" };
            let (states, moves) = (counted(states, "state"), counted(depth, "move"));
            format!("Stopped after {states}, with no solution within {moves}. `{flag}` allows more.")
        }
    };
    if args.json { output::json(&report) } else { output::line(text) }?;
    report.moves.map(drop).ok_or(Failure::REPORTED)
}

pub fn progame(input: &Program, args: &Args) -> CommandResult {
    let course = require_part(input, progame::parse(&input.file.text).course)?;
    let (inputs, chance) = course.solve();
    if args.json {
        output::json(&BestInputs { inputs: &inputs, winning: chance.into() })?;
    } else if chance.is_possible() {
        output::line(format_args!(
            "inputs {}\n; wins with probability {chance}, and no inputs do better",
            spaced(&inputs)
        ))?;
    } else {
        output::line(format_args!(
            "No solution: no inputs can take the marker from {} to {}.",
            course.start, course.target
        ))?;
    }
    if chance.is_possible() { Ok(()) } else { Err(Failure::REPORTED) }
}
