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

pub fn pages() -> Vec<PathBuf> {
    let mut pages = files_below("docs", &["md"]);
    pages.push(repository().join("README.md"));
    pages
}

pub fn with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    for path in files_below("examples", &["red", "dunk", "disco", "progame", "toml"]) {
        sandbox.write(path.strip_prefix(repository()).unwrap().to_str().unwrap(), fs::read(&path).unwrap());
    }
    sandbox
}

/// With `CORELAB_UPDATE_DOCS=1`, a page that shows old output is written anew. Otherwise, that is a failure.
pub fn may_update() -> bool {
    std::env::var_os("CORELAB_UPDATE_DOCS").is_some_and(|value| value == "1")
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

/// The `actual` lines, with `...` in about the places where `shown` has it. Each run of lines that was shown gives way
/// to as many actual ones, from where the most words are the same.
#[cfg(unix)]
fn shortened<'a>(shown: &[&str], actual: &[&'a str]) -> Vec<&'a str> {
    let runs: Vec<&[&str]> = shown.split(|line| *line == "...").collect();
    if runs.len() == 1 {
        return actual.to_vec();
    }
    let (mut lines, mut rest) = (Vec::new(), actual);
    for (index, run) in runs.iter().enumerate() {
        let length = run.len().min(rest.len());
        let shared = |(old, new): (&&str, &&str)| {
            old.split_whitespace().filter(|word| new.split_whitespace().any(|other| other == *word)).count()
        };
        let likeness = |start: &usize| run.iter().zip(&rest[*start..]).map(shared).sum::<usize>();
        let start = match index {
            0 => 0,
            _ if index == runs.len() - 1 => rest.len() - length,
            _ => (0..=rest.len() - length).rev().max_by_key(likeness).unwrap(),
        };
        lines.extend((index > 0).then_some("..."));
        lines.extend(&rest[start..start + length]);
        rest = &rest[start + length..];
    }
    lines
}

#[cfg(unix)]
#[test]
fn new_output_is_shortened_as_the_old_was() {
    let actual = ["Title", "noise", "it dies at 2,537", "noise", "Tested 1 file"];
    let shown = ["Old title", "...", "it dies at 2537", "...", "Tested"];
    assert_eq!(shortened(&shown, &actual), ["Title", "...", "it dies at 2,537", "...", "Tested 1 file"]);
    assert_eq!(shortened(&["...", "dies", "..."], &actual), ["...", "it dies at 2,537", "..."]);
    assert_eq!(shortened(&["Title"], &actual), actual);
    assert!(matches(&shortened(&shown, &actual[..1]), &actual[..1]));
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

/// Runs the commands of a `console` block, and gives the block as it should be. It notes those whose output is `stale`.
#[cfg(unix)]
fn replayed(block: &str, sandbox: &Sandbox, stale: &mut Vec<String>) -> String {
    let mut sessions = Vec::new();
    for session in format!("\n{block}").split("\n$ ").skip(1) {
        let lines: Vec<&str> = session.trim_end().lines().collect();
        let (command, shown) = (lines[0], &lines[1..]);
        let printed = shell(sandbox, command);
        let actual: Vec<&str> = printed.trim_end().lines().map(str::trim_end).collect();
        let output = if matches(shown, &actual) {
            shown.to_vec()
        } else {
            stale.push(format!("`{command}` prints\n{printed}"));
            shortened(shown, &actual)
        };
        sessions.push(format!("$ {}", [&[command], &output[..]].concat().join("\n")));
    }
    assert!(!sessions.is_empty(), "a console block has no command:\n{block}");
    sessions.join("\n")
}

/// A page's `console` blocks run in order, in one folder. A block whose fence names a file, as in
/// `redcode first.red`, is saved there first. A `corelab.toml` would change what all later examples print, so it lasts
/// for one `console` block.
#[cfg(unix)]
#[test]
fn the_commands_print_what_the_pages_show() {
    let (mut count, mut complaints) = (0, Vec::new());
    for page in pages() {
        let (text, sandbox, mut stale) = (fs::read_to_string(&page).unwrap(), with_examples(), Vec::new());
        let mut parts: Vec<String> = text.split("\n```").map(str::to_owned).collect();
        for block in parts.iter_mut().skip(1).step_by(2) {
            let Some((fence, body)) = block.split_once('\n') else { continue };
            if let Some((_, name)) = fence.split_once(' ') {
                sandbox.write(name, format!("{body}\n"));
            } else if fence == "console" {
                *block = format!("console\n{}", replayed(body, &sandbox, &mut stale));
                let _ = fs::remove_file(sandbox.path("corelab.toml"));
                count += 1;
            }
        }
        if !may_update() {
            complaints.extend(stale.iter().map(|complaint| format!("{}: {complaint}", page.display())));
        } else if !stale.is_empty() {
            fs::write(&page, parts.join("\n```")).unwrap();
        }
    }
    assert!(complaints.is_empty(), "{}\nCORELAB_UPDATE_DOCS=1 writes that into the pages.", complaints.join("\n"));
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
fn the_contents_list_every_page() {
    let docs = repository().join("docs");
    let contents = fs::read_to_string(docs.join("SUMMARY.md")).unwrap();
    for page in files_below("docs", &["md"]) {
        let name = page.strip_prefix(&docs).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(name == "SUMMARY.md" || contents.contains(&format!("]({name})")), "add {name} to docs/SUMMARY.md");
    }
}

#[test]
fn the_pages_that_comments_name_exist() {
    let folders = ["crates", "examples", "tests/e2e"];
    for file in folders.iter().flat_map(|folder| files_below(folder, &["rs", "red"])) {
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
        let words = text.split(|sign: char| !sign.is_alphanumeric() && !"/-.".contains(sign));
        for page in words.map(|word| word.trim_end_matches('.')) {
            let is_page = page.starts_with("docs/") && page.ends_with(".md");
            assert!(!is_page || repository().join(page).exists(), "{} names {page}", file.display());
        }
    }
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
