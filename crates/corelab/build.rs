//! Finds the grammars and the Helix configuration that `setup` embeds.

use std::path::Path;

fn main() {
    // `assets` links to them, so that a packaged crate holds a copy. Git on Windows may check a
    // link out as a plain file, and then the repository's own folders serve.
    let root = if Path::new("assets/grammars").is_dir() { "assets" } else { "../.." };
    println!("cargo::rustc-env=CORELAB_ASSETS={root}");
    println!("cargo::rerun-if-changed=build.rs");
}
