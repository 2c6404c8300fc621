//! One lesson, as its Markdown file gives it. docs/reference/course.md describes the format.

use corelab_redcode::Hill;

type Text = &'static str;

#[derive(Debug)]
pub struct Lesson {
    /// From 1.
    pub number: usize,
    pub part: Text,
    pub name: Text,
    pub title: Text,
    pub hill: Hill,
    /// The terms, opcodes and modes that it is the first to use.
    pub teaches: Vec<Text>,
    pub needs_debugger: bool,
    pub idea: Text,
    pub task: Text,
    pub start: Text,
    pub goals: Vec<Goal>,
    /// A harder goal, which earns a star.
    pub par: Goal,
    pub hints: Vec<Text>,
    pub solution: Text,
    pub afterwards: Text,
}

#[derive(Debug)]
pub struct Goal {
    pub title: Text,
    /// Each as it would follow `;expect`, or `length <= N`. After ` ; ` may come the words for its failure.
    pub claims: Vec<Text>,
}

/// What a lesson's prose is made of. A paragraph may have `code` and **bold**.
pub enum Block {
    Paragraph(Text),
    Code(Text),
}

pub fn blocks(prose: Text) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (index, piece) in prose.split("```").enumerate() {
        if index % 2 == 1 {
            blocks.push(Block::Code(piece.trim_matches('\n')));
        } else {
            blocks.extend(piece.split("\n\n").map(str::trim).filter(|text| !text.is_empty()).map(Block::Paragraph));
        }
    }
    blocks
}

fn code(section: Text) -> Text {
    section.trim_matches('`').trim_matches('\n')
}

impl Lesson {
    /// The texts are our own, and a test reads each.
    pub(crate) fn read(number: usize, part: Text, name: Text, text: Text) -> Self {
        let cut = |text: Text, at| text.split_once(at).map(|(head, rest)| (head, rest.trim())).expect(name);
        let (opening, sections) = cut(text, "\n## ");
        let (title, opening) = cut(opening, "\n");
        let (settings, idea) = cut(opening, "\n\n");
        let setting = |key| settings.lines().find_map(|line| line.strip_prefix(key));
        let sections = Vec::from_iter(sections.split("\n## ").map(|section| cut(section, "\n")));
        let all = |kind: Text| sections.iter().filter_map(move |(head, body)| Some((head.strip_prefix(kind)?, *body)));
        let one = |kind| all(kind).next().expect(name);
        let goal = |(title, body)| Goal { title, claims: code(body).lines().collect() };
        Self {
            number,
            part,
            name,
            title: title.trim_start_matches("# "),
            hill: setting("hill: ").and_then(Hill::named).expect(name),
            teaches: setting("teaches: ").into_iter().flat_map(|words| words.split(", ")).collect(),
            needs_debugger: setting("debugger: ").is_some(),
            idea,
            task: one("Task").1,
            start: code(one("Start").1),
            goals: all("Goal: ").map(goal).collect(),
            par: goal(one("Par: ")),
            hints: all("Hint").map(|(_, hint)| hint).collect(),
            solution: code(one("Solution").1),
            afterwards: one("Afterwards").1,
        }
    }

    pub fn file_name(&self) -> String {
        format!("{}.red", self.name)
    }

    /// The comments with which its file begins.
    pub fn header(&self) -> String {
        format!(";redcode-{}\n;lesson {}\n;name Apprentice\n", self.hill.name, self.name)
    }

    /// A file that answers the lesson with this code.
    pub fn file_with(&self, code: &str) -> String {
        format!("{}\n{code}\n", self.header())
    }

    /// It is played on a real hill, so its warrior has a real score.
    pub fn is_full_size(&self) -> bool {
        !Hill::LESSONS.contains(&self.hill)
    }
}
