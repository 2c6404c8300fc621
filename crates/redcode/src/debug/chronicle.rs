//! The turning points of one warrior's round. Keeping them is slow, so only a replay for `why` does.

use corelab_debug::{Execution, Explanation};
use corelab_mars::lineage::{Record, Stamp, changes_kind};
use corelab_mars::{Instruction, Opcode, Write};
use corelab_source::wording::counted;

use super::ledger::{Stamped, is_imp_step};
use super::machine::Battle;
use super::roster::Roster;

/// Fewer processes than this hardly slow a warrior.
const LEAST_STUN: u64 = 8;

#[derive(Clone, Copy, Debug)]
struct Hit {
    by: Stamp,
    /// The line that the cell held.
    site: usize,
    became: Instruction,
    /// The subject's cycle when it first ran the cell afterwards.
    ran_at: u32,
    /// The damage was copied here from the cell that was hit.
    is_inherited: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    /// The subject's line that it holds, or would but for a hit.
    site: Option<usize>,
    hit: Option<Hit>,
}

#[derive(Clone, Debug)]
pub struct Chronicle {
    subject: usize,
    cells: Vec<Cell>,
    first_hit: Option<Hit>,
    self_hit: Option<Hit>,
    /// The write, or else the first run, of an opponent's SPL that the subject ran, and the processes that all such started.
    stun: Option<(Stamp, u64)>,
    is_on_foreign_split: bool,
}

impl Chronicle {
    pub fn new(subject: usize, roster: &Roster, size: usize) -> Self {
        let mut cells = vec![Cell::default(); size];
        roster.entrants[subject].sites.clone().for_each(|site| cells[roster.address_of(site)].site = Some(site));
        Self { subject, cells, first_hit: None, self_hit: None, stun: None, is_on_foreign_split: false }
    }

    pub fn execute(&mut self, (at, record): (Stamp, Record), instruction: Instruction, roster: &Roster) {
        self.is_on_foreign_split = false;
        if usize::from(at.warrior) != self.subject {
            return;
        }
        if let Some(hit) = self.cells[at.address as usize].hit {
            let first = if hit.by.warrior == at.warrior { &mut self.self_hit } else { &mut self.first_hit };
            if first.is_none_or(|first| hit.by.step < first.by.step) {
                *first = Some(Hit { ran_at: at.cycle, ..hit });
            }
        }
        let is_foreign = record.origin.get().is_some_and(|site| roster.program.sites[site].thread != self.subject);
        if is_foreign && instruction.opcode == Opcode::Spl {
            self.is_on_foreign_split = true;
            self.stun.get_or_insert((if record.placed.is_step() { record.placed } else { at }, 0));
        }
    }

    pub fn write(&mut self, by: Stamp, address: usize, how: Write, before: Instruction, after: Instruction) {
        let (cell, is_own) = (self.cells[address], usize::from(by.warrior) == self.subject);
        // A warrior that copies its damaged code only spreads the first hit.
        let spreads = matches!(how, Write::Copy { from } if self.cells[from as usize].hit.is_some());
        // `mov -1, 0` after an SPL is the usual way to start an odd number of processes.
        let counts_processes = after.opcode == Opcode::Spl
            && address == by.address as usize
            && matches!(how, Write::Copy { from } if from as usize + 1 == address);
        let harms = if is_own {
            !spreads
                && !counts_processes
                && !is_imp_step(by, how)
                && changes_kind(before, after)
                && before.opcode != Opcode::Dat
        } else {
            before != after
        };
        match (cell.site.filter(|_| harms && (cell.hit.is_none() || !is_own)), how) {
            (Some(site), _) => {
                self.cells[address].hit =
                    cell.hit.or(Some(Hit { by, site, became: after, ran_at: 0, is_inherited: false }))
            }
            (None, Write::Copy { from }) if is_own && before != after => {
                let Cell { site, hit } = self.cells[from as usize];
                self.cells[address] = Cell { site, hit: hit.map(|hit| Hit { is_inherited: true, ..hit }) }
            }
            (None, _) => {}
        }
    }

    pub fn spawn(&mut self) {
        if let Some((_, processes)) = self.stun.as_mut().filter(|_| self.is_on_foreign_split) {
            *processes += 1;
        }
    }

    /// `kill` explains the subject's death.
    pub fn story(&self, battle: &Battle, kill: Option<Explanation>) -> Vec<Explanation> {
        let program = battle.program();
        let point = |title: &str, stamp: Stamp, rest: String| {
            let cause = stamp.action()?;
            Some(Explanation { text: format!("{title}, {}: {rest}.", program.attribution(cause)), cause: Some(cause) })
        };
        let last_cause = kill.as_ref().and_then(|kill| kill.cause);
        let hit = |title: &str, hit: Option<Hit>| {
            let Hit { by, site, became, ran_at, is_inherited } = hit.filter(|hit| hit.by.action() != last_cause)?;
            let which = if is_inherited { "a copy of it ran" } else { "ran" };
            point(
                title,
                by,
                format!("{} became {}, and {which} at cycle {ran_at}", program.place(site), battle.show(became)),
            )
        };
        let stun = self.stun.filter(|(_, processes)| *processes >= LEAST_STUN).and_then(|(by, processes)| {
            let which = if usize::from(by.warrior) == self.subject {
                "it copied or ran an opponent's SPL, which"
            } else {
                "an opponent's SPL"
            };
            point(
                "Stun",
                by,
                format!("{which} started {} of {}", counted(processes, "process"), battle.name(self.subject)),
            )
        });
        let kill = battle.ledger.deaths[self.subject].zip(last_cause).map(|(death, cause)| {
            let text = format!(
                "Kill, {}: the last process died on {} at cycle {}.",
                program.attribution(cause),
                battle.show(death.instruction),
                death.at.cycle
            );
            Explanation { text, cause: Some(cause) }
        });
        let mut story: Vec<_> =
            [hit("First hit", self.first_hit), stun, hit("Self-hit", self.self_hit)].into_iter().flatten().collect();
        story.sort_by_key(|point| point.cause.map(|cause| cause.step));
        story.extend(kill);
        story
    }

    pub fn subject(&self) -> usize {
        self.subject
    }
}
