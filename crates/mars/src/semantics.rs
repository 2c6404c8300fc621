//! What one instruction does. Every engine runs this code; they differ only in their [`Memory`].

use crate::{DeathCause, Field, Mode, Modifier, Opcode, Write};

/// An instruction without its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Word {
    pub opcode: Opcode,
    pub modifier: Modifier,
    pub a_mode: Mode,
    pub b_mode: Mode,
}

/// Core and P-space as the running warrior sees them. Addresses and values are always below `size()`.
pub(crate) trait Memory {
    /// A copy of a cell. Two are equal when the whole instructions are.
    type Cell: Copy + PartialEq;

    fn size(&self) -> u32;
    fn load(&self, address: u32) -> Self::Cell;
    fn field(cell: Self::Cell, field: Field) -> u32;
    fn store(&mut self, address: u32, cell: Self::Cell, from: u32);
    fn store_field(&mut self, address: u32, field: Field, value: u32, how: Write);
    fn load_pspace(&mut self, index: u32) -> u32;
    fn store_pspace(&mut self, index: u32, value: u32);
    fn note_read(&mut self, address: u32);
    /// Where the read limit moves an address, seen from `pc`.
    fn fold_read(&self, pc: u32, address: u32) -> u32;
    fn fold_write(&self, pc: u32, address: u32) -> u32;
}

/// What becomes of the process.
#[derive(Clone, Copy)]
pub(crate) enum Flow {
    Go(u32),
    Split { next: u32, target: u32 },
    Die(DeathCause),
}

struct Resolved<Cell> {
    read: u32,
    write: u32,
    copy: Cell,
}

/// Runs the instruction at `pc`, whose word is `word`.
#[inline]
pub(crate) fn execute<M: Memory>(memory: &mut M, word: Word, pc: u32) -> Flow {
    use Opcode::*;
    let Word { opcode, modifier, a_mode, b_mode } = word;
    let size = memory.size();
    let fetched = memory.load(pc);
    let uses_a = matches!(opcode, Mov | Add | Sub | Mul | Div | Mod | Cmp | Seq | Sne | Slt | Ldp | Stp);
    let uses_b = !matches!(opcode, Mov | Spl | Dat | Jmp | Nop | Ldp);
    let a = resolve(memory, pc, a_mode, M::field(fetched, Field::A), uses_a);
    let b = resolve(memory, pc, b_mode, M::field(fetched, Field::B), uses_b);
    let next = add(pc, 1, size);
    let jump_if = |condition: bool| Flow::Go(if condition { a.read } else { next });
    let skip_if = |condition: bool| Flow::Go(if condition { add(next, 1, size) } else { next });
    let values = |(from, to): (Field, Field)| (M::field(a.copy, from), M::field(b.copy, to));
    let (first, second) = field_pairs(modifier);
    let all = |test: fn((u32, u32)) -> bool| test(values(first)) && second.is_none_or(|pair| test(values(pair)));
    match opcode {
        Mov if modifier == Modifier::I => {
            memory.store(b.write, a.copy, a.read);
            Flow::Go(next)
        }
        Mov | Add | Sub | Mul | Div | Mod => {
            let mut alive = true;
            for pair in [Some(first), second].into_iter().flatten() {
                match calculate(opcode, values(pair), size) {
                    Some(value) => memory.store_field(b.write, pair.1, value, Write::Field(pair.1)),
                    None => alive = false,
                }
            }
            if alive { Flow::Go(next) } else { Flow::Die(DeathCause::DivisionByZero) }
        }
        Jmz => jump_if(all(|(_, b)| b == 0)),
        Jmn => jump_if(!all(|(_, b)| b == 0)),
        Djn => {
            for (_, field) in [Some(first), second].into_iter().flatten() {
                let value = subtract(M::field(memory.load(b.write), field), 1, size);
                memory.store_field(b.write, field, value, Write::Field(field));
            }
            jump_if(!all(|(_, b)| b == 1))
        }
        Cmp | Seq | Sne => {
            let equal = if modifier == Modifier::I { a.copy == b.copy } else { all(|(a, b)| a == b) };
            skip_if(equal != (opcode == Sne))
        }
        Slt => skip_if(all(|(a, b)| a < b)),
        Spl => Flow::Split { next, target: a.read },
        Dat => Flow::Die(DeathCause::Dat),
        Jmp => Flow::Go(a.read),
        Nop => Flow::Go(next),
        Ldp | Stp => {
            let pair = if second.is_some() { (Field::B, Field::B) } else { first };
            let (a_value, b_value) = values(pair);
            if opcode == Ldp {
                let value = memory.load_pspace(a_value);
                memory.store_field(b.write, pair.1, value, Write::Field(pair.1));
            } else {
                memory.store_pspace(b_value, a_value);
            }
            Flow::Go(next)
        }
    }
}

#[inline]
fn resolve<M: Memory>(memory: &mut M, pc: u32, mode: Mode, value: u32, is_used: bool) -> Resolved<M::Cell> {
    use Mode::*;
    if mode == Immediate {
        return Resolved { read: pc, write: pc, copy: memory.load(pc) };
    }
    let size = memory.size();
    let address = add(pc, value, size);
    let (mut read, mut write) = (memory.fold_read(pc, address), memory.fold_write(pc, address));
    let field = if matches!(mode, AIndirect | APredecrement | APostincrement) { Field::A } else { Field::B };
    let (pointer, mut offset) = (if matches!(mode, AIndirect | BIndirect) { read } else { write }, 0);
    if mode != Direct {
        memory.note_read(pointer);
        offset = M::field(memory.load(pointer), field);
        if matches!(mode, APredecrement | BPredecrement) {
            offset = subtract(offset, 1, size);
            memory.store_field(pointer, field, offset, Write::Pointer(field));
        }
        read = memory.fold_read(pc, add(pointer, offset, size));
        write = memory.fold_write(pc, add(write, offset, size));
    }
    if is_used {
        memory.note_read(read);
    }
    let copy = memory.load(read);
    if matches!(mode, APostincrement | BPostincrement) {
        memory.store_field(pointer, field, add(offset, 1, size), Write::Pointer(field));
    }
    Resolved { read, write, copy }
}

/// Which field of the A operand meets which field of the B operand.
#[inline]
fn field_pairs(modifier: Modifier) -> ((Field, Field), Option<(Field, Field)>) {
    use Field::{A, B};
    match modifier {
        Modifier::A => ((A, A), None),
        Modifier::B => ((B, B), None),
        Modifier::AB => ((A, B), None),
        Modifier::BA => ((B, A), None),
        Modifier::F | Modifier::I => ((A, A), Some((B, B))),
        Modifier::X => ((B, A), Some((A, B))),
    }
}

/// `None` for a division by zero.
#[inline]
fn calculate(opcode: Opcode, (a, b): (u32, u32), size: u32) -> Option<u32> {
    match opcode {
        Opcode::Add => Some(add(b, a, size)),
        Opcode::Sub => Some(subtract(b, a, size)),
        Opcode::Mul => Some((u64::from(a) * u64::from(b) % u64::from(size)) as u32),
        Opcode::Div => b.checked_div(a),
        Opcode::Mod => b.checked_rem(a),
        _ => Some(a),
    }
}

#[inline]
pub(crate) fn add(left: u32, right: u32, size: u32) -> u32 {
    let sum = left + right;
    if sum >= size { sum - size } else { sum }
}

#[inline]
fn subtract(left: u32, right: u32, size: u32) -> u32 {
    if left >= right { left - right } else { left + size - right }
}

/// Moves `address` into the window of `limit` cells round `pc`.
pub(crate) fn fold(pc: u32, address: u32, limit: u32, size: u32) -> u32 {
    let offset = subtract(address, pc, size) % limit;
    add(pc, if offset > limit / 2 { offset + size - limit } else { offset }, size)
}

/// The steps that remain of a round's shared budget after a warrior's last step, given those that
/// remained before it and the warriors that were alive.
pub(crate) fn steps_after_death(steps: u64, alive: usize) -> u64 {
    (steps - (steps - 1) / alive as u64).saturating_sub(2)
}
