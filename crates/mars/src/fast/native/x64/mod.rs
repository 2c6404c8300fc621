//! Native code for x86-64, using only instructions that every such processor has.

/// Adds instructions to an `Emitter`.
macro_rules! emit {
    ($emitter:ident $($code:tt)*) => {
        dynasmrt::dynasm!($emitter.assembler; .arch x64 $($code)*)
    };
}

mod dispatch;
mod emitter;
mod operands;
mod words;

use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};

use super::MARGIN;
use super::plan::Plan;
use crate::Settings;
use crate::fast::cell::Cell;
use crate::fast::queues::Queues;

/// What the code is given. It updates all but `core_end` and `stop`.
#[repr(C)]
struct Frame {
    core_end: *mut Cell,
    /// Side 0's slot in the turn under way. Side 1's follows it.
    turn: *mut u32,
    /// The turn that is not to be played.
    stop: *mut u32,
    /// Whose step it is.
    side: u64,
    processes: [u64; 2],
}

pub(super) struct Code {
    memory: ExecutableBuffer,
    core_size: usize,
}

impl Code {
    pub fn new(settings: &Settings, plan: &Plan) -> Option<Self> {
        let (bytes, pointers) = dispatch::assemble(settings, plan);
        let mut memory = MutableBuffer::new(bytes.len()).ok()?;
        memory.set_len(bytes.len());
        memory.copy_from_slice(&bytes);
        let start = memory.as_ptr().addr();
        for (place, target) in pointers {
            memory[place..][..size_of::<usize>()].copy_from_slice(&(start + target).to_le_bytes());
        }
        Some(Self { memory: memory.make_exec().ok()?, core_size: settings.core_size as usize })
    }

    /// Plays until the head is at the even slot `stop`, a side has no process, or the next word has no code.
    pub fn run(&self, queues: &mut Queues, cells: &mut [Cell], stop: usize) {
        let processes = [0, 1].map(|side| queues.processes(side) as u64);
        assert!(cells.len() == self.core_size + MARGIN && stop > queues.head && stop.is_multiple_of(2));
        assert!((0..2).all(|side| processes[side] > 0 && queues.has_room_until(side, stop)));
        let slots = queues.slots.as_mut_ptr();
        let mut frame = Frame {
            core_end: cells.as_mut_ptr().wrapping_add(self.core_size),
            turn: slots.wrapping_add(queues.head & !1),
            stop: slots.wrapping_add(stop),
            side: queues.head as u64 % 2,
            processes,
        };
        // SAFETY: the memory starts with a function of this type. It keeps the invariant of `Access`, so it stays
        // within `cells`; every leaf there is from this code's plan; and the queues have room, as just checked.
        #[allow(unsafe_code)]
        unsafe {
            std::mem::transmute::<*const u8, extern "sysv64" fn(&mut Frame)>(self.memory.as_ptr())(&mut frame);
        }
        queues.head = (frame.turn.addr() - slots.addr()) / size_of::<u32>() + frame.side as usize;
        queues.tails = [0, 1].map(|side| queues.next_slot(side) + 2 * frame.processes[side] as usize);
    }
}
