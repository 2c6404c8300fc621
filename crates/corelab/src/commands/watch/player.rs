//! What the keys do.

use corelab_base::Clock;
use corelab_debug::{Breakpoints, Debugger, Goal, Machine, Pace};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::screen;
use crate::host::SystemClock;
use crate::terminal::Screen;

pub const MAX_SPEED: u64 = 1 << 20;

pub const KEYS: &str = "space play/pause  ←/→ step  +/- speed  [/] skip  Home/End  w why  q quit";

pub struct Player {
    pub debugger: Debugger,
    /// None can be set, but deaths and `;break` pause the play.
    breakpoints: Breakpoints,
    /// In steps a second.
    pub speed: u64,
    pace: Pace,
    /// The run's last step.
    pub length: u64,
    /// The same in the time that people see.
    pub duration: u64,
    /// The answer to the last key, if it has one.
    answer: Option<String>,
    has_quit: bool,
}

impl Player {
    pub fn new(machine: Box<dyn Machine>, speed: Option<u64>, is_paused: bool) -> Self {
        // A bomber then gets round the core in a few seconds.
        let speed = speed.unwrap_or_else(|| machine.memory_size().map_or(2, |size| (size as u64 / 4).max(2)));
        let (mut debugger, mut breakpoints) = (Debugger::new(machine), Breakpoints::default());
        let end = debugger.preview(u64::MAX);
        debugger.enter(is_paused, &mut breakpoints);
        Self {
            debugger,
            breakpoints,
            speed,
            pace: Pace::new(speed as f64, SystemClock.now()),
            length: end.step(),
            duration: end.time(),
            answer: None,
            has_quit: false,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.debugger.stop().is_none()
    }

    pub fn message(&self) -> Option<&str> {
        self.answer.as_deref().or_else(|| self.debugger.stop()?.text.as_deref())
    }

    fn play(&mut self) {
        if self.debugger.present().turn().is_none() {
            self.debugger.seek(0);
        }
        self.debugger.resume(Goal::End);
        self.set_speed(self.speed);
    }

    fn set_speed(&mut self, speed: u64) {
        self.speed = speed.clamp(1, MAX_SPEED);
        self.pace = Pace::new(self.speed as f64, SystemClock.now());
    }

    fn why(&mut self) {
        self.debugger.pause();
        let answer = self.debugger.why(self.debugger.thread_in_question());
        self.answer = Some(answer.map_or_else(|problem| problem, |why| why.in_brief()));
    }
}

impl Screen for Player {
    fn tick(&mut self) -> bool {
        let due = if self.is_playing() { self.pace.take(SystemClock.now()) } else { 0 };
        self.debugger.run(due, &mut self.breakpoints);
        due > 0
    }

    fn press(&mut self, key: KeyEvent) {
        let (step, skip) = (self.debugger.present().step(), self.length.div_ceil(20));
        self.answer = None;
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => self.has_quit = true,
            KeyCode::Char('q') | KeyCode::Esc => self.has_quit = true,
            KeyCode::Char(' ') if self.is_playing() => self.debugger.pause(),
            KeyCode::Char(' ') => self.play(),
            KeyCode::Right | KeyCode::Char('l') if step < self.length => {
                self.debugger.resume(Goal::Turn);
                self.debugger.run(1, &mut self.breakpoints);
            }
            KeyCode::Left | KeyCode::Char('h') => self.debugger.seek(step.saturating_sub(1)),
            KeyCode::Char('+' | '=') | KeyCode::Up => self.set_speed(self.speed * 2),
            KeyCode::Char('-') | KeyCode::Down => self.set_speed(self.speed / 2),
            KeyCode::Char(']') | KeyCode::PageDown => self.debugger.seek(step + skip),
            KeyCode::Char('[') | KeyCode::PageUp => self.debugger.seek(step.saturating_sub(skip)),
            KeyCode::Home | KeyCode::Char('g') => self.debugger.seek(0),
            KeyCode::End | KeyCode::Char('G') => self.debugger.seek(self.length),
            KeyCode::Char('w') => self.why(),
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame, in_colour: bool) {
        screen::draw(frame, self, in_colour);
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }
}
