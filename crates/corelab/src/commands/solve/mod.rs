mod dunk;
mod grid;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use corelab_api::Kind;
use corelab_redcode::Options;
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{CommandResult, Failure};
use crate::input::LanguageFlag;
use crate::{progress, status_line};

#[derive(clap::Args)]
pub struct Args {
    /// A .dunk, .disco or .progame file; - is standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Dunk: give one step from the file's program towards a solution, and not the whole of it
    #[arg(long)]
    hint: bool,
    /// Stop after this long, with the best that is known; Ctrl-C does the same
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = progress::time_limit)]
    time_limit: Duration,
    /// Alien Disco: stop after this many states [default: as many as fit in about 128 MB]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    max_states: Option<u32>,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(args: Args) -> CommandResult {
    let input = args.language.open(&args.file, &Options::default())?;
    match input.kind {
        Kind::Dunk if args.hint => dunk::hint(&input, &args),
        Kind::Dunk => dunk::solve(&input, &args),
        Kind::Disco | Kind::ProGame if args.hint => Err(Failure::usage("`--hint` is only for Dunk")),
        Kind::Disco => grid::disco(&input, &args),
        Kind::ProGame => grid::progame(&input, &args),
        Kind::Redcode => Err(Failure::usage(format_args!(
            "{} is read as redcode, but only Dunk and the grid puzzles can be solved; `--lang` names the language",
            args.file.display()
        ))),
    }
}

/// Shows how a search is going, on a terminal, and tells it when to stop.
struct Supervisor {
    spinner: ProgressBar,
    deadline: Instant,
    is_interrupted: &'static AtomicBool,
}

impl Supervisor {
    fn new(time_limit: Duration) -> Self {
        let is_interrupted = progress::catch_interrupt();
        let spinner = ProgressBar::with_draw_target(None, status_line::target());
        spinner.set_style(ProgressStyle::with_template("{elapsed:>4} {wide_msg}").expect("the template is valid"));
        Self { spinner, deadline: Instant::now() + time_limit, is_interrupted }
    }

    fn keep_going(&self, status: String) -> bool {
        self.spinner.set_message(status);
        Instant::now() < self.deadline && !self.is_interrupted.load(Ordering::Relaxed)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
    }
}
