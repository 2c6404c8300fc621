//! The layout: a title, the picture, a row for each thread, a message and the keys.

use corelab_base::wording::{clipped, counted, printable, with_commas};
use corelab_debug::{Moment, View};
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

    let gauge = LineGauge::default().label(clock(player)).filled_symbol("━").unfilled_style(Style::new().dim());
    frame.render_widget(gauge.ratio(moment.step() as f64 / player.length.max(1) as f64), progress);
    let lines: Vec<_> = (0..program.threads.len()).map(|thread| thread_row(moment, thread, in_colour)).collect();
    frame.render_widget(Paragraph::new(lines), threads);
    let text = printable(player.message().unwrap_or_default());
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), message);
    frame.render_widget(Line::from(KEYS).dim(), keys);
}

/// As in `paused  10 cycles/s  cycle  7 of 24`. The rows below show whose turn it is.
fn clock(player: &Player) -> String {
    let moment = player.debugger.present();
    let program = moment.machine().program();
    let state = if player.is_playing() { "playing" } else { "paused" };
    let (unit, threads) = (program.unit_of_time(), program.threads.len() as u64);
    let speed = match player.speed / threads {
        0 => format!("{:.2} {unit}s", player.speed as f64 / threads as f64),
        whole => counted(whole, unit),
    };
    let [now, end] = [moment.time(), player.duration].map(with_commas);
    format!("{state:<7} {speed}/s  {unit} {now:>0$} of {end}", end.len())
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
    let text = format!(" {name:<16} {life:>15} {:>6}  {instruction:<22} {place}", with_commas(state.address as u64));
    Line::from(vec![Span::raw(turn), pictures::swatch(thread, in_colour), Span::raw(printable(&text))])
}

#[cfg(test)]
mod tests {
    use corelab_debug::Launch;
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;
    use ratatui::crossterm::event::KeyCode;

    use super::*;
    use crate::terminal::Screen;

    const DUEL: [(&str, &str); 2] = [
        ("idler.red", ";redcode-nano\n;name Idler\x1b[2J\njmp 0"),
        ("bomber.red", "add #4, 3\nmov 2, @2\njmp -2\ndat #0, #0"),
    ];
    const DUNK: [(&str, &str); 1] = [("a.dunk", ";task G1=0 G2=2 R1=1 R2=5 BB=0\nPS\nMV G2,7")];
    const DISCO: [(&str, &str); 1] = [("a.disco", "board\n┎───┒\n│p#o┃\n┖━━━┚\nmoves\nL L L")];

    fn after(files: &[(&str, &str)], keys: &[KeyCode]) -> Player {
        let names: Vec<_> = files.iter().map(|file| file.0).collect();
        let fields = serde_json::json!({"program": names[0], "opponents": names[1..], "seed": 45});
        let machine = corelab_api::launch::launch(
            &Launch::read(&fields).unwrap(),
            &corelab_base::Host::with(files.iter().copied()),
            None,
        )
        .unwrap();
        let mut player = Player::new(machine.machine, None, true);
        keys.iter().for_each(|key| player.press((*key).into()));
        player
    }

    fn screen(player: &Player, width: u16, height: u16, in_colour: bool) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw(frame, player, in_colour)).unwrap();
        terminal.backend().to_string()
    }

    #[test]
    fn why_goes_back_to_the_fatal_bomb() {
        insta::assert_snapshot!(screen(&after(&DUEL, &[KeyCode::End, KeyCode::Char('w')]), 80, 13, false));
    }

    #[test]
    fn a_battle_is_told_in_cycles_and_ends_with_its_winner() {
        let mut player = after(&DUEL, &[KeyCode::Right; 5]);
        assert!(screen(&player, 80, 13, false).contains("cycle  2 of 24"));
        (0..player.length).for_each(|_| player.press(KeyCode::Right.into()));
        let end = screen(&player, 80, 13, false);
        assert!(end.contains("cycle 24 of 24") && end.contains("\"bomber wins the round. Idler"), "{end}");
    }

    #[test]
    fn the_court_after_two_steps_forwards_and_one_back() {
        let keys = [KeyCode::Right, KeyCode::Right, KeyCode::Left, KeyCode::Char('+')];
        insta::assert_snapshot!(screen(&after(&DUNK, &keys), 80, 15, false));
    }

    #[test]
    fn the_board_shows_walls_warps_and_targets() {
        insta::assert_snapshot!(screen(&after(&DISCO, &[]), 80, 10, false));
    }

    #[test]
    fn the_title_survives_any_size() {
        for player in [after(&DUEL, &[]), after(&DUNK, &[]), after(&DISCO, &[])] {
            for (width, height) in [(5, 0), (1, 1), (1, 40), (200, 1), (3, 9), (400, 120)] {
                let drawn = [false, true].map(|in_colour| screen(&player, width, height, in_colour));
                let has_title = |text: &String| text[1..].starts_with(&player.debugger.machine().program().title[..1]);
                assert!(height < 9 || drawn.iter().all(has_title));
            }
        }
    }
}
