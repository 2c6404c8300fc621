#![no_main]

use corelab_arena::tournament::journal::Reader;
use corelab_arena::tournament::{Ranking, Standings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let reader = || Reader::new("run.jsonl".as_ref(), bytes);
    let Ok(mut standings) = reader().header().and_then(Standings::new) else { return };
    let Ok(end) = reader().results(&mut standings) else { return };
    assert!(end <= bytes.len() as u64);
    // Shards may overlap, so a file must merge with itself.
    let played = standings.pairs_played();
    reader().results(&mut standings).expect("it agrees with itself");
    assert_eq!(standings.pairs_played(), played);
    for ranking in Ranking::ALL {
        serde_json::to_string(&standings.report(ranking)).expect("a report is plain data");
    }
});
