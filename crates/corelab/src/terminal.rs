//! Taking over the whole terminal, and giving it back however the command ends.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use corelab_debug::Pace;
use ratatui::crossterm::event::{self, Event, KeyEvent, KeyEventKind};
use ratatui::{DefaultTerminal, Frame};
use signal_hook::consts::TERM_SIGNALS;

use crate::failure::{CommandResult, Failure};
use crate::output;

pub trait Screen {
    /// Lets time pass, and says whether that changed anything.
    fn tick(&mut self) -> bool {
        false
    }

    fn draw(&self, frame: &mut Frame, in_colour: bool);

    fn press(&mut self, key: KeyEvent);

    fn has_quit(&self) -> bool;
}

pub fn show(screen: &mut dyn Screen) -> CommandResult {
    let shown = ratatui::try_init().and_then(|mut terminal| run(&mut terminal, screen));
    ratatui::restore();
    shown.map_err(|error| Failure::usage(format_args!("cannot use the terminal: {error}")))
}

fn run(terminal: &mut DefaultTerminal, screen: &mut dyn Screen) -> io::Result<()> {
    let is_killed = Arc::new(AtomicBool::new(false));
    for signal in TERM_SIGNALS {
        signal_hook::flag::register(*signal, is_killed.clone())?;
    }
    let in_colour = output::wants_colour(&io::stdout());
    let mut is_stale = true;
    while !screen.has_quit() && !is_killed.load(Ordering::Relaxed) {
        if screen.tick() || is_stale {
            terminal.draw(|frame| screen.draw(frame, in_colour))?;
        }
        is_stale = event::poll(Pace::FRAME)?;
        // A resize needs no more than the next drawing.
        if is_stale
            && let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            screen.press(key);
        }
    }
    Ok(())
}
