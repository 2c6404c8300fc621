use corelab_base::Severity;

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
        if self.details.is_empty() { heading } else { format!("{heading}\n\n{}", self.details.trim()) }
    }
}

/// The diagnostic codes that belong to no one language.
pub fn common_topics() -> Vec<Topic> {
    let error = |code, summary, details| Topic::new(code, TopicKind::Diagnostic(Severity::Error), summary, details);
    vec![
        error(
            "binary-file",
            "the file is not text",
            "It is full of control bytes. UTF-8, UTF-16 and Latin-1 text is read in any language.",
        ),
        error(
            "limit",
            "the file is past one of corelab's limits",
            "The limits on size, nesting and expansion lie far above any real program. The message names the one that was met.",
        ),
        error(
            "config",
            "a mistake in corelab.toml",
            "A key is unknown, or its value is. The message names what may stand there.",
        ),
        Topic::new(
            "too-many-diagnostics",
            TopicKind::Diagnostic(Severity::Hint),
            "further diagnostics were left out",
            "Only the first 100 of a file are shown, errors before warnings and hints.",
        ),
    ]
}
