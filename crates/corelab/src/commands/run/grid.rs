use corelab_api::Program;
use corelab_base::Faulty;
use corelab_grid::disco::{self, Dance};
use corelab_grid::progame::{self, Odds};
use corelab_grid::reports::{Danced, Rolled};

use crate::failure::{CommandResult, Failure};
use crate::output;

pub fn disco(input: &Program, as_json: bool) -> CommandResult {
    input.require_no_errors()?;
    let puzzle = disco::parse(&input.file.text);
    let board = puzzle.board.ok_or(Failure::REPORTED)?;
    let dance = Dance::of(&board, &puzzle.moves);
    if as_json {
        output::json(&Danced::new(&board, &dance))?;
    } else {
        output::line(format_args!("{}\n{}", board.drawing(&dance.dancers).join("\n"), dance.summary(&board)))?;
    }
    if dance.is_won { Ok(()) } else { Err(Failure::REPORTED) }
}

pub fn progame(input: &Program, as_json: bool) -> CommandResult {
    input.require_no_errors()?;
    let puzzle = progame::parse(&input.file.text);
    let (course, inputs) = match puzzle.runnable() {
        Ok(runnable) => runnable,
        Err(errors) => return Ok(Faulty::check(&input.file.path, &input.file.text, &errors)?),
    };
    let odds = Odds::of(course, inputs);
    let chance = odds.at(course.target);
    if as_json {
        output::json(&Rolled::new(&odds, course.target))?;
    } else {
        output::line(odds.drawing(course.target))?;
        output::line(format_args!("The marker ends on the target, {}, with probability {chance}.", course.target))?;
    }
    if chance.is_possible() { Ok(()) } else { Err(Failure::REPORTED) }
}
