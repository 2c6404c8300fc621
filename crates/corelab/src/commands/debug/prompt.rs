//! Line editing, with history and completion.

use std::sync::atomic::Ordering;

use corelab_base::Files;
use corelab_debug::console::{complete, hides_command};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::session::{OWN_COMMANDS, Session};
use crate::failure::{CommandResult, Failure};
use crate::host::Disk;
use crate::{output, progress};

pub fn converse(mut session: Session) -> CommandResult {
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor = Editor::<Session, FileHistory>::with_config(config).map_err(Failure::usage)?;
    // A history that cannot be read or kept is only forgotten.
    let history = Disk
        .cache_folder()
        .filter(|folder| std::fs::create_dir_all(folder).is_ok())
        .map(|folder| folder.join("debug-history"));
    history.iter().for_each(|path| drop(editor.load_history(path)));
    output::line(format_args!(
        "{}\n{}\n`help` lists the commands.",
        session.debugger.machine().program().title,
        session.position(0)
    ))?;
    let interrupt = progress::catch_interrupt();
    session.interrupt = Some(interrupt);
    editor.set_helper(Some(session));
    loop {
        // Not once the command has been read, or a Ctrl-C that follows Enter at once would be lost.
        interrupt.store(false, Ordering::Relaxed);
        let line = editor.readline("> ");
        history.iter().for_each(|path| drop(editor.append_history(path)));
        let session = editor.helper_mut().expect("it was set above");
        match line {
            Ok(line) if session.obey(&line)?.is_continue() => {
                if hides_command(session.debugger.machine(), session.thread, &line) {
                    let word = line.trim();
                    output::note(format_args!(
                        "That is the value of the name `{word}`. Type `:{word}` for the command."
                    ));
                }
            }
            Err(ReadlineError::Interrupted) => {}
            Ok(_) | Err(ReadlineError::Eof) => return session.ending(),
            Err(error) => return Err(Failure::usage(format_args!("cannot read a command: {error}"))),
        }
    }
}

impl rustyline::completion::Completer for Session {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let (words, stem) = complete(self.debugger.machine(), self.thread, &line[..cursor]);
        let own = OWN_COMMANDS
            .iter()
            .filter_map(|(head, _)| head.split(' ').next())
            .filter(|name| name.starts_with(&line[..cursor]));
        Ok((
            cursor - stem.len(),
            words.into_iter().map(|completion| completion.word).chain(own.map(str::to_owned)).collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Session {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Session {}

impl rustyline::validate::Validator for Session {}

impl rustyline::Helper for Session {}
