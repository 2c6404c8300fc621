mod support;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use corelab_analysis::expect::{self, IN_FULL};
use corelab_base::{JobControl, Severity, apply_edits};
use corelab_redcode::assemble::hill_rules::violations;
use corelab_redcode::{Hill, Options, assemble};
use corelab_search::improve::{Aim, Improvement, Taking, improve};
use corelab_search::tune::{Tune, Value};
use corelab_search::{Job, Objective, opponents, parts};

use self::support::{DUCK, with_job};

const STONE: &str =
    ";redcode-nano\nstep equ 12 ; coarse\ntop add #step, bomb\n    mov bomb, @bomb\n    jmp top\nbomb dat #0, #0\n";

fn improved(text: &str, opponents: &[&str], rounds: u32) -> Improvement {
    with_job(text, opponents, rounds, JobControl::unattended(), |job| improve(job, Aim::Anything).unwrap())
}

fn broken_claims(text: &str) -> Vec<String> {
    let assembly = assemble(text, &Options::default());
    assert!(assembly.errors().is_empty() && violations(&assembly, Severity::Error).is_empty(), "{text}");
    expect::broken(&assembly, "".as_ref(), IN_FULL, &AtomicBool::new(false))
        .into_iter()
        .map(|claim| claim.message)
        .collect()
}

#[test]
fn each_kind_of_slip_is_mended_by_one_change() {
    let slips = [
        ("add #", "mul #"),
        ("add #", "add.a #"),
        ("@bomb", "*bomb"),
        ("jmp top", "jmp top+1"),
        ("jmp top", "jmp bomb"),
        ("    jmp top\n", ""),
        ("    jmp top\n", "    dat 0\n    jmp top\n"),
        ("    mov bomb, @bomb\n    jmp top", "    jmp top\n    mov bomb, @bomb"),
        ("12", "40"),
    ];
    for (right, wrong) in slips {
        let found = improved(&STONE.replace(right, wrong), &[DUCK], 12_000);
        assert!(found.confirmed && found.score.0 >= 290.0 && found.changes.len() <= 2, "{wrong}: {found:?}");
        assert!(found.source.contains("; coarse"));
    }
}

#[test]
fn a_warrior_that_cannot_do_better_is_left_alone() {
    let found = improved(STONE, &[DUCK], 5000);
    assert_eq!((found.confirmed, found.edits.len(), &*found.source, found.score.0), (false, 0, STONE, 300.0));
    assert!(found.verdict().contains("found none"), "{}", found.verdict());
}

#[test]
fn no_claim_that_holds_is_broken_and_one_that_fails_is_no_obstacle() {
    let coarse = STONE.replace("12", "40");
    let found =
        improved(&format!("{coarse};expect always bomb.b % 10 == 0\n;expect at 1: cycle == 2\n"), &[DUCK], 8000);
    assert!(found.confirmed);
    assert_eq!(broken_claims(&found.source).len(), 1, "{}", found.source);
    let capped = improved(&format!("{coarse};expect scores < 200 against foes\n"), &[DUCK], 8000);
    assert!(capped.score.0 < 200.0, "{capped:?}");
}

#[test]
fn the_figures_are_from_opponents_that_the_search_never_met() {
    let found = improved(&STONE.replace("12", "40"), &[], 20_000);
    assert!(found.confirmed && found.opponents_were_unseen && found.opponents > 12, "{found:?}");
    assert!(!improved(STONE, &[DUCK; 29], 500).opponents_were_unseen);
    let many = improved(STONE, &[DUCK; 30], 5000);
    assert_eq!((many.opponents_were_unseen, many.opponents), (true, 10));
}

#[test]
fn a_hurried_search_offers_no_change_that_loses_points() {
    let slips = STONE.replace("add #", "add.a #").replace("jmp top", "jmp top+1");
    let offers = [9000, 12_000, 16_000, 22_000, 30_000].map(|rounds| improved(&slips, &[], rounds).changes);
    assert!(offers.iter().any(|changes| changes.len() > 1));
    assert!(offers.iter().flatten().all(|change| change.figure.gain.0 > 0.0), "{offers:?}");
}

#[test]
fn the_edits_taken_in_any_order_give_the_source_with_the_authors_line_ends() {
    for text in [STONE.replace('\n', "\r\n"), STONE.trim_end().to_owned()] {
        let text = text.replace("add #", "add.a #").replace("jmp top", "jmp top+1");
        let found = improved(&text, &[DUCK, "mov 0, 1", "top mov 2, <2\njmp top\ndat 0, -3"], 30_000);
        assert!(found.changes.len() > 1 && found.source.contains('\r') == text.contains('\r'), "{found:?}");
        let orders =
            [Vec::from_iter(0..found.changes.len()), Vec::from_iter((0..found.changes.len()).rev())].into_iter();
        let take =
            |now: String, change: usize| apply_edits(&now, &Taking::new(&found, &text, &now).edits(&[change]).unwrap());
        orders.for_each(|order| {
            assert_eq!(order.into_iter().fold(text.clone(), take), found.source, "{:?}", found.edits)
        });
        let after = Taking::new(&found, &text, &found.source);
        assert!(after.open().is_empty() && !after.is_edited());
    }
}

#[test]
fn the_worst_opponent_counts_alone_under_that_objective() {
    let found =
        with_job(&STONE.replace("12", "40"), &[DUCK, "top nop 0\njmp top"], 12_000, JobControl::unattended(), |job| {
            improve(&Job { objective: Objective::Worst, files: job.files.clone(), ..*job }, Aim::Anything).unwrap()
        });
    assert!(found.old_score.0 < 10.0 && found.score.0 > 45.0 && found.score.0 <= 100.0, "{found:?}");
}

#[test]
fn the_stages_of_tune_are_in_the_measure_of_its_objective() {
    // It always beats the duck, and seldom the imp.
    let ranges = &["step=4..76:4".parse().unwrap()];
    let report = with_job(STONE, &[DUCK, "mov 0, 1"], 1_000_000, JobControl::unattended(), |job| {
        let job = &Job { objective: Objective::Worst, files: job.files.clone(), ..*job };
        Tune { job, ranges, candidates: 300, passes: 1, earlier: None, on_pass: &|_| () }.run().unwrap().0
    });
    let (last, confirmed) = (report.stages.last().unwrap().best.0, report.confirmation.as_ref().unwrap().score.0);
    assert!(confirmed < 70.0 && (last - confirmed).abs() < 12.0, "{report:?}");
}

/// Cancels when progress has been reported so often.
fn stopped_after<T: Send>(reports: usize, text: &str, work: impl FnOnce(&Job<'_>) -> T + Send) -> T {
    let (cancelled, count) = (AtomicBool::new(false), AtomicUsize::new(0));
    let progress = |_, _| cancelled.store(count.fetch_add(1, Ordering::Relaxed) >= reports, Ordering::Relaxed);
    with_job(text, &[DUCK], 100_000_000, JobControl { cancelled: &cancelled, progress: &progress }, work)
}

#[test]
fn a_search_that_is_stopped_confirms_its_best_so_far() {
    let found = stopped_after(12, &STONE.replace("add #", "add.a #"), |job| improve(job, Aim::Anything).unwrap());
    assert!(found.interrupted && found.confirmed, "{found:?}");
    let ranges = &["step=4..76:4".parse().unwrap()];
    let tune = |job: &Job<'_>| {
        Tune { job, ranges, candidates: 300, passes: 2, earlier: None, on_pass: &|_| () }.run().unwrap().0
    };
    let report = stopped_after(1, &STONE.replace("12", "40"), tune);
    assert!(report.interrupted && report.confirmed && report.constants[0].new != Value::Number(40), "{report:?}");
}

#[test]
fn every_part_joins_a_warrior_and_keeps_its_claims() {
    let stones = [
        ";redcode-94\nadd #3044, 3\nmov 2, @2\njmp -2\ndat #0, #0",
        ";redcode-94\r\n\tORG go\r\nwipe\tDAT 0, 0\r\ngo\r\n\tADD #3044, wipe\r\n\tMOV wipe, @wipe\r\n\tJMP go\r\n\tEND\r\n",
        ";redcode-88\nbomb dat #0, #0\ntop add #3044, bomb\nmov bomb, @bomb\njmp top\nend top\n",
    ];
    for (text, part) in stones.into_iter().flat_map(|text| parts::ALL.iter().map(move |part| (text, part))) {
        let found =
            with_job(text, &["dat #0"], 150, JobControl::unattended(), |job| improve(job, Aim::Part(part, None)));
        if text.contains("-88") && part.id == "sweep" {
            assert!(found.unwrap_err().to_string().contains("the '94 rules"));
            continue;
        }
        let found = found.unwrap_or_else(|error| panic!("{} in {text}: {error}", part.id));
        assert!(found.source.contains(";expect") && found.changes.len() == 1, "{}", found.source);
        assert_eq!(broken_claims(&found.source), [""; 0], "{}", found.source);
    }
}

#[test]
fn a_part_that_a_later_one_has_displaced_leaves_no_trace() {
    let stone = ";redcode-tiny\nadd #4, 3\nmov 2, @2\njmp -2\ndat #0, #0\n";
    for rounds in [8000, 11_000, 14_000] {
        let text = improved(stone, &["mov 0, 1", DUCK], rounds).source;
        assert!(
            ["door", "trail"].iter().all(|name| !text.contains(name) || text.contains(&format!("<{name}"))),
            "{text}"
        );
    }
}

#[test]
fn parts_that_are_added_on_different_days_run_in_the_right_order() {
    let mut text = STONE.replace("nano", "94").replace("12", "3044");
    for id in ["boot", "quickscan", "imps"] {
        let part = parts::Part::named(id).unwrap();
        text = with_job(&text, &["dat #0"], 150, JobControl::unattended(), |job| {
            improve(job, Aim::Part(part, None)).unwrap().source
        });
    }
    let assembly = assemble(&text, &Options::default());
    let next = |name| assembly.equ_text(name).unwrap().of(&text);
    assert_eq!(["after_scan", "after_imps", "after_boot"].map(next), ["launch", "boot", "top"]);
    assert_eq!(assembly.label_above(assembly.image.warrior.start as usize).unwrap().0, "quick");
}

#[test]
fn nearly_every_chosen_opponent_plays_on_its_hill() {
    let lines =
        Vec::from_iter(include_str!("../opponents/chosen.txt").lines().map(|line| line.split_once(' ').unwrap()));
    let fails =
        |(hill, recipe): &&(&str, &str)| opponents::build(recipe, &Options::on(Hill::named(hill).unwrap())).is_none();
    let failed = Vec::from_iter(lines.iter().filter(fails));
    assert!(lines.len() > 500 && failed.len() * 50 < lines.len(), "{failed:?}");
}
