use clap::Parser;

use crate::commands::Command;

/// A language server, debugger and toolchain for Redcode (Core War) and Dunk assembly
#[derive(Parser)]
#[command(name = "corelab", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}
