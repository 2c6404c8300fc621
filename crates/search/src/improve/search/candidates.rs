//! The candidates of each kind of edit, made from the best version so far.

use corelab_arena::Random;
use corelab_base::{Edit, Order};
use rayon::prelude::*;

use super::{Kind, Search, Survey};
use crate::draft::{Draft, NEW_STEP};
use crate::edits::constants::constants;
use crate::edits::{Guess, lines, words};
use crate::improve::Version;
use crate::job::Until;
use crate::parts::{self, Part};
use crate::race::{Plan, Runner};

/// Each race in which a guess has run makes it so much less likely.
const TRIED: f64 = 12.0;

/// Some parts, each with the seed of its constants.
pub(super) type Recipe = Vec<(&'static Part, u64)>;

pub(super) struct Candidate {
    pub draft: Draft,
    pub favour: f64,
    /// The parts that it adds.
    pub recipe: Recipe,
}

impl Candidate {
    pub fn new(draft: Draft, favour: f64) -> Self {
        Self { draft, favour, recipe: Vec::new() }
    }
}

impl Search<'_> {
    /// The likeliest of those that have run least.
    pub(super) fn guessed(&mut self, kind: Kind, count: usize) -> Vec<Candidate> {
        let Some(Survey { usage, guesses, .. }) = &mut self.survey else { return Vec::new() };
        let (place, find): (_, fn(_, _) -> _) =
            if kind == Kind::Word { (0, words::guesses) } else { (1, lines::guesses) };
        let guesses = guesses[place].get_or_insert_with(|| {
            // Our own parts have no slips, and must stay what their comments say.
            let parts = self.best.draft.lines_of_parts();
            let is_in_a_part = |edit: &Edit| parts.iter().any(|line| line.range().contains(&edit.span.start));
            let all: Vec<Guess> = find(&self.best.assembly, usage);
            all.into_iter().filter(|guess| !guess.edits.iter().any(is_in_a_part)).collect()
        });
        let odds =
            |guess: &Guess| guess.odds - TRIED * f64::from(self.races_of_guesses.get(&guess.key).copied().unwrap_or(0));
        let mut ranked = Vec::from_iter(guesses.iter().map(|guess| (odds(guess), guess)));
        ranked.order_by(|one, other| other.0.total_cmp(&one.0));
        ranked.truncate(count);
        let draft = |(_, guess): (f64, &Guess)| {
            *self.races_of_guesses.entry(guess.key.clone()).or_default() += 1;
            Candidate::new(self.best.draft.edited(&guess.edits, None), guess.odds.clamp(-10.0, 14.0) / 3.0)
        };
        ranked.into_iter().map(draft).collect()
    }

    pub(super) fn with_other_constants(&mut self, count: usize) -> Vec<Candidate> {
        let Some(Survey { usage, profile, .. }) = &self.survey else { return Vec::new() };
        let constants = constants(
            &self.best.assembly,
            &|index| usage.used[index],
            profile.as_ref().map_or(&[], |profile| &profile.steps),
        );
        let draft = |_| {
            let edits = self.values.edits(&constants, &mut self.sparring.random);
            Candidate::new(self.best.draft.edited(&edits, None), -0.5 * edits.len() as f64)
        };
        (0..if constants.is_empty() { 0 } else { count }).map(draft).collect()
    }

    /// Some parts pay only together, so a candidate may have several.
    pub(super) fn with_parts(&mut self, count: usize, until: Until<'_>) -> Vec<Candidate> {
        let seeds = Vec::from_iter((0..count).map(|_| Random(self.sparring.random.bits())));
        let candidate = |mut random: Random| {
            let mut recipe = Vec::from_iter(parts::ALL.iter().map(|part| (part, random.bits())));
            random.shuffle(&mut recipe);
            let most = [1, 1, 1, 2, 2, 3][random.below(6) as usize];
            let (version, recipe) = (!until.is_over()).then(|| self.following(&recipe, most))??;
            Some(Candidate { favour: -0.5 * recipe.len() as f64, draft: version.draft, recipe })
        };
        seeds.into_par_iter().filter_map(candidate).collect()
    }

    /// The best so far with the first so many of these parts that fit, and those parts.
    fn following(&self, recipe: &Recipe, most: usize) -> Option<(Version, Recipe)> {
        let (mut version, mut added) = (None::<Version>, Vec::new());
        for &(part, seed) in recipe {
            let larger = (added.len() < most)
                .then(|| self.with_part(version.as_ref().unwrap_or(&self.best), part, None, &mut Random(seed)));
            if let Some(larger) = larger.flatten() {
                version = Some(larger);
                added.push((part, seed));
            }
        }
        Some((version?, added))
    }

    /// Parts that come together may end up as one change, so each must show now that it pays.
    pub(super) fn without_passengers(&mut self, winner: &mut Runner<(Version, Recipe)>, plan: Plan<'_>) {
        for (part, _) in winner.item.1.clone() {
            let others = Vec::from_iter(winner.item.1.iter().filter(|(other, _)| other.id != part.id).copied());
            let Some(smaller) =
                self.following(&others, others.len()).filter(|(version, _)| self.may_win(Kind::Part, version))
            else {
                continue;
            };
            let mut larger = Runner::new((), winner.warrior.clone(), 0.0);
            larger.lead = self.sparring.new_lead();
            if self
                .sparring
                .prove(smaller.0.warrior(), &mut larger, Plan { least_gain: 2.0 * plan.least_gain, ..plan })
                .is_none()
            {
                (winner.warrior, winner.item) = (smaller.0.warrior().clone(), smaller);
            }
        }
    }

    /// A part makes the warrior longer, so its step may have to change with it.
    pub(super) fn with_part(
        &self,
        version: &Version,
        part: &'static Part,
        line: Option<usize>,
        random: &mut Random,
    ) -> Option<Version> {
        let stays = |change| !version.draft.parts_of(change).iter().any(|name| part.displaces(name));
        if !version.draft.changes().into_iter().all(stays) {
            return self.with_part(&Version::new(version.draft.keeping(stays), self.guard)?, part, line, random);
        }
        let edits = part.edits(&version.assembly, line, random)?;
        let steps =
            self.survey.as_ref().and_then(|survey| survey.profile.as_ref()).map_or(&[][..], |profile| &profile.steps);
        let larger = Version::new(version.draft.edited(&edits, Some(part.name)), self.guard)?;
        let step = self.values.step_edits(&constants(&larger.assembly, &|_| true, steps), random);
        let edited = |version: Version, edits: &[Edit], name| match edits {
            [] => Some(version),
            _ => Version::new(version.draft.edited(edits, name), self.guard),
        };
        let has_grown = part.is_for_a_loop && larger.warrior().code.len() > version.warrior().code.len();
        let larger = edited(larger, if has_grown && random.chance(50) { &step } else { &[] }, Some(NEW_STEP))?;
        let correction = parts::correction(&larger.assembly, &version.assembly);
        edited(larger, correction.as_slice(), None)
    }
}
