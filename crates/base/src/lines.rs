use crate::Span;

/// A place as people count it: lines and characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// The lines of a text, counted from 0. LF, CRLF and CR each end one, as in LSP.
#[derive(Clone, Debug)]
pub struct LineIndex {
    lines: Vec<Span>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut lines = Vec::new();
        let mut start = 0;
        while let Some(length) = bytes[start..].iter().position(|b| matches!(b, b'\n' | b'\r')) {
            let end = start + length;
            lines.push(Span::new(start, end));
            start = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        }
        lines.push(Span::new(start, text.len()));
        Self { lines }
    }

    /// Every line, without its line end. A final line end is followed by an empty line.
    pub fn spans(&self) -> &[Span] {
        &self.lines
    }

    /// The line without its line end; past the last line, the empty span at the end of the text.
    pub fn span(&self, line: usize) -> Span {
        let end_of_text = || Span::at(self.lines[self.lines.len() - 1].end);
        self.lines.get(line).copied().unwrap_or_else(end_of_text)
    }

    /// The line together with its line end.
    pub fn whole(&self, line: usize) -> Span {
        Span::new(self.span(line).start, self.span(line + 1).start)
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset) - 1
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.line_of(offset);
        let before = &text[self.lines[line].start..text.floor_char_boundary(offset)];
        Position { line: line + 1, column: before.chars().count() + 1 }
    }
}

/// The line end that `text` uses first, for text that we insert into it.
pub fn line_ending(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let text = "a\r\nbé\rc\n";
        let index = LineIndex::new(text);
        let lines: Vec<_> = index.spans().iter().map(|span| span.of(text)).collect();
        assert_eq!(lines, ["a", "bé", "c", ""]);
        assert_eq!(index.position(text, 6), Position { line: 2, column: 3 });
        assert_eq!(index.whole(0).of(text), "a\r\n");
        assert_eq!(index.span(9), Span::at(text.len()));
    }
}
