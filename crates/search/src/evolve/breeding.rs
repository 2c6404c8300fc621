//! How a child differs from its parents.

use std::ops::Range;

use corelab_arena::Random;
use corelab_base::apply_edits;
use corelab_mars::{Instruction, Mode, Modifier, Opcode, Operand, Warrior};
use corelab_redcode::assemble::{default_modifier, hill_rules, takes_one_operand};
use corelab_redcode::{Hill, Options, assemble};

use super::genome::{Genome, Id, Line, Sum, Symbol};
use super::reading::read;
use super::writing::write;
use crate::edits::constants::Values;
use crate::parts::{self, Part};

pub(super) struct Breeder {
    pub hill: Hill,
    pub options: Options,
    pub values: Values,
    /// Ours, as a start for designs.
    pub opponents: Vec<Genome>,
    /// It may use code that a person wrote.
    pub has_parts: bool,
}

/// To a child, with its other parent.
type Change = fn(&Breeder, &mut Genome, &Genome, &mut Random) -> Option<()>;

/// Each with how often it is tried. The first two change only numbers.
const CHANGES: &[(u64, Change)] = &[
    (40, Breeder::change_number),
    (6, Breeder::change_numbers_of_a_piece),
    (12, Breeder::change_mode),
    (5, Breeder::change_modifier),
    (4, Breeder::change_opcode),
    (8, Breeder::change_operand),
    (4, Breeder::replace_line),
    (4, Breeder::insert_line),
    (3, Breeder::remove_line),
    (3, Breeder::move_line),
    (1, Breeder::move_start),
    (4, Breeder::take_constants),
    (6, Breeder::take_lines),
    (2, Breeder::add_part),
];

/// The more often, the likelier.
const OPCODES: &[Opcode] = {
    use Opcode::*;
    &[
        Mov, Mov, Mov, Mov, Mov, Mov, Mov, Mov, Mov, Mov, Mov, Mov, Spl, Spl, Spl, Spl, Spl, Spl, Djn, Djn, Djn, Djn,
        Jmp, Add, Dat, Jmz,
    ]
};

impl Breeder {
    pub fn new(options: Options, hill: Hill, has_parts: bool) -> Self {
        let breeder =
            Self { hill, options, values: Values::new(hill.settings.core_size), opponents: Vec::new(), has_parts };
        Self { opponents: if has_parts { super::designs::opponents(&breeder) } else { Vec::new() }, ..breeder }
    }

    pub fn longest(&self) -> usize {
        self.hill.settings.max_length as usize
    }

    pub fn allows(&self, warrior: &Warrior) -> bool {
        warrior.code.len() <= self.longest() && warrior.code.iter().all(|line| hill_rules::allows(self.hill, *line))
    }

    pub fn child(&self, mother: &Genome, father: &Genome, random: &mut Random) -> Genome {
        let (mut child, all) = (mother.clone(), CHANGES.iter().map(|(weight, _)| weight).sum());
        // In a long warrior most other changes are fatal, and those that are not would pass unnoticed beside a good one.
        let is_long = mother.lines.len() > 20;
        loop {
            let among = if is_long && random.chance(50) { CHANGES[0].0 + CHANGES[1].0 } else { all };
            let mut lot = random.below(among);
            let drawn = CHANGES.iter().find(|(weight, _)| lot.checked_sub(*weight).map(|rest| lot = rest).is_none());
            let is_changed = drawn.and_then(|(_, change)| change(self, &mut child, father, random)).is_some();
            if is_changed && !random.chance(if is_long { 10 } else { 40 }) {
                break;
            }
        }
        if self.hill.icws88 {
            for line in &mut child.lines {
                line.modifier = default_modifier(line.opcode, line.operands[0].0, line.operands[1].0);
            }
        }
        child.drop_unused_constants();
        child
    }

    /// The lines of a quickscan are left alone. They are many, and to spoil one costs too little for a test to notice.
    fn any_place(genome: &Genome, random: &mut Random) -> usize {
        let scan = Self::quickscan_of(genome);
        let place = random.below((genome.lines.len() - scan.len()).max(1) as u64) as usize;
        (if place < scan.start { place } else { place + scan.len() }).min(genome.lines.len() - 1)
    }

    fn quickscan_of(genome: &Genome) -> Range<usize> {
        /// Its decoder and its attack follow its last comparison.
        const AFTER_A_SCAN: usize = 22;
        let compares_far_cells = |place: &usize| {
            let line = &genome.lines[*place];
            matches!(line.opcode, Opcode::Seq | Opcode::Sne | Opcode::Cmp)
                && line.operands.iter().all(|(mode, sum)| *mode == Mode::Direct && sum.terms.len() > 1)
        };
        match Vec::from_iter((0..genome.lines.len()).filter(compares_far_cells))[..] {
            [first, _, _, .., last] => first..genome.lines.len().min(last + AFTER_A_SCAN),
            _ => 0..0,
        }
    }

    /// Any cells that are spread evenly are as good as any others, so new values would only win by luck.
    fn aims_a_quickscan(genome: &Genome, constant: Id) -> bool {
        let first = genome.lines[Self::quickscan_of(genome)].first();
        first.is_some_and(|line| line.operands[1].1.symbols().any(|symbol| symbol == Symbol::Constant(constant)))
    }

    fn any_line<'a>(genome: &'a mut Genome, random: &mut Random) -> &'a mut Line {
        let place = Self::any_place(genome, random);
        &mut genome.lines[place]
    }

    fn other_number(&self, old: i64, is_step: bool, random: &mut Random) -> i64 {
        let size = i64::from(self.hill.settings.core_size);
        match size < 200 {
            true if random.chance(35) => old + random.between(-3, 3),
            true => random.between(0, size - 1),
            false => self.values.instead_of(old, is_step, random),
        }
    }

    /// A constant, or a number that stands alone.
    fn change_number(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        let operands = (0..child.lines.len()).flat_map(|place| [(place, 0), (place, 1)]);
        let is_alone = |sum: &Sum| sum.terms.is_empty() && (child.is_large(sum.number) || child.constants.is_empty());
        let alone = Vec::from_iter(operands.filter(|(place, field)| is_alone(&child.lines[*place].operands[*field].1)));
        let lot = random.below((child.constants.len() + alone.len()).max(1) as u64) as usize;
        if let Some(constant) = child.constants.get(lot) {
            (!Self::aims_a_quickscan(child, constant.id)).then_some(())?;
            let value = self.other_number(constant.value, constant.name.contains("step"), random);
            child.constants[lot].value = child.reduced(value);
            return Some(());
        }
        let &(place, field) = alone.get(lot - child.constants.len())?;
        let line = &child.lines[place];
        let value =
            self.other_number(line.operands[field].1.number, matches!(line.opcode, Opcode::Add | Opcode::Sub), random);
        child.lines[place].operands[field].1.number = child.reduced(value);
        Some(())
    }

    /// A paper's hops are only good together.
    fn change_numbers_of_a_piece(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        let name = random.pick(&child.constants)?.name.clone();
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        for index in 0..child.constants.len() {
            if child.constants[index].name.starts_with(stem)
                && !Self::aims_a_quickscan(child, child.constants[index].id)
            {
                let value = self.other_number(child.constants[index].value, stem.contains("step"), random);
                child.constants[index].value = child.reduced(value);
            }
        }
        Some(())
    }

    fn change_mode(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        Self::any_line(child, random).operands[random.below(2) as usize].0 = *random.pick(&Mode::ALL)?;
        Some(())
    }

    fn change_modifier(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        let line = Some(Self::any_line(child, random)).filter(|line| !takes_one_operand(line.opcode))?;
        line.modifier = *random.pick(&Modifier::ALL)?;
        Some(())
    }

    fn change_opcode(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        let line = Self::any_line(child, random);
        (line.opcode, line.modifier) = Self::draw_operation(random);
        line.label = None;
        Some(())
    }

    fn change_operand(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        let (place, field) = (Self::any_place(child, random), random.below(2) as usize);
        let (old, sum) = (child.lines[place].operands[field].1.clone(), self.draw_sum(child, place, random));
        child.lines[place].operands[field].1 = match random.below(10) {
            ..3 if old.terms.len() == 1 && matches!(old.terms[0].factors[..], [Symbol::Line(_)]) => {
                child.pointing(child.value(&old, place) + random.between(-2, 2), place)
            }
            _ => sum,
        };
        if random.chance(40) {
            child.lines[place].operands[field].0 = *random.pick(&Mode::ALL)?;
        }
        Some(())
    }

    fn replace_line(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        let place = Self::any_place(child, random);
        self.draw_line(child, place, random);
        Some(())
    }

    fn insert_line(&self, child: &mut Genome, father: &Genome, random: &mut Random) -> Option<()> {
        if child.lines.len() >= self.longest() {
            self.remove_line(child, father, random);
        }
        let (model, before) = (Self::any_place(child, random), child.clone());
        let place = model + random.below(2) as usize;
        child.insert(place, Self::blank_line(random));
        match random.chance(40) {
            true => {
                let Line { opcode, modifier, operands, .. } = before.lines[model].clone();
                child.lines[place] = Line { opcode, modifier, operands, ..child.lines[place].clone() };
            }
            false => self.draw_line(child, place, random),
        }
        Some(())
    }

    fn remove_line(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        child.remove(Self::any_place(child, random));
        Some(())
    }

    fn move_line(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        let from = Self::any_place(child, random);
        let to = from.checked_add_signed(random.between(-4, 4) as isize).filter(|to| *to < child.lines.len())?;
        let (start, line) = (child.lines[child.start].id, child.lines.remove(from));
        child.lines.insert(to, line);
        child.start = child.place_of(start).filter(|_| random.chance(70)).unwrap_or(child.start);
        Some(())
    }

    fn move_start(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        child.start = Self::any_place(child, random);
        Some(())
    }

    /// Those of one piece, whose names start alike.
    fn take_constants(&self, child: &mut Genome, father: &Genome, random: &mut Random) -> Option<()> {
        let shared = Vec::from_iter(
            father.constants.iter().filter(|it| child.constant(it.id).is_some_and(|own| own.value != it.value)),
        );
        let name = &random.pick(&shared)?.name;
        Self::inherit(child, father, name.split_inclusive('_').next()?);
        Some(())
    }

    /// Takes the values of the constants whose names start so.
    pub fn inherit(child: &mut Genome, father: &Genome, start: &str) {
        for constant in child.constants.iter_mut().filter(|constant| constant.name.starts_with(start)) {
            constant.value = father.constant(constant.id).map_or(constant.value, |other| other.value);
        }
    }

    /// In the place of their counterparts, if it has any.
    fn take_lines(&self, child: &mut Genome, father: &Genome, random: &mut Random) -> Option<()> {
        let from = Self::any_place(father, random);
        let count = (random.between(1, 8).min(random.between(1, 8)) as usize).min(father.lines.len() - from);
        let counterpart = child.place_of(father.lines[from].id);
        let place = counterpart.unwrap_or_else(|| {
            if random.chance(50) { from.min(child.lines.len()) } else { Self::any_place(child, random) }
        });
        if counterpart.is_none() && child.lines.len() + count <= self.longest() && random.chance(40) {
            (0..count).for_each(|_| child.insert(place, Self::blank_line(random)));
        }
        (place..child.lines.len())
            .zip(from..from + count)
            .for_each(|(place, from)| child.copy_line(place, father, from));
        Some(())
    }

    /// One of `improve`'s, or a quickscan of our designs.
    fn add_part(&self, child: &mut Genome, _: &Genome, random: &mut Random) -> Option<()> {
        (self.has_parts && child.lines.len() < self.longest()).then_some(())?;
        let has_a_scan = !Self::quickscan_of(child).is_empty();
        // A decoy is nothing but dead lines.
        let suits = |part: &&Part| part.id != "decoy" && !(has_a_scan && part.id == "quickscan");
        *child = match !has_a_scan && random.chance(20) {
            true => self.with_quickscan(child, random)?,
            false => {
                let (text, part) = (write(child, |_| None), random.pick(parts::ALL).filter(suits)?);
                let edits = part.edits(&assemble(&text, &self.options), None, random)?;
                let grown = read(&assemble(&apply_edits(&text, &edits), &self.options), child.family)?;
                Genome { credits: child.credits.clone(), ..grown }
            }
        };
        Some(())
    }

    pub fn blank_line(random: &mut Random) -> Line {
        let operands = [(); 2].map(|()| (Mode::Direct, Sum::default()));
        Line { id: random.bits(), label: None, opcode: Opcode::Dat, modifier: Modifier::F, operands }
    }

    /// One that the hill allows.
    pub fn draw_line(&self, genome: &mut Genome, place: usize, random: &mut Random) {
        let (opcode, modifier, modes) = loop {
            let (opcode, modifier) = Self::draw_operation(random);
            let [a, b] = [25, 5].map(|direct| Operand {
                mode: if random.chance(direct) { Mode::Direct } else { Mode::ALL[random.below(8) as usize] },
                value: 0,
            });
            let modifier = if self.hill.icws88 { default_modifier(opcode, a.mode, b.mode) } else { modifier };
            if hill_rules::allows(self.hill, Instruction { opcode, modifier, a, b }) {
                break (opcode, modifier, [a.mode, b.mode]);
            }
        };
        let operands = modes.map(|mode| (mode, self.draw_sum(genome, place, random)));
        genome.lines[place] = Line { id: genome.lines[place].id, label: None, opcode, modifier, operands };
    }

    fn draw_operation(random: &mut Random) -> (Opcode, Modifier) {
        let any = &Opcode::ALL[..Opcode::Ldp as usize];
        let among = if random.chance(12) { any } else { OPCODES };
        let opcode = among[random.below(among.len() as u64) as usize];
        let modifier = match opcode {
            Opcode::Dat | Opcode::Jmp | Opcode::Spl | Opcode::Nop => {
                default_modifier(opcode, Mode::Direct, Mode::Direct)
            }
            Opcode::Mov if random.chance(85) => Modifier::I,
            _ if random.chance(40) => Modifier::F,
            _ => Modifier::ALL[random.below(7) as usize],
        };
        (opcode, modifier)
    }

    /// A line nearby, or any cell.
    fn draw_sum(&self, genome: &Genome, place: usize, random: &mut Random) -> Sum {
        match random.chance(50) {
            true => genome.pointing(random.between(-3, 1) + random.between(-1, 3), place),
            false => Sum::number(genome.reduced(random.below(genome.core_size.into()) as i64)),
        }
    }
}
