use corelab_base::{Document, Edit, apply_edits};

use crate::{Language, analyze, reported_diagnostics};

/// One fix can uncover the next, and each pass sees a limited number of diagnostics.
const MAX_PASSES: usize = 20;

/// The document after all of its safe fixes, and how many they were.
pub fn apply_safe_fixes(language: &dyn Language, mut document: Document) -> (Document, usize) {
    let mut applied = 0;
    for _ in 0..MAX_PASSES {
        let diagnostics = reported_diagnostics(&*analyze(language, document.clone()));
        let mut edits: Vec<Edit> = Vec::new();
        for fix in diagnostics.iter().filter_map(|diagnostic| diagnostic.fixes.iter().find(|fix| fix.is_safe)) {
            if !fix.edits.iter().any(|new| edits.iter().any(|taken| taken.span.meets(new.span))) {
                edits.extend_from_slice(&fix.edits);
                applied += 1;
            }
        }
        if edits.is_empty() {
            break;
        }
        document = document.with_text(&apply_edits(&document.text, &edits));
    }
    (document, applied)
}
