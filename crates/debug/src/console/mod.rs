//! Commands typed in a debug console. Some editors reach much of the debugger only this way.

mod cdb;
mod inspecting;
mod moving;
mod stopping;

use std::sync::Arc;

use corelab_base::wording::{nearest, quoted};

pub use self::stopping::{as_name, target_named};
use crate::{Breakpoints, Debugger, FILTERS, Machine};

/// What a command works on.
pub struct Console<'a> {
    pub debugger: &'a mut Debugger,
    pub breakpoints: &'a mut Breakpoints,
    /// The thread that the user has selected.
    pub thread: usize,
    pub editor: Editor<'a>,
}

/// What a command needs to know of the editor that it was typed in.
#[derive(Clone, Copy, Default)]
pub struct Editor<'a> {
    /// By thread, the text that its line numbers count in, where that may be newer than the run.
    pub texts: &'a [Arc<str>],
    /// It shows only the latest message, which after a move is that of the stop.
    pub has_one_line: bool,
    /// It takes over the breakpoints that are set here, so `delete` is about all of them.
    pub lists_all_breakpoints: bool,
    /// It has a box for each filter, which nothing but the user can tick.
    pub has_filter_boxes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub text: String,
    pub effect: Effect,
}

/// What an editor has to catch up with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// The debugger has a new stop, or has set off for one.
    Moved,
    Edited,
    BreakpointsChanged,
    /// The host is to read the sources again, and call [`Debugger::reload`].
    Reload,
}

type Answer = Result<Reply, String>;

fn reply(effect: Effect, text: impl Into<String>) -> Answer {
    Ok(Reply { text: text.into(), effect })
}

pub struct Command {
    pub name: &'static str,
    pub arguments: &'static str,
    pub summary: &'static str,
    run: fn(&mut Console, &str) -> Answer,
}

pub const COMMANDS: &[Command] = {
    const fn command(
        name: &'static str,
        arguments: &'static str,
        summary: &'static str,
        run: fn(&mut Console, &str) -> Answer,
    ) -> Command {
        Command { name, arguments, summary, run }
    }
    &[
        command(
            "why",
            "[N]",
            "Explains a loss, a tie or a stop, and goes back to its cause, or to point N of the answer",
            moving::why,
        ),
        command("reload", "", "Reads the sources again, and replays the same round to the same cycle", |_, _| {
            reply(Effect::Reload, "")
        }),
        command("who", "[CELL]", "Says who last wrote a cell or register", inspecting::who),
        command("back", "[N]", "Undoes the last N instructions", moving::back),
        command("forward", "[N]", "Runs N instructions", moving::forward),
        command("continue", "", "Runs on until a breakpoint, a death or the end", moving::go_on),
        command("trace", "[N]", "Runs N instructions, and prints what each one does", moving::trace),
        command("reverse", "", "Runs backwards until a breakpoint or the start", moving::reverse),
        command(
            "goto",
            "CYCLE|step N|end",
            "Goes to a cycle or the end; `step N` counts the turns of all warriors together",
            moving::goto,
        ),
        command("round", "[N]", "Goes to the start of another round, and keeps the breakpoints", moving::round),
        command(
            "rounds",
            "[FROM]",
            "Lists each round's result, the code that ran most, and what was stored in P-space",
            inspecting::rounds,
        ),
        command("break", "[PLACE] [hit N] [if COND] [log TEXT]", "Stops at a line, label or cell", stopping::set_break),
        command(
            "watch",
            "[read|access] CELLS [hit N] [if COND]",
            "Stops when a cell, range, label or register is written",
            stopping::watch,
        ),
        command("catch", "[FILTER [on|off]]", "Chooses the events that stop the run", stopping::catch),
        command("breaks", "", "Lists the breakpoints and watchpoints", stopping::list),
        command("delete", "[ID]", "Removes the breakpoint with this number, or all of them", stopping::delete),
        command("list", "[CELLS]", "Shows the instructions near an address, or in a range", inspecting::list),
        command(
            "show",
            "SCOPE [FROM]",
            "Shows a group of values, as in `show processes` or `show labels`",
            inspecting::show,
        ),
        command(
            "set",
            "CELL = VALUE",
            "Changes a cell or register; the run goes on from there with the new value",
            inspecting::set,
        ),
        command("help", "[COMMAND]", "Lists the commands, or explains one", help),
    ]
};

impl Console<'_> {
    /// Evaluates an expression or, failing that, runs a command. So a label called `back` keeps its
    /// meaning, and the command is then `back 1` or `:back`.
    pub fn run(&mut self, line: &str) -> Answer {
        let problem = match self.machine().evaluate(self.thread, line) {
            Ok(value) => {
                self.breakpoints.caution(self.debugger.machine(), self.thread, line);
                return reply(Effect::None, value.to_string());
            }
            Err(problem) => String::from(problem),
        };
        let (word, arguments) = command_word(line);
        if let Some(command) = command_named(word) {
            return (command.run)(self, arguments);
        }
        cdb::run(self, word, arguments).unwrap_or_else(|| Err(self.with_advice(problem, line)))
    }

    /// Says what a line may have been meant as, if it is neither an expression nor a command.
    fn with_advice(&self, problem: String, line: &str) -> String {
        let (word, arguments) = command_word(line);
        let is_name = self.machine().names(self.thread).iter().any(|known| known == word);
        // In `step + gpa`, the mistake is in the expression.
        let is_expression = is_name && arguments.starts_with(|next: char| !next.is_alphanumeric());
        let has_core = self.machine().memory_size().is_some();
        if let Some(advice) = cdb::advice(word).filter(|_| !is_expression && (has_core || cdb::synonym(word).is_some()))
        {
            return format!("{} is not a command here; {advice}", quoted(line.trim()));
        }
        if is_name {
            return problem;
        }
        let shorthand = cdb::advice_on_shorthand(word, line).filter(|_| has_core);
        let misspelt = nearest(word, COMMANDS.iter().map(|command| command.name));
        match (misspelt, shorthand) {
            (Some(name), _) => format!("{problem}; or did you mean the command `{name}`?"),
            (None, Some(advice)) => format!("{problem}; {advice}"),
            (None, None) => problem,
        }
    }

    fn machine(&self) -> &dyn Machine {
        self.debugger.machine()
    }

    /// An expression's value as a count.
    fn count(&self, text: &str) -> Result<u64, String> {
        let number = self.machine().evaluate(self.thread, text)?.number()?;
        number.try_into().map_err(|_| format!("{number} is below 0"))
    }
}

/// The name of the command that a line starts with, however it is spelt.
pub fn command_in(line: &str) -> Option<&'static str> {
    Some(command_named(command_word(line).0)?.name)
}

/// Whether a line is a name in the program, and would otherwise have run a command.
pub fn hides_command(machine: &dyn Machine, thread: usize, line: &str) -> bool {
    let word = line.trim();
    (command_named(word).is_some() || cdb::synonym(word).is_some()) && machine.evaluate(thread, word).is_ok()
}

fn command_named(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name))
}

fn command_word(line: &str) -> (&str, &str) {
    first_word(line.trim_start().trim_start_matches(':'))
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn usage(name: &str) -> String {
    format!("write `{name} {}`", command_named(name).map_or("", |command| command.arguments))
}

fn help(_: &mut Console, topic: &str) -> Answer {
    let head = |command: &Command| format!("{} {}", command.name, command.arguments).trim_end().to_owned();
    if topic.is_empty() {
        let names: Vec<_> = COMMANDS.iter().map(|command| command.name).collect();
        let rows: String =
            COMMANDS.iter().map(|command| format!("\n{:<43} {}", head(command), command.summary)).collect();
        return reply(Effect::None, format!("Type an expression or a command:  {}{rows}", names.join(" ")));
    }
    let Some(command) = command_named(topic) else {
        let advice =
            cdb::advice(topic).ok_or_else(|| format!("there is no command {}; `help` lists them", quoted(topic)))?;
        return reply(Effect::None, advice);
    };
    reply(Effect::None, format!("{}: {}", head(command), command.summary))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub word: String,
    /// Set for a command.
    pub summary: Option<&'static str>,
}

/// The words that could finish a line that is typed so far, and the part of a word that they replace.
pub fn complete<'a>(machine: &dyn Machine, thread: usize, typed: &'a str) -> (Vec<Completion>, &'a str) {
    let before = typed.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    let stem = &typed[before.len()..];
    let commands =
        COMMANDS.iter().map(|command| Completion { word: command.name.into(), summary: Some(command.summary) });
    let plain = |word: &str| Completion { word: word.into(), summary: None };
    let names = machine.names(thread);
    let with_names =
        |words: &[&str]| words.iter().copied().chain(names.iter().map(String::as_str)).map(plain).collect();
    let mut words: Vec<Completion> = match first_word(before) {
        ("", _) => commands.chain(with_names(&[])).collect(),
        (":" | "help", "") => commands.collect(),
        ("catch", "") => FILTERS.iter().map(|filter| plain(filter.name)).collect(),
        ("catch", _) => vec![plain("on"), plain("off")],
        ("show", "") => machine.scopes(thread).iter().map(|scope| plain(&scope.name.to_lowercase())).collect(),
        ("goto", "") => with_names(&["end", "step"]),
        ("watch", "") => with_names(&["read", "access"]),
        ("break", "") => {
            machine.program().sites.iter().flat_map(|site| &site.labels).map(|label| plain(label)).collect()
        }
        ("break" | "watch", _) => with_names(&["if", "hit", "log"]),
        _ => with_names(&[]),
    };
    words.retain(|completion| completion.word.to_lowercase().starts_with(&stem.to_lowercase()));
    (words, stem)
}
