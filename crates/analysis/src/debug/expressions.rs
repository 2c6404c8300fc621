//! Evaluating, locating and assigning.

use std::collections::BTreeSet;

use corelab_base::wording::{quoted, with_commas};
use corelab_debug::{EvaluationError, Execution, Expressions, Value};
use corelab_mars::Instruction;
use corelab_redcode::expand::symbols::Meaning;
use corelab_redcode::syntax::expression::Fault;
use corelab_redcode::{Hill, Options, assemble};

use super::machine::Battle;
use crate::account::{Patch, Setting};
use crate::query::{self, Place, State};

const MAX_EXPRESSION_BYTES: usize = 1000;

/// The machine as one warrior sees it.
struct Viewpoint<'a> {
    battle: &'a Battle,
    warrior: usize,
    /// The warrior whose labels are meant.
    author: usize,
}

impl State for Viewpoint<'_> {
    fn label_address(&self, offset: u32) -> u32 {
        self.battle.round.load_address(self.author) + offset
    }

    fn in_running_copy(&self, offset: u32) -> Option<u32> {
        // A label after the last instruction goes with that.
        let sites = &self.battle.roster.entrants[self.author].sites;
        let within = (offset as usize).min(sites.len().checked_sub(1)?);
        let address = self.battle.in_running_copy(self.warrior, sites.start + within)? as u32;
        Some((address + offset - within as u32) % self.battle.size())
    }

    fn named_by_running_copy(&self, address: u32) -> Option<u32> {
        Some(self.battle.named_by_running_copy(self.warrior, self.author, address as usize)? as u32)
    }

    fn pc(&self) -> u32 {
        self.battle.thread(self.warrior).address as u32
    }

    fn cycle(&self) -> u64 {
        self.battle.round.cycles(self.warrior)
    }

    fn processes(&self) -> usize {
        self.battle.round.processes(self.warrior).len()
    }

    fn cell(&self, address: u32) -> Instruction {
        self.battle.round.cell(address)
    }

    fn pspace(&self, index: u32) -> u32 {
        self.battle.round.pspace(self.warrior, index)
    }
}

impl Battle {
    /// Names that a warrior lacks are looked for in the file of the code that it is running, and then
    /// in the user's own.
    fn ask<T>(
        &self,
        warrior: usize,
        text: &str,
        question: impl Fn(&query::Query, &dyn State) -> Result<T, String>,
    ) -> Result<T, EvaluationError> {
        if text.len() > MAX_EXPRESSION_BYTES {
            return Err(EvaluationError::Invalid(format!(
                "an expression can have at most {} characters",
                with_commas(MAX_EXPRESSION_BYTES as u64)
            )));
        }
        let parse = |author: usize| self.roster.entrants[author].query(text).map(|query| (author, query));
        let (author, query) = parse(warrior).or_else(|problem| {
            let running = self.thread(warrior).site.map(|site| self.program().sites[site].thread);
            running
                .into_iter()
                .chain([0])
                .find_map(|author| parse(author).ok())
                .ok_or(EvaluationError::Invalid(problem))
        })?;
        question(&query, &Viewpoint { battle: self, warrior, author }).map_err(|problem| {
            let depends_on_state =
                [Fault::DivisionByZero, Fault::Overflow].iter().any(|fault| fault.to_string() == problem);
            if depends_on_state { EvaluationError::Failed(problem) } else { EvaluationError::Invalid(problem) }
        })
    }

    /// Of evaluating or locating `text` once for the first warrior, counted in additions.
    pub(crate) fn cost_of(&self, text: &str) -> u64 {
        let parts = index_in(text).split_once("..").map_or(vec![text], |(first, last)| vec![first, last]);
        let cost = |part: &str| self.ask(0, part, |query, _| Ok(query.cost)).unwrap_or_default();
        // Finding the parsed form by its text takes time too.
        parts.into_iter().map(|part| cost(part) + 8 + part.len() as u64 / 8).sum()
    }

    fn place_of(&self, warrior: usize, text: &str) -> Result<Option<Place>, String> {
        Ok(self.ask(warrior, text, |query, state| query.place(state))?)
    }

    fn wrapped(&self, warrior: usize, text: &str) -> Result<u32, String> {
        Ok(self.evaluate(warrior, text)?.number()?.rem_euclid(self.size().into()) as u32)
    }

    /// Another cell, or an instruction assembled as if it had been written at `address`.
    fn instruction_at(&self, warrior: usize, address: u32, text: &str) -> Result<Instruction, String> {
        if let Ok(query::Value::Cell(_, other)) = self.ask(warrior, text, |query, state| query.evaluate(state)) {
            return Ok(other);
        }
        let entrant = &self.roster.entrants[warrior];
        let value = |word: &str| match entrant.assembly.labels().find(|(label, _)| *label == word) {
            Some((_, index)) => Some((entrant.address + index) as i64 - i64::from(address)),
            None => entrant.assembly.constant(word).map(|(value, _)| value),
        };
        let not_an_instruction = || format!("{} is not one instruction, such as `mov.i 0, 1`", quoted(text));
        if text.len() > MAX_EXPRESSION_BYTES {
            return Err(not_an_instruction());
        }
        let words: BTreeSet<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let definitions = words.iter().filter_map(|word| Some(format!("{word} equ ({})\n", value(word)?)));
        let source = definitions.collect::<String>() + text;
        let assembly = assemble(&source, &Options::on(Hill::custom(*self.round.settings())));
        match (assembly.warrior().map(|warrior| &warrior.code[..]), assembly.errors()) {
            (Some([instruction]), _) => Ok(*instruction),
            (_, [first, ..]) => Err(format!("{}: {}", not_an_instruction(), first.message)),
            _ => Err(not_an_instruction()),
        }
    }
}

/// `X`, from `core[X]` or from itself.
fn index_in(text: &str) -> &str {
    let inside =
        text.trim().strip_prefix("core").and_then(|rest| rest.trim_start().strip_prefix('[')?.strip_suffix(']'));
    inside.unwrap_or(text)
}

impl Expressions for Battle {
    fn evaluate(&self, warrior: usize, text: &str) -> Result<Value, EvaluationError> {
        Ok(match self.ask(warrior, text, |query, state| query.evaluate(state))? {
            query::Value::Number(number) => Value::Number(number),
            query::Value::Cell(_, instruction) => Value::Text(self.show(instruction)),
        })
    }

    fn locate_range(&self, warrior: usize, text: &str) -> Option<Result<(usize, usize), String>> {
        let (first, last) = index_in(text).split_once("..")?;
        let ends = self.wrapped(warrior, first).and_then(|first| Ok((first, self.wrapped(warrior, last)?)));
        Some(ends.map(|(first, last)| (first as usize, ((last + self.size() - first) % self.size()) as usize + 1)))
    }

    fn first_cell_of(&self, cells: &str) -> Option<String> {
        Some(format!("core[{}]", index_in(cells).split("..").next()?.trim()))
    }

    fn gloss(&self, warrior: usize, text: &str) -> Option<String> {
        let address = self
            .ask(warrior, text, |query, state| Ok(query.label().and_then(|offset| state.in_running_copy(offset))))
            .ok()??;
        Some(format!("{address}: {} (in the running copy)", self.text(address as usize)))
    }

    fn caveat(&self, warrior: usize, text: &str) -> Option<String> {
        let addresses = |query: &query::Query, state: &dyn State| {
            let missing = query.missing_from_copy(state).into_iter().map(|offset| state.label_address(offset));
            Ok((query.originals(state), missing.collect::<Vec<_>>()))
        };
        let (originals, missing) = self.ask(warrior, text, addresses).ok()?;
        let fallback = missing.into_iter().find_map(|address| {
            let site = &self.program().sites[self.roster.site_at((address % self.size()) as usize)?];
            let label = site.labels.first().filter(|_| self.runs_a_copy(warrior, site.thread))?;
            Some(format!(
                "Note: the warrior is running a copy of its code, but `{label}` is not part of that copy, \
                 so this is the original `{label}`."
            ))
        });
        let original = originals.into_iter().find_map(|address| {
            let site = self.roster.site_at(address as usize)?;
            let (copy, label) = (self.in_running_copy(warrior, site)?, self.program().sites[site].labels.first());
            let advice =
                label.map_or("`here(LABEL)`".to_owned(), |label| format!("`{label}.b` or `core[here({label})]`"));
            Some(format!(
                "Note: {} reads the original cell, core[{address}], but the warrior is running a copy of its code, \
                 where that cell is core[{copy}]. To read the copy, write {advice}.",
                quoted(text.trim())
            ))
        });
        original.or(fallback)
    }

    fn location_name(&self, location: usize) -> String {
        self.roster.location_name(location)
    }

    /// A bare number or label stands for the cell at that address.
    fn locate(&self, warrior: usize, text: &str) -> Result<usize, String> {
        Ok(match self.place_of(warrior, text)? {
            Some(Place::Cell(address, _)) => address as usize,
            Some(Place::Pspace(index)) => self.roster.pspace_location(warrior, index),
            None if self.ask(warrior, text, |query, _| Ok(query.is_count()))? => {
                return Err(format!("{} is a count, not a cell; test it in a condition instead", quoted(text.trim())));
            }
            None => self.wrapped(warrior, text)? as usize,
        })
    }

    fn assign(&mut self, warrior: usize, target: &str, value: &str) -> Result<(), String> {
        let unsettable =
            || format!("{} cannot be set; write `core[X]`, `core[X].a`, `LABEL.b` or `pspace[X]`", quoted(target));
        let setting = match self.place_of(warrior, target)?.ok_or_else(unsettable)? {
            Place::Pspace(index) => Setting::Pspace { warrior, index, value: self.wrapped(warrior, value)? },
            Place::Cell(address, Some(field)) => Setting::Field(address, field, self.wrapped(warrior, value)?),
            Place::Cell(address, None) => Setting::Cell(address, self.instruction_at(warrior, address, value)?),
        };
        if let Some((cell, is_whole)) = setting.apply(&mut self.round) {
            self.ledger.lineage.note_edit(cell, is_whole);
        }
        let cycles = (0..self.round.warriors()).map(|warrior| self.round.cycles(warrior)).collect();
        self.ledger.patches.push(Patch { step: self.round.steps(), cycles, setting });
        Ok(())
    }

    fn names(&self, warrior: usize) -> Vec<String> {
        let expansion = &self.roster.entrants[warrior].assembly.expansion;
        let defined =
            expansion.symbols.all().filter(|(_, definition)| !matches!(definition.meaning, Meaning::Counter(_)));
        let defined = defined.map(|(_, definition)| expansion.names.text(definition.name));
        query::PROBES.iter().map(|(name, _)| *name).chain(defined).map(str::to_owned).collect()
    }
}
