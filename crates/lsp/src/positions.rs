//! Between byte offsets and the client's lines and columns.

use corelab_base::Span;
use ropey::Rope;
use tower_lsp_server::ls_types::{Position, PositionEncodingKind, Range, TextDocumentContentChangeEvent};

/// What the client's columns count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Unit {
    /// The first of the client's offers that we know.
    pub fn negotiate<'a>(mut offered: impl Iterator<Item = &'a str>) -> Self {
        let known = |kind| [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|unit| unit.kind().as_str() == kind);
        offered.find_map(known).unwrap_or_default()
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }
}

/// A text as the client sees it. Copies share their storage.
#[derive(Clone, Debug)]
pub struct Text {
    rope: Rope,
    unit: Unit,
}

impl Text {
    pub fn new(text: &str, unit: Unit) -> Self {
        Self { rope: Rope::from_str(text), unit }
    }

    pub fn content(&self) -> String {
        String::from(&self.rope)
    }

    pub fn slice(&self, span: Span) -> String {
        self.rope.byte_slice(span.range()).into()
    }

    pub fn apply(&mut self, change: &TextDocumentContentChangeEvent) {
        let Some(range) = change.range else {
            self.rope = Rope::from_str(&change.text);
            return;
        };
        let (start, end) = (self.character(range.start), self.character(range.end));
        self.rope.remove(start.min(end)..start.max(end));
        self.rope.insert(start.min(end), &change.text);
    }

    pub fn offset(&self, position: Position) -> usize {
        self.rope.char_to_byte(self.character(position))
    }

    pub fn span(&self, range: Range) -> Span {
        Span::at(self.offset(range.start)).join(Span::at(self.offset(range.end)))
    }

    pub fn position(&self, offset: usize) -> Position {
        let character = self.rope.byte_to_char(offset.min(self.rope.len_bytes()));
        let line = self.rope.char_to_line(character);
        let column = self.units_before(character) - self.units_before(self.rope.line_to_char(line));
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    /// A column past the end of its line means that end, and one inside a character means its start.
    fn character(&self, position: Position) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else { return self.rope.len_chars() };
        let start = self.rope.line_to_char(position.line as usize);
        let line_end =
            line.chars_at(line.len_chars()).reversed().take_while(|last| matches!(last, '\r' | '\n')).count();
        let end = start + line.len_chars() - line_end;
        let units = (self.units_before(start) + position.character as usize).min(self.units_before(end));
        match self.unit {
            Unit::Utf8 => self.rope.byte_to_char(units),
            Unit::Utf16 => self.rope.utf16_cu_to_char(units),
            Unit::Utf32 => units,
        }
    }

    fn units_before(&self, character: usize) -> usize {
        match self.unit {
            Unit::Utf8 => self.rope.char_to_byte(character),
            Unit::Utf16 => self.rope.char_to_utf16_cu(character),
            Unit::Utf32 => character,
        }
    }
}
