//! The plain engine: safe, observable and one step at a time.

use std::collections::VecDeque;

use crate::pspace::PSpaces;
use crate::semantics::{self, Flow, Memory};
use crate::word::Word;
use crate::{Field, Instruction, Observer, Outcome, Settings, Warrior, Write};

/// One round, from [`Match::round`](crate::Match::round). A clone is a checkpoint.
///
/// Warriors count from 0, and a method given one that does not exist panics. Addresses, P-space
/// indexes and values wrap round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    settings: Settings,
    core: Vec<Instruction>,
    pspaces: PSpaces,
    players: Vec<Player>,
    alive: usize,
    turn: usize,
    steps: u64,
    steps_left: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Player {
    address: u32,
    queue: VecDeque<u32>,
    cycles: u64,
}

impl Round {
    pub(crate) fn new(
        settings: Settings,
        warriors: &[Warrior],
        addresses: &[u32],
        first: usize,
        pspaces: PSpaces,
    ) -> Self {
        let size = settings.core_size;
        let mut core = vec![Instruction::EMPTY; size as usize];
        let mut players = Vec::new();
        for (warrior, &address) in warriors.iter().zip(addresses) {
            core[address as usize..][..warrior.code.len()].copy_from_slice(&warrior.code);
            players.push(Player { address, queue: [(address + warrior.start) % size].into(), cycles: 0 });
        }
        let steps_left = u64::from(settings.cycles) * warriors.len() as u64;
        Self { settings, core, pspaces, players, alive: warriors.len(), turn: first, steps: 0, steps_left }
    }

    /// Runs one instruction. It returns false, having done nothing, when the round is already over.
    pub fn step(&mut self, observer: &mut impl Observer) -> bool {
        let Some(warrior) = self.next_warrior() else { return false };
        let player = &mut self.players[warrior];
        let pc = player.queue.pop_front().expect("the turn only goes to living warriors");
        let instruction = self.core[pc as usize];
        observer.execute(warrior, pc, instruction);
        let mut memory =
            Observed { settings: &self.settings, core: &mut self.core, pspaces: &mut self.pspaces, warrior, observer };
        match semantics::execute(&mut memory, Word::of(instruction), pc, instruction) {
            Flow::Go(next) => player.queue.push_back(next),
            Flow::Split { next, target } => {
                player.queue.push_back(next);
                if player.queue.len() < self.settings.max_processes as usize {
                    player.queue.push_back(target);
                    observer.spawn(warrior, target);
                }
            }
            Flow::Die(cause) => observer.death(warrior, pc, cause, player.queue.len()),
        }
        player.cycles += 1;
        self.steps += 1;
        if player.queue.is_empty() {
            self.steps_left = semantics::steps_after_death(self.steps_left, self.alive);
            self.alive -= 1;
        } else {
            self.steps_left -= 1;
        }
        let mut order = (warrior + 1..self.players.len()).chain(0..warrior);
        self.turn = order.find(|&next| self.is_alive(next)).unwrap_or(warrior);
        true
    }

    /// Runs to the end of the round.
    pub fn finish(&mut self, observer: &mut impl Observer) -> Outcome {
        while self.step(observer) {}
        self.outcome()
    }

    /// Whose turn it is, or `None` when the round is over.
    pub fn next_warrior(&self) -> Option<usize> {
        (self.steps_left > 0).then_some(self.turn)
    }

    /// Who is alive now.
    pub fn outcome(&self) -> Outcome {
        Outcome { alive: (0..self.players.len()).map(|warrior| u64::from(self.is_alive(warrior)) << warrior).sum() }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many warriors started the round.
    pub fn warriors(&self) -> usize {
        self.players.len()
    }

    pub fn is_alive(&self, warrior: usize) -> bool {
        !self.players[warrior].queue.is_empty()
    }

    /// Where the warrior's first instruction was loaded.
    pub fn load_address(&self, warrior: usize) -> u32 {
        self.players[warrior].address
    }

    /// The addresses of the warrior's processes, the next to run first.
    pub fn processes(&self, warrior: usize) -> &VecDeque<u32> {
        &self.players[warrior].queue
    }

    /// The instructions that this warrior has executed, a fatal one included.
    pub fn cycles(&self, warrior: usize) -> u64 {
        self.players[warrior].cycles
    }

    /// The instructions that all warriors have executed.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn core(&self) -> &[Instruction] {
        &self.core
    }

    pub fn cell(&self, address: u32) -> Instruction {
        self.core[(address % self.settings.core_size) as usize]
    }

    pub fn set_cell(&mut self, address: u32, mut instruction: Instruction) {
        let size = self.settings.core_size;
        instruction.a.value %= size;
        instruction.b.value %= size;
        self.core[(address % size) as usize] = instruction;
    }

    pub fn pspace(&self, warrior: usize, index: u32) -> u32 {
        self.pspaces.get(warrior, index)
    }

    pub fn set_pspace(&mut self, warrior: usize, index: u32, value: u32) {
        self.pspaces.set(warrior, index, value % self.settings.core_size);
    }

    /// For an experiment: the others run no further instruction, and their cells stay. The warrior plays on until it
    /// has run `last_cycle` instructions.
    #[doc(hidden)]
    pub fn stop_all_but(&mut self, warrior: usize, last_cycle: u64) {
        self.steps_left = self.turns_left(warrior, last_cycle);
        let others = self.players.iter_mut().enumerate().filter(|(other, _)| *other != warrior);
        others.for_each(|(_, player)| player.queue.clear());
        (self.alive, self.turn) = (self.is_alive(warrior).into(), warrior);
    }

    /// Takes over what an earlier round of the same warriors has stored.
    #[doc(hidden)]
    pub fn inherit_pspace(&mut self, earlier: &Self) {
        assert_eq!((earlier.warriors(), earlier.pspaces.size()), (self.warriors(), self.pspaces.size()));
        assert_eq!(earlier.settings.core_size, self.settings.core_size);
        self.pspaces.clone_from(&earlier.pspaces);
    }

    pub(crate) fn turns_left(&self, warrior: usize, last_cycle: u64) -> u64 {
        if self.is_alive(warrior) { last_cycle.saturating_sub(self.cycles(warrior)) } else { 0 }
    }

    pub(crate) fn steps_left(&self) -> u64 {
        self.steps_left
    }

    pub(crate) fn pspaces(&self) -> &PSpaces {
        &self.pspaces
    }
}

struct Observed<'a, O> {
    settings: &'a Settings,
    core: &'a mut [Instruction],
    pspaces: &'a mut PSpaces,
    warrior: usize,
    observer: &'a mut O,
}

impl<O: Observer> Observed<'_, O> {
    fn write(&mut self, address: u32, after: Instruction, how: Write) {
        let before = std::mem::replace(&mut self.core[address as usize], after);
        self.observer.write(self.warrior, address, how, before, after);
    }
}

impl<O: Observer> Memory for Observed<'_, O> {
    type Cell = Instruction;

    fn size(&self) -> u32 {
        self.settings.core_size
    }

    fn load(&self, address: u32) -> Instruction {
        self.core[address as usize]
    }

    fn field(cell: Instruction, field: Field) -> u32 {
        match field {
            Field::A => cell.a.value,
            Field::B => cell.b.value,
        }
    }

    fn store(&mut self, address: u32, cell: Instruction, from: u32) {
        self.write(address, cell, Write::Copy { from });
    }

    fn store_field(&mut self, address: u32, field: Field, value: u32, how: Write) {
        let mut cell = self.load(address);
        match field {
            Field::A => cell.a.value = value,
            Field::B => cell.b.value = value,
        }
        self.write(address, cell, how);
    }

    fn load_pspace(&mut self, index: u32) -> u32 {
        self.observer.read_pspace(self.warrior, index % self.pspaces.size());
        self.pspaces.get(self.warrior, index)
    }

    fn store_pspace(&mut self, index: u32, value: u32) {
        self.pspaces.set(self.warrior, index, value);
        self.observer.write_pspace(self.warrior, index % self.pspaces.size(), value);
    }

    fn note_read(&mut self, address: u32) {
        self.observer.read(self.warrior, address);
    }

    fn fold_read(&self, pc: u32, address: u32) -> u32 {
        self.settings.read_limit.map_or(address, |limit| semantics::fold(pc, address, limit, self.size()))
    }

    fn fold_write(&self, pc: u32, address: u32) -> u32 {
        self.settings.write_limit.map_or(address, |limit| semantics::fold(pc, address, limit, self.size()))
    }
}
