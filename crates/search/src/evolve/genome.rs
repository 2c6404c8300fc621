//! A warrior in the form in which it is bred. Its operands are sums of labels and constants, so a line can come or go, and a
//! constant can change, with no need for the assembler.

use std::sync::Arc;

use corelab_arena::Random;
use corelab_mars::{Instruction, Mode, Modifier, Opcode, Operand, Warrior, signed};

/// Relatives have the same one for the same line or constant.
pub(super) type Id = u64;

pub(super) fn id_of(name: &str) -> Id {
    Random::from_numbers(name.bytes().map(u64::from)).0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    /// The distance to it.
    Line(Id),
    Constant(Id),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Term {
    pub times: i64,
    pub factors: Vec<Symbol>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sum {
    pub number: i64,
    pub terms: Vec<Term>,
}

impl Sum {
    pub fn number(number: i64) -> Self {
        Self { number, terms: Vec::new() }
    }

    pub fn symbol(symbol: Symbol) -> Self {
        Self { number: 0, terms: vec![Term { times: 1, factors: vec![symbol] }] }
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.terms.iter().flat_map(|term| term.factors.iter().copied())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub id: Id,
    pub label: Option<Arc<str>>,
    pub opcode: Opcode,
    pub modifier: Modifier,
    pub operands: [(Mode, Sum); 2],
}

impl Line {
    /// Whether running it looks at the cell that this operand names. Any other operand is just a number.
    pub fn is_an_address(&self, field: usize) -> bool {
        match (self.opcode, field, self.operands[field].0) {
            (.., Mode::Immediate) | (Opcode::Dat, ..) => false,
            (Opcode::Jmp | Opcode::Spl, 1, mode) | (Opcode::Nop, _, mode) => mode != Mode::Direct,
            _ => true,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Constant {
    pub id: Id,
    pub name: Arc<str>,
    pub value: i64,
}

/// It has a line at least, and every symbol in it stands for one of its own lines or constants.
#[derive(Clone, Debug)]
pub(super) struct Genome {
    pub lines: Vec<Line>,
    pub constants: Vec<Constant>,
    pub start: usize,
    pub core_size: u32,
    /// All that descend from one design, or from one random warrior, share it.
    pub family: Id,
    /// The people's warriors from which it has code, each as `NAME by AUTHOR`.
    pub credits: Vec<Arc<str>>,
}

impl Genome {
    pub fn place_of(&self, id: Id) -> Option<usize> {
        self.lines.iter().position(|line| line.id == id)
    }

    pub fn constant(&self, id: Id) -> Option<&Constant> {
        self.constants.iter().find(|constant| constant.id == id)
    }

    /// The nearest to zero that means the same in this core.
    pub fn reduced(&self, number: i64) -> i64 {
        signed(number.rem_euclid(self.core_size.into()) as u32, self.core_size)
    }

    /// A smaller one is more likely a place in the code, or a part of a formula, than a value to tune.
    pub fn is_large(&self, number: i64) -> bool {
        number.abs() > i64::from(self.core_size / 16).min(15)
    }

    /// On the line at `place`, and reduced.
    pub fn value(&self, sum: &Sum, place: usize) -> i64 {
        let factor = |symbol: &Symbol| match *symbol {
            Symbol::Line(id) => self.place_of(id).map_or(0, |other| other as i64 - place as i64),
            Symbol::Constant(id) => self.constant(id).map_or(0, |constant| constant.value),
        };
        let term = |term: &Term| term.factors.iter().fold(term.times, |all, next| self.reduced(all * factor(next)));
        self.reduced(sum.number + sum.terms.iter().map(term).sum::<i64>())
    }

    pub fn warrior(&self) -> Warrior {
        let instruction = |(place, line): (usize, &Line)| {
            let [a, b] = line.operands.each_ref().map(|(mode, sum)| Operand {
                mode: *mode,
                value: self.value(sum, place).rem_euclid(self.core_size.into()) as u32,
            });
            Instruction { opcode: line.opcode, modifier: line.modifier, a, b }
        };
        Warrior { code: self.lines.iter().enumerate().map(instruction).collect(), start: self.start as u32, pin: None }
    }

    /// The line that is so far from `place`, if there is one, and otherwise just the number.
    pub fn pointing(&self, distance: i64, place: usize) -> Sum {
        let line = place.checked_add_signed(self.reduced(distance) as isize).and_then(|other| self.lines.get(other));
        line.map_or(Sum::number(self.reduced(distance)), |line| Sum::symbol(Symbol::Line(line.id)))
    }

    pub fn insert(&mut self, place: usize, line: Line) {
        self.start += usize::from(place <= self.start);
        self.lines.insert(place, line);
    }

    /// What pointed at the line then points at the next. The only line stays.
    pub fn remove(&mut self, place: usize) {
        if self.lines.len() > 1 {
            let gone = self.lines.remove(place);
            self.start = (self.start - usize::from(place < self.start)).min(self.lines.len() - 1);
            self.redirect(gone.id, self.lines[place.min(self.lines.len() - 1)].id);
        }
    }

    pub fn redirect(&mut self, old: Id, new: Id) {
        let sums = self.lines.iter_mut().flat_map(|line| &mut line.operands).map(|(_, sum)| sum);
        let symbols = sums.flat_map(|sum| &mut sum.terms).flat_map(|term| &mut term.factors);
        symbols.filter(|symbol| **symbol == Symbol::Line(old)).for_each(|symbol| *symbol = Symbol::Line(new));
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.lines.iter().flat_map(|line| &line.operands).flat_map(|(_, sum)| sum.symbols())
    }

    pub fn drop_unused_constants(&mut self) {
        let mut constants = std::mem::take(&mut self.constants);
        constants.retain(|constant| self.symbols().any(|symbol| symbol == Symbol::Constant(constant.id)));
        self.constants = constants;
    }

    pub fn credit(&mut self, others: &[Arc<str>]) {
        for other in others {
            self.credits.extend((!self.credits.contains(other)).then(|| other.clone()));
        }
    }

    /// Overwrites the line at `place` with the other's at `from`. It keeps its own label, and its own value of a constant that
    /// both have.
    pub fn copy_line(&mut self, place: usize, other: &Self, from: usize) {
        let mut line = Line { id: self.lines[place].id, label: None, ..other.lines[from].clone() };
        if line.opcode == self.lines[place].opcode {
            line.label = self.lines[place].label.clone();
        }
        let is_counterpart = other.lines[from].id == line.id;
        for (_, sum) in &mut line.operands {
            let is_known =
                |symbol| !matches!(symbol, Symbol::Line(id) if !is_counterpart || self.place_of(id).is_none());
            if !sum.symbols().all(is_known) {
                *sum = self.pointing(other.value(sum, from), place);
            }
            for constant in &other.constants {
                if sum.symbols().any(|it| it == Symbol::Constant(constant.id)) && self.constant(constant.id).is_none() {
                    self.constants.push(constant.clone());
                }
            }
        }
        self.lines[place] = line;
        self.credit(&other.credits);
    }
}
