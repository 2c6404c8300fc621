#![no_main]

use corelab_base::{Config, Document, Encoding, MemoryFiles};
use corelab_ide::{analyze, check_config};
use corelab_redcode::Project;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parse = |text| Config::parse("/corelab.toml".as_ref(), text);
    let (config, languages) = (parse(Encoding::decode(bytes).0), corelab_fuzz::languages());
    let mistakes = check_config(&config, &languages, &MemoryFiles::default());
    assert!(mistakes.iter().all(|mistake| config.text.get(mistake.span.range()).is_some()), "{mistakes:?}");

    let project = Project::of(&config);
    let again = Project::of(&parse(Project::text_with(&project.hills, project.hill)));
    assert_eq!((again.hills, again.hill), (project.hills, project.hill), "a link carries them so");

    let document = Document { config: config.into(), ..Document::from_text(corelab_fuzz::SAMPLES[0].1) };
    let analysis = analyze(&corelab_fuzz::redcode(), document);
    analysis.diagnostics();
    let _ = analysis.format();
});
