//! A run, generation by generation. Each has a new schedule, so that no warrior keeps its luck.

use std::sync::atomic::Ordering;
use std::sync::{OnceLock, PoisonError, RwLock};

use corelab_arena::Random;
use corelab_base::Order;
use corelab_mars::Warrior;
use rayon::prelude::*;

use super::behaviour::Behaviour;
use super::breeding::Breeder;
use super::genome::Genome;
use super::population::{Candidate, Member, Population};
use super::schedule::{Results, Rules, Schedule};
use crate::job::Until;

const MOST_CHAMPIONS: usize = 120;

pub(super) struct Run<'a> {
    pub breeder: Breeder,
    pub rules: &'a Rules,
    pub opponents: Vec<Warrior>,
    /// Of the matches, if there are enough champions.
    pub champions_share: f64,
    /// It draws new warriors, besides breeding those that it was given.
    pub has_founders: bool,
    /// Those that people wrote and it was given, each with its lines for the name and the author.
    pub originals: Vec<(Warrior, String)>,
}

/// All that a run has learnt.
#[derive(Clone, Default)]
pub(super) struct Stock {
    /// The best first.
    pub breeding: Vec<Candidate>,
    /// The best of each generation, and of each group of newcomers.
    pub champions: Vec<Candidate>,
}

impl Stock {
    /// The places of the best, and of the runners-up that are each unlike all that are better.
    pub fn results(&self) -> Vec<usize> {
        let is_new = |place: &usize| self.breeding[..*place].iter().all(|it| self.breeding[*place].is_unlike(it));
        (0..self.breeding.len()).filter(is_new).take(1 + super::RUNNERS_UP).collect()
    }

    pub fn crown(&mut self, champion: &Candidate, random: &mut Random) {
        // Its own ancestors would only teach it to beat itself.
        let is_kin =
            |old: &Candidate| (old.genome.family, old.behaviour) == (champion.genome.family, champion.behaviour);
        self.champions.retain(|old| !is_kin(old));
        if self.champions.len() >= MOST_CHAMPIONS {
            self.champions.remove(random.below(MOST_CHAMPIONS as u64 / 2) as usize);
        }
        self.champions.push(champion.clone());
    }
}

impl<'a> Run<'a> {
    pub fn played(&self) -> u64 {
        self.rules.played.load(Ordering::Relaxed)
    }

    pub fn candidate(&self, genome: Genome) -> Option<Candidate> {
        let warrior = Some(genome.warrior()).filter(|warrior| self.breeder.allows(warrior))?;
        Some(Candidate {
            behaviour: Behaviour::of(&warrior, self.rules.terms.settings)?,
            genome,
            warrior,
            record: None,
        })
    }

    /// Whether it spends time on ideas that are far behind. Good designs are better tuned first, for as long as that pays.
    pub fn explores(&self) -> bool {
        !self.breeder.has_parts || self.played() > 3_000_000
    }

    /// In matches. The longer a run has gone on, the smaller are the gains that it must see.
    pub fn usual_length(&self, stock: &Stock) -> usize {
        /// On a shorter schedule, most of what passes for a gain in a good warrior is luck.
        const SOUND: u64 = 1200;
        let terms = self.rules.terms;
        let each = (terms.settings.placements() / u64::from(terms.rounds) / 2).max(1);
        let most = (each * (self.opponents.len() + stock.champions.len()) as u64).clamp(20, 20_000);
        // The first are short so that there is soon a result, unless there are good warriors to lose.
        let fewest = if self.has_founders { (self.played() / 40).clamp(40, SOUND) } else { SOUND };
        fewest.max(self.played() / 450).min(most) as usize
    }

    pub fn schedule(&self, stock: &Stock, length: usize, random: &mut Random) -> Schedule<'a> {
        let champions = Vec::from_iter(stock.champions.iter().map(|champion| champion.warrior.clone()));
        let share = self.champions_share * (champions.len() as f64 / 20.0).min(1.0);
        Schedule::new(self.rules, &self.opponents, (&champions, share), length, random)
    }

    /// What each line costs, so that of two that score alike the shorter stays.
    pub fn penalty(&self, candidate: &Candidate) -> f64 {
        0.03 * self.rules.least_gain * candidate.warrior.code.len() as f64
    }

    fn member(
        &self,
        mut candidate: Candidate,
        (results, luck): (Results, f64),
        matches: usize,
        schedule: &Schedule<'_>,
    ) -> Member {
        let score = schedule.score(&results);
        let merit = score - luck - self.penalty(&candidate);
        candidate.record = Some((merit, matches));
        Member { candidate, results, score, usual: OnceLock::new(), luck, merit }
    }

    /// The best first, by this schedule and by their records. `None` if time ran out.
    pub fn ranked(&self, candidates: &[Candidate], schedule: &Schedule<'_>, until: Until<'_>) -> Option<Vec<Member>> {
        let play = |candidate: &Candidate| -> Option<Results> {
            (0..schedule.len()).into_par_iter().map(|index| schedule.play(&candidate.warrior, index, until)).collect()
        };
        let played: Vec<_> = candidates.par_iter().map(play).collect::<Option<_>>()?;
        let surprise = |(candidate, results): (&Candidate, &Results)| {
            candidate
                .record
                .map(|(merit, matches)| (schedule.score(results) - self.penalty(candidate) - merit, matches))
        };
        let surprises = Vec::from_iter(candidates.iter().zip(&played).map(surprise));
        // What is true of them all says how hard this schedule is, and nothing about any one.
        let (sum, weight) = surprises.iter().flatten().fold((0.0, 0.0), |(sum, weight), (surprise, matches)| {
            (sum + surprise * *matches as f64, weight + *matches as f64)
        });
        let member = |((candidate, results), surprise): ((&Candidate, Results), &Option<(f64, usize)>)| {
            let (surprise, earlier) =
                surprise.map_or((0.0, 0), |(surprise, matches)| (surprise - sum / weight, matches));
            // The opponents change as champions come, so old matches may not outweigh new ones by far.
            let (earlier, new) = (earlier.min(2 * schedule.len()), schedule.len());
            let luck = surprise * earlier as f64 / (earlier + new) as f64;
            self.member(candidate.clone(), (results, luck), earlier + new, schedule)
        };
        let mut members = Vec::from_iter(candidates.iter().zip(played).zip(&surprises).map(member));
        members.order_by(|one, other| other.merit.total_cmp(&one.merit));
        Some(members)
    }

    /// Ranks the first so many of the stock anew, on a schedule of their own. Nothing changes if time runs out.
    pub fn play_off(&self, stock: &mut Stock, (field, length): (usize, usize), random: &mut Random, until: Until<'_>) {
        let (field, schedule) = (stock.breeding.len().min(field), self.schedule(stock, length, random));
        if let Some(members) = self.ranked(&stock.breeding[..field], &schedule, until) {
            stock.breeding.splice(..field, members.into_iter().map(|member| member.candidate));
        }
    }

    pub fn population(&self, members: impl IntoIterator<Item = Member>) -> Population {
        let (room, points) = if self.explores() { (20, 30.0) } else { (10, 10.0) };
        let mut population = Population { members: Vec::new(), room, spread: points * self.rules.least_gain };
        members.into_iter().for_each(|member| population.offer(member));
        population
    }

    /// A new warrior. A design may take over the constants that the `stock` has found for its pieces.
    pub fn founder(&self, stock: &Stock, random: &mut Random) -> Option<Candidate> {
        let design = self.breeder.has_parts.then(|| self.breeder.design(random)).flatten();
        let mut genome = design.unwrap_or_else(|| self.breeder.random_code(random));
        for _ in 0..random.below(4) {
            random.pick(&stock.breeding).inspect(|teacher| Breeder::inherit(&mut genome, &teacher.genome, ""));
        }
        self.candidate(genome).filter(|founder| !founder.behaviour.dies)
    }

    /// Tests children on all threads, until so many more matches have been played. `founders` is the percentage of them that have
    /// no parents. `meanwhile` is called often, on one thread.
    pub fn breed(
        &self,
        (population, schedule): (Population, &Schedule<'_>),
        (stock, founders): (&Stock, u64),
        (matches, until): (u64, Until<'_>),
        random: &mut Random,
        meanwhile: &(dyn Fn(&Population) + Sync),
    ) -> Population {
        let (shared, end, key) = (RwLock::new(population), self.played() + matches, random.bits());
        let population = || shared.read().unwrap_or_else(PoisonError::into_inner);
        let try_one = |random: &mut Random| {
            let mother = population().draw(random).filter(|_| !random.chance(founders));
            let candidate = match &mother {
                Some(mother) => {
                    let father = population().draw(random)?;
                    let child = self.breeder.child(&mother.candidate.genome, &father.candidate.genome, random);
                    // To die early is nearly always fatal, but some nano warriors have won by then.
                    let is_viable = |child: &Candidate| !child.behaviour.dies || mother.candidate.behaviour.dies;
                    self.candidate(child)
                        .filter(|child| is_viable(child) && child.warrior != mother.candidate.warrior)?
                }
                None => self.founder(stock, random)?,
            };
            let bar = population().bar_for(&candidate) + self.penalty(&candidate);
            let rival = mother.or_else(|| population().draw(random));
            let tested = match rival {
                Some(rival) => {
                    let is_shorter = candidate.warrior.code.len() < rival.candidate.warrior.code.len();
                    let needed = bar + if is_shorter { 0.0 } else { 0.5 * self.rules.least_gain };
                    let (usual, usual_score) = rival.usual.get_or_init(|| {
                        let usual = population().usual_results(&rival);
                        let score = schedule.score(&usual);
                        (usual, score)
                    });
                    // A child that plays much as its mother does shares her luck.
                    let yardsticks = [(&rival.results[..], rival.score), (usual, *usual_score)];
                    schedule.test(&candidate.warrior, yardsticks, (needed, rival.luck), random, until)?
                }
                None => (
                    (0..schedule.len())
                        .map(|at| schedule.play(&candidate.warrior, at, until))
                        .collect::<Option<_>>()?,
                    0.0,
                ),
            };
            let member = self.member(candidate, tested, schedule.len() / 2, schedule);
            shared.write().unwrap_or_else(PoisonError::into_inner).offer(member);
            Some(())
        };
        rayon::broadcast(|thread| {
            let mut random = Random::from_numbers([key, thread.index() as u64]);
            while self.played() < end && !until.is_over() {
                try_one(&mut random);
                if thread.index() == 0 {
                    meanwhile(&population());
                }
            }
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The best of a population that starts anew, and is left to itself for a while. Raw founders would have no chance against
    /// warriors that have been bred for long.
    pub fn newcomers(
        &self,
        stock: &Stock,
        matches: u64,
        random: &mut Random,
        until: Until<'_>,
        meanwhile: &(dyn Fn() + Sync),
    ) -> Vec<Candidate> {
        let mut best = Vec::new();
        // The schedules grow, as those of the whole run do.
        for (share, founders) in [(1, 100), (2, 20), (3, 0), (4, 0)] {
            let matches = matches * share / 10;
            let length = (matches as usize / 100).max(20).min(self.usual_length(stock));
            let schedule = self.schedule(stock, length, random);
            let Some(members) = self.ranked(&best, &schedule, until) else { break };
            let population = (self.population(members), &schedule);
            let bred = self.breed(population, (stock, founders), (matches, until), random, &|_| meanwhile());
            best = bred.candidates();
        }
        best
    }
}
