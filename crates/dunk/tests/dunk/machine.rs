use std::collections::HashSet;

use corelab_dunk::machine::Register::{BB, D0, G1};
use corelab_dunk::machine::{EndingKind, Registers, Run, all_starts};

use crate::{instructions, program, random_program};

fn run(text: &str, start: [u8; 5]) -> Run {
    Run::of(&program(text), Registers::start(start))
}

#[test]
fn the_manuals_three_examples_do_what_it_says() {
    assert_eq!(run("00: MV D0,G1", [3, 0, 5, 6, 3]).registers[D0], 3);
    assert_eq!(run("00: MV D0,G1\n01: IC\n02: MV G1,D0", [3, 0, 5, 6, 3]).registers[G1], 4);
    let search = program("00: MV D0,00\n01: GB D0,04\n02: IC\n03: GO 01");
    assert!(all_starts().all(|start| Run::of(&search, start).registers[D0] == start[BB]));
}

#[test]
fn each_ending_is_explained_and_drawn() {
    let endings = [
        ("MV G1,7", [5, 0, 1, 4, 5]),
        ("", [5, 0, 1, 4, 5]),
        ("MV G1,7", [2, 0, 6, 4, 2]),
        ("MV G1,0", [7, 1, 2, 4, 7]),
        ("PS", [0, 7, 5, 2, 0]),
        ("MV G2,R1", [2, 7, 4, 6, 2]),
        ("MV G1,4", [2, 7, 4, 6, 2]),
        ("PS\nIC\nGO 1", [0, 1, 2, 4, 0]),
    ];
    let show = |(text, start): (&str, _)| {
        format!("{text:?}\n{}\n{}\n", run(text, start).summary(|position| position + 1), run(text, start).drawing())
    };
    insta::assert_snapshot!(endings.map(show).join("\n"));
}

#[test]
fn only_the_holder_can_be_stopped_and_only_by_an_opponent() {
    assert_eq!(run("MV G2,7\nPS", [3, 0, 1, 5, 3]).outcome(), EndingKind::Scored);
    assert_eq!(run("MV G1,7", [3, 5, 1, 2, 3]).outcome(), EndingKind::Scored);
    assert_eq!(run("MV G1,G1", [7, 5, 1, 2, 7]).outcome(), EndingKind::Scored);
    assert_eq!(run("DC\nMV G1,D0\nGO 99\nPS", [3, 5, 1, 2, 3]).outcome(), EndingKind::Scored);
}

#[test]
fn running_all_starts_together_agrees_with_running_each_alone() {
    let mut random = fastrand::Rng::with_seed(1);
    let loops = ["MV D0,G1\nIC\nGO 1", "PS\nGO 0", "MV D0,G2\nGO 4\nIC\nGL 4,R1\nGB 2,D0\nDC\nGO 3", ""].map(program);
    let mut starts: Vec<_> = all_starts().chain(all_starts().take(50)).collect();
    let mut seen = HashSet::new();
    for program in (0..12).map(|_| random_program(&mut random, 6)).collect::<Vec<_>>().into_iter().chain(loops) {
        random.shuffle(&mut starts);
        for (start, run) in starts.iter().zip(Run::of_each(&program, starts.iter().copied())) {
            assert_eq!(Run::of(&program, *start), run, "{program:?} from {start:?}");
            seen.insert(run.outcome().name());
        }
    }
    assert_eq!(seen.len(), 5);
}

#[test]
fn a_start_has_an_obstacle_exactly_when_no_play_reaches_the_basket() {
    let moves_a_player = |text: &str| text == "PS" || text.starts_with("MV G") && text.contains(",0");
    let plays: Vec<_> = instructions(0).into_iter().filter(|play| moves_a_player(&play.to_string())).collect();
    let mut winning: HashSet<Registers> = all_starts().filter(|start| start[BB] == 7).collect();
    loop {
        let leads_to_a_win = |start: &Registers| {
            plays.iter().any(|play| {
                let mut court = *start;
                court.execute(*play).is_ok() && winning.contains(&court)
            })
        };
        let more: Vec<Registers> =
            all_starts().filter(|start| !winning.contains(start)).filter(leads_to_a_win).collect();
        if more.is_empty() {
            break;
        }
        winning.extend(more);
    }
    assert!(all_starts().all(|start| winning.contains(&start) == start.obstacle().is_none()));
    assert_eq!((all_starts().collect::<HashSet<_>>().len(), winning.len()), (3360, 2220));
}
