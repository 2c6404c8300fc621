//! Lines whose leading words end in no keyword: finding the word to blame, and going on as if it were right.

use corelab_base::{Diagnostic, Edit, Fix, Span, wording};
use corelab_mars::{Modifier, Opcode};

use super::lines::{Cursor, Flow, Reader};
use super::symbols::Meaning;
use crate::operands::ignores_modifier;
use crate::syntax::expression::Operator;
use crate::syntax::outline::{joins_next, leading_length};
use crate::syntax::token::{Keyword, Kind, Token};

/// The keyword that `word` may be a misspelling of, and how to write it in the same letter case.
pub fn nearest_keyword(word: &str) -> Option<(Keyword, String)> {
    let without_dot = word.split_at_checked(3).and_then(|(opcode, modifier)| {
        Modifier::from_name(modifier)?;
        let known = Opcode::from_name(opcode)?;
        // `data` is a slip for `dat`, since nobody needs `dat.a`.
        let meant = if ignores_modifier(known) { opcode.to_owned() } else { format!("{opcode}.{modifier}") };
        Some((Keyword::Opcode(known), meant))
    });
    without_dot.or_else(|| {
        let near = wording::nearest(word, Keyword::all().map(Keyword::name))?;
        let is_upper = word.bytes().all(|byte| !byte.is_ascii_lowercase());
        Some((Keyword::from_name(near)?, if is_upper { near.to_owned() } else { near.to_ascii_lowercase() }))
    })
}

/// Whether these tokens are the `-label mov` of `my-label mov 0, 1`.
fn is_inside_label(tokens: &[Token]) -> bool {
    let after_words = 1 + leading_length(&tokens[1..]);
    !tokens[0].follows_blank
        && tokens.get(after_words).is_some_and(|next| next.keyword().is_some() && next.follows_blank)
}

impl Reader<'_> {
    /// `tokens[at]` can be neither a label nor a keyword. `tokens` is `written` with its macros expanded.
    pub(super) fn recover(
        &mut self,
        written: &[Token],
        tokens: &[Token],
        at: usize,
        labels: &[usize],
        cursor: &mut Cursor,
    ) -> Flow {
        let first_label = self.pending.len() - labels.len();
        let words: Vec<Token> = self.pending.drain(first_label..).map(|(word, _)| word).collect();
        if std::mem::take(&mut self.is_guessing) {
            return Flow::Next;
        }
        // An EQU before the `>` may have expanded to nothing, so the written line decides.
        if at == 0 && written[0].is('>') && tokens[0].via.is_none() {
            self.out.facts.first_quoted_line.get_or_insert(self.line);
            let quotes = tokens.iter().take_while(|token| token.is('>')).count();
            return self.read_line(&tokens[quotes..], cursor);
        }
        let mended = match self.redefinition(written) {
            Some(rest) if rest.first().and_then(Token::keyword) == Some(Keyword::Equ) => {
                self.take_body(&rest[0], &rest[1..], cursor);
                return Flow::Next;
            }
            Some(rest) => Some(rest.to_vec()),
            None => self.blame(tokens, at, labels, &words),
        };
        let Some(mended) = mended else {
            // A label that is surely one stays, so that its uses are no further errors.
            self.pending.extend(
                words.first().filter(|_| words.len() > 1 || !words[0].follows_blank).map(|word| (*word, self.line)),
            );
            self.bind_pending();
            return Flow::Next;
        };
        self.is_guessing = true;
        let flow = self.read_line(&mended, cursor);
        self.is_guessing = false;
        flow
    }

    /// Reports a label that has the name of a constant, and gives the line from its keyword on.
    fn redefinition<'t>(&mut self, written: &'t [Token]) -> Option<&'t [Token]> {
        let (leading, rest) = written.split_at(leading_length(written));
        rest.first()?.keyword()?;
        let mut at = 0;
        while at < leading.len() {
            let (word, length) = self.out.concatenate(&leading[at..]);
            at += length;
            let Some(name) = word.name() else { continue };
            let error =
                |what| Diagnostic::error("redefined-name", word.span, format!("{} is {what}", self.out.quoted(&word)));
            let error = match self.out.symbols.lookup(name).map(|id| self.out.symbols.get(id)) {
                Some(first) if first.span == word.span => {
                    error("defined again in each pass of the loop").with_help("move it above the FOR")
                }
                Some(first) if matches!(first.meaning, Meaning::Equ(_)) => {
                    error("already the name of an EQU").with_related(first.span, "it is defined here")
                }
                None if name.predefined().is_some() => error("predefined, so you cannot set it").with_help(
                    "its value comes from the hill; use `;assert` to require a value, or choose another name",
                ),
                _ => continue,
            };
            self.out.problems.report(error);
            return Some(rest);
        }
        None
    }

    /// Reports the likeliest mistake, and gives the line as it may have been meant.
    fn blame(&mut self, tokens: &[Token], at: usize, labels: &[usize], words: &[Token]) -> Option<Vec<Token>> {
        let found = tokens[at];
        let replaced = |index: usize, kind: Option<Kind>| {
            let mut mended = tokens.to_vec();
            mended.splice(index..=index, kind.map(|kind| tokens[index].as_kind(kind)));
            mended
        };
        let unexpected = |message: String| Diagnostic::error("syntax-error", found.span, message);
        let (error, mended) = match (found.kind, words.last()) {
            (Kind::Symbol(':'), Some(label)) if tokens[at - 1].name().is_some() && label.via == found.via => {
                let fix =
                    Fix::safe("Remove the space", vec![Edit::delete(Span::new(label.span.end, found.span.start))]);
                (
                    unexpected("there must be no space between a label and its colon".into()).with_fix(fix),
                    Some(replaced(at, None)),
                )
            }
            (Kind::Symbol('='), Some(_)) if words.len() == 1 => {
                let fix = Fix::suggestion("Write `equ`", vec![Edit::replace(found.span, " equ ")]);
                let error = unexpected("a constant is defined with EQU, not `=`".into()).with_fix(fix);
                (error, Some(replaced(at, Some(Kind::Keyword(Keyword::Equ)))))
            }
            (Kind::Symbol(_), Some(_)) if is_inside_label(&tokens[at..]) => {
                let error = unexpected(format!("a name cannot contain {}", self.out.quoted(&found)));
                (error.with_help("a name is made of letters, digits and `_`"), Some(replaced(at, None)))
            }
            _ => match self.suspect(tokens, at, labels) {
                Some((index, None)) if let Some([label, opcode]) = self.unglued(&tokens[index]) => {
                    let written = format!("{} {}", label.span.of(self.text), opcode.span.of(self.text));
                    let mended = [&tokens[..index], &[label, opcode], &tokens[index + 1..]].concat();
                    (self.unknown_opcode(&tokens[index], Some(&written)), Some(mended))
                }
                Some((index, near)) => {
                    let error = self.unknown_opcode(&tokens[index], near.as_ref().map(|(_, text)| text.as_str()));
                    (error, near.map(|(keyword, _)| replaced(index, Some(Kind::Keyword(keyword)))))
                }
                None => {
                    let message = match found.kind {
                        Kind::Symbol(symbol) if !symbol.is_ascii_graphic() => {
                            format!("the character U+{:04X} is only allowed in a comment", u32::from(symbol))
                        }
                        _ => format!("expected a label or an opcode, found {}", self.out.quoted(&found)),
                    };
                    let keyword_follows = tokens.get(at + 1).and_then(Token::keyword).is_some();
                    (unexpected(message).with_help(self.prose_advice()), keyword_follows.then(|| replaced(at, None)))
                }
            },
        };
        let error = if error.span == found.span { self.out.trace.with_use(error, &found) } else { error };
        self.out.problems.report(error);
        mended
    }

    /// Which of the words before `tokens[at]` was meant as the opcode, and the keyword near it.
    fn suspect(&self, tokens: &[Token], at: usize, labels: &[usize]) -> Option<(usize, Option<(Keyword, String)>)> {
        let found = tokens[at];
        let may_be_operand = match found.kind {
            Kind::Symbol(symbol) => "#$@<>*{}+-/%(!.,".contains(symbol) || found.is_pasted,
            _ => true,
        };
        let is_plain = |index: &usize| !tokens[index + 1].is_glued(':') && !joins_next(&tokens[index + 1..]);
        let mut candidates: Vec<usize> = labels.iter().copied().rev().take_while(is_plain).collect();
        // In `mvo bomb, 1` and `mvo bomb+1, 1` the last word belongs to an operand.
        let last_is_operand = found.is(',') || (!found.follows_blank && !found.is('.') && found.mode().is_none());
        if last_is_operand && candidates.len() > 1 {
            candidates.remove(0);
        }
        let likeliest = *candidates.first().filter(|_| may_be_operand)?;
        let near = |index: &usize| Some((*index, Some(nearest_keyword(self.out.name_of(&tokens[*index]))?)));
        // In `mvo bomb - 1, 2` it does too, but `top mvo -1, 2` looks much the same.
        let in_doubt = 1 + usize::from(Operator::of(found.kind).is_some());
        let is_prose = labels.len() > 3;
        Some(candidates.iter().take(in_doubt).filter(|_| !is_prose).find_map(near).unwrap_or((likeliest, None)))
    }

    /// `topmov` as `top` and `mov`.
    fn unglued(&mut self, word: &Token) -> Option<[Token; 2]> {
        let text = word.span.of(self.text);
        let (label, opcode) =
            text.split_at_checked(text.len().checked_sub(3)?).filter(|_| text == self.out.name_of(word))?;
        let (keyword, middle) = (Keyword::from_name(opcode)?, word.span.end - 3);
        // Only a name that the text uses, or any English word that ends in `end` would do.
        let label = Kind::Word(self.out.names.find(label)?);
        Some([
            Token { kind: label, span: Span::new(word.span.start, middle), ..*word },
            Token {
                kind: Kind::Keyword(keyword),
                span: Span::new(middle, word.span.end),
                follows_blank: true,
                ..*word
            },
        ])
    }

    fn unknown_opcode(&self, word: &Token, near: Option<&str>) -> Diagnostic {
        let error =
            Diagnostic::error("unknown-opcode", word.span, format!("{} is not an opcode", self.out.quoted(word)));
        match near {
            Some(near) => error
                .with_help(format!("did you mean `{near}`?"))
                .with_fix(Fix::suggestion(format!("Write `{near}`"), vec![Edit::replace(word.span, near)])),
            None => error.with_help(self.prose_advice()),
        }
    }

    fn prose_advice(&self) -> &'static str {
        match self.outline.code.start {
            0 if self.out.length == 0 => "if this is a comment, start it with `;`, or put a `;redcode` line below it",
            _ => "if this is a comment, start it with `;`",
        }
    }
}
