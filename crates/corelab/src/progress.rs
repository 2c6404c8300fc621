//! Long runs: their threads, their progress bar and Ctrl-C.

use std::io::IsTerminal;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use corelab_base::JobControl;
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{CommandResult, Failure};
use crate::status_line;

const INTERRUPTED_CODE: u8 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C only sets this flag, so that the command can keep what it has finished.
pub fn catch_interrupt() -> &'static AtomicBool {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        // Without the handler Ctrl-C still ends the program, only with no answer.
        let _ = ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED_CODE.into());
            }
        });
    });
    &IS_INTERRUPTED
}

/// How a command ends once it has printed its results, so that no script takes a part for the whole.
pub fn ending(is_interrupted: bool) -> CommandResult {
    if is_interrupted { Err(Failure::Exit(INTERRUPTED_CODE)) } else { Ok(()) }
}

#[derive(clap::Args)]
pub struct ThreadsFlag {
    /// Threads to use. Without a time limit, this does not change the results [default: one for each CPU core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsFlag {
    pub fn apply(&self) -> CommandResult {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        let started = pool.use_current_thread().build_global();
        started.map_err(|error| Failure::usage(format_args!("cannot start the threads: {error}")))
    }
}

/// A bar on stderr, shown only on a terminal and only once a run has taken a noticeable time.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub fn new(label: &str) -> Self {
        Self::in_style(label, "{msg} {wide_bar} {pos}/{len}, {eta} left")
    }

    /// For work that is not counted in anything that a user knows.
    pub fn without_counts(label: &str) -> Self {
        Self::in_style(label, "{wide_bar} {percent:>3}%  {msg:40!}")
    }

    fn in_style(label: &str, template: &str) -> Self {
        let (bar, style) = (ProgressBar::hidden(), ProgressStyle::with_template(template));
        bar.set_style(style.expect("the template is valid"));
        bar.set_message(label.to_owned());
        Self { bar, started: Instant::now() }
    }

    /// Starts again, on another part of the run.
    pub fn relabel(&self, label: &str) {
        self.bar.set_message(label.to_owned());
        self.bar.reset();
    }

    /// In place of the label.
    pub fn say(&self, news: String) {
        self.bar.set_message(news);
    }

    /// Takes the bar away while something is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub fn track<T>(&self, work: impl FnOnce(&JobControl<'_>) -> T) -> T {
        let (is_terminal, shown) = (std::io::stderr().is_terminal(), Once::new());
        let progress = |done: usize, total: usize| {
            if is_terminal && self.started.elapsed() > Duration::from_millis(300) {
                shown.call_once(|| self.bar.set_draw_target(status_line::target()));
                self.bar.set_length(total as u64);
                self.bar.set_position(done as u64);
            }
        };
        let result = work(&JobControl { cancelled: catch_interrupt(), progress: &progress });
        self.bar.finish_and_clear();
        result
    }
}

/// The value of `--time-limit`. A bare number is in seconds.
pub fn time_limit(text: &str) -> Result<Duration, &'static str> {
    const A_YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    let bare = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let limit = bare.or_else(|| humantime::parse_duration(text).ok());
    limit.filter(|limit| *limit <= A_YEAR).ok_or("write a time from zero to a year, as in 90, 10m or 2h")
}
