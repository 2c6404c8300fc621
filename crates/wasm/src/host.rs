//! This instance's copy of the files, and the browser's clock.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use corelab_base::{Clock, FileError, FileKind, Files, Host, Listing, MemoryFiles, SourceFile};
use wasm_bindgen::prelude::*;

static FILES: LazyLock<MemoryFiles> = LazyLock::new(MemoryFiles::default);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn date() -> f64;

    #[wasm_bindgen(js_namespace = corelabHost, js_name = reportWrite)]
    fn report_write(path: &str, bytes: &[u8]);

    /// For a host that fetches files only when they are wanted. A listing has its extensions, with blanks between.
    #[wasm_bindgen(js_namespace = corelabHost, js_name = reportLook)]
    fn report_look(path: &str, extensions: Option<String>);
}

/// With no content, it is gone.
#[wasm_bindgen(js_name = setFile)]
pub fn set_file(path: &str, content: Option<Vec<u8>>) {
    match content {
        Some(content) => FILES.insert(path, content),
        None => FILES.remove(path),
    }
}

pub fn this_worker() -> Host {
    Host { files: Arc::new(Worker), clock: Arc::new(Worker) }
}

#[derive(Debug)]
struct Worker;

impl Worker {
    fn whole(&self, path: &Path) -> String {
        self.identity(path).to_string_lossy().into()
    }
}

impl Clock for Worker {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(now() / 1000.0)
    }

    fn date(&self) -> u64 {
        (date() / 1000.0) as u64
    }
}

impl Files for Worker {
    fn read(&self, path: &Path) -> Result<SourceFile, FileError> {
        report_look(&self.whole(path), None);
        FILES.read(path)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        report_look(&self.whole(path), None);
        FILES.kind(path)
    }

    fn list(&self, folder: &Path, extensions: &[&str]) -> Listing {
        report_look(&self.whole(folder), Some(extensions.join(" ")));
        FILES.list(folder, extensions)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        FILES.absolute(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        FILES.identity(path)
    }

    /// The other instances must learn of it.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        report_write(&self.whole(path), bytes);
        FILES.write(path, bytes)
    }

    fn cache_folder(&self) -> Option<PathBuf> {
        FILES.cache_folder()
    }
}
