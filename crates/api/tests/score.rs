use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use corelab_api::score::{MakeScore, Score};
use corelab_api::{Context, Kind, Operation, Program};
use corelab_base::{Document, Host, JobControl, MemoryFiles, SourceFile};
use serde_json::json;

fn score(document: Document, control: JobControl<'_>) -> Option<Score> {
    let host = Host { files: document.files.clone(), ..Host::with([]) };
    let program = Program::new(document, Kind::Redcode, &Default::default());
    MakeScore::default().run(&Context::new(host).about(&program).under(control)).unwrap()
}

/// A duck that has a bomber as its configured opponent.
fn saved_duck() -> Document {
    let foe = ";name Foe\ntop mov 2, <2\njmp top\ndat 0, -3";
    let files =
        MemoryFiles::with([("/foe.red", foe), ("/corelab.toml", "opponents = ['foe.red']\n[score]\nrounds = 8")]);
    Document::from_file(&SourceFile::new("/duck.red", ";redcode-nano\njmp 0"), Arc::new(files))
}

#[test]
fn a_save_is_scored_against_the_configured_opponents() {
    let reports = Mutex::new(Vec::new());
    let progress = |done, total| reports.lock().unwrap().push((done, total));
    let control = JobControl { cancelled: &AtomicBool::new(false), progress: &progress };
    let score = score(saved_duck(), control).unwrap();
    assert_eq!((score.value, score.basis.as_str()), (0.0, "1 opponent on hill nano, 8 rounds each"));
    let lost = score.lost_round.unwrap();
    assert_eq!(lost.title, "Debug a round lost to Foe");
    let foe = format!("{}foe.red", std::path::MAIN_SEPARATOR);
    let seed = lost.launch.seed.filter(|distance| (5..=75).contains(distance));
    assert_eq!(
        json!(lost.launch),
        json!({"program": "/duck.red", "opponents": [foe], "seed": seed.unwrap(), "round": 1, "rounds": 8, "stopAtCause": true})
    );
    assert_eq!(reports.lock().unwrap().last(), Some(&(8, 8)));
}

#[test]
fn errors_and_cancellation_give_no_score() {
    let cancelled = AtomicBool::new(false);
    let (duck, control) = (saved_duck(), JobControl { cancelled: &cancelled, progress: &|_, _| () });
    assert_eq!(score(duck.with_text("mvo 0, 1"), control), None);
    cancelled.store(true, Ordering::Relaxed);
    assert_eq!(score(duck, control), None);
}
