//! `check`, `asm`, `fmt`, `run`, `explain` and the conventions that all commands share.

use std::process::Stdio;

use serde_json::json;

use crate::support::Sandbox;

const BOMBER: &str = ";name Sleepless\ntop add #4, bomb\nmov bomb, @bomb\njmp top\nbomb dat #0, #2\n";

#[test]
fn check_draws_each_diagnostic_under_its_line() {
    let long = format!("dat {}^1 ;{}\n", "1+".repeat(100), "\x1b[2J");
    let sandbox = Sandbox::with(&[
        ("a.red", "; é\n\ntop\tmvo 0, 1\n\tjmp Top\ntop dat 0\n"),
        ("b/long.RC", &long),
        ("b/notes.txt", "?"),
    ]);
    insta::assert_snapshot!(sandbox.run(&["check", "."]).exits(1).stdout.replace('\\', "/"));
}

#[test]
fn check_counts_columns_in_characters() {
    let ran = Sandbox::new().run_with_input(&["check", "--json", "-"], ";redcode-nano\njmp\u{a0}\u{a0}gone\n").exits(1);
    let report = ran.json();
    assert_eq!((&report["file"], &report["hill"]), (&json!("-"), &json!("nano")));
    let error = &report["diagnostics"][1];
    assert_eq!([&error["line"], &error["column"], &error["end_line"], &error["end_column"]], [2, 6, 2, 10]);
}

#[test]
fn exit_codes_say_whose_fault_it_is() {
    let sandbox = Sandbox::with(&[("good.red", "jmp 0"), ("warned.red", "jmp x"), ("bad.red", "jmp")]);
    sandbox.run(&["check", "good.red", "warned.red"]).exits(0);
    sandbox.run(&["check", "--deny-warnings", "warned.red"]).exits(1);
    let ran = sandbox.run(&["check", "gone.red", "bad.red"]).exits(2);
    assert!(ran.stderr.contains("cannot read gone.red") && ran.stdout.contains("missing-operand"), "{ran:?}");
    assert_eq!(sandbox.run(&["asm", "bad.red"]).exits(1).stdout, "");
    for flags in [
        ["--hill", "everest"],
        ["--core-size", "0"],
        ["--core-size", "99999999999"],
        ["--lang", "cobol"],
        ["-D", "gap"],
    ] {
        sandbox.run(&[&["run", "good.red"][..], &flags].concat()).exits(2);
    }
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let sandbox = Sandbox::with(&[("a.red", &"?\n".repeat(500))]);
    assert!(sandbox.run(&["check", "a.red"]).exits(1).stdout.contains("400 more diagnostics not shown"));
    assert!(sandbox.run(&["asm", "a.red"]).exits(1).stderr.ends_with("400 more errors not shown\n"));
}

#[test]
fn a_mistake_in_corelab_toml_stops_every_command_at_its_place() {
    let sandbox = Sandbox::with(&[("corelab.toml", "\nhil = 'nano'"), ("sub/a.red", "jmp 0")]);
    for command in ["check", "asm", "fmt", "run"] {
        let ran = sandbox.run(&[command, "sub/a.red"]).exits(1);
        assert!((ran.stdout + &ran.stderr).contains("corelab.toml:2:1"), "{command}");
    }
}

#[test]
fn the_load_file_assembles_to_itself() {
    let sandbox = Sandbox::with(&[
        ("new.red", "gap equ 1\npin 7\ndat 0\ngo mov }gap, -1\nend go"),
        ("old.red", ";redcode-88\ndat #0\ngo mov 0, 1\nend go"),
    ]);
    for (file, flags) in [("new.red", &["-D", "gap=7999"][..]), ("old.red", &["--icws88"])] {
        let load_file = sandbox.run(&[&["asm", file], flags].concat()).exits(0).stdout;
        assert_eq!(sandbox.run_with_input(&["asm", "-"], &load_file).exits(0).stdout, load_file);
    }
    let assembled = sandbox.run(&["asm", "--json", "-D", "gap=7999", "new.red"]).json();
    assert_eq!((&assembled["start"], &assembled["code"]), (&json!(1), &json!(["DAT.F #0, $0", "MOV.I }-1, $-1"])));
}

#[test]
fn run_says_who_wrote_the_fatal_cell() {
    let sandbox = Sandbox::with(&[("a.red", BOMBER)]);
    let death = json!({"address": 1, "line": 3, "written_by_line": 3, "written_at_cycle": 5996});
    assert_eq!(sandbox.run(&["run", "--json", "a.red"]).exits(0).json()["death"], death);
    let alive = sandbox.run(&["run", "--json", "--cycles", "2", "a.red"]).json();
    assert_eq!((&alive["processes"], &alive["core"]["9"]), (&json!([2]), &json!("DAT.F #0, #6")));
    assert_eq!(sandbox.run(&["run", "--json", "--core-size", "20", "a.red"]).exits(0).json()["hill"], "94");
    insta::assert_snapshot!(sandbox.run(&["run", "a.red"]).stdout);
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let sandbox =
        Sandbox::with(&[("a.red", ";name \x1b]0;x\x07\u{9b}\u{202e} and more words than controls\njmp 0\njmp 0\n")]);
    for args in [&["run"][..], &["asm"], &["asm", "--json"], &["pmars"]] {
        let ran = sandbox.run(&[args, &["a.red"]].concat()).exits(0);
        assert!(
            ran.stdout.contains("more words") && !ran.stdout.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']),
            "{ran:?}"
        );
    }
}

#[test]
fn fmt_checks_rewrites_and_filters() {
    let sandbox = Sandbox::with(&[("a.red", "jmp 0\n")]);
    assert_eq!(sandbox.run(&["fmt", "--check", "a.red"]).exits(1).stdout, "a.red is not formatted\n");
    sandbox.run(&["fmt", "."]).exits(0);
    sandbox.run(&["fmt", "--check", "a.red"]).exits(0);
    assert_eq!(sandbox.run_with_input(&["fmt", "-"], "jmp 0\n").stdout, sandbox.read("a.red"));
}

#[test]
fn explain_finds_words_as_people_type_them() {
    let sandbox = Sandbox::new();
    for (word, start) in [
        ("djn", "`DJN`"),
        ("ab", "`.AB`"),
        ("}", "`}`"),
        ("assert", "`;assert`"),
        ("mov.x", "`MOV`"),
        ("94M", "`94`"),
        ("dies-alone", "`dies-alone`"),
    ] {
        assert!(sandbox.run(&["explain", word]).exits(0).stdout.starts_with(start), "{word}");
    }
    assert!(sandbox.run(&["explain", "dies-alon"]).exits(2).stderr.contains("did you mean `dies-alone`?"));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let sandbox = Sandbox::with(&[("a.red", BOMBER)]);
    for args in [&["run", "--json", "a.red"][..], &["check", "a.red"], &["explain"], &["man"], &["pmars", "a.red"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(args).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{args:?}");
    }
}

#[test]
fn completions_and_the_man_page_know_the_commands() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(sandbox.run(&["completions", shell]).exits(0).stdout.contains("deny-warnings"), "{shell}");
    }
    assert!(sandbox.run(&["man"]).exits(0).stdout.contains(".SH \"CORELAB CHECK\""));
}
