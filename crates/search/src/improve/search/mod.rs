//! The kinds of edit take turns. Each turn is a race, and its winner is the warrior that the next turn starts from.

mod candidates;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use corelab_analysis::expect;
use corelab_analysis::profile::{Profile, strategies};
use corelab_analysis::slips::Usage;
use corelab_arena::{Random, reads_pspace};
use corelab_base::wording::{counted, quoted};
use rayon::prelude::*;

use self::candidates::{Candidate, Recipe};
use super::Version;
use crate::Job;
use crate::edits::Guess;
use crate::edits::constants::Values;
use crate::guard::{GLANCE, Guard};
use crate::job::Until;
use crate::parts::Part;
use crate::race::{Plan, Runner};
use crate::sparring::Sparring;

/// The rounds of a kind's first race. Large gains show in few, so races grow only as they fail.
const FIRST_BUDGET: f64 = 1500.0;
const RUNNERS_UP: usize = 12;
/// After so many rounds a kind has half its share, since it has tried the best that it knows. Constants never run out.
const ROUNDS_TO_TIRE: f64 = 60_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Word,
    Constant,
    Part,
    Line,
}

/// How a kind of edit has fared.
struct Account {
    kind: Kind,
    /// Its share of the time, before any gain.
    weight: f64,
    /// What it has gained lately.
    gain: f64,
    /// Its seconds, each divided by the share that it had then.
    used: f64,
    budget: f64,
    rounds: f64,
}

/// What is known of the best version so far.
struct Survey {
    usage: Usage,
    profile: Option<Profile>,
    guesses: [Option<Vec<Guess>>; 2],
}

pub(super) struct Search<'a> {
    job: &'a Job<'a>,
    guard: &'a Guard<'a>,
    pub sparring: Sparring<'a>,
    best: Version,
    survey: Option<Survey>,
    /// Each version that has been the best, but for the author's.
    pub history: Vec<Version>,
    /// How many candidates have played.
    pub tried: usize,
    races_of_guesses: HashMap<String, u32>,
    values: Values,
    started: Duration,
}

impl<'a> Search<'a> {
    pub fn new(
        job: &'a Job<'a>,
        guard: &'a Guard<'a>,
        sparring: Sparring<'a>,
        best: Version,
        started: Duration,
    ) -> Self {
        let (values, races_of_guesses) = (Values::new(best.assembly.core_size()), HashMap::new());
        Self {
            job,
            guard,
            sparring,
            best,
            survey: None,
            history: Vec::new(),
            tried: 0,
            races_of_guesses,
            values,
            started,
        }
    }

    pub fn run(&mut self) {
        let account =
            |(kind, weight, used)| Account { kind, weight, gain: 0.0, used, budget: FIRST_BUDGET, rounds: 0.0 };
        // A slip costs the most and is the quickest to find, so words get a head start.
        let head_start = self.sparring.time_for(6000).as_secs_f64() / 2.0;
        let kinds = [
            (Kind::Word, 2.0, -head_start),
            (Kind::Constant, 3.0, 0.0),
            (Kind::Part, 2.0, 0.0),
            (Kind::Line, 0.7, 0.0),
        ];
        let (mut accounts, mut idle_turns) = (kinds.map(account), 0);
        let largest_budget = self.sparring.rounds_in(self.job.until_the_end().left() / 18) as f64;
        while let until = self.until()
            && !until.is_over()
            && idle_turns < 4 * kinds.len()
        {
            self.say(until);
            let Some(account) = accounts.iter_mut().min_by(|one, other| one.used.total_cmp(&other.used)) else { break };
            let budget = account
                .budget
                .min(largest_budget.max(FIRST_BUDGET))
                .min(self.sparring.rounds_in(until.left()) as f64 * 0.7);
            let (began, tried) = (until.now(), self.tried);
            let gain =
                self.turn(account.kind, budget.max(FIRST_BUDGET / 4.0), until).unwrap_or(0.0) / self.job.least_gain();
            account.gain = account.gain * 0.6 + gain;
            account.budget *= if gain > 8.0 { 1.0 } else { 1.45 };
            let seconds = (until.now() - began).max(self.sparring.time_for(budget as usize / 4)).as_secs_f64();
            account.rounds += if account.kind == Kind::Constant { 0.0 } else { budget };
            let weight = account.weight / (1.0 + account.rounds / ROUNDS_TO_TIRE).min(4.0);
            account.used += seconds / (weight + account.gain.min(20.0) / 4.0);
            idle_turns = if self.tried == tried { idle_turns + 1 } else { 0 };
        }
    }

    /// Adds the part, with the best constants that there is time to find.
    pub fn fit(&mut self, part: &'static Part, line: Option<usize>) -> Result<(), String> {
        let until = self.job.until_the_end().share(0.7);
        let (plan, count) = self.plan(Kind::Part, self.sparring.rounds_in(until.left()) as f64, until);
        let seeds = Vec::from_iter((0..count.clamp(8, 200)).map(|_| Random(self.sparring.random.bits())));
        self.survey();
        let drafts = seeds.into_par_iter().filter_map(|mut random| {
            Some(Candidate::new(self.with_part(&self.best, part, line, &mut random)?.draft, 0.0))
        });
        let drafts: Vec<_> = drafts.collect();
        let has_a_place = !drafts.is_empty();
        let (cancelled, field) = (self.job.control.cancelled, self.field(drafts, self.job.until_the_end()));
        // On a slow machine, none may get to play.
        let spare = field.first().map(|runner| runner.item.0.clone());
        let standings = self
            .sparring
            .race(self.best.warrior(), field, Plan { least_gain: f64::MIN, ..plan }, &|_| until.report(self.started));
        self.tried = standings.best_first.len();
        let ranked = Vec::from_iter(standings.best_first.into_iter().map(|runner| runner.item.0).chain(spare).take(12));
        let keeps = |version: &&Version| self.guard.broken_claim(&version.assembly, expect::BRIEF, cancelled).is_none();
        // The part should also do what it claims.
        let works = |version: &&Version| version.false_new_claims(self.job).is_empty();
        self.history.extend(ranked.iter().filter(keeps).find(works).or_else(|| ranked.iter().find(keeps)).cloned());
        let claim = || {
            let assembly = &ranked.first()?.assembly;
            let broken = self.guard.broken_claim(assembly, expect::BRIEF, cancelled)?;
            Some(format!("the claim {}", quoted(assembly.lines.span(broken.line - 1).of(&assembly.text).trim())))
        };
        match (self.history.is_empty(), has_a_place) {
            (false, _) => Ok(()),
            (true, true) => Err(format!(
                "adding {} would break {}",
                part.name,
                claim().unwrap_or_else(|| "one of the warrior's claims".to_owned())
            )),
            (true, false) => Err(format!(
                "cannot add {}: either the warrior has that already, or it lacks {}",
                part.name, part.needs
            )),
        }
    }

    /// The end of the search. The time after it is for dropping edits and for confirming, which take longer the more there are.
    fn until(&self) -> Until<'a> {
        let (end, changes) = (self.job.until_the_end(), self.best.draft.changes().len());
        let whole = self.job.deadline.unwrap_or_default().saturating_sub(self.started);
        let wanted = self.sparring.time_for(if changes == 0 { 8000 } else { 50_000 + 20_000 * changes });
        let claims = self.sparring.time_for(if changes == 0 { 0 } else { self.guard.rounds_of_claims() });
        end.less(wanted.min(whole.mul_f64(if changes == 0 { 0.15 } else { 0.25 })) + claims.min(whole / 2))
    }

    fn say(&self, until: Until<'_>) {
        let (tried, kept) = (counted(self.tried, "edit"), self.best.draft.changes().len());
        (self.job.on_news)(&format!("tried {tried}, kept {kept}"));
        until.report(self.started);
    }

    /// With the number of candidates.
    fn plan(&self, kind: Kind, budget: f64, until: Until<'a>) -> (Plan<'a>, usize) {
        let fewest = if matches!(kind, Kind::Word | Kind::Line) { 6.0 } else { 16.0 };
        let first_rounds = (fewest * (budget / FIRST_BUDGET).max(1.0).sqrt()) as usize
            * if reads_pspace(self.best.warrior()) { 3 } else { 1 };
        let (most_rounds, least_gain) = ((budget / 8.0) as usize, self.job.least_gain());
        (
            Plan { first_rounds, most_rounds, patient_stages: 0, least_gain, until },
            (budget as usize / first_rounds / 4).clamp(4, 2000),
        )
    }

    /// Returns the gain.
    fn turn(&mut self, kind: Kind, budget: f64, until: Until<'a>) -> Option<f64> {
        let (plan, count) = self.plan(kind, budget, until);
        self.survey();
        let drafts = match kind {
            // Other words can half make up for a missing line, and would then be in its way.
            Kind::Word => [Kind::Word, Kind::Line]
                .into_iter()
                .zip([count, count / 8])
                .flat_map(|(kind, count)| self.guessed(kind, count))
                .collect(),
            Kind::Line => self.guessed(kind, count),
            Kind::Constant => self.with_other_constants(count),
            Kind::Part => self.with_parts(count, until),
        };
        let (mut gain, mut runners_up) = self.contest(kind, drafts, plan)?;
        // A race has one winner, but it may have found good values for other constants too.
        let rematch = Plan { first_rounds: 4 * plan.first_rounds, ..plan };
        while kind == Kind::Constant
            && let Some((more, rest)) = self.contest(kind, runners_up, rematch)
        {
            (gain, runners_up) = (gain + more, rest);
        }
        Some(gain)
    }

    /// If one wins, it is now the best. Returns its gain, and the edits of others that were ahead, made on top of it.
    fn contest(&mut self, kind: Kind, drafts: Vec<Candidate>, plan: Plan<'a>) -> Option<(f64, Vec<Candidate>)> {
        self.survey();
        let field = self.field(drafts, plan.until);
        let standings = self.sparring.race(self.best.warrior(), field, plan, &|_| plan.until.report(self.started));
        self.tried += standings.best_first.len();
        let (mut others, is_ahead) = (standings.best_first, |runner: &Runner<_>| runner.lead.value() > plan.least_gain);
        let mut hopefuls = others.iter().take(4).take_while(|runner| is_ahead(runner));
        let mut winner = others.remove(hopefuls.position(|runner| self.may_win(kind, &runner.item.0))?);
        self.without_passengers(&mut winner, plan);
        let gain = self.sparring.prove(self.best.warrior(), &mut winner, plan)?;
        let on_top = |runner: &Runner<(Version, Recipe)>| {
            Some(Candidate::new(winner.item.0.draft.with_changes(&self.best.draft, &runner.item.0.draft)?, 0.0))
        };
        let runners_up = others.iter().filter(|runner| is_ahead(runner)).filter_map(on_top).take(RUNNERS_UP).collect();
        // After a slip is mended, another may show.
        if gain > 15.0 * plan.least_gain && kind == Kind::Word {
            self.races_of_guesses.clear();
        }
        (self.best, self.survey) = (winner.item.0, None);
        self.history.push(self.best.clone());
        Some((gain, runners_up))
    }

    /// Parts and constants must leave it the kind of warrior that its author wrote. Only a slip can have made it another.
    fn may_win(&self, kind: Kind, version: &Version) -> bool {
        let (cancelled, profile) =
            (self.job.control.cancelled, self.survey.as_ref().and_then(|survey| survey.profile.as_ref()));
        let main = profile
            .and_then(|profile| profile.strategies.first())
            .filter(|_| matches!(kind, Kind::Part | Kind::Constant));
        let keeps = |main| {
            strategies(self.job.terms().settings, version.warrior(), cancelled).is_some_and(|all| all.contains(main))
        };
        main.is_none_or(keeps) && self.guard.broken_claim(&version.assembly, expect::BRIEF, cancelled).is_none()
    }

    fn survey(&mut self) {
        /// Enough to see a loop's step.
        const CYCLES: u32 = 3000;
        let (assembly, cancelled) = (&self.best.assembly, self.job.control.cancelled);
        self.survey.get_or_insert_with(|| Survey {
            usage: Usage::of(assembly.hill().settings, &assembly.image.warrior),
            profile: Profile::of(assembly, CYCLES, cancelled),
            guesses: [None, None],
        });
    }

    /// Those that assemble, give other code, and keep the claims at a glance.
    fn field(&self, drafts: Vec<Candidate>, until: Until<'_>) -> Vec<Runner<(Version, Recipe)>> {
        let runner = |Candidate { draft, favour, recipe }| {
            let version = Version::new(Some(draft).filter(|_| !until.is_over())?, self.guard)?;
            self.guard.broken_claim(&version.assembly, GLANCE, until.control.cancelled).is_none().then_some(())?;
            let warrior = version.warrior().clone();
            Some(Runner::new((version, recipe), warrior, favour * self.job.least_gain()))
        };
        let (mut field, mut seen): (Vec<_>, _) =
            (drafts.into_par_iter().filter_map(runner).collect(), HashSet::from([self.best.warrior().clone()]));
        field.retain(|runner| seen.insert(runner.warrior.clone()));
        field
    }
}
