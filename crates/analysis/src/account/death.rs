use corelab_mars::lineage::{Lineage, Record, Stamp};
use corelab_mars::{DeathCause, Instruction, Mode};

/// A process's last instruction, as things stood before it ran.
#[derive(Clone, Copy, Debug)]
pub struct Death {
    pub at: Stamp,
    pub instruction: Instruction,
    pub record: Record,
    /// The step that sent the process there.
    pub previous: Stamp,
    /// For a division by zero, the cell that held the zero and its last change.
    pub divisor: Option<(usize, Stamp)>,
}

impl Death {
    /// Of the step that is running. `reads` starts with the cells that it has read, in order.
    pub(crate) fn new(
        lineage: &Lineage,
        instruction: Instruction,
        cause: DeathCause,
        previous: Stamp,
        reads: impl AsRef<[usize]>,
    ) -> Self {
        let (at, record) = lineage.running();
        let divisor = (cause == DeathCause::DivisionByZero).then(|| {
            // The A operand is read first, after its pointer if it has one.
            let cell = match instruction.a.mode {
                Mode::Immediate => at.address as usize,
                Mode::Direct => reads.as_ref()[0],
                _ => reads.as_ref()[1],
            };
            (cell, if cell == at.address as usize { record } else { lineage.cells()[cell] }.changed)
        });
        Self { at, instruction, record, previous, divisor }
    }

    /// The zero, unless the division itself is another warrior's bomb.
    pub fn fatal_divisor(&self) -> Option<(usize, Stamp)> {
        let recast = self.record.recast;
        self.divisor.filter(|_| !recast.is_step() || recast.warrior == self.at.warrior)
    }

    /// The write that made the cell deadly. It is no step if the cell always was.
    pub fn fatal_write(&self) -> Stamp {
        self.fatal_divisor().map_or(self.record.recast, |(_, changed)| changed)
    }

    /// That write, if the warrior made it itself.
    pub fn own_fatal_write(&self) -> Option<Stamp> {
        Some(self.fatal_write()).filter(|write| write.is_step() && write.warrior == self.at.warrior)
    }
}
