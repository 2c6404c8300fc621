//! What a part needs to know of a warrior, and the ways in which it can join it.

use corelab_analysis::slips::Usage;
use corelab_arena::Random;
use corelab_base::{Edit, Span};
use corelab_mars::{Instruction, Settings};
use corelab_redcode::Assembly;
use corelab_redcode::syntax::token::Keyword;

use super::template::Template;
use crate::edits::layout::{insertion, plain};

/// The parts that run before the warrior's own code, in the order in which they should. Each is known by the EQU that says
/// where it goes on, so one that is added later, even on another day, finds its place among them.
pub(super) const HANDOVERS: [&str; 3] = ["after_scan", "after_imps", "after_boot"];
pub(super) const DECOY: &str = "decoy_length";

pub(super) struct Fitter<'a> {
    pub assembly: &'a Assembly,
    pub code: &'a [Instruction],
    pub settings: Settings,
    pub is_88: bool,
    pub usage: Option<&'a Usage>,
    /// From 0. A loop must hold it.
    pub line: Option<usize>,
    pub random: &'a mut Random,
    pub edits: Vec<Edit>,
    /// Those that `edits` add, by instruction.
    labels: Vec<(usize, String)>,
}

impl<'a> Fitter<'a> {
    pub fn new(assembly: &'a Assembly, usage: Option<&'a Usage>, line: Option<usize>, random: &'a mut Random) -> Self {
        let (code, hill) = (&assembly.image.warrior.code, assembly.hill());
        Self {
            assembly,
            code,
            settings: hill.settings,
            is_88: hill.icws88,
            usage,
            line,
            random,
            edits: Vec::new(),
            labels: Vec::new(),
        }
    }

    pub fn size(&self) -> i64 {
        self.settings.core_size.into()
    }

    /// How many more instructions the hill allows.
    pub fn room(&self) -> i64 {
        i64::from(self.settings.max_length) - self.code.len() as i64
    }

    /// A distance that leaves the warrior well behind.
    pub fn far(&mut self) -> String {
        let margin = (2 * i64::from(self.settings.max_length)).min(self.size() / 3);
        self.random.between(margin, self.size() - margin).to_string()
    }

    pub fn name(&self, name: &str) -> String {
        Template::name(name, self.assembly)
    }

    /// How many instructions come before the parts that were put at its end.
    pub fn own_length(&self) -> usize {
        let first = HANDOVERS.into_iter().chain([DECOY]).filter_map(|name| self.assembly.equ_text(name)).min();
        let is_before =
            |index: &usize| first.zip(self.assembly.span_of(*index)).is_none_or(|(first, span)| span < first);
        (0..self.code.len()).take_while(is_before).count()
    }

    /// An expression for an instruction. It gets the label `name` if it has none.
    pub fn label(&mut self, index: usize, name: &str) -> Option<String> {
        let (assembly, added) = (self.assembly, self.labels.iter().map(|(at, label)| (&**label, *at)));
        let nearest = assembly
            .labels()
            .chain(added)
            .min_by_key(|(_, at)| at.abs_diff(index))
            .map(|(label, at)| (label.to_owned(), at));
        if let Some((label, _)) = nearest.as_ref().filter(|(_, at)| *at == index) {
            return Some(label.clone());
        }
        let name = self.name(name);
        let Some(edit) = plain(assembly, index).and_then(|statement| assembly.labelling(statement, &name)) else {
            return nearest.map(|(label, at)| format!("({label}{:+})", index as i64 - at as i64));
        };
        self.edits.push(edit);
        self.labels.push((index, name.clone()));
        Some(name)
    }

    /// The instruction at which the warrior's own code starts.
    pub fn own_start(&self) -> Option<usize> {
        let Some(span) = self.handover(HANDOVERS.len()) else {
            return Some(self.assembly.image.warrior.start as usize);
        };
        self.assembly.labels().find(|(label, _)| *label == span.of(&self.assembly.text)).map(|(_, index)| index)
    }

    /// That of the last part among the first so many.
    fn handover(&self, stage: usize) -> Option<Span> {
        HANDOVERS[..stage].iter().rev().find_map(|name| self.assembly.equ_text(name))
    }

    /// An expression for what now runs after the first so many of the [`HANDOVERS`].
    pub fn successor(&mut self, stage: usize) -> Option<String> {
        match self.handover(stage) {
            Some(span) => Some(span.of(&self.assembly.text).to_owned()),
            None => self.label(self.assembly.image.warrior.start as usize, "begin"),
        }
    }

    /// Makes `label` run in its place. If the text names no start, this returns the line that must be added.
    pub fn redirect(&mut self, stage: usize, label: &str) -> String {
        let (assembly, statements) = (self.assembly, &self.assembly.expansion.statements);
        let written =
            assembly.image.start_statement.and_then(|at| assembly.expansion.trace.span_of(&statements[at].tail));
        let end = statements
            .iter()
            .find(|statement| statement.keyword == Keyword::End && statement.keyword_token.via.is_none());
        match (self.handover(stage).or(written), end) {
            (Some(span), _) => self.edits.push(Edit::replace(span, label)),
            (None, Some(end)) => self.edits.push(Edit::insert(end.keyword_token.span.end, format!(" {label}"))),
            (None, None) => {
                return assembly.line_in_its_style("", if self.is_88 { "end" } else { "org" }, label) + "\n";
            }
        }
        String::new()
    }

    /// Puts lines above the instruction at `index`, if there is room for the `count` that they make.
    pub fn insert(&mut self, index: usize, lines: &str, count: i64) -> Option<()> {
        let edits = insertion(self.assembly, index, lines, count as usize).filter(|_| count <= self.room())?;
        // A line that is written anew has its numbers right already.
        let is_free = |new: &Edit| self.edits.iter().all(|old| new.span.is_empty() || !old.span.contains(new.span));
        self.edits.extend(Vec::from_iter(edits.into_iter().filter(is_free)));
        Some(())
    }
}
