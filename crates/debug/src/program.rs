use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelab_base::wording::with_commas;
use corelab_base::{Files, Order, SourceFile};

use crate::{Action, Assignment};

/// What stays the same throughout a run.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// One line that says what is being run, such as `Give and go, task 2 of 3`.
    pub title: String,
    /// The first is the user's own. There is at least one.
    pub threads: Vec<Thread>,
    /// Every instruction or move in the sources. The rest of the debugger names one by its index.
    pub sites: Vec<Site>,
    /// What decided its chance, where that could differ in another launch with the same fields.
    pub seed: Option<u32>,
    /// When the run is to be shown, and why.
    pub opening: Option<(When, Option<String>)>,
    /// Those that the launch asks for, in order of step. They have been [tried out](Assignment::try_out).
    pub assignments: Vec<Assignment>,
    /// Time is told in cycles, in each of which every living thread has one turn. Otherwise it is told in steps.
    pub counts_cycles: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum When {
    /// Of the first thread.
    Cycle(u64),
    Step(u64),
}

/// One of the programs that take turns, such as a warrior.
#[derive(Clone, Debug, Default)]
pub struct Thread {
    pub name: String,
    pub path: PathBuf,
    /// See [`Files::identity`].
    pub identity: PathBuf,
    /// As it was launched.
    pub text: Arc<str>,
    /// The lines, from 1, of each statement of `text` that is written on several.
    pub continued_lines: Vec<RangeInclusive<usize>>,
}

impl Thread {
    pub fn new(name: String, file: &SourceFile, files: &dyn Files) -> Self {
        let (path, identity, text) = (file.path.clone(), files.identity(&file.path), file.text.as_str().into());
        Self { name, path, identity, text, continued_lines: Vec::new() }
    }

    /// The line on which the statement starts that `line` is a part of.
    pub(crate) fn start_of_statement(&self, line: usize) -> usize {
        self.continued_lines.iter().find(|lines| lines.contains(&line)).map_or(line, |lines| *lines.start())
    }
}

/// An instruction as it was written. Lines and columns count from 1.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// The thread in whose file it stands.
    pub thread: usize,
    pub line: usize,
    pub column: usize,
    /// The instruction in its plain form.
    pub text: String,
    pub labels: Vec<String>,
    /// The word with which the source asks for a stop here.
    pub marked_by: Option<&'static str>,
    /// The macro uses and loops that produced it, innermost first.
    pub expansions: Vec<Expansion>,
}

#[derive(Clone, Debug)]
pub struct Expansion {
    /// As in `FOR i = 3`.
    pub name: String,
    pub line: usize,
    /// Whether a breakpoint on `line` stands for the instruction: true of a macro's use, but not of
    /// a loop's head.
    pub takes_breakpoints: bool,
}

impl Site {
    /// The lines on which a breakpoint stops at this instruction.
    pub(crate) fn lines(&self) -> impl Iterator<Item = usize> {
        let uses = self.expansions.iter().filter(|expansion| expansion.takes_breakpoints);
        [self.line].into_iter().chain(uses.map(|expansion| expansion.line))
    }
}

impl Program {
    /// The one measure of time that people see.
    pub fn unit_of_time(&self) -> &'static str {
        if self.counts_cycles { "cycle" } else { "step" }
    }

    /// As in `cycle 5,999`, for a thread that has had so many turns.
    pub fn time(&self, turns: u64) -> String {
        format!("{} {}", self.unit_of_time(), with_commas(turns))
    }

    /// As in `dwarf.red:5`.
    pub fn place(&self, site: usize) -> String {
        let site = &self.sites[site];
        let name = self.threads[site.thread].path.file_name().unwrap_or_default();
        format!("{}:{}", name.display(), site.line)
    }

    /// As in `by Dwarf at cycle 2 from dwarf.red:5`.
    pub fn attribution(&self, action: Action) -> String {
        let from = self.whereabouts(action.site, action.address);
        format!("by {} at {} from {from}", self.threads[action.thread].name, self.time(action.cycle))
    }

    /// The threads whose source is the file with this identity.
    pub fn threads_in(&self, identity: &Path) -> Vec<usize> {
        (0..self.threads.len()).filter(|thread| self.threads[*thread].identity == identity).collect()
    }

    /// The site with this label: the thread's own before another's, and the same letter case before any other.
    pub fn labelled_site(&self, thread: usize, name: &str) -> Option<usize> {
        let labelled = self
            .sites
            .iter()
            .enumerate()
            .filter(|(_, site)| site.labels.iter().any(|label| label.eq_ignore_ascii_case(name)));
        let best =
            labelled.min_by_key(|(_, site)| (!site.labels.iter().any(|label| label == name), site.thread != thread));
        best.map(|(index, _)| index)
    }

    /// The place of a site, or else the bare address.
    pub fn whereabouts(&self, site: Option<usize>, address: usize) -> String {
        site.map_or_else(|| format!("address {}", with_commas(address as u64)), |site| self.place(site))
    }

    pub fn path_of(&self, site: usize) -> &Path {
        &self.threads[self.sites[site].thread].path
    }

    /// The lines of a file that a breakpoint can stop at, in order.
    pub fn breakable_lines(&self, identity: &Path) -> Vec<usize> {
        let threads = self.threads_in(identity);
        let sites = self.sites.iter().filter(|site| threads.contains(&site.thread));
        let mut lines: Vec<_> = sites.flat_map(Site::lines).collect();
        lines.order();
        lines.dedup();
        lines
    }
}
