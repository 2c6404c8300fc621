use corelab_dunk::hint::{Change, Hint, hint};
use corelab_dunk::levels;
use corelab_dunk::machine::{Instruction, Run};

use crate::{analyze, assemble, program, random_program};

// Raise this, in a release build, for a deeper check.
const DRAFTS: usize = 1;

/// What a player would do by hand. It shares nothing with the hints.
fn take(change: Change, program: &mut Vec<Instruction>) {
    let renumber = |program: &mut Vec<Instruction>, from: usize, by: i8| {
        for instruction in program {
            if let Some(line) = instruction.target().filter(|line| usize::from(*line) >= from) {
                *instruction = instruction.with_target(line.wrapping_add_signed(by));
            }
        }
    };
    match change {
        Change::Insert(line, instruction) if line == program.len() => program.push(instruction),
        Change::Insert(line, instruction) => {
            renumber(program, line, 1);
            program.insert(line, instruction);
        }
        Change::Replace(line, instruction) => program[line] = instruction,
        Change::Remove(line) => {
            program.remove(line);
            renumber(program, line + 1, -1);
        }
    }
}

/// Takes hints until the program passes, and gives it with their number. Each search stops as soon as it can.
fn follow(directives: &str, mut program: Vec<Instruction>) -> (Vec<Instruction>, usize) {
    let mut was_promised = false;
    for taken in 0..40 {
        let text = program.iter().fold(directives.to_owned(), |text, line| format!("{text}\n{line}"));
        let assembly = assemble(&text);
        let passes = program.len() <= assembly.max_lines
            && assembly.tasks.iter().all(|task| Run::of(&program, task.start).has_scored());
        match hint(&assembly, &mut || false) {
            Hint::Passes { .. } if passes => return (program, taken),
            Hint::Step { change, left } if !passes && !was_promised => {
                take(change, &mut program);
                was_promised = left == 0;
            }
            untrue => panic!("{untrue:?} for {text}"),
        }
    }
    panic!("the hints go round in circles in {directives}, by {program:?}")
}

#[test]
fn hints_lead_from_an_empty_file_to_par_a_line_at_a_time() {
    for level in levels::bundled() {
        let (program, taken) = follow(&format!(";level {}", level.id), Vec::new());
        assert_eq!((Some(program.len()), Some(taken)), (level.par, level.par), "{}", level.id);
    }
}

#[test]
fn hints_lead_from_any_program_to_one_that_passes() {
    let mut random = fastrand::Rng::with_seed(1);
    let own = ";task G1=1 G2=4 R1=3 R2=5 BB=1\n;task G1=6 G2=2 R1=3 R2=5 BB=2".to_owned();
    for directives in levels::bundled().map(|level| format!(";level {}", level.id)).chain([own]) {
        for _ in 0..DRAFTS {
            let length = random.u8(1..9);
            follow(&directives, random_program(&mut random, length));
        }
    }
    follow(";level relay", random_program(&mut random, 33));
}

#[test]
fn a_hint_keeps_the_players_own_idea() {
    // The level's own solution is `MV G2,7` and `PS`.
    let (mended, taken) = follow(";level give-and-go", program("DC\nMV G2,D1\nPS"));
    assert_eq!((mended, taken), (program("DC\nMV G2,D0\nPS"), 1));
}

#[test]
fn hints_read_well() {
    let texts = [
        ";level relay",
        ";level relay\nPS",
        ";level relay\nPS\nMV G1,6\nPS",
        ";level give-and-go\nPS",
        ";level relay\nPS\nPS\nMV G1,7\nPS",
        ";level either-hand\nGB two,G1\nMV G1,7\ntwo: MV G2,7\nshoot: PS",
        ";level either-hand\nGB 02,G1\nMV G1,7\nMV G2,7\nPS",
        ";level either-hand\nGB two,G1\nMV G1,7\nGO two\ntwo: MV G2,7\nshoot: PS",
        ";level buzzer\nGB end,7\nMV G2,4\nend:",
        ";level buzzer\nGB 99,7\nMV G1,7",
        ";level buzzer\nGB 04,7\nIC\nIC\nMV G2,4\nMV G1,7",
        ";level layup\nMV G1,7",
        ";level layup\ntop: IC\nMV G1,7",
        ";level layup\nMV G1,",
        ";level relay\n;lines 1",
        ";task G1=0 G2=1 R1=2 R2=7 BB=0",
        "PS",
    ];
    let hint = |text| analyze(text).hint().map_or_else(|reason| reason, |report| report.summary);
    insta::assert_snapshot!(texts.map(|text| format!("{}\n{}\n", text.replace('\n', " / "), hint(text))).join("\n"));
}

#[test]
fn a_search_that_is_cut_short_claims_no_proof() {
    assert_eq!(hint(&assemble(";level final\n;lines 9"), &mut || false), Hint::NoneFound { is_proved: false });
}
