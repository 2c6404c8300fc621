use corelab_mars::Instruction;
use corelab_redcode::{Assembly, Options, Solo};
use corelab_source::{SourceFile, wording};
use serde_json::{Map, Value, json};

use crate::failure::{Failure, Outcome};
use crate::{output, warriors};

pub fn run(file: SourceFile, options: &Options, as_json: bool) -> Outcome {
    let assembly = warriors::assemble_file(file, options)?.assembly;
    let solo = Solo::new(&assembly).ok_or(Failure::REPORTED)?;
    if as_json {
        return output::json(&to_json(&assembly, &solo));
    }
    output::line(solo.sentence())?;
    let used = wording::counted(used_cells(&solo).count(), "cell");
    output::line(format_args!("It leaves {used} of {} in use.", assembly.hill().settings.core_size))
}

fn used_cells<'a>(solo: &'a Solo) -> impl Iterator<Item = (usize, &'a Instruction)> {
    solo.run.round.core().iter().enumerate().filter(|(_, cell)| **cell != Instruction::EMPTY)
}

fn to_json(assembly: &Assembly, solo: &Solo) -> Value {
    let hill = assembly.hill();
    let core: Map<String, Value> = used_cells(solo)
        .map(|(address, cell)| (address.to_string(), cell.display(hill.settings.core_size).into()))
        .collect();
    let death = solo.run.death.map(|death| {
        let writer = solo.fatal_write();
        json!({
            "address": death.address,
            "line": assembly.line_of(death.address as usize),
            "written_by_line": writer.and_then(|writer| solo.line_of(writer)),
            "written_at_cycle": writer.map(|writer| writer.cycle),
        })
    });
    json!({
        "hill": hill.name,
        "alive": death.is_none(),
        "cycles": solo.cycles(),
        "processes": solo.run.round.processes(0),
        "core": core,
        "death": death,
    })
}
