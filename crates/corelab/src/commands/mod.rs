pub mod asm;
pub mod battle;
pub mod bench;
pub mod challenge;
pub mod check;
pub mod completions;
pub mod dap;
pub mod debug;
pub mod evolve;
mod explain;
pub mod fmt;
pub mod guide;
pub mod hill;
pub mod improve;
pub mod learn;
pub mod levels;
pub mod lsp;
pub mod man;
pub mod play;
pub mod pmars;
pub mod profile;
pub mod run;
pub mod setup;
pub mod share;
pub mod solve;
pub mod steps;
pub mod test;
pub mod tournament;
pub mod tune;
pub mod verify;
pub mod watch;
pub mod why;
pub mod worth;

use clap::Subcommand;

use crate::failure::CommandResult;

#[derive(Subcommand)]
pub enum Command {
    /// Learn Core War from nothing: list the lessons of the course, or start one
    Learn(learn::Args),
    /// Report errors and warnings
    Check(check::Args),
    /// Print the assembled instructions; for Dunk, the lines to enter in the game
    Asm(asm::Args),
    /// Format files in place
    Fmt(fmt::Args),
    /// Explain a term of the game, an opcode, a modifier, a mode, a directive or a diagnostic code
    Explain(explain::Args),
    /// Run a warrior alone, a Dunk program's tasks, or a puzzle's moves
    Run(run::Args),
    /// Run warriors' `;expect` claims and Dunk programs' tasks
    Test(test::Args),
    /// Show how often each line of a warrior runs, where it bombs and scans, and where it hits itself
    Profile(profile::Args),
    /// Explain why a warrior won or lost a round
    Why(why::Args),
    /// Play a match of 2 to 36 warriors, and say who wins
    Battle(battle::Args),
    /// Score a warrior, or many, against a set of opponents
    Bench(bench::Args),
    /// Rank warriors by playing all against all
    Tournament(tournament::Args),
    /// Say where a warrior would rank among a hill's warriors, and which one it would push off
    #[command(override_usage = "corelab challenge <FILE> [--against <PATH>...] [OPTIONS]")]
    Challenge(challenge::Args),
    /// Start a hill of your own in a folder, change its settings, or show its standings
    Hill(hill::Args),
    /// Search for edits that make a warrior win more: small fixes, better constants and added code
    #[command(override_usage = "corelab improve <FILE> [--against <PATH>...] [OPTIONS]")]
    Improve(improve::Args),
    /// Breed a new warrior, from corelab's own parts, from nothing or from yours
    Evolve(evolve::Args),
    /// Say what each line of a warrior is worth: the points lost without it
    #[command(override_usage = "corelab worth <FILE> [--against <PATH>...] [OPTIONS]")]
    Worth(worth::Args),
    /// Find the best values for a warrior's constants (EQUs), among those that you list
    #[command(override_usage = "corelab tune <FILE> --vary <NAME=VALUES> [--against <PATH>...] [OPTIONS]")]
    Tune(tune::Args),
    /// Rank the steps that a bomber or a scanner could take, or give an imp ring's step
    Steps(steps::Args),
    /// Run a Dunk program from every possible start
    Verify(verify::Args),
    /// Find a shortest Dunk program, or solve a grid puzzle
    Solve(solve::Args),
    /// Play Alien Disco or ProGame 0 in the terminal
    Play(play::Args),
    /// List the Dunk levels, or show one
    Levels(levels::Args),
    /// Show a run live in the terminal
    Watch(watch::Args),
    /// Step through a run with debugger commands, typed in the terminal or read from a pipe
    Debug(debug::Args),
    /// Print a link that shows a round in the playground; `watch` and `debug` open it too
    Share(share::Args),
    /// Serve the Debug Adapter Protocol on stdin and stdout
    Dap(dap::Args),
    /// Run the language server, on stdio
    Lsp(lsp::Args),
    /// Act as pMARS 0.9.5, the standard Core War simulator, with its flags, output and exit codes
    Pmars(pmars::Args),
    /// Configure an editor
    Setup(setup::Args),
    /// Print a one-page guide for a coding agent that writes warriors
    Guide,
    /// Print shell completions
    Completions(completions::Args),
    /// Print the man page
    Man,
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Self::Learn(args) => learn::run(args),
            Self::Check(args) => check::run(args),
            Self::Asm(args) => asm::run(args),
            Self::Fmt(args) => fmt::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Run(args) => run::run(args),
            Self::Test(args) => test::run(args),
            Self::Profile(args) => profile::run(args),
            Self::Why(args) => why::run(args),
            Self::Battle(args) => battle::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Tournament(args) => tournament::run(args),
            Self::Challenge(args) => challenge::run(args),
            Self::Hill(args) => hill::run(args),
            Self::Improve(args) => improve::run(args),
            Self::Evolve(args) => evolve::run(args),
            Self::Worth(args) => worth::run(args),
            Self::Guide => guide::run(),
            Self::Tune(args) => tune::run(args),
            Self::Steps(args) => steps::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Play(args) => play::run(args),
            Self::Levels(args) => levels::run(args),
            Self::Watch(args) => watch::run(args),
            Self::Debug(args) => debug::run(args),
            Self::Share(args) => share::run(args),
            Self::Dap(args) => dap::run(args),
            Self::Lsp(args) => lsp::run(args),
            Self::Pmars(args) => pmars::run(args.words),
            Self::Setup(args) => setup::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Man => man::run(),
        }
    }
}
