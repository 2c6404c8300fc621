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
    /// The last earlier instruction that wrote any part of the fatal cell.
    pub last_write: Option<Writer>,
    /// The last that replaced the whole cell.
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
    let mut round = Match::new(settings, vec![warrior.clone()], Seed::Time(0))?.round(1);
    let length = warrior.code.len() as u32;
    let history = |address| History { origin: (address < length).then_some(address), write: None, overwrite: None };
    let cells: Vec<_> = (0..settings.core_size).map(history).collect();
    let running = (Writer { address: 0, origin: None, cycle: 0 }, Instruction::EMPTY, cells[0]);
    let mut witness = Witness { length, cells, running, last_address_in_code: None, death: None };
    round.finish(&mut witness);
    Ok(SoloRun { round, death: witness.death })
}

#[derive(Clone, Copy)]
struct History {
    origin: Option<u32>,
    write: Option<Writer>,
    overwrite: Option<Writer>,
}

struct Witness {
    length: u32,
    cells: Vec<History>,
    /// The running instruction, and its cell's history from before it could write to itself.
    running: (Writer, Instruction, History),
    last_address_in_code: Option<u32>,
    death: Option<Death>,
}

impl Observer for Witness {
    fn execute(&mut self, _: usize, address: u32, instruction: Instruction) {
        let history = self.cells[address as usize];
        let writer = Writer { address, origin: history.origin, cycle: self.running.0.cycle + 1 };
        self.running = (writer, instruction, history);
        if address < self.length {
            self.last_address_in_code = Some(address);
        }
    }

    fn write(&mut self, _: usize, address: u32, how: Write, _: Instruction, _: Instruction) {
        let write = Some(self.running.0);
        self.cells[address as usize] = match how {
            Write::Copy { from } => History { origin: self.cells[from as usize].origin, write, overwrite: write },
            _ => History { write, ..self.cells[address as usize] },
        };
    }

    fn death(&mut self, _: usize, address: u32, cause: DeathCause, processes_left: usize) {
        if processes_left == 0 {
            let (_, instruction, History { write: last_write, overwrite: last_overwrite, .. }) = self.running;
            let last_address_in_code = self.last_address_in_code;
            self.death = Some(Death { address, cause, instruction, last_write, last_overwrite, last_address_in_code });
        }
    }
}
