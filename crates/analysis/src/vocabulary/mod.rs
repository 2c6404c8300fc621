//! The one description of Redcode's words, behind hover, completion, `explain` and the reference page.

pub mod claims;
pub mod errors;
pub mod glossary;
mod opcodes;
mod words;

use corelab_base::{Severity, wording};
use corelab_ide::{Topic, TopicKind};
use corelab_redcode::Hill;
use corelab_redcode::hill::ALIASES;

#[derive(Clone, Copy)]
pub struct Entry {
    pub word: &'static str,
    pub summary: &'static str,
    details: &'static str,
    pub example: &'static str,
}

const fn entry(word: &'static str, summary: &'static str, details: &'static str, example: &'static str) -> Entry {
    Entry { word, summary, details, example }
}

impl Entry {
    fn topic(&self, kind: TopicKind) -> Topic {
        let details = format!("{}\n\n{}", self.details, wording::markdown_block("redcode", self.example));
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
        let details = format!("{}\n\n{before}\n\nInstead:\n\n{after}", self.why);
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
    words.chain(errors).chain([errors::bad_option()]).collect()
}

pub fn hill_topic(hill: &Hill) -> Topic {
    let aliases: Vec<_> =
        ALIASES.iter().filter(|(_, name)| *name == hill.name).map(|(alias, _)| alias.to_string()).collect();
    let details = match hill.score {
        Some(formula) => format!("A survivor scores {}.", wording::markdown_code(formula)),
        None if aliases.is_empty() => String::new(),
        None => format!("Also called `{}`.", aliases.join("`, `")),
    };
    Topic { aliases, ..Topic::new(hill.name, TopicKind::Target("hill"), hill.summary(), details) }
}
