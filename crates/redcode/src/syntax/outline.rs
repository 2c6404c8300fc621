//! The lines of a text, unexpanded and with their comments. Any text has an outline.

use std::ops::Range;

use corelab_base::Span;

use super::claim::{self, Claim};
use super::lexer::{self, Lexeme};
use super::listing::ProgramLine;
use super::names::Names;
use super::token::{Keyword, Kind, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    Redcode,
    Name,
    Author,
    Assert,
    Break,
    Trace,
    Debug,
    Expect,
    Lesson,
    /// `;strategy` and the like, which are for hills and readers.
    Information,
}

/// A comment on a line of its own that means something.
#[derive(Clone, Debug)]
pub struct Directive {
    pub kind: DirectiveKind,
    /// From the semicolon to the end of the word.
    pub keyword: Span,
    /// The rest, from its first character that is not a blank.
    pub value: Span,
    /// The value of an `;assert`, or the expressions of a claim.
    pub tokens: Vec<Token>,
    /// `None` for an `;expect` that is prose.
    pub claim: Option<Claim>,
}

/// A line, together with any that backslashes join to it.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Without the line end.
    pub span: Span,
    tokens: Range<usize>,
    pub comment: Option<Span>,
    pub directive: Option<Box<Directive>>,
    /// Where a stray CR or a NUL hides the rest of it.
    pub cut: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Outline {
    pub lines: Vec<Line>,
    tokens: Vec<Token>,
    pub names: Names,
    /// The lines below the first `;redcode` and above the second; with no marker, all. In a listing, they also end
    /// at the next listing or at the scores.
    pub code: Range<usize>,
    /// Set if the code is a listing of pMARS's.
    pub program_line: Option<ProgramLine>,
    pub has_cr_line_ends: bool,
}

impl Outline {
    pub fn new(text: &str) -> Self {
        let content = text.trim_end_matches(['\r', '\n', '\0', '\x1a']);
        let has_cr_line_ends = content.contains('\r') && !content.contains('\n');
        let mut outline = Self {
            lines: vec![],
            tokens: vec![],
            names: Names::default(),
            code: 0..0,
            program_line: None,
            has_cr_line_ends,
        };
        let (mut line, mut follows_blank) = (Line::default(), false);
        for (lexeme, span) in lexer::lexemes(text, Span::new(0, text.len())) {
            let ends_line = match lexeme {
                Lexeme::LineEnd => true,
                Lexeme::CarriageReturn => has_cr_line_ends,
                Lexeme::Continuation => line.cut.is_some(),
                _ => false,
            };
            if ends_line {
                outline.push(line, span.start, text);
                let first_token = outline.tokens.len();
                line = Line { span: Span::at(span.end), tokens: first_token..first_token, ..Line::default() };
                follows_blank = false;
                continue;
            }
            match lexeme {
                _ if line.cut.is_some() => {}
                Lexeme::CarriageReturn | Lexeme::Nul => line.cut = Some(span.start),
                Lexeme::Comment => line.comment = Some(span),
                Lexeme::Continuation => {}
                Lexeme::Blank => follows_blank = true,
                _ => {
                    outline.tokens.extend(lexer::token(lexeme, span, follows_blank, text, &mut outline.names));
                    follows_blank = lexeme == Lexeme::Pasted(' ');
                }
            }
        }
        outline.push(line, text.len(), text);
        outline.code = outline.between_markers();
        outline.read_as_listing(text);
        outline
    }

    fn push(&mut self, mut line: Line, end: usize, text: &str) {
        line.span.end = end;
        line.tokens.end = self.tokens.len();
        if line.tokens.is_empty() {
            line.directive = line.comment.and_then(|comment| directive(text, comment, &mut self.names)).map(Box::new);
        }
        self.lines.push(line);
    }

    fn between_markers(&self) -> Range<usize> {
        let mut markers = self.directives(DirectiveKind::Redcode).map(|(index, _)| index);
        markers.next().map_or(0, |first| first + 1)..markers.next().unwrap_or(self.lines.len())
    }

    /// pMARS rejects any code that starts with a `Program` line, so this changes no text that it accepts.
    fn read_as_listing(&mut self, text: &str) {
        let Some(first) = self.code.clone().find(|line| !self.tokens(*line).is_empty()) else { return };
        let Some(program_line) = ProgramLine::parse(text, self.lines[first].span) else { return };
        let line = &mut self.lines[first];
        (line.tokens.end, line.comment) = (line.tokens.start, Some(program_line.span));
        self.program_line = Some(program_line);

        let (below, span) = (first + 1..self.code.end, |line: &usize| self.lines[*line].span);
        let next_listing = below.clone().find(|line| ProgramLine::parse(text, span(line)).is_some());
        let written = below.rev().filter(|line| !span(line).of(text).trim().is_empty());
        let first_score = written.take_while(|line| program_line.is_score(text, span(line))).last();
        self.code.end = next_listing.or(first_score).unwrap_or(self.code.end);
    }

    pub fn tokens(&self, line: usize) -> &[Token] {
        &self.tokens[self.lines[line].tokens.clone()]
    }

    /// With the index of each one's line.
    pub fn claims(&self) -> impl Iterator<Item = (usize, &Claim)> {
        let within = self.directives(DirectiveKind::Expect).filter(|(line, _)| self.code.contains(line));
        within.filter_map(|(line, directive)| Some((line, directive.claim.as_ref()?)))
    }

    /// The tokens of a line, or of its `;assert` or claim.
    pub fn tokens_or_assert(&self, line: usize) -> &[Token] {
        self.lines[line].directive.as_ref().map_or(self.tokens(line), |directive| &directive.tokens)
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.span.start <= offset) - 1
    }

    /// With the index of each one's line.
    pub fn directives(&self, kind: DirectiveKind) -> impl Iterator<Item = (usize, &Directive)> {
        let all = self.lines.iter().enumerate().filter_map(|(index, line)| Some((index, line.directive.as_deref()?)));
        all.filter(move |(_, directive)| directive.kind == kind)
    }

    /// The value of the last such directive that pMARS reads, unless it is empty.
    pub fn last_value(&self, kind: DirectiveKind) -> Option<Span> {
        let read = self.directives(kind).take_while(|(index, _)| *index < self.code.end);
        read.last().map(|(_, directive)| directive.value).filter(|value| !value.is_empty())
    }

    /// The whole `;redcode-94nop`, or a bare `;redcode`.
    pub fn marker(&self, text: &str) -> Option<Span> {
        let (_, marker) = self.directives(DirectiveKind::Redcode).next()?;
        Some(marker.keyword.join(self.tag(text).unwrap_or(marker.keyword)))
    }

    /// The `94nop` of `;redcode-94nop`.
    pub fn tag(&self, text: &str) -> Option<Span> {
        let (_, marker) = self.directives(DirectiveKind::Redcode).next()?;
        let rest = text[marker.keyword.end..marker.value.end].strip_prefix('-')?;
        let start = marker.keyword.end + 1;
        Some(Span::new(start, start + rest.find(char::is_whitespace).unwrap_or(rest.len())))
    }
}

fn directive(text: &str, comment: Span, names: &mut Names) -> Option<Directive> {
    let is_blank = |character| matches!(character, ' ' | '\t' | '\x0b' | '\x0c' | '\u{a0}');
    let after = |offset: usize| comment.end - text[offset..comment.end].trim_start_matches(is_blank).len();
    let start = after(comment.start + 1);
    let rest = &text[start..comment.end];
    let word = &rest[..rest.find(|next: char| !next.is_ascii_alphanumeric() && next != '_').unwrap_or(rest.len())];
    let is_glued = start == comment.start + 1;
    let keyword = Span::new(comment.start, start + word.len());
    let value = Span::new(after(keyword.end), comment.end);
    let mut claim = None;
    let kind = match word.to_ascii_lowercase().as_str() {
        "redcode" if is_glued => DirectiveKind::Redcode,
        "name" => DirectiveKind::Name,
        "author" => DirectiveKind::Author,
        "assert" => DirectiveKind::Assert,
        "break" => DirectiveKind::Break,
        "trace" => DirectiveKind::Trace,
        "debug" => DirectiveKind::Debug,
        "expect" if is_glued && rest[word.len()..].starts_with(':') => {
            let value = Span::new(after(keyword.end + 1), comment.end);
            claim = claim::parse_misspelt(text, Span::new(start, keyword.end + 1), value);
            DirectiveKind::Expect
        }
        "expect" if is_glued => {
            claim = claim::parse(text, value);
            DirectiveKind::Expect
        }
        "lesson" if is_glued => DirectiveKind::Lesson,
        "strategy" | "version" | "date" | "kill" | "allow" if is_glued => DirectiveKind::Information,
        _ if is_glued && word.starts_with(['e', 'E']) => {
            claim = Some(claim::parse_misspelt(text, Span::new(start, keyword.end), value)?);
            DirectiveKind::Expect
        }
        _ => return None,
    };
    let tokens = match &claim {
        Some(claim) => claim
            .expressions
            .iter()
            .flat_map(|span| without_probes(lexer::lex_fragment(text, *span, names), text))
            .collect(),
        None if kind == DirectiveKind::Assert => lexer::lex_fragment(text, value, names),
        None => Vec::new(),
    };
    Some(Directive { kind, keyword, value, tokens, claim })
}

/// Leaves out the `b` of `bomb.b` and the `core` of `core[1]`, which are no names of the warrior's.
fn without_probes(mut tokens: Vec<Token>, text: &str) -> Vec<Token> {
    tokens.retain(|token| {
        let (before, after) = (&text[..token.span.start], text[token.span.end..].trim_start_matches(' '));
        let is_field = before.ends_with('.') && !before.ends_with("..");
        token.name().is_none() || !(is_field || after.starts_with(['[', '(']))
    });
    tokens
}

/// How many of a line's tokens are its leading words, with their colons and `&`s.
pub fn leading_length(tokens: &[Token]) -> usize {
    let mut length = 0;
    while tokens.get(length).is_some_and(|token| matches!(token.kind, Kind::Word(_))) {
        length += 1;
        if tokens.get(length).is_some_and(|next| next.is_glued(':')) || joins_next(&tokens[length..]) {
            length += 1;
        }
    }
    length
}

/// Whether the tokens have an opcode with nothing but labels before it.
pub fn starts_instruction(tokens: &[Token]) -> bool {
    matches!(tokens.get(leading_length(tokens)).and_then(Token::keyword), Some(Keyword::Opcode(_)))
}

/// Whether these tokens start with the `&i` of `name&i`.
pub fn joins_next(tokens: &[Token]) -> bool {
    matches!(tokens, [and, word, ..] if and.is_glued('&') && word.name().is_some() && !word.follows_blank)
}
