//! The registers' jobs, and the smallest pieces of code.

use dynasmrt::x64::{Rq, X64Relocation};
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use crate::Field;
use crate::fast::cell::Cell;
use crate::fast::native::plan::Plan;

pub(super) type Register = Rq;

// Registers that the code names directly:
//   rdi  the end of core, from which all addresses count down
//   rsi  the slots of the turn under way
//   rax  scratch
//   rdx  a pointer's new value, and the remainder of a division
// On the stack, from the top: the turn at which to stop, the core size less one, the `Frame`.

/// For each side: where its next process is, that cell's leaf, and how many processes it has. The first two are
/// fetched a step early, so that a mispredicted choice of word is found out at once.
pub(super) const PC: [Register; 2] = [Rq::R11, Rq::RBX];
pub(super) const LEAF: [Register; 2] = [Rq::R12, Rq::R13];
pub(super) const PROCESSES: [Register; 2] = [Rq::R9, Rq::R10];
pub(super) const SCRATCH: Register = Rq::RAX;
pub(super) const RDX: Register = Rq::RDX;

type Aside<'a> = Box<dyn FnOnce(&mut Emitter<'a>) + 'a>;

pub(super) struct Emitter<'a> {
    pub assembler: VecAssembler<X64Relocation>,
    pub plan: &'a Plan,
    pub size: i32,
    pub max_processes: i32,
    /// For each side, the code of each leaf.
    pub leaves: [Vec<DynamicLabel>; 2],
    pub tables: [DynamicLabel; 2],
    /// For each side, the choice of word that rare code shares.
    pub choices: [DynamicLabel; 2],
    /// For each side, the way out when its step is next.
    pub exits: [DynamicLabel; 2],
    /// The ways out after each side's last process has died.
    pub deaths: [DynamicLabel; 2],
    pub asides: Vec<Aside<'a>>,
}

impl<'a> Emitter<'a> {
    /// A label for code that is rarely run, which is put out of the way.
    pub fn aside(&mut self, code: impl FnOnce(&mut Self) + 'a) -> DynamicLabel {
        let label = self.assembler.new_dynamic_label();
        self.asides.push(Box::new(move |emitter| {
            emit!(emitter; =>label);
            code(emitter);
        }));
        label
    }

    /// Like [`Self::aside`], for code that comes back. `branch` writes the jump to it.
    pub fn detour(&mut self, branch: impl FnOnce(&mut Self, DynamicLabel), code: impl FnOnce(&mut Self) + 'a) {
        let back = self.assembler.new_dynamic_label();
        let away = self.aside(move |emitter| {
            code(emitter);
            emit!(emitter; jmp =>back);
        });
        branch(self, away);
        emit!(self; =>back);
    }

    pub fn write_asides(&mut self) {
        while let Some(aside) = self.asides.pop() {
            aside(self);
        }
    }

    pub fn load_field(&mut self, value: Register, address: Register, field: Field) {
        emit!(self; movzx Rd(value), WORD [BYTE rdi + Rq(address) * 8 + (Cell::first_bit(field) / 8) as i8]);
    }

    pub fn store_field(&mut self, address: Register, field: Field, value: Register) {
        emit!(self; mov WORD [BYTE rdi + Rq(address) * 8 + (Cell::first_bit(field) / 8) as i8], Rw(value));
    }

    pub fn load_leaf(&mut self, side: usize) {
        emit!(self; movzx Rd(LEAF[side]), BYTE [BYTE rdi + Rq(PC[side]) * 8 + side as i8]);
    }

    /// Leaves the new value in `value`, and the zero flag set if that is zero.
    pub fn decrement(&mut self, value: Register, address: Register, field: Field) {
        self.load_field(value, address, field);
        emit!(self; sub Rd(value), BYTE 1; cmovc Rd(value), [rsp + 8]);
        self.store_field(address, field, value);
    }

    /// Turns the field in `offset` into the address that it means from `base`.
    pub fn follow(&mut self, offset: Register, base: Register) {
        emit!(self; add Rq(offset), Rq(base); lea rax, [Rq(offset) - self.size]; cmovc Rq(offset), rax);
    }

    /// Writes to the end of the side's queue, or so many `places` after it, and leaves the count as it is.
    pub fn enqueue(&mut self, side: usize, places: i8, address: Register) {
        emit!(self; mov [BYTE rsi + Rq(PROCESSES[side]) * 8 + 4 * side as i8 + 8 * places], Rd(address));
    }

    /// Fetches the side's process of this turn, or of a later one.
    pub fn fetch(&mut self, side: usize, turns_ahead: i8) {
        emit!(self; movsxd Rq(PC[side]), DWORD [BYTE rsi + 4 * side as i8 + 8 * turns_ahead]);
        self.load_leaf(side);
    }
}
