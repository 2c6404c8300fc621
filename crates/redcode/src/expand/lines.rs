//! Reading lines in order: labels, macro calls and the keyword that ends them.

use std::borrow::Cow;

use corelab_base::{Diagnostic, Span, wording};

use super::facts::LabelLine;
use super::symbols::{DefinitionId, Meaning};
use super::trace::IterationId;
use super::{Expansion, Phase, Statement};
use crate::Options;
use crate::limits::{MAX_ERRORS, MAX_LABELS, MAX_LINE_TOKENS, MAX_NESTING};
use crate::syntax::outline::{DirectiveKind, Outline};
use crate::syntax::token::{Keyword, Kind, Token};

/// A line of the text or of a macro.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub tokens: &'a [Token],
    /// In the outline, unless a macro made it.
    pub line: Option<usize>,
}

pub(super) struct Cursor<'a> {
    pub rows: &'a [Row<'a>],
    pub next: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Rof(Span),
    End,
}

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub outline: &'a Outline,
    pub options: &'a Options,
    pub out: &'a mut Expansion,
    /// Labels that wait for something to name, each with its line.
    pub pending: Vec<(Token, usize)>,
    pub line: usize,
    pub iteration: Option<IterationId>,
    depth: usize,
    breaks_are_on: bool,
    has_break: bool,
    /// The duplicate label of the last FOR line that was dropped for it.
    dropped_for: Option<Span>,
    /// The line is being read again with a guess in place of its mistake.
    pub is_guessing: bool,
}

pub(super) fn read_all(text: &str, outline: &Outline, options: &Options, out: &mut Expansion) {
    let rows: Vec<Row> =
        outline.code.clone().map(|line| Row { tokens: outline.tokens(line), line: Some(line) }).collect();
    let mut reader = Reader {
        text,
        outline,
        options,
        out,
        pending: Vec::new(),
        line: 0,
        iteration: None,
        depth: 0,
        breaks_are_on: true,
        has_break: false,
        dropped_for: None,
        is_guessing: false,
    };
    let mut cursor = Cursor { rows: &rows, next: 0 };
    while let Flow::Rof(span) = reader.read_rows(&mut cursor) {
        reader.report_stray_rof(span);
    }
    reader.out.facts.last_line = (outline.code.start + cursor.next).saturating_sub(1);
    reader.out.facts.trailing_labels = reader.pending.iter().map(|(label, _)| *label).collect();
}

impl Reader<'_> {
    /// Reads on to the end of the rows, a ROF or END.
    pub fn read_rows(&mut self, cursor: &mut Cursor) -> Flow {
        if self.depth > MAX_NESTING {
            let message = format!("FOR loops and macros are nested more than {MAX_NESTING} deep here");
            self.out.give_up(self.outline.lines[self.line].span, message);
        }
        self.depth += 1;
        let mut flow = Flow::Next;
        while let Some(row) = cursor.rows.get(cursor.next).filter(|_| flow == Flow::Next) {
            cursor.next += 1;
            flow = self.read_row(row, cursor);
        }
        self.depth -= 1;
        if self.out.gave_up() { Flow::End } else { flow }
    }

    fn read_row(&mut self, row: &Row, cursor: &mut Cursor) -> Flow {
        if let Some(line) = row.line {
            self.line = line;
            self.out.facts.was_read[line] = true;
            self.obey_directive();
        }
        if !self.spend_on(row) {
            return Flow::End;
        }
        let Some(end) = row.tokens.iter().position(|token| token.kind == Kind::EndOfFile) else {
            return self.read_line(row.tokens, cursor);
        };
        self.out.facts.control_z = Some(row.tokens[end].span);
        match self.read_line(&row.tokens[..end], cursor) {
            Flow::Rof(span) => Flow::Rof(span),
            _ => Flow::End,
        }
    }

    /// Counts a row against the limits, and says whether to go on. Loops take the blame for their rows.
    pub fn spend_on(&mut self, row: &Row) -> bool {
        let here = self.outline.lines[self.line].span;
        if row.tokens.len() > MAX_LINE_TOKENS {
            self.out.give_up(
                here,
                format!("this line has more than {} words and symbols", wording::grouped(MAX_LINE_TOKENS)),
            );
        }
        if self.out.problems.errors.len() > MAX_ERRORS {
            self.out.give_up(here, format!("there are more than {MAX_ERRORS} errors, so the rest is not read"));
        }
        let innermost_loop = self.out.trace.iterations(self.iteration).next().map(|pass| pass.keyword.span);
        let in_assert = row.line.and_then(|line| self.outline.lines[line].directive.as_ref());
        let size = row.tokens.len() + in_assert.map_or(0, |directive| directive.tokens.len()) + 1;
        self.out.spend(size, innermost_loop.unwrap_or(here))
    }

    pub fn obey_directive(&mut self) {
        let Some(directive) = &self.outline.lines[self.line].directive else { return };
        let first_word = directive.value.of(self.text).split_whitespace().next();
        match directive.kind {
            DirectiveKind::Assert => self.out.check_assert(&directive.tokens, directive.keyword, self.line),
            // pMARS also takes `; break up the paper` for a mark, but nobody means that.
            DirectiveKind::Break => self.has_break |= self.breaks_are_on && first_word.is_none(),
            DirectiveKind::Debug => {
                self.breaks_are_on = !first_word.is_some_and(|word| word.eq_ignore_ascii_case("off"))
            }
            _ => {}
        }
    }

    pub fn read_line(&mut self, written: &[Token], cursor: &mut Cursor) -> Flow {
        let mut tokens = Cow::Borrowed(written);
        // Where each of this line's labels starts in `tokens`.
        let mut labels = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            let start = at;
            let (word, length) = self.out.concatenate(&tokens[at..]);
            at += length;
            let colon = usize::from(tokens.get(at).is_some_and(|next| next.is_glued(':') && next.via == word.via));
            match word.kind {
                Kind::Keyword(keyword) if self.is_reserved_label(keyword, &word, &tokens[at..], cursor) => {
                    at += colon;
                    if tokens.get(at).and_then(Token::keyword) == Some(Keyword::Equ) {
                        self.take_body(&tokens[at], &tokens[at + 1..], cursor);
                        return Flow::Next;
                    }
                }
                Kind::Keyword(keyword) => return self.obey(keyword, word, &tokens[at..], cursor),
                Kind::Broken => at += colon,
                Kind::Word(name) if name.predefined().is_none() => {
                    let Some(id) = self.out.symbols.lookup(name) else {
                        self.pending.push((word, self.line));
                        labels.push(start);
                        at += colon;
                        continue;
                    };
                    let Meaning::Equ(body) = self.out.symbols.get(id).meaning.clone() else {
                        self.note_label_line(std::mem::take(&mut labels).len(), Some((word, id)));
                        // In a macro, only the macro's own text is dropped.
                        let is_dropped = |token: &&Token| {
                            word.via.is_none_or(|via| self.out.trace.uses(token.via).any(|(id, _)| id == via))
                        };
                        let dropped = tokens[at..].iter().take_while(is_dropped).count();
                        if tokens[at..at + dropped].iter().find_map(Token::keyword) == Some(Keyword::For) {
                            self.dropped_for = Some(word.span);
                        }
                        at += dropped;
                        continue;
                    };
                    let mut lines = self.call_macro(id, &word, &body, &tokens[at..]);
                    if lines.len() != 1 {
                        let rows: Vec<Row> = lines.iter().map(|tokens| Row { tokens, line: None }).collect();
                        return self.read_rows(&mut Cursor { rows: &rows, next: 0 });
                    }
                    tokens.to_mut().splice(start.., lines.remove(0));
                    at = start;
                }
                Kind::Symbol(' ') => drop(self.out.plain(word)),
                _ => return self.recover(written, &tokens, start, &labels, cursor),
            }
        }
        self.note_label_line(labels.len(), None);
        Flow::Next
    }

    fn note_label_line(&mut self, count: usize, duplicate: Option<(Token, DefinitionId)>) {
        let labels: Vec<Token> = self.pending[self.pending.len() - count..].iter().map(|(label, _)| *label).collect();
        let Some(first) = labels.first().or(duplicate.as_ref().map(|(word, _)| word)) else { return };
        if self.has_too_many_labels() {
            self.pending.clear();
            return;
        }
        self.out.facts.label_lines.entry(first.span).or_insert(LabelLine { labels, duplicate });
    }

    fn has_too_many_labels(&mut self) -> bool {
        let Some((label, _)) = self.pending.get(MAX_LABELS) else { return false };
        let message = format!("{} would be the eighth label of one instruction", self.out.quoted(label));
        let help = "words before an opcode are read as labels, and seven is the limit; if this is a comment, start it with `;`";
        self.out.problems.report(Diagnostic::error("too-many-labels", label.span, message).with_help(help));
        true
    }

    fn obey(&mut self, keyword: Keyword, token: Token, tail: &[Token], cursor: &mut Cursor) -> Flow {
        let is_guess = std::mem::take(&mut self.is_guessing);
        self.has_too_many_labels();
        match keyword {
            Keyword::Equ => self.define_equ(&token, tail, cursor),
            Keyword::For => return self.run_loop(token, tail, cursor),
            Keyword::Rof => return Flow::Rof(token.span),
            _ => self.add_statement(keyword, token, tail, is_guess),
        }
        if keyword == Keyword::End && !is_guess { Flow::End } else { Flow::Next }
    }

    fn add_statement(&mut self, keyword: Keyword, keyword_token: Token, written: &[Token], is_guess: bool) {
        let is_instruction = matches!(keyword, Keyword::Opcode(_));
        let address = self.out.length;
        let tail = match is_instruction {
            true => self.substitute_operands(written),
            false => self.out.substitute(written, Phase::Early { base: 0 }),
        };
        self.bind_pending();
        let has_break = is_instruction && std::mem::take(&mut self.has_break);
        let (line, iteration) = (self.line, self.iteration);
        let statement = Statement { keyword, keyword_token, tail, address, line, iteration, has_break, is_guess };
        self.out.statements.push(statement);
        self.out.length += usize::from(is_instruction);
    }

    /// pMARS does not substitute what touches the opcode. That protects a modifier, and breaks an operand.
    fn substitute_operands(&mut self, written: &[Token]) -> Vec<Token> {
        let touching = written.iter().take_while(|token| !token.follows_blank).count();
        let modifier = if touching >= 1 && written[0].is('.') { touching.min(2) } else { 0 };
        let glued = &written[modifier..touching];
        let (phase, uses_before) = (Phase::Early { base: self.out.length }, self.out.positional_uses);
        let mut tail = written[..modifier].to_vec();
        self.out.substitute_into(glued, phase, &mut tail);
        if let Some(span) = self.out.trace.span_of(glued).filter(|_| !glued[0].is(',')) {
            let blank_follows = touching < written.len() || self.text[span.end..].starts_with([' ', '\t']);
            if !blank_follows || self.out.positional_uses > uses_before {
                self.out.facts.glued_operands.insert(span);
            }
        }
        self.out.substitute_into(&written[touching..], phase, &mut tail);
        tail
    }

    pub fn bind_pending(&mut self) {
        self.define_pending(&Meaning::Label(self.out.length));
    }

    pub fn define_pending(&mut self, meaning: &Meaning) {
        for (name, span) in self.pending.drain(..).filter_map(|(label, _)| Some((label.name()?, label.span))) {
            match self.out.symbols.lookup(name) {
                Some(id) => drop(self.out.symbols.references.insert((span, id))),
                None => drop(self.out.symbols.define(name, span, meaning.clone())),
            }
        }
    }

    fn report_stray_rof(&mut self, span: Span) {
        let mut error = Diagnostic::error("unopened-for", span, "this ROF has no FOR above it to close");
        if let Some(label) = self.dropped_for.take() {
            error = error.with_related(label, "this FOR is ignored, because its name is already in use");
        }
        self.out.problems.report(error);
    }
}
