//! The one description of Redcode's words and the game's terms, behind hover, completion, `explain`, the reference page
//! and the glossary.

pub mod claims;
pub mod errors;
pub mod glossary;
mod hills;
mod opcodes;
pub mod prose;
mod words;
mod worked;

use corelab_base::{Severity, wording};
use corelab_ide::{Topic, TopicKind};
use corelab_redcode::Hill;

pub use self::hills::{hill_purpose, hill_topic};
use self::worked::Worked;

#[derive(Clone, Copy)]
pub struct Entry {
    pub word: &'static str,
    pub summary: &'static str,
    details: &'static str,
    example: Example,
}

#[derive(Clone, Copy)]
enum Example {
    Code(&'static str),
    Worked(Worked),
}

const fn entry(word: &'static str, summary: &'static str, details: &'static str, example: &'static str) -> Entry {
    Entry { word, summary, details, example: Example::Code(example) }
}

const fn worked(
    word: &'static str,
    summary: &'static str,
    details: &'static str,
    cells: &'static str,
    next: &'static [usize],
) -> Entry {
    Entry { word, summary, details, example: Example::Worked(Worked { cells, runs: 1, next }) }
}

impl Entry {
    /// For a worked example that takes more than one instruction.
    const fn running(mut self, runs: usize) -> Self {
        if let Example::Worked(worked) = &mut self.example {
            worked.runs = runs;
        }
        self
    }

    fn topic(&self, kind: TopicKind) -> Topic {
        let example = match self.example {
            Example::Code(code) => wording::markdown_block("redcode", code),
            Example::Worked(worked) => worked.markdown(),
        };
        let details = format!("{}\n\n{example}", self.details);
        Topic::new(self.word, kind, self.summary, details.trim_start())
    }
}

/// The documentation of a diagnostic code.
pub struct Explanation {
    pub code: &'static str,
    pub summary: &'static str,
    pub why: &'static str,
    /// A text that gets the diagnostic, and the same text mended.
    pub before: &'static str,
    pub after: &'static str,
}

impl Explanation {
    pub fn topic(&self, severity: Severity) -> Topic {
        let [before, after] = [self.before, self.after].map(|text| wording::markdown_block("redcode", text));
        let details = format!("{}\n\nFor example:\n\n{before}\n\nWrite this instead:\n\n{after}", self.why);
        Topic::new(self.code, TopicKind::Diagnostic(severity), self.summary, details)
    }
}

pub fn entries(kind: TopicKind) -> impl Iterator<Item = Entry> {
    let entries: &[Entry] = match kind {
        TopicKind::Opcode => &opcodes::OPCODES,
        TopicKind::Modifier => &words::MODIFIERS,
        TopicKind::Mode => &words::MODES,
        TopicKind::Keyword => &words::PSEUDO_OPS,
        TopicKind::Directive => &words::DIRECTIVES,
        TopicKind::Name => &words::PREDEFINED,
        _ => &[],
    };
    entries.iter().copied()
}

pub fn topics_of(kind: TopicKind) -> impl Iterator<Item = Topic> {
    entries(kind).map(move |entry| entry.topic(kind))
}

/// In any letter case.
pub fn topic(kind: TopicKind, word: &str) -> Option<Topic> {
    entries(kind).find(|entry| entry.word.eq_ignore_ascii_case(word)).map(|entry| entry.topic(kind))
}

pub const KINDS: [TopicKind; 6] = [
    TopicKind::Opcode,
    TopicKind::Modifier,
    TopicKind::Mode,
    TopicKind::Keyword,
    TopicKind::Directive,
    TopicKind::Name,
];

/// All but those of the lints.
pub fn all_topics() -> Vec<Topic> {
    let words = KINDS.into_iter().flat_map(topics_of).chain(Hill::ALL.iter().map(hill_topic));
    let errors = errors::ERRORS.iter().map(|error| error.topic(Severity::Error));
    words.chain(errors).chain([errors::bad_option()]).chain(glossary::TERMS.iter().map(glossary::Term::topic)).collect()
}
