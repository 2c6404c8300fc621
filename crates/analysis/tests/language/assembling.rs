//! The expected load files are pMARS's, except in `deliberate_differences`.

use corelab_base::Config;
use corelab_redcode::{Hill, Options, assemble};

use crate::support::{code, code_with};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(code(&text.replace(" / ", "\n")), *expected, "{text:?}");
    }
}

#[test]
fn reading_the_file() {
    check(&[
        ("From: a@b.c / dat 1 /   ;REDCODE-94 x / dat 2", "DAT.F #0, $2"),
        (";redcode / dat 1 / ;redcode / dat 2", "DAT.F #0, $1"),
        ("dat 1 / ; redcode / ;redcode94 / dat 3", "DAT.F #0, $1 / DAT.F #0, $3"),
        ("dat 1 / end / any $%! text / ;assert 0", "DAT.F #0, $1"),
        ("dat 1,\\ / 2", "DAT.F $1, $2"),
        ("top dat to\\\r\np", "DAT.F #0, $0"),
        ("dat 1\r / dat 2\rdat 3", "DAT.F #0, $1 / DAT.F #0, $2"),
        ("dat 1\0 junk / dat 2", "DAT.F #0, $1 / DAT.F #0, $2"),
    ]);
    let assembly = assemble(";author X \n;redcode\n;name one\ndat 1\nend\n; NAME two", &Options::default());
    assert_eq!((assembly.name(), assembly.author()), ("two", "X"));
}

#[test]
fn labels_and_the_start() {
    check(&[
        ("aa: bb cc:dat aa,cc", "DAT.F $0, $0"),
        ("aa dat 1 / aa dat 2 / dat aa", "DAT.F #0, $1 / DAT.F #0, $-1"),
        ("aa / aa dat 1", "DAT.F #0, $1"),
        ("dat last / last end", "DAT.F #0, $1"),
        ("org 1 / dat 0 / dat 1 / end 2", "DAT.F #0, $0 / DAT.F #0, $1 (start 1)"),
        ("org 0 / dat 0 / dat 1 / end 1", "DAT.F #0, $0 / DAT.F #0, $1 (start 1)"),
        ("dat 0 / end -1", "DAT.F #0, $0 (start 7999)"),
        ("top / pin 0 / xx equ 5 / dat 0 / dat top", "DAT.F #0, $0 / DAT.F #0, $-1"),
        ("org later", ""),
    ]);
}

#[test]
fn equ_is_text() {
    check(&[
        ("xx equ 1+2 / dat xx*3,-xx", "DAT.F $7, $1"),
        ("xx equ <1,>2 / op equ mov.x / op xx", "MOV.X <1, >2"),
        ("mm equ dat 1 / ;c / equ dat 2 / aa mm ,7 / jmp aa", "DAT.F #0, $1 / DAT.F $2, $7 / JMP.B $-2, $0"),
        ("mm equ for 2 / equ dat 1 / equ rof / mm", "DAT.F #0, $1 / DAT.F #0, $1"),
        ("dat xx / xx equ 1 / equ +2", "DAT.F #0, $1"),
        ("xx equ yy / xx equ 2 / dat yy", "DAT.F #0, $2"),
        ("mm equ ab / mov. mm 1,2", "MOV.AB $1, $2"),
        ("i for 1 / mov.i i,2 / rof", "MOV.I $1, $2"),
        ("xx equ aa / aa dat 1 / xx dat 2", "DAT.F #0, $1 / DAT.F #0, $2"),
    ]);
}

#[test]
fn loops() {
    check(&[
        ("aa ii for 2 / dat ii,aa / rof", "DAT.F $1, $0 / DAT.F $2, $-1"),
        ("ii for 1 / jj for 2 / x&ii&jj dat x0102 / rof / rof", "DAT.F #0, $1 / DAT.F #0, $0"),
        ("xx equ ii*2 / ii for 2 / dat xx / rof", "DAT.F #0, $2 / DAT.F #0, $4"),
        ("for -1 / $%! junk / end / ;assert 0 / rof / dat 1", "DAT.F #0, $1"),
        ("dat 1 / for 0 / thanks for reading / rof / dat 2", "DAT.F #0, $1"),
        ("for 0 / note: for x / rof / dat 2", "DAT.F #0, $2"),
        ("rr equ rof / for 2 / dat 1 / rr", "DAT.F #0, $1 / DAT.F #0, $1"),
        ("for 2 / dat 1", "DAT.F #0, $1"),
    ]);
}

#[test]
fn expressions() {
    check(&[
        ("dat (a=5)+1,A / dat a=a*2,z", "DAT.F $6, $5 / DAT.F $10, $0"),
        ("dat a / for (a=7)*0 / rof", "DAT.F #0, $7"),
        ("dat 0==1<2, 1||0&&0 / dat -7/2, -7%3", "DAT.F $1, $1 / DAT.F $-3, $-1"),
        ("dat *2*3,<1<2 / dat 2 > = 1, 1 2", "DAT.F *6, <1 / DAT.F $1, $12"),
        ("ii for 1 / dat 5ii / rof", "DAT.F #0, $501"),
        ("xx equ 5 / dat 1 xx", "DAT.F #0, $15"),
        ("xx equ 5 / dat xx 1", "missing-comma"),
        ("aa dat 0 / jmp 5 aa", "DAT.F #0, $0 / JMP.B $4, $0"),
        ("dat #,1", "DAT.F #0, $1"),
    ]);
}

#[test]
fn deliberate_differences() {
    check(&[
        ("\u{feff}dat\u{a0}1\rdat 2\r\x1a", "DAT.F #0, $1 / DAT.F #0, $2"),
        ("dat 1+2*3==7", "DAT.F #0, $1"),
        ("ii for 1 / dat#ii / rof", "DAT.F #0, #1"),
        ("dat 9223372036854775807", "DAT.F #0, $-193"),
        ("dat 9223372036854775807+2", "overflow"),
        ("for 65538 / dat 1 / rof", "limit"),
    ]);
}

#[test]
fn the_hill_is_the_first_that_applies() {
    let hill = |text: &str, options: &Options| assemble(text, options).hill().name;
    let plain = Options::default();
    let configured = plain.under(&Config::parse("corelab.toml".as_ref(), "hill = 'lp'".to_owned()));
    assert_eq!(hill(";redcode-NANO quiet\njmp 0", &Options::on(Hill::named("tiny").unwrap())), "tiny");
    assert_eq!(hill(";redcode-NANO quiet\njmp 0", &configured), "nano");
    assert_eq!(hill(";redcode-nano\nfor 6\njmp 0\nrof", &configured), "nano");
    assert_eq!(hill(";redcode-nano\n;assert CORESIZE==8000\njmp 0", &configured), "lp");
    assert_eq!(hill(";redcode-b\njmp 0", &configured), "94");
    assert_eq!(hill(";assert MAXPROCESSES==64\njmp 0", &plain), "mp");
    assert_eq!(hill(";redcode-94x\n;assert CORESIZE==800\njmp 0", &plain), "tiny");
    assert_eq!(hill(";assert CORESIZE==800\nfor 21\njmp 0\nrof", &plain), "tinylp");
    assert_eq!(hill(";assert CORESIZE==80\njmp 1/(CORESIZE==80)", &plain), "nano");
    assert_eq!(hill(";assert CORESIZE==123", &plain), "94");
    assert_eq!(code(";redcode-nano\ndat xx\nxx equ CORESIZE/4"), "DAT.F #0, $20");
}

#[test]
fn instruction_rules_are_errors_only_on_request() {
    let text = ";redcode-88\nmov.i 0, 1";
    assert_eq!(code(text), "MOV.I $0, $1");
    assert_eq!(code_with(text, &Options::on(Hill::named("88").unwrap())), "illegal-on-hill");
    assert_eq!(code_with(text, &Options::default().for_opponents(Hill::named("88").unwrap())), "MOV.I $0, $1");
}

#[test]
fn a_define_replaces_an_equ() {
    let mut options = Options::default();
    options.defines.push(("gap".to_owned(), "2+1".to_owned()));
    assert_eq!(code_with("gap equ 9\nfor gap-2\ndat gap\nrof", &options), "DAT.F #0, $3");
    assert_eq!(code_with("dat 0", &options), "bad-option");
}

#[test]
fn hostile_texts_meet_a_limit() {
    let doubling: String = (0..60).map(|n| format!("x{} equ x{n}+x{n}\n", n + 1)).collect();
    let empty_doubling: String = (0..60).map(|n| format!("x{} equ x{n} x{n}\n", n + 1)).collect();
    let chain: String = (0..100).map(|n| format!("x{} equ x{n}\n", n + 1)).collect();
    let texts = [
        "for 60000\nfor 60000\ndat 0\nrof\nrof".to_owned(),
        "for 60000\nfor 60000\nrof\nrof".to_owned(),
        format!("x0 equ 1\n{doubling}dat x60"),
        format!("x0 equ\n{empty_doubling}x60"),
        format!("x0 equ 1\n{chain}dat x100"),
        format!("dat {}1", "(".repeat(100_000)),
        format!("dat {}1{}", "(".repeat(65), ")".repeat(65)),
        format!("dat {}1", "-".repeat(100_000)),
        format!("dat {}1", "a=".repeat(500)),
        "for 1\n".repeat(1000),
        "\n".repeat(100_001),
    ];
    for text in texts {
        assert_eq!(code(&text), "limit", "{}", &text[..20]);
    }
}

#[test]
fn texts_just_inside_the_limits_assemble() {
    assert_eq!(code(&format!("dat {}1{}", "-(".repeat(64), ")".repeat(64))), "DAT.F #0, $1");
    assert_eq!(code(&format!("dat {}1", "-".repeat(1990))), "DAT.F #0, $1");
    assert_eq!(code(&format!("dat {}1", "1+".repeat(990))), "DAT.F #0, $991");
    assert_eq!(code(&format!("{}dat 1\n{}", "for 1\n".repeat(64), "rof\n".repeat(64))), "DAT.F #0, $1");
}
