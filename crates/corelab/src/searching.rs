//! What `improve`, `tune`, `worth` and `evolve` share: their job, and writing its result.

use std::path::Path;
use std::time::Duration;

use corelab_arena::Benchmark;
use corelab_base::{Clock, Files, SourceFile};
use corelab_search::{Job, Objective};

use crate::failure::{CommandResult, Failure};
use crate::host::{self, Disk, SystemClock};
use crate::input;
use crate::progress::{self, Progress};

#[derive(clap::Args)]
pub struct ObjectiveFlag {
    /// What to raise: `points` (the score), `wins` (the percentage of rounds won) or `worst` (that percentage against the hardest opponent)
    #[arg(long, value_name = "WHAT", default_value = "points")]
    pub objective: Objective,
}

/// The value of `--time-limit`.
pub fn time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(progress::time_limit(text)?)
        .filter(|limit| !limit.is_zero())
        .ok_or("write a time above zero, as in 90, 10m or 2h")
}

/// For a command to call as it starts, since reading the opponents takes time too.
pub fn deadline(limit: Duration) -> Duration {
    SystemClock.now() + limit
}

/// With a progress bar, and Ctrl-C.
pub fn run<T>(
    benchmark: &Benchmark,
    objective: Objective,
    deadline: Option<Duration>,
    work: impl FnOnce(&Job<'_>) -> T,
) -> T {
    run_under(&Progress::without_counts("starting"), benchmark, objective, deadline, work)
}

/// For work that prints beside the bar.
pub fn run_under<T>(
    progress: &Progress,
    benchmark: &Benchmark,
    objective: Objective,
    deadline: Option<Duration>,
    work: impl FnOnce(&Job<'_>) -> T,
) -> T {
    progress.track(|control| {
        let (files, on_news) = (host::this_machine().files, &|news: &str| progress.say(news.to_owned()));
        work(&Job {
            benchmark,
            files,
            objective,
            clock: &SystemClock,
            deadline,
            control: *control,
            is_dropped_if_cancelled: false,
            on_news,
        })
    })
}

/// Before the search, so that nobody waits for a result that cannot be written.
pub fn ensure_writable(path: &Path) -> CommandResult {
    if input::is_stdin(path) {
        return Err(Failure::usage("--write needs a file, not standard input"));
    }
    Ok(host::ensure_rewritable(path)?)
}

pub fn write(file: &SourceFile, text: &str) -> CommandResult {
    if Disk.read(&file.path)?.text != file.text {
        return Err(Failure::input(format_args!("{} was edited during the search", file.path.display())));
    }
    Ok(host::rewrite(file, text)?)
}
