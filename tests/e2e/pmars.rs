//! The expected outputs are pMARS 0.9.5's.

use crate::support::Sandbox;

fn sandbox() -> Sandbox {
    Sandbox::with(&[("dies", ";name A\ndat 0"), ("lives", ";name B\njmp -1+1"), ("bad", "jmp")])
}

fn pmars(sandbox: &Sandbox, words: &str) -> crate::support::Ran {
    sandbox.run(&[&["pmars"], &words.split(' ').collect::<Vec<_>>()[..]].concat())
}

#[test]
fn listings_and_results() {
    let listing =
        "Program \"B\" (length 1) by \"Anonymous\"\n\n       ORG      START\nSTART  JMP.B  $     0, $     0     \n\n";
    let cases = [
        ("-r 0 lives", listing),
        ("-b -F 4000 -c 9 -r 2 dies lives", "A by Anonymous scores 0\nB by Anonymous scores 6\nResults: 0 2 0\n"),
        ("-boF 4000 -c 9 -r 2 dies lives", "B by Anonymous scores 6\nA by Anonymous scores 0\nResults: 2 0 0\n"),
        ("lives lives -b -c 9 -= 10*W+S", "B by Anonymous scores 22\nB by Anonymous scores 22\nResults: 0 0 1\n"),
        ("-b -k -c 9 dies lives lives", "0 0 0 0 1\n4 0 1 0 0\n4 0 1 0 0\n"),
        ("-b -k -P -s 80 -l 5 -c 5 -F 5 lives lives", "0 142\n0 142\n"),
        ("-b -b -r 0 lives", listing),
    ];
    let sandbox = sandbox();
    for (words, expected) in cases {
        assert_eq!(pmars(&sandbox, words).exits(0).stdout, expected, "{words}");
    }
}

#[test]
fn exit_codes() {
    let sandbox = sandbox();
    let usage = [
        "-z lives",
        "-r0 lives",
        "-F 99 lives lives",
        "-f -F 200 lives lives",
        "-d 50 lives",
        "-P lives",
        "-= S+ lives",
        "-r",
    ];
    for words in usage {
        pmars(&sandbox, words).exits(2);
    }
    for words in ["gone", "lives bad", "-8 dies"] {
        assert_eq!(pmars(&sandbox, words).exits(3).stdout, "");
    }
    pmars(&sandbox, "-Q 1000").exits(95);
    pmars(&sandbox, "-b -r 2 -Q 2 dies lives").exits(6);
    assert!(pmars(&sandbox, "-e lives").exits(2).stderr.contains("corelab watch"));
    assert!(pmars(&sandbox, "-F abc lives").exits(2).stderr.contains("use -f"));
}

#[test]
fn options_and_warriors_come_from_files_and_standard_input() {
    let sandbox = sandbox();
    sandbox.write("hill.opt", "; the hill\r\n-bk -r 3 ; rounds\r\n-= \"W + S\" dies\r\n");
    sandbox.write("loop.opt", "-@ loop.opt");
    assert_eq!(pmars(&sandbox, "-@ hill.opt lives -c 9").exits(0).stdout, "0 0\n3 0\n");
    pmars(&sandbox, "-@ loop.opt").exits(2);
    let stream = "-bk -c 9 2- $\n;redcode\njmp 0\nend\n;redcode\ndat 0\nend\n";
    assert_eq!(sandbox.run_with_input(&["pmars", "-@", "-"], stream).exits(0).stdout, "1 0\n0 0\n");
}

#[cfg(unix)]
#[test]
fn a_binary_named_pmars_is_pmars() {
    let sandbox = sandbox();
    std::os::unix::fs::symlink(crate::support::binary(), sandbox.path("pmars")).unwrap();
    let mut command = std::process::Command::new(sandbox.path("pmars"));
    assert_eq!(
        command.args(["-bk", "dies", "lives"]).current_dir(sandbox.path("")).output().unwrap().stdout,
        b"0 0\n1 0\n"
    );
}

#[test]
fn what_arenas_pass_and_look_for_is_as_in_pmars() {
    let sandbox = Sandbox::with(&[("a.red", "mov 0, 1\n"), ("bad.red", "jmp 0\nmov.q 0, 1\njmp nowhere\n")]);
    assert_eq!(sandbox.run(&["pmars", "-A", "-b", "a.red"]).exits(0).stdout, "");
    assert_eq!(
        sandbox.run(&["pmars", "-b", "-k", "-F", "1766000000000", "a.red", "a.red"]).exits(0).stdout,
        "0 1\n0 1\n"
    );
    let said = sandbox.run(&["pmars", "bad.red"]).exits(3).stderr;
    assert_eq!(
        Vec::from_iter(said.lines().filter_map(|line| Some(line.strip_prefix("Error in line ")?.split_once(':')?.0))),
        ["2", "3"]
    );
}

#[test]
fn a_loop_may_compute_for_a_whole_lap_of_the_largest_hill() {
    let text = "next equ (t=(t*5+n*n+1)%(CORESIZE-1))\nfor CORESIZE\nfor 0*(n=n+1)*next\nrof\nrof\ndat t, n-1\n";
    let checksum = (1..=55_440_i64).fold(0, |sum, n| (sum * 5 + n * n + 1) % 55_439);
    let code = Sandbox::new().run_with_input(&["asm", "--json", "--hill", "94x", "-"], text).exits(0).json()["code"][0]
        .clone();
    assert_eq!(code, format!("DAT.F ${}, $-1", corelab_mars::signed(checksum as u32, 55_440)));
}

#[test]
fn grouping_in_an_assignment_and_pin_0_are_not_portable() {
    let found = Sandbox::new()
        .run_with_input(&["check", "--json", "-"], "pin 0\njmp 0\ndat 0, (k=9<11-4/8<6)\n")
        .json()["diagnostics"]
        .clone();
    let portability = found.as_array().unwrap().iter().filter(|found| found["code"] == "portability");
    assert_eq!(Vec::from_iter(portability.map(|found| found["line"].clone())), [1, 3]);
}

#[test]
fn more_processes_than_memory_holds_are_refused_at_once() {
    let (sandbox, most) = (Sandbox::with(&[("a.red", "spl 0\njmp -1")]), "2147483647");
    for command in [&["run", "a.red"][..], &["battle", "a.red", "a.red"]] {
        let said = sandbox.run(&[command, &["--processes", most, "--cycles", most]].concat()).exits(2).stderr;
        assert!(said.contains("lower the process limit or the cycles"), "{said}");
    }
}

#[test]
fn a_listing_fights_as_its_source_does_but_pmars_refuses_it() {
    let sandbox = Sandbox::with(&[("imp.red", ";name Imp; \"the\" first\nmov 0, 1\n"), ("idler.red", "jmp 0\n")]);
    for name in ["imp", "idler"] {
        let listing = sandbox.run(&["pmars", "-r", "0", &format!("{name}.red")]).exits(0).stdout;
        sandbox.write(&format!("hill/{name}.rc"), listing);
    }
    let battle = |first, second| sandbox.run(&["battle", "--rounds", "2", first, second]).exits(0).stdout;
    assert_eq!(battle("hill/imp.rc", "hill/idler.rc"), battle("imp.red", "idler.red"));
    sandbox.run(&["fmt", "--check", "hill"]).exits(0);
    let refusal = sandbox.run(&["pmars", "hill/imp.rc"]).exits(3);
    assert!(refusal.stdout.is_empty() && refusal.stderr.contains("Error in line 1"), "{refusal:?}");
}

#[test]
fn the_flag_for_cdb_names_our_debugger() {
    assert!(Sandbox::new().run(&["pmars", "-e", "a.red"]).exits(2).stderr.contains("`corelab debug FILE...`"));
}
