//! Successive halving: every stage keeps the best third of the candidates, and plays three times the rounds.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::Ordering;

use corelab_base::JobControl;
use corelab_base::Order;
use corelab_base::wording::counted;
use corelab_mars::Warrior;
use rayon::prelude::*;

use super::space::Point;
use super::{Search, Unfit};
use crate::random::Random;
use crate::{Error, Record, Rounded, Terms, population};

/// A candidate's rounds in the first stage, against all opponents together.
const FIRST_ROUNDS: usize = 24;
const CUT: usize = 3;
const LEADERS: usize = 3;
/// Against each opponent. Somebody is waiting for these.
const PLAY_OFF_ROUNDS: u32 = 50;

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
    /// Those that went out in each stage, the best first. One wins if the leaders turn out to break a claim.
    beaten: Vec<Vec<Candidate>>,
    pub stages: Vec<Stage>,
    pub rejected: usize,
    pub dropped: usize,
}

impl<'a> Race<'a> {
    pub fn new(search: &'a Search<'a>, present: &Point, original: &Warrior) -> Self {
        let incumbent = Candidate { point: present.clone(), warrior: original.clone(), record: Record::default() };
        Self { search, leaders: vec![incumbent], beaten: Vec::new(), stages: Vec::new(), rejected: 0, dropped: 0 }
    }

    pub fn leaders(&self) -> Vec<Point> {
        self.leaders.iter().map(|leader| leader.point.clone()).collect()
    }

    pub fn best_first(&self) -> impl Iterator<Item = (&Point, &Warrior)> {
        let all = self.leaders.iter().chain(self.beaten.iter().rev().flatten());
        all.map(|candidate| (&candidate.point, &candidate.warrior))
    }

    /// Plays one pass. Returns false if it was cancelled; the leaders are then the best of a short play-off.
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
        let terms = self.search.terms;
        while field.len() > 1 {
            let is_final = field.len() <= LEADERS + seeded.len();
            if terms.permutes && (is_final || rounds >= terms.rounds) {
                // Beside every placement, the earlier rounds would only add noise.
                rounds = terms.rounds;
                field.iter_mut().for_each(|candidate| candidate.record = Record::default());
            } else if is_final {
                rounds = rounds.max(terms.rounds / 2);
            }
            on_stage(&format!("pass {pass}, {}", counted(field.len(), "candidate")));
            if !self.play(&mut field, self.terms(rounds, random), control)? {
                on_stage("stopped; playing off the best so far");
                self.play_off(pass, field, rounds, random)?;
                return Ok(false);
            }
            self.rank(pass, &mut field, rounds);
            if is_final || pass == 1 {
                self.leaders = field.iter().take(LEADERS).cloned().collect();
            }
            if is_final {
                self.beaten.push(field);
                break;
            }
            let kept = (field.len() / CUT).max(LEADERS);
            let out = field.extract_if(kept.., |candidate| !seeded.contains(&candidate.point));
            self.beaten.push(out.collect());
            rounds = (rounds * CUT as u32).min(self.search.terms.rounds.max(rounds));
        }
        Ok(true)
    }

    /// Those of a stage. One match a pair is enough, since nothing is said of a stage's luck.
    fn terms(&self, rounds: u32, random: &mut Random) -> Terms {
        Terms { rounds, matches: 1, ..self.search.terms }.drawn_again(random)
    }

    /// The sort is stable, so a newcomer must do better than a leader, not as well.
    fn rank(&mut self, pass: u32, field: &mut [Candidate], rounds: u32) {
        let points = self.search.terms.points;
        field.order_by_key(|candidate| Reverse(candidate.record.points(points)));
        self.stages.push(Stage { pass, candidates: field.len(), rounds, best: Rounded(field[0].record.score(points)) });
    }

    /// The best of a stage that was cut short have had few rounds, so they meet the leaders once more.
    fn play_off(
        &mut self,
        pass: u32,
        mut field: Vec<Candidate>,
        rounds: u32,
        random: &mut Random,
    ) -> Result<(), Error> {
        let (terms, seeded) = (self.search.terms, self.leaders());
        field.retain(|candidate| candidate.record.rounds() > 0);
        if !field.is_empty() && self.stages.last().is_none_or(|stage| stage.pass < pass) {
            self.rank(pass, &mut field, rounds);
        }
        field.retain(|candidate| !seeded.contains(&candidate.point));
        field.order_by(|one, other| other.record.score(terms.points).total_cmp(&one.record.score(terms.points)));
        let finalists = self.leaders.iter().cloned().chain(field.into_iter().take(LEADERS));
        let mut finalists: Vec<_> =
            finalists.map(|finalist| Candidate { record: Record::default(), ..finalist }).collect();
        if finalists.len() > seeded.len() {
            let rounds = terms.rounds.min(PLAY_OFF_ROUNDS);
            self.play(&mut finalists, self.terms(rounds, random), &JobControl::unattended())?;
            self.rank(pass, &mut finalists, rounds);
            self.leaders = finalists;
        }
        Ok(())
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
        let warriors: Vec<_> = field.iter().map(|candidate| &candidate.warrior).collect();
        let opponents: Vec<_> = self.search.opponents.iter().map(|opponent| &opponent.warrior).collect();
        let rows = population::records(&warriors, &opponents, &terms, control)?;
        for (candidate, row) in field.iter_mut().zip(rows) {
            row.into_iter().flatten().for_each(|record| candidate.record += record);
        }
        Ok(!control.cancelled.load(Ordering::Relaxed))
    }
}
