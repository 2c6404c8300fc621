//! Successive halving: every stage keeps the best third of the candidates, and plays three times the rounds.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use corelab_ide::JobControl;
use corelab_mars::Warrior;
use corelab_source::wording::counted;
use rayon::prelude::*;

use super::space::{Point, Random};
use super::{Search, Unfit, reseeded};
use crate::play::quietly;
use crate::{Error, Record, Rounded, Terms, bench};

/// A candidate's rounds in the first stage, against all opponents together.
const FIRST_ROUNDS: usize = 24;
const CUT: usize = 3;
const LEADERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Stage {
    pub pass: u32,
    pub candidates: usize,
    /// Against each opponent.
    pub rounds: u32,
    /// The leader's score so far in this pass. Being the best of many, it is too high.
    pub best: Rounded,
}

#[derive(Clone)]
struct Candidate {
    point: Point,
    warrior: Warrior,
    record: Record,
}

pub(super) struct Race<'a> {
    search: &'a Search<'a>,
    /// The best first. They play every stage of the next pass.
    leaders: Vec<Candidate>,
    pub stages: Vec<Stage>,
    pub rejected: usize,
    pub dropped: usize,
}

impl<'a> Race<'a> {
    pub fn new(search: &'a Search<'a>, present: &Point, original: &Warrior) -> Self {
        let incumbent = Candidate { point: present.clone(), warrior: original.clone(), record: Record::default() };
        Self { search, leaders: vec![incumbent], stages: Vec::new(), rejected: 0, dropped: 0 }
    }

    pub fn leaders(&self) -> Vec<Point> {
        self.leaders.iter().map(|leader| leader.point.clone()).collect()
    }

    pub fn winner(&self) -> (Point, Warrior) {
        (self.leaders[0].point.clone(), self.leaders[0].warrior.clone())
    }

    /// Plays one pass. Returns false if it was cancelled; the leaders are then those of the last whole stage.
    pub fn run(
        &mut self,
        pass: u32,
        points: BTreeSet<Point>,
        random: &mut Random,
        control: &JobControl<'_>,
        on_stage: &dyn Fn(&str),
    ) -> Result<bool, Error> {
        let mut field = self.enter(pass, points, control)?;
        let seeded = self.leaders();
        // An even number, so that each side moves first equally often.
        let mut rounds = (FIRST_ROUNDS.div_ceil(2 * self.search.opponents.len().max(1)) * 2) as u32;
        while field.len() > 1 {
            let is_final = field.len() <= LEADERS + seeded.len();
            if is_final {
                rounds = rounds.max(self.search.terms.rounds / 2);
            }
            on_stage(&format!("pass {pass}, {}", counted(field.len(), "candidate")));
            if !self.play(&mut field, reseeded(Terms { rounds, ..self.search.terms }, random), control)? {
                return Ok(false);
            }
            // The sort is stable, so a newcomer must do better than a leader, not as well.
            field.sort_by_key(|candidate| Reverse(candidate.record.points(self.search.terms.points)));
            self.stages.push(Stage {
                pass,
                candidates: field.len(),
                rounds,
                best: Rounded(field[0].record.score(self.search.terms.points)),
            });
            if is_final || pass == 1 {
                self.leaders = field.iter().take(LEADERS).cloned().collect();
            }
            if is_final {
                break;
            }
            let (kept, mut rank) = ((field.len() / CUT).max(LEADERS), 0);
            field.retain(|candidate| {
                rank += 1;
                rank <= kept || seeded.contains(&candidate.point)
            });
            rounds = (rounds * CUT as u32).min(self.search.terms.rounds.max(rounds));
        }
        Ok(true)
    }

    /// The leaders, and a candidate for each point that gives other code.
    fn enter(&mut self, pass: u32, points: BTreeSet<Point>, control: &JobControl<'_>) -> Result<Vec<Candidate>, Error> {
        let assembled: Vec<_> =
            points.into_par_iter().map(|point| (self.search.assemble(&point, control.cancelled), point)).collect();
        let count = |reason| assembled.iter().filter(|(warrior, _)| *warrior == Err(reason)).count();
        let rejected = count(Unfit::Errors);
        self.dropped += count(Unfit::FailedClaim);
        if pass == 1 && rejected == assembled.len() {
            return Err(Error::Input("the warrior assembles with none of the values that were tried".to_owned()));
        }
        self.rejected += rejected;
        let leaders = self.leaders.iter().map(|leader| (Ok(leader.warrior.clone()), leader.point.clone()));
        let mut seen = HashSet::new();
        let field = leaders.chain(assembled).filter_map(|(warrior, point)| {
            let warrior = warrior.ok().filter(|warrior| seen.insert(warrior.clone()))?;
            Some(Candidate { point, warrior, record: Record::default() })
        });
        Ok(field.collect())
    }

    /// All meet the same placements, which takes most of the luck out of their order.
    fn play(&self, field: &mut [Candidate], terms: Terms, control: &JobControl<'_>) -> Result<bool, Error> {
        let (done, total) = (AtomicUsize::new(0), field.len());
        field.par_iter_mut().with_max_len(1).try_for_each(|candidate| {
            if !control.cancelled.load(Ordering::Relaxed) {
                let bench =
                    bench::run(&candidate.warrior, None, self.search.opponents, &terms, &quietly(control), |_| ())?;
                bench.new.rows.iter().for_each(|row| candidate.record += row.record);
                (control.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, total);
            }
            Ok::<(), Error>(())
        })?;
        Ok(!control.cancelled.load(Ordering::Relaxed))
    }
}
