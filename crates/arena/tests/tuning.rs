use std::sync::atomic::{AtomicBool, Ordering};

use corelab_analysis::matchup::{Loaded, Rounds, Rules};
use corelab_arena::tune::Search;
use corelab_arena::{Entrant, Terms};
use corelab_base::{Document, JobControl, SourceFile};
use corelab_redcode::Options;

#[test]
fn a_search_that_is_stopped_in_its_first_stage_confirms_its_best_so_far() {
    let load = |text: &str| {
        Loaded::new(SourceFile::new("w.red", format!(";redcode-nano\n{text}")), &Options::default()).unwrap()
    };
    let bomber = load("step equ 40\ntop add #step, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #0");
    let search = Search {
        document: &Document::from_text(&bomber.file.text),
        options: &Options::default(),
        assembly: &bomber.assembly,
        ranges: &["step=4..76:4".parse().unwrap()],
        opponents: &[Entrant::from(load("top nop 0\nnop 0\nnop 0\njmp top"))],
        terms: Terms::new(bomber.assembly.hill(), &Rules { rounds: Rounds::Count(40), ..Rules::default() }, 1).unwrap(),
        candidates: 300,
        passes: 2,
    };
    let cancelled = AtomicBool::new(false);
    let progress = |done, _| cancelled.store(done >= 4, Ordering::Relaxed);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let tuning =
        one_thread.install(|| search.run(&JobControl { cancelled: &cancelled, progress: &progress }, &|_| ())).unwrap();
    assert!(tuning.was_stopped && tuning.is_confirmed(), "{tuning:?}");
    assert!([4, 8, 12].contains(&tuning.constants[0].new), "only these had played");
}
