//! Folders as people really have them.

use corelab_ide::Document;
use corelab_languages::Kind;
use corelab_source::{Encoding, apply_edits};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::Sandbox;

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn formatting_keeps_every_byte_of_a_comment(body in prop::collection::vec(prop_oneof![0x21..=0xff_u8, Just(0xa0), Just(0x85)], 1..6)) {
        let comment = [b"; \xff", &body[..]].concat();
        for (kind, code) in Kind::ALL.into_iter().zip(["mov   0,1", "MV   G1,7", "moves   L", "level   2"]) {
            let (text, encoding) = Encoding::decode(&[&comment, &b"\n"[..], code.as_bytes(), &comment, b"\n"].concat());
            let edits = corelab_ide::analyze(&*kind.language(&Default::default()), Document::from_text(&text)).format().unwrap();
            let formatted = encoding.encode(&apply_edits(&text, &edits)).unwrap();
            prop_assert!(formatted.split(|byte| *byte == b'\n').take(2).all(|line| line.ends_with(&comment)), "{kind:?}");
        }
    }
}

#[test]
fn files_in_other_languages_are_named_and_left_alone() {
    let foreign = [
        ("hello.red", "Red [Title:  \"Hello\"]\nsum:   add 1 2\nprint   sum\nloop 3   [print  1]\n"),
        ("app.rc", "IDD_MAIN   DIALOG 0,0\nBEGIN\n    LTEXT   \"x\",1\nEND\n"),
        ("shell.rc", "for   f in *; do\n  echo   $f\ndone\n"),
        ("words.red", "alpha\n   beta\n"),
    ];
    for command in [&["fmt", "."][..], &["check", "--fix", "."]] {
        let sandbox = Sandbox::with(&foreign);
        sandbox.write("ours.red", "top   mov 0 1\nmov   0,1\n");
        let said = sandbox.run(command).exits(0).stderr;
        assert!(foreign.iter().all(|(name, text)| sandbox.read(name) == *text && said.contains(name)), "{said}");
        assert_ne!(sandbox.read("ours.red"), "top   mov 0 1\nmov   0,1\n");
    }
}

#[cfg(unix)]
#[test]
fn links_and_a_folder_that_cannot_be_read_are_reported_and_the_rest_goes_on() {
    let sandbox = Sandbox::with(&[("hill/a.red", "jmp 0"), ("hill/z.red", "jmp 0"), ("other/c.red", "jmp 0")]);
    std::os::unix::fs::symlink("gone.red", sandbox.path("hill/broken.red")).unwrap();
    std::os::unix::fs::symlink("../other", sandbox.path("hill/linked")).unwrap();
    // Permissions do not stop root, but a path that is too long does. It grows from the inside, as no call takes it whole.
    let (deep, outer) = (sandbox.path("hill/deep"), sandbox.path("outer"));
    std::fs::create_dir(&deep).unwrap();
    for _ in 0..20 {
        std::fs::create_dir(&outer).unwrap();
        std::fs::rename(&deep, outer.join("d".repeat(250))).unwrap();
        std::fs::rename(&outer, &deep).unwrap();
    }
    let (check, tournament) =
        (sandbox.run(&["check", "hill"]).exits(2), sandbox.run(&["tournament", "hill", "--rounds", "2"]).exits(0));
    assert!(check.stdout.contains("Checked 2 files") && tournament.stdout.starts_with("2 warriors"));
    for said in [check.stderr, tournament.stderr] {
        assert!(["broken.red", "linked", "dddd"].iter().all(|name| said.contains(name)), "{said}");
    }
}

#[test]
fn a_write_sweeps_up_after_a_kill_but_not_after_a_living_run() {
    let sandbox = Sandbox::with(&[
        ("a.red", "mov   0,1"),
        (".corelab-a1B2c3", ""),
        (".corelab-living", ""),
        (".corelab-notes", ""),
    ]);
    let living = std::fs::File::open(sandbox.path(".corelab-living")).unwrap();
    living.lock().unwrap();
    sandbox.run(&["fmt", "a.red"]).exits(0);
    assert_eq!(
        [".corelab-a1B2c3", ".corelab-living", ".corelab-notes"].map(|name| sandbox.path(name).exists()),
        [false, true, true]
    );
}

#[test]
fn a_tournament_file_may_have_blank_lines_and_a_byte_order_mark() {
    let sandbox = Sandbox::with(&[("a.red", "jmp 0"), ("b.red", "dat 0"), ("c.red", "mov 0, 1")]);
    let play = || sandbox.run(&["tournament", "--rounds", "2", "a.red", "b.red", "c.red", "-o", "out"]).exits(0);
    let clean = play().stdout;
    sandbox.write("out", format!("\u{feff}{}", sandbox.read("out").replace('\n', "\r\n\r\n")));
    let resumed = play();
    assert_eq!((resumed.stdout, resumed.stderr.trim()), (clean, "resuming with 3 pairs already played"));
}

#[test]
fn a_configuration_is_one_in_any_letter_case() {
    let sandbox = Sandbox::with(&[("corelab.TOML", "hill   = 'nanno'")]);
    assert_eq!(sandbox.run(&["check", "--json", "corelab.TOML"]).exits(1).json()["diagnostics"][0]["code"], "config");
}
