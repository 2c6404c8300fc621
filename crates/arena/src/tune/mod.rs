//! Searching a warrior's constants for a better score.

mod claims;
mod race;
mod report;
mod space;

use std::sync::atomic::AtomicBool;

use corelab_analysis::expect;
use corelab_base::wording::{nearest, quoted};
use corelab_base::{Document, Edit, JobControl, Span, apply_edits};
use corelab_mars::Warrior;
use corelab_redcode::{Assembly, Options, assemble};

use self::race::Race;
use self::space::Point;
use crate::bench::Trial;
use crate::random::Random;
use crate::{Entrant, Error, Estimate, Placements, Terms};

pub use self::claims::Refused;
pub use self::race::Stage;
pub use self::report::{Confirmation, Report};
pub use self::space::Range;

pub struct Search<'a> {
    pub document: &'a Document,
    pub options: &'a Options,
    /// Of the document's text under `options`.
    pub assembly: &'a Assembly,
    pub ranges: &'a [Range],
    pub opponents: &'a [Entrant],
    /// The seed or sample decides the whole search. The rounds are those of the confirmation.
    pub terms: Terms,
    /// How many start each pass.
    pub candidates: usize,
    /// Each pass after the first varies the leaders so far. One is enough when it covers every value.
    pub passes: u32,
}

#[derive(Clone, Debug)]
pub struct Tuning {
    /// In the order of the ranges.
    pub constants: Vec<Constant>,
    pub stages: Vec<Stage>,
    /// Candidates that did not assemble for the hill.
    pub rejected: usize,
    /// Candidates that broke one of the warrior's claims.
    pub dropped: usize,
    /// Candidates that would have won, but broke a claim when it was judged in full.
    pub refused: Vec<Refused>,
    /// The search was cancelled, so the values are only the best so far.
    pub was_stopped: bool,
    pub verdict: Verdict,
    warrior: Warrior,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Constant {
    pub name: String,
    pub old: i64,
    pub new: i64,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// The present values won.
    Unbeaten,
    /// The winner and the present values played placements that had no part in the search.
    Compared { placements: Placements, rounds: u32, old: Estimate, new: Estimate, gain: Estimate },
}

impl Tuning {
    /// Whether the new values are better beyond reasonable doubt.
    pub fn is_confirmed(&self) -> bool {
        matches!(self.verdict, Verdict::Compared { gain, .. } if gain.low > 0.0)
    }
}

impl Search<'_> {
    /// Cancelling ends the search, and what it has found is still confirmed.
    pub fn run(&self, control: &JobControl<'_>, on_stage: &dyn Fn(&str)) -> Result<Tuning, Error> {
        let present = self.present_values()?;
        let original = self.assembly.warrior().ok_or_else(|| Error::Input("the warrior has errors".to_owned()))?;
        let mut random = Random(self.terms.placements.number().into());
        // Drawn first, so that it is the same however long the search.
        let fresh = self.terms.drawn_again(&mut random);

        let mut race = Race::new(self, &present, original);
        let is_exhaustive = space::size(self.ranges) <= self.candidates as u64;
        let mut is_finished = true;
        for pass in 1..=if is_exhaustive { 1 } else { self.passes } {
            let points = match pass {
                1 => space::sample(self.ranges, self.candidates, &mut random),
                _ => space::mutations(self.ranges, &race.leaders(), self.candidates, &mut random),
            };
            is_finished = race.run(pass, points, &mut random, control, on_stage)?;
            if !is_finished {
                break;
            }
        }
        let to_the_end = JobControl { progress: control.progress, ..JobControl::unattended() };
        on_stage("judging the claims");
        let (winner, refused) = self.first_to_keep_the_claims(race.best_first(), original, !is_finished, &to_the_end);
        let (values, warrior) = winner.unwrap_or_else(|| (present.clone(), original.clone()));
        let verdict = if warrior == *original {
            Verdict::Unbeaten
        } else {
            on_stage("confirming");
            let (opponents, old) = (self.opponents, Some(original));
            let bench = Trial { new: &warrior, old, opponents, terms: &fresh }.run(&to_the_end, |_| ())?;
            bench.old.map_or(Verdict::Unbeaten, |old| Verdict::Compared {
                placements: fresh.placements,
                rounds: fresh.rounds,
                old: old.score(),
                new: bench.new.score(),
                gain: bench.new.lead_over(&old),
            })
        };
        let constant = |(index, range): (usize, &Range)| Constant {
            name: range.name.clone(),
            old: present[index],
            new: values[index],
        };
        let constants = self.ranges.iter().enumerate().map(constant).collect();
        let Race { stages, rejected, dropped, .. } = race;
        Ok(Tuning { constants, stages, rejected, dropped, refused, was_stopped: !is_finished, verdict, warrior })
    }

    /// The text with the new values, and no other change.
    pub fn rewritten(&self, tuning: &Tuning) -> Result<String, Error> {
        // An unchanged value keeps its form, such as `CORESIZE/2`, unless that would give other code.
        for keeps_forms in [true, false] {
            let written = tuning.constants.iter().filter(|constant| !keeps_forms || constant.new != constant.old);
            let text = with_values(
                &self.document.text,
                self.assembly,
                written.map(|constant| (&*constant.name, constant.new)),
            )?;
            if assemble(&text, self.options).warrior() == Some(&tuning.warrior) {
                return Ok(text);
            }
        }
        Err(Error::Input("writing the values in place would not give the warrior that won".to_owned()))
    }

    fn present_values(&self) -> Result<Point, Error> {
        let value = |(index, Range { name, .. }): (usize, &Range)| {
            if self.ranges[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(Error::Usage(format!("{} is varied twice", quoted(name))));
            }
            if self.options.defines.iter().any(|(defined, _)| defined == name) {
                return Err(Error::Usage(format!("{} cannot be both varied and set with -D", quoted(name))));
            }
            Ok(constant(self.assembly, name)?.0)
        };
        self.ranges.iter().enumerate().map(value).collect()
    }

    fn options_at(&self, point: &Point) -> Options {
        let mut options = self.options.clone();
        options.defines.extend(self.ranges.iter().zip(point).map(|(range, at)| (range.name.clone(), at.to_string())));
        options
    }

    /// Its claims get only a brief look, since there are many candidates.
    fn assemble(&self, point: &Point, cancelled: &AtomicBool) -> Result<Warrior, Unfit> {
        let assembly = assemble(&self.document.text, &self.options_at(point));
        let warrior = assembly.warrior().filter(|_| assembly.hill() == self.assembly.hill()).ok_or(Unfit::Errors)?;
        if expect::broken(&assembly, "".as_ref(), expect::BRIEF, cancelled).is_empty() {
            Ok(warrior.clone())
        } else {
            Err(Unfit::FailedClaim)
        }
    }
}

/// Why a candidate is not played.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unfit {
    /// Its values give errors, or move the warrior to another hill.
    Errors,
    FailedClaim,
}

fn constant(assembly: &Assembly, name: &str) -> Result<(i64, Span), Error> {
    assembly.constant(name).ok_or_else(|| {
        let near = nearest(name, assembly.equs()).filter(|near| assembly.constant(near).is_some());
        let help = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
        Error::Usage(format!("{} is not an EQU of this warrior that stands for a number{help}", quoted(name)))
    })
}

/// `text`, which gave `assembly`, with other values for some of its EQUs.
pub(crate) fn with_values<'a>(
    text: &str,
    assembly: &Assembly,
    values: impl Iterator<Item = (&'a str, i64)>,
) -> Result<String, Error> {
    let edit = |(name, value): (&str, i64)| Ok(Edit::replace(constant(assembly, name)?.1, value.to_string()));
    Ok(apply_edits(text, &values.map(edit).collect::<Result<Vec<_>, Error>>()?))
}
