use std::path::{Path, PathBuf};

use corelab_source::LineIndex;

use crate::Action;

/// What stays the same throughout a run.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// One line that says what is being run, such as `Give and go, task 2 of 3`.
    pub title: String,
    /// The first is the user's own. There is at least one.
    pub threads: Vec<Thread>,
    /// Every instruction or move in the sources. The rest of the debugger names one by its index.
    pub sites: Vec<Site>,
}

/// One of the programs that take turns, such as a warrior.
#[derive(Clone, Debug, Default)]
pub struct Thread {
    pub name: String,
    pub path: PathBuf,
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
    /// The source asks for a stop here, as `;break` does.
    pub is_marked: bool,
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
    /// Marks the instruction after each line that reads `;break`. For a program of one file, with its
    /// sites in the order of the text.
    pub fn with_breaks(mut self, text: &str) -> Self {
        let lines = LineIndex::new(text);
        for (offset, _) in text.match_indices(';') {
            let line = lines.line_of(offset);
            let comment = lines.span(line).of(text).trim().strip_prefix(';');
            if comment.is_some_and(|comment| comment.eq_ignore_ascii_case("break")) {
                let next = self.sites.partition_point(|site| site.line <= line + 1);
                self.sites.get_mut(next).into_iter().for_each(|site| site.is_marked = true);
            }
        }
        self
    }

    /// As in `dwarf.red:5`.
    pub fn place(&self, site: usize) -> String {
        let site = &self.sites[site];
        let name = self.threads[site.thread].path.file_name().unwrap_or_default();
        format!("{}:{}", name.display(), site.line)
    }

    /// As in `by Dwarf at cycle 2 from dwarf.red:5`.
    pub fn attribution(&self, action: Action) -> String {
        let from = action.site.map_or_else(|| format!("address {}", action.address), |site| self.place(site));
        format!("by {} at cycle {} from {from}", self.threads[action.thread].name, action.cycle)
    }

    /// The threads whose source is this file, however its path is spelt.
    pub fn threads_in(&self, path: &Path) -> Vec<usize> {
        let real = path.canonicalize().ok();
        let is_same = |known: &Path| known == path || (real.is_some() && known.canonicalize().ok() == real);
        (0..self.threads.len()).filter(|thread| is_same(&self.threads[*thread].path)).collect()
    }

    pub fn path_of(&self, site: usize) -> &Path {
        &self.threads[self.sites[site].thread].path
    }

    /// The lines of a file that a breakpoint can stop at, in order.
    pub fn breakable_lines(&self, path: &Path) -> Vec<usize> {
        let threads = self.threads_in(path);
        let sites = self.sites.iter().filter(|site| threads.contains(&site.thread));
        let mut lines: Vec<_> = sites.flat_map(Site::lines).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}
