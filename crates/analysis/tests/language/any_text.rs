//! What holds for every text, however broken.

use corelab_base::{Document, Span, apply_edits};
use corelab_ide::apply_safe_fixes;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{analysis, code, language};

const LINES: &[&str] = &[
    "top add #gap, bomb",
    "bomb: dat #0, #0",
    "gap equ 3+4",
    "mm equ mov 0, 1",
    "equ jmp top",
    "mm",
    "n for 2",
    "for 0",
    "rof",
    "x&n dat n, x01",
    "jmp 10-2*3-1",
    "end top",
    "org 1",
    ";assert CORESIZE==800",
    ";redcode-nano",
    "mov 0 1",
    "Program \"é; top\" (length 2) by \"\"",
    "Results: 1 0 0",
    "gap equ",
    "jmz end",
    "end: nop",
    ";assert gap>top",
    "jmp 0 ; é\\",
    "djn.f -1, <gap*2",
    "",
];
const SCRAPS: &[&str] = &[
    "mov",
    "equ",
    "for",
    "rof",
    "top",
    "gap",
    "mm",
    "n",
    "a",
    "i",
    "CURLINE",
    "1",
    "0",
    " ",
    " ",
    "\t",
    "\n",
    "\r\n",
    "\r",
    ",",
    ".",
    ":",
    "&",
    "(",
    ")",
    "#",
    "<",
    ">",
    "*",
    "-",
    "=",
    "/",
    ";",
    "\\\n",
    "é",
    "😀",
    "\u{a0}",
    "\u{feff}",
    "\0",
    "\x1a",
    "&lt;",
    "−",
    "99999999999999999999",
];

fn texts() -> impl Strategy<Value = String> {
    let lines = prop::collection::vec(prop::sample::select(LINES), 0..8);
    let scraps = prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(SCRAPS)), 0..5);
    (lines, scraps).prop_map(|(lines, scraps)| {
        let mut text = lines.join("\n");
        for (place, scrap) in scraps {
            text.insert_str(text.floor_char_boundary(place.index(text.len() + 1)), scrap);
        }
        text
    })
}

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(94), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_answer_lies_within_the_text(text in texts(), cursor: prop::sample::Index) {
        let (analysis, offset) = (analysis(&text), text.floor_char_boundary(cursor.index(text.len() + 1)));
        let diagnostics = analysis.diagnostics();
        let fixes = diagnostics.iter().flat_map(|found| found.fixes.clone()).chain(analysis.actions(Span::at(offset)));
        let edits = fixes.flat_map(|fix| fix.edits).chain(analysis.rename(offset, "fresh").unwrap_or_default());
        let mut spans: Vec<Span> = edits.map(|edit| edit.span).collect();
        spans.extend(diagnostics.iter().flat_map(|found| found.related.iter().map(|(span, _)| *span).chain([found.span])));
        spans.extend(analysis.hover(offset).map(|hover| hover.span));
        spans.extend(analysis.completions(offset).iter().map(|item| item.span));
        spans.extend(analysis.occurrences(offset).iter().map(|found| found.span));
        spans.extend(analysis.symbols().iter().map(|symbol| symbol.span));
        spans.extend(analysis.folds().iter().map(|fold| fold.span));
        spans.extend(analysis.inlay_hints().iter().map(|hint| Span::at(hint.offset)));
        spans.extend(analysis.selections(offset));
        prop_assert!(spans.iter().all(|span| text.get(span.range()).is_some()), "{spans:?}");
        prop_assert!(analysis.selections(offset).windows(2).all(|pair| pair[1].contains(pair[0])));
        prop_assert!(analysis.semantic_tokens().windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
        prop_assert!(analysis.signature(offset).is_none_or(|found| found.active < found.parameters.len()));
    }

    #[test]
    fn no_hint_stands_inside_a_line(text in texts()) {
        for hint in analysis(&text).inlay_hints() {
            let (before, after) = text.split_at(hint.offset);
            let starts_line = before.is_empty() || before.ends_with(['\r', '\n']);
            let ends_line = after.is_empty() || after.starts_with(['\r', '\n']);
            prop_assert!(starts_line || ends_line, "{hint:?}");
        }
    }

    #[test]
    fn formatting_keeps_the_code_and_is_idempotent(text in texts()) {
        let Ok(edits) = analysis(&text).format() else {
            prop_assert!(analysis(&text).diagnostics().iter().any(|found| found.is_error()), "it refused a sound text");
            return Ok(());
        };
        let formatted = apply_edits(&text, &edits);
        prop_assert_eq!(code(&formatted), code(&text));
        prop_assert_eq!(analysis(&formatted).format(), Ok(Vec::new()));
    }

    #[test]
    fn safe_fixes_converge_and_keep_a_sound_warrior(text in texts()) {
        let (fixed, _) = apply_safe_fixes(&language(), Document::from_text(&text));
        if analysis(&text).diagnostics().iter().all(|found| !found.is_error()) {
            prop_assert_eq!(code(&fixed.text), code(&text));
        }
        prop_assert_eq!(apply_safe_fixes(&language(), fixed).1, 0);
    }
}
