//! One task as a machine for the debugger.

use std::ops::Range;
use std::sync::Arc;

use corelab_base::wording::{clipped, printable};
use corelab_base::{Faulty, Files, LineIndex, SourceFile};
use corelab_debug::{
    CourtView, Effects, Execution, Explanation, Explanations, Incident, IncidentKind, Machine, Play, Player,
    Presentation, Program, RegisterMachine, Scope, Site, Thread, ThreadState, Variable, View,
};
use corelab_directives::breaks;

use crate::machine::{BASKET, Ending, Foul, Instruction, Register, Run, State, Value};
use crate::{Assembly, assemble};

/// `task` counts from 1.
pub fn debug(file: &SourceFile, task: usize, files: &dyn Files) -> Result<Box<dyn Machine>, String> {
    Faulty::screen(file)?;
    let assembly = assemble(&file.text, Some(&file.path), files);
    Faulty::check(&file.path, &file.text, &assembly.diagnostics)?;
    let code = assembly.runnable().map_err(|error| format!("{}: {}", error.message, error.help.unwrap_or_default()))?;
    let state = State::at_start(assembly.task(task)?.start);
    if code.is_empty() {
        return Err("this file has no instruction to debug".to_owned());
    }
    let program = Arc::new(breaks::marked(describe(file, &assembly, code, task, files), &file.text));
    let run = Run::resume(code, state);
    Ok(Box::new(Court { program, code: code.into(), state, steps: 0, last: None, run, ends_at: run.steps }))
}

/// The number of the first task that the program fails, or else 1.
pub fn first_failing_task(file: &SourceFile, files: &dyn Files) -> usize {
    let assembly = assemble(if Faulty::screen(file).is_ok() { &file.text } else { "" }, Some(&file.path), files);
    let runs =
        Run::of_each(assembly.program.as_deref().unwrap_or_default(), assembly.tasks.iter().map(|task| task.start));
    runs.iter().position(|run| !run.has_scored()).unwrap_or(0) + 1
}

fn describe(file: &SourceFile, assembly: &Assembly, code: &[Instruction], task: usize, files: &dyn Files) -> Program {
    let lines = LineIndex::new(&file.text);
    let site = |(position, (statement, instruction)): (usize, (&crate::assemble::Statement, &Instruction))| {
        let at = lines.position(&file.text, statement.span.start);
        let labels = assembly.labels.iter().filter(|label| label.position == position);
        let labels = labels.map(|label| label.span.of(&file.text).to_owned()).collect();
        Site { line: at.line, column: at.column, text: instruction.to_string(), labels, ..Site::default() }
    };
    let file_name = || file.path.file_name().unwrap_or_default().display().to_string();
    let name = printable(&clipped(&assembly.name.clone().unwrap_or_else(file_name), 60));
    Program {
        title: format!("{name}, task {task} of {}", assembly.tasks.len()),
        threads: vec![Thread::new(name, file, files)],
        sites: assembly.statements.iter().zip(code).enumerate().map(site).collect(),
        ..Program::default()
    }
}

#[derive(Clone)]
struct Court {
    program: Arc<Program>,
    code: Arc<[Instruction]>,
    state: State,
    steps: u32,
    last: Option<Play>,
    /// How the task will end, and after how many steps. Knowing that ahead lets an endless loop stop
    /// at its first repeat, with no history to carry in each fork.
    run: Run,
    ends_at: u32,
}

impl Court {
    fn is_over(&self) -> bool {
        self.steps == self.ends_at
    }

    fn summary(&self) -> String {
        self.run.summary(|position| self.program.sites[position].line)
    }

    fn line(&self) -> usize {
        self.run.last_line.filter(|_| self.is_over()).unwrap_or(self.state.line).into()
    }

    /// What the next instruction will do with the registers as they are.
    fn prospect(&self) -> String {
        let instruction = self.code[self.line()];
        let mut after = self.state.registers;
        match after.execute(instruction) {
            Err(_) => self.run.reason(),
            Ok(Some(target)) => match self.program.sites.get(usize::from(target)) {
                Some(site) => format!("jumps to line {}", site.line),
                None => "jumps past the last instruction".to_owned(),
            },
            Ok(None) if instruction.target().is_some() => "does not jump".to_owned(),
            Ok(None) => {
                let changed =
                    Register::ALL.into_iter().filter(|register| after[*register] != self.state.registers[*register]);
                let changes: Vec<String> =
                    changed.map(|register| format!("{register} becomes {}", after[register])).collect();
                if changes.is_empty() { "changes nothing".to_owned() } else { changes.join(", ") }
            }
        }
    }
}

/// The registers that an instruction names or implies: those it reads, and the one it writes.
fn accesses(instruction: Instruction) -> ([Option<Register>; 2], Option<Register>) {
    let source = |value| if let Value::Register(register) = value { Some(register) } else { None };
    match instruction {
        Instruction::Move(destination, value) => ([source(value), None], Some(destination)),
        Instruction::Pass => ([Some(Register::BB), None], Some(Register::BB)),
        Instruction::Increment | Instruction::Decrement => ([Some(Register::D0), None], Some(Register::D0)),
        Instruction::Go(_) => ([None, None], None),
        Instruction::Branch(condition, _, value) => ([Some(condition.subject()), source(value)], None),
    }
}

impl Execution for Court {
    fn program(&self) -> &Program {
        &self.program
    }

    fn turn(&self) -> Option<usize> {
        (!self.is_over()).then_some(0)
    }

    fn thread(&self, _thread: usize) -> ThreadState {
        let has_failed = self.is_over() && !self.run.has_scored();
        let address = self.line();
        ThreadState {
            address,
            site: Some(address),
            cycle: self.steps.into(),
            process: 0,
            processes: usize::from(!has_failed),
        }
    }

    fn step(&mut self, effects: &mut Effects) {
        let (address, before) = (self.line(), self.state.registers);
        let (reads, written) = accesses(self.code[address]);
        effects.reads.extend(reads.into_iter().flatten().map(|register| register as usize));
        self.last = match self.code[address] {
            Instruction::Pass => Some(Play::Pass { from: before[Register::BB], to: before[before.receiver()] }),
            Instruction::Move(runner, value) if !runner.is_data() => {
                let to = match value {
                    Value::Register(source) => before[source],
                    Value::Number(position) => position,
                };
                Some(Play::Run { from: before[runner], to })
            }
            _ => None,
        };
        if let Ok(next) = self.state.step(&self.code) {
            self.state = next;
            let has_carried = written != Some(Register::BB) && next.registers[Register::BB] != before[Register::BB];
            effects.writes.extend(
                written.into_iter().chain(has_carried.then_some(Register::BB)).map(|register| register as usize),
            );
        }
        self.steps += 1;
        if self.is_over() && !self.run.has_scored() {
            effects.incidents.push(Incident { kind: IncidentKind::Failure, thread: 0, address });
        }
    }
}

impl Explanations for Court {
    fn explain(&self, _incident: Incident) -> Explanation {
        Explanation { text: self.summary(), cause: None }
    }

    fn outcome(&self) -> Option<String> {
        self.is_over().then(|| self.summary())
    }

    fn forecast(&self, _thread: usize) -> String {
        self.prospect()
    }

    fn fate(&self) -> [&'static str; 2] {
        if self.run.has_scored() { ["scores", "scored"] } else { ["fails", "failed"] }
    }

    fn why(&self, _thread: usize) -> Option<Explanation> {
        let line = self.program.sites[self.line()].line;
        let next = || format!("line {line}, {}, is next: {}", self.code[self.line()], self.prospect());
        Some(Explanation { text: self.outcome().unwrap_or_else(next), cause: None })
    }
}

impl RegisterMachine for Court {
    fn registers(&self) -> Vec<(&'static str, i64)> {
        Register::ALL.map(|register| (register.name(), self.state.registers[register].into())).into()
    }

    fn set_register(&mut self, location: usize, value: i64) -> Result<(), String> {
        if self.is_over() {
            return Err("the task is over; step back first".to_owned());
        }
        let register = *Register::ALL.get(location).ok_or("there is no such register")?;
        let value = u8::try_from(value).ok().filter(|value| *value <= BASKET).ok_or("a register holds 0 to 7")?;
        let registers = &mut self.state.registers;
        match registers.player_at(value) {
            _ if register.is_data() => {}
            occupant if register == Register::BB => {
                occupant.filter(|player| player.is_green()).ok_or("the ball must be with G1 or G2")?;
            }
            Some(other) if other != register => return Err(format!("{other} already stands at {value}")),
            _ if register == registers.holder() => registers[Register::BB] = value,
            _ => {}
        }
        registers[register] = value;
        self.run = Run::resume(&self.code, self.state);
        self.ends_at = self.steps + self.run.steps;
        Ok(())
    }
}

impl Presentation for Court {
    fn view(&self) -> View {
        let registers = self.state.registers;
        let player =
            |player: Register| Player { name: player.name(), ours: player.is_green(), position: registers[player] };
        let data = Register::ALL.into_iter().filter(|register| register.is_data());
        View::Court(CourtView {
            positions: BASKET + 1,
            players: Register::PLAYERS.map(player).into(),
            ball: registers[Register::BB],
            last: self.last,
            thief: match self.run.ending {
                Ending::Foul(Foul::Tackle { by, .. } | Foul::Interception { by }) if self.is_over() => Some(by.name()),
                _ => None,
            },
            registers: data
                .map(|data| corelab_debug::Register { name: data.name(), value: registers[data].into() })
                .collect(),
        })
    }

    fn scopes(&self, _thread: usize) -> Vec<Scope> {
        ["Registers", "Court"].map(|name| Scope { name, paged_length: None }).into()
    }

    fn variables(&self, _thread: usize, scope: usize, _page: Range<usize>) -> Vec<Variable> {
        if scope == 0 {
            return self.register_variables();
        }
        let status = match self.outcome() {
            Some(outcome) => Variable::new("outcome", outcome),
            None => Variable::new("next", format!("{}: {}", self.code[self.line()], self.prospect())),
        };
        let court: Vec<String> = (0..=BASKET).map(|position| self.state.registers.occupant(position)).collect();
        vec![Variable::new("court", court.join(" ")), Variable::new("holder", self.state.registers.holder()), status]
    }

    fn inline_values(&self, thread: usize) -> Vec<(usize, String)> {
        self.registers_inline(thread)
    }
}
