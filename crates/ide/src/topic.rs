use corelab_base::wording::listed;
use corelab_base::{Severity, Span};

/// A word of a language with its documentation, as hover, completion, `explain` and the reference
/// pages show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    /// As it is written: `MOV`, `.AB`, `#`, `;assert`, `unknown-opcode`.
    pub word: String,
    /// Other words that mean the same.
    pub aliases: Vec<String>,
    pub kind: TopicKind,
    /// One line of plain text.
    pub summary: String,
    /// What follows the summary, in Markdown without headings or tables.
    pub details: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TopicKind {
    Opcode,
    Modifier,
    Mode,
    /// A pseudo-op, or a keyword of a puzzle file.
    Keyword,
    Directive,
    /// A predefined name or a register.
    Name,
    /// A glyph, move or input of a puzzle.
    Symbol,
    /// A set of rules that a program is written for, under the language's own name for such a thing.
    Target(&'static str),
    Diagnostic(Severity),
    /// A term of the game, which is no word of its language.
    Term,
}

impl TopicKind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Opcode => "opcode",
            Self::Modifier => "modifier",
            Self::Mode => "mode",
            Self::Keyword => "keyword",
            Self::Directive => "directive",
            Self::Name => "name",
            Self::Symbol => "symbol",
            Self::Target(name) => name,
            Self::Diagnostic(severity) => severity.name(),
            Self::Term => "term",
        }
    }
}

impl Topic {
    pub fn new(
        word: impl Into<String>,
        kind: TopicKind,
        summary: impl Into<String>,
        details: impl Into<String>,
    ) -> Self {
        Self { word: word.into(), aliases: Vec::new(), kind, summary: summary.into(), details: details.into() }
    }

    /// The whole hover text.
    pub fn markdown(&self) -> String {
        let heading = format!("`{}` ({}): {}", self.word, self.kind.name(), self.summary);
        // A term's summary is the first sentence of one paragraph.
        let gap = if self.kind == TopicKind::Term { " " } else { "\n\n" };
        if self.details.is_empty() { heading } else { format!("{heading}{gap}{}", self.details.trim()) }
    }
}

/// A place where a text uses a term of the glossary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TermUse {
    pub span: Span,
    pub name: &'static str,
    /// In one sentence.
    pub meaning: &'static str,
}

/// How to look the terms up on the command line.
pub fn terms_footnote(terms: &[TermUse]) -> Option<String> {
    let names = listed(terms.iter().map(|term| term.name));
    (!terms.is_empty()).then(|| format!("`corelab explain TERM` says what these mean: {names}."))
}

/// The diagnostic codes that belong to no one language.
pub fn common_topics() -> Vec<Topic> {
    let error = |code, summary, details| Topic::new(code, TopicKind::Diagnostic(Severity::Error), summary, details);
    vec![
        error(
            "binary-file",
            "the file is not text",
            "It is full of control bytes, so it cannot be a program. corelab reads text in UTF-8, UTF-16 and Latin-1.",
        ),
        error(
            "limit",
            "the file goes beyond one of corelab's limits",
            "corelab limits how large a file is, how deeply it nests and how far it expands. No real program comes near \
             these limits. The message says which one was reached.",
        ),
        error(
            "config",
            "a mistake in corelab.toml",
            "corelab does not know a key, or cannot use its value. The message says what you can write there.",
        ),
        Topic::new(
            "too-many-diagnostics",
            TopicKind::Diagnostic(Severity::Hint),
            "there are more problems than are shown",
            "Only the first 100 problems in a file are shown, with errors before warnings and hints.",
        ),
    ]
}
