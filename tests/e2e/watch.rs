//! `tests/terminal/watch` drives the command in a real terminal.

use crate::support::Sandbox;

#[test]
fn what_cannot_be_watched_is_refused_with_the_reason() {
    let dunk = ";task G1=0 G2=2 R1=4 R2=5 BB=0\nPS";
    let sandbox = Sandbox::with(&[("a.red", "jmp 0"), ("bad.red", "mvo 0, 1"), ("a.dunk", dunk)]);
    for (arguments, code, reason) in [
        ("a.red", 2, "needs a terminal"),
        ("-", 2, "cannot read a program from standard input"),
        ("none.red", 2, "cannot read none.red"),
        ("a.red a.dunk", 2, "only Redcode warriors"),
        ("a.red --speed 0", 2, "--speed"),
        ("a.red --core-size 0", 2, "core size"),
        ("a.red bad.red", 1, "bad.red:1:1"),
        ("a.dunk --task 2", 1, "task"),
    ] {
        let arguments: Vec<_> = ["watch"].into_iter().chain(arguments.split(' ')).collect();
        let ran = sandbox.run(&arguments).exits(code);
        assert!(ran.stderr.contains(reason), "{ran:?}");
    }
}
