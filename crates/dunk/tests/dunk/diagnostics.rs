use std::collections::BTreeSet;

use corelab_base::{Document, LineIndex, apply_edits};
use corelab_dunk::Dunk;
use corelab_ide::{Language, TopicKind, apply_safe_fixes};

use crate::{analyze, assemble, program};

const MISTAKES: &[&str] = &[
    "MV R1,3",
    "MV D0,BB",
    "MV BB,7",
    "GB BB,0",
    "MV D0,8",
    "MV 3,D0",
    "MV D3,1",
    "MV G1,-1",
    "MV G1,#7",
    "GO 100",
    "GO D0",
    "loop: GO lop",
    "GO nowhere",
    "a: GE 3,a",
    "mov g1,7",
    "MC D0,1",
    "done",
    "loop IC",
    "00 IC",
    "MV D0 G1",
    "IC D1",
    "PS G2",
    "GE 3",
    "GO 1,2",
    "MV D0,",
    "> IC",
    "// note",
    "G1: IC",
    "2a: IC",
    "a: IC\nA: GO a",
    "spare: IC",
    "00: IC\nPS\n01: DC",
    "GB D0,04",
    "GO 3\nIC\nDC\nPS",
    "GL 2,0\nGO 3\nPS",
    ";lines 1\nIC\nDC",
    ";lines many",
    ";par 1\n;par 2",
    ";level relya",
    ";level",
    ";task",
    ";task G1=0 G2=2 R1=1 R2=4",
    ";task G1=0 G2=2 R1=1 R2=9 BB=0",
    ";task G1=0 G1=2",
    ";task D0=1",
    ";task G1 0",
    ";task G1=0 G2=2 R1=2 R2=4 BB=0",
    ";task G1=0 G2=2 R1=1 R2=4 BB=1",
    ";task G1=0 G2=2 R1=1 R2=7 BB=0",
    ";task G1=0 G2=2 R1=4 R2=3 BB=0",
    ";tsak G1=0 G2=2",
    "IC ;task G1=0 G2=2",
];

#[test]
fn each_mistake_is_blamed_explained_and_where_possible_mended() {
    let mut report = String::new();
    for text in MISTAKES {
        report += &format!("{text:?}\n");
        for found in analyze(text).diagnostics() {
            report +=
                &format!("  {}[{}] {:?}: {}\n", found.severity.name(), found.code, found.span.of(text), found.message);
            report.extend(found.help.map(|help| format!("    help: {help}\n")));
            for fix in found.fixes {
                let kind = if fix.is_safe { "safe fix" } else { "suggestion" };
                report += &format!("    {kind}: {:?}\n", apply_edits(text, &fix.edits));
            }
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn the_codes_that_are_explained_are_the_codes_that_occur() {
    let found = MISTAKES.iter().flat_map(|text| analyze(text).diagnostics()).chain(assemble("").missing_task());
    let found = found.chain(analyze(";allow no-such-lint\n;level relay\n;; Level: Other\n;; task 1").diagnostics());
    let occurring: BTreeSet<_> = found.map(|found| (found.code.to_owned(), found.severity)).collect();
    let explained = Dunk.topics().into_iter().filter_map(|topic| match topic.kind {
        TopicKind::Diagnostic(severity) => Some((topic.word, severity)),
        _ => None,
    });
    assert_eq!(occurring, explained.collect());
}

#[test]
fn remarks_that_start_like_directives_are_remarks() {
    let text = "; task 2 is hard\n; lines 3 to 5 loop\n; level 2\n;tasks below\n; name the gap\nPS ;lines 0\n";
    assert_eq!(analyze(text).diagnostics(), []);
    let spaced = assemble("; TASK g1 = 0, G2=2 R1=1 R2=4 BB=0 ; why\n; lines 4\n; level Relay");
    assert_eq!((spaced.tasks.len(), spaced.max_lines, spaced.diagnostics), (3, 4, vec![]));
}

fn fixed(text: &str) -> String {
    apply_safe_fixes(&Dunk, Document::from_text(text)).0.text.to_string()
}

#[test]
fn renumbering_follows_the_lines_that_jumps_named() {
    assert_eq!(
        fixed("00: MV D0,00\nPS\n01: GB D0,04\n02: IC\n03: GO 01\n"),
        "00: MV D0,00\nPS\n02: GB 05,D0\n03: IC\n04: GO 02\n"
    );
    assert_eq!(
        fixed("00: GE 03,1\n02: IC\n03: GL 02,3\n04: GG 99,2\n"),
        "00: GE 02,1\n01: IC\n02: GL 01,3\n03: GG 99,2\n"
    );
    assert_eq!(fixed("100: IC\n110: GL 100,3\n120: GE 130,3\n"), "00: IC\n01: GL 00,3\n02: GE 03,3\n");
}

#[test]
fn renumbering_is_only_suggested_when_a_jump_is_in_doubt() {
    for (text, suggested) in [
        ("00: GE 01,1\n02: IC\n", "00: GE 01,1\n01: IC\n"),
        ("00: IC\n01: DC\n01: PS\n02: GE 01,1\n", "00: IC\n01: DC\n02: PS\n03: GE 01,1\n"),
        ("01: IC\n02: G0 01\n", "00: IC\n01: G0 01\n"),
    ] {
        assert_eq!(fixed(text), text);
        let error = analyze(text).diagnostics().into_iter().find(|found| found.code == "line-number").unwrap();
        assert_eq!(apply_edits(text, &error.fixes[0].edits), suggested);
    }
}

#[test]
fn files_as_people_save_them_give_the_clean_files_program() {
    let clean = ";task G1=0 G2=2 R1=1 R2=4 BB=0\ntop: GB top,G2 ; why\nMV G1,7\n";
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "\t"),
        clean.to_lowercase(),
        format!("\u{feff}{}\u{1a}\0\0", clean.trim_end()),
        format!("From: someone@example.org\nSubject: my program\n\n{clean}"),
    ] {
        let assembly = assemble(&text);
        assert_eq!(
            (assembly.program, assembly.tasks.len(), assembly.diagnostics),
            (Some(program(clean)), 1, vec![]),
            "{text:?}"
        );
    }
}

#[test]
fn floods_end_in_a_limit_at_their_place() {
    let task = ";task G1=0 G2=2 R1=1 R2=4 BB=0\n";
    for (text, line) in [("(".repeat(100_000), 0), ("x\n".repeat(100_000), 20_000), (task.repeat(3361), 3360)] {
        let found = analyze(&text).diagnostics();
        assert_eq!(
            (found.len(), found[0].code, LineIndex::new(&text).line_of(found[0].span.start)),
            (1, "limit", line)
        );
    }
    assert_eq!(analyze(&"IC\n".repeat(101)).diagnostics()[0].code, "too-long");
    assert_eq!(analyze(&format!("GO end\n{}end:", "IC\n".repeat(99))).diagnostics()[0].code, "out-of-range");
}
