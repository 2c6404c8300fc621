//! The warriors of a round and their sources, which every checkpoint shares.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use corelab_base::Files;
use corelab_base::wording::{clipped, printable};
use corelab_debug::{Expansion, Program, Site, Thread};
use corelab_directives::breaks;
use corelab_mars::{Opcode, Round, Warrior};
use corelab_redcode::Assembly;

use super::series::Series;
use crate::account::{Patch, Verdict};
use crate::matchup::Loaded;
use crate::query::Query;

/// After its subject, and what had been set by hand.
type KeptVerdict = (usize, Vec<Patch>, Rc<Verdict>);

/// How many parsed expressions are kept for each warrior; more than there can be breakpoints.
const KEPT_QUERIES: usize = 4096;

pub struct Roster {
    pub program: Program,
    pub entrants: Vec<Entrant>,
    pub uses_pspace: bool,
    /// The round before its first step.
    pub start: Round,
    /// With this round's number. `None` for the run of a claim.
    pub series: Option<(Rc<Series>, u64)>,
    /// The latest, since every step may ask for one.
    pub verdicts: RefCell<Vec<KeptVerdict>>,
    core_size: usize,
    pspace_size: usize,
}

pub struct Entrant {
    pub assembly: Assembly,
    pub warrior: Warrior,
    /// Where it was loaded.
    pub address: usize,
    pub sites: Range<usize>,
    /// A condition is evaluated at every hit, so it is parsed only once.
    queries: RefCell<HashMap<String, Result<Rc<Query>, String>>>,
}

impl Entrant {
    pub fn query(&self, text: &str) -> Result<Rc<Query>, String> {
        let mut queries = self.queries.borrow_mut();
        if let Some(known) = queries.get(text) {
            return known.clone();
        }
        if queries.len() >= KEPT_QUERIES {
            queries.clear();
        }
        queries.entry(text.to_owned()).or_insert(Query::new(&self.assembly, text).map(Rc::new)).clone()
    }
}

impl Roster {
    /// `round` has not begun.
    pub fn new(warriors: Vec<Loaded>, round: &Round, circumstances: &str, files: &dyn Files) -> Self {
        let (mut program, mut entrants) = (Program { counts_cycles: true, ..Program::default() }, Vec::new());
        for (thread, warrior) in warriors.into_iter().enumerate() {
            let first_site = program.sites.len();
            program.sites.extend(sites(thread, &warrior.assembly));
            let source = Thread::new(name(&warrior, &program.threads), &warrior.file, files);
            program.threads.push(Thread { continued_lines: continued_lines(&warrior.assembly), ..source });
            let (address, sites) = (round.load_address(thread) as usize, first_site..program.sites.len());
            entrants.push(Entrant {
                assembly: warrior.assembly,
                warrior: warrior.warrior,
                address,
                sites,
                queries: RefCell::default(),
            });
        }
        let names: Vec<_> = program.threads.iter().map(|thread| thread.name.as_str()).collect();
        let company = if names.len() == 1 { "alone".to_owned() } else { format!("against {}", names[1..].join(", ")) };
        program.title = format!("{} {company}: {circumstances}", names[0]);
        Self {
            program,
            entrants,
            uses_pspace: round.core().iter().any(|cell| matches!(cell.opcode, Opcode::Ldp | Opcode::Stp)),
            start: round.clone(),
            series: None,
            verdicts: RefCell::default(),
            core_size: round.core().len(),
            pspace_size: round.settings().pspace_cells() as usize,
        }
    }

    pub fn address_of(&self, site: usize) -> usize {
        let entrant = &self.entrants[self.program.sites[site].thread];
        entrant.address + site - entrant.sites.start
    }

    pub fn site_at(&self, address: usize) -> Option<usize> {
        self.entrants.iter().find_map(|entrant| entrant.sites.clone().nth(address.checked_sub(entrant.address)?))
    }

    /// The locations of each warrior's P-space follow those of core.
    pub fn pspace_location(&self, warrior: usize, index: u32) -> usize {
        self.core_size + warrior * self.pspace_size + index as usize
    }

    /// The warrior and the cell of its P-space, if the location is one.
    pub fn pspace_at(&self, location: usize) -> Option<(usize, u32)> {
        let beyond = location.checked_sub(self.core_size)?;
        let (warrior, index) = (beyond / self.pspace_size, beyond % self.pspace_size);
        (warrior < self.entrants.len()).then_some((warrior, index as u32))
    }

    /// Empty if there is no such location.
    pub fn location_name(&self, location: usize) -> String {
        match self.pspace_at(location) {
            Some((_, index)) => format!("pspace[{index}]"),
            None if location < self.core_size => format!("core[{location}]"),
            None => String::new(),
        }
    }
}

/// A name that tells the warrior from the earlier ones.
fn name(warrior: &Loaded, earlier: &[Thread]) -> String {
    let name = printable(&clipped(&warrior.title(), 60));
    if earlier.iter().any(|thread| thread.name == name) { format!("{name} ({})", earlier.len() + 1) } else { name }
}

/// Each run of lines that backslashes join.
fn continued_lines(assembly: &Assembly) -> Vec<RangeInclusive<usize>> {
    let number = |offset| assembly.lines.line_of(offset) + 1;
    let all = assembly.outline.lines.iter().map(|line| number(line.span.start)..=number(line.span.end));
    all.filter(|lines| lines.start() < lines.end()).collect()
}

fn sites(thread: usize, assembly: &Assembly) -> Vec<Site> {
    let code = assembly.warrior().map(|warrior| warrior.code.as_slice()).unwrap_or_default();
    let site = |index: usize| {
        let statement = assembly.statement(index).expect("every instruction has a statement");
        let at = assembly.lines.position(&assembly.text, statement.keyword_token.span.start);
        let expansions = assembly.steps(index).into_iter().map(|step| Expansion {
            takes_breakpoints: step.is_macro,
            name: clipped(&step.description, 80),
            line: assembly.lines.line_of(step.span.start) + 1,
        });
        Site {
            thread,
            line: at.line,
            column: at.column,
            text: code[index].display(assembly.core_size()),
            labels: Vec::new(),
            marked_by: statement.has_break.then_some(breaks::WORD),
            expansions: expansions.collect(),
        }
    };
    let mut sites: Vec<_> = (0..code.len()).map(site).collect();
    for (label, index) in assembly.labels().filter(|(_, index)| *index < code.len()) {
        sites[index].labels.push(label.to_owned());
    }
    sites
}
