//! Slips that pMARS passes over in silence, and those that language models often make. ` / ` stands for a line end.

use corelab_base::{Document, apply_edits};
use corelab_ide::apply_safe_fixes;

use crate::support::{codes, diagnostics, language, shown};

fn lines(text: &str) -> String {
    text.replace(" / ", "\n")
}

/// What is said about each text, and what each fix makes of it.
fn with_fixes(texts: &[&str]) -> String {
    let one = |text: &&str| {
        let text = lines(text);
        let fixes = diagnostics(&text).into_iter().flat_map(|found| found.fixes);
        let mended = fixes.map(|fix| format!("=> {}\n", apply_edits(&text, &fix.edits).replace('\n', " / ")));
        shown(&text) + &mended.collect::<String>()
    };
    texts.iter().map(one).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_second_marker_that_hides_code_is_pointed_out() {
    insta::assert_snapshot!(with_fixes(&[
        ";redcode / jmp 0 / end / Better: / ;redcode-94 / mov 0, 1 / ;redcode / dat 0",
        ";redcode / ;REDCODE-94 verbose / jmp 0",
    ]));
    for quiet in [
        ";redcode / jmp 0 / ;redcode / Thanks for reading.",
        ";redcode / jmp 0 / ; redcode / dat 0",
        ";redcode / jmp 0 / ;allow second-warrior / ;redcode / dat 0",
    ] {
        assert_eq!(codes(&lines(quiet)), [""; 0], "{quiet}");
    }
}

#[test]
fn an_empty_equ_is_named_wherever_it_is_a_number() {
    let said = |code: &str| diagnostics(&lines(&format!("step equ ; to do / jmp 0 / {code}")));
    let warned = [
        "add #step, 2",
        "add.ab step+1, 2",
        "dat 1, step*2",
        "dat 1, 5+step - 1",
        "gap equ step / add #gap, 2",
        "gap equ step+1 / dat gap",
        "end step",
        "for step+1 / dat 0 / rof",
        ";assert step+1",
    ];
    let refused = ["mov 0, step", "jmp step", "nop step", "dat 2*(step)", "for step / rof", "gap equ 1+step / dat gap"];
    for (code, is_error) in warned.map(|code| (code, false)).into_iter().chain(refused.map(|code| (code, true))) {
        let [found] = &said(code)[..] else { panic!("{code}: {:?}", said(code)) };
        assert_eq!((found.is_error(), found.code == "empty-equ"), (is_error, !is_error), "{code}");
        assert_eq!(found.help.as_deref(), Some("`step` is empty; write its value after EQU"), "{code}");
        assert!(found.fixes.is_empty(), "{code}");
    }
    for quiet in ["dat step 5", "dat step -5, step #1", "dat 5 step", "step", "step dat 1", "dat step(1+2)"] {
        assert_eq!(said(quiet), [], "{quiet}");
    }
}

#[test]
fn an_empty_equ_before_a_stray_sign_is_no_quoted_mail() {
    assert_eq!(codes(&lines("gap equ / gap> jmp 0")), ["syntax-error"]);
}

#[test]
fn an_ignored_assert_says_why() {
    insta::assert_snapshot!(with_fixes(&[
        ";assert coresize==8000 || coresize==800 / jmp 0",
        ";assert CORESIZE%step==0 / step equ 4 / jmp 0, step",
        ";assert apples+pears>1 & 1 / jmp 0",
        ";assert CORESIZE==8000 and MAXLENGTH==100 / jmp 0",
        ";assert 1/0 / jmp 0",
        ";assert / jmp 0",
    ]));
}

#[test]
fn too_few_operands_get_help_and_a_fix_where_there_is_one() {
    insta::assert_snapshot!(with_fixes(&[
        "top NOP.F ; wait / jmp top",
        "wait equ nop / wait / jmp -1",
        "jmp 0 / dat",
        "jmp",
        "spl",
        "top sub #1, count / jmz top / count dat 9",
        "top cmp 1, 2 / jmn top",
        "top djn top ; again",
        "mov 1",
        "seq",
    ]));
}

#[test]
fn a_reserved_word_as_a_name_gets_help_and_a_new_name() {
    insta::assert_snapshot!(with_fixes(&[
        "jmp end / jmp END + 1 / end: dat 0 / end",
        "jmp end / end / top dat 0 / jmp top / end",
        "top jmp end / end top / The end.",
        "jmp end / end: ; nothing follows",
        "mod equ 4 / mod_1 mod #mod, mod_1",
        "jmp 0 / sub / add #1, 2 / jmp sub",
        "mov: 0, 1",
        "pin dat 0 / pin dat 1",
        "mov 0, 1 jmp -1",
    ]));
}

#[test]
fn safe_fixes_mend_a_warrior_with_several_slips() {
    let text = lines("top jmz end, top / nop / jmp Sub / sub: jmp top / end nop / END top");
    assert_eq!(
        &*apply_safe_fixes(&language(), Document::from_text(&text)).0.text,
        lines("top jmz end_1, top / nop 0 / jmp sub_1 / sub_1: jmp top / end_1 nop 0 / END top")
    );
}
