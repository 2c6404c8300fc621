//! What `asm` and `run` say of a warrior, as data.

use std::collections::{BTreeMap, VecDeque};

use corelab_mars::Instruction;
use serde::Serialize;
use ts_rs::TS;

use crate::Solo;
use crate::matchup::Loaded;

#[derive(Clone, Debug, Serialize)]
pub struct Assembled<'a> {
    pub file: String,
    pub name: &'a str,
    pub author: &'a str,
    pub hill: &'static str,
    pub start: u32,
    pub pin: Option<i64>,
    pub code: Vec<String>,
}

impl<'a> Assembled<'a> {
    pub fn new(Loaded { file, assembly, warrior }: &'a Loaded) -> Self {
        Self {
            file: file.path.to_string_lossy().into(),
            name: assembly.name(),
            author: assembly.author(),
            hill: assembly.hill().name,
            start: warrior.start,
            pin: warrior.pin,
            code: warrior.code.iter().map(|instruction| instruction.display(assembly.core_size())).collect(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct RanAlone<'a> {
    pub hill: &'static str,
    pub alive: bool,
    pub cycles: u64,
    pub processes: &'a VecDeque<u32>,
    /// The cells in use, by address.
    pub core: BTreeMap<usize, String>,
    pub death: Option<Death>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[ts(rename = "PlaceOfDeath")]
pub struct Death {
    pub address: u32,
    pub line: Option<usize>,
    pub written_by_line: Option<usize>,
    pub written_at_cycle: Option<u64>,
}

impl Solo<'_> {
    pub fn used_cells(&self) -> impl Iterator<Item = (usize, &Instruction)> {
        self.run.round.core().iter().enumerate().filter(|(_, cell)| **cell != Instruction::EMPTY)
    }

    pub(crate) fn death(&self) -> Option<Death> {
        let writer = self.fatal_write();
        self.run.death.map(|death| Death {
            address: death.address,
            line: self.assembly.line_of(death.address as usize),
            written_by_line: writer.and_then(|writer| self.line_of(writer)),
            written_at_cycle: writer.map(|writer| writer.cycle),
        })
    }

    pub fn report(&self) -> RanAlone<'_> {
        let death = self.death();
        RanAlone {
            hill: self.assembly.hill().name,
            alive: death.is_none(),
            cycles: self.cycles(),
            processes: self.run.round.processes(0),
            core: self.used_cells().map(|(address, cell)| (address, cell.display(self.assembly.core_size()))).collect(),
            death,
        }
    }
}
