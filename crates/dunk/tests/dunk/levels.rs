use corelab_dunk::machine::Run;
use corelab_dunk::solve::{Answer, solve};
use corelab_dunk::{assemble, levels};

use crate::program;

/// For the levels whose par is too long to search for in a test.
fn reference_solution(level: &str) -> &'static str {
    match level {
        "switch" => "MV D0,R1 / GG far,R2 / MV D0,R2 / far: DC / MV G2,D0 / PS / MV G1,7 / PS",
        "loose-ball" => {
            "MV D0,4 / GB next,D0 / run: GB two,G1 / MV G1,D0 / GO pass / two: MV G2,D0 / pass: PS \
             / next: MV D0,7 / GB run,4"
        }
        "scout" => {
            "MV D0,R2 / DC / GG 04,G2 / MV G2,02 / GB 06,G1 / MV G1,D0 / GE 10,R1 \
             / PS / MV D0,04 / GB 05,G2 / MV G2,07 / PS"
        }
        "press" => {
            "MV D0,R2 / DC / GB 05,G1 / MV G1,D0 / GO 06 / MV G2,03 / PS \
             / GE 01,03 / GB 03,03 / MV G2,07 / PS"
        }
        "final" => {
            "MV D0,R2 / GG 06,03 / GL 05,G1 / DC / MV G1,D0 / PS / GB 10,07 \
             / GB 03,G2 / MV G2,07 / PS"
        }
        _ => panic!("{level} needs a reference solution"),
    }
}

#[expect(clippy::disallowed_methods, reason = "it compares the bundled levels with their folder")]
#[test]
fn every_level_file_is_bundled_and_can_be_passed_at_par() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap().count();
    assert_eq!(levels::bundled().count(), files);
    for level in levels::bundled() {
        let par = level.par.unwrap();
        let solution = if par <= 6 {
            let Answer::Solved { program, at_least } = solve(&level.tasks, &[], par, &mut |_| true) else { panic!() };
            assert_eq!(at_least, par, "{} can be passed under par", level.id);
            program
        } else {
            program(&reference_solution(&level.id).replace(" / ", "\n"))
        };
        assert!(level.tasks.iter().all(|task| Run::of(&solution, *task).has_scored()), "{}", level.id);
        assert!(solution.len() == par && par <= level.max_lines && !level.description.is_empty(), "{}", level.id);
    }
}

#[test]
fn a_level_file_is_found_beside_the_program_and_its_mistakes_are_placed() {
    let with_level = |level: &str| {
        let files = corelab_source::MemoryFiles::with([("/w/my level.dunk", level)]);
        assemble(";lines 9\n;level my level.dunk\nIC", Some("/w/main.dunk".as_ref()), &files)
    };
    let good = with_level(";name Mine\n;lines 3\n;par 2\n;task G1=0 G2=2 R1=1 R2=4 BB=0\nunfinished solution");
    assert_eq!((good.tasks.len(), good.max_lines, good.par, good.diagnostics), (1, 3, Some(2), vec![]));
    for (level, message) in [
        ("\n;task G1=9", "in the level `my level.dunk`, line 2: `9` is not a position from 0 to 7"),
        (
            ";level my level.dunk",
            "in the level `my level.dunk`, line 1: a level cannot take its tasks from another level",
        ),
        ("IC", "the level `my level.dunk` has no `;task` line"),
    ] {
        assert_eq!(with_level(level).diagnostics[0].message, message);
    }
}
