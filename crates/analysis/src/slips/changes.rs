//! The changes of one word that a slip could be mended by, each with the instructions that it would give. Those are
//! foreseen without assembling, which would take most of the time, so a change must be assembled before it is offered.

use std::collections::{BTreeMap, HashSet};

use corelab_base::{Edit, Order, Span};
use corelab_mars::{Instruction, Mode, Modifier, Opcode, Operand};
use corelab_redcode::Assembly;
use corelab_redcode::assemble::default_modifier;
use corelab_redcode::syntax::parser;
use corelab_redcode::syntax::token::{Kind, Token};

/// How many labels on each side of the written one are tried.
const NEIGHBOURS: usize = 3;
/// How many other EQUs are tried for one.
const MOST_EQUS: usize = 12;
const NUDGES: [i64; 8] = [1, -1, 2, -2, 3, -3, 4, -4];

const OPPOSITES: [&[Opcode]; 4] = [
    &[Opcode::Seq, Opcode::Cmp, Opcode::Sne],
    &[Opcode::Jmz, Opcode::Jmn],
    &[Opcode::Add, Opcode::Sub],
    &[Opcode::Mul, Opcode::Div],
];

/// From the likeliest slip to the least likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Word {
    Modifier,
    Mode,
    Label,
    Sign,
    /// SNE for SEQ, and the like.
    OppositeOpcode,
    Equ,
    Number,
    Opcode,
    /// A mode that steps a pointer, where there was no pointer. Its side effect can mend things by accident.
    SteppingMode,
    /// A DAT for another opcode. It mends a bomb, and takes any other line out.
    Dat,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub word: Word,
    pub edit: Edit,
    /// Each that differs from the present one, by its index. There is at least one.
    pub instructions: Vec<(usize, Instruction)>,
}

/// A word of an expression, with each operand that it is a part of: its instruction, its field and its evaluation.
type Uses = Vec<(usize, usize, usize)>;

/// To the words of the instructions that are `suspect`, and of the EQUs that they use. `offsets` are further amounts
/// by which a number may be off.
pub fn changes(assembly: &Assembly, suspect: &[bool], offsets: &[i64]) -> Vec<Change> {
    let (mut statements, mut words) = (BTreeMap::<Span, Vec<usize>>::new(), BTreeMap::<Span, (Token, Uses)>::new());
    let mut equs = BTreeMap::<Span, Uses>::new();
    for (index, encoded) in assembly.image.encoded.iter().enumerate() {
        statements.entry(assembly.expansion.statements[encoded.statement].keyword_token.span).or_default().push(index);
        for (field, evaluation) in
            fields(assembly, index).filter_map(|(field, at)| Some((field, encoded.operands[at].evaluation?)))
        {
            for token in &assembly.expansion.evaluations[evaluation].tokens {
                words.entry(token.span).or_insert((*token, Vec::new())).1.push((index, field, evaluation));
                if token.via.is_some() && suspect[index] {
                    equs.entry(assembly.expansion.trace.site(token)).or_default().push((index, field, evaluation));
                }
            }
        }
    }
    let mut found = Changes { assembly, all: Vec::new() };
    for (opcode, indexes) in statements.into_iter().filter(|(_, indexes)| indexes.iter().any(|index| suspect[*index])) {
        found.of_statement(opcode, &indexes);
    }
    for (token, mut uses) in words.into_values().filter(|(_, uses)| uses.iter().any(|(index, ..)| suspect[*index])) {
        uses.dedup();
        found.of_word(token, &uses, offsets);
    }
    found.of_equs(equs);
    let (mut all, mut seen) = (found.all, HashSet::new());
    all.order_by_key(|change| change.word);
    all.retain(|change| seen.insert(change.instructions.clone()));
    all
}

/// Those that keep every line at work.
pub(super) fn mending_changes(assembly: &Assembly, suspect: &[bool], offsets: &[i64]) -> Vec<Change> {
    changes(assembly, suspect, offsets).into_iter().filter(|change| change.word != Word::Dat).collect()
}

/// For each operand that is written: its field, with 0 for A, and its place among the written ones.
pub fn fields(assembly: &Assembly, index: usize) -> impl Iterator<Item = (usize, usize)> {
    let count = assembly.image.encoded[index].operands.len();
    let is_lone_dat = count == 1 && assembly.image.warrior.code[index].opcode == Opcode::Dat;
    (0..count).map(move |place| (place + usize::from(is_lone_dat), place))
}

pub fn operand(instruction: &mut Instruction, field: usize) -> &mut Operand {
    if field == 0 { &mut instruction.a } else { &mut instruction.b }
}

struct Changes<'a> {
    assembly: &'a Assembly,
    all: Vec<Change>,
}

impl Changes<'_> {
    fn add(&mut self, word: Word, edit: Edit, mut instructions: Vec<(usize, Instruction)>) {
        instructions.retain(|(index, instruction)| self.assembly.image.warrior.code[*index] != *instruction);
        self.all.extend((!instructions.is_empty()).then_some(Change { word, edit, instructions }));
    }

    /// A loop makes several instructions of one statement, whose opcode is at `opcode`.
    fn of_statement(&mut self, opcode: Span, indexes: &[usize]) {
        let assembly = self.assembly;
        let (encoded, code) = (&assembly.image.encoded[indexes[0]], &assembly.image.warrior.code);
        let is_lower = opcode.of(&assembly.text).contains(|letter: char| letter.is_ascii_lowercase());
        let spelt = |word: &str| if is_lower { word.to_ascii_lowercase() } else { word.to_owned() };
        let changed = |change: &dyn Fn(&mut Instruction), keeps_default: bool| {
            let one = |index: &usize| {
                let mut new = code[*index];
                change(&mut new);
                if keeps_default && encoded.modifier.is_none() {
                    new.modifier = default_modifier(new.opcode, new.a.mode, new.b.mode);
                }
                (*index, new)
            };
            indexes.iter().map(one).collect()
        };
        // A NOP would only take the line out.
        for new in
            Opcode::ALL.into_iter().filter(|new| !matches!(new, Opcode::Cmp | Opcode::Nop | Opcode::Ldp | Opcode::Stp))
        {
            let pair = [new, code[indexes[0]].opcode];
            let is_opposite = OPPOSITES.iter().any(|opposites| pair.iter().all(|opcode| opposites.contains(opcode)));
            let other = if new == Opcode::Dat { Word::Dat } else { Word::Opcode };
            self.add(
                if is_opposite { Word::OppositeOpcode } else { other },
                Edit::replace(opcode, spelt(new.name())),
                changed(&|it| it.opcode = new, true),
            );
        }
        for new in Modifier::ALL {
            let edit = match encoded.modifier {
                Some(written) => Edit::replace(written.span, spelt(new.name())),
                None => Edit::insert(opcode.end, format!(".{}", spelt(new.name()))),
            };
            self.add(Word::Modifier, edit, changed(&|it| it.modifier = new, false));
        }
        for (field, place) in fields(assembly, indexes[0]) {
            let written = &encoded.operands[place];
            let first = written.evaluation.and_then(|at| assembly.expansion.evaluations[at].tokens.first());
            let start = first.map(|first| Span::at(assembly.expansion.trace.site(first).start));
            let Some(span) = written.mode.map(|mode| mode.span).or(start) else { continue };
            for new in Mode::ALL {
                let symbol = if new == Mode::Direct { String::new() } else { new.symbol().into() };
                let has_pointer = |mode| !matches!(mode, Mode::Immediate | Mode::Direct);
                let steps_one = has_pointer(new) && !matches!(new, Mode::AIndirect | Mode::BIndirect);
                let had_one = has_pointer(operand(&mut { code[indexes[0]] }, field).mode);
                self.add(
                    if steps_one && !had_one { Word::SteppingMode } else { Word::Mode },
                    Edit::replace(span, symbol),
                    changed(&|it| operand(it, field).mode = new, true),
                );
            }
        }
    }

    /// Another name in the place of each name of a constant. Those that are defined nearest to it are tried.
    fn of_equs(&mut self, names: BTreeMap<Span, Uses>) {
        let assembly = self.assembly;
        let constants = Vec::from_iter(assembly.equs().filter_map(|name| Some((name, assembly.constant(name)?))));
        for (span, mut uses) in names {
            let written = constants.iter().find(|(name, _)| *name == span.of(&assembly.text));
            let (Some((_, (_, home))), mut others) = (written, constants.clone()) else { continue };
            others.order_by_key(|(_, (_, definition))| definition.start.abs_diff(home.start));
            uses.dedup();
            let is_in_it = |token: &Token| assembly.expansion.trace.site(token) == span;
            for (name, (value, _)) in others.into_iter().skip(1).take(MOST_EQUS) {
                let instructions = foreseen(assembly, &is_in_it, &uses, &|_| Kind::Distance(value));
                self.add(Word::Equ, Edit::replace(span, name), instructions.unwrap_or_default());
            }
        }
    }

    fn of_word(&mut self, token: Token, uses: &Uses, offsets: &[i64]) {
        let (assembly, written) = (self.assembly, token.span.of(&self.assembly.text));
        let mut replace = |word, text: String, new: &dyn Fn(Kind) -> Kind| {
            let instructions = foreseen(assembly, &|other| other.span == token.span, uses, new);
            self.add(word, Edit::replace(token.span, text), instructions.unwrap_or_default());
        };
        let moved = |by: i64| move |kind| if let Kind::Distance(old) = kind { Kind::Distance(old + by) } else { kind };
        match (token.kind, written.parse::<i64>()) {
            (Kind::Symbol('+'), _) => replace(Word::Sign, "-".into(), &|_| Kind::Symbol('-')),
            (Kind::Symbol('-'), _) => replace(Word::Sign, "+".into(), &|_| Kind::Symbol('+')),
            (Kind::Number { .. }, Ok(old)) => {
                let far = offsets.iter().flat_map(|offset| [*offset, -offset]);
                for new in NUDGES.into_iter().chain(far).filter_map(|by| old.checked_add(by)).chain([-old]) {
                    // Two signs in a row would look like another slip.
                    let follows_sign = assembly.text[..token.span.start].trim_end().ends_with(['+', '-']);
                    let new = if follows_sign && new < 0 { new.rem_euclid(assembly.core_size().into()) } else { new };
                    replace(Word::Number, new.to_string(), &|_| Kind::Distance(new));
                }
            }
            (Kind::Distance(_), _) => {
                let mut labels: Vec<_> = assembly.labels().collect();
                labels.order_by_key(|(_, index)| *index);
                let Some(place) = labels.iter().position(|(label, _)| *label == written) else { return };
                for (label, index) in labels.iter().take(place + NEIGHBOURS + 1).skip(place.saturating_sub(NEIGHBOURS))
                {
                    replace(Word::Label, (*label).to_owned(), &moved(*index as i64 - labels[place].1 as i64));
                }
                [1, -1].into_iter().for_each(|by| replace(Word::Number, format!("{written}{by:+}"), &moved(by)));
            }
            _ => {}
        }
    }
}

/// The instructions, if each run of tokens that `is_changed` were one token of another kind.
fn foreseen(
    assembly: &Assembly,
    is_changed: &dyn Fn(&Token) -> bool,
    uses: &Uses,
    new: &dyn Fn(Kind) -> Kind,
) -> Option<Vec<(usize, Instruction)>> {
    let mut changed = BTreeMap::new();
    for &(index, field, evaluation) in uses {
        let evaluation = &assembly.expansion.evaluations[evaluation];
        let swapped = |token: &Token| if is_changed(token) { token.as_kind(new(token.kind)) } else { *token };
        let runs = evaluation.tokens.chunk_by(|one, next| is_changed(one) && is_changed(next));
        let expression = parser::parse(&Vec::from_iter(runs.map(|run| swapped(&run[0])))).ok()?;
        let value = expression.evaluate(&mut evaluation.registers()).ok()?.rem_euclid(assembly.core_size().into());
        operand(changed.entry(index).or_insert(assembly.image.warrior.code[index]), field).value = value as u32;
    }
    Some(changed.into_iter().collect())
}
