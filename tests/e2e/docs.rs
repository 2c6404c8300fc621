//! Holds the README and the manual true.

use std::fs;
use std::path::PathBuf;

use crate::support::{Sandbox, repository};

fn files_below(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let paths = walkdir::WalkDir::new(repository().join(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    paths.filter(|path| corelab_base::Listing::wants(path, extensions)).collect()
}

fn pages() -> Vec<PathBuf> {
    let mut pages = files_below("docs", &["md"]);
    pages.push(repository().join("README.md"));
    pages
}

fn with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    for path in files_below("examples", &["red", "dunk", "disco", "progame", "toml"]) {
        sandbox.write(path.strip_prefix(repository()).unwrap().to_str().unwrap(), fs::read(&path).unwrap());
    }
    sandbox
}

/// A line `...` stands for any number of lines.
#[cfg(unix)]
fn matches(shown: &[&str], actual: &[&str]) -> bool {
    match shown {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => {
            actual.first().is_some_and(|first| first.trim_end() == line.trim_end()) && matches(rest, &actual[1..])
        }
    }
}

/// Runs a command as a user's shell would, with both streams in one.
#[cfg(unix)]
fn shell(sandbox: &Sandbox, command: &str) -> String {
    let folder = crate::support::binary().with_file_name("");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(sandbox.path(""));
    shell.envs(sandbox.command(&[]).get_envs().map(|(name, value)| (name, value.unwrap())));
    shell.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

/// A page's `console` blocks run in order, in one folder. A block whose fence names a file, as in
/// `redcode first.red`, is saved there first. A `corelab.toml` would change what all later examples print, so it lasts
/// for one `console` block.
#[cfg(unix)]
#[test]
fn the_commands_print_what_the_pages_show() {
    let mut count = 0;
    for page in pages() {
        let (text, sandbox) = (fs::read_to_string(&page).unwrap(), with_examples());
        for (fence, body) in text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            if let Some((_, name)) = fence.split_once(' ') {
                sandbox.write(name, format!("{body}\n"));
            }
            for session in format!("\n{body}").split("\n$ ").skip(1).filter(|_| fence == "console") {
                let lines: Vec<&str> = session.trim_end().lines().collect();
                let actual = shell(&sandbox, lines[0]);
                let actual_lines: Vec<&str> = actual.trim_end().lines().collect();
                assert!(matches(&lines[1..], &actual_lines), "{}: `{}` prints\n{actual}", page.display(), lines[0]);
                count += 1;
            }
            if fence == "console" {
                let _ = fs::remove_file(sandbox.path("corelab.toml"));
            }
        }
    }
    assert!(count > 10);
}

/// As GitHub makes them from a page's headings.
fn anchors(text: &str) -> Vec<String> {
    let prose = text.split("\n```").step_by(2).flat_map(str::lines);
    let headings = prose.filter_map(|line| line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' '));
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    headings.map(|heading| heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()).collect()
}

#[test]
fn links_lead_somewhere() {
    let others = ["CHANGELOG.md", "grammars/README.md"].map(|name| repository().join(name));
    let of_editors =
        fs::read_dir(repository().join("editors")).unwrap().map(|entry| entry.unwrap().path().join("README.md"));
    let mut broken = Vec::new();
    for page in pages().into_iter().chain(others).chain(of_editors.filter(|path| path.exists())) {
        let text = fs::read_to_string(&page).unwrap();
        for link in
            text.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains(':'))
        {
            let (file, anchor) = link.split_once('#').map_or((link, None), |(file, anchor)| (file, Some(anchor)));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has = |anchor: &str| anchors(&fs::read_to_string(&target).unwrap()).iter().any(|known| known == anchor);
            if !(target.exists() && anchor.is_none_or(has)) {
                broken.push(format!("{} links to {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_reference_pages_are_fresh() {
    for language in ["redcode", "dunk"] {
        let page = format!("docs/{language}-reference.md");
        let generated = Sandbox::new().run(&["explain", "--markdown", "--lang", language]).stdout;
        let is_fresh = fs::read_to_string(repository().join(&page)).is_ok_and(|text| text == generated);
        assert!(is_fresh, "run `cargo run -- explain --markdown --lang {language} > {page}`");
    }
}

#[test]
fn the_examples_have_no_errors_keep_their_claims_and_are_formatted() {
    let sandbox = with_examples();
    sandbox.run(&["check", "examples"]).exits(0);
    sandbox.run(&["fmt", "--check", "examples"]).exits(0);
    let warriors = ["late-bloomer", "lookout", "pebble", "ripple"].map(|name| format!("examples/{name}.red"));
    let tested = sandbox.run(&[&["test"], &warriors.each_ref().map(String::as_str)[..]].concat()).exits(0);
    assert_eq!(tested.stdout, "Tested 4 files: 9 passed\n");
}
