use crate::failure::CommandResult;
use crate::output;

pub fn run() -> CommandResult {
    output::line(include_str!("../../agents.md").trim_end())
}
