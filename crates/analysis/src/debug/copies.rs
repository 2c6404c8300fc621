//! Finding a line in the copy of its code that a warrior is running.

use corelab_debug::{Execution, Memory};
use corelab_mars::{Mode, Opcode};

use super::ledger::Stamped;
use super::machine::Battle;

/// The copy of one author's code that it, or else another warrior, is in.
struct RunningCopy<'a> {
    battle: &'a Battle,
    /// From a loaded address to its like in the copy.
    shift: usize,
    /// The sites that lie at that shift, in order.
    sites: Vec<usize>,
}

impl RunningCopy<'_> {
    fn shifted(&self, loaded: usize) -> usize {
        (loaded + self.shift) % self.battle.size() as usize
    }

    /// The addresses that its instructions name, as loaded.
    fn named(&self) -> impl Iterator<Item = usize> {
        let (roster, size) = (&self.battle.roster, self.battle.size() as usize);
        self.sites.iter().flat_map(move |site| {
            let entrant = &roster.entrants[roster.program.sites[*site].thread];
            let loaded = entrant.warrior.code[site - entrant.sites.start];
            [loaded.a, loaded.b]
                .into_iter()
                .filter(move |operand| loaded.opcode != Opcode::Dat && operand.mode != Mode::Immediate)
                .map(move |operand| (roster.address_of(*site) + operand.value as usize) % size)
        })
    }
}

impl Battle {
    /// `None` if the warrior runs its code as loaded, or a copy that has nothing to do with this site.
    pub(super) fn in_running_copy(&self, warrior: usize, site: usize) -> Option<usize> {
        let copy = self.running_copy(warrior, self.program().sites[site].thread)?;
        let loaded = self.roster.address_of(site);
        // A cell that has been overwritten since, or a pointer that was never copied, still belongs to the copy.
        if (*copy.sites.first()?..=*copy.sites.last()?).contains(&site) || copy.named().any(|named| named == loaded) {
            return Some(copy.shifted(loaded));
        }
        // A bomb is often put down apart from the loop that throws it.
        copy.named().map(|named| copy.shifted(named)).find(|address| self.ledger.site(*address) == Some(site))
    }

    /// Where the running copy points, if its original points to `loaded`.
    pub(super) fn named_by_running_copy(&self, warrior: usize, author: usize, loaded: usize) -> Option<usize> {
        let copy = self.running_copy(warrior, author)?;
        copy.named().any(|named| named == loaded).then(|| copy.shifted(loaded))
    }

    /// The line whose place in the warrior's running copy has been written over with a whole instruction.
    pub(super) fn overwritten_in_copy(&self, warrior: usize, address: usize) -> Option<usize> {
        let copy = self.running_copy(warrior, warrior).filter(|_| self.ledger.record(address).placed.is_step())?;
        let mut sites = self.roster.entrants[warrior].sites.clone();
        let site = sites.find(|site| copy.shifted(self.roster.address_of(*site)) == address)?;
        (self.in_running_copy(warrior, site) == Some(address)).then_some(site)
    }

    pub(super) fn runs_a_copy(&self, warrior: usize, author: usize) -> bool {
        self.running_copy(warrior, author).is_some()
    }

    fn running_copy(&self, warrior: usize, author: usize) -> Option<RunningCopy<'_>> {
        // A label means its author's copy, whichever warrior is selected.
        let (address, running) = [author, warrior]
            .into_iter()
            .filter_map(|runner| self.anchor(runner, author))
            .find(|(address, running)| self.loaded_site(*address) != Some(*running))?;
        let shift = address + self.size() as usize - self.roster.address_of(running);
        let (entrant, cells) = (&self.roster.entrants[author], self.ledger.lineage.cells());
        let (before, from_first) = cells.split_at((entrant.address + shift) % cells.len());
        let places = entrant.sites.clone().zip(from_first.iter().chain(before));
        let sites = places.filter(|(site, cell)| cell.origin.get() == Some(*site)).map(|(site, _)| site).collect();
        Some(RunningCopy { battle: self, shift, sites })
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
