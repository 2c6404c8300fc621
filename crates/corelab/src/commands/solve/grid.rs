use corelab_grid::disco::{self, Answer, Search};
use corelab_grid::progame::{self, spaced};
use corelab_source::wording::counted;
use serde_json::json;

use super::{Args, Supervisor};
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::output;

/// What the default limit on states is set to fill.
const SEARCH_BYTES: usize = 128 << 20;

pub fn disco(input: &Input, args: &Args) -> Outcome {
    let board = input.require_part(disco::parse(&input.file.text).board)?;
    let max_states = args.max_states.unwrap_or_else(|| board.states_in(SEARCH_BYTES));
    let supervisor = Supervisor::new(args.time_limit);
    let (answer, Search { states, depth }) =
        disco::solve(&board, board.start(), max_states, &mut |Search { states, depth }| {
            supervisor.keep_going(format!("{states} states; no solution within {depth} moves"))
        });
    drop(supervisor);

    let (moves, text) = match &answer {
        Answer::Shortest(moves) => {
            let letters: String = moves.iter().map(|direction| direction.letter()).collect();
            let text = format!("moves\n{letters}\n; {}, and no solution is shorter", counted(moves.len(), "move"));
            (Some(letters), text)
        }
        Answer::Impossible => {
            (None, format!("No solution: none of the {} worth trying leads to a win.", counted(states, "state")))
        }
        Answer::Unknown => {
            let flag = if states < max_states as usize { "--time-limit" } else { "--max-states" };
            let (states, moves) = (counted(states, "state"), counted(depth, "move"));
            (None, format!("Stopped after {states}, with no solution within {moves}. `{flag}` allows more."))
        }
    };
    if args.json {
        let length = moves.as_ref().map(String::len);
        output::json(
            &json!({"moves": moves, "length": length, "proved": answer != Answer::Unknown, "states": states}),
        )?;
    } else {
        output::line(text)?;
    }
    moves.map(drop).ok_or(Failure::REPORTED)
}

pub fn progame(input: &Input, args: &Args) -> Outcome {
    let course = input.require_part(progame::parse(&input.file.text).course)?;
    let (inputs, chance) = course.solve();
    if args.json {
        output::json(&json!({"inputs": inputs, "probability": chance.probability(), "fraction": chance.to_string()}))?;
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
