//! A warrior's run with no opponent, told in terms of its source.

use corelab_base::{JobControl, wording};
use corelab_mars::{
    Death, DeathCause, Instruction, Lookahead, Opcode, Round, SoloRun, Writer, finish_alone, run_alone,
};
use corelab_redcode::Assembly;

pub struct Solo<'a> {
    pub(crate) assembly: &'a Assembly,
    pub run: SoloRun,
}

impl<'a> Solo<'a> {
    /// For the hill's whole number of cycles.
    pub fn new(assembly: &'a Assembly) -> Result<Self, String> {
        let first_error = || {
            format!(
                "line {}: {}",
                assembly.lines.line_of(assembly.errors()[0].span.start) + 1,
                assembly.errors()[0].message
            )
        };
        let run = run_alone(assembly.hill().settings, assembly.warrior().ok_or_else(first_error)?);
        Ok(Self { assembly, run: run.map_err(|error| error.to_string())? })
    }

    /// To the end of `start`, a round of this warrior alone that has not begun.
    pub(crate) fn from_round(assembly: &'a Assembly, start: Round) -> Self {
        Self { assembly, run: finish_alone(start, assembly.image.warrior.code.len()) }
    }

    /// The same, if the warrior dies. Most survive, which the fast engine finds far sooner.
    pub(crate) fn dying(assembly: &'a Assembly, start: Round) -> Option<Self> {
        let outcome = Lookahead::new(&start, JobControl::unattended().cancelled).outcome(&start);
        (!outcome.survived(0)).then(|| Self::from_round(assembly, start))
    }

    pub fn cycles(&self) -> u64 {
        self.run.round.cycles(0)
    }

    /// The write that made the fatal cell fatal: a DAT is replaced whole, and a divisor in part.
    pub fn fatal_write(&self) -> Option<Writer> {
        let death = self.run.death?;
        if death.instruction.opcode == Opcode::Dat { death.last_overwrite } else { death.last_write }
    }

    /// The line of the instruction that a writer is, or is a copy of.
    pub fn line_of(&self, writer: Writer) -> Option<usize> {
        self.assembly.line_of(writer.origin? as usize)
    }

    pub fn sentence(&self) -> String {
        format!("Alone on hill {}, {} {}.", self.assembly.hill().name, self.assembly.name(), self.summary())
    }

    /// Such as `dies at cycle 3: it runs into empty core at address 2`.
    pub(crate) fn summary(&self) -> String {
        match self.run.death {
            Some(death) => format!("dies at cycle {}: {}", wording::with_commas(self.cycles()), self.cause(death)),
            None => {
                let processes = wording::counted(self.run.round.processes(0).len(), "process");
                format!("survives {}, with {processes} at the end", wording::counted(self.cycles(), "cycle"))
            }
        }
    }

    pub(crate) fn cause(&self, death: Death) -> String {
        let line = self.assembly.line_of(death.address as usize);
        let place = match line {
            Some(line) => format!("on line {line}"),
            None => format!("at address {}", wording::with_commas(death.address.into())),
        };
        let instruction = death.instruction.display(self.assembly.core_size());
        let event = match death.cause {
            DeathCause::DivisionByZero => format!("`{instruction}` {place} divides by zero"),
            DeathCause::Dat
                if line.is_none() && death.instruction == Instruction::EMPTY && self.fatal_write().is_none() =>
            {
                format!("it runs into empty core {place}")
            }
            DeathCause::Dat => format!("it runs `{instruction}` {place}"),
        };
        let Some(writer) = self.fatal_write() else { return event };
        let who = match self.line_of(writer) {
            Some(line) => format!("line {line}"),
            None => format!("the instruction at address {}", wording::with_commas(writer.address.into())),
        };
        format!("{event}, a cell that {who} wrote at cycle {}", wording::with_commas(writer.cycle))
    }
}
