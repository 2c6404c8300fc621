//! Searching the values that the user lists for some of a warrior's EQUs.

mod report;
mod saved;
mod space;

use std::collections::{BTreeSet, HashSet};

use corelab_analysis::expect;
use corelab_arena::{Random, Rounded};
use corelab_base::wording::{counted, nearest, quoted};
use corelab_base::{Edit, Span, apply_edits};
use corelab_mars::Warrior;
use corelab_redcode::Assembly;
use rayon::prelude::*;

pub use self::report::{Confirmation, Constant, Refused, Report, RunnerUp, Stage};
pub use self::saved::Saved;
use self::space::Point;
pub use self::space::{Range, Value};
use crate::guard::Guard;
use crate::job::Until;
use crate::race::{Plan, Runner};
use crate::sparring::Sparring;
use crate::{Error, Job};

/// A candidate's rounds in the first stage, against all opponents together.
const FIRST_ROUNDS: usize = 64;
/// A race costs about so many times its first stage.
const STAGES: usize = 6;
const RUNNERS_UP: usize = 4;
/// Judging claims in full can take long, so only so many of the best get their turn.
const MOST_JUDGED: usize = 20;

pub struct Tune<'a> {
    /// Its rounds are those of the confirmation.
    pub job: &'a Job<'a>,
    pub ranges: &'a [Range],
    /// How many start each pass.
    pub candidates: usize,
    /// Each pass after the first varies the best so far. One is enough when it covers every value.
    pub passes: u32,
    /// An earlier run, to go on from.
    pub earlier: Option<&'a Saved>,
    /// Gets what a later run needs, after each pass.
    pub on_pass: &'a (dyn Fn(&Saved) + Sync),
}

#[derive(Clone)]
struct Candidate {
    point: Point,
    warrior: Warrior,
}

/// A search under way.
struct Run<'a> {
    tune: &'a Tune<'a>,
    guard: Guard<'a>,
    sparring: Sparring<'a>,
    /// Each constant's present value, and the place of its text.
    present: Vec<(Value, Span)>,
    best: Candidate,
    runners_up: Vec<Candidate>,
    stages: Vec<Stage>,
    rejected: usize,
    dropped: usize,
    refused: Vec<Refused>,
    /// A pass had fewer candidates or stages for lack of time.
    was_cut_short: bool,
}

impl Tune<'_> {
    /// With the text that has the new values, and no other change.
    pub fn run(&self) -> Result<(Report, String), Error> {
        let (job, present) = (self.job, self.present_values()?);
        let (terms, passes_before) = (job.terms(), self.earlier.map_or(0, |saved| saved.passes));
        let best = Candidate {
            point: present.iter().map(|(value, _)| value.clone()).collect(),
            warrior: job.assembly().image.warrior.clone(),
        };
        let opponents = job.benchmark.lineup.entrants.iter().map(|opponent| &opponent.warrior).collect();
        let sparring = Sparring::new(
            job,
            opponents,
            Random::from_numbers([terms.placements.number().into(), passes_before.into()]),
            &best.warrior,
        );
        let (guard, runners_up, stages, refused) = (Guard::new(job), Vec::new(), Vec::new(), Vec::new());
        let mut run = Run {
            tune: self,
            guard,
            sparring,
            present,
            best,
            runners_up,
            stages,
            rejected: 0,
            dropped: 0,
            refused,
            was_cut_short: false,
        };

        let end = job.until_the_end();
        let confirmation = run.sparring.time_for(
            (2 + RUNNERS_UP) * terms.rounds as usize * job.benchmark.lineup.entrants.len()
                + run.guard.rounds_of_claims(),
        );
        let until = end.less(confirmation.min(end.left() / 4));
        let is_exhaustive = space::size(self.ranges) <= self.candidates as u64;
        let (mut earlier, passes) = (
            self.earlier.map(|saved| saved.points(self.ranges, &run.best.point)).unwrap_or_default(),
            if is_exhaustive { 1 } else { self.passes },
        );
        for pass in 1..=passes {
            if until.is_over() {
                run.was_cut_short = true;
                break;
            }
            run.pass(
                passes_before + pass,
                std::mem::take(&mut earlier),
                is_exhaustive,
                until.share(1.0 / f64::from((passes - pass + 1).min(3))),
            )?;
            let leaders = [&run.best].into_iter().chain(&run.runners_up).map(|leader| run.named(&leader.point));
            (self.on_pass)(&Saved::new(passes_before + pass, leaders.collect()));
        }
        let text = run.text(&run.best.point);
        Ok((run.report()?, text))
    }

    fn present_values(&self) -> Result<Vec<(Value, Span)>, Error> {
        let assembly = self.job.assembly();
        let value = |(index, range @ Range { name, .. }): (usize, &Range)| {
            if self.ranges[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(Error::Usage(format!("{} is varied twice", quoted(name))));
            }
            if assembly.options.defines.iter().any(|(defined, _)| defined == name) {
                return Err(Error::Usage(format!("{} cannot be both varied and set with -D", quoted(name))));
            }
            let text = assembly.equ_text(name).map(|span| (Value::Text(span.of(&assembly.text).to_owned()), span));
            let number = assembly.constant(name).map(|(number, span)| (Value::Number(number), span));
            text.clone().filter(|(text, _)| range.has_text() && range.holds(text)).or(number).or(text).ok_or_else(
                || {
                    let near = nearest(name, assembly.equs()).filter(|near| assembly.equ_text(near).is_some());
                    let help = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                    Error::Usage(format!("this warrior has no one-line EQU named {}{help}", quoted(name)))
                },
            )
        };
        self.ranges.iter().enumerate().map(value).collect()
    }
}

impl Run<'_> {
    /// A value that stays keeps its form, such as `CORESIZE/2`.
    fn text(&self, point: &Point) -> String {
        let changed = self.present.iter().zip(point).filter(|((old, _), new)| old != *new);
        apply_edits(
            &self.tune.job.assembly().text,
            &Vec::from_iter(changed.map(|((_, span), new)| Edit::replace(*span, new.to_string()))),
        )
    }

    fn assemble(&self, point: &Point) -> Option<Assembly> {
        self.guard.assemble(&self.text(point))
    }

    fn named(&self, point: &Point) -> report::Values {
        self.tune.ranges.iter().map(|range| range.name.clone()).zip(point.iter().cloned()).collect()
    }

    /// `earlier` are the leaders of an earlier run.
    fn pass(&mut self, pass: u32, earlier: Vec<Point>, is_exhaustive: bool, until: Until<'_>) -> Result<(), Error> {
        let (Tune { job, ranges, candidates, .. }, affordable) = (self.tune, self.sparring.rounds_in(until.left()));
        let count = (affordable / FIRST_ROUNDS / STAGES).clamp(6.min(*candidates), *candidates);
        let leaders = Vec::from_iter(
            earlier.iter().chain([&self.best].into_iter().chain(&self.runners_up).map(|leader| &leader.point)).cloned(),
        );
        let new: BTreeSet<Point> = match pass == 1 || is_exhaustive {
            true => space::sample(ranges, count, &mut self.sparring.random),
            false => space::mutations(ranges, &leaders[..leaders.len().min(3)], count, &mut self.sparring.random),
        };
        self.was_cut_short |= count < *candidates && (count as u64) < space::size(ranges);
        let mut points = Vec::from_iter(new);
        self.sparring.random.shuffle(&mut points);
        let field = self.enter(pass, &leaders, points, until.share(0.3))?;

        let most_rounds =
            (job.terms().rounds as usize * job.benchmark.lineup.entrants.len()).min(affordable / 16).max(FIRST_ROUNDS);
        let plan = Plan { first_rounds: FIRST_ROUNDS, most_rounds, patient_stages: 1, least_gain: 0.0, until };
        let on_stage = |candidates| {
            (job.on_news)(&format!("pass {pass}, {}", counted(candidates, "candidate")));
            (job.control.progress)(
                pass as usize - 1 - self.tune.earlier.map_or(0, |saved| saved.passes as usize),
                self.tune.passes as usize,
            );
        };
        let mut standings =
            self.sparring.race(&self.best.warrior, field, Plan { until: until.share(0.85), ..plan }, &on_stage);
        self.was_cut_short |= until.is_over();
        let (winner, present_score) = (self.first_to_keep_the_claims(&standings.best_first), standings.present_score);
        let winner = winner
            .filter(|place| self.sparring.prove(&self.best.warrior, &mut standings.best_first[*place], plan).is_some());
        self.stages.extend(standings.stages.iter().map(|stage| Stage {
            pass,
            candidates: stage.candidates + 1,
            rounds: stage.rounds.div_ceil(job.benchmark.lineup.entrants.len()) as u32,
            all_rounds: stage.rounds,
            best: Rounded((present_score + standings.later_lead(stage)).clamp(0.0, job.terms().points.ceiling())),
        }));
        let mut ranked = Vec::from_iter(
            standings.best_first.into_iter().map(|runner| Candidate { point: runner.item, warrior: runner.warrior }),
        );
        if let Some(place) = winner {
            std::mem::swap(&mut self.best, &mut ranked[place]);
        }
        ranked.retain(|other| {
            other.warrior != job.assembly().image.warrior
                && self.refused.iter().all(|refused| refused.values != self.named(&other.point))
        });
        ranked.truncate(RUNNERS_UP);
        if !ranked.is_empty() {
            self.runners_up = ranked;
        }
        Ok(())
    }

    /// A runner for each point that gives other code, as far as there is time. Their claims get only a brief look.
    fn enter(
        &mut self,
        pass: u32,
        leaders: &[Point],
        points: Vec<Point>,
        until: Until<'_>,
    ) -> Result<Vec<Runner<Point>>, Error> {
        let (all, cancelled) = (Vec::from_iter(leaders.iter().cloned().chain(points)), self.tune.job.control.cancelled);
        let (mut field, mut seen, rejected_before) =
            (Vec::new(), HashSet::from([self.best.warrior.clone()]), self.rejected);
        let mut numbered = (0..).zip(&all).peekable();
        while numbered.peek().is_some()
            && (field.len() < 2 || !until.is_over())
            && !self.tune.job.until_the_end().is_over()
        {
            let batch = Vec::from_iter(numbered.by_ref().take(2 * rayon::current_num_threads()));
            let look = |(_, point): &(usize, &Point)| {
                let assembly = self.assemble(point)?;
                Some((self.guard.broken_claim(&assembly, expect::BRIEF, cancelled).is_none(), assembly.image.warrior))
            };
            for ((place, point), looked) in batch.iter().zip(batch.par_iter().map(look).collect::<Vec<_>>()) {
                let is_new = usize::from(*place >= leaders.len());
                match looked {
                    None => self.rejected += is_new,
                    Some((false, _)) => self.dropped += is_new,
                    Some((true, warrior)) => {
                        field.extend(seen.insert(warrior.clone()).then(|| Runner::new((*point).clone(), warrior, 0.0)))
                    }
                }
            }
        }
        self.was_cut_short |= numbered.peek().is_some();
        if pass == 1 && self.rejected - rejected_before == all.len() - leaders.len() {
            return Err(Error::Input("the warrior assembles with none of the values that were tried".to_owned()));
        }
        Ok(field)
    }

    /// Its place, among those that are ahead of the best so far.
    fn first_to_keep_the_claims(&mut self, best_first: &[Runner<Point>]) -> Option<usize> {
        let (job, control) = (self.tune.job, self.tune.job.until_confirmed().control);
        for (place, runner) in
            best_first.iter().enumerate().filter(|(_, runner)| runner.lead.value() > 0.0).take(MOST_JUDGED)
        {
            let Some(claim) = self.guard.broken_in_full(&self.assemble(&runner.item)?, &control) else {
                return Some(place);
            };
            self.refused.push(Refused { values: self.named(&runner.item), claim });
            if self.refused.len() >= 3 && job.until_the_end().is_over() {
                break;
            }
        }
        None
    }
}
