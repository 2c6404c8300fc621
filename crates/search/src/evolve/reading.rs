//! From source to a [`Genome`]. Labels and EQUs are kept, and FOR loops come written out.

use corelab_analysis::slips::fields;
use corelab_arena::Random;
use corelab_base::Span;
use corelab_redcode::Assembly;
use corelab_redcode::syntax::expression::{Expression, Node, Operator};
use corelab_redcode::syntax::token::{Kind, Token};

use super::genome::{Constant, Genome, Id, Line, Sum, Symbol, Term, id_of};

/// A longer formula is kept as its value.
const MOST_TERMS: usize = 6;

/// `None` if it has errors or no code, or starts outside its code.
pub(super) fn read(assembly: &Assembly, family: Id) -> Option<Genome> {
    let warrior = assembly.warrior().filter(|warrior| (warrior.start as usize) < warrior.code.len())?;
    let (start, core_size) = (warrior.start as usize, assembly.core_size());
    let mut genome = Genome { lines: Vec::new(), constants: Vec::new(), start, core_size, family, credits: Vec::new() };
    let mut id = 0;
    for (place, instruction) in warrior.code.iter().enumerate() {
        let label = assembly.labels().find(|(_, at)| *at == place).map(|(label, _)| label);
        id = label.map_or_else(|| Random(id).bits(), id_of);
        let operands = [instruction.a, instruction.b].map(|it| (it.mode, Sum::number(genome.reduced(it.value.into()))));
        let (opcode, modifier) = (instruction.opcode, instruction.modifier);
        genome.lines.push(Line { id, label: label.map(Into::into), opcode, modifier, operands });
    }
    let mut digits = Vec::new();
    for name in assembly.equs() {
        let Some(span) = assembly.equ_text(name) else { continue };
        let Ok(value) = span.of(&assembly.text).parse::<i64>() else { continue };
        digits.push((span, id_of(name), if value < 0 { -1 } else { 1 }));
        genome.constants.push(Constant { id: id_of(name), name: name.into(), value: genome.reduced(value) });
    }
    for place in 0..genome.lines.len() {
        for (field, written) in fields(assembly, place) {
            let Some(at) = assembly.image.encoded[place].operands[written].evaluation else { continue };
            let (evaluation, (_, plain)) = (&assembly.expansion.evaluations[at], &genome.lines[place].operands[field]);
            let reader = Reader { genome: &genome, digits: &digits, tokens: &evaluation.tokens, place };
            let sum = reader.sum(&evaluation.expression).filter(|sum| genome.value(sum, place) == plain.number);
            genome.lines[place].operands[field].1 = match sum.filter(|sum| !sum.terms.is_empty()) {
                Some(sum) => sum,
                None if !genome.lines[place].is_an_address(field) => continue,
                None => genome.pointing(plain.number, place),
            };
        }
    }
    genome.drop_unused_constants();
    Some(genome)
}

struct Reader<'a> {
    genome: &'a Genome,
    /// The text of each EQU that is one number, with its sign.
    digits: &'a [(Span, Id, i64)],
    tokens: &'a [Token],
    place: usize,
}

impl Reader<'_> {
    /// `None` if it is more than sums and products of its symbols.
    fn sum(&self, expression: &Expression) -> Option<Sum> {
        let sum = match &expression.node {
            Node::Atom(Kind::Distance(distance)) => {
                // A label may stand below the last line.
                let last = self.genome.lines.len() as i64 - 1 - self.place as i64;
                let mut sum = self.genome.pointing(last.min(*distance), self.place);
                sum.number += (distance - last).max(0);
                sum
            }
            Node::Atom(Kind::Number { .. }) => {
                let token = self.tokens.get(expression.tokens.start)?.span;
                match self.digits.iter().find(|(span, ..)| span.start <= token.start && token.end == span.end) {
                    Some(&(_, id, sign)) => self.product(&Sum::symbol(Symbol::Constant(id)), &Sum::number(sign)),
                    None => Sum::number(expression.evaluate(&mut [0; 26]).ok()?),
                }
            }
            Node::Group(inner) | Node::Prefix('+', inner) => self.sum(inner)?,
            Node::Prefix('-', inner) => self.product(&self.sum(inner)?, &Sum::number(-1)),
            Node::Binary(Operator::Multiply, left, right) => self.product(&self.sum(left)?, &self.sum(right)?),
            Node::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                let sign = Sum::number(if *operator == Operator::Add { 1 } else { -1 });
                let (left, right) = (self.sum(left)?, self.product(&self.sum(right)?, &sign));
                self.collected(terms(&left).chain(terms(&right)))
            }
            _ => Sum::number(expression.evaluate(&mut [0; 26]).ok()?),
        };
        (sum.terms.len() <= MOST_TERMS).then(|| Sum { number: self.genome.reduced(sum.number), ..sum })
    }

    fn product(&self, left: &Sum, right: &Sum) -> Sum {
        self.collected(terms(left).flat_map(|one| {
            terms(right).map(move |other| Term {
                times: one.times * other.times,
                factors: [&one.factors[..], &other.factors].concat(),
            })
        }))
    }

    fn collected(&self, terms: impl Iterator<Item = Term>) -> Sum {
        let mut sum = Sum::default();
        for Term { times, mut factors } in terms {
            factors.sort_unstable();
            match sum.terms.iter_mut().find(|term| term.factors == factors) {
                _ if factors.is_empty() => sum.number = self.genome.reduced(sum.number + times),
                Some(term) => term.times = self.genome.reduced(term.times + times),
                None => sum.terms.push(Term { times: self.genome.reduced(times), factors }),
            }
        }
        sum.terms.retain(|term| term.times != 0);
        sum
    }
}

/// With its number as one more.
fn terms(sum: &Sum) -> impl Iterator<Item = Term> {
    sum.terms.iter().cloned().chain([Term { times: sum.number, factors: Vec::new() }])
}
