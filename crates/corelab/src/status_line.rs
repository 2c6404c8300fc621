//! Where progress is drawn: one line of stderr, with room to spare at its end.
//!
//! The terminal echoes Ctrl-C as `^C`. After a line of full width that would wrap the cursor onto the
//! next line, and the wrong one would be cleared.

use std::io::{self, Write};

use indicatif::{ProgressDrawTarget, TermLike};
use ratatui::crossterm::terminal::{self, Clear, ClearType};
use ratatui::crossterm::{Command, QueueableCommand, cursor};

const SPARE_COLUMNS: u16 = 5;
const DRAWINGS_A_SECOND: u8 = 5;

/// Hidden unless stderr is a terminal that can redraw a line.
pub fn target() -> ProgressDrawTarget {
    if ProgressDrawTarget::stderr().is_hidden() {
        return ProgressDrawTarget::hidden();
    }
    ProgressDrawTarget::term_like_with_hz(Box::new(StatusLine), DRAWINGS_A_SECOND)
}

#[derive(Debug)]
struct StatusLine;

/// Terminals take a move by 0 as a move by 1.
fn move_cursor<C: Command>(command: fn(u16) -> C, distance: usize) -> io::Result<()> {
    if distance > 0 {
        io::stderr().queue(command(distance as u16))?;
    }
    Ok(())
}

impl TermLike for StatusLine {
    fn width(&self) -> u16 {
        let columns = terminal::size().map(|(columns, _)| columns).ok().filter(|columns| *columns > SPARE_COLUMNS);
        columns.unwrap_or(80) - SPARE_COLUMNS
    }

    fn move_cursor_up(&self, lines: usize) -> io::Result<()> {
        move_cursor(cursor::MoveUp, lines)
    }

    fn move_cursor_down(&self, lines: usize) -> io::Result<()> {
        move_cursor(cursor::MoveDown, lines)
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        move_cursor(cursor::MoveRight, columns)
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        move_cursor(cursor::MoveLeft, columns)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        writeln!(io::stderr(), "{text}")
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        write!(io::stderr(), "{text}")
    }

    fn clear_line(&self) -> io::Result<()> {
        io::stderr().queue(cursor::MoveToColumn(0))?.queue(Clear(ClearType::CurrentLine)).map(drop)
    }

    fn flush(&self) -> io::Result<()> {
        io::stderr().flush()
    }
}
