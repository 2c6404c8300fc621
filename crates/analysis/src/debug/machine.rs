use std::path::Path;
use std::rc::Rc;

use corelab_base::{MemoryFiles, SourceFile};
use corelab_debug::{Cell, Effects, Execution, Memory, Program, Rounds, ThreadState};
use corelab_mars::{Instruction, Round};
use corelab_redcode::Assembly;

use super::ledger::{Ledger, Stamped};
use super::roster::Roster;
use crate::matchup::Loaded;
use crate::profile;

/// One round of a match, under observation.
#[derive(Clone)]
pub struct Battle {
    pub(super) roster: Rc<Roster>,
    pub(super) round: Round,
    pub(super) ledger: Ledger,
}

impl Battle {
    pub fn new(round: Round, roster: Roster) -> Self {
        Self { ledger: Ledger::new(&round, &roster), round, roster: Rc::new(roster) }
    }

    /// `None` if the warrior has errors.
    pub fn alone(assembly: &Assembly, path: &Path) -> Option<Self> {
        let warrior = assembly.warrior()?.clone();
        let round = profile::alone(assembly.hill().settings, &warrior)?;
        let loaded = Loaded { file: SourceFile::new(path, &*assembly.text), assembly: assembly.clone(), warrior };
        let roster = Roster::new(vec![loaded], &round, "", &MemoryFiles::default());
        Some(Self::new(round, roster))
    }

    /// The first `count` values to be set are those of a claim's `given`.
    pub(crate) fn expect_givens(&mut self, count: usize) {
        self.ledger.givens = count;
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    /// The same round, which has not begun, with other instructions at these places of the first warrior.
    pub fn with_changes(&self, changes: &[(usize, Instruction)]) -> Self {
        let mut changed = self.clone();
        changes.iter().for_each(|(index, instruction)| changed.round.set_cell(*index as u32, *instruction));
        changed
    }

    pub(super) fn size(&self) -> u32 {
        self.round.settings().core_size
    }

    pub(super) fn name(&self, warrior: usize) -> &str {
        &self.roster.program.threads[warrior].name
    }

    pub(super) fn show(&self, instruction: Instruction) -> String {
        instruction.display(self.size())
    }

    pub(super) fn text(&self, address: usize) -> String {
        self.show(self.round.core()[address])
    }
}

impl Execution for Battle {
    fn program(&self) -> &Program {
        &self.roster.program
    }

    fn footprint(&self) -> usize {
        let processes: usize = (0..self.round.warriors()).map(|warrior| self.round.processes(warrior).len()).sum();
        size_of_val(self.round.core()) + processes * size_of::<u32>() + self.ledger.footprint()
    }

    fn turn(&self) -> Option<usize> {
        self.round.next_warrior()
    }

    fn thread(&self, warrior: usize) -> ThreadState {
        let (cycle, processes) = (self.round.cycles(warrior), self.round.processes(warrior));
        let Some(&address) = processes.front() else {
            let last = self.ledger.deaths[warrior].and_then(|death| death.at.action());
            let (address, site) = last.map_or((0, None), |last| (last.address, last.site));
            return ThreadState { address, site, cycle, process: 0, processes: 0 };
        };
        let (address, process) = (address as usize, self.ledger.queues[warrior][0].id);
        ThreadState { address, site: self.ledger.site(address), cycle, process, processes: processes.len() }
    }

    fn step(&mut self, effects: &mut Effects) {
        self.ledger.step(&mut self.round, &self.roster, effects);
    }

    fn rounds(&self) -> Option<&dyn Rounds> {
        self.roster.series.as_ref().map(|_| self as &dyn Rounds)
    }
}

impl Memory for Battle {
    fn memory_size(&self) -> Option<usize> {
        Some(self.size() as usize)
    }

    fn cell(&self, address: usize) -> Option<Cell> {
        let record = self.ledger.lineage.cells().get(address)?;
        let site = record.origin.get();
        let label = self.loaded_site(address).and_then(|site| self.program().sites[site].labels.first().cloned());
        Some(Cell { text: self.text(address), site, label, written: self.ledger.writer(address, record.written) })
    }

    fn intended_site(&self, warrior: usize, address: usize) -> Option<usize> {
        self.overwritten_in_copy(warrior, address).or(self.loaded_site(address))
    }

    fn loaded_site(&self, address: usize) -> Option<usize> {
        self.roster.site_at(address)
    }

    fn next_digest(&self, warrior: usize) -> u64 {
        let Instruction { opcode, modifier, a, b } = self.round.core()[self.round.processes(warrior)[0] as usize];
        let kinds =
            [opcode as u64, modifier as u64, a.mode as u64, b.mode as u64].iter().fold(0, |all, part| all << 5 | part);
        kinds << 42 | u64::from(a.value) << 21 | u64::from(b.value)
    }
}
