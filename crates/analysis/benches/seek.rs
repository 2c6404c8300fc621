//! How long the debugger takes to reach any step of a round, and how much memory a round takes.
//! The worst case is the point, so this times single seeks rather than an average.

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "a benchmark is its own host")]

use std::time::{Duration, Instant};

use corelab_analysis::matchup::Replay;
use corelab_base::{Config, Host};
use corelab_debug::{Breakpoints, Debugger, Launch, Machine};
use serde_json::{Value, json};

/// A replicator. Two of them fill the core and both process queues, and tie.
const PAPER: &str = "spl 1\nspl 1\ncopy spl @0, 2365\nmov }copy, >copy\nspl @0, 1777\nmov }-1, >-1\n";
const LAUNCHES: usize = 9;
const SEEKS: u64 = 500;

fn main() {
    for hill in ["94", "94x"] {
        let fields = json!({"program": "paper.red", "opponents": ["paper.red"], "hill": hill, "seed": 4000});
        let fresh = || Debugger::new(machine(&fields));
        let mut firsts: Vec<_> =
            (0..LAUNCHES).map(|_| fresh()).map(|mut debugger| timed(|| debugger.seek(u64::MAX))).collect();
        firsts.sort();
        let first = firsts[LAUNCHES / 2];
        let mut debugger = fresh();
        debugger.seek(u64::MAX);
        let length = debugger.present().step();
        let mut seeks: Vec<_> = (0..SEEKS).map(|index| timed(|| debugger.seek(index * 104_729 % length))).collect();
        seeks.sort();
        let (median, worst) = (seeks[seeks.len() / 2], seeks[seeks.len() - 1]);
        let memory = peak_memory().unwrap_or_else(|| "unknown".to_owned());
        println!(
            "{hill}: {length} steps; median first seek to the end {first:.1?}; then median {median:.2?}, worst {worst:.2?}; peak memory {memory}"
        );
        // With no change, the two runs must be compared to their very end.
        let reload = |_| timed(|| drop(debugger.reload(machine(&fields), &mut Breakpoints::default(), false)));
        let mut reloads: Vec<_> = (0..LAUNCHES).map(reload).collect();
        reloads.sort();
        println!("{hill}: median reload {:.1?}", reloads[LAUNCHES / 2]);
    }
    let mut largest = Debugger::new(machine(
        &json!({"program": "paper.red", "opponents": ["paper.red"], "coreSize": 1 << 20, "cycles": 500_000}),
    ));
    largest.seek(u64::MAX);
    let steps_back = [(); 3].map(|()| timed(|| largest.step_back(0, 1)));
    println!("the largest core: three steps back from the end {steps_back:.1?}");
}

fn machine(fields: &Value) -> Box<dyn Machine> {
    let launch = Launch::read(fields).expect("valid fields");
    let host = Host::with([("paper.red", PAPER)]);
    let replay = Replay::from_launch(&launch, &Config::default(), &*host.files).expect("valid fields");
    corelab_analysis::debug(&replay, &Config::default(), &host).expect("a valid warrior")
}

fn timed(action: impl FnOnce()) -> Duration {
    let start = Instant::now();
    action();
    start.elapsed()
}

/// Of the whole process, on Linux.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: u64 = line.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(format!("{} MB", kilobytes * 1024 / 1_000_000))
}
