//! The `corelab` binary: one file a command, and the only crate that touches the disk, the clock and stdio.

mod cli;
mod commands;
mod dunk_files;
mod failure;
mod hill_flags;
mod hill_folder;
mod host;
mod input;
mod output;
mod progress;
mod report;
mod run_flags;
mod scoring;
mod searching;
mod status_line;
mod terminal;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    if std::env::var_os("CORELAB_NO_JIT").is_some_and(|value| !value.is_empty() && value != "0") {
        corelab_mars::forbid_native_code();
    }
    // On Windows no shell expands `*.red`.
    let words: Vec<OsString> = wild::args_os().collect();
    let program = words.first().and_then(|path| Path::new(path).file_stem());
    failure::exit_code(if program.is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pmars")) {
        commands::pmars::run(words[1..].to_vec())
    } else {
        cli::Cli::parse_from(words).command.run()
    })
}
