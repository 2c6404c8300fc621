use std::sync::Arc;
use std::time::Duration;

use corelab_analysis::matchup::{Rounds, Rules, Stage};
use corelab_arena::{Benchmark, Opponents};
use corelab_base::{Clock, Config, JobControl, ManualClock, MemoryFiles, SourceFile};
use corelab_search::{Job, Objective};

pub const DUCK: &str = "top nop 0\nnop 0\nnop 0\njmp top";

/// A job with time for about so many rounds, by a clock that ticks with each. With no opponents, it has our own.
pub fn with_job<T: Send>(
    text: &str,
    opponents: &[&str],
    rounds: u32,
    control: JobControl<'_>,
    work: impl FnOnce(&Job<'_>) -> T + Send,
) -> T {
    let (files, clock) = (Arc::new(MemoryFiles::default()), ManualClock::ticking(Duration::from_millis(1)));
    opponents.iter().enumerate().for_each(|(number, text)| files.insert(format!("/foes/{number}.red"), *text));
    let rules = Rules { rounds: Rounds::Usual(40), ..Rules::default() };
    let stage = Stage::set(&rules, &Config::default(), SourceFile::new("/w.red", text), 1).unwrap();
    let chosen = if opponents.is_empty() { Opponents::Bundled } else { Opponents::At(vec!["/foes".into()]) };
    let benchmark = &Benchmark::set(stage, chosen, &*files).unwrap();
    let deadline = Some(clock.now() + Duration::from_millis(rounds.into()));
    let job = Job {
        benchmark,
        files,
        objective: Objective::Points,
        clock: &clock,
        deadline,
        control,
        is_dropped_if_cancelled: false,
        on_news: &|_| (),
    };
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| work(&job))
}
