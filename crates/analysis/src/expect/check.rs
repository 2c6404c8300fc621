//! From a claim's words to what must be watched for.

use std::ops::RangeInclusive;

use corelab_base::wording::{nearest, quoted, with_commas};
use corelab_base::{Diagnostic, Span};
use corelab_debug::{EvaluationError, Expressions};
use corelab_redcode::Assembly;
use corelab_redcode::syntax::claim::{Claim, Form, Measure};

use super::Bound;
use crate::debug::Battle;
use crate::lints::expectations::{malformed, suggesting};

/// A line that a claim names.
#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub name: &'a str,
    pub line: usize,
}

pub(super) enum Check<'a> {
    Survives(u64),
    Reaches {
        label: Label<'a>,
        by: u64,
    },
    /// `fixed` has the first location and the count, unless they move with the running copy.
    Writes {
        cells: &'a str,
        fixed: Option<(usize, usize)>,
        by: u64,
    },
    Spares {
        lines: RangeInclusive<usize>,
        until: u64,
    },
    AtCycle {
        cycle: u64,
        condition: &'a str,
    },
    AtLabel {
        label: Label<'a>,
        condition: &'a str,
    },
    Always {
        condition: &'a str,
    },
    Score(Bound),
}

type Read<T> = Result<T, Box<Diagnostic>>;

/// Its form, unless the claim cannot be read at all.
pub(super) fn form_of(claim: &Claim, assembly: &Assembly) -> Read<Form> {
    if let Some((word, meant)) = claim.misspelling {
        let message = format!("this claim cannot be read: {} is misspelt", quoted(word.of(&assembly.text)));
        return Err(suggesting(*malformed(word, message), meant).into());
    }
    claim.form.map_err(|(span, usage)| malformed(span, format!("this claim cannot be read: {usage}")))
}

pub(super) fn apply_givens(battle: &mut Battle, claim: &Claim, assembly: &Assembly) -> Read<()> {
    battle.expect_givens(claim.givens.len());
    claim.givens.iter().try_for_each(|[cell, value]| {
        let assigned = battle.assign(0, cell.of(&assembly.text), value.of(&assembly.text));
        assigned.map_err(|problem| malformed(cell.join(*value), problem))
    })
}

/// The first of the locations that `cells` names now, and how many they are.
pub(super) fn locate(battle: &Battle, cells: &str) -> Result<(usize, usize), String> {
    battle.locate_range(0, cells).unwrap_or_else(|| Ok((battle.locate(0, cells)?, 1)))
}

impl<'a> Check<'a> {
    /// `battle` has not begun.
    pub fn read(form: Form, battle: &Battle, assembly: &'a Assembly) -> Read<Self> {
        let reader = Reader { battle, assembly };
        Ok(match form {
            Form::Survives { cycles } => Self::Survives(reader.limit(cycles)?),
            Form::Reaches { label, by } => Self::Reaches { label: reader.label(label)?, by: reader.limit(by)? },
            Form::Writes { cells: span, by } => {
                let cells = span.of(&assembly.text);
                let at_start = locate(battle, cells).map_err(|problem| malformed(span, problem))?;
                let follows_copy =
                    cells.contains("here(") || !cells.contains('[') && cells.replace("..", "").contains('.');
                Self::Writes { cells, fixed: (!follows_copy).then_some(at_start), by: reader.limit(by)? }
            }
            Form::Spares { labels: [first, last], until } => {
                let [first, last] = [reader.line(first)?, reader.line(last)?];
                Self::Spares { lines: first.min(last)..=first.max(last), until: reader.limit(until)? }
            }
            Form::At { when, condition } if assembly.labels().any(|(name, _)| name == when.of(&assembly.text)) => {
                Self::AtLabel { label: reader.label(when)?, condition: reader.condition(condition)? }
            }
            Form::At { when, condition } => {
                Self::AtCycle { cycle: reader.limit(Some(when))?, condition: reader.condition(condition)? }
            }
            Form::Always { condition } => Self::Always { condition: reader.condition(condition)? },
            Form::Scores { measure, comparison, bound, against } => {
                let decimal = bound.of(&assembly.text).parse().ok().filter(|limit: &f64| limit.is_finite());
                let limit = decimal.map_or_else(|| reader.number(bound).map(|limit| limit as f64), Ok)?;
                if measure == Measure::Wins && !(0.0..=100.0).contains(&limit) {
                    return Err(malformed(bound, "`wins` takes a percentage of the rounds, from 0 to 100".to_owned()));
                }
                let against = against.map(|path| path.of(&assembly.text).to_owned());
                Self::Score(Bound { measure, comparison, limit, against })
            }
        })
    }

    /// The one that is worked out again as the run goes on.
    pub fn expression(&self) -> Option<&'a str> {
        match *self {
            Self::AtCycle { condition, .. } | Self::AtLabel { condition, .. } | Self::Always { condition } => {
                Some(condition)
            }
            Self::Writes { cells, .. } => Some(cells),
            Self::Survives(_) | Self::Reaches { .. } | Self::Spares { .. } | Self::Score(_) => None,
        }
    }
}

struct Reader<'a, 'b> {
    battle: &'b Battle,
    assembly: &'a Assembly,
}

impl<'a> Reader<'a, '_> {
    fn number(&self, span: Span) -> Read<i64> {
        let text = span.of(&self.assembly.text);
        // As outcomes write it.
        if let Some(number) = text.replace(',', "").parse().ok().filter(|number| with_commas(*number) == text) {
            return Ok(number as i64);
        }
        let value = self.battle.evaluate(0, text).map_err(String::from);
        value.and_then(|value| value.number()).map_err(|problem| malformed(span, problem))
    }

    /// The hill's cycles, where none is written.
    fn limit(&self, span: Option<Span>) -> Read<u64> {
        let Some(span) = span else { return Ok(self.assembly.hill().settings.cycles.into()) };
        self.number(span)?.try_into().map_err(|_| malformed(span, "a number of cycles cannot be negative"))
    }

    fn condition(&self, span: Span) -> Read<&'a str> {
        let text = span.of(&self.assembly.text);
        match self.battle.evaluate(0, text).map(|value| value.number()) {
            Err(EvaluationError::Invalid(problem)) => Err(malformed(span, problem)),
            Ok(Err(_)) => {
                Err(malformed(span, "this is a cell, but the claim needs a comparison, such as `core[3].b == 7`"))
            }
            Ok(Ok(_)) | Err(EvaluationError::Failed(_)) => Ok(text),
        }
    }

    /// Of a label, or of an address such as `top+2`.
    fn line(&self, span: Span) -> Read<usize> {
        let text = span.of(&self.assembly.text);
        if !text.contains(['+', '-']) && text.parse::<u32>().is_err() {
            return Ok(self.label(span)?.line);
        }
        let line = usize::try_from(self.number(span)?).ok().and_then(|index| self.assembly.line_of(index));
        line.ok_or_else(|| malformed(span, format!("{} is outside the warrior", quoted(text))))
    }

    fn label(&self, span: Span) -> Read<Label<'a>> {
        let name = span.of(&self.assembly.text);
        let Some((_, index)) = self.assembly.labels().find(|(label, _)| *label == name) else {
            let unknown = malformed(span, format!("{} is not a label", quoted(name)));
            let Some(near) = nearest(name, self.assembly.labels().map(|(label, _)| label)) else { return Err(unknown) };
            return Err(suggesting(*unknown, near).into());
        };
        let line = self
            .assembly
            .line_of(index)
            .ok_or_else(|| malformed(span, format!("{} has no instruction after it", quoted(name))))?;
        Ok(Label { name, line })
    }
}
