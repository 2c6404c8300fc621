//! Finding a line in the copy of its code that a warrior is running.

use corelab_debug::{Execution, Memory};
use corelab_mars::{Mode, Opcode};

use super::ledger::Stamped;
use super::machine::Battle;

impl Battle {
    /// `None` if the warrior runs its code as loaded, or a copy that has nothing to do with this site.
    pub(super) fn in_running_copy(&self, warrior: usize, site: usize) -> Option<usize> {
        let author = self.program().sites[site].thread;
        let (address, running) =
            self.anchor(warrior, author).filter(|(address, running)| self.loaded_site(*address) != Some(*running))?;
        let at = |site: usize| (address as i64 + site as i64 - running as i64).rem_euclid(self.size().into()) as usize;
        let is_there = |site: &usize| self.ledger.site(at(*site)) == Some(*site);
        if is_there(&site) {
            return Some(at(site));
        }
        // A cell that has been overwritten since, or a pointer that was never copied, still belongs to the copy.
        let (entrant, size) = (&self.roster.entrants[author], self.size() as usize);
        let copied: Vec<usize> = entrant.sites.clone().filter(is_there).collect();
        let names_it = |other: &usize| {
            let loaded = entrant.warrior.code[other - entrant.sites.start];
            let points_there = [loaded.a, loaded.b].iter().any(|operand| {
                operand.mode != Mode::Immediate && (other + operand.value as usize) % size == site % size
            });
            loaded.opcode != Opcode::Dat && points_there
        };
        ((*copied.first()?..=*copied.last()?).contains(&site) || copied.iter().any(names_it)).then(|| at(site))
    }

    /// The address and site of the author's instruction that the warrior is at or, on a bomb, has just left.
    fn anchor(&self, warrior: usize, author: usize) -> Option<(usize, usize)> {
        let state = self.thread(warrior);
        let previous = self.ledger.queues[warrior]
            .front()
            .map(|process| process.previous)
            .or(self.ledger.deaths[warrior].map(|death| death.previous));
        let present = (self.round.core()[state.address].opcode != Opcode::Dat).then_some((state.address, state.site));
        let candidates =
            present.into_iter().chain(previous.and_then(Stamped::action).map(|action| (action.address, action.site)));
        candidates
            .filter_map(|(address, site)| Some((address, site?)))
            .find(|(_, site)| self.program().sites[*site].thread == author)
    }
}
