//! The short matches that all warriors of a generation play, and the test that a child must pass in them.

use std::sync::atomic::{AtomicU64, Ordering};

use corelab_analysis::profile::Ending;
use corelab_arena::{Pair, Random, Terms};
use corelab_mars::Warrior;

use crate::Objective;
use crate::job::Until;
use crate::lead::Lead;

/// A child goes on while it is within so many standard errors of what it needs.
const DOUBT: f64 = 0.4;
/// One that passes, out of the many that are tried, has probably had so many standard errors of good luck.
const LUCK: f64 = 1.5;

/// The mean points of a round, for each match of a schedule.
pub(super) type Results = Vec<f32>;

/// What all the schedules of a run share.
pub(super) struct Rules {
    /// Those of one match.
    pub terms: Terms,
    pub objective: Objective,
    pub least_gain: f64,
    /// Matches, which are the run's measure of work.
    pub played: AtomicU64,
}

pub(super) struct Schedule<'a> {
    rules: &'a Rules,
    opponents: Vec<Warrior>,
    /// Each one's opponent, and the key of its placements. Any run of them is a fair sample.
    matches: Vec<(usize, u64)>,
}

impl<'a> Schedule<'a> {
    /// The run's own champions get their `share` of the matches.
    pub fn new(
        rules: &'a Rules,
        given: &[Warrior],
        (champions, share): (&[Warrior], f64),
        count: usize,
        random: &mut Random,
    ) -> Self {
        let mut turns = [0..given.len(), given.len()..given.len() + champions.len()].map(|group| {
            let mut group = Vec::from_iter(group);
            random.shuffle(&mut group);
            group.into_iter().cycle()
        });
        let is_a_champions = |index: usize| ((index + 1) as f64 * share).floor() > (index as f64 * share).floor();
        let opponent = |index: usize| turns[usize::from(is_a_champions(index) && !champions.is_empty())].next();
        let count = if rules.objective == Objective::Worst { count.max(given.len()) } else { count };
        let matches = (0..count).filter_map(opponent).map(|opponent| (opponent, random.bits())).collect();
        Self { rules, opponents: [given, champions].concat(), matches }
    }

    pub fn len(&self) -> usize {
        self.matches.len()
    }

    /// `None` once time is up.
    pub fn play(&self, warrior: &Warrior, index: usize, until: Until<'_>) -> Option<f32> {
        let (terms, (opponent, key)) = (&self.rules.terms, self.matches[index]);
        let game = Pair { terms, warriors: [warrior, &self.opponents[opponent]], key }.game(0).ok()?;
        let outcomes = game.rounds().abandoned_by(until.control.cancelled).take(terms.rounds as usize);
        let points: i64 = outcomes.map(|outcome| terms.points.of(Ending::of_outcome(outcome, 0))).sum();
        self.rules.played.fetch_add(1, Ordering::Relaxed);
        (!until.is_over()).then(|| points as f32 / terms.rounds as f32)
    }

    pub fn score(&self, results: &[f32]) -> f64 {
        let mut lead = self.new_lead();
        self.matches.iter().zip(results).for_each(|((opponent, _), points)| lead.add(*opponent, (*points).into(), 0.0));
        lead.value()
    }

    /// By more than luck explains.
    pub fn is_behind(&self, own: &[f32], other: &[f32]) -> bool {
        let mut lead = self.new_lead();
        for ((opponent, _), (own, other)) in self.matches.iter().zip(own.iter().zip(other)) {
            lead.add(*opponent, (*own).into(), (*other).into());
        }
        lead.value() + lead.error() < 0.0
    }

    fn new_lead(&self) -> Lead {
        Lead::new(self.rules.terms.points, (self.rules.objective == Objective::Worst).then_some(self.opponents.len()))
    }

    /// Its results and its likely luck in them, unless it stops looking as if it would score `needed` without that luck. Most
    /// children are soon out, and with them some good ones: it is cheaper to breed another than to be sure.
    ///
    /// A few matches say more beside what others made of the same ones. So it is held against each of the `yardsticks`, which are
    /// results with their scores, and the one that it follows most closely counts.
    pub fn test(
        &self,
        warrior: &Warrior,
        yardsticks: [(&[f32], f64); 2],
        (needed, least_luck): (f64, f64),
        random: &mut Random,
        until: Until<'_>,
    ) -> Option<(Results, f64)> {
        // The others were picked for their luck in the matches that they played first, so each child starts elsewhere.
        let (first, mut results) = (random.below(self.len() as u64) as usize, Vec::new());
        let (mut leads, mut next_look) = ([self.new_lead(), self.new_lead()], 4);
        let judged = |leads: &[Lead; 2]| {
            let closer = usize::from(leads[1].error() < leads[0].error());
            let (lead, error) = (&leads[closer], leads[closer].error());
            let luck = LUCK * error * (lead.rounds as f64 / self.len() as f64).sqrt();
            (yardsticks[closer].1 + lead.value(), error, luck.max(least_luck))
        };
        for index in (first..self.len()).chain(0..first) {
            let points = self.play(warrior, index, until)?;
            results.push(points);
            for (lead, (others, _)) in leads.iter_mut().zip(yardsticks) {
                lead.add(self.matches[index].0, points.into(), others[index].into());
            }
            if results.len() == next_look {
                let (score, error, luck) = judged(&leads);
                (score + DOUBT * error - luck >= needed).then_some(())?;
                next_look += next_look / 4;
            }
        }
        results.rotate_right(first);
        Some((results, judged(&leads).2))
    }
}
