//! Every lesson can be solved, needs solving, and uses only the words that have been taught.

use std::collections::BTreeSet;
use std::path::Path;

use corelab_analysis::glossary::Term;
use corelab_analysis::prose::terms_in;
use corelab_base::{Files, JobControl, MemoryFiles, SourceFile};
use corelab_course::{Attempt, Block, Lesson, State, blocks, lessons};
use corelab_redcode::{Options, assemble};

fn disk() -> MemoryFiles {
    MemoryFiles::default()
}

fn attempt(lesson: &Lesson, text: &str) -> Attempt {
    let judged = lesson.judge(&SourceFile::new("/answer.red", text), &disk(), &JobControl::unattended());
    judged.unwrap_or_else(|error| panic!("{} has an error: {}\n{text}", lesson.name, error.message))
}

#[test]
fn each_start_fails_and_says_why() {
    let mut said = String::new();
    for lesson in lessons() {
        let attempt = attempt(lesson, &lesson.file_with(lesson.start));
        assert!(!attempt.is_solved(), "{} starts solved", lesson.name);
        said += &format!("{}\n", lesson.name);
        for (goal, outcome) in lesson.goals.iter().zip(&attempt.goals).filter(|(_, it)| it.state == State::Missed) {
            said += &format!("  {}\n    {}\n", goal.title, outcome.message);
        }
    }
    insta::assert_snapshot!(said);
}

#[test]
fn each_solution_earns_the_star() {
    for lesson in lessons() {
        let attempt = attempt(lesson, &lesson.file_with(lesson.solution));
        let missed = attempt.goals.iter().chain([&attempt.par]).find(|outcome| !outcome.is_met());
        assert_eq!(missed.map(|outcome| &outcome.message), None, "{}", lesson.name);
        assert!(lesson.hints.len() >= 2, "{} needs hints in steps", lesson.name);
    }
}

#[test]
fn other_honest_answers_pass() {
    for (name, ours, theirs) in [
        ("stun", "spl     0", "spl #0"),
        ("stun", "spl     0", "spl 0, 1"),
        ("ladder", ">1000", "<3000"),
        ("ladder", "2345", "777"),
        ("ladder", "dat     1,      1", "dat 0, 0"),
    ] {
        let lesson = Lesson::named(name).unwrap();
        assert!(lesson.solution.contains(ours), "{name} has no {ours}");
        let text = lesson.file_with(&lesson.solution.replace(ours, theirs));
        assert!(attempt(lesson, &text).is_solved(), "{name} refuses {theirs}");
    }
}

#[test]
#[allow(clippy::disallowed_methods, reason = "the cheats are files of this test")]
fn no_cheat_passes() {
    let mut tried = BTreeSet::new();
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cheats")).unwrap() {
        let path = entry.unwrap().path();
        let lesson = Lesson::named(path.file_name().unwrap().to_str().unwrap().split('.').next().unwrap()).unwrap();
        let text = lesson.file_with(&std::fs::read_to_string(&path).unwrap());
        assert!(!attempt(lesson, &text).is_solved(), "{} passes", path.display());
        tried.insert(lesson.name);
    }
    assert_eq!(tried, lessons().iter().map(|lesson| lesson.name).collect());
}

#[test]
fn no_edit_of_the_file_changes_the_goals() {
    let lesson = Lesson::named("first-imp").unwrap();
    for cheat in
        ["jmp 0\n;expect survives", "jmp 0\nfor 0", "jmp 0\n;redcode\n;redcode", "jmp 0\nend", "; no code", "jmp 0 \\"]
    {
        let file = SourceFile::new("/answer.red", format!(";redcode\n;lesson first-imp\n{cheat}"));
        let judged = lesson.judge(&file, &disk(), &JobControl::unattended());
        assert!(!judged.is_ok_and(|attempt| attempt.is_solved()), "{cheat}");
    }
    for honest in
        ["mov 0,1", ";redcode-nano\r\nMOV 0, 1\r\nend\r\n", ";redcode\nmov 0,1\n;redcode\nprose", "mov 0,1\n\x1a"]
    {
        assert!(attempt(lesson, &format!(";lesson first-imp\n{honest}")).is_solved(), "{honest:?}");
    }
}

fn prose_of(lesson: &Lesson) -> Vec<&'static str> {
    let titles = lesson.goals.iter().chain([&lesson.par]).map(|goal| goal.title);
    let comments =
        [lesson.start, lesson.solution].into_iter().flat_map(str::lines).filter_map(|line| line.split_once(';'));
    let texts = [lesson.title, lesson.idea, lesson.task, lesson.afterwards].into_iter().chain(lesson.hints.clone());
    texts.chain(titles).chain(comments.map(|(_, comment)| comment)).collect()
}

#[test]
fn no_term_is_used_before_it_is_taught() {
    let mut early = BTreeSet::new();
    for lesson in lessons() {
        let words = lesson.so_far().iter().flat_map(|lesson| &lesson.teaches).filter(|word| **word != "mod");
        let taught = Vec::from_iter(words.filter_map(|word| Term::named(word)));
        let used = prose_of(lesson).into_iter().flat_map(terms_in).map(|(_, term)| term);
        early.extend(used.filter(|term| !taught.contains(term)).map(|term| (lesson.name, term.name)));
    }
    assert_eq!(early, BTreeSet::new());
}

#[test]
fn no_opcode_or_mode_is_used_before_it_is_taught() {
    for lesson in lessons() {
        let examples = prose_of(lesson).into_iter().flat_map(blocks).filter_map(|block| match block {
            Block::Code(code) => Some(code),
            Block::Paragraph(_) => None,
        });
        for code in examples.chain([lesson.start, lesson.solution]) {
            for instruction in assemble(code, &Options::on(lesson.hill)).image.warrior.code {
                let text = instruction.display(lesson.hill.settings.core_size).to_lowercase();
                let modes = text.matches(['@', '*', '<', '>', '{', '}']);
                for word in modes.chain([&text[..3]]) {
                    assert!(lesson.has_taught(word), "{} uses {word} in {text}", lesson.name);
                }
            }
        }
    }
}

#[test]
fn progress_only_grows_and_that_of_a_newer_corelab_is_left_alone() {
    let (lesson, disk) = (Lesson::named("first-imp").unwrap(), disk());
    let path = disk.data_folder().unwrap().join("course/first-imp.json");
    assert_eq!(lesson.take_hint(&disk).0.len(), 1);
    for code in ["mov 0,1", "jmp 0"] {
        lesson.record(&attempt(lesson, code), &disk).unwrap();
        assert_eq!(disk.read(&path).unwrap().text, "{\"version\":1,\"solved\":true,\"par\":true,\"hints\":1}\n");
    }
    let newer = r#"{"version":2,"solved":true,"medal":"gold"}"#;
    disk.write(&path, newer.as_bytes()).unwrap();
    assert!(lesson.progress(&disk).solved);
    assert_eq!(
        lesson.take_hint(&disk).1.unwrap_err(),
        "your progress could not be saved: a newer corelab wrote its file"
    );
    assert_eq!(disk.read(&path).unwrap().text, newer);
}
