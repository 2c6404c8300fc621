//! Playing some rounds of each duel again, to look at them closely.

use std::sync::atomic::{AtomicBool, Ordering};

use corelab_analysis::account::{Account, Scene, Verdict};
use corelab_mars::{Match, Rounds};
use rayon::prelude::*;

/// Each with the numbers of its rounds to look at, which rise from 1.
pub(crate) type Duels = [(Match, Vec<u32>)];

/// What `sum_up` makes of the first warrior's account in each round. A cancelled run returns fewer.
pub(crate) fn accounts<T: Send>(duels: &Duels, cancelled: &AtomicBool, sum_up: impl Fn(Account) -> T + Sync) -> Vec<T> {
    each(duels, cancelled, |game, rounds, _| {
        let code = Vec::from_iter(rounds.upcoming_addresses().into_iter().zip(lengths(game)));
        let mut account = Account::new(game.settings(), &code, 0);
        rounds.play_observed(&mut account);
        (sum_up(account), 1)
    })
}

/// The same with the experiment that finds the cause of a loss. `sum_up` also takes the duel's index and the round's number.
pub(crate) fn verdicts<T: Send>(
    duels: &Duels,
    cancelled: &AtomicBool,
    sum_up: impl Fn(Verdict, (usize, u32)) -> T + Sync,
) -> Vec<T> {
    each(duels, cancelled, |game, rounds, which| {
        let scene = Scene { start: &rounds.upcoming(), lengths: &lengths(game), patches: &[], cancelled };
        (sum_up(scene.verdict(0, u32::MAX.into()), which), 0)
    })
}

fn lengths(game: &Match) -> [usize; 2] {
    [0, 1].map(|side| game.warriors()[side].code.len())
}

/// On rayon's pool. `look` gets the match just before the round, and also says how many rounds it has played of it.
fn each<T: Send>(
    duels: &Duels,
    cancelled: &AtomicBool,
    look: impl Fn(&Match, &mut Rounds<'_>, (usize, u32)) -> (T, u32) + Sync,
) -> Vec<T> {
    const CYCLES_A_PART: u32 = 800_000;
    let parts = duels.iter().enumerate().flat_map(|(duel, (game, numbers))| {
        // Small parts keep all threads busy, but with P-space each part must play the match from its start.
        let rounds =
            if game.uses_pspace() { usize::MAX } else { (CYCLES_A_PART / game.settings().cycles).max(1) as usize };
        numbers.chunks(rounds).map(move |part| (duel, game, part))
    });
    let replay = |(duel, game, numbers): (usize, &Match, &[u32])| {
        let (mut rounds, mut played) = (game.rounds().abandoned_by(cancelled), 0);
        let one = |&number: &u32| {
            rounds.pass_over((number - 1 - played).into());
            let (found, more) = look(game, &mut rounds, (duel, number));
            played = number - 1 + more;
            found
        };
        numbers.iter().map(one).take_while(|_| !cancelled.load(Ordering::Relaxed)).collect::<Vec<_>>()
    };
    Vec::from_iter(parts).into_par_iter().with_max_len(1).flat_map_iter(replay).collect()
}
