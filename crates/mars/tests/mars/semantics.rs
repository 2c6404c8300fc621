//! Single instructions, against recorded runs of pMARS 0.9.5.

use corelab_mars::Settings;

use crate::{game, instruction};

#[track_caller]
fn check_with(settings: Settings, code: &str, steps: usize, cells: &[(u32, &str)], queue: &[u32]) {
    let mut round = game(settings, &[code]).round(1);
    for _ in 0..steps {
        assert!(round.step(&mut ()));
    }
    for &(address, expected) in cells {
        assert_eq!(round.cell(address), instruction(expected, 8000), "at {address}");
    }
    assert_eq!(round.processes(0), &queue);
}

#[track_caller]
fn check(code: &str, cells: &[(u32, &str)], queue: &[u32]) {
    check_with(Settings::STANDARD, code, 1, cells, queue);
}

#[test]
fn the_a_copy_misses_its_own_increment() {
    check("mov.i }0, $1", &[(0, "mov.i }1, $1"), (1, "mov.i }0, $1")], &[1]);
    check("mov.i $1, <1; dat.f $7, $3", &[(1, "dat.f $7, $2"), (3, "dat.f $7, $3")], &[1]);
    check("add.ab #5, >1; dat.f $0, $0", &[(1, "dat.f $0, $5")], &[1]);
}

#[test]
fn an_immediate_b_operand_sees_what_a_changed() {
    check("add.a }0, #5", &[(0, "add.a }1, #5")], &[1]);
    check("jmz.b <0, #1", &[(0, "jmz.b <0, #0")], &[0]);
}

#[test]
fn a_division_by_zero_kills_but_writes_the_other_half() {
    check("div.f $1, $2; dat.f $0, $2; dat.f $9, $9", &[(2, "dat.f $9, $4")], &[]);
    check("mod.x $1, $2; dat.f $4, $0; dat.f $9, $9", &[(2, "dat.f $9, $1")], &[]);
    check("div.ab #2, $1; dat.f $0, $-2", &[(1, "dat.f $0, $3999")], &[1]);
}

#[test]
fn conditions_on_both_fields() {
    check("jmz.f $5, $1; dat.f $0, $1", &[], &[1]);
    check("jmn.f $5, $1; dat.f $0, $1", &[], &[5]);
    check("djn.f $5, $1; dat.f $1, $2", &[(1, "dat.f $0, $1")], &[5]);
    check("djn.b $5, >1; dat.f $0, $0", &[(1, "dat.f $0, $0")], &[5]);
    check("slt.f $1, $2; dat.f $1, $5; dat.f $2, $5", &[], &[1]);
    check("slt.x $1, $2; dat.f $1, $7; dat.f $8, $2", &[], &[2]);
    check("seq.i $1, $2; cmp.i $0, $0; seq.i $0, $0", &[], &[1]);
}

#[test]
fn a_full_queue_takes_only_the_next_address() {
    check("spl.b $5, $0", &[], &[1, 5]);
    check_with(Settings { max_processes: 1, ..Settings::STANDARD }, "spl.b $5, <3", 1, &[(3, "dat.f $0, $-1")], &[1]);
}

#[test]
fn pspace_indexes_wrap_round() {
    check("ldp.ab #0, $1", &[(1, "dat.f $0, $-1")], &[1]);
    check_with(Settings::STANDARD, "stp.ab #9, #500; ldp.ab #0, $1", 2, &[(2, "dat.f $0, $9")], &[2]);
}

#[test]
fn limits_fold_offsets_round_the_running_instruction() {
    let writes = Settings { write_limit: Some(100), ..Settings::STANDARD };
    check_with(writes, "mov.i $0, $60", 1, &[(60, "dat.f $0, $0"), (7960, "mov.i $0, $60")], &[1]);
    check_with(writes, "mov.i $0, $50", 1, &[(50, "mov.i $0, $50")], &[1]);
    check_with(Settings { read_limit: Some(100), ..Settings::STANDARD }, "jmp.b $60, $0", 1, &[], &[7960]);
}
