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
