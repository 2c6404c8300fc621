//! One call of `evolve`: it breeds until its time is nearly over, judges the best, and keeps the folder up to date.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use corelab_arena::{Entrant, Estimate, Random, Rounded, Terms, reads_pspace};
use corelab_base::Order;

use super::folder::{Folder, Milestone, State, Stored};
use super::population::{Candidate, Population};
use super::run::{Run, Stock};
use super::writing::write;
use crate::confirm::Comparison;
use crate::job::Until;
use crate::{Error, Job};

/// A kill loses about so much.
const BETWEEN_SAVES: Duration = Duration::from_secs(30);
const MOST_RANKED_IN_FULL: usize = 24;
const SHORTEST_SCHEDULE: usize = 20;

pub(super) struct Session<'a> {
    pub job: &'a Job<'a>,
    pub run: Run<'a>,
    pub folder: Folder<'a>,
    pub judges: &'a [Entrant],
    pub on_milestone: &'a (dyn Fn(Milestone) + Sync),
    pub stock: Stock,
    pub state: State,
    pub random: Random,
    pub kept: Vec<PathBuf>,
    pub began: Beginning,
}

/// The clock and the state's counts, when this call began.
#[derive(Clone, Copy)]
pub(super) struct Beginning {
    pub clock: Duration,
    pub seconds: f64,
    pub matches: u64,
    pub rounds: u64,
}

pub(super) struct Published {
    pub source: String,
    pub score: Estimate,
    pub judges: usize,
    /// Against each judge.
    pub rounds: u32,
}

impl Session<'_> {
    /// Returns the places of the `seeds` that there was no time to try.
    pub fn breed(&mut self, seeds: &[Candidate]) -> Result<Vec<usize>, Error> {
        let (end, time) = (self.job.until_the_end(), self.job.until_the_end().left());
        let for_the_end = time.mul_f64(0.06).max(time.mul_f64(0.3).min(Duration::from_secs(3)));
        let until = end.less(for_the_end.min(Duration::from_secs(120)));
        let untried = self.admit(seeds, until);
        while !until.is_over() {
            self.generation(until)?;
        }
        Ok(untried)
    }

    /// The best of the seeds join the stock. They are picked in heats of their own, so that no short heat puts out what an earlier
    /// run has bred.
    fn admit(&mut self, seeds: &[Candidate], until: Until<'_>) -> Vec<usize> {
        let is_new = |place: &usize| self.stock.breeding.iter().all(|it| it.warrior != seeds[*place].warrior);
        let mut places = Vec::from_iter((0..seeds.len()).filter(is_new));
        self.random.shuffle(&mut places);
        let seeds = Vec::from_iter(places.iter().map(|place| seeds[*place].clone()));
        seeds.iter().for_each(|seed| self.stock.crown(seed, &mut self.random));
        let best_first = if seeds.len() > 1 { self.heats(&seeds, until) } else { seeds };
        let untried = places.split_off(best_first.len());
        // In turns, since there may be time to compare only the first few.
        for (rank, seed) in best_first.into_iter().take(MOST_RANKED_IN_FULL).enumerate() {
            self.stock.breeding.insert(self.stock.breeding.len().min(2 * rank + 1), seed);
        }
        untried
    }

    /// As many of the first as there is time for, and one at least, in the order of their merit.
    fn heats(&mut self, seeds: &[Candidate], until: Until<'_>) -> Vec<Candidate> {
        (self.job.on_news)("ranking the warriors to start from");
        // A few at a time, so that those that have played count when time runs out.
        let schedule = self.run.schedule(&self.stock, SHORTEST_SCHEDULE, &mut self.random);
        let played = seeds.chunks(4).map_while(|few| self.run.ranked(few, &schedule, until));
        let mut members = Vec::from_iter(played.flatten());
        members.order_by(|one, other| other.merit.total_cmp(&one.merit));
        let breeding = members.into_iter().map(|member| member.candidate).collect();
        let mut heat = Stock { breeding, champions: self.stock.champions.clone() };
        let (mut field, mut length) = (heat.breeding.len(), SHORTEST_SCHEDULE);
        while field > 2 {
            (field, length) = (field.div_ceil(3).max(2), self.run.usual_length(&heat).min(2 * length));
            self.run.play_off(&mut heat, (field, length), &mut self.random, until);
        }
        if heat.breeding.is_empty() { seeds[..1].to_vec() } else { heat.breeding }
    }

    /// It ranks the stock on a new schedule, publishes the best, and then breeds on that schedule.
    fn generation(&mut self, until: Until<'_>) -> Result<(), Error> {
        let (length, played) = (self.run.usual_length(&self.stock), self.run.played());
        let matches = (played / 5).clamp(40 * length as u64, 2_000_000);
        let best = self.state.history.last().map(|last| format!(", best {:.1}", last.score)).unwrap_or_default();
        (self.job.on_news)(&format!("generation {}{best}", self.state.generations + 1));
        self.add_newcomers(matches, until);

        let schedule = self.run.schedule(&self.stock, length, &mut self.random);
        let Some(mut members) = self.run.ranked(&self.stock.breeding, &schedule, until).filter(|it| !it.is_empty())
        else {
            return Ok(());
        };
        let best = self.run.tidied(members.remove(0), &schedule, until);
        let (champion, population) = (best.candidate.clone(), self.run.population([best].into_iter().chain(members)));
        self.stock.crown(&champion, &mut self.random);
        self.stock.breeding = population.candidates();
        self.publish(until, 2 * length * self.run.rules.terms.rounds as usize, false)?;

        // At first, a new design is likelier to be good than a child is.
        let founders =
            if self.run.has_founders && self.run.breeder.has_parts { 90 * 400_000 / (400_000 + played) } else { 0 };
        let (saved, mut random) = (Mutex::new((until.now(), Ok(()))), Random(self.random.bits()));
        let meanwhile = |population: &Population| {
            self.job.until_the_end().report(self.began.clock);
            let (moment, outcome) = &mut *saved.lock().unwrap_or_else(PoisonError::into_inner);
            if until.now() > *moment + BETWEEN_SAVES && outcome.is_ok() {
                (*moment, *outcome) = (until.now(), self.folder.save(&mut self.state_with(&population.candidates())));
            }
        };
        let bred =
            self.run.breed((population, &schedule), (&self.stock, founders), (matches, until), &mut random, &meanwhile);
        saved.into_inner().unwrap_or_else(PoisonError::into_inner).1?;
        self.stock.breeding = bred.candidates();
        // The champion must also be beaten on a schedule that its successor was not picked on.
        if self.stock.breeding.iter().all(|it| it.warrior != champion.warrior) {
            self.stock.breeding.insert(1, champion);
        }
        self.state.generations += 1;
        Ok(())
    }

    fn add_newcomers(&mut self, matches: u64, until: Until<'_>) {
        if self.run.has_founders && self.run.explores() {
            let report = || self.job.until_the_end().report(self.began.clock);
            let newcomers = self.run.newcomers(&self.stock, matches * 3 / 5, &mut self.random, until, &report);
            newcomers.first().inspect(|best| self.stock.crown(best, &mut self.random));
            self.stock.breeding.extend(newcomers.into_iter().take(3).map(|it| Candidate { record: None, ..it }));
        }
        if self.stock.breeding.is_empty() {
            self.stock.breeding =
                (0..12).filter_map(|_| self.run.founder(&Stock::default(), &mut self.random)).collect();
            // On a slow hill, there may be no time for more.
            for field_and_length in [(12, 3), (4, 8)] {
                self.run.play_off(&mut self.stock, field_and_length, &mut self.random, until);
            }
        }
    }

    /// Plays off the best in the time that is left, and publishes the winner.
    pub fn finish(&mut self) -> Result<Published, Error> {
        (self.job.on_news)("choosing the best");
        let until = self.job.until_confirmed();
        if self.stock.breeding.is_empty() {
            let founder = (0..10_000).find_map(|_| self.run.founder(&Stock::default(), &mut self.random));
            self.stock
                .breeding
                .push(founder.ok_or_else(|| "no warrior that was drawn can live on this hill".to_owned())?);
        }
        let pace =
            (self.run.played() - self.began.matches) as f64 / (until.now() - self.began.clock).as_secs_f64().max(1e-3);
        let (affordable, longest) = (pace * until.left().as_secs_f64(), 8 * self.run.usual_length(&self.stock));
        let length = |field: usize| {
            Some(((affordable * 0.15) as usize / field).min(longest)).filter(|it| *it >= SHORTEST_SCHEDULE)
        };
        for field in [10, 4, 2] {
            length(field).inspect(|length| {
                self.run.play_off(&mut self.stock, (field, *length), &mut self.random, until.share(0.5))
            });
            until.report(self.began.clock);
        }
        let for_tidying = until.share(0.5);
        for place in self.stock.results() {
            let Some(length) = length(6).filter(|_| self.run.has_dead_lines(&self.stock.breeding[place])) else {
                continue;
            };
            let schedule = self.run.schedule(&self.stock, length, &mut self.random);
            let ranked = self.run.ranked(&self.stock.breeding[place..=place], &schedule, for_tidying);
            if let Some(member) = ranked.and_then(|mut it| it.pop()) {
                self.stock.breeding[place] = self.run.tidied(member, &schedule, for_tidying).candidate;
            }
        }
        (self.job.on_news)("scoring the best");
        let rounds = pace * until.left().as_secs_f64() * f64::from(self.run.rules.terms.rounds);
        self.publish(until, (0.7 * rounds) as usize, true)
    }

    /// Judges the best in about so many rounds, and writes the folder.
    fn publish(&mut self, until: Until<'_>, rounds: usize, is_last: bool) -> Result<Published, Error> {
        let (best, all) = (&self.stock.breeding[0], self.job.terms());
        let each = (rounds / self.judges.len() / 2 * 2).max(4) as u32;
        let terms = if each >= all.rounds || reads_pspace(&best.warrior) {
            all
        } else {
            Terms { rounds: each, permutes: false, ..all }
        };
        let affordable = if is_last { rounds.max(400) } else { usize::MAX };
        let judged = Comparison::play(
            &[&best.warrior],
            (self.judges, terms, self.job.objective),
            (until, affordable),
            &|_, _| (),
        )?;
        let score = judged.score(0);

        let source = |place: usize| self.run.source(&self.stock.breeding[place]);
        let mut sources = Vec::from_iter(self.stock.results().into_iter().map(source));
        self.state = self.state_with(&self.stock.breeding);
        let milestone =
            Milestone { seconds: Rounded(self.state.seconds).written(), score: Rounded(score.value).written() };
        if is_last || !until.is_over() {
            self.state.record(milestone);
            (self.on_milestone)(milestone);
        }
        self.kept.extend(self.folder.publish(&mut self.state, &sources)?);
        Ok(Published { source: sources.swap_remove(0), score, judges: judged.opponents.len(), rounds: judged.rounds() })
    }

    fn state_with(&self, population: &[Candidate]) -> State {
        let Beginning { clock: started, seconds, matches, rounds } = self.began;
        let stored = |it: &Candidate| Stored {
            family: format!("{:016x}", it.genome.family),
            credits: it.genome.credits.iter().map(|credit| credit.to_string()).collect(),
            source: write(&it.genome, |_| None),
        };
        let mut state = self.state.clone();
        state.seconds = seconds + (self.job.clock.now() - started).as_secs_f64();
        state.matches = self.run.played();
        state.rounds = rounds + (state.matches - matches) * u64::from(self.run.rules.terms.rounds);
        state.population = population.iter().map(stored).collect();
        state.champions = self.stock.champions.iter().map(stored).collect();
        state
    }
}
