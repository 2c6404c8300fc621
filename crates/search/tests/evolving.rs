mod support;

use std::path::Path;

use corelab_base::JobControl;
use corelab_search::Job;
use corelab_search::evolve::{Evolved, Origin, Request, evolve};

use self::support::{DUCK, with_job};

const NANO: &str = ";redcode-nano\njmp 0";
const FOES: [&str; 3] = [DUCK, "mov 0, 1", "top mov 2, <2\njmp top\ndat 0, -3"];

fn run(job: &Job<'_>, origin: Origin) -> Evolved {
    evolve(job, Request { folder: Path::new("/run"), origin, on_milestone: &|_| () }).unwrap()
}

fn evolved(opponents: &[&str], ticks: u32, origin: Origin) -> Evolved {
    with_job(NANO, opponents, ticks, JobControl::unattended(), |job| run(job, origin))
}

fn given(text: &str) -> Origin {
    Origin::Warriors(vec![corelab_base::SourceFile::new("/mine.red", text)])
}

#[test]
fn random_code_becomes_a_warrior_that_wins() {
    let (brief, longer) = (evolved(&FOES, 30, Origin::Nothing), evolved(&FOES, 12_000, Origin::Nothing));
    assert!(brief.score.0 < 150.0 && longer.score.0 > 200.0, "{brief:?}\n{longer:?}");
    assert_eq!(longer.history.last().unwrap().score, longer.score.written());
    insta::assert_snapshot!(longer.source);
}

#[test]
fn dead_lines_go_and_the_author_keeps_names_and_credit() {
    let text = ";name Drip\n;author Me\nstride equ 12\ntop add #stride, shot\nmov shot, @shot\njmp top\nshot dat #0, #0\nmul 7, 7\n";
    // There is time to rank it, and none to breed.
    let found = evolved(&FOES, 80, given(text));
    insta::assert_snapshot!(found.source);
}

#[test]
fn with_many_opponents_the_score_is_against_those_that_it_never_met() {
    let foes = Vec::from_iter((0..36).map(|number| format!("jmp 0, {number}")));
    let found = evolved(&Vec::from_iter(foes.iter().map(String::as_str)), 300, Origin::Parts);
    assert!(found.judges_were_unseen && found.judges > 5 && found.opponents + found.judges == 36, "{found:?}");
    let all = Origin::Warriors(foes.iter().map(|text| corelab_base::SourceFile::new("/foe.red", text)).collect());
    assert!(!evolved(&Vec::from_iter(foes.iter().map(String::as_str)), 100, all).judges_were_unseen);
    assert!(!evolved(&FOES, 100, Origin::Parts).judges_were_unseen);
}

#[test]
fn of_many_to_start_from_the_best_is_bred_and_any_that_had_no_turn_are_named() {
    let text = |number: usize| match number {
        39 => ";name Sweeper\ntop mov 2, <2\njmp top\ndat 0, -3".to_owned(),
        _ => format!(";name Idle\njmp 0, {number}"),
    };
    let many = || {
        let files = (0..40).map(|number| corelab_base::SourceFile::new(format!("/{number:02}.red"), text(number)));
        Origin::Warriors(files.collect())
    };
    let (hurried, found) = (evolved(&FOES, 400, many()), evolved(&FOES, 3000, many()));
    assert!(matches!(&hurried.left_out[..], [it] if it.reason.starts_with("there was no time to try it, or ")));
    assert!(found.left_out.is_empty() && found.source.contains("Sweeper"), "{found:?}");
}

#[test]
fn a_warrior_that_nothing_has_beaten_keeps_its_name() {
    let found = evolved(&FOES, 20, given(";name Drip\n;author Me\ntop mov 2, <2\njmp top\ndat 0, -3"));
    assert!(found.source.contains(";name Drip\n;author Me\n") && !found.source.contains("Bred"), "{found:?}");
    assert_eq!(found.same_as.as_deref(), Some(Path::new("/mine.red")));
}

#[test]
fn a_short_run_that_goes_on_takes_a_better_newcomer_and_no_worse_one() {
    let (idle, sweeper) = (";name Idle\njmp 0", ";name Sweeper\ntop mov 2, <2\njmp top\ndat 0, -3");
    for [first, second] in [[idle, sweeper], [sweeper, idle]] {
        let found = with_job(NANO, &FOES, 20, JobControl::unattended(), |job| {
            run(job, given(first));
            let deadline = Some(job.clock.now() + std::time::Duration::from_secs(2));
            run(&Job { deadline, files: job.files.clone(), ..*job }, given(second))
        });
        assert!(found.resumed && found.source.contains("Sweeper"), "{found:?}");
    }
}
