//! A round at one cycle, with each cell's instruction written out.

use corelab_base::{Config, Host};
use corelab_debug::{Effects, Execution, Expressions, Memory, When};
use corelab_mars::Instruction;
use serde::Serialize;
use ts_rs::TS;

use super::launch::launch;
use super::machine::Battle;
use super::preview::preview;
use crate::matchup::Replay;

/// Of a larger core, only the cells near the action are written out.
const LARGEST_WHOLE_CORE: usize = 100;
/// Before and after each warrior's next instruction.
const NEARBY: (usize, usize) = (4, 11);

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ReadableCore")]
pub struct Picture {
    /// Each living warrior has run so many instructions.
    pub cycle: u64,
    /// The one at which the round ends.
    pub last_cycle: u64,
    pub warriors: Vec<PicturedWarrior>,
    pub cells: Vec<PicturedCell>,
    /// If some cells are left out: the owner of every cell, as a digit from 1, or else 0.
    pub overview: Option<String>,
    /// How the round ended, once it has.
    pub ending: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PicturedWarrior {
    pub name: String,
    pub processes: usize,
    /// What its next instruction will do.
    pub next: Option<String>,
}

/// A warrior is given by its index.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PicturedCell {
    pub address: usize,
    pub text: String,
    pub label: Option<String>,
    pub is_empty: bool,
    /// It was loaded here, or wrote here last.
    pub owner: Option<usize>,
    pub runs_next: Option<usize>,
    /// It has another process here.
    pub waiting: Option<usize>,
    /// In the cycle that has just ended.
    pub has_changed: bool,
}

/// With no `cycle`, it shows the moment at which the replay opens.
pub fn picture(replay: &Replay, cycle: Option<u64>, config: &Config, host: &Host) -> Result<Picture, String> {
    let mut battle = launch(replay, config, host)?;
    let program = battle.program().clone();
    let cycle = cycle.unwrap_or(match program.opening {
        None => 0,
        Some((When::Cycle(cycle), _)) => cycle,
        Some((When::Step(step), _)) => step / battle.round.warriors() as u64,
    });
    let mut end = battle.clone();
    end.finish()?;
    for given in program.assignments.iter().filter(|given| given.step == 0) {
        battle.assign(given.thread, &given.target, &given.value)?;
    }
    let last_cycle = (0..end.round.warriors()).map(|warrior| end.thread(warrior).cycle).max().unwrap_or(0);
    let cycle = cycle.min(last_cycle);
    battle.run_to(cycle.saturating_sub(1));
    let before = battle.round.core().to_vec();
    battle.run_to(cycle);
    let is_over = cycle == last_cycle;
    let shown = battle.shown_addresses();
    let digit = |address| char::from_digit(battle.owner_of(address).map_or(0, |owner| owner as u32 + 1), 36);
    Ok(Picture {
        cycle,
        last_cycle,
        warriors: (0..battle.round.warriors()).map(|warrior| battle.pictured(warrior, is_over)).collect(),
        overview: (shown.len() < before.len()).then(|| (0..before.len()).filter_map(digit).collect()),
        cells: shown.into_iter().map(|address| battle.pictured_cell(address, before[address])).collect(),
        ending: is_over.then(|| end.ending()),
    })
}

impl Battle {
    fn run_to(&mut self, cycle: u64) {
        let mut effects = Effects::default();
        while self.turn().is_some_and(|warrior| self.round.cycles(warrior) < cycle) {
            effects.clear();
            self.step(&mut effects);
        }
    }

    fn ending(&self) -> String {
        self.loser_for(0).and_then(|loser| self.explain_loss(loser)).map_or_else(|| self.result(), |loss| loss.text)
    }

    fn shown_addresses(&self) -> Vec<usize> {
        let size = self.size() as usize;
        let starts = Vec::from_iter((0..self.round.warriors()).map(|warrior| self.thread(warrior).address));
        let is_near = |address: usize, start: &usize| (address + size + NEARBY.0 - start) % size <= NEARBY.0 + NEARBY.1;
        let is_shown = |address: &usize| size <= LARGEST_WHOLE_CORE || starts.iter().any(|at| is_near(*address, at));
        (0..size).filter(is_shown).collect()
    }

    fn owner_of(&self, address: usize) -> Option<usize> {
        let write = self.ledger.record(address).written;
        let loader = || self.loaded_site(address).map(|site| self.program().sites[site].thread);
        write.is_step().then(|| write.warrior.into()).or_else(loader)
    }

    fn pictured(&self, warrior: usize, is_over: bool) -> PicturedWarrior {
        let state = self.thread(warrior);
        let next = preview(&self.round, warrior).ok().filter(|_| !is_over).map(|preview| {
            format!("runs {} in core[{}]: {}", self.text(state.address), state.address, preview.effects)
        });
        PicturedWarrior { name: self.name(warrior).to_owned(), processes: state.processes, next }
    }

    fn pictured_cell(&self, address: usize, before: Instruction) -> PicturedCell {
        let (cell, instruction) = (self.cell(address).expect("it is in the core"), self.round.core()[address]);
        let queues = || (0..self.round.warriors()).map(|warrior| self.round.processes(warrior));
        PicturedCell {
            address,
            text: cell.text,
            label: cell.label,
            is_empty: instruction == Instruction::EMPTY,
            owner: self.owner_of(address),
            runs_next: queues().position(|queue| queue.front() == Some(&(address as u32))),
            waiting: queues().position(|queue| queue.iter().skip(1).any(|other| *other == address as u32)),
            has_changed: instruction != before,
        }
    }
}
