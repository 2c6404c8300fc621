use std::sync::atomic::{AtomicBool, Ordering};

use corelab_analysis::expect::{self, Judgement};
use corelab_arena::bundled;
use corelab_base::{Files, JobControl, MemoryFiles};
use corelab_mars::{Match, Seed};
use corelab_redcode::{Hill, Options};

/// A hill that is named enforces its instruction rules, so this also shows that each opponent is legal.
#[test]
fn every_hill_has_opponents() {
    let counts = Hill::ALL.iter().map(|&hill| format!("{} {}", hill.name, bundled::for_hill(&Options::on(hill)).len()));
    let expected = "94 18, 94x 14, lp 15, tiny 15, tinylp 15, nano 14, 94t 16, 94nop 18, 88 12, icws 12, mp 16";
    assert_eq!(counts.collect::<Vec<_>>().join(", "), expected);
}

#[test]
fn every_opponent_can_beat_a_sitting_duck() {
    for hill in ["94", "88", "tiny", "nano"].map(|name| Hill::named(name).unwrap()) {
        let options = Options::on(hill);
        let duck = corelab_redcode::assemble("top jmp 1, 1\njmp 1, 1\njmp 1, 1\njmp 1, 1\njmp top, 1", &options);
        for opponent in bundled::for_hill(&options) {
            let warriors = vec![opponent.warrior, duck.warrior().unwrap().clone()];
            let game = Match::new(hill.settings, warriors, Seed::Position(4000)).unwrap();
            let wins = game.rounds().take(10).any(|outcome| !outcome.survived(1));
            assert!(wins, "{} on {}", opponent.name, hill.name);
        }
    }
}

#[test]
#[expect(clippy::disallowed_methods, reason = "a test is its own host")]
fn a_cancellation_is_heard_within_a_round() {
    let stone = corelab_redcode::assemble("spin jmp spin\ndat 0", &Options::default()).warrior().unwrap().clone();
    for (read_limit, warriors) in [(None, 2), (None, 3), (Some(4000), 2)] {
        let settings = corelab_mars::Settings { cycles: i32::MAX as u32, read_limit, ..Hill::STANDARD.settings };
        let (game, cancelled) =
            (Match::new(settings, vec![stone.clone(); warriors], Seed::Checksum).unwrap(), AtomicBool::new(false));
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(std::time::Duration::from_millis(20));
                cancelled.store(true, Ordering::Relaxed);
            });
            let control = JobControl { cancelled: &cancelled, progress: &|_, _| () };
            assert!(!corelab_arena::play_in_waves(&[(game, 0..1)], &control, |_| panic!("it has no outcome")));
        });
    }
}

#[test]
fn the_claims_of_the_opponents_hold_on_every_hill() {
    let (files, mut held, mut failed) = (MemoryFiles::default(), 0, Vec::new());
    for &hill in Hill::ALL.iter().filter(|hill| !["94nop", "mp"].contains(&hill.name)) {
        for opponent in bundled::for_hill(&Options::on(hill)) {
            let file = files.read(&bundled::as_file(&opponent, &files).unwrap()).unwrap();
            let assembly = corelab_redcode::assemble(&file.text, &Options::on(hill));
            for judged in
                expect::judge(&assembly, &file.path, &|_| true, expect::IN_FULL, &AtomicBool::new(false)).unwrap()
            {
                match judged.outcome {
                    Judgement::Passed(_) => held += 1,
                    other => {
                        failed.push(format!("{} on {}, line {}: {other:?}", opponent.name, hill.name, judged.line))
                    }
                }
            }
        }
    }
    assert!(failed.is_empty() && held > 50, "{failed:#?}");
}
