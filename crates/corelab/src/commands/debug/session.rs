use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use corelab_api::launch::Target;
use corelab_base::Host;
use corelab_debug::console::{Console, Effect, Reply, command_in};
use corelab_debug::{Breakpoints, Debugger, Notice, Reason};

use crate::failure::{CommandResult, Failure};
use crate::output;

/// Steps between two looks at Ctrl-C.
const BATCH: u64 = 4096;

/// The commands that only a console with no editor round it needs.
pub const OWN_COMMANDS: [(&str, &str); 2] =
    [("thread N", "Makes commands apply to warrior N; yours is 1"), ("quit", "Leaves the debugger")];

pub struct Session {
    target: Target,
    host: Host,
    pub debugger: Debugger,
    breakpoints: Breakpoints,
    pub thread: usize,
    has_failed: bool,
    /// Set by Ctrl-C, where that should only pause.
    pub interrupt: Option<&'static AtomicBool>,
}

impl Session {
    pub fn start(mut target: Target, host: Host) -> CommandResult<Self> {
        let debugger = Debugger::new(target.start(&host).map_err(Failure::input)?);
        let mut session = Self {
            target,
            host,
            debugger,
            breakpoints: Breakpoints::default(),
            thread: 0,
            has_failed: false,
            interrupt: None,
        };
        if session.debugger.go_to_opening() {
            session.debugger.stop().and_then(|stop| stop.text.as_ref()).into_iter().for_each(output::note);
        }
        Ok(session)
    }

    /// Carries out one line, and prints what comes of it.
    pub fn obey(&mut self, line: &str) -> CommandResult<ControlFlow<()>> {
        let reply = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => return Ok(ControlFlow::Continue(())),
            [first, ..] if first.starts_with(';') => return Ok(ControlFlow::Continue(())),
            ["quit" | ":quit" | "exit"] => return Ok(ControlFlow::Break(())),
            ["thread", number] => self.choose_thread(number),
            _ => self.in_console(line.trim()),
        };
        match reply {
            Ok(reply) => self.follow(&reply)?,
            Err(problem) => {
                self.has_failed = true;
                output::note(format_args!("error: {problem}"));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub fn ending(&self) -> CommandResult {
        if self.has_failed { Err(Failure::REPORTED) } else { Ok(()) }
    }

    fn choose_thread(&mut self, number: &str) -> Result<Reply, String> {
        let count = self.debugger.machine().program().threads.len();
        self.thread = number
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=count).contains(number))
            .ok_or(format!("write `thread N`, with N from 1 to {count}"))?
            - 1;
        Ok(Reply { text: self.position(self.thread), effect: Effect::None })
    }

    fn in_console(&mut self, line: &str) -> Result<Reply, String> {
        let command = command_in(line);
        let mut reply = Console {
            debugger: &mut self.debugger,
            breakpoints: &mut self.breakpoints,
            thread: self.thread,
            editor: Default::default(),
        }
        .run(line)
        .map_err(|problem| match command.is_some() || problem.contains("did you mean") {
            true => problem,
            false => format!("{problem}; `help` lists the commands"),
        })?;
        // As an editor would, it turns to the warrior whose instruction `why` has gone back to.
        let shown = self.debugger.stop().filter(|stop| reply.effect == Effect::Moved && stop.reason == Reason::Seek);
        if let Some(thread) =
            shown.map(|stop| stop.thread).filter(|thread| command == Some("why") && *thread != self.thread)
        {
            let name = &self.debugger.machine().program().threads[thread].name;
            output::note(format_args!(
                "Commands now apply to {name}. Type `thread {}` to switch back.",
                self.thread + 1
            ));
            self.thread = thread;
        }
        if reply.effect == Effect::Reload {
            let (mut target, old_text) = (self.target.clone(), &self.debugger.machine().program().threads[0].text);
            self.debugger.machine().rounds().into_iter().for_each(|rounds| target.go_to_round(rounds.number()));
            let machine = (target.follow_edits(old_text, &self.host).and_then(|()| target.start(&self.host)))
                .map_err(|problem| format!("cannot reload, so the old run goes on: {problem}"))?;
            self.target = target;
            reply.text = self.debugger.reload(machine, &mut self.breakpoints, false);
        }
        if line == "help" {
            reply.text.extend(OWN_COMMANDS.map(|(head, summary)| format!("\n{head:<43} {summary}")));
        }
        Ok(reply)
    }

    /// A command that has set the run going has nothing to say until it stops.
    fn follow(&mut self, reply: &Reply) -> CommandResult {
        let has_set_off = self.debugger.stop().is_none();
        if !has_set_off && !reply.text.is_empty() {
            output::line(&reply.text)?;
        }
        self.print_notices()?;
        while self.debugger.stop().is_none() {
            self.debugger.run(BATCH, &mut self.breakpoints);
            self.print_notices()?;
            if self.interrupt.is_some_and(|flag| flag.swap(false, Ordering::Relaxed)) {
                self.debugger.pause();
            }
        }
        let is_news =
            |reason| has_set_off || (reply.effect == Effect::Moved && !matches!(reason, Reason::Step | Reason::Seek));
        let Some(stop) = self.debugger.stop().filter(|stop| is_news(stop.reason)) else { return Ok(()) };
        let is_going_on =
            self.debugger.present().turn().is_some() && self.debugger.machine().thread(stop.thread).processes > 0;
        let lines = stop.text.clone().into_iter().chain(is_going_on.then(|| self.position(stop.thread)));
        lines.into_iter().try_for_each(output::line)
    }

    fn print_notices(&mut self) -> CommandResult {
        for notice in self.breakpoints.take_notices() {
            match notice {
                Notice::Log(text) => output::line(text)?,
                Notice::Caveat(text) => output::note(text),
                // The stop says so.
                Notice::Failed(_) => {}
            }
        }
        Ok(())
    }

    pub fn position(&self, thread: usize) -> String {
        let machine = self.debugger.machine();
        let (program, state) = (machine.program(), machine.thread(thread));
        let (place, next) =
            (program.whereabouts(state.site, state.address), machine.cell(state.address).map(|cell| cell.text));
        format!(
            "{} is at {}, on {place}: {}",
            program.threads[thread].name,
            program.time(state.cycle),
            next.unwrap_or_default()
        )
    }
}
