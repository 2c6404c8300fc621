//! New values for the numbers of a warrior, whether in an EQU or written in place.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use corelab_analysis::profile::{Step, greatest_common_divisor, is_imp};
use corelab_analysis::slips::fields;
use corelab_arena::Random;
use corelab_base::{Edit, Span};
use corelab_mars::Mode;
use corelab_redcode::Assembly;
use corelab_redcode::syntax::token::Kind;

use super::steps;

/// A number that is written in the text, in one place or in several that should change together.
#[derive(Clone, Debug)]
pub(crate) struct Constant {
    spans: Vec<Span>,
    value: i64,
    /// It is the step of a loop, which takes it so many times and has this modulus.
    step: Option<(u32, u32)>,
    is_step_of_an_imp: bool,
}

impl Constant {
    pub fn is_step(&self) -> bool {
        self.step.is_some()
    }
}

/// Those of the instructions that are `used`. `steps` are from the warrior's profile.
pub(crate) fn constants(assembly: &Assembly, used: &dyn Fn(usize) -> bool, steps: &[Step]) -> Vec<Constant> {
    let (size, mut found) = (i64::from(assembly.core_size()), BTreeMap::<Span, Constant>::new());
    let named = Vec::from_iter(assembly.equs().filter_map(|name| assembly.equ_text(name)));
    for (index, instruction) in assembly.image.warrior.code.iter().enumerate().filter(|(index, _)| used(*index)) {
        for (field, place) in fields(assembly, index) {
            let evaluation = assembly.image.encoded[index].operands[place].evaluation;
            let tokens = evaluation.map_or(&[][..], |at| &assembly.expansion.evaluations[at].tokens);
            let b = (instruction.b.mode, instruction.b.value);
            let moves_an_imp =
                is_imp(*instruction) && if field == 0 { b == (Mode::AIndirect, 0) } else { b.0 == Mode::Direct };
            for token in tokens.iter().filter(|token| matches!(token.kind, Kind::Number { .. })) {
                let Ok(value) = token.span.of(&assembly.text).parse::<i64>() else { continue };
                let is_named = named.contains(&token.span);
                let is_a_count = tokens.len() == 1 && [instruction.a, instruction.b][field].mode == Mode::Immediate;
                // A small number in an address is a place in the code, or a part of a formula.
                if !is_named
                    && value <= if is_a_count { 1 } else { (size / 16).min(if tokens.len() > 3 { 20 } else { 8 }) }
                {
                    continue;
                }
                let makes = |step: &Step, times: u32| {
                    [step.step, -step.step].iter().any(|step| (value % size * i64::from(times) - step) % size == 0)
                };
                let step = (1..=4)
                    .find_map(|times| steps.iter().find(|step| makes(step, times)).map(|step| (times, step.modulus)));
                let constant = found.entry(token.span).or_insert(Constant {
                    spans: vec![token.span],
                    value,
                    step,
                    is_step_of_an_imp: false,
                });
                constant.is_step_of_an_imp |= moves_an_imp && tokens.len() == 1;
            }
        }
    }
    let mut all = Vec::from_iter(found.into_values());
    let mut alike = BTreeMap::<i64, Constant>::new();
    for constant in &all {
        alike
            .entry(constant.value)
            .and_modify(|group| group.spans.extend(&constant.spans))
            .or_insert_with(|| constant.clone());
    }
    all.extend(alike.into_values().filter(|group| group.spans.len() > 1));
    all
}

/// It draws new values, and keeps the steps that it has ranked.
pub(crate) struct Values {
    size: i64,
    best_steps: Mutex<HashMap<(u32, u32), Vec<u32>>>,
}

impl Values {
    pub fn new(core_size: u32) -> Self {
        Self { size: core_size.into(), best_steps: Mutex::default() }
    }

    /// For one constant, and now and then for several.
    pub fn edits(&self, constants: &[Constant], random: &mut Random) -> Vec<Edit> {
        let (mut edits, count) =
            (Vec::<Edit>::new(), [1, 1, 1, 1, 1, 1, 2, 2, 3, constants.len()][random.below(10) as usize]);
        for _ in 0..count {
            // A step matters more than most.
            let (Some(one), Some(other)) = (random.pick(constants), random.pick(constants)) else { break };
            let constant = if other.is_step() { other } else { one };
            let value = self.draw(constant, constants, random);
            let partner = self.partner(constant, value, constants).filter(|_| random.chance(90));
            for (constant, value) in [(constant, value)].into_iter().chain(partner) {
                edits.retain(|edit| !constant.spans.contains(&edit.span));
                edits.extend(constant.spans.iter().map(|span| Edit::replace(*span, value.to_string())));
            }
        }
        edits
    }

    /// One of the best steps for a loop, which may have grown by a line or two.
    pub fn step_edits(&self, constants: &[Constant], random: &mut Random) -> Vec<Edit> {
        let steps = Vec::from_iter(constants.iter().filter_map(|constant| Some((constant, constant.step?))));
        let Some((constant, (times, modulus))) = random.pick(&steps) else { return Vec::new() };
        let modulus = if random.chance(40) { *modulus } else { self.other_modulus(random) };
        let value = self.good_step(modulus, *times, random).unwrap_or(constant.value);
        constant.spans.iter().map(|span| Edit::replace(*span, value.to_string())).collect()
    }

    /// In the place of `old`, of which no more is known than whether it is a loop's step. An imp's step stays one.
    pub fn instead_of(&self, old: i64, is_step: bool, random: &mut Random) -> i64 {
        let (size, value) = (self.size as u32, old.abs());
        let step = is_step.then(|| (1, greatest_common_divisor(value as u32, size)));
        let is_step_of_an_imp = steps::imp_rings(size).take(3).any(|(_, step)| step == old.rem_euclid(self.size));
        let constant =
            Constant { spans: Vec::new(), value: if is_step_of_an_imp { old } else { value }, step, is_step_of_an_imp };
        self.draw(&constant, &[], random) * if old < 0 && !is_step_of_an_imp { -1 } else { 1 }
    }

    /// A good one, mostly of a modulus that lets it pass over a loop of four lines.
    pub fn any_step(&self, random: &mut Random) -> i64 {
        let modulus = self.other_modulus(random).max(self.other_modulus(random));
        self.good_step(modulus, 1, random).unwrap_or(1)
    }

    /// A quickscan's decoder rests on two constants that are each other's inverse, give or take 1. They must stay so.
    fn partner<'a>(&self, constant: &Constant, value: i64, constants: &'a [Constant]) -> Option<(&'a Constant, i64)> {
        let size = self.size;
        let is_large = |constant: &Constant| size >= 800 && constant.value > 40;
        let others =
            constants.iter().filter(|other| other.spans != constant.spans && is_large(other) && is_large(constant));
        others.flat_map(|other| [(0, 0), (0, -1), (-1, 0), (0, 1), (1, 0)].map(|shifts| (other, shifts))).find_map(
            |(other, (own, its))| {
                ((constant.value % size + own) * (other.value % size + its) % size == 1).then_some(())?;
                Some((other, steps::inverse(value + own, size as u32).map_or(other.value, |inverse| inverse - its)))
            },
        )
    }

    fn draw(&self, constant: &Constant, constants: &[Constant], random: &mut Random) -> i64 {
        let (size, old) = (self.size, constant.value.rem_euclid(self.size));
        let rings = Vec::from_iter(steps::imp_rings(size as u32).map(|(_, step)| step).take(6));
        let good = match constant.step {
            _ if constant.is_step_of_an_imp && (rings.contains(&old) || random.chance(60)) => {
                random.pick(&rings).copied()
            }
            Some((times, modulus)) if random.chance(55) => self.good_step(modulus, times, random),
            Some((times, _)) if random.chance(60) => {
                let modulus = self.other_modulus(random);
                self.good_step(modulus, times, random)
            }
            _ => None,
        };
        let modulus = i64::from(greatest_common_divisor(old as u32, size as u32));
        // It keeps an offset on the cells that a loop with a usual modulus passes.
        let period = i64::from(greatest_common_divisor(40, size as u32));
        let is_small = old < size / 100;
        let value = good.unwrap_or_else(|| match random.below(100) {
            ..10 => old + random.between(-3, 3),
            10..20 if !is_small => old + modulus.min(period) * random.between(-8, 8),
            10..32 => old * random.between(50, 160) / 100,
            32..80 if is_small => random.between(old / 3, 3 * old + 2),
            32..47 => old % period + period * random.between(0, size / period),
            47..62 => modulus * random.between(1, size / modulus),
            62..65 => random.pick(&rings).map_or(old, |step| step * random.between(1, 2)),
            65..68 => random
                .pick(constants)
                .and_then(|other| steps::inverse(other.value - random.between(0, 1), size as u32))
                .map_or(old, |inverse| inverse + random.between(0, 1)),
            _ => random.between(1, size - 1),
        });
        // A count may be more than the core size, but it is taken modulo that like any number.
        value.rem_euclid(size)
    }

    fn other_modulus(&self, random: &mut Random) -> u32 {
        let moduli = Vec::from_iter(
            [1, 2, 3, 4, 4, 5, 5, 6, 7, 8, 8, 10, 16, 20].into_iter().filter(|modulus| self.size % modulus == 0),
        );
        random.pick(&moduli).map_or(1, |modulus| *modulus as u32)
    }

    /// The very best are drawn most often.
    fn good_step(&self, modulus: u32, times: u32, random: &mut Random) -> Option<i64> {
        let mut known = self.best_steps.lock().unwrap_or_else(PoisonError::into_inner);
        let best = known.entry((modulus, times)).or_insert_with(|| steps::best(modulus, times, self.size as u32));
        let among = random.below(best.len() as u64 + 1) as usize;
        random.pick(&best[..among]).map(|step| (*step).into())
    }
}
