use crate::lineage::{Lineage, Stamp};
use crate::{DeathCause, Instruction, Match, MatchError, Observer, Round, Seed, Settings, Warrior, Write};

/// How a warrior fared alone, loaded at address 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoloRun {
    /// The last state: the core, and warrior 0's processes and cycles.
    pub round: Round,
    pub death: Option<Death>,
}

/// The end of the last process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Death {
    pub address: u32,
    pub cause: DeathCause,
    /// As it was before it ran.
    pub instruction: Instruction,
    /// The last earlier instruction that changed any part of the fatal cell.
    pub last_write: Option<Writer>,
    /// The last that replaced the whole cell with another.
    pub last_overwrite: Option<Writer>,
    /// The last address inside the loaded code that any process ran, which may be `address`.
    pub last_address_in_code: Option<u32>,
}

/// An instruction that wrote a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Writer {
    pub address: u32,
    /// Which instruction of the warrior's code this is, or is a copy of.
    pub origin: Option<u32>,
    /// From 1.
    pub cycle: u64,
}

/// Runs a warrior with no opponent until it dies or has had `settings.cycles` turns.
pub fn run_alone(settings: Settings, warrior: &Warrior) -> Result<SoloRun, MatchError> {
    Ok(finish_alone(Match::new(settings, vec![warrior.clone()], Seed::Time(0))?.round(1), warrior.code.len()))
}

/// As [`run_alone`], from a round that has not begun. `length` is that of the warrior's code.
pub fn finish_alone(mut round: Round, length: usize) -> SoloRun {
    let (length, lineage) = (length as u32, Lineage::new(&round, [length]));
    let mut witness = Witness { length, lineage, running: Instruction::EMPTY, last_address_in_code: None, death: None };
    round.finish(&mut witness);
    SoloRun { round, death: witness.death }
}

struct Witness {
    length: u32,
    lineage: Lineage,
    running: Instruction,
    last_address_in_code: Option<u32>,
    death: Option<Death>,
}

impl Observer for Witness {
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        self.lineage.execute(warrior, address, instruction);
        self.running = instruction;
        if address < self.length {
            self.last_address_in_code = Some(address);
        }
    }

    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        self.lineage.write(warrior, address, how, before, after);
    }

    fn death(&mut self, _: usize, address: u32, cause: DeathCause, processes_left: usize) {
        if processes_left == 0 {
            let (_, record) = self.lineage.running();
            let (last_write, last_overwrite) = (writer(record.changed), writer(record.placed));
            let (instruction, last_address_in_code) = (self.running, self.last_address_in_code);
            self.death = Some(Death { address, cause, instruction, last_write, last_overwrite, last_address_in_code });
        }
    }
}

fn writer(stamp: Stamp) -> Option<Writer> {
    let origin = stamp.origin.get().map(|index| index as u32);
    stamp.is_step().then_some(Writer { address: stamp.address, origin, cycle: stamp.cycle.into() })
}
