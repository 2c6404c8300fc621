//! Dropping the changes that do not pay for themselves. An early one may have won by luck, or been overtaken by a later one.

use corelab_analysis::expect;

use super::Version;
use crate::Job;
use crate::draft::ChangeId;
use crate::guard::Guard;
use crate::job::Until;
use crate::lead::Lead;
use crate::sparring::Sparring;

const FIRST_ROUNDS: usize = 100;
/// Enough to tell a gain of 2 points from none.
const MOST_ROUNDS: usize = 16_000;
/// So many lines must earn as much again as a change of one line.
const LINES_FOR_A_POINT: f64 = 25.0;

pub(super) fn pruned(
    mut best: Version,
    job: &Job<'_>,
    guard: &Guard<'_>,
    sparring: &mut Sparring<'_>,
    until: Until<'_>,
) -> Version {
    let mut paying = Vec::<ChangeId>::new();
    while !until.is_over() {
        let undone = |change: ChangeId| {
            let version = Version::new(best.draft.keeping(|other| other != change), guard)?;
            let lines = best
                .draft
                .hunks()
                .into_iter()
                .filter(|(of, _)| *of == change)
                .map(|(_, hunk)| hunk.new.lines().count());
            let price = job.least_gain() * (1.0 + lines.sum::<usize>() as f64 / LINES_FOR_A_POINT);
            let keeps_the_claims =
                guard.broken_claim(&version.assembly, expect::BRIEF, until.control.cancelled).is_none();
            keeps_the_claims.then(|| Doubt { change, version, price, lead: sparring.new_lead() })
        };
        let mut doubts = Vec::from_iter(
            best.draft.changes().into_iter().filter(|change| !paying.contains(change)).filter_map(undone),
        );
        // Each one that goes starts the count anew, since two may mend the same thing.
        let (turn, mut rounds) = (until.share(1.0 / doubts.len().clamp(1, 3) as f64), FIRST_ROUNDS);
        let is_needless = |doubt: &Doubt| {
            doubt.version.warrior() == best.warrior()
                || doubt.surplus() + 1.5 * doubt.lead.error() < 0.0 && doubt.lead.rounds > 0
        };
        while !doubts.is_empty() && !doubts.iter().any(is_needless) {
            let room = sparring.rounds_in(turn.left()) / (doubts.len() + 1);
            let matches = sparring.draw(rounds.min(room).max(FIRST_ROUNDS / 2), best.warrior());
            let warriors =
                Vec::from_iter([best.warrior()].into_iter().chain(doubts.iter().map(|doubt| doubt.version.warrior())));
            let Some(takings) = sparring.play(&warriors, &matches, until).into_iter().collect::<Option<Vec<_>>>()
            else {
                break;
            };
            doubts
                .iter_mut()
                .zip(&takings[1..])
                .for_each(|(doubt, others)| sparring.count(&mut doubt.lead, &matches, &takings[0], others));
            paying.extend(
                doubts.extract_if(.., |doubt| doubt.surplus() >= 2.0 * doubt.lead.error()).map(|doubt| doubt.change),
            );
            rounds *= 2;
            if rounds > MOST_ROUNDS || rounds / 2 >= room {
                break;
            }
        }
        let played =
            doubts.into_iter().filter(|doubt| doubt.lead.rounds > 0 || doubt.version.warrior() == best.warrior());
        match played.min_by(|one, other| one.safe_surplus().total_cmp(&other.safe_surplus())) {
            Some(worst) if worst.safe_surplus() < 0.0 => best = worst.version,
            _ => break,
        }
    }
    best
}

/// A change that has yet to show that it pays.
struct Doubt {
    change: ChangeId,
    /// With it undone.
    version: Version,
    price: f64,
    /// Of the best over that version.
    lead: Lead,
}

impl Doubt {
    fn surplus(&self) -> f64 {
        self.lead.value() - self.price
    }

    /// It is for the change to prove itself.
    fn safe_surplus(&self) -> f64 {
        self.surplus() - 0.7 * self.lead.error()
    }
}
