//! One match's rounds on several threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::{Rounds, Table};
use crate::{Opcode, Outcome};

/// The fewest turns that are worth handing to another thread.
const TURNS_A_PART: usize = 100_000;

impl Rounds<'_> {
    /// The next so many outcomes. `None`, with nothing played, where other threads cannot help.
    pub(super) fn spread_over_threads(&mut self, rounds: usize) -> Option<Vec<Outcome>> {
        let threads = rayon::current_num_threads();
        let part = rounds.div_ceil(threads * 64).max(TURNS_A_PART / self.game.settings().cycles as usize);
        if threads == 1 || rounds <= part || self.game.holds(Opcode::Ldp) {
            return None;
        }
        let (game, warriors, experience) = (self.game, self.addresses.len(), &self.table.experience);
        let abandoned = self.table.abandoned;
        // Placements are drawn in order, by whichever thread is free.
        let unplayed = Mutex::new((0, &mut self.placer));
        // Each thread allocates its own table, so that no two write to one cache line.
        let tables: Vec<Mutex<Option<Box<Table<'_>>>>> = (0..threads).map(|_| Mutex::default()).collect();
        let play_next_part = |_| {
            let (start, addresses, firsts) = {
                let (next, placer) = &mut *lock(&unplayed);
                let mut addresses = vec![0; part.min(rounds - *next) * warriors];
                let firsts: Vec<_> = addresses.chunks_mut(warriors).map(|round| placer.place(round)).collect();
                (std::mem::replace(next, *next + firsts.len()), addresses, firsts)
            };
            let mut own = lock(&tables[rayon::current_thread_index().unwrap_or(0)]);
            let table = own.get_or_insert_with(|| Box::new(Table::new(game, experience.clone(), abandoned)));
            let placed = addresses.chunks(warriors).zip(firsts);
            let outcomes: Vec<_> = placed.map(|(addresses, first)| table.play(addresses, first)).collect();
            (start, outcomes, table.pspaces.take_writes())
        };
        // Small parts keep all threads busy to the end.
        let mut parts: Vec<_> =
            (0..rounds.div_ceil(part)).into_par_iter().with_max_len(1).map(play_next_part).collect();
        parts.sort_unstable_by_key(|&(start, ..)| start);
        let mut outcomes = Vec::with_capacity(rounds);
        for (_, part, writes) in parts {
            outcomes.extend(part);
            self.table.pspaces.apply(&writes);
        }
        self.table.pspaces.record(outcomes[rounds - 1], game.settings().core_size);
        Some(outcomes)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
