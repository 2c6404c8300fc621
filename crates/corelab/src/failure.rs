//! How a command ends, and the exit code of each ending.

use std::process::ExitCode;

use corelab_api::Error;
use corelab_base::{FileError, Files};

use crate::host::Disk;
use crate::output;

pub type CommandResult<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Wrong usage or an unreadable file: exit 2.
    Usage(String),
    /// The input is at fault: exit 1.
    Input(String),
    /// The user has been told already; all that is left is this exit code.
    Exit(u8),
    /// Whoever read our output has stopped, so we stop too.
    ClosedPipe,
}

impl Failure {
    /// The input has errors or a task failed, and the output has said so.
    pub const REPORTED: Self = Self::Exit(1);

    pub fn usage(message: impl ToString) -> Self {
        Self::Usage(message.to_string())
    }

    pub fn input(message: impl ToString) -> Self {
        Self::Input(message.to_string())
    }

    /// Tells the user, and gives the exit code.
    pub fn announce(self) -> u8 {
        let (message, code) = match self {
            Self::Usage(message) => (message, 2),
            Self::Input(message) => (message, 1),
            Self::Exit(code) => return code,
            Self::ClosedPipe => return 0,
        };
        output::note(format_args!("error: {message}"));
        code
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        let error = error.shown_from(&Disk.absolute(".".as_ref()));
        match error {
            FileError::TooLarge { .. } => Self::input(error),
            _ => Self::usage(error),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Usage(_) | Error::Match(_) => Self::usage(error),
            Error::Input(message) => Self::Input(message),
            Error::Faulty(faulty) => faulty.into(),
            Error::File(error) => error.into(),
        }
    }
}

pub fn exit_code(outcome: CommandResult) -> ExitCode {
    outcome.map_or_else(|failure| ExitCode::from(failure.announce()), |()| ExitCode::SUCCESS)
}

/// Works through all the items, so that one bad file hides no other, and ends as the worst did.
pub fn for_each<T>(items: impl IntoIterator<Item = T>, mut work: impl FnMut(T) -> CommandResult) -> CommandResult {
    let mut worst = 0;
    for item in items {
        match work(item) {
            Ok(()) => {}
            Err(Failure::ClosedPipe) => break,
            Err(failure) => worst = worst.max(failure.announce()),
        }
    }
    if worst == 0 { Ok(()) } else { Err(Failure::Exit(worst)) }
}
