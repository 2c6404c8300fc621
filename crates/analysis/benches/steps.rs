//! How long it takes to rank every step of a core, and to offer the best in an editor.

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "a benchmark is its own host")]

use std::hint::black_box;
use std::time::{Duration, Instant};

use corelab_analysis::Redcode;
use corelab_analysis::steps::Ranking;
use corelab_base::Document;
use corelab_ide::Language;
use corelab_redcode::Options;

const STONE: &str = "top add #3044, bomb\nmov bomb, @bomb\njmp top\nbomb dat 0, 0\n";
const RUNS: usize = 9;

fn main() {
    for core_size in [8000, 55_440, 1_000_000] {
        let mut options = Options::default();
        options.adjustments.core_size = Some(core_size);
        let stone = Redcode::new(options).analyze(Document::from_text(STONE));
        let on_step = "top add #30".len();
        println!(
            "{core_size} cells: all steps ranked in {:.2?}; a step's hover {:.2?}, and its completion {:.2?}",
            median(|| black_box(Ranking { core_size, size: 100 }).steps(None)),
            median(|| stone.hover(on_step)),
            median(|| stone.completions(on_step)),
        );
    }
}

fn median<T>(work: impl Fn() -> T) -> Duration {
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    });
    times.sort();
    times[RUNS / 2]
}
