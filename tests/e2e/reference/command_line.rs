//! The page of commands and flags, from the help that clap makes of their definitions.

use super::{keep_fresh, plain, table};
use crate::support::Sandbox;

fn help(command: &[&str]) -> String {
    let sandbox = Sandbox::new();
    let output = sandbox.command(&[command, &["--help"]].concat()).env_remove("COLUMNS").output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().replace("corelab.exe", "corelab")
}

/// A heading such as `Options:`, with each name below it and what the help says of that.
#[derive(PartialEq)]
struct Section {
    heading: String,
    entries: Vec<[String; 2]>,
}

impl Section {
    fn table(&self) -> String {
        let rows = self.entries.iter().filter(|[name, _]| name != "-h, --help");
        let rows: Vec<_> = rows.map(|[name, meaning]| [format!("`{name}`"), plain(meaning.trim())]).collect();
        if rows.is_empty() { String::new() } else { table([&self.heading, "Meaning"], rows) + "\n" }
    }
}

/// Its description, its usage, its sections, and whatever text follows those.
fn parse(help: &str) -> (&str, &str, Vec<Section>, String) {
    /// Clap indents a name by at most this, and the rest of its description by more.
    const NAME_INDENT: usize = 6;
    let (about, rest) = help.split_once("Usage: ").unwrap();
    let (usage, rest) = rest.split_once("\n\n").unwrap_or((rest, ""));
    let (mut sections, mut closing) = (Vec::<Section>::new(), String::new());
    let mut lines = rest.lines().peekable();
    while let Some(line) = lines.next() {
        let (text, indent) = (line.trim(), line.len() - line.trim_start().len());
        let is_name = |next: &&str| ["-", "<", "["].iter().any(|sign| next.trim_start().starts_with(sign));
        if closing.is_empty() && text.is_empty() {
            continue;
        } else if indent == 0 && (text == "Commands:" || text.ends_with(':') && lines.peek().is_some_and(is_name)) {
            sections.push(Section { heading: text.trim_end_matches(':').into(), entries: Vec::new() });
        } else if indent == 0 || !closing.is_empty() || sections.is_empty() {
            closing += &format!("{line}\n");
        } else if indent <= NAME_INDENT {
            let (name, meaning) = text.split_once("  ").unwrap_or((text, ""));
            sections.last_mut().unwrap().entries.push([name.into(), meaning.into()]);
        } else {
            sections.last_mut().unwrap().entries.last_mut().unwrap()[1] += &format!(" {text}");
        }
    }
    (about.trim(), usage.trim(), sections, closing)
}

#[test]
fn the_command_line_is_fresh() {
    let mut commands = parse(&help(&[])).2.remove(0).entries;
    commands.retain(|[name, _]| name != "help");
    let is_hill = |section: &Section| section.heading.starts_with("Hill");
    let hill_flags = parse(&help(&["battle"])).2.into_iter().find(is_hill).unwrap();

    let rows = commands.iter().map(|[name, about]| [format!("[`{name}`](#{name})"), plain(about.trim())]);
    let mut page = table(["Command", "What it does"], rows);
    page += &format!("\n## The hill flags\n\nMany commands share these.\n\n{}", hill_flags.table());
    for [name, _] in &commands {
        let help = help(&[name]);
        page += &format!("## {name}\n\n");
        // Its flags are those of pMARS, and so is the layout of its help.
        if name == "pmars" {
            page += &format!("```text\n{help}```\n\n");
            continue;
        }
        let (about, usage, sections, closing) = parse(&help);
        page += &format!("{}.\n\n```text\n{usage}\n```\n\n", plain(about.trim_end_matches('.')));
        page.extend(sections.iter().filter(|section| **section != hill_flags).map(Section::table));
        if sections.contains(&hill_flags) {
            page += "It also takes [the hill flags](#the-hill-flags).\n\n";
        }
        if !closing.is_empty() {
            page += &format!("```text\n{closing}```\n\n");
        }
    }
    keep_fresh("command-line.md", &page);
}
