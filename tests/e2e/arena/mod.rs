//! The commands that play matches. Most tests use the nano hill, whose rounds are short.

mod battle;
mod bench;
mod challenge;
mod evolve;
mod improve;
mod kept_hill;
mod kill;
mod luck;
mod placements;
mod population;
mod rankings;
mod tournament;
mod tune;

use crate::support::{Ran, Sandbox};

const BOMBER: &str = "\
;redcode-nano
;name Bomber
step    equ 40 ; far too coarse
top     add #step, bomb
        mov bomb, @bomb
        jmp top
bomb    dat #0, #0
";

/// It kills itself in every round after its first loss, so a match goes well or badly as a whole.
const STUBBORN: &str = ";redcode-nano\n;name Stubborn\nldp.ab #0, #0\njmz 3, -1\nmov -9, <-9\njmp -1\n";

fn warriors() -> Sandbox {
    Sandbox::with(&[
        ("bomber.red", BOMBER),
        ("fine.red", &BOMBER.replace("40", "12").replace("Bomber", "Fine")),
        ("hill/duck.red", ";redcode-nano\n;name Duck\ntop nop 0\nnop 0\nnop 0\njmp top\n"),
        ("hill/imp.red", ";redcode-nano\n;name Imp\nmov 0, 1\n"),
        ("hill/sweeper.red", ";redcode-nano\n;name Sweeper\ntop mov 2, <2\njmp top\ndat 0, -3\n"),
        ("broken.red", ";redcode-nano\njmp 0\nmvo 0, 1\n"),
    ])
}

/// The words of `line` are the arguments.
fn run(sandbox: &Sandbox, line: &str) -> Ran {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

#[track_caller]
fn refuses(sandbox: &Sandbox, line: &str, code: i32, reason: &str) {
    let ran = run(sandbox, line).exits(code);
    assert!(ran.stderr.contains(reason), "`{line}` said: {}", ran.stderr);
}
