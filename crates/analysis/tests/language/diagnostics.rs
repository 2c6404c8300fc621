use corelab_base::{Document, apply_edits};
use corelab_ide::{Language, TopicKind, apply_safe_fixes};

use crate::support::{code, codes, diagnostics, editor_codes, language, shown};

fn all_shown(texts: &[&str]) -> String {
    texts.iter().map(|text| shown(&text.replace(" / ", "\n"))).collect::<Vec<_>>().join("\n")
}

/// The texts before and after in each code's documentation.
fn documented_examples() -> Vec<(String, String, String)> {
    let topics = language().topics().into_iter().filter(|topic| matches!(topic.kind, TopicKind::Diagnostic(_)));
    let example = |topic: corelab_ide::Topic| {
        let mut blocks = topic.details.split("```redcode\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        Some((topic.word.clone(), blocks.next()?.to_owned(), blocks.next()?.to_owned()))
    };
    topics.filter_map(example).collect()
}

#[test]
fn each_documented_example_gets_its_diagnostic_and_the_mended_one_does_not() {
    let examples = documented_examples();
    assert!(examples.len() > 30);
    for (code, before, after) in &examples {
        assert!(editor_codes(before).contains(&code.as_str()), "{code}: {}", shown(before));
        assert!(!editor_codes(after).contains(&code.as_str()), "{code}: {}", shown(after));
        assert!(diagnostics(after).iter().all(|found| !found.is_error()), "{code}: {}", shown(after));
    }
    insta::assert_snapshot!(examples.iter().map(|(_, before, _)| shown(before)).collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_examples_of_the_vocabulary_assemble() {
    for topic in language()
        .topics()
        .iter()
        .filter(|topic| !matches!(topic.kind, TopicKind::Diagnostic(_) | TopicKind::Target("hill") | TopicKind::Term))
    {
        let example = topic.details.split("```redcode\n").nth(1).unwrap().split("```").next().unwrap();
        assert!(diagnostics(example).iter().all(|found| !found.is_error()), "{}", shown(example));
    }
}

#[test]
fn one_mistake_gives_one_error() {
    let texts = [
        "top mvo bomb, @top / jmp top / bomb dat 0",
        "gap equ 4 / top mvo gap, 1 / jmp top",
        "top movi 0, 1 / jmp top",
        "top xyzzy 0, 1 / jmp top",
        "gap eq 4 / jmp gap",
        "gap = 4 / jmp gap",
        "fro 2 / jmp 0 / rof",
        "top : jmp top",
        "sub jmp sub / jmp sub",
        "end: jmp 0 / jmp end",
        "for 3 / jmp nowhere / rof / jmp nowhere",
        "ii for 3 / jmp cell&ii / rof",
        "for later / jmp 0 / rof / later equ 2",
        "top for 1 / jmp 0 / rof / jmp top",
        "jmp last / last",
        "jmp gone / end / gone dat 0",
        "gap equ 1+ / jmp gap / jmp gap",
        "gap equ #1 / jmp -gap",
        "aa equ bb / bb equ aa / jmp aa / jmp bb",
        "mm equ mvo 0, 1 / mm / mm",
        "mov 0, 1 copy it on",
        "mov.q 0, 1",
        "mov. 0, 1",
        "mov.",
        "mov 0,, 1",
        "mov 0, 1, 2",
        "mov (0, 1",
        "mov 0x10, 1",
        "mov 1.5, 1",
        "jmp 1,",
        "CORESIZE equ 8000 / jmp 0",
        "for 2 / gap equ 1 / rof / jmp gap",
        "From: someone@example.org / jmp 0",
        "1 jmp 0",
        "> jmp 0 / > ;name Quoted / > dat 0",
        "jmp \u{2212}1",
        "ii for 2 / x&amp;ii jmp 0 / rof",
        ";assert CORESIZE &gt;= 8000 / jmp 0",
        ";assert CORESIZE==8000 & MAXLENGTH==100 / jmp 0",
        "gap equ (2667 / jmp (gap+1) / jmp (gap*3)",
        "gap equ 2667) / jmp (gap+1) / jmp (gap*3)",
        "topmov 0, 1 / jmp top",
        "my-top mov 0, 1 / jmp my-top",
        "mov,0,1",
        ";assert CORESIZE==80 / for 6 / jmp 0 / rof",
    ];
    for text in texts {
        let text = text.replace(" / ", "\n");
        assert_eq!(diagnostics(&text).iter().filter(|found| found.is_error()).count(), 1, "{}", shown(&text));
    }
    insta::assert_snapshot!(all_shown(&texts));
}

/// What each fix of the only error makes of the text. Each must leave no error.
fn offers(text: &str) -> Vec<String> {
    let errors = |text: &str| diagnostics(text).into_iter().filter(|found| found.is_error()).collect::<Vec<_>>();
    let text = text.replace(" / ", "\n");
    let [error] = &errors(&text)[..] else { panic!("{}", shown(&text)) };
    let mended = error.fixes.iter().map(|fix| apply_edits(&text, &fix.edits));
    let checked = mended.inspect(|mended| assert!(errors(mended).is_empty(), "{}", shown(mended)));
    checked.map(|mended| mended.replace('\n', " / ")).collect()
}

#[test]
fn a_letter_after_an_opcode_is_a_modifier_only_where_one_matters() {
    assert_eq!(offers("bomb data #0, #0"), ["bomb dat #0, #0"]);
    assert_eq!(offers("top JMPF -1"), ["top JMP -1"]);
    assert_eq!(offers("top movi 0, 1"), ["top mov.i 0, 1"]);
}

#[test]
fn an_undefined_name_can_be_defined_as_what_its_place_suggests() {
    assert_eq!(
        offers(";name X / mov bomb, 9 / end"),
        [";name X / mov bomb, 9 / bomb    dat     #0, #0 / end", ";name X / bomb    equ     1 / mov bomb, 9 / end"]
    );
    assert_eq!(
        offers("dat 0 /     nop 0 / jmp again"),
        ["dat 0 / again nop 0 / jmp again", "dat 0 /     nop 0 / jmp again / again   jmp     0"]
    );
    assert_eq!(offers("ADD #stride, 1")[0], "stride  EQU     1 / ADD #stride, 1");
    assert_eq!(offers("for times / nop 0 / rof"), ["times   equ     1 / for times / nop 0 / rof"]);
    assert_eq!(offers("for 2 / jmp @there / rof")[0], "for 2 / jmp @there / rof / there   dat     #0, #0");
    assert_eq!(
        offers("mm equ nop 0 / equ nop bomb / mm")[0],
        "mm equ nop 0 / equ nop bomb / mm / bomb    dat     #0, #0"
    );
    assert_eq!(
        offers(";redcode-88\r / mov bomb, 9\r / ")[0],
        ";redcode-88\r / mov bomb, 9\r / bomb    dat     #0, #0\r / "
    );
    assert_eq!(offers("bomb mov bomp, 9")[0], "bomb mov bomb, 9");
}

#[test]
fn no_definition_is_offered_that_could_not_work() {
    assert_eq!(offers(";redcode-nano / for 5 / mov bomb, 9 / rof").len(), 1, "the warrior has no room for a DAT");
    assert!(offers("ii for 2 / jmp cell&ii / rof").is_empty());
}

#[test]
fn one_mistake_hides_no_other() {
    assert_eq!(
        code("mvo nowhere, 1\nmov 1+, (2\nmov gone 1\nfor bad\njmp 1/0\nrof"),
        "unknown-opcode undefined-name syntax-error syntax-error undefined-name missing-comma undefined-name division-by-zero"
    );
}

#[test]
fn lints_leave_good_warriors_alone() {
    let quiet = [
        "gap equ 3+4 / jmp 0, gap+2",
        "gap equ 3*4 / jmp 0, 2*gap",
        "gap equ 4000+8000 / jmp 0, -gap",
        "jmp 0, (n=2)*n",
        "top / jmp 0",
        "move / jmp move",
        "top ii for 2 / jmp top / rof",
        "jmp 1 - 1",
        "jmp 0, 5 -1",
        "jmp 0 / for 0 / thanks, for reading / rof / dat 1, 1",
        "jmp 0 / for 0 / for 2 / dat 0 / rof / rof / dat 1, 1",
        "jmp 0 / for 0 / thanks for reading / rof / end",
        "jmp 0, 10+2*3+1",
        "jmp 0 ; art \\ / ; more art",
        "mov.i#1, 1",
        "jmp 0 / mov.i #0, 2667 / mov.i #0, 2668 / mov.i #1, 5",
        "jmp x ;allow implicit-register",
        ";allow\timplicit-register / ;allow dies-alone / nop x",
        ";assert this & that / jmp 0",
    ];
    for text in quiet {
        let text = text.replace(" / ", "\n");
        assert!(diagnostics(&text).iter().all(|found| found.severity.name() == "hint"), "{}", shown(&text));
    }
}

#[test]
fn only_a_named_positive_constant_in_djn_may_lack_its_hash() {
    let mended = |text: &str| {
        let text = text.replace(" / ", "\n");
        let found = diagnostics(&text);
        assert!(found.iter().all(|found| !found.is_error()), "{}", shown(&text));
        let hint = found.iter().find(|found| found.code == "count-as-address")?;
        Some(apply_edits(&text, &hint.fixes[0].edits).replace('\n', " / "))
    };
    for expected in [
        "top djn top, #times / times equ 12",
        "times equ CORESIZE/4 / top djn.b top, #2*times-1",
        "times equ 12 / again equ djn 0, #times / again / again",
    ] {
        assert_eq!(mended(&expected.replace('#', "")).as_deref(), Some(expected));
    }
    for quiet in [
        "times equ 12 / djn 0, $times",
        "times equ 12 / djn 0, -times",
        "times equ 12 / djn.f 0, times",
        "times equ 12 / jmz 0, times",
        "gap equ 12 / top djn top, top+gap",
        "gate equ top+12 / top djn top, gate",
        "gate equ 12-CURLINE / djn 0, gate",
        "djn 0, 12",
        "again equ djn 0, 12 / again",
    ] {
        assert_eq!(mended(quiet), None, "{quiet}");
    }
}

#[test]
fn portability_warnings() {
    insta::assert_snapshot!(all_shown(&[
        "jmp 0, 1+2*3==7",
        "jmp 0, 97<13*3<7",
        "gap equ 10-2*3 / jmp 0, gap+1",
        "jmp 0 ; art \\ / dat 1, 1",
        "ii for 1 / jmp#ii / rof",
        "\u{feff}jmp 0",
        "jmp\u{a0}0,\u{a0}1",
        "jmp 0 / \x1a",
    ]));
    assert_eq!(codes("jmp 0\rdat 0\r"), ["portability"]);
    assert_eq!(codes(&format!("jmp 0 ;{}", "-".repeat(260))), ["portability"]);
}

#[test]
fn safe_fixes_mend_or_keep_the_code() {
    let cases = [
        ("mov 0 1", "mov 0, 1"),
        ("top : jmp top", "top: jmp top"),
        ("mov.i0, 1", "mov.i 0, 1"),
        ("jmp \u{2013}0, &lt;5", "jmp -0, <5"),
        ("> ;redcode\n> jmp 0\n>\n", ";redcode\njmp 0\n\n"),
        ("jmp 0, 100-2*3-4*5-1", "jmp 0, 100-(2*3)-(4*5)-1"),
        ("jmp\u{a0}0 ; \\\ndat 0\n\x1a", "jmp 0 ; \\ ;\ndat 0\n"),
        // These are guesses, or would change the code.
        ("mvo 0, 1", "mvo 0, 1"),
        ("jmp 0\n> ;redcode\n> dat 0", "jmp 0\n> ;redcode\n> dat 0"),
        ("mov 1 -2 -3", "mov 1 -2 -3"),
        ("gap equ 3+4\njmp 0, gap*2", "gap equ 3+4\njmp 0, gap*2"),
    ];
    for (before, after) in cases {
        assert_eq!(&*apply_safe_fixes(&language(), Document::from_text(before)).0.text, after);
    }
}
