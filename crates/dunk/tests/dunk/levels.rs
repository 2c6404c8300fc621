use corelab_dunk::machine::Run;
use corelab_dunk::solve::{Answer, solve};
use corelab_dunk::{assemble, levels};

use crate::program;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels");

#[expect(clippy::disallowed_methods, reason = "it compares the bundled levels with their folder")]
#[test]
fn every_level_file_is_bundled_and_holds_a_solution_at_par() {
    let files = std::fs::read_dir(FOLDER).unwrap().count();
    assert_eq!(levels::bundled().count(), files);
    for level in levels::bundled() {
        let par = level.par.unwrap();
        if par <= 6 {
            let Answer::Solved { at_least, .. } = solve(&level.tasks, &[], par, &mut |_| true) else { panic!() };
            assert_eq!(at_least, par, "{} can be passed under par", level.id);
        }
        let solution = program(&std::fs::read_to_string(format!("{FOLDER}/{}.dunk", level.id)).unwrap());
        assert!(level.tasks.iter().all(|task| Run::of(&solution, *task).has_scored()), "{}", level.id);
        assert!(solution.len() == par && par <= level.max_lines && !level.description.is_empty(), "{}", level.id);
    }
}

#[test]
fn a_level_file_is_found_beside_the_program_and_its_mistakes_are_placed() {
    let with_level = |level: &str| {
        let files = corelab_base::MemoryFiles::with([("/w/my level.dunk", level)]);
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
