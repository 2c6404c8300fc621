//! The layout: a title, the picture, a row for each thread, a message and the keys.

use corelab_debug::{Moment, View};
use corelab_source::wording::{clipped, counted, printable};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{LineGauge, Paragraph, Wrap};

use super::pictures;
use super::player::{KEYS, Player};

pub fn draw(frame: &mut Frame, player: &Player, in_colour: bool) {
    let moment = player.debugger.present();
    let program = moment.machine().program();
    let rows = (program.threads.len() as u16).min(frame.area().height / 4).max(1);
    let heights =
        [1, 0, 1, rows, 3, 1].map(|height| if height == 0 { Constraint::Fill(1) } else { Constraint::Length(height) });
    let [title, picture, progress, threads, message, keys] = Layout::vertical(heights).areas(frame.area());

    frame.render_widget(Line::from(printable(&program.title)).bold(), title);
    match moment.machine().view() {
        View::Core(core) => pictures::core(&core, picture, frame.buffer_mut(), in_colour),
        View::Court(court) => pictures::centre(pictures::court(&court, in_colour), picture, frame),
        View::Board(board) => pictures::centre(pictures::board(&board, in_colour), picture, frame),
    }
    let state = if player.is_playing() { "playing" } else { "paused" };
    let length = player.length.to_string();
    let label = format!("{state:<7} {}/s  step {:>2$} of {length}", player.speed, moment.step(), length.len());
    let gauge = LineGauge::default().label(label).filled_symbol("━").unfilled_style(Style::new().dim());
    frame.render_widget(gauge.ratio(moment.step() as f64 / player.length.max(1) as f64), progress);
    let lines: Vec<_> = (0..program.threads.len()).map(|thread| thread_row(moment, thread, in_colour)).collect();
    frame.render_widget(Paragraph::new(lines), threads);
    let text = printable(player.message().unwrap_or_default());
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), message);
    frame.render_widget(Line::from(KEYS).dim(), keys);
}

fn thread_row(moment: &Moment, thread: usize, in_colour: bool) -> Line<'static> {
    let machine = moment.machine();
    let (program, state) = (machine.program(), machine.thread(thread));
    let name = clipped(&program.threads[thread].name, 15);
    let instruction = machine.cell(state.address).map(|cell| cell.text).unwrap_or_default();
    let place = state.site.map(|site| program.place(site)).unwrap_or_default();
    let turn = if moment.turn() == Some(thread) { "> " } else { "  " };
    if machine.memory_size().is_none() {
        return Line::from(printable(&format!("{turn}{instruction}  {place}")));
    }
    let life = if state.processes == 0 { "dead".to_owned() } else { counted(state.processes, "process") };
    let text = format!(" {name:<16} {life:>14} {:>6}  {instruction:<22} {place}", state.address);
    Line::from(vec![Span::raw(turn), pictures::swatch(thread, in_colour), Span::raw(printable(&text))])
}
