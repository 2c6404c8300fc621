//! The registers' jobs, and the smallest pieces of code.

use dynasmrt::x64::{Rq, X64Relocation};
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use crate::fast::cell::Cell;
use crate::fast::native::plan::Plan;
use crate::{Field, Settings};

pub(super) type Assembler = VecAssembler<X64Relocation>;
pub(super) type Register = Rq;

// Registers that the code names directly:
//   rdi  the end of core, from which all addresses count down
//   rax  scratch
//   rdx  a pointer's new value, and the remainder of a division
//   rsi, r9, r10  left to `Turns`
// On the stack, from the top: the slot at which to stop, the core size less one, the frame.

/// For each side: where its next process is, and that cell's leaf. They are fetched a step early, so that a
/// mispredicted choice of word is found out at once.
pub(super) const PC: [Register; 2] = [Rq::R11, Rq::RBX];
pub(super) const LEAF: [Register; 2] = [Rq::R12, Rq::R13];
pub(super) const SCRATCH: Register = Rq::RAX;
pub(super) const RDX: Register = Rq::RDX;

/// How warriors keep their processes and take turns.
pub(super) trait Turns {
    /// Writes to the end of the side's queue, or so many `places` after it, and leaves the count as it is.
    fn enqueue(&self, emitter: &mut Emitter<'_>, side: usize, places: i8, address: Register);
    /// Counts one more process, if the side may have it.
    fn count_split(&self, emitter: &mut Emitter<'_>, side: usize);
    /// Leaves the function if that was the side's last process.
    fn count_death(&self, emitter: &mut Emitter<'_>, side: usize);
    /// Ends the side's step, and goes on to the other side's.
    fn next_step(&self, emitter: &mut Emitter<'_>, side: usize);
}

pub(super) struct Assembly {
    pub bytes: Vec<u8>,
    /// The places in `bytes` that must point to other places in it.
    pub pointers: Vec<(usize, usize)>,
    pub entries: Vec<usize>,
}

type Aside<'a> = Box<dyn FnOnce(&mut Emitter<'a>) + 'a>;

pub(super) struct Emitter<'a> {
    pub assembler: Assembler,
    pub plan: &'a Plan,
    pub turns: &'a dyn Turns,
    pub size: i32,
    pub max_processes: i32,
    pub pointers: Vec<(usize, usize)>,
    asides: Vec<Aside<'a>>,
}

impl<'a> Emitter<'a> {
    pub fn new(assembler: Assembler, settings: &Settings, plan: &'a Plan, turns: &'a dyn Turns) -> Self {
        let (size, max_processes) = (settings.core_size.cast_signed(), settings.max_processes.cast_signed());
        Self { assembler, plan, turns, size, max_processes, pointers: Vec::new(), asides: Vec::new() }
    }

    pub fn finish(self, entries: Vec<usize>) -> Assembly {
        let bytes = self.assembler.finalize().expect("every label is placed once");
        Assembly { bytes, pointers: self.pointers, entries }
    }

    /// Leaves the frame in `rsi`.
    pub fn begin_function(&mut self) {
        emit!(self; push rbx; push rbp; push r12; push r13; push r14; push r15; push rsi; push self.size - 1; push rdx);
    }

    pub fn end_function(&mut self) {
        emit!(self; add rsp, BYTE 24; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx; ret);
    }

    /// Returns the place.
    pub fn place(&mut self, label: DynamicLabel) -> usize {
        emit!(self; =>label);
        self.assembler.offset().0
    }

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
}
