//! Results go to stdout and everything else to stderr. Neither lets users' text steer the terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use corelab_base::wording;

use crate::failure::{CommandResult, Failure};

/// Prints one or more lines of a result.
pub fn line(text: impl Display) -> CommandResult {
    bytes(harmless(text).as_bytes())
}

/// A path for people, from the current folder. JSON and CSV keep theirs as they are.
pub fn shown(path: impl AsRef<std::path::Path>) -> String {
    corelab_base::Files::shown(&crate::host::Disk, path.as_ref()).display().to_string()
}

/// Prints one JSON value on one line.
pub fn json(value: &impl serde::Serialize) -> CommandResult {
    let text = serde_json::to_string(value).map_err(Failure::usage)?;
    // JSON lets DEL, the C1 controls and the direction marks through, and terminals obey them.
    let mut escaped = String::with_capacity(text.len() + 1);
    for character in text.chars() {
        if wording::is_unprintable(character) {
            escaped.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            escaped.push(character);
        }
    }
    bytes((escaped + "\n").as_bytes())
}

/// Sends a server's messages to its client.
pub fn framed(messages: &[serde_json::Value]) -> CommandResult {
    bytes(messages.iter().map(corelab_base::framed).collect::<String>().as_bytes())
}

/// Prints exactly these bytes.
pub fn bytes(bytes: &[u8]) -> CommandResult {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::usage(format_args!("cannot write the output: {error}")),
    })
}

/// Prints to stderr. If that fails there is nowhere left to say so.
pub fn note(text: impl Display) {
    let _ = io::stderr().write_all(harmless(text).as_bytes());
}

/// A drawing, set off from the text round it.
pub fn indented(drawing: &str) -> String {
    drawing.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    // Asking turns the codes on, which the older console would print as they are.
    #[cfg(windows)]
    if stream.is_terminal() && !ratatui::crossterm::ansi_support::supports_ansi() {
        return false;
    }
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

fn harmless(text: impl Display) -> String {
    text.to_string().split('\n').map(|line| wording::printable(line) + "\n").collect()
}
