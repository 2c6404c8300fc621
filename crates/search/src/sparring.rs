//! The rounds of a search: short matches against one opponent after another, the same for all candidates.

use std::time::Duration;

use corelab_analysis::profile::Ending;
use corelab_arena::{Pair, Placements, Random, Terms, reads_pspace};
use corelab_mars::Warrior;
use rayon::prelude::*;

use crate::job::Until;
use crate::lead::Lead;
use crate::{Job, Objective};

/// A warrior that reads P-space needs so many rounds of a match to show what it has learnt.
pub(crate) const ROUNDS_WITH_PSPACE: usize = 12;

pub(crate) struct Sparring<'a> {
    terms: Terms,
    objective: Objective,
    /// In the order in which they take their turns.
    opponents: Vec<&'a Warrior>,
    next: usize,
    pub random: Random,
    /// How many rounds have taken how long.
    pace: (usize, Duration),
}

/// Matches of equal length.
pub(crate) struct Matches {
    terms: Terms,
    /// Each one's opponent, and the key of its placements.
    each: Vec<(usize, u64)>,
    /// They have every placement against every opponent.
    pub are_whole: bool,
}

/// The points of each round of some [`Matches`].
pub(crate) type Takings = Vec<i64>;

impl<'a> Sparring<'a> {
    /// It plays a few rounds, to learn how long they take.
    pub fn new(job: &Job<'_>, mut opponents: Vec<&'a Warrior>, mut random: Random, warrior: &Warrior) -> Self {
        random.shuffle(&mut opponents);
        let terms = Terms { permutes: false, precision: None, placements: Placements::USUAL, ..job.terms() };
        let mut sparring =
            Self { terms, objective: job.objective, opponents, next: 0, random, pace: (0, Duration::ZERO) };
        let matches = sparring.draw(48, warrior);
        sparring.play(&[warrior], &matches, job.until_the_end().share(0.1));
        sparring
    }

    pub fn new_lead(&self) -> Lead {
        Lead::new(self.terms.points, (self.objective == Objective::Worst).then_some(self.opponents.len()))
    }

    /// How many rounds can be played in so much time.
    pub fn rounds_in(&self, time: Duration) -> usize {
        (time.as_secs_f64() * self.pace.0.max(1) as f64 / self.pace.1.as_secs_f64().max(1e-6)) as usize
    }

    pub fn time_for(&self, rounds: usize) -> Duration {
        self.pace.1.mul_f64(rounds as f64 / self.pace.0.max(1) as f64)
    }

    /// At least so many rounds that none has played yet, for versions of this warrior.
    pub fn draw(&mut self, rounds: usize, warrior: &Warrior) -> Matches {
        let (opponents, placements) = (self.opponents.len(), self.terms.settings.placements() as usize);
        let has_pspace = reads_pspace(warrior) || self.opponents.iter().any(|opponent| reads_pspace(opponent));
        let are_whole = !has_pspace && 2 * rounds >= opponents * placements;
        // An even number, so that each side moves first equally often.
        let shortest = if reads_pspace(warrior) { ROUNDS_WITH_PSPACE } else { 2 };
        let length = if are_whole { placements } else { (rounds / opponents / 2 * 2).max(shortest) };
        let count = match self.objective == Objective::Worst || length > shortest || are_whole {
            true => opponents,
            false => rounds.div_ceil(length),
        };
        let each = (self.next..self.next + count).map(|turn| (turn % opponents, self.random.bits())).collect();
        self.next += count;
        Matches { terms: Terms { rounds: length as u32, ..self.terms }, each, are_whole }
    }

    /// The first warriors go first. Those that did not finish in time get `None`.
    pub fn play(&mut self, warriors: &[&Warrior], matches: &Matches, until: Until<'_>) -> Vec<Option<Takings>> {
        let (started, terms) = (until.now(), &matches.terms);
        let one = |warrior: &Warrior, (opponent, key): (usize, u64)| {
            let game = Pair { terms, warriors: [warrior, self.opponents[opponent]], key }.game(0).ok();
            let outcomes = game
                .iter()
                .flat_map(|game| game.rounds().abandoned_by(until.control.cancelled).take(terms.rounds as usize));
            let points = outcomes.map(|outcome| terms.points.of(Ending::of_outcome(outcome, 0)));
            Vec::from_iter(points.take_while(|_| !until.is_over()))
        };
        let jobs = warriors.iter().flat_map(|warrior| matches.each.iter().map(move |game| (*warrior, *game)));
        let jobs = jobs.enumerate().take_while(|_| !until.is_over());
        let played: Vec<_> = jobs.par_bridge().map(|(index, (warrior, game))| (index, one(warrior, game))).collect();
        let (length, count) = (terms.rounds as usize, matches.each.len());
        let mut all = vec![(0, vec![0; length * count]); warriors.len()];
        for (index, points) in played {
            let (rounds, takings) = &mut all[index / count];
            takings[index % count * length..][..points.len()].copy_from_slice(&points);
            *rounds += points.len();
        }
        self.pace =
            (self.pace.0 + all.iter().map(|(rounds, _)| rounds).sum::<usize>(), self.pace.1 + (until.now() - started));
        all.into_iter().map(|(rounds, takings)| (rounds == takings.len()).then_some(takings)).collect()
    }

    /// Adds some rounds of two warriors to the first one's lead.
    pub fn count(&self, lead: &mut Lead, matches: &Matches, own: &Takings, other: &Takings) {
        if matches.are_whole {
            *lead = self.new_lead();
            lead.is_exact = true;
        }
        for (round, (own, other)) in own.iter().zip(other).enumerate() {
            lead.add(matches.each[round / matches.terms.rounds as usize].0, *own as f64, *other as f64);
        }
    }
}
