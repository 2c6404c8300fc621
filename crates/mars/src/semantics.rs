//! What one instruction does. Every engine runs this code; they differ only in their [`Memory`].
//!
//! Inlining is forced only in optimised builds: elsewhere it would make thousands of unreduced copies.

use std::hint::select_unpredictable;

use crate::word::{Word, changes_pointer, pointer_field};
use crate::{DeathCause, Field, Mode, Modifier, Opcode, Write};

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

/// Runs the instruction at `pc`, of which `fetched` is a copy. Given a constant `word`, an optimised
/// build reduces this to a few machine instructions.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn execute<M: Memory>(memory: &mut M, word: Word, pc: u32, fetched: M::Cell) -> Flow {
    use Opcode::*;
    let Word { opcode, modifier, a_mode, b_mode } = word;
    let size = memory.size();
    let uses_a = matches!(opcode, Mov | Add | Sub | Mul | Div | Mod | Cmp | Seq | Sne | Slt | Ldp | Stp);
    let uses_b = !matches!(opcode, Mov | Spl | Dat | Jmp | Nop | Ldp);
    let a = resolve(memory, pc, fetched, a_mode, M::field(fetched, Field::A), uses_a);
    // An immediate B operand sees what the A operand did to the running instruction.
    let current = if changes_pointer(a_mode) { memory.load(pc) } else { fetched };
    let b = resolve(memory, pc, current, b_mode, M::field(fetched, Field::B), uses_b);
    let next = increment(pc, size);
    let jump_if = |condition: bool| Flow::Go(if condition { a.read } else { next });
    let values = |(from, to): (Field, Field)| (M::field(a.copy, from), M::field(b.copy, to));
    let (first, second) = field_pairs(modifier);
    // A modifier of one field tests it twice, which the compiler folds.
    let ((a1, b1), (a2, b2)) = (values(first), values(second.unwrap_or(first)));
    match opcode {
        Mov if modifier == Modifier::I => {
            memory.store(b.write, a.copy, a.read);
            Flow::Go(next)
        }
        Mov | Add | Sub | Mul | Div | Mod => {
            let mut alive = store_result(memory, b.write, first.1, calculate(opcode, a1, b1, size));
            if let Some((_, field)) = second {
                alive &= store_result(memory, b.write, field, calculate(opcode, a2, b2, size));
            }
            if alive { Flow::Go(next) } else { Flow::Die(DeathCause::DivisionByZero) }
        }
        Jmz => jump_if(b1 | b2 == 0),
        Jmn => jump_if(b1 | b2 != 0),
        Djn => {
            decrement(memory, b.write, first.1, Write::Field(first.1));
            if let Some((_, field)) = second {
                decrement(memory, b.write, field, Write::Field(field));
            }
            jump_if(b1 != 1 || b2 != 1)
        }
        Cmp | Seq | Sne => {
            let equal = if modifier == Modifier::I { a.copy == b.copy } else { a1 == b1 && a2 == b2 };
            Flow::Go(if equal != (opcode == Sne) { increment(next, size) } else { next })
        }
        Slt => Flow::Go(if a1 < b1 && a2 < b2 { increment(next, size) } else { next }),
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

#[cfg_attr(not(debug_assertions), inline(always))]
fn resolve<M: Memory>(
    memory: &mut M,
    pc: u32,
    current: M::Cell,
    mode: Mode,
    value: u32,
    is_used: bool,
) -> Resolved<M::Cell> {
    use Mode::*;
    if mode == Immediate {
        return Resolved { read: pc, write: pc, copy: current };
    }
    let size = memory.size();
    let address = add(pc, value, size);
    let (mut read, mut write) = (memory.fold_read(pc, address), memory.fold_write(pc, address));
    let field = pointer_field(mode);
    let (pointer, mut offset) = (if changes_pointer(mode) { write } else { read }, 0);
    if mode != Direct {
        memory.note_read(pointer);
        offset = match mode {
            APredecrement | BPredecrement => decrement(memory, pointer, field, Write::Pointer(field)),
            _ => M::field(memory.load(pointer), field),
        };
        read = memory.fold_read(pc, add(pointer, offset, size));
        write = memory.fold_write(pc, add(write, offset, size));
    }
    if is_used {
        memory.note_read(read);
    }
    let copy = memory.load(read);
    if matches!(mode, APostincrement | BPostincrement) {
        memory.store_field(pointer, field, increment(offset, size), Write::Pointer(field));
    }
    Resolved { read, write, copy }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn decrement<M: Memory>(memory: &mut M, address: u32, field: Field, how: Write) -> u32 {
    let old = M::field(memory.load(address), field);
    let value = if old == 0 { memory.size() } else { old } - 1;
    memory.store_field(address, field, value, how);
    value
}

/// Returns whether there was a result.
#[cfg_attr(not(debug_assertions), inline(always))]
fn store_result<M: Memory>(memory: &mut M, address: u32, field: Field, result: Option<u32>) -> bool {
    if let Some(value) = result {
        memory.store_field(address, field, value, Write::Field(field));
    }
    result.is_some()
}

/// Which field of the A operand meets which field of the B operand.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn field_pairs(modifier: Modifier) -> ((Field, Field), Option<(Field, Field)>) {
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
#[cfg_attr(not(debug_assertions), inline(always))]
fn calculate(opcode: Opcode, a: u32, b: u32, size: u32) -> Option<u32> {
    match opcode {
        Opcode::Add => Some(add(b, a, size)),
        Opcode::Sub => Some(subtract(b, a, size)),
        Opcode::Mul => Some((u64::from(a) * u64::from(b) % u64::from(size)) as u32),
        Opcode::Div => b.checked_div(a),
        Opcode::Mod => b.checked_rem(a),
        _ => Some(a),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn add(left: u32, right: u32, size: u32) -> u32 {
    let sum = left + right;
    let wrapped = sum.wrapping_sub(size);
    select_unpredictable((wrapped as i32) < 0, sum, wrapped)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn increment(value: u32, size: u32) -> u32 {
    if value + 1 == size { 0 } else { value + 1 }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn subtract(left: u32, right: u32, size: u32) -> u32 {
    let (difference, is_negative) = left.overflowing_sub(right);
    select_unpredictable(is_negative, difference.wrapping_add(size), difference)
}

/// Moves `address` into the window of `limit` cells round `pc`.
pub(crate) fn fold(pc: u32, address: u32, limit: u32, size: u32) -> u32 {
    let offset = subtract(address, pc, size) % limit;
    add(pc, if offset > limit / 2 { offset + size - limit } else { offset }, size)
}

/// The steps that remain of a round's shared budget after a warrior's last step, given those that
/// remained before it and the warriors that were alive. None remain once it leaves no two to fight.
pub(crate) fn steps_after_death(steps: u64, alive: usize) -> u64 {
    if alive <= 2 { 0 } else { (steps - (steps - 1) / alive as u64).saturating_sub(2) }
}
