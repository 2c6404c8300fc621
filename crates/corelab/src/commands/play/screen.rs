//! The layout and the keys that all the games share.

use corelab_base::wording::printable;
use corelab_debug::BoardView;
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Constraint, Layout, Margin};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Wrap};

use crate::commands::watch::pictures;
use crate::terminal::Screen;

/// What a game shows, from top to bottom.
#[derive(Default)]
pub struct Page {
    pub title: String,
    pub board: Option<BoardView>,
    pub lines: Vec<String>,
    pub keys: &'static str,
}

pub trait Game {
    fn page(&self) -> Page;

    /// Takes a key, in lower case, and gives the game to go on with if that is another one.
    fn press(&mut self, key: KeyCode) -> Option<Box<dyn Game>>;
}

pub struct Session {
    game: Box<dyn Game>,
    has_quit: bool,
}

impl Session {
    pub fn new(game: Box<dyn Game>) -> Self {
        Self { game, has_quit: false }
    }
}

impl Screen for Session {
    fn draw(&self, frame: &mut Frame, in_colour: bool) {
        let Page { title, board, lines, keys } = self.game.page();
        let area = frame.area().inner(Margin::new(1, 0));
        let picture = board.as_ref().map(|view| pictures::board(view, in_colour)).unwrap_or_default();
        let text: Text = lines.iter().map(|line| Line::raw(printable(line))).collect();
        let text_height =
            text.iter().map(|line| line.width() / usize::from(area.width.max(1)) + 1).sum::<usize>() as u16;
        let heights = [
            Constraint::Length(2),
            Constraint::Max(picture.height() as u16),
            Constraint::Length(1),
            Constraint::Min(text_height),
            Constraint::Length(1),
        ];
        let [top, middle, _, below, bottom] = Layout::vertical(heights).areas(area);

        // A board that is too large for the window follows its first piece.
        let [row, column] = board.as_ref().and_then(|view| view.pieces.first().copied()).unwrap_or_default();
        let square_width = board.map_or(0, |view| picture.width() / view.columns);
        let offset = |focus: usize, whole: usize, shown: u16| {
            focus.saturating_sub(usize::from(shown) / 2).min(whole.saturating_sub(shown.into())) as u16
        };
        let scroll = (
            offset(row, picture.height(), middle.height),
            offset(column * square_width, picture.width(), middle.width),
        );

        frame.render_widget(Line::raw(printable(&title)).bold(), top);
        frame.render_widget(Paragraph::new(picture).scroll(scroll), middle);
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: false }), below);
        frame.render_widget(Line::raw(format!("{keys}  q quit")).dim(), bottom);
    }

    fn press(&mut self, key: KeyEvent) {
        let code = key.code.as_char().map_or(key.code, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        match (code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('q') | KeyCode::Esc, _) | (KeyCode::Char('c'), true) => self.has_quit = true,
            (_, true) => {}
            (_, false) => {
                if let Some(next) = self.game.press(code) {
                    self.game = next;
                }
            }
        }
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }
}
