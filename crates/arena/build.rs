//! Gives each build that could play differently a name of its own, for the cache of results.

#![allow(clippy::disallowed_methods, clippy::disallowed_macros, reason = "a build script is its own host")]

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut hasher);
    // A packaged crate has no simulator beside it, but its version names that too.
    for folder in ["src", "../mars/src"].into_iter().filter(|folder| Path::new(folder).is_dir()) {
        println!("cargo::rerun-if-changed={folder}");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                std::fs::read(path)?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=CORELAB_BUILD={:x}", hasher.finish());
    Ok(())
}
