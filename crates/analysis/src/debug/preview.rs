//! What a warrior's next instruction will do, found by running it on a copy of the round.

use corelab_mars::{DeathCause, Instruction, Modifier, Observer, Opcode, Round, Write};

pub struct Preview {
    /// The cells that the A and B operands point to.
    pub operands: [u32; 2],
    pub effects: String,
}

/// An error says what happens before the instruction can run.
pub fn preview(round: &Round, warrior: usize) -> Result<Preview, &'static str> {
    let address = *round.processes(warrior).front().ok_or("nothing: the warrior is dead")?;
    let (instruction, mut round) = (round.cell(address), round.clone());
    while round.next_warrior().ok_or("nothing: the round ends first")? != warrior {
        round.step(&mut ());
    }
    if round.cell(address) != instruction {
        return Err("something else: another warrior changes it first");
    }
    // Every opcode resolves its operands alike, and MOV.I reports both.
    let (mut probe, mut probed) = (round.clone(), Notes::default());
    probe.set_cell(address, Instruction { opcode: Opcode::Mov, modifier: Modifier::I, ..instruction });
    probe.step(&mut probed);

    let mut notes = Notes::default();
    round.step(&mut notes);
    let size = round.settings().core_size;
    let mut effects: Vec<_> =
        notes.written.iter().map(|cell| format!("core[{cell}] becomes {}", round.cell(*cell).display(size))).collect();
    effects.extend(notes.stored.map(|(index, value)| format!("pspace[{index}] becomes {value}")));
    effects.extend(notes.spawned.map(|target| format!("a new process starts at core[{target}]")));
    let next = round.processes(warrior).iter().nth_back(notes.spawned.is_some().into());
    effects.push(match next.filter(|_| !notes.has_died) {
        Some(next) => format!("goes on at core[{next}]"),
        None => "the process dies".to_owned(),
    });
    Ok(Preview { operands: probed.copied, effects: effects.join("; ") })
}

#[derive(Default)]
struct Notes {
    written: Vec<u32>,
    /// From and to.
    copied: [u32; 2],
    stored: Option<(u32, u32)>,
    spawned: Option<u32>,
    has_died: bool,
}

impl Observer for Notes {
    fn write(&mut self, _: usize, address: u32, how: Write, _: Instruction, _: Instruction) {
        if let Write::Copy { from } = how {
            self.copied = [from, address];
        }
        if !self.written.contains(&address) {
            self.written.push(address);
        }
    }

    fn write_pspace(&mut self, _: usize, index: u32, value: u32) {
        self.stored = Some((index, value));
    }

    fn spawn(&mut self, _: usize, address: u32) {
        self.spawned = Some(address);
    }

    fn death(&mut self, _: usize, _: u32, _: DeathCause, _: usize) {
        self.has_died = true;
    }
}
