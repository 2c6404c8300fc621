//! What the debugger shows of a warrior without being asked.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use corelab_debug::{CoreView, Execution, Presentation, Scope, Variable, View};

use super::machine::Battle;
use super::preview::preview;
use crate::describe::describe;

/// How many processes of each warrior a view marks.
const MARKERS: usize = 1000;

impl Presentation for Battle {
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

    fn inline_values(&self, warrior: usize) -> Vec<(usize, String)> {
        self.annotations(warrior)
    }
}

#[derive(Clone, Copy)]
enum ScopeKind {
    Instruction,
    Labels,
    Processes,
    PSpace,
}

impl ScopeKind {
    /// P-space is left out when no warrior could use it.
    fn all(battle: &Battle) -> &'static [Self] {
        &[Self::Instruction, Self::Labels, Self::Processes, Self::PSpace][..3 + usize::from(battle.roster.uses_pspace)]
    }

    fn describe(self, battle: &Battle, warrior: usize) -> Scope {
        let (name, paged_length) = match self {
            Self::Instruction => ("Instruction", None),
            Self::Labels => ("Labels", None),
            Self::Processes => ("Processes", Some(battle.round.processes(warrior).len())),
            Self::PSpace => ("P-space", Some(battle.round.settings().pspace_cells() as usize)),
        };
        Scope { name, paged_length }
    }

    fn variables(self, battle: &Battle, warrior: usize, page: Range<usize>) -> Vec<Variable> {
        let page = page.start..page.end.min(self.describe(battle, warrior).paged_length.unwrap_or(0));
        match self {
            Self::Instruction => battle.instruction_variables(warrior),
            Self::Labels => battle.labelled_cells(warrior),
            Self::Processes => page.map(|index| battle.process(warrior, index)).collect(),
            Self::PSpace => page
                .map(|index| {
                    let name = format!("pspace[{index}]");
                    Variable::new(&name, battle.round.pspace(warrior, index as u32)).with_expression(name)
                })
                .collect(),
        }
    }
}

impl Battle {
    /// What the source calls an address, in the running copy or else as loaded.
    fn label_at(&self, warrior: usize, address: i64) -> Option<String> {
        let (entrant, address) = (&self.roster.entrants[warrior], address.rem_euclid(self.size().into()) as usize);
        let copied = self.ledger.site(address).filter(|site| self.in_running_copy(warrior, *site) == Some(address));
        let copied = copied.and_then(|site| self.program().sites[site].labels.first().cloned());
        copied.or_else(|| entrant.assembly.cell_name(address as i64 - entrant.address as i64))
    }

    fn instruction_variables(&self, warrior: usize) -> Vec<Variable> {
        let state = self.thread(warrior);
        let instruction = self.round.core()[state.address];
        let mut variables = vec![
            Variable::new("pc", state.address).with_expression("pc"),
            Variable::new("instruction", self.show(instruction)).with_expression(format!("core[{}]", state.address)),
        ];
        let name_at = |distance| self.label_at(warrior, state.address as i64 + distance);
        variables.push(Variable::new("meaning", describe(instruction, self.size(), &name_at)));
        match preview(&self.round, warrior) {
            Ok(preview) => {
                for (name, address) in ["A", "B"].into_iter().zip(preview.operands) {
                    let label = self.label_at(warrior, address.into()).map(|label| format!(" ({label})"));
                    let name = format!("{name}: core[{address}]{}", label.unwrap_or_default());
                    variables.push(
                        Variable::new(name, self.text(address as usize)).with_expression(format!("core[{address}]")),
                    );
                }
                variables.push(Variable::new("effect", preview.effects));
            }
            Err(reason) => variables.push(Variable::new("effect", reason)),
        }
        variables.extend([Variable::new("cycle", state.cycle), Variable::new("processes", state.processes)]);
        variables
    }

    fn labelled_cells(&self, warrior: usize) -> Vec<Variable> {
        let entrant = &self.roster.entrants[warrior];
        let cell = |name: String, address: usize| Variable::new(name, self.text(address));
        let copies = entrant.assembly.labels().filter_map(|(label, index)| {
            let address = self.in_running_copy(warrior, entrant.sites.clone().nth(index)?)?;
            Some(cell(format!("{label} (copy at {address})"), address).with_expression(format!("core[here({label})]")))
        });
        let originals = entrant.assembly.labels().map(|(label, index)| {
            cell(label.to_owned(), (entrant.address + index) % self.size() as usize)
                .with_expression(format!("core[{label}]"))
        });
        copies.chain(originals).collect()
    }

    fn process(&self, warrior: usize, index: usize) -> Variable {
        let address = self.round.processes(warrior)[index] as usize;
        let source = self.ledger.site(address).map(|site| format!(" ({})", self.program().place(site)));
        Variable::new(format!("[{index}]"), format!("{address}: {}{}", self.text(address), source.unwrap_or_default()))
    }

    /// On each line of a warrior's file, what its cell has become in the running code, and on the line about to run, what it will do.
    fn annotations(&self, warrior: usize) -> Vec<(usize, String)> {
        let sites = &self.program().sites;
        let mut notes = BTreeMap::new();
        for site in self.roster.entrants[warrior].sites.clone() {
            let now = self.text(self.in_running_copy(warrior, site).unwrap_or_else(|| self.roster.address_of(site)));
            if now != sites[site].text {
                notes.entry(sites[site].line).or_insert_with(|| format!("now {now}"));
            }
        }
        let running = self.thread(warrior).site.filter(|site| sites[*site].thread == warrior);
        if let (Some(site), Ok(preview)) = (running, preview(&self.round, warrior)) {
            let changed = notes.remove(&sites[site].line).map(|note| note + "; ").unwrap_or_default();
            notes.insert(sites[site].line, changed + &preview.effects);
        }
        notes.into_iter().collect()
    }
}
