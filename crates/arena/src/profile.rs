//! What becomes of each line of a warrior in battle.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use corelab_analysis::account::Account;
use corelab_base::JobControl;
use serde::Serialize;

use crate::pair::keys;
use crate::{Benchmark, Error, LeftOut, Placements, replays};

#[derive(Clone, Debug, Serialize)]
pub struct Battles {
    pub opponents: usize,
    /// Against all of them together.
    pub rounds: usize,
    #[serde(flatten)]
    pub placements: Placements,
    pub interrupted: bool,
    pub left_out: Vec<LeftOut>,
    /// Those that make an instruction, in order.
    pub lines: Vec<Line>,
    /// The lines that ran in no round.
    pub never_ran: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Line {
    pub line: usize,
    pub executed: u64,
    /// In how many rounds it took the first hit.
    pub hit_first: usize,
}

impl Benchmark {
    /// Observes every round.
    pub fn battles(&self, control: &JobControl<'_>) -> Result<Battles, Error> {
        /// Rounds against each opponent between two reports of progress.
        const BATCH: u32 = 100;
        let (Self { stage, terms, lineup, .. }, mut rounds) = (self, 0);
        let line_of = |index| stage.first.assembly.line_of(index).unwrap_or_default();
        let mut lines: BTreeMap<_, _> = (0..stage.first.warrior.code.len())
            .map(line_of)
            .map(|line| (line, Line { line, ..Line::default() }))
            .collect();
        let keys = keys(lineup.entrants.iter().map(|entrant| &entrant.warrior));
        let is_cancelled = || control.cancelled.load(Ordering::Relaxed);
        for first in (1..=terms.rounds).step_by(BATCH as usize).take_while(|_| !is_cancelled()) {
            let numbers: Vec<_> = (first..=terms.rounds.min(first + BATCH - 1)).collect();
            let duel = |(index, key): (usize, &u64)| Ok((self.pair(index, *key).game(0)?, numbers.clone()));
            let duels: Vec<_> = keys.iter().enumerate().map(duel).collect::<Result<_, Error>>()?;
            let sum_up = |account: Account| (account.hits.first(u32::MAX), account.fates);
            for (first_hit, fates) in replays::accounts(&duels, control.cancelled, sum_up) {
                rounds += 1;
                for (index, fate) in fates.iter().enumerate() {
                    lines.entry(line_of(index)).or_default().executed += fate.executed;
                }
                if let Some(hit) = first_hit {
                    lines.entry(line_of(hit.index)).or_default().hit_first += 1;
                }
            }
            (control.progress)(rounds, terms.rounds as usize * duels.len());
        }
        Ok(Battles {
            opponents: lineup.entrants.len(),
            rounds,
            placements: terms.placements,
            interrupted: is_cancelled(),
            left_out: lineup.left_out.clone(),
            never_ran: lines.values().filter(|line| line.executed == 0).map(|line| line.line).collect(),
            lines: lines.into_values().collect(),
        })
    }
}
