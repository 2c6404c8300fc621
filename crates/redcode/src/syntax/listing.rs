//! The lines of a pMARS listing that are not Redcode: its `Program` line, and the scores that may follow it.

use corelab_base::Span;

/// `Program "NAME" (length N) by "AUTHOR"`.
#[derive(Clone, Copy, Debug)]
pub struct ProgramLine {
    /// Without the blanks round it.
    pub span: Span,
    pub name: Span,
    pub author: Span,
    pub length: usize,
}

impl ProgramLine {
    /// pMARS escapes nothing, so a name may hold quotes, semicolons and any other character.
    pub fn parse(text: &str, line: Span) -> Option<Self> {
        const OPENING: &str = "Program \"";
        let from_start = line.of(text).trim_start_matches([' ', '\t', '\u{feff}']);
        let (start, written) = (line.end - from_start.len(), from_start.trim_end());
        let inner = written.strip_prefix(OPENING)?.strip_suffix('"')?;
        let (name, length, author) = inner.rmatch_indices("\" (length ").find_map(|(at, middle)| {
            let rest = &inner[at + middle.len()..];
            let (digits, rest) = rest.split_at(rest.find(|next: char| !next.is_ascii_digit())?);
            Some((&inner[..at], digits.parse().ok()?, rest.strip_prefix(") by \"")?))
        })?;
        let (name_start, end) = (start + OPENING.len(), start + written.len());
        Some(Self {
            span: Span::new(start, end),
            name: Span::new(name_start, name_start + name.len()),
            author: Span::new(end - 1 - author.len(), end - 1),
            length,
        })
    }

    /// Whether pMARS prints such a line after a match: `NAME by AUTHOR scores 3`, `Results: 1 0 0`, or with `-k` only
    /// numbers.
    pub fn is_score(&self, text: &str, line: Span) -> bool {
        let line = line.of(text).trim_end();
        let are_numbers = |words: &str| {
            let mut words = words.split_whitespace().peekable();
            words.peek().is_some() && words.all(|word| word.parse::<i64>().is_ok())
        };
        match line.rsplit_once(" scores ") {
            // A comment may happen to end in the same words.
            Some((title, score)) if title.contains(';') => {
                are_numbers(score) && title == format!("{} by {}", self.name.of(text), self.author.of(text))
            }
            Some((title, score)) => are_numbers(score) && title.contains(" by "),
            None => are_numbers(line.trim_start().trim_start_matches("Results:")),
        }
    }
}
