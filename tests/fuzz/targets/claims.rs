#![no_main]

use std::sync::atomic::AtomicBool;

use corelab_base::Span;
use corelab_ide::{Extent, analyze};

/// It boots, so that a claim can ask about the running copy, and it uses P-space.
const WARRIOR: &str =
    ";redcode-nano\nstep equ 7\ntop mov loop, 20\nstp #3, #1\njmp 18\nloop jmp 0, <-step\nbomb dat #0, #2\n";

// Each line of the input is a claim.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let claims: String = String::from_utf8_lossy(bytes).lines().map(|line| format!(";expect {line}\n")).collect();
    let document = corelab_fuzz::document(format!("{WARRIOR}{claims}").as_bytes());
    let (text, analysis) = (document.text.clone(), analyze(&corelab_fuzz::redcode(), document));
    let study = analysis.study(Extent::Everything, &AtomicBool::new(false)).unwrap_or_default();
    let mut spans = Vec::from_iter(study.hints.iter().map(|hint| Span::at(hint.offset)));
    for found in study.diagnostics.iter().chain(&analysis.diagnostics()) {
        spans.extend(found.fixes.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span).chain([found.span]));
    }
    spans.extend(analysis.tests().iter().map(|test| test.span));
    spans.extend(analysis.semantic_tokens().iter().map(|token| token.span));
    spans.extend(analysis.completions(text.len() - 1).iter().map(|item| item.span));
    assert!(spans.iter().all(|span| text.get(span.range()).is_some()), "{spans:?}");
});
