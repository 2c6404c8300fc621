//! The frame of an `;expect` comment. What stands between its words is left to the debugger's expressions.

use corelab_base::wording::nearest;
use corelab_base::{Order, Span};

/// Those that make the comment a claim. After any other it is prose, unless the rest is written as a claim is.
pub const OPENING_WORDS: [&str; 9] =
    ["survives", "reaches", "writes", "spares", "at", "always", "scores", "wins", "given"];

#[derive(Clone, Debug)]
pub struct Claim {
    /// From after `;expect` up to any further comment.
    pub span: Span,
    /// Each cell with its value.
    pub givens: Vec<[Span; 2]>,
    /// Or else the place of the mistake, and how to write it.
    pub form: Result<Form, (Span, &'static str)>,
    /// A word that is nearly right, and the one that was meant. The form is that of the claim with it mended.
    pub misspelling: Option<(Span, &'static str)>,
    /// Those of the grammar.
    pub words: Vec<Span>,
    /// The places that hold expressions or instructions, even in a claim that is unfinished.
    pub expressions: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    Survives { cycles: Option<Span> },
    Reaches { label: Span, by: Option<Span> },
    Writes { cells: Span, by: Option<Span> },
    Spares { labels: [Span; 2], until: Option<Span> },
    At { when: Span, condition: Span },
    Always { condition: Span },
    Scores { measure: Measure, comparison: Comparison, bound: Span, against: Option<Span> },
}

/// What a claim about whole matches counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Against all opponents together.
    Points,
    /// The percentage of the rounds, against each opponent.
    Wins,
}

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub is_upper_bound: bool,
    pub allows_equal: bool,
}

impl Comparison {
    pub fn holds(self, value: f64, bound: f64) -> bool {
        if value == bound { self.allows_equal } else { (value < bound) == self.is_upper_bound }
    }
}

/// `value` is what follows `;expect`. `None` if that is prose.
pub fn parse(text: &str, value: Span) -> Option<Claim> {
    let mut reader = Reader { text, words: Vec::new(), expressions: Vec::new(), givens: Vec::new() };
    let span = reader.split(value, ";").0;
    let (word, rest) = reader.first_word(span);
    // `;expect wins against imps` is a sentence.
    let is_figure =
        |rest: &str| rest.starts_with(['<', '>', '=']) || rest.chars().all(|it| "0123456789.%".contains(it));
    if word.of(text).eq_ignore_ascii_case("wins") && !is_figure(rest.of(text)) {
        return None;
    }
    let is_opening = OPENING_WORDS.iter().any(|opening| opening.eq_ignore_ascii_case(word.of(text)));
    let meant = nearest_opening(word.of(text)).filter(|_| !is_opening);
    let form = reader.claim(span, meant);
    reader.words.order();
    reader.expressions.order();
    let Reader { givens, words, expressions, .. } = reader;
    let claim = Claim { span, givens, form, misspelling: meant.map(|meant| (word, meant)), words, expressions };
    (is_opening || claim.has_no_prose(text) || is_bare_comparison(span.of(text))).then_some(claim)
}

/// As [`parse`], after a word that is not `;expect`. It is a claim only if that word is near, and all the rest is right.
pub fn parse_misspelt(text: &str, word: Span, value: Span) -> Option<Claim> {
    let meant = nearest(word.of(text), ["expect"])?;
    let claim = parse(text, value).filter(|claim| claim.misspelling.is_none() && claim.has_no_prose(text))?;
    Some(Claim { misspelling: Some((word, meant)), ..claim })
}

/// The opening word that `word` is a slip for, or the beginning of.
pub fn nearest_opening(word: &str) -> Option<&'static str> {
    // Any other short word is near to `at`, or to too much else.
    let word = Some(word.to_ascii_lowercase()).filter(|word| word.len() > 3 || word == "win")?;
    nearest(&word, OPENING_WORDS).or_else(|| OPENING_WORDS.into_iter().find(|opening| opening.starts_with(&word)))
}

impl Claim {
    fn has_no_prose(&self, text: &str) -> bool {
        let is_instruction = |span: &Span| self.givens.iter().any(|[_, value]| value == span);
        self.form.is_ok() && self.expressions.iter().all(|span| is_instruction(span) || is_formula(span.of(text)))
    }
}

/// Prose has words side by side, where an expression has a sign between them.
fn is_formula(text: &str) -> bool {
    let pieces: Vec<_> = text.split(corelab_base::is_blank).filter(|piece| !piece.is_empty()).collect();
    let ends_an_operand = |piece: &str| piece.ends_with(|last| is_in_word(last) || ",.)".contains(last));
    text.starts_with(|first| is_in_word(first) || "(-!".contains(first))
        && !pieces.windows(2).any(|pair| ends_an_operand(pair[0]) && pair[1].starts_with(is_in_word))
}

/// Such as `processes > 1`, which lacks `always` or `at`.
fn is_bare_comparison(text: &str) -> bool {
    is_formula(text) && ["<", ">", "==", "!="].iter().any(|sign| text.contains(sign))
}

type Read<T> = Result<T, (Span, &'static str)>;

struct Reader<'a> {
    text: &'a str,
    words: Vec<Span>,
    expressions: Vec<Span>,
    givens: Vec<[Span; 2]>,
}

impl Reader<'_> {
    /// `meant` counts in place of its first word.
    fn claim(&mut self, span: Span, meant: Option<&str>) -> Read<Form> {
        let (word, rest) = self.first_word(span);
        let opening = meant.unwrap_or(word.of(self.text)).to_ascii_lowercase();
        self.words.extend(OPENING_WORDS.contains(&&*opening).then_some(word));
        match &*opening {
            "given" if self.givens.is_empty() => {
                let usage = (span, "write `given CELL = VALUE: CLAIM`, with `and` between several cells");
                let (givens, claim) = self.split(rest, ":");
                let mut givens = Some(givens);
                while let Some(all) = givens {
                    let (given, others) = self.split_at_word(all, "and");
                    let (cell, value) = self.split(given, "=");
                    let given = [self.expression(Some(cell), usage), self.expression(value, usage)];
                    self.givens.push([given[0]?, given[1]?]);
                    givens = others;
                }
                self.claim(claim.filter(|claim| !claim.is_empty()).ok_or(usage)?, None)
            }
            "survives"
                if ["by", "until", "for"].contains(&self.first_word(rest).0.of(self.text))
                    && rest.of(self.text).ends_with(|last: char| last.is_ascii_digit()) =>
            {
                Err((span, "write `survives` or `survives N`"))
            }
            "survives" => Ok(Form::Survives { cycles: self.expression(Some(rest), (span, "")).ok() }),
            "reaches" => {
                let (label, by) = self.limited(rest, "by", (span, "write `reaches LABEL` or `reaches LABEL by N`"))?;
                Ok(Form::Reaches { label, by })
            }
            "writes" => {
                let (cells, by) =
                    self.limited(rest, "by", (span, "write `writes CELL` or `writes core[X..Y] by N`"))?;
                Ok(Form::Writes { cells, by })
            }
            "spares" => {
                let usage = (span, "write `spares LABEL` or `spares LABEL..LABEL until N`");
                let (labels, until) = self.limited(rest, "until", usage)?;
                let (first, last) = self.split(labels, "..");
                let labels = [first, last.unwrap_or(first)];
                if labels.iter().any(|label| label.is_empty()) {
                    Err(usage)
                } else {
                    Ok(Form::Spares { labels, until })
                }
            }
            "at" => {
                let usage = (span, "write `at N: CONDITION` or `at LABEL: CONDITION`");
                let (when, condition) = self.split(rest, ":");
                Ok(Form::At {
                    when: self.expression(Some(when), usage)?,
                    condition: self.expression(condition, usage)?,
                })
            }
            "always" => {
                Ok(Form::Always { condition: self.expression(Some(rest), (span, "write `always CONDITION`"))? })
            }
            "scores" | "wins" if !self.givens.is_empty() => {
                Err((span, "`scores` and `wins` play whole matches, so they cannot have a `given`"))
            }
            "scores" => {
                let usage = "write `scores >= N` or `scores >= N against PATH`, or use `<`, `<=` or `>`";
                self.scores(Measure::Points, rest, (span, usage))
            }
            "wins" => {
                let usage = "write `wins >= N` or `wins >= N against PATH`, or use `<`, `<=` or `>`; N is a percentage";
                self.scores(Measure::Wins, rest, (span, usage))
            }
            _ => Err((
                span,
                "a claim starts with `survives`, `reaches`, `writes`, `spares`, `at`, `always`, `scores` or `wins`",
            )),
        }
    }

    fn scores(&mut self, measure: Measure, span: Span, usage: (Span, &'static str)) -> Read<Form> {
        let sign = ["<=", ">=", "<", ">"].into_iter().find(|sign| span.of(self.text).starts_with(sign)).ok_or(usage)?;
        let (bound, against) =
            self.split_at_word(self.trimmed(Span::new(span.start + sign.len(), span.end)), "against");
        let comparison = Comparison { is_upper_bound: sign.starts_with('<'), allows_equal: sign.ends_with('=') };
        let has_percent_sign = measure == Measure::Wins && bound.of(self.text).ends_with('%');
        let bound = self.trimmed(Span::new(bound.start, bound.end - usize::from(has_percent_sign)));
        let bound = self.expression(Some(bound), usage)?;
        if against.is_some_and(|path| path.is_empty()) || !is_formula(bound.of(self.text)) {
            Err(usage)
        } else {
            Ok(Form::Scores { measure, comparison, bound, against })
        }
    }

    /// An expression, and another after `word` if that is there.
    fn limited(&mut self, span: Span, word: &str, usage: (Span, &'static str)) -> Read<(Span, Option<Span>)> {
        let (subject, limit) = self.split_at_word(span, word);
        if limit.is_none() && self.split_at_word(span, if word == "by" { "until" } else { "by" }).1.is_some() {
            return Err(usage);
        }
        Ok((
            self.expression(Some(subject), usage)?,
            limit.map(|limit| self.expression(Some(limit), usage)).transpose()?,
        ))
    }

    fn expression(&mut self, span: Option<Span>, usage: (Span, &'static str)) -> Read<Span> {
        let span = span.filter(|span| !span.is_empty()).ok_or(usage)?;
        self.expressions.push(span);
        Ok(span)
    }

    fn trimmed(&self, span: Span) -> Span {
        corelab_base::trimmed(self.text, span)
    }

    fn around(&self, span: Span, at: usize, length: usize) -> (Span, Span) {
        (
            self.trimmed(Span::new(span.start, span.start + at)),
            self.trimmed(Span::new(span.start + at + length, span.end)),
        )
    }

    fn first_word(&self, span: Span) -> (Span, Span) {
        self.around(span, span.of(self.text).find(|next| !is_in_word(next)).unwrap_or(span.len()), 0)
    }

    fn split(&self, span: Span, mark: &str) -> (Span, Option<Span>) {
        let parts = span.of(self.text).find(mark).map(|at| self.around(span, at, mark.len()));
        parts.map_or((self.trimmed(span), None), |(before, after)| (before, Some(after)))
    }

    /// At the start, the word would be a label.
    fn split_at_word(&mut self, span: Span, word: &str) -> (Span, Option<Span>) {
        let text = span.of(self.text).to_ascii_lowercase();
        let stands_alone = |at: &usize| {
            text[..*at].ends_with(corelab_base::is_blank) && !text[at + word.len()..].starts_with(is_in_word)
        };
        let Some(at) = text.match_indices(word).map(|(at, _)| at).find(stands_alone) else { return (span, None) };
        self.words.push(Span::new(span.start + at, span.start + at + word.len()));
        let (before, after) = self.around(span, at, word.len());
        (before, Some(after))
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}
