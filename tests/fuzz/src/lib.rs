//! What the fuzz targets share.

use std::sync::Arc;

use corelab_analysis::Redcode;
use corelab_base::{Document, Encoding, Span};
use corelab_ide::{Language, Languages, analyze, apply_safe_fixes, reported_diagnostics};
use corelab_redcode::Options;
use serde_json::Value;

/// A small program in each language, by the extension of its file.
pub const SAMPLES: [(&str, &str); 4] = [
    ("red", "gap equ 4\ntop add #gap, bomb ; é\nn for 2\nx&n spl 1\nrof\nmov bomb, @bomb\njmp top\nbomb dat #0, #2\n"),
    ("dunk", ";task G1=4 G2=7 R1=2 R2=5 BB=4\nMV G1,03\nIC D0\nPS\nMV G2,07\n"),
    ("disco", "board\n.p.\n.#.\n.o.\nmoves\nL D D R\n"),
    ("progame", "level 2\nstart 3,6\ntarget 3,6\ninputs 0 2 2 0\n"),
];

/// With few cycles, so that the time goes to the front end and not to the `dies-alone` lint.
pub fn redcode() -> Redcode {
    let mut options = Options::default();
    options.adjustments.cycles = Some(100);
    Redcode::new(options)
}

pub fn languages() -> Languages {
    let others: [Arc<dyn Language>; 3] =
        [Arc::new(corelab_dunk::Dunk), Arc::new(corelab_grid::Disco), Arc::new(corelab_grid::ProGame)];
    Languages::new(Arc::new(redcode()), others)
}

pub fn document(bytes: &[u8]) -> Document {
    let (text, encoding) = Encoding::decode(bytes);
    Document { encoding, ..Document::from_text(&text) }
}

/// Every question that an editor can ask must have an answer, and every answer must lie within the text.
pub fn ask_everything(language: &dyn Language, bytes: &[u8]) {
    let document = document(bytes);
    let text = document.text.clone();
    let analysis = analyze(language, document.clone());
    let offset =
        text.floor_char_boundary(bytes.iter().map(|byte| usize::from(*byte)).sum::<usize>() % (text.len() + 1));
    let diagnostics = reported_diagnostics(&*analysis);
    let fixes = diagnostics.iter().flat_map(|found| found.fixes.clone()).chain(analysis.actions(Span::at(offset)));
    let edits = fixes.flat_map(|fix| fix.edits).chain(analysis.rename(offset, "fresh").unwrap_or_default());
    let mut spans: Vec<Span> = edits.map(|edit| edit.span).collect();
    spans.extend(diagnostics.iter().flat_map(|found| found.related.iter().map(|(span, _)| *span).chain([found.span])));
    spans.extend(analysis.hover(offset).map(|hover| hover.span));
    spans.extend(analysis.completions(offset).iter().map(|item| item.span));
    spans.extend(analysis.occurrences(offset).iter().map(|found| found.span));
    spans.extend(analysis.symbols().iter().map(|symbol| symbol.span));
    spans.extend(analysis.folds().iter().map(|fold| fold.span));
    spans.extend(analysis.lenses().iter().map(|lens| lens.span));
    spans.extend(analysis.inlay_hints().iter().map(|hint| Span::at(hint.offset)));
    spans.extend(analysis.selections(offset));
    assert!(spans.iter().all(|span| text.get(span.range()).is_some()), "{spans:?}");
    assert!(analysis.selections(offset).windows(2).all(|pair| pair[1].contains(pair[0])));
    assert!(analysis.semantic_tokens().windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
    analysis.signature(offset);
    apply_safe_fixes(language, document);
}

pub fn framed(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

pub fn message(value: Value) -> Vec<u8> {
    framed(value.to_string().as_bytes())
}
