//! How long `why` and the search for a slip take, with the bundled warriors. A player waits for the slowest, so this
//! times each one rather than an average.

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "a benchmark is its own host")]

use std::time::{Duration, Instant};

use corelab_analysis::Redcode;
use corelab_analysis::matchup::{Matchup, Opening, Replay, Rules};
use corelab_arena::bundled;
use corelab_arena::referee::REFEREE;
use corelab_base::{Config, Document, Host, JobControl};
use corelab_ide::{Extent, analyze};
use corelab_redcode::{Hill, Options};

/// Each is made in turn at each place where it fits.
const SLIPS: [(&str, &str); 5] = [(".ab ", ".a "), (".b ", ".a "), ("@", "*"), ("add.", "sub."), ("<", "{")];
const CLAIMS: &str = "\n;expect survives\n";

fn main() {
    let texts =
        Vec::from_iter(bundled::for_hill(&Options::on(Hill::STANDARD)).into_iter().filter_map(|it| it.bundled_text));
    let mut stories = Vec::new();
    for (place, first) in texts.iter().enumerate() {
        for second in &texts[..place] {
            let host = Host::with([("a.red", &**first), ("b.red", &**second)]);
            let matchup = Matchup { first: "a.red".into(), opponents: vec!["b.red".into()], rules: Rules::default() };
            let (replay, started) = (Replay::new(matchup, 2, Opening::Start), Instant::now());
            corelab_analysis::why(&replay, &Config::default(), &host).expect("the bundled warriors are sound");
            stories.push(started.elapsed());
        }
    }
    summarise("why, on hill 94", stories);

    let (language, never) =
        (Redcode::new(Options::default()).with_referee(REFEREE), JobControl::unattended().cancelled);
    let (mut studies, mut searches) = (Vec::new(), Vec::new());
    for (text, (right, wrong)) in texts.iter().flat_map(|text| SLIPS.map(|slip| (text, slip))) {
        for (at, _) in text.match_indices(right) {
            let slipped = [&text[..at], wrong, &text[at + right.len()..], CLAIMS].concat();
            let (analysis, started) = (analyze(&language, Document::from_text(&slipped)), Instant::now());
            let may_be_repaired = analysis.study(Extent::Everything, never).is_some_and(|study| study.may_be_repaired);
            studies.push(started.elapsed());
            let started = Instant::now();
            searches.extend(may_be_repaired.then(|| analysis.repairs(never)).map(|_| started.elapsed()));
        }
    }
    summarise("the run after an edit", studies);
    summarise("the search for a slip", searches);
}

fn summarise(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{what}: median {:.1?}, worst {:.1?}, of {}", times[times.len() / 2], times[times.len() - 1], times.len());
}
