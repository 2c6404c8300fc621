#![no_main]

use corelab_base::apply_edits;
use corelab_ide::analyze;
use corelab_redcode::{Options, assemble};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let document = corelab_fuzz::document(bytes);
    for language in corelab_fuzz::languages().iter() {
        let Ok(edits) = analyze(&**language, document.clone()).format() else { continue };
        let formatted = apply_edits(&document.text, &edits);
        if language.id() == "redcode" {
            let warrior = |text| assemble(text, &Options::default()).warrior().cloned();
            assert_eq!(warrior(&formatted), warrior(&document.text));
        }
        let again = analyze(&**language, document.with_text(&formatted)).format().unwrap_or_default();
        assert_eq!(apply_edits(&formatted, &again), formatted, "{} is not idempotent", language.id());
    }
});
