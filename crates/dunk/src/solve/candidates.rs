//! A set of instructions as bits, which a machine state splits into groups that act alike.

use crate::machine::{BASKET, Condition, Instruction, Register, Registers, State, Value};

/// Each destination and each condition has a row of bits, one for each value: the numbers 0 to 7,
/// then the seven readable registers.
const ROW: usize = 16;
const WHOLE_ROW: u16 = 0x7fff;
const PASS: u128 = 1 << (5 * ROW);
const INCREMENT: u128 = PASS << 1;
const DECREMENT: u128 = PASS << 2;
/// The test of GO, in the spare bit of the first row.
const ALWAYS: u64 = 1 << (ROW - 1);

/// The instructions that one line may still be. Any of the `tests` goes with any of the `targets`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Candidates {
    plain: u128,
    tests: u64,
    targets: u32,
}

impl Candidates {
    /// All that can stand on this line of a shortest program. Whatever is left out would do nothing,
    /// or fail, or do the same as something that is in.
    pub fn useful(line: usize, length: usize) -> Self {
        let values = || (0..ROW - 1).map(value_at);
        let is_last = line + 1 == length;
        let is_useful = |instruction: &Instruction| match *instruction {
            Instruction::Move(destination, Value::Register(source)) if destination == source => false,
            Instruction::Move(destination, Value::Register(source)) if destination.is_green() => source.is_data(),
            Instruction::Move(destination, _) => destination.is_green() || !is_last,
            Instruction::Increment | Instruction::Decrement => !is_last,
            Instruction::Branch(..) => instruction.always_jumps().is_none(),
            Instruction::Pass | Instruction::Go(_) => true,
        };
        let moves =
            Register::WRITABLE.into_iter().flat_map(|to| values().map(move |value| Instruction::Move(to, value)));
        let branches =
            Condition::ALL.into_iter().flat_map(|test| values().map(move |value| Instruction::Branch(test, 0, value)));
        let others = [Instruction::Pass, Instruction::Increment, Instruction::Decrement, Instruction::Go(0)];
        let all = moves.chain(branches).chain(others).filter(is_useful).map(Self::only);
        all.fold(Self::default(), |a, b| Self { plain: a.plain | b.plain, tests: a.tests | b.tests, targets: 0 })
            .with_any_target(line, length)
    }

    /// A jump's line must be below 32.
    pub fn only(instruction: Instruction) -> Self {
        let (plain, tests) = match instruction {
            Instruction::Move(destination, value) => (1 << (destination as usize * ROW + index_of(value)), 0),
            Instruction::Pass => (PASS, 0),
            Instruction::Increment => (INCREMENT, 0),
            Instruction::Decrement => (DECREMENT, 0),
            Instruction::Go(_) => (0, ALWAYS),
            Instruction::Branch(condition, _, value) => (0, 1 << (condition as usize * ROW + index_of(value))),
        };
        Self { plain, tests, targets: instruction.target().map_or(0, |line| 1 << line) }
    }

    /// Lets the jumps go to any other line but the next, or to the end.
    pub fn with_any_target(self, line: usize, length: usize) -> Self {
        Self { targets: ((2 << length) - 1) & !(0b11 << line), ..self }.tidied()
    }

    fn tidied(self) -> Self {
        if self.tests == 0 || self.targets == 0 { Self { tests: 0, targets: 0, ..self } } else { self }
    }

    /// One of them. The set must not be empty.
    pub fn first(self) -> Instruction {
        let (plain, test) = (self.plain.trailing_zeros() as usize, self.tests.trailing_zeros() as usize);
        let line = self.targets.trailing_zeros() as u8;
        match self.plain & self.plain.wrapping_neg() {
            0 if self.tests & ALWAYS != 0 => Instruction::Go(line),
            0 => Instruction::Branch(Condition::ALL[test / ROW], line, value_at(test % ROW)),
            PASS => Instruction::Pass,
            INCREMENT => Instruction::Increment,
            DECREMENT => Instruction::Decrement,
            _ => Instruction::Move(Register::WRITABLE[plain / ROW], value_at(plain % ROW)),
        }
    }

    pub const fn can_write(self, destination: Register) -> bool {
        self.plain & in_row(destination, WHOLE_ROW) != 0
    }

    pub const fn can_pass(self) -> bool {
        self.plain & PASS != 0
    }

    /// Each different thing that they can do in `state` short of a foul, with those that do it.
    pub fn split(self, state: State) -> Split {
        let registers = state.registers;
        let mut equal_to = [1, 2, 4, 8, 16, 32, 64, 128];
        for register in Register::READABLE {
            equal_to[usize::from(registers[register] & BASKET)] |= 1 << index_of(Value::Register(register));
        }
        let holding = |register| equal_to[usize::from(registers[register] & BASKET)];
        let mut passing_tests = 0;
        if self.tests != 0 {
            let below_d0 = equal_to.iter().take(registers[Register::D0].into()).fold(0, |all, row| all | row);
            let above_d0 = WHOLE_ROW & !below_d0 & !holding(Register::D0);
            let rows = [holding(Register::BB), holding(Register::D0), above_d0, below_d0];
            passing_tests = rows.iter().rev().fold(0, |all, row| all << ROW | u64::from(*row)) | ALWAYS;
        }
        let idle_moves =
            Register::WRITABLE.into_iter().fold(0, |all, register| all | in_row(register, holding(register)));
        let idle = Self { plain: self.plain & idle_moves, tests: self.tests & !passing_tests, ..self }.tidied();
        let active = Self { plain: self.plain & !idle_moves, tests: self.tests & passing_tests, ..self }.tidied();
        Split { state, equal_to, idle: (idle != Self::default()).then_some(idle), active }
    }
}

pub struct Split {
    state: State,
    /// For each number, the values that now equal it.
    equal_to: [u16; 8],
    /// Those that change nothing and go on to the next line.
    idle: Option<Candidates>,
    active: Candidates,
}

impl Iterator for Split {
    type Item = (Candidates, State);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let onward = State { line: self.state.line + 1, ..self.state };
        while self.active.plain != 0 {
            let instruction = self.active.first();
            let mut registers = self.state.registers;
            let is_fair = registers.execute(instruction).is_ok();
            let plain = self.active.plain & self.same_effect(instruction, registers);
            self.active.plain &= !plain;
            if is_fair {
                return Some((Candidates { plain, ..Candidates::default() }, State { registers, ..onward }));
            }
        }
        if self.active.targets != 0 {
            let line = self.active.targets.ilog2();
            self.active.targets &= !(1 << line);
            return Some((Candidates { targets: 1 << line, ..self.active }, State { line: line as u8, ..self.state }));
        }
        self.idle.take().map(|idle| (idle, onward))
    }
}

impl Split {
    /// The plain instructions that do just what this one did.
    #[inline]
    fn same_effect(&self, instruction: Instruction, after: Registers) -> u128 {
        let before = self.state.registers;
        let (destination, number) = match instruction {
            Instruction::Move(destination, value) => (destination, before.value(value)),
            Instruction::Increment | Instruction::Decrement => (Register::D0, after[Register::D0]),
            _ => return PASS,
        };
        let counting = match number.wrapping_sub(before[Register::D0]) & BASKET {
            1 if destination == Register::D0 => INCREMENT,
            7 if destination == Register::D0 => DECREMENT,
            _ => 0,
        };
        in_row(destination, self.equal_to[usize::from(number & BASKET)]) | counting
    }
}

const fn in_row(destination: Register, values: u16) -> u128 {
    (values as u128) << (destination as usize * ROW)
}

const fn index_of(value: Value) -> usize {
    match value {
        Value::Number(number) => number as usize,
        Value::Register(register) => 8 + register as usize,
    }
}

const fn value_at(index: usize) -> Value {
    if index < 8 { Value::Number(index as u8) } else { Value::Register(Register::ALL[index - 8]) }
}
