//! Expressions that are typed into a debugger: Redcode's own, over labels, EQUs and the running machine.

use corelab_base::{Span, wording};
use corelab_mars::{Field, Instruction};
use corelab_redcode::Assembly;
use corelab_redcode::expand::{Expansion, Phase};
use corelab_redcode::syntax::expression::{Expression, Node, Operator, apply_prefix};
use corelab_redcode::syntax::token::{Kind, Probe, Token};
use corelab_redcode::syntax::{lex_fragment, parser};

pub(crate) const PROBES: [(&str, Probe); 6] = [
    ("pc", Probe::Pc),
    ("cycle", Probe::Cycle),
    ("processes", Probe::Processes),
    ("core", Probe::Core),
    ("pspace", Probe::Pspace),
    ("here", Probe::Here),
];

/// The copy that is running has to be found for each `here`, which takes as long as so many additions.
const COST_OF_HERE: u64 = 100;
/// Far more than can be typed. It takes an EQU that doubles itself, or `here` within `here`.
const MAX_COST: u64 = 100_000;

/// One warrior's view of the running machine.
pub(crate) trait State {
    /// Where the label at this offset in its code was loaded.
    fn label_address(&self, offset: u32) -> u32;
    /// Where the label at this offset in its code lies in the copy that is running, if one is.
    fn in_running_copy(&self, offset: u32) -> Option<u32>;
    /// Where that copy points, if its original points to this address.
    fn named_by_running_copy(&self, address: u32) -> Option<u32>;
    fn pc(&self) -> u32;
    fn cycle(&self) -> u64;
    fn processes(&self) -> usize;
    /// `address` is below the core size.
    fn cell(&self, address: u32) -> Instruction;
    /// `index` is below the size of P-space.
    fn pspace(&self, index: u32) -> u32;
}

/// The same view with its labels in the running copy.
struct InCopy<'a>(&'a dyn State);

impl State for InCopy<'_> {
    fn label_address(&self, offset: u32) -> u32 {
        self.0.in_running_copy(offset).unwrap_or_else(|| self.0.label_address(offset))
    }

    fn in_running_copy(&self, offset: u32) -> Option<u32> {
        self.0.in_running_copy(offset)
    }

    fn named_by_running_copy(&self, address: u32) -> Option<u32> {
        self.0.named_by_running_copy(address)
    }

    fn pc(&self) -> u32 {
        self.0.pc()
    }

    fn cycle(&self) -> u64 {
        self.0.cycle()
    }

    fn processes(&self) -> usize {
        self.0.processes()
    }

    fn cell(&self, address: u32) -> Instruction {
        self.0.cell(address)
    }

    fn pspace(&self, index: u32) -> u32 {
        self.0.pspace(index)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(i64),
    /// A whole `core[X]`, with its address.
    Cell(u32, Instruction),
}

/// What an expression names, if it can be watched or set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Cell(u32, Option<Field>),
    Pspace(u32),
}

/// An expression that is parsed once and evaluated often.
#[derive(Clone, Debug)]
pub(crate) struct Query {
    expression: Expression,
    /// Of one evaluation, counted in additions.
    pub cost: u64,
    core_size: u32,
    pspace_size: u32,
}

impl Query {
    pub fn new(assembly: &Assembly, text: &str) -> Result<Self, String> {
        if text.contains("..") {
            return Err("a range of cells has no single value; use it with `list` or `watch`".to_owned());
        }
        let mut scope = assembly.expansion.scratch();
        let words = lex_fragment(text, Span::new(0, text.len()), &mut scope.names);
        let mut written = words.clone();
        for index in 0..written.len() {
            written[index].kind = own_meaning(&scope, &written, index).unwrap_or(written[index].kind);
        }
        let tokens = parser::fuse(&scope.substitute(&with_fields_spelt_out(&written), Phase::Running));
        if let Some(error) = scope.problems.errors.first() {
            return Err(error.message.clone());
        }
        let first = tokens.first().ok_or("there is no expression")?;
        let expression = parser::parse(&tokens).map_err(|error| {
            let as_typed: Vec<_> = tokens.iter().map(|token| worded(token, &words)).collect();
            scope.syntax_error(&as_typed, first, error).message
        })?;
        if let Some(word) = tokens.iter().find(|token| token.name().is_some()) {
            let defined = scope.symbols.all().map(|(_, definition)| scope.names.text(definition.name));
            let near = wording::nearest(scope.name_of(word), defined.chain(PROBES.map(|(name, _)| name)));
            let advice = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            return Err(format!("{} is not defined{advice}", scope.quoted(word)));
        }
        if tokens.iter().any(|token| token.is('=')) {
            return Err("compare with `==`, not `=`".to_owned());
        }
        if expression.parts().any(|part| matches!(part.node, Node::Atom(Kind::Probe(Probe::Core | Probe::Pspace)))) {
            return Err("`core` and `pspace` need an index, as in `core[pc]`".to_owned());
        }
        let lacks_a_label = |part: &Expression| match &part.node {
            Node::Atom(Kind::Probe(Probe::Here)) => true,
            Node::Index(Probe::Here, inner, _) => labels(inner).next().is_none(),
            _ => false,
        };
        if expression.parts().any(lacks_a_label) {
            return Err("`here`, `.a` and `.b` need a label, as in `here(bomb)` and `bomb.b`".to_owned());
        }
        let cost = cost(&expression);
        if cost > MAX_COST {
            return Err("this expression would take too long to work out; write a simpler one".to_owned());
        }
        let pspace_size = assembly.hill().settings.pspace_cells();
        Ok(Self { expression, cost, core_size: assembly.core_size(), pspace_size })
    }

    /// Labels are addresses in core, and fields run from 0 to the core size less one.
    pub fn evaluate(&self, state: &dyn State) -> Result<Value, String> {
        self.value(&self.expression, state)
    }

    /// `None` unless the whole expression is `core[X]`, `core[X].a`, `core[X].b`, a label's field or `pspace[X]`.
    pub fn place(&self, state: &dyn State) -> Result<Option<Place>, String> {
        let Node::Index(probe @ (Probe::Core | Probe::Pspace), index, field) = &self.expression.node else {
            return Ok(None);
        };
        self.indexed(*probe, index, *field, state).map(Some)
    }

    /// The offset of a label, if that is all that it is.
    pub fn label(&self) -> Option<u32> {
        labels(&self.expression).next().filter(|_| matches!(self.expression.node, Node::Atom(_)))
    }

    /// The cells that it reads by their labels as loaded.
    pub fn originals(&self, state: &dyn State) -> Vec<u32> {
        let follows = |index: &Expression| index.parts().any(|part| matches!(part.node, Node::Index(Probe::Here, ..)));
        let indexes = self.expression.parts().filter_map(|part| match &part.node {
            Node::Index(Probe::Core, index, _) if labels(index).next().is_some() && !follows(index) => Some(index),
            _ => None,
        });
        indexes
            .filter_map(|index| Some(self.number(index, state).ok()?.rem_euclid(self.core_size.into()) as u32))
            .collect()
    }

    /// The offsets of the labels that it looks for in the running copy, and does not find.
    pub fn missing_from_copy(&self, state: &dyn State) -> Vec<u32> {
        let sought = self.expression.parts().filter_map(|part| match &part.node {
            Node::Index(Probe::Here, inner, _) if self.named_address(inner, state).is_none() => Some(inner),
            _ => None,
        });
        sought.flat_map(|inner| labels(inner)).filter(|offset| state.in_running_copy(*offset).is_none()).collect()
    }

    fn named_address(&self, loaded: &Expression, state: &dyn State) -> Option<u32> {
        state.named_by_running_copy(self.number(loaded, state).ok()?.rem_euclid(self.core_size.into()) as u32)
    }

    /// Whether it is just `cycle` or `processes`, which nobody means as an address.
    pub fn is_count(&self) -> bool {
        matches!(self.expression.node, Node::Atom(Kind::Probe(Probe::Cycle | Probe::Processes)))
    }

    fn indexed(
        &self,
        probe: Probe,
        index: &Expression,
        field: Option<Field>,
        state: &dyn State,
    ) -> Result<Place, String> {
        let index = self.number(index, state)?;
        match (probe, field) {
            (Probe::Core, _) => Ok(Place::Cell(index.rem_euclid(self.core_size.into()) as u32, field)),
            (_, None) => Ok(Place::Pspace(index.rem_euclid(self.pspace_size.max(1).into()) as u32)),
            (_, Some(_)) => Err("a cell of P-space is one number, with no fields".to_owned()),
        }
    }

    fn number(&self, expression: &Expression, state: &dyn State) -> Result<i64, String> {
        match self.value(expression, state)? {
            Value::Number(number) => Ok(number),
            Value::Cell(..) => {
                Err("a cell holds a whole instruction, not a number; add `.a` or `.b` to get one of its two numbers"
                    .to_owned())
            }
        }
    }

    fn value(&self, expression: &Expression, state: &dyn State) -> Result<Value, String> {
        let number = match &expression.node {
            Node::Group(inner) => return self.value(inner, state),
            Node::Index(Probe::Here, inner, _) => Ok(match self.named_address(inner, state) {
                Some(address) => address.into(),
                None => self.number(inner, &InCopy(state))?.rem_euclid(self.core_size.into()),
            }),
            Node::Index(probe, index, field) => Ok(match self.indexed(*probe, index, *field, state)? {
                Place::Cell(address, None) => return Ok(Value::Cell(address, state.cell(address))),
                Place::Cell(address, Some(Field::A)) => state.cell(address).a.value.into(),
                Place::Cell(address, Some(Field::B)) => state.cell(address).b.value.into(),
                Place::Pspace(index) => state.pspace(index).into(),
            }),
            Node::Atom(Kind::Probe(Probe::Pc)) => Ok(state.pc().into()),
            Node::Atom(Kind::Probe(Probe::Cycle)) => Ok(state.cycle() as i64),
            Node::Atom(Kind::Probe(Probe::Processes)) => Ok(state.processes() as i64),
            Node::Atom(Kind::Probe(Probe::Label(offset))) => Ok((state.label_address(*offset) % self.core_size).into()),
            Node::Prefix(sign, inner) => apply_prefix(*sign, self.number(inner, state)?),
            Node::Binary(operator @ (Operator::Equal | Operator::NotEqual), left, right) => {
                let are_equal = match (self.value(left, state)?, self.value(right, state)?) {
                    (Value::Cell(_, left), Value::Cell(_, right)) => left == right,
                    // A field is shown as -3, so it must equal -3.
                    (Value::Number(a), Value::Number(b)) if is_field(left) || is_field(right) => {
                        (i128::from(a) - i128::from(b)) % i128::from(self.core_size) == 0
                    }
                    (Value::Number(left), Value::Number(right)) => left == right,
                    _ => return Err(
                        "a cell can only be compared with another cell; add `.a` or `.b` to get one of its two numbers"
                            .to_owned(),
                    ),
                };
                Ok((are_equal == (*operator == Operator::Equal)).into())
            }
            Node::Binary(operator, left, right) => {
                operator.apply(self.number(left, state)?, self.number(right, state)?)
            }
            Node::Atom(_) | Node::Assign(..) => expression.evaluate(&mut [0; 26]).map_err(|(fault, _)| fault),
        };
        number.map(Value::Number).map_err(|fault| fault.to_string())
    }
}

fn cost(expression: &Expression) -> u64 {
    match &expression.node {
        Node::Atom(_) => 1,
        // What is inside is worked out as loaded, and then again in the copy, where each label is looked for.
        Node::Index(Probe::Here, inner, _) => {
            cost(inner).saturating_mul(2).saturating_add(COST_OF_HERE * labels(inner).count() as u64)
        }
        Node::Group(inner) | Node::Assign(_, inner) | Node::Prefix(_, inner) | Node::Index(_, inner, _) => {
            cost(inner).saturating_add(1)
        }
        Node::Binary(_, left, right) => cost(left).saturating_add(cost(right)).saturating_add(1),
    }
}

/// A label or one of the debugger's own names as the word that was typed, so that a message can quote it.
fn worded(token: &Token, words: &[Token]) -> Token {
    let is_probe = matches!(token.kind, Kind::Probe(_)) && token.via.is_none();
    *words.iter().find(|word| is_probe && word.span == token.span).unwrap_or(token)
}

fn labels(expression: &Expression) -> impl Iterator<Item = u32> {
    expression.parts().filter_map(|part| {
        if let Node::Atom(Kind::Probe(Probe::Label(offset))) = part.node { Some(offset) } else { None }
    })
}

/// Writes `bomb.b` as `core[here(bomb)].b`, before an EQU can put a sum in the name's place.
fn with_fields_spelt_out(tokens: &[Token]) -> Vec<Token> {
    let mut spelt = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.name().is_some()
            && matches!(tokens[index + 1..], [dot, Token { kind: Kind::Register(_), .. }, ..] if dot.is('.'))
        {
            let (core, here, symbol) = (Kind::Probe(Probe::Core), Kind::Probe(Probe::Here), Kind::Symbol);
            spelt.extend(
                [core, symbol('['), here, symbol('('), token.kind, symbol(')'), symbol(']')]
                    .map(|kind| token.as_kind(kind)),
            );
        } else {
            spelt.push(*token);
        }
    }
    spelt
}

fn is_field(expression: &Expression) -> bool {
    matches!(expression.node, Node::Index(..) | Node::Atom(Kind::Probe(Probe::Pc)))
}

/// What a word means to the debugger. A warrior's own `pc` or `cycle` hides ours.
fn own_meaning(scope: &Expansion, tokens: &[Token], index: usize) -> Option<Kind> {
    let (name, text) = (tokens[index].name()?, scope.name_of(&tokens[index]));
    if index > 0 && tokens[index - 1].is('.') {
        return ["a", "b"]
            .iter()
            .position(|field| field.eq_ignore_ascii_case(text))
            .map(|field| Kind::Register(field as u8));
    }
    let is_indexed = tokens.get(index + 1).is_some_and(|next| next.is('[') || next.is('('));
    let (_, probe) = PROBES.iter().find(|(word, _)| *word == text)?;
    (is_indexed || scope.symbols.lookup(name).is_none()).then_some(Kind::Probe(*probe))
}
