//! Folders as people really have them.

use corelab_api::Kind;
use corelab_base::Document;
use corelab_base::{Encoding, apply_edits};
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

#[cfg(unix)]
#[test]
fn a_write_sweeps_up_only_what_a_killed_run_left_long_ago() {
    let users = [".corelab-backup", ".corelab-a1B2c3", ".corelab-1f-2e.0123456789abcdef"];
    let sandbox = Sandbox::with(&[("a.red", "mov   0,1"), (users[0], "notes"), (users[1], ""), (users[2], "")]);
    let names = || {
        let entries = std::fs::read_dir(sandbox.path("")).unwrap();
        std::collections::BTreeSet::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()))
    };
    let before = names();
    // The limit on a file's size kills it at its first write.
    let script = format!("ulimit -c 0; ulimit -f 0; exec '{}' fmt a.red", crate::support::binary().display());
    std::process::Command::new("sh").args(["-c", &script]).current_dir(sandbox.path("")).output().unwrap();
    let after_the_kill = names();
    assert_eq!(after_the_kill.len(), before.len() + 1);

    sandbox.run(&["fmt", "a.red"]).exits(0);
    assert_eq!(names(), after_the_kill, "it could be a living run's");
    sandbox.write("a.red", "mov   0,1");
    after_the_kill.iter().for_each(|name| sandbox.backdate(name));
    sandbox.run(&["fmt", "a.red"]).exits(0);
    assert_eq!(names(), before);
}

#[test]
fn many_runs_can_write_in_one_folder() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for run in 0..16 {
            let (sandbox, name) = (&sandbox, format!("{run}.red"));
            scope.spawn(move || {
                for _ in 0..4 {
                    sandbox.write(&name, "jmp 0\n");
                    sandbox.run(&["fmt", &name]).exits(0);
                    assert_eq!(sandbox.read(&name), "        jmp     0\n");
                }
            });
        }
    });
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 16);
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
