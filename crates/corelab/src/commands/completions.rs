use clap::CommandFactory;

use crate::cli::Cli;
use crate::failure::CommandResult;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> CommandResult {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "corelab", &mut script);
    output::bytes(&script)
}
