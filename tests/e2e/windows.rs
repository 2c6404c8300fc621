//! Commands with Windows's paths and its shells' ways.

use crate::support::Sandbox;

#[test]
fn a_path_with_a_drive_letter_is_formatted_in_place_with_either_slash() {
    let sandbox = Sandbox::new();
    for slash in ["/", "\\"] {
        let path = sandbox.write("my wärriors/a.red", "jmp 0\r\n");
        sandbox.run(&["fmt", &path.to_str().unwrap().replace('\\', slash)]).exits(0);
        assert_eq!(sandbox.read("my wärriors/a.red"), "        jmp     0\r\n");
    }
}

#[test]
fn wildcards_are_expanded() {
    let sandbox = Sandbox::with(&[("hill/a.red", "jmp 0"), ("hill/b.red", "jmp 0"), ("hill/c.dunk", "")]);
    assert!(sandbox.run(&["check", r"hill\*.red"]).exits(0).stdout.contains("Checked 2 files"));
}

#[test]
fn a_path_of_more_than_260_characters_is_named_as_it_was_typed() {
    let (sandbox, folder) = (Sandbox::new(), "warriors/".repeat(30));
    let config = sandbox.write(&format!("{folder}corelab.toml"), "hill = 'nanno'");
    let warrior = sandbox.write(&format!("{folder}a.red"), "jmp 0");
    let said = sandbox.run(&["run", warrior.to_str().unwrap()]).exits(1).stderr;
    assert!(said.contains(config.to_str().unwrap()), "{said}");
}

#[test]
fn a_copy_named_pmars_acts_as_pmars() {
    let sandbox = Sandbox::with(&[("a.red", "dat 0"), ("b.red", "jmp 0")]);
    std::fs::copy(crate::support::binary(), sandbox.path("PMARS.EXE")).unwrap();
    let mut pmars = std::process::Command::new(sandbox.path("PMARS.EXE"));
    let output = pmars.args(["-bk", "a.red", "b.red"]).current_dir(sandbox.path("")).output().unwrap();
    assert_eq!(output.stdout, b"0 0\n1 0\n");
}
