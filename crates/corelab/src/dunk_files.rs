//! From a Dunk file to what the commands need of it.

use corelab_api::Program;
use corelab_base::Faulty;
use corelab_dunk::machine::Instruction;
use corelab_dunk::{Assembly, assemble};

use crate::failure::CommandResult;

/// A file's assembly and its program. Errors are drawn on stderr.
pub fn load(input: &Program) -> CommandResult<(Assembly, Vec<Instruction>)> {
    input.require_no_errors()?;
    let assembly = assemble(&input.file.text, Some(&input.file.path), &*input.document.files);
    let program = assembly.program.clone().unwrap_or_default();
    Ok((assembly, program))
}

pub fn require_tasks(input: &Program, assembly: &Assembly) -> CommandResult {
    Ok(Faulty::check(&input.file.path, &input.file.text, assembly.missing_task().as_slice())?)
}

/// The numbered lines to enter in the game.
pub fn listing(program: &[Instruction]) -> String {
    program.iter().enumerate().map(|(line, instruction)| format!("{line:02}: {instruction}\n")).collect()
}
