//! Completion, mostly from the text before the cursor, since the line is unfinished.

use corelab_base::{Span, wording};
use corelab_ide::{Completion, CompletionKind, Topic, TopicKind};
use corelab_mars::Opcode;
use corelab_redcode::assemble::takes_one_operand;
use corelab_redcode::expand::symbols::{Definition, Meaning};
use corelab_redcode::operands::operand_roles;
use corelab_redcode::syntax::claim::OPENING_WORDS;
use corelab_redcode::syntax::outline::{DirectiveKind, leading_length};
use corelab_redcode::syntax::parts::{Part, parts};
use corelab_redcode::syntax::token::{self, Keyword, Kind, Token};
use corelab_redcode::{Assembly, Hill};

use crate::query::PROBES;
use crate::vocabulary;

pub fn completions(assembly: &Assembly, offset: usize) -> Vec<Completion> {
    let text = &assembly.text;
    let is_in_word = |next: char| next.is_ascii_alphanumeric() || next == '_';
    let start = text[..offset].trim_end_matches(is_in_word).len();
    let end = text.len() - text[offset..].trim_start_matches(is_in_word).len();
    let line = assembly.outline.line_at(offset);
    let mut list = List { assembly, span: Span::new(start, end), line, items: Vec::new() };
    match assembly.outline.lines[line].comment.filter(|comment| comment.start < offset) {
        Some(comment) => list.in_comment(comment, offset),
        None if line < assembly.outline.code.start || line > assembly.expansion.facts.last_line => {}
        None => {
            list.add_steps();
            if start == offset || !text[start..].starts_with(|first: char| first.is_ascii_digit()) {
                list.in_code();
            }
        }
    }
    list.items
}

struct List<'a> {
    assembly: &'a Assembly,
    /// The word at the cursor.
    span: Span,
    line: usize,
    items: Vec<Completion>,
}

impl List<'_> {
    fn in_comment(&mut self, comment: Span, offset: usize) {
        let (assembly, outline) = (self.assembly, &self.assembly.outline);
        let before = &assembly.text[comment.start..self.span.start];
        let directive = outline.lines[self.line].directive.as_ref().map(|directive| directive.kind);
        if before.rsplit(';').next().is_some_and(|last| last.trim_start().starts_with("allow ")) {
            let typed = assembly.text[..offset].trim_end_matches(|next: char| next.is_ascii_lowercase() || next == '-');
            self.span.start = typed.len().min(self.span.start);
            crate::lints::topics()
                .for_each(|topic| self.add_topic(topic.word.clone(), CompletionKind::Value, topic, None));
        } else if before.eq_ignore_ascii_case(";redcode-") {
            Hill::ALL.iter().chain(&assembly.options.own_hills).for_each(|hill| {
                self.add_topic(hill.name.to_owned(), CompletionKind::Value, vocabulary::hill_topic(hill), None)
            });
        } else if before == ";" && outline.tokens(self.line).is_empty() {
            for topic in vocabulary::topics_of(TopicKind::Directive) {
                let snippet = match topic.word.as_str() {
                    ";assert" => Some(format!("assert ${{1:CORESIZE=={}}}", assembly.core_size())),
                    ";redcode" => Some(format!("redcode-${{1:{}}}", assembly.hill().name)),
                    _ => None,
                };
                self.add_topic(topic.word[1..].to_owned(), CompletionKind::Keyword, topic, snippet);
            }
        } else if directive == Some(DirectiveKind::Assert) && !before[1..].contains(';') {
            self.add_names();
        } else if let Some(typed) = before
            .get(";expect ".len()..)
            .filter(|typed| directive == Some(DirectiveKind::Expect) && !typed.contains(';'))
        {
            self.in_claim(&typed.to_ascii_lowercase());
        }
    }

    /// `typed` is what lies between `;expect` and the word at the cursor.
    fn in_claim(&mut self, typed: &str) {
        let is_given = typed.trim_start().starts_with("given");
        let claim = typed.split_once(':').filter(|_| is_given).map_or(typed, |(_, claim)| claim).trim_start();
        let (opening, rest) = claim.split_once(' ').unwrap_or((claim, ""));
        if claim.is_empty() {
            let fitting =
                OPENING_WORDS.into_iter().filter(|word| !is_given || !["given", "scores", "wins"].contains(word));
            return fitting.for_each(|word| self.add_claim_word(word));
        }
        let Some(entry) = vocabulary::claims::entry(opening) else { return };
        let ends_operand = rest.trim_end().ends_with(|last: char| last.is_alphanumeric() || "_])".contains(last));
        match entry.sequel {
            Some(sequel) if ends_operand && rest.ends_with(' ') && rest.split(' ').all(|word| word != sequel) => {
                self.add_claim_word(sequel)
            }
            _ if matches!(opening, "scores" | "wins") || rest.ends_with('.') && !rest.ends_with("..") => {}
            _ if matches!(opening, "reaches" | "spares") && !rest.contains(' ') => {
                self.add_names();
                self.items.retain(|item| item.kind == CompletionKind::Label);
            }
            _ => {
                self.add_names();
                let probe = |(name, _): (&str, _)| Completion {
                    label: name.to_owned(),
                    kind: CompletionKind::Variable,
                    span: self.span,
                    detail: "a value that a claim can read while the warrior runs".to_owned(),
                    markdown: None,
                    snippet: None,
                };
                self.items.extend(PROBES.map(probe));
            }
        }
    }

    fn add_claim_word(&mut self, word: &str) {
        if let Some(topic) = vocabulary::claims::topic(word) {
            self.add_topic(word.to_owned(), CompletionKind::Keyword, topic, None);
        }
    }

    /// Where a number stands, or could.
    fn add_steps(&mut self) {
        let tokens = self.assembly.outline.tokens(self.line);
        let before = &tokens[..tokens.partition_point(|token| token.span.end <= self.span.start)];
        let follows_a_value =
            before.last().is_some_and(|last| matches!(last.kind, Kind::Number { .. }) || last.is(')'));
        let is_in_operand = parts(before, &|name| self.assembly.is_equ(name))[before.len()] == Part::Expression;
        if is_in_operand
            && !follows_a_value
            && self.span.of(&self.assembly.text).bytes().all(|byte| byte.is_ascii_digit())
        {
            self.items.extend(super::steps::completions(self.assembly, self.span));
        }
    }

    fn in_code(&mut self) {
        let all = self.assembly.outline.tokens(self.line);
        let before = &all[..all.partition_point(|token| token.span.end <= self.span.start)];
        let parts = parts(before, &|name| self.assembly.is_equ(name));
        let keyword = before.iter().rev().find_map(Token::keyword);
        let is_last = all.last().is_none_or(|last| last.span.end <= self.span.end);
        if let [.., word, and] = before
            && and.is_glued('&')
            && word.name().is_some()
        {
            return self.add_counters();
        }
        match (parts[before.len()], before.len().checked_sub(1).map(|last| parts[last])) {
            (Part::Label, _) => self.add_operations(is_last),
            (Part::Modifier, _) => {
                let is_upper = before
                    .iter()
                    .rfind(|token| token.keyword().is_some())
                    .is_some_and(|opcode| self.is_upper(opcode.span));
                for topic in vocabulary::topics_of(TopicKind::Modifier) {
                    self.add_topic(cased(&topic.word[1..], is_upper), CompletionKind::Keyword, topic, None);
                }
            }
            (Part::Expression, previous) => {
                self.add_names();
                let starts_operand = matches!(previous, Some(Part::Operation | Part::Modifier | Part::Comma));
                if starts_operand
                    && self.span.is_empty()
                    && matches!(keyword, None | Some(Keyword::Opcode(_) | Keyword::Equ))
                {
                    vocabulary::topics_of(TopicKind::Mode)
                        .for_each(|topic| self.add_topic(topic.word.clone(), CompletionKind::Operator, topic, None));
                }
                if previous == Some(Part::Operation) && keyword == Some(Keyword::Equ) {
                    self.add_operations(is_last);
                }
            }
            _ => {}
        }
    }

    fn is_upper(&self, span: Span) -> bool {
        span.of(&self.assembly.text).starts_with(|first: char| first.is_ascii_uppercase())
    }

    /// In the letter case of what is typed, or else of the file's first instruction.
    fn add_operations(&mut self, with_operands: bool) {
        let first = self.assembly.statement(0).map(|statement| statement.keyword_token.span);
        let is_upper =
            if self.span.is_empty() { first.is_some_and(|span| self.is_upper(span)) } else { self.is_upper(self.span) };
        for topic in vocabulary::topics_of(TopicKind::Opcode).chain(vocabulary::topics_of(TopicKind::Keyword)) {
            let word = cased(&topic.word, is_upper);
            let roles = Opcode::from_name(&word).map(|opcode| (opcode, operand_roles(opcode)));
            let snippet = match roles {
                Some((opcode, [(a, _), _])) if takes_one_operand(opcode) && opcode != Opcode::Dat => {
                    Some(format!("{word} ${{1:{a}}}"))
                }
                Some((_, [(a, _), (b, _)])) => Some(format!("{word} ${{1:{a}}}, ${{2:{b}}}")),
                None if topic.word == "FOR" => Some(format!("{word} ${{1:count}}\n$0\n{}", cased("rof", is_upper))),
                None => None,
            };
            self.add_topic(word, CompletionKind::Keyword, topic, snippet.filter(|_| with_operands));
        }
        let is_macro = |definition: &Definition| match &definition.meaning {
            Meaning::Equ(body) => {
                body.lines.iter().any(|line| line.get(leading_length(line)).and_then(Token::keyword).is_some())
            }
            _ => false,
        };
        let symbols = &self.assembly.expansion.symbols;
        symbols
            .all()
            .filter(|(_, definition)| is_macro(definition))
            .for_each(|(_, definition)| self.add_name(definition));
    }

    fn add_names(&mut self) {
        self.add_counters();
        let symbols = &self.assembly.expansion.symbols;
        let lasting = symbols.all().filter(|(_, definition)| !matches!(definition.meaning, Meaning::Counter(_)));
        lasting.for_each(|(_, definition)| self.add_name(definition));
        vocabulary::topics_of(TopicKind::Name)
            .for_each(|topic| self.add_topic(topic.word.clone(), CompletionKind::Constant, topic, None));
    }

    fn add_counters(&mut self) {
        let (assembly, line) = (self.assembly, self.line);
        for (keyword, found) in &assembly.expansion.facts.loops {
            let is_round_cursor =
                found.line < line && assembly.loop_span(*keyword).is_some_and(|span| span.contains(self.span));
            if let Some((id, _)) = found.counter.filter(|_| is_round_cursor) {
                self.add_name(assembly.expansion.symbols.get(id));
            }
        }
    }

    fn add_name(&mut self, definition: &Definition) {
        let names = &self.assembly.expansion.names;
        let (kind, detail) = match &definition.meaning {
            Meaning::Label(index) => (CompletionKind::Label, format!("label at address {index}")),
            Meaning::Equ(body) => (CompletionKind::Constant, format!("equ {}", token::render(&body.lines[0], names))),
            Meaning::Counter(_) => (CompletionKind::Variable, "FOR counter".to_owned()),
        };
        let (label, detail) =
            (names.text(definition.name).to_owned(), wording::printable(&wording::clipped(&detail, 60)));
        self.items.push(Completion { label, kind, span: self.span, detail, markdown: None, snippet: None });
    }

    fn add_topic(&mut self, label: String, kind: CompletionKind, topic: Topic, snippet: Option<String>) {
        let markdown = Some(topic.details).filter(|details| !details.is_empty());
        self.items.push(Completion { label, kind, span: self.span, detail: topic.summary, markdown, snippet });
    }
}

fn cased(word: &str, is_upper: bool) -> String {
    if is_upper { word.to_ascii_uppercase() } else { word.to_ascii_lowercase() }
}
