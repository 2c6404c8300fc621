use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelab_base::{Files, Inputs, MemoryFiles, Overlay, Recorder};

fn saved() -> Arc<MemoryFiles> {
    Arc::new(MemoryFiles::with([("w/a.red", "saved"), ("w/b.RED", ""), ("w/.old/c.red", ""), ("w/d.txt", "")]))
}

fn with_buffer(saved: &Arc<MemoryFiles>, path: &str, text: &str) -> Overlay {
    let mut overlay = Overlay::new(saved.clone());
    overlay.insert(saved.identity(path.as_ref()), text.into());
    overlay
}

#[test]
fn a_buffer_hides_its_file_however_the_path_is_spelt() {
    let files = with_buffer(&saved(), "w/a.red", "typed");
    assert_eq!(files.read("/w/x/../a.red".as_ref()).unwrap().text, "typed");
}

#[test]
fn a_folder_lists_a_buffer_that_was_never_saved() {
    let files = with_buffer(&saved(), "/w/aa.red", "");
    assert_eq!(files.sources("w".as_ref(), &["red"]).files, ["w/a.red", "w/aa.red", "w/b.RED"].map(PathBuf::from));
}

#[test]
fn inputs_differ_only_when_something_that_was_asked_has_another_answer() {
    let (saved, inputs) = (saved(), Inputs::default());
    let recorder = Recorder::new(saved.clone(), inputs.clone());
    recorder.read("w/a.red".as_ref()).unwrap();
    recorder.list("w".as_ref(), &["red"]);
    assert!(!recorder.is_file("w/corelab.toml".as_ref()));

    let differ = |path, text| inputs.differ_in(&with_buffer(&saved, path, text));
    assert!(!differ("w/a.red", "saved") && !differ("w/b.RED", "never read") && !differ("w/new.txt", ""));
    assert!(differ("w/a.red", "typed") && differ("w/new.red", "") && differ("w/corelab.toml", ""));

    saved.remove("w/a.red");
    assert!(inputs.differ_at(Path::new("/w/a.red"), &*saved) && !inputs.differ_at(Path::new("/w/d.txt"), &*saved));
}
