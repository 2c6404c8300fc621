//! The debugger's console without an editor.

mod prompt;
mod session;

use std::io::{self, BufRead, IsTerminal};

use corelab_base::Encoding;

use self::session::Session;
use crate::failure::{CommandResult, Failure};
use crate::run_flags::RunFlags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(args: Args) -> CommandResult {
    let (target, host) = args.run.target("debug")?;
    let mut session = Session::start(target, host)?;
    if io::stdin().is_terminal() {
        return prompt::converse(session);
    }
    for line in io::stdin().lock().split(b'\n') {
        let line = line.map_err(|error| Failure::usage(format_args!("cannot read a command: {error}")))?;
        if session.obey(&Encoding::decode(&line).0)?.is_break() {
            break;
        }
    }
    session.ending()
}
