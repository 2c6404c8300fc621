//! `check --mail`.

use crate::support::Sandbox;

const SOUND: &str = ";redcode-94nop\n;name Imp\n;author Me\n;assert CORESIZE==8000\nmov 0, 1\n";

/// The messages of its errors. There must be none without the flag.
fn refusals(sandbox: &Sandbox, text: impl AsRef<[u8]>) -> Vec<String> {
    sandbox.write("a.red", text);
    sandbox.run(&["check", "a.red"]).exits(0);
    let ran = sandbox.run(&["check", "--mail", "--json", "a.red"]);
    let found = ran.json()["diagnostics"].as_array().unwrap().clone();
    let errors =
        Vec::from_iter(found.iter().filter(|each| each["severity"] == "error").map(|each| each["message"].to_string()));
    ran.exits(i32::from(!errors.is_empty()));
    errors
}

#[test]
fn each_cause_is_one_error() {
    let sandbox = Sandbox::new();
    let with = |old: &str, new: &str| SOUND.replace(old, new);
    let cases = [
        (with(";redcode-94nop\n", ""), "no `;redcode` line"),
        (with("-94nop", "").replace("mov", "mov.i"), "names no hill"),
        (with(";name Imp", ";name"), "no name"),
        (with(";assert CORESIZE==8000\n", ""), "no `;assert`"),
        (with("CORESIZE==8000", "that it works"), "no `;assert`"),
        (with("CORESIZE==8000", "ROUNDS > 1"), "other rounds"),
        (with(";assert CORESIZE==8000", "many equ ROUNDS\n;assert many > 1"), "other rounds"),
        (with("8000", "800"), "an assert fails on hill 94nop"),
        (with("mov 0, 1", "ldp 0, 1\njmp 0"), "does not allow LDP"),
        (with("mov 0, 1", ""), "no instructions"),
        (with("\n", "\r"), "CR line ends"),
        (format!("\u{feff}{SOUND}"), "byte order mark"),
        (with("0, 1", "0,\u{a0}1"), "no-break space"),
        (format!("{SOUND};{}", "-".repeat(300)), "longer than 255"),
        (with("0, 1", "0, 10-2*3-3"), "groups it wrongly"),
        (with("0, 1", "0, 1+8000*8000*8000*8000"), "stalls"),
        (format!("{SOUND}for 65536\nrof"), "modulo 65,536"),
        (format!("{SOUND}open equ for 2\nopen\ndat 0\nrof"), "FOR and no ROF"),
        (format!("{SOUND}{}", "twice dat 0\n".repeat(10)), "gives up"),
    ];
    for (text, reason) in cases {
        let found = refusals(&sandbox, &text);
        assert!(matches!(&found[..], [only] if only.contains(reason)), "{text}\n{found:?}");
    }
    let utf16 = Vec::from_iter(format!("\u{feff}{SOUND}").encode_utf16().flat_map(u16::to_le_bytes));
    assert!(refusals(&sandbox, utf16)[0].contains("UTF-16"));
}

#[test]
fn what_a_hill_takes_is_no_error() {
    let sandbox = Sandbox::new();
    for text in [
        SOUND.replace('\n', "\r\n"),
        SOUND.replace("-94nop", ""),
        SOUND.replace("94nop", "94b verbose"),
        SOUND.replace("94nop", "new"),
        SOUND.replace("94nop", "94\npin 0"),
        SOUND.replace("CORESIZE==8000", "1 ; not ROUNDS"),
        SOUND.replace(";author Me", ";strategy é"),
        format!("Subject: my imp\n{SOUND}dat ROUNDS\nboth equ for 2\nequ dat 0\nequ rof\nboth\nend\nYours, Me"),
    ] {
        assert_eq!(refusals(&sandbox, &text), [""; 0], "{text}");
    }
}

#[test]
fn neither_a_comment_nor_the_configuration_silences_it() {
    let sandbox = Sandbox::with(&[("corelab.toml", "[lints]\nportability = \"off\"")]);
    assert_eq!(refusals(&sandbox, SOUND.replace("0, 1", "0, 10-2*3-3 ;allow portability")).len(), 1);
}

#[test]
fn it_says_what_to_add() {
    let sandbox = Sandbox::with(&[("bare.red", "mov 0, 1\n"), ("sound.red", SOUND)]);
    let ran = sandbox.run(&["check", "--mail", "--hill", "94", "bare.red", "sound.red"]).exits(1);
    insta::assert_snapshot!(ran.stdout);
}
