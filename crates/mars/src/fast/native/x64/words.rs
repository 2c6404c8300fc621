//! Code for one word, which does what `execute` does in the semantics.

use dynasmrt::x64::Rq;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::emitter::{Emitter, LEAF, PC, RDX, Register, SCRATCH};
use super::operands::Operand;
use crate::fast::native::plan::{Case, Guess};
use crate::semantics::field_pairs;
use crate::word::{Word, changes_pointer};
use crate::{Field, Mode, Modifier, Opcode, signed};

/// The copies of the A operand's fields, or in the first of its whole cell. The second replaces its address.
const A_VALUES: [Register; 2] = [Rq::R14, Rq::RCX];

/// One side's step, with what is known of its instruction.
#[derive(Clone, Copy)]
struct Step {
    side: usize,
    word: Word,
    a: Operand,
    b: Operand,
    /// Whether the first of `A_VALUES` holds the running cell.
    has_own_cell: bool,
}

/// A field of the A operand and the field of the B operand that it meets.
#[derive(Clone, Copy)]
struct Pair {
    from: Field,
    to: Field,
    a: Register,
    b: Register,
}

impl Step {
    fn new(side: usize, case: &Case) -> Self {
        let a = Operand { mode: case.word.a_mode, field: Field::A, known: None, pointer: Rq::R8, address: Rq::RCX };
        let b = Operand { mode: case.word.b_mode, field: Field::B, known: None, pointer: Rq::RBP, address: Rq::R15 };
        Self { side, word: case.word, a, b, has_own_cell: false }
    }

    fn knowing(mut self, [a, b]: [Option<i32>; 2]) -> Self {
        self.a.known = a.filter(|_| self.a.mode != Mode::Immediate);
        self.b.known = b.filter(|_| self.b.mode != Mode::Immediate);
        // `*0` points through the instruction's own A-field, as in many imps.
        if self.b.mode == Mode::AIndirect && b == Some(0) && a.is_some() && !changes_pointer(self.a.mode) {
            (self.b.mode, self.b.known) = (Mode::Direct, a);
        }
        self
    }

    /// By the time that B's fields are copied, A's pointer and the side's leaf have done their work.
    fn pairs(&self) -> Vec<Pair> {
        let (first, second) = field_pairs(self.word.modifier);
        let registers = A_VALUES.into_iter().zip([self.a.pointer, LEAF[self.side]]);
        [first].into_iter().chain(second).zip(registers).map(|((from, to), (a, b))| Pair { from, to, a, b }).collect()
    }

    fn takes_whole_cells(&self) -> bool {
        self.word.modifier == Modifier::I
    }
}

impl<'a> Emitter<'a> {
    pub fn case(&mut self, side: usize, case: &Case) {
        let (step, pc) = (Step::new(side, case), PC[side]);
        let Some(guess) = case.guess else { return self.step(step) };
        let wrong = self.aside(move |emitter| emitter.step(step));
        match guess {
            Guess::Cell(cell) => {
                let bits = u64::from(self.plan.label(cell)).cast_signed();
                emit!(self; mov Rq(A_VALUES[0]), QWORD bits; cmp Rq(A_VALUES[0]), [rdi + Rq(pc) * 8]; jne =>wrong);
            }
            Guess::Fields(fields) => {
                for (field, value) in [Field::A, Field::B].into_iter().zip(fields) {
                    if let Some(value) = value {
                        self.load_field(SCRATCH, pc, field);
                        emit!(self; cmp eax, value.cast_signed(); jne =>wrong);
                    }
                }
            }
        }
        let known = guess.fields().map(|value| Some(signed(value?, self.size.cast_unsigned()) as i32));
        let step = Step { has_own_cell: matches!(guess, Guess::Cell(_)), ..step.knowing(known) };
        self.unless_clear_of_ends(pc, [step.a, step.b], wrong);
        self.step(step);
    }

    fn step(&mut self, step: Step) {
        use Opcode::*;
        let Step { side, a, b, .. } = step;
        let pc = PC[side];
        self.read_operand(pc, a);
        self.read_operand(pc, b);
        match step.word.opcode {
            Dat | Nop => {
                self.change_pointer(pc, a);
                self.change_pointer(pc, b);
                if step.word.opcode == Dat { self.turns.count_death(self, side) } else { self.advance(side, 1) }
            }
            Jmp | Spl => {
                let target = self.resolve(pc, a, |_, _| ());
                self.change_pointer(pc, b);
                if step.word.opcode == Jmp {
                    self.turns.enqueue(self, side, 0, target)
                } else {
                    self.split(side, target)
                }
            }
            Jmz | Jmn | Djn => self.conditional_jump(step),
            Mov => self.copy(step),
            Cmp | Seq | Sne | Slt => self.skip(step),
            Add | Sub | Mul | Div | Mod => self.arithmetic(step),
            Ldp | Stp => unreachable!("a plan leaves P-space to the interpreter"),
        }
        self.turns.next_step(self, side);
    }

    /// May queue an address past the end of core.
    fn advance(&mut self, side: usize, cells: i8) {
        emit!(self; add Rd(PC[side]), BYTE cells);
        self.turns.enqueue(self, side, 0, PC[side]);
    }

    /// The new process is always written, and counted only if there is room.
    fn split(&mut self, side: usize, target: Register) {
        self.turns.enqueue(self, side, 1, target);
        self.advance(side, 1);
        self.turns.count_split(self, side);
    }

    /// A label for another end to the step.
    fn other_end(&mut self, step: Step, code: impl FnOnce(&mut Self) + 'a) -> DynamicLabel {
        self.aside(move |emitter| {
            code(emitter);
            emitter.turns.next_step(emitter, step.side);
        })
    }

    fn copy_a(&mut self, step: Step) {
        self.resolve(PC[step.side], step.a, |emitter, address| {
            if !step.takes_whole_cells() {
                step.pairs().iter().for_each(|pair| emitter.load_field(pair.a, address, pair.from));
            } else if !(step.has_own_cell && step.a.is_the_running_cell()) {
                emit!(emitter; mov Rq(A_VALUES[0]), [rdi + Rq(address) * 8]);
            }
        });
    }

    /// Returns the register with the address.
    fn copy_b(&mut self, step: Step) -> Register {
        self.resolve(PC[step.side], step.b, |emitter, address| {
            if step.takes_whole_cells() {
                emit!(emitter; mov Rq(step.pairs()[0].b), [rdi + Rq(address) * 8]);
            } else {
                step.pairs().iter().for_each(|pair| emitter.load_field(pair.b, address, pair.to));
            }
        })
    }

    fn copy(&mut self, step: Step) {
        self.copy_a(step);
        let target = self.resolve(PC[step.side], step.b, |_, _| ());
        if step.takes_whole_cells() {
            let other = 1 - step.side;
            emit!(self; mov [rdi + Rq(target) * 8], Rq(A_VALUES[0]));
            // No other instruction can outdate a leaf that is already fetched.
            self.detour(
                |emitter, again| emit!(emitter; cmp Rd(target), Rd(PC[other]); je =>again),
                move |emitter| emitter.load_leaf(other),
            );
        } else {
            step.pairs().iter().for_each(|pair| self.store_field(target, pair.to, pair.a));
        }
        self.advance(step.side, 1);
    }

    fn conditional_jump(&mut self, step: Step) {
        let (Step { side, .. }, opcode, pairs) = (step, step.word.opcode, step.pairs());
        let target = self.resolve(PC[side], step.a, |_, _| ());
        if opcode != Opcode::Djn {
            self.copy_b(step);
        } else if step.b.increments() {
            // The test is on the copy, and the increment may since have changed the cell.
            let counter = self.copy_b(step);
            for pair in &pairs {
                self.decrement(RDX, counter, pair.to);
                emit!(self; dec Rd(pair.b));
            }
        } else {
            let counter = self.resolve(PC[side], step.b, |_, _| ());
            pairs.iter().for_each(|pair| self.decrement(pair.b, counter, pair.to));
        }
        match pairs[..] {
            [first, second] => emit!(self; or Rd(first.b), Rd(second.b)),
            _ if opcode == Opcode::Djn => {}
            _ => emit!(self; test Rd(pairs[0].b), Rd(pairs[0].b)),
        }
        let stays = self.other_end(step, move |emitter| emitter.advance(side, 1));
        if opcode == Opcode::Jmz {
            emit!(self; jnz =>stays)
        } else {
            emit!(self; jz =>stays)
        }
        self.turns.enqueue(self, side, 0, target);
    }

    fn skip(&mut self, step: Step) {
        let (Step { side, .. }, opcode, pairs) = (step, step.word.opcode, step.pairs());
        self.copy_a(step);
        self.copy_b(step);
        let (if_holds, if_fails) = if opcode == Opcode::Sne { (1, 2) } else { (2, 1) };
        let fails = self.other_end(step, move |emitter| emitter.advance(side, if_fails));
        for pair in &pairs[..if step.takes_whole_cells() { 1 } else { pairs.len() }] {
            emit!(self; cmp Rq(pair.a), Rq(pair.b));
            if opcode == Opcode::Slt { emit!(self; jae =>fails) } else { emit!(self; jne =>fails) }
        }
        self.advance(side, if_holds);
    }

    fn arithmetic(&mut self, step: Step) {
        let (Step { side, .. }, opcode, pairs) = (step, step.word.opcode, step.pairs());
        self.copy_a(step);
        let target = self.copy_b(step);
        for &Pair { to, a, b, .. } in &pairs {
            let done = self.assembler.new_dynamic_label();
            match opcode {
                Opcode::Add => emit!(self; add Rd(b), Rd(a); mov eax, Rd(b); sub eax, self.size; cmovc eax, Rd(b)),
                Opcode::Sub => emit!(self; sub Rd(b), Rd(a); lea eax, [Rq(b) + self.size]; cmovnc eax, Rd(b)),
                Opcode::Mul => emit!(self; mov eax, Rd(b); mul Rd(a); mov Rd(a), self.size; div Rd(a)),
                _ => emit!(self; test Rd(a), Rd(a); jz =>done; mov eax, Rd(b); xor edx, edx; div Rd(a)),
            }
            self.store_field(target, to, if matches!(opcode, Opcode::Mul | Opcode::Mod) { RDX } else { SCRATCH });
            emit!(self; =>done);
        }
        if matches!(opcode, Opcode::Div | Opcode::Mod) {
            let by_zero = self.other_end(step, move |emitter| emitter.turns.count_death(emitter, side));
            pairs.iter().for_each(|pair| emit!(self; test Rd(pair.a), Rd(pair.a); jz =>by_zero));
        }
        self.advance(side, 1);
    }
}
