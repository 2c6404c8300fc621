//! Code that finds an operand's cell, as `resolve` does in the semantics.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::emitter::{Emitter, RDX, Register};
use crate::word::{changes_pointer, pointer_field};
use crate::{Field, Mode};

/// A known field within this distance of zero is added with no thought of wrapping, once [`Emitter::unless_clear_of_ends`]
/// has ruled that out.
const NEAR: i32 = 100;

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub mode: Mode,
    pub field: Field,
    /// The field's value if it is known, as the shorter way round core.
    pub known: Option<i32>,
    /// The registers for the cell that the field points at, and for the cell that is meant in the end.
    pub pointer: Register,
    pub address: Register,
}

impl Operand {
    pub fn is_the_running_cell(&self) -> bool {
        self.mode == Mode::Immediate || self.mode == Mode::Direct && self.known == Some(0)
    }

    pub fn increments(&self) -> bool {
        matches!(self.mode, Mode::APostincrement | Mode::BPostincrement)
    }

    fn field_register(&self) -> Register {
        if self.mode == Mode::Direct { self.address } else { self.pointer }
    }
}

impl Emitter<'_> {
    pub fn unless_clear_of_ends(&mut self, pc: Register, operands: [Operand; 2], otherwise: DynamicLabel) {
        let near = operands.into_iter().filter_map(|operand| operand.known).filter(|offset| offset.abs() <= NEAR);
        if let Some(lowest) = near.clone().min().filter(|&offset| offset < 0) {
            emit!(self; cmp Rq(pc), -self.size - lowest; jl =>otherwise);
        }
        if let Some(highest) = near.max().filter(|&offset| offset > 0) {
            emit!(self; cmp Rq(pc), -highest; jge =>otherwise);
        }
    }

    /// Must come for both operands before either is resolved, since resolving can change the fields.
    pub fn read_operand(&mut self, pc: Register, operand: Operand) {
        if operand.mode != Mode::Immediate && operand.known.is_none() {
            self.load_field(operand.field_register(), pc, operand.field);
        }
    }

    /// For an operand whose cell is not used.
    pub fn change_pointer(&mut self, pc: Register, operand: Operand) {
        if changes_pointer(operand.mode) {
            let pointer = self.first_hop(pc, operand);
            if operand.increments() {
                self.load_field(RDX, pointer, pointer_field(operand.mode));
                emit!(self; inc edx);
                self.store_incremented(pointer, pointer_field(operand.mode));
            } else {
                self.decrement(RDX, pointer, pointer_field(operand.mode));
            }
        }
    }

    /// Returns the register with the operand's address. `copy` loads what the instruction needs from there, and may
    /// overwrite that register.
    pub fn resolve(&mut self, pc: Register, operand: Operand, copy: impl FnOnce(&mut Self, Register)) -> Register {
        let Operand { mode, address, .. } = operand;
        if matches!(mode, Mode::Immediate | Mode::Direct) {
            let address = if mode == Mode::Immediate { pc } else { self.first_hop(pc, operand) };
            copy(self, address);
            return address;
        }
        let (pointer, field) = (self.first_hop(pc, operand), pointer_field(mode));
        if changes_pointer(mode) && !operand.increments() {
            self.decrement(address, pointer, field);
        } else {
            self.load_field(address, pointer, field);
        }
        if operand.increments() {
            emit!(self; lea edx, [BYTE Rq(address) + 1]);
        }
        self.follow(address, pointer);
        copy(self, address);
        if operand.increments() {
            self.store_incremented(pointer, field);
        }
        address
    }

    /// Returns the register with the address that the operand's own field points at.
    fn first_hop(&mut self, pc: Register, operand: Operand) -> Register {
        let result = operand.field_register();
        match operand.known {
            None => self.follow(result, pc),
            Some(0) => return pc,
            Some(offset) if offset.abs() <= NEAR => emit!(self; lea Rq(result), [BYTE Rq(pc) + offset as i8]),
            Some(offset) => {
                let offset = offset.rem_euclid(self.size);
                emit!(self
                    ; lea Rq(result), [Rq(pc) + offset]
                    ; lea rax, [Rq(pc) + (offset - self.size)]
                    ; cmp Rq(pc), -offset
                    ; cmovge Rq(result), rax
                );
            }
        }
        result
    }

    /// Stores `edx`, which may have reached the core size.
    fn store_incremented(&mut self, pointer: Register, field: Field) {
        emit!(self; xor eax, eax; cmp edx, self.size; cmove edx, eax);
        self.store_field(pointer, field, RDX);
    }
}
