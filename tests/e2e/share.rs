//! `corelab share`, and links in `debug` and `watch`.

use crate::support::{Ran, Sandbox};

const STONE: &str = ";name Stone\n;assert 1\nstep equ 3044\nadd #step, 3\nmov 2, @2\njmp -2\ndat 0, 0\n";
const SITTER: &str = ";name Sitter é\n;assert 1\njmp 0\n";
/// It shows the warriors, where they lie, and how the round ends.
const SCRIPT: &str = "cycle\nCORESIZE\nMAXCYCLES\ntrace 2\nthread 2\ntrace 1\ncontinue\n";

fn sender() -> Sandbox {
    Sandbox::with(&[("stone.red", STONE), ("sitter.red", SITTER), ("far/stone.red", SITTER)])
}

fn share(sandbox: &Sandbox, args: &[&str]) -> String {
    sandbox.run(&[&["share"], args].concat()).exits(0).stdout.trim().to_owned()
}

fn debug(sandbox: &Sandbox, args: &[&str]) -> Ran {
    sandbox.run_with_input(&[&["debug"], args].concat(), SCRIPT)
}

/// With files of the same names, which must have no part in the battle.
fn visitor() -> Sandbox {
    Sandbox::with(&[("stone.red", "dat 0"), ("corelab.toml", "hill = \"nano\"\n")])
}

#[test]
fn a_link_opens_the_same_moment_elsewhere() {
    let (sender, visitor) = (sender(), visitor());
    let moment = ["--seed", "777", "--round", "3", "--stop-at", "40", "-D", "step=28", "--cycles", "900"];
    let every_placement = ["--hill", "nano", "--every-placement", "--round", "7"];
    for flags in [&[][..], &["--hill", "tiny"], &moment, &every_placement] {
        let args = [&["stone.red", "sitter.red"], flags].concat();
        let (sent, seen) = (debug(&sender, &args).exits(0), debug(&visitor, &[&share(&sender, &args)]).exits(0));
        assert_eq!([seen.stdout, seen.stderr], [sent.stdout, sent.stderr]);
    }
    assert_eq!(visitor.read("stone.red"), "dat 0");
}

#[test]
fn a_step_names_a_moment_between_turns_and_after_the_first_warriors_death() {
    let sender = sender();
    sender.write("brief.red", "nop 0\n");
    let cycles = |files: &[&str], step| {
        let link = share(&sender, &[files, &["--stop-at-step", step]].concat());
        visitor()
            .run_with_input(&["debug", &link], "thread 2\ncycle\n")
            .exits(0)
            .stdout
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert_eq!(["6", "7", "8"].map(|step| cycles(&["stone.red", "sitter.red"], step)), ["3", "3", "4"]);
    assert_eq!(cycles(&["brief.red", "sitter.red", "far/stone.red"], "102"), "50");
}

#[test]
fn a_hill_of_ones_own_travels_without_its_file() {
    let sender = sender();
    sender.write("corelab.toml", "hill = \"pond\"\n[hills.pond]\nbase = \"94nop\"\ncore-size = 1234\ncycles = 555\n");
    // The hill forbids LDP, which an opponent may still use.
    sender.write("guest.red", "ldp 0, 5\njmp -1\n");
    for opponent in ["sitter.red", "guest.red"] {
        let seen = debug(&visitor(), &[&share(&sender, &["stone.red", opponent])]).exits(0).stdout;
        assert!(seen.starts_with("0\n1234\n555\n"), "{seen}");
        assert_eq!(seen, debug(&sender, &["stone.red", opponent]).stdout);
    }
}

#[test]
fn files_of_one_name_stay_apart() {
    let seen = debug(&visitor(), &[&share(&sender(), &["stone.red", "far/stone.red"])]).exits(0).stdout;
    assert!(seen.contains("stone.red:4") && seen.contains("stone-2.red:3"), "{seen}");
}

#[test]
fn flags_choose_another_moment_of_a_link_but_no_other_battle() {
    let sender = sender();
    let link = share(&sender, &["stone.red", "sitter.red", "--stop-at", "40"]);
    assert!(debug(&sender, &[&link, "--stop-at", "7"]).exits(0).stdout.starts_with("7\n"));
    for more in [&["sitter.red"][..], &["--hill", "nano"], &["--seed", "500"], &["--every-placement"]] {
        assert!(
            debug(&sender, &[&[&*link], more].concat()).exits(2).stderr.contains("leave out the other files and flags")
        );
    }
    // It gets as far as the terminal.
    assert!(sender.run(&["watch", &link]).exits(2).stderr.contains("needs a terminal"));
}

#[test]
fn the_site_is_a_setting() {
    let sender = sender();
    let link = share(&sender, &["stone.red"]);
    let fragment = link.strip_prefix(corelab_share::default_site()).unwrap();
    assert_eq!(
        share(&sender, &[&link, "--site", "https://example.org/a/"]),
        format!("https://example.org/a/{fragment}")
    );
    let printed = sender.command(&["share", "stone.red"]).env("CORELAB_SITE", "https://example.net/").output().unwrap();
    assert_eq!(String::from_utf8(printed.stdout).unwrap().trim(), format!("https://example.net/{fragment}"));
}

#[test]
fn a_link_to_this_computer_comes_with_advice() {
    let said = |site| sender().run(&["share", "stone.red", "--site", site]).exits(0).stderr;
    assert!(said("http://127.0.0.1:8094/").contains("corelab watch 'LINK'") && !said("http://localhost").is_empty());
    assert_eq!(said("https://localhost.example.org/"), "");
}

#[test]
fn what_cannot_be_shared_or_opened_is_explained() {
    let sender = sender();
    sender.write("typo.red", "mvo 0, 1\n");
    sender.write("pass.dunk", "PS\n");
    let noise = (0..20_000u64).map(|n| format!("; {:x}\n", n.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20));
    sender.write("long.red", noise.collect::<String>() + SITTER);
    let link = share(&sender, &["stone.red", "sitter.red"]);
    for (args, words) in [
        (&["share", "stone.red", "typo.red"][..], "mvo"),
        (&["share", "pass.dunk"], "only Redcode warriors"),
        (&["share", "long.red"], "too large for a link"),
        (&["share", "stone.red", "--site", "example.org"], "must start with https://"),
        (&["debug", &link[..link.len() - 9]], "cut short"),
        (&["watch", &link.replace("=2.", "=3.")], "from a newer corelab"),
        (&["debug", "https://example.org/"], "not a link to a battle"),
    ] {
        let said = sender.run(args).exits(1).stderr;
        assert!(said.contains(words), "{said}");
    }
}
