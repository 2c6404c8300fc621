//! Holds the code to docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::repository;

type Graph = BTreeMap<String, BTreeSet<String>>;

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

/// The files below a crate's `src`, by their paths from there.
fn sources(name: &str) -> Vec<(String, String)> {
    let root = repository().join("crates").join(name).join("src");
    let files =
        walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
    files.map(|file| (name(file.path()), read(file.path()))).collect()
}

#[test]
fn each_crate_uses_just_the_crates_that_the_page_says() {
    let quoted = |cell: &str| BTreeSet::from_iter(cell.split('`').skip(1).step_by(2).map(str::to_owned));
    let page = read("docs/architecture.md");
    let rows =
        page.lines().skip_while(|line| !line.starts_with("| Crate |")).skip(2).take_while(|line| line.starts_with('|'));
    let mut allowed = Graph::new();
    for cells in rows.map(|row| Vec::from_iter(row.split('|'))) {
        allowed.extend(quoted(cells[1]).into_iter().map(|name| (name, quoted(cells[3]))));
    }
    let mut used = Graph::new();
    for entry in fs::read_dir(repository().join("crates")).unwrap().map(Result::unwrap) {
        let manifest = read(entry.path().join("Cargo.toml"));
        let lines = manifest.lines().take_while(|line| *line != "[dev-dependencies]");
        let names = lines.filter_map(|line| line.strip_prefix("corelab-")?.split(['.', ' ']).next());
        used.insert(
            entry.file_name().into_string().unwrap(),
            names.filter(|name| *name != "base").map(str::to_owned).collect(),
        );
    }
    assert_eq!(used, allowed);
}

#[test]
fn no_modules_of_a_session_import_each_other_in_a_circle() {
    for name in ["lsp", "dap"] {
        let mut graph = Graph::new();
        for (path, text) in sources(name) {
            let imports = text.split("use crate::").skip(1).map(|rest| rest.split(';').next().unwrap());
            let modules = imports
                .flat_map(|import| import.strip_prefix('{').map_or(vec![import], |list| list.split(',').collect()));
            let first_word = |path: &str| path.trim().split([':', '}', '/', '.']).next().unwrap().to_owned();
            graph
                .entry(first_word(&path))
                .or_default()
                .extend(modules.map(first_word).filter(|module| *module != first_word(&path)));
        }
        assert!(graph.values().any(|imports| imports.contains("session")));
        while let Some(leaf) =
            graph.keys().find(|module| graph[*module].iter().all(|used| !graph.contains_key(used))).cloned()
        {
            graph.remove(&leaf);
        }
        assert!(graph.is_empty(), "in {name}: {graph:#?}");
    }
}

#[test]
fn a_session_tells_editors_apart_in_one_file() {
    for (name, home) in [("lsp", "clients.rs"), ("dap", "client.rs")] {
        let names_one = |text: &str| {
            let code =
                text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<String>().to_lowercase();
            ["helix", "neovim", "vscode", "vs_code", "\"hx\""].iter().any(|editor| code.contains(editor))
        };
        assert_eq!(
            Vec::from_iter(sources(name).into_iter().filter(|(_, text)| names_one(text)).map(|(path, _)| path)),
            [home]
        );
    }
}
