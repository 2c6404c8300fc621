//! One call of `evolve`: it takes up the folder's run, breeds until its time is nearly over, and judges the best.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use corelab_arena::{Entrant, Estimate, LeftOut, Placements, Random, Rounded, Terms, keys, reads_pspace, short};
use corelab_base::wording::printable;
use corelab_base::{SourceFile, fingerprint};
use corelab_redcode::assemble;

use super::breeding::Breeder;
use super::folder::{BEST_FILE, Folder, Milestone, State, Stored};
use super::genome::id_of;
use super::population::{Candidate, Population};
use super::reading::read;
use super::result::AUTHOR;
use super::run::{Run, Stock};
use super::schedule::Rules;
use super::writing::write;
use super::{Evolved, Origin, Request};
use crate::confirm::Comparison;
use crate::job::Until;
use crate::opponents::Split;
use crate::sparring::ROUNDS_WITH_PSPACE;
use crate::{Error, Job, Objective};

/// A kill loses about so much.
const BETWEEN_SAVES: Duration = Duration::from_secs(30);
const MOST_ANCESTORS: usize = 8;
const MOST_RANKED_IN_FULL: usize = 24;
const SHORTEST_SCHEDULE: usize = 20;

pub(super) struct Session<'a> {
    job: &'a Job<'a>,
    run: Run<'a>,
    folder: Folder<'a>,
    judges: &'a [Entrant],
    on_milestone: &'a (dyn Fn(Milestone) + Sync),
    stock: Stock,
    state: State,
    random: Random,
    kept: Vec<PathBuf>,
    began: Beginning,
}

/// The clock and the state's counts, when this call began.
#[derive(Clone, Copy)]
struct Beginning {
    clock: Duration,
    seconds: f64,
    matches: u64,
    rounds: u64,
}

struct Published {
    source: String,
    score: Estimate,
    judges: usize,
    /// Against each judge.
    rounds: u32,
}

impl Session<'_> {
    pub fn run(job: &Job<'_>, Request { folder, origin, on_milestone }: Request<'_>) -> Result<Evolved, Error> {
        let (started, stage) = (job.clock.now(), &job.benchmark.stage);
        let (folder, hill) = (Folder { path: folder, files: &*job.files }, stage.hill());
        let earlier = folder.open()?;
        let (resumed, summary) = (earlier.is_some(), hill.summary());
        let mut state = earlier.unwrap_or_default();
        if resumed && state.rules != summary {
            let (folder, old) = (job.files.shown(folder.path), printable(&format!("{}: {}", state.hill, state.rules)));
            return Err(Error::Usage(format!(
                "{} holds a run for another hill ({old}). Give the same hill as then, or another --output",
                folder.display()
            )));
        }
        (state.hill, state.rules) = (hill.name.to_owned(), summary);

        let Split { searched, judges, are_apart } = Split::for_good(job.benchmark, job.objective);
        let basis = (job.objective, keys(judges.iter().map(|judge| &judge.warrior)));
        let basis = fingerprint(format!("{basis:?}").as_bytes());
        if std::mem::replace(&mut state.judges, basis) != state.judges {
            state.history.clear();
        }
        let mut options = stage.opponent_options();
        options.did_not_choose_hill = false;
        let given = if let Origin::Warriors(files) = &origin { &files[..] } else { &[] };
        let seeds = given.iter().filter_map(|file| assemble(&file.text, &options).warrior().cloned());
        let has_pspace = seeds.chain(searched.iter().map(|it| it.warrior.clone())).any(|it| reads_pspace(&it));
        // Where rounds are short, setting up a match would otherwise cost more than playing it.
        let rounds = 2 * (80_000 / hill.settings.cycles.max(800)).max(1).isqrt();
        let rounds = if has_pspace { rounds.max(ROUNDS_WITH_PSPACE as u32) } else { rounds };
        let rules = Rules {
            terms: Terms { rounds, permutes: false, precision: None, placements: Placements::USUAL, ..job.terms() },
            objective: job.objective,
            least_gain: job.least_gain(),
            played: state.matches.into(),
        };
        let run = Run {
            breeder: Breeder::new(options, hill, !matches!(origin, Origin::Nothing)),
            rules: &rules,
            opponents: searched.into_iter().map(|entrant| entrant.warrior).collect(),
            champions_share: match job.objective {
                Objective::Worst => 0.0,
                // Our own opponents only stand in for others, and the user's are the real thing.
                _ if job.benchmark.is_bundled => 0.3,
                _ => 0.1,
            },
            has_founders: given.is_empty(),
        };
        let restored = |stored: &[Stored]| -> Result<_, Error> {
            let candidate = |Stored { family, source }: &Stored| {
                run.candidate(read(&assemble(source, &run.breeder.options), u64::from_str_radix(family, 16).ok()?)?)
            };
            stored
                .iter()
                .map(candidate)
                .collect::<Option<_>>()
                .ok_or_else(|| folder.refusal("is damaged: one of its warriors cannot play"))
        };
        let mut session = Session {
            random: Random::from_numbers([job.terms().placements.number().into(), state.matches]),
            began: Beginning { clock: started, seconds: state.seconds, matches: state.matches, rounds: state.rounds },
            stock: Stock { breeding: restored(&state.population)?, champions: restored(&state.champions)? },
            kept: Vec::new(),
            judges: &judges,
            job,
            run,
            folder,
            on_milestone,
            state,
        };
        let left_out = session.admit(given)?;
        session.folder.save(&mut session.state.clone())?;
        session.breed()?;
        let Published { source, score, judges, rounds: judged_rounds } = session.finish()?;
        let strategy = session.run.strategy(&session.stock.breeding[0].warrior);
        let Session { run, folder, state, kept, .. } = session;
        Ok(Evolved {
            file: folder.path.join(BEST_FILE),
            score: Rounded(score.value),
            interval: score.interval(),
            objective: job.objective,
            hill: hill.name,
            source,
            strategy,
            opponents: run.opponents.len(),
            judges,
            judged_rounds,
            judges_were_unseen: are_apart,
            resumed,
            seconds: Rounded(state.seconds),
            rounds: state.rounds,
            generations: state.generations,
            history: state.history,
            kept,
            left_out,
            interrupted: job.is_cancelled(),
        })
    }

    /// Adds the warriors to start from, and returns those that cannot be bred.
    fn admit(&mut self, given: &[SourceFile]) -> Result<Vec<LeftOut>, Error> {
        let mut left_out = Vec::new();
        for file in given {
            let assembly = assemble(&file.text, &self.run.breeder.options);
            let candidate = read(&assembly, id_of(&file.text)).and_then(|genome| self.run.candidate(genome));
            let Some(candidate) = candidate else {
                let reason = match assembly.errors().first() {
                    Some(error) => format!("line {}: {}", assembly.lines.line_of(error.span.start) + 1, error.message),
                    None => "it dies early with no opponent, so it cannot be bred".to_owned(),
                };
                left_out.push(LeftOut { file: file.path.to_string_lossy().into(), reason });
                continue;
            };
            let ancestor = printable(&format!("{} by {}", short(assembly.name()), short(assembly.author())));
            let ancestors = &mut self.state.ancestors;
            if assembly.author() != AUTHOR && !ancestors.contains(&ancestor) && ancestors.len() <= MOST_ANCESTORS {
                ancestors.push(if ancestors.len() < MOST_ANCESTORS { ancestor } else { "others too".to_owned() });
            }
            self.stock.crown(&candidate, &mut self.random);
            self.stock.breeding.push(candidate);
        }
        match left_out.first().filter(|_| self.stock.breeding.is_empty()) {
            Some(LeftOut { file, reason }) => {
                Err(printable(&format!("no warrior can be bred on this hill. {file}: {reason}")).into())
            }
            None => Ok(left_out),
        }
    }

    fn breed(&mut self) -> Result<(), Error> {
        let (end, time) = (self.job.until_the_end(), self.job.until_the_end().left());
        let for_the_end = time.mul_f64(0.06).max(time.mul_f64(0.3).min(Duration::from_secs(3)));
        let until = end.less(for_the_end.min(Duration::from_secs(120)));
        let (mut field, length) = (self.stock.breeding.len(), self.run.usual_length(&self.stock));
        while field > MOST_RANKED_IN_FULL && !until.is_over() {
            (self.job.on_news)("ranking the warriors to start from");
            let length = (length * MOST_RANKED_IN_FULL / field / 2).max(SHORTEST_SCHEDULE);
            self.run.play_off(&mut self.stock, (field, length), &mut self.random, until);
            field = (field / 3).max(MOST_RANKED_IN_FULL);
            self.stock.breeding.truncate(field);
        }
        while !until.is_over() {
            self.generation(until)?;
        }
        Ok(())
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
        }
    }

    /// Plays off the best in the time that is left, and publishes the winner.
    fn finish(&mut self) -> Result<Published, Error> {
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

        let source = |place: usize| self.run.source(&self.stock.breeding[place], &self.state.ancestors);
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
