//! Putting EQU texts and values in place of names.

use std::sync::Arc;

use corelab_base::{Diagnostic, Edit, Fix, wording};

use super::symbols::{Body, DefinitionId, Meaning};
use super::{Expansion, PRESET_REGISTERS};
use crate::limits::{MAX_BUILT_NAME, MAX_LINE_TOKENS, MAX_NESTING};
use crate::syntax::names::{Name, Predefined};
use crate::syntax::outline::joins_next;
use crate::syntax::token::{Kind, Probe, Token, UseId};

/// pMARS substitutes twice, and a few things work only one of the times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// On reaching the line: counters, CURLINE, `&`, and what is defined above it. Labels count from `base`.
    Early { base: usize },
    /// At the end of the text: all that is left. An unknown letter is a register.
    Late { base: usize },
    /// In a debugger, where labels are addresses.
    Running,
    /// For a person to read, so labels keep their names.
    Shown,
}

impl Expansion {
    pub fn substitute(&mut self, tokens: &[Token], phase: Phase) -> Vec<Token> {
        let mut expanded = Vec::with_capacity(tokens.len());
        self.substitute_into(tokens, phase, &mut expanded);
        expanded
    }

    pub(super) fn substitute_into(&mut self, mut tokens: &[Token], phase: Phase, expanded: &mut Vec<Token>) {
        let is_early = matches!(phase, Phase::Early { .. });
        while let Some(first) = tokens.first().filter(|_| !self.gave_up()) {
            let (token, length) = if is_early { self.concatenate(tokens) } else { (*first, 1) };
            tokens = &tokens[length..];
            match token.kind {
                Kind::Word(name) => {
                    if !is_early {
                        seal(expanded);
                    }
                    self.substitute_word(name, token, phase, expanded);
                    seal(expanded);
                }
                Kind::Keyword(keyword) => {
                    self.facts.reserved_operands.entry(keyword.name()).or_default().insert(token.span);
                    let is_reported = self.facts.reserved_labels.contains(&keyword);
                    expanded.push(if is_reported { token.as_kind(Kind::Broken) } else { token });
                }
                _ => expanded.extend(self.plain(token)),
            }
            if expanded.len() > MAX_LINE_TOKENS {
                let message =
                    format!("this line expands to more than {} words and symbols", wording::grouped(MAX_LINE_TOKENS));
                self.give_up(self.trace.site(&token), message);
            }
        }
    }

    fn substitute_word(&mut self, name: Name, word: Token, phase: Phase, expanded: &mut Vec<Token>) {
        let Some(id) = self.symbols.lookup(name) else {
            expanded.push(word.as_kind(self.built_in(name, phase)));
            return;
        };
        self.symbols.references.insert((word.span, id));
        match (self.symbols.get(id).meaning.clone(), phase) {
            (Meaning::Counter(value), _) => {
                self.positional_uses += 1;
                expanded.push(word.as_kind(Kind::number(value as u64, 2)));
            }
            (Meaning::Label(_), Phase::Shown) => expanded.push(word),
            (Meaning::Label(address), Phase::Running) => {
                expanded.push(word.as_kind(Kind::Probe(Probe::Label(address as u32))));
            }
            // pMARS writes the distance as text, which runs on from a value before it.
            (Meaning::Label(address), Phase::Early { base })
                if expanded.last().is_some_and(|last| last.kind.ends_value()) =>
            {
                let digits = word.as_kind(Kind::number(address.abs_diff(base) as u64, 1));
                expanded.extend((address < base).then(|| word.as_kind(Kind::Symbol('-'))));
                expanded.push(Token { follows_blank: word.follows_blank && address >= base, ..digits });
            }
            (Meaning::Label(address), Phase::Early { base } | Phase::Late { base }) => {
                expanded.push(word.as_kind(Kind::Distance(address as i64 - base as i64)));
            }
            (Meaning::Equ(body), _) => match self.enter_equ(id, &word, &body) {
                Some(_) if body.lines.len() > 1 && matches!(phase, Phase::Early { .. }) => {
                    let message =
                        format!("{} is an EQU of several lines, so it cannot be an operand", self.quoted(&word));
                    let error = Diagnostic::error("syntax-error", word.span, message);
                    self.problems.report(error.with_related(self.symbols.get(id).span, "it is defined here"));
                    expanded.push(word.as_kind(Kind::Broken));
                }
                Some(via) => self.substitute_into(&copy_of_line(&body.lines[0], via, &word), phase, expanded),
                None => expanded.push(word.as_kind(Kind::Broken)),
            },
        }
    }

    /// What a name means that the text does not define.
    fn built_in(&mut self, name: Name, phase: Phase) -> Kind {
        match (name.predefined().map(|predefined| self.constants.value(predefined)), phase) {
            (Some(Some(value)), _) => {
                self.depends_on_hill = true;
                self.depends_on_match |= matches!(name.predefined(), Some(Predefined::Rounds | Predefined::Warriors));
                Kind::number(value.into(), 1)
            }
            (Some(None), Phase::Early { .. }) => {
                self.positional_uses += 1;
                Kind::number(self.length as u64, 1)
            }
            (None, Phase::Late { .. }) => match self.names.text(name).as_bytes() {
                [letter] if letter.is_ascii_alphabetic() => {
                    let letter = letter.to_ascii_lowercase();
                    self.depends_on_match |= PRESET_REGISTERS.contains(&letter);
                    Kind::Register(letter - b'a')
                }
                _ => Kind::Word(name),
            },
            _ => Kind::Word(name),
        }
    }

    /// Records a use of an EQU, unless it is recursive or past a limit.
    pub(super) fn enter_equ(&mut self, id: DefinitionId, word: &Token, body: &Arc<Body>) -> Option<UseId> {
        if self.trace.uses(word.via).any(|(_, outer)| outer.equ == id) {
            // A circle of several EQUs is one mistake wherever it is entered.
            let within = self.trace.uses(word.via).map(|(_, outer)| outer.equ).take_while(|equ| *equ != id);
            let first = self.symbols.get(within.fold(id, DefinitionId::min));
            let message = format!("{} is defined in terms of itself", wording::quoted(self.names.text(first.name)));
            let error = Diagnostic::error("recursive-equ", first.span, message);
            self.problems.report(self.trace.with_use(error, word));
            return None;
        }
        let site = self.trace.site(word);
        if self.trace.uses(word.via).count() >= MAX_NESTING {
            self.give_up(site, format!("EQUs are nested more than {MAX_NESTING} deep here"));
        }
        let size = body.lines.iter().map(|line| line.len() + 1).sum();
        self.spend(size, site).then(|| self.trace.add_use(id, word))
    }

    /// The first of `tokens`, or the word that `name&i&j` there builds, and how many tokens that took.
    pub(super) fn concatenate(&mut self, tokens: &[Token]) -> (Token, usize) {
        let (mut word, mut length) = (tokens[0], 1);
        let Some(stem) = word.name().filter(|_| joins_next(&tokens[1..])) else { return (word, length) };
        let mut built = Some(self.names.text(stem).to_owned());
        while joins_next(&tokens[length..]) {
            self.plain(tokens[length]);
            let counter = tokens[length + 1];
            length += 2;
            if counter.via == word.via {
                word.span = word.span.join(counter.span);
            }
            built = self.counter_value(&counter).zip(built).map(|(value, built)| format!("{built}{value:02}"));
        }
        let Some(built) = built else { return (word.as_kind(Kind::Broken), length) };
        if built.len() > MAX_BUILT_NAME {
            self.give_up(word.span, format!("this builds a name of more than {MAX_BUILT_NAME} characters"));
            return (word.as_kind(Kind::Broken), length);
        }
        self.positional_uses += 1;
        let name = self.names.intern(&built);
        self.symbols.stems.insert(name, stem);
        (word.as_kind(Kind::Word(name)), length)
    }

    fn counter_value(&mut self, word: &Token) -> Option<i64> {
        let id = word.name().and_then(|name| self.symbols.lookup(name));
        if let Some((id, Meaning::Counter(value))) = id.map(|id| (id, &self.symbols.get(id).meaning)) {
            let value = *value;
            self.symbols.references.insert((word.span, id));
            return Some(value);
        }
        let message = format!("{} is not the counter of a FOR loop around this line", self.quoted(word));
        let error = Diagnostic::error("not-a-counter", word.span, message)
            .with_help("`name&i` appends the counter `i` to a name; for a logical AND, write `&&`");
        self.problems.report(self.trace.with_use(error, word));
        None
    }

    /// The token that pasted text stands for, once its error is reported. A blank is none.
    pub(super) fn plain(&mut self, token: Token) -> Option<Token> {
        let (true, Kind::Symbol(symbol)) = (token.is_pasted, token.kind) else { return Some(token) };
        let meant = if symbol == ' ' { "a space".to_owned() } else { format!("`{symbol}`") };
        let cause = if token.is_entity() { "an HTML entity" } else { "a typographic character" };
        let fix = Fix::safe(format!("Write {meant}"), vec![Edit::replace(token.span, symbol)]);
        let message = format!("this is {cause} for {meant}, as in text copied from a web page");
        self.problems.report(Diagnostic::error("pasted-text", token.span, message).with_fix(fix));
        (symbol != ' ').then_some(Token { is_pasted: false, ..token })
    }

    pub fn quoted(&self, word: &Token) -> String {
        wording::quoted(&crate::syntax::token::render(&[*word], &self.names))
    }
}

fn seal(expanded: &mut [Token]) {
    if let Some(last) = expanded.last_mut() {
        last.is_sealed = true;
    }
}

/// A line of an EQU's text, as it stands in place of `word`.
pub(super) fn copy_of_line(line: &[Token], via: UseId, word: &Token) -> Vec<Token> {
    let mut copy: Vec<Token> = line.iter().map(|token| Token { via: Some(via), ..*token }).collect();
    if let Some(first) = copy.first_mut() {
        first.follows_blank = word.follows_blank;
    }
    copy
}
