use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use corelab_debug::{
    Cell, CoreView, Effects, EvaluationError, Explanation, Incident, IncidentKind, Machine, Program, Scope,
    ThreadState, Value, Variable, View,
};
use corelab_mars::{Instruction, Round};

use super::ledger::Ledger;
use super::roster::Roster;
use super::variables::ScopeKind;

/// How many processes of each warrior a view marks.
const MARKERS: usize = 1000;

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

impl Machine for Battle {
    fn program(&self) -> &Program {
        &self.roster.program
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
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
        ThreadState { address, site: self.ledger.cells[address].site.get(), cycle, process, processes: processes.len() }
    }

    fn step(&mut self, effects: &mut Effects) {
        self.ledger.step(&mut self.round, &self.roster, effects);
    }

    fn explain(&self, incident: Incident) -> Explanation {
        match incident.kind {
            IncidentKind::CodeChanged => self.explain_change(incident.address),
            _ => self.explain_death(incident.thread).expect("a death is recorded before it is reported"),
        }
    }

    fn outcome(&self) -> Option<String> {
        self.turn().is_none().then(|| self.verdict())
    }

    fn why(&self, warrior: usize) -> Option<Explanation> {
        if self.round.is_alive(warrior) { self.explain_position(warrior) } else { self.explain_death(warrior) }
    }

    fn view(&self) -> View {
        let markers = (0..self.round.warriors()).map(|warrior| {
            let mut seen = HashSet::new();
            let addresses = self.round.processes(warrior).iter().take(MARKERS).map(|address| *address as usize);
            addresses.filter(|address| seen.insert(*address)).collect()
        });
        View::Core(CoreView { cells: self.ledger.marks.clone(), markers: markers.collect() })
    }

    fn scopes(&self, warrior: usize) -> Vec<Scope> {
        ScopeKind::all(self).iter().map(|kind| kind.describe(self, warrior)).collect()
    }

    fn variables(&self, warrior: usize, scope: usize, page: Range<usize>) -> Vec<Variable> {
        ScopeKind::all(self).get(scope).map(|kind| kind.variables(self, warrior, page)).unwrap_or_default()
    }

    fn evaluate(&self, warrior: usize, text: &str) -> Result<Value, EvaluationError> {
        self.value_of(warrior, text)
    }

    fn names(&self, warrior: usize) -> Vec<String> {
        self.known_names(warrior)
    }

    fn locate(&self, warrior: usize, text: &str) -> Result<usize, String> {
        self.location_of(warrior, text)
    }

    fn location_name(&self, location: usize) -> String {
        self.roster.location_name(location)
    }

    fn assign(&mut self, warrior: usize, target: &str, value: &str) -> Result<(), String> {
        self.set(warrior, target, value)
    }

    fn memory_size(&self) -> Option<usize> {
        Some(self.size() as usize)
    }

    fn cell(&self, address: usize) -> Option<Cell> {
        let record = self.ledger.cells.get(address)?;
        let site = record.site.get();
        let label = self.loaded_site(address).and_then(|site| self.program().sites[site].labels.first().cloned());
        Some(Cell { text: self.text(address), site, label, written: record.written.writer() })
    }

    fn loaded_site(&self, address: usize) -> Option<usize> {
        self.roster.site_at(address)
    }

    fn inline_values(&self, warrior: usize) -> Vec<(usize, String)> {
        self.annotations(warrior)
    }
}
