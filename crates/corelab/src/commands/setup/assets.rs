//! The files from `editors/helix` and `grammars` that the binary carries.

macro_rules! embed {
    ($($part:literal),+) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CORELAB_ASSETS"), "/", $($part),+))
    };
}

macro_rules! grammar {
    ($name:literal, sources: [$($source:literal),+], queries: [$($query:literal),+]) => {
        Grammar {
            name: $name,
            sources: &[$(($source, embed!("grammars/tree-sitter-", $name, "/src/", $source))),+],
            queries: &[$(($query, embed!("grammars/tree-sitter-", $name, "/queries/", $query))),+],
        }
    };
}

pub struct Grammar {
    pub name: &'static str,
    /// Each file's name and text.
    pub sources: &'static [(&'static str, &'static str)],
    pub queries: &'static [(&'static str, &'static str)],
}

pub const LANGUAGES_TOML: &str = embed!("editors/helix/languages.toml");

/// `tree_sitter/parser.h`, which is the same for every grammar.
pub const PARSER_HEADER: &str = embed!("grammars/tree-sitter-redcode/src/tree_sitter/parser.h");

pub const GRAMMARS: [Grammar; 4] = [
    grammar!("redcode", sources: ["parser.c", "scanner.c"], queries: ["highlights.scm", "indents.scm", "textobjects.scm"]),
    grammar!("dunk", sources: ["parser.c"], queries: ["highlights.scm", "indents.scm", "textobjects.scm"]),
    grammar!("disco", sources: ["parser.c"], queries: ["highlights.scm"]),
    grammar!("progame", sources: ["parser.c"], queries: ["highlights.scm"]),
];
