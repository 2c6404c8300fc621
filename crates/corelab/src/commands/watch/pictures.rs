//! The core, the court and the board in characters. None relies on red against green, and each
//! can be read without colour.

use std::collections::HashSet;

use corelab_debug::{BoardView, CoreView, CourtView, Mark, Side, Touch};
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span, Text};

/// For each thread in turn, the 256-colour codes of a cell that it read, wrote and ran.
const SHADES: [[u8; 3]; 6] =
    [[17, 26, 81], [52, 166, 220], [53, 127, 213], [23, 30, 122], [58, 100, 229], [237, 244, 252]];
const UNTOUCHED: Color = Color::Indexed(233);
const PROCESS: Color = Color::Indexed(231);

/// What a pixel shows of the cells that it covers. A later variant hides an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Pixel {
    #[default]
    Outside,
    Untouched,
    Read(usize),
    Written(usize),
    Code(usize),
    Process,
}

impl Pixel {
    fn of(mark: Mark) -> Self {
        mark.thread().map_or(Self::Untouched, |thread| match mark.touch() {
            Touch::Read => Self::Read(thread),
            Touch::Written => Self::Written(thread),
            Touch::Loaded | Touch::Executed => Self::Code(thread),
        })
    }

    fn colour(self) -> Color {
        let shade = |thread: usize, shade: usize| Color::Indexed(SHADES[thread % SHADES.len()][shade]);
        match self {
            Self::Outside => Color::Reset,
            Self::Untouched => UNTOUCHED,
            Self::Read(thread) => shade(thread, 0),
            Self::Written(thread) => shade(thread, 1),
            Self::Code(thread) => shade(thread, 2),
            Self::Process => PROCESS,
        }
    }

    fn letter(self) -> char {
        match self {
            Self::Outside => ' ',
            Self::Untouched => '·',
            Self::Read(_) => ':',
            Self::Written(thread) => char::from(b'a' + (thread % 26) as u8),
            Self::Code(thread) => char::from(b'A' + (thread % 26) as u8),
            Self::Process => '@',
        }
    }
}

pub fn swatch(thread: usize, in_colour: bool) -> Span<'static> {
    let code = Pixel::Code(thread);
    if in_colour { Span::styled("█", code.colour()) } else { Span::raw(code.letter().to_string()) }
}

/// Addresses run along the rows. In colour, a character holds two pixels, one above the other.
pub fn core(view: &CoreView, area: Rect, buffer: &mut Buffer, in_colour: bool) {
    let (width, rows_per_line) = (usize::from(area.width), if in_colour { 2 } else { 1 });
    let (size, room) = (view.cells.len(), width * usize::from(area.height) * rows_per_line);
    if room == 0 {
        return;
    }
    // A small core gets square cells of several pixels, and a large one several cells to a pixel.
    let fits = |scale: usize| (width / scale) * (room / width / scale) >= size;
    let scale = (1..=4).rev().find(|scale| fits(*scale)).unwrap_or(1);
    let cells_per_pixel = size.div_ceil(room);
    let mut pixels: Vec<_> = (view.cells.chunks(cells_per_pixel))
        .map(|marks| marks.iter().copied().map(Pixel::of).max().unwrap_or_default())
        .collect();
    // Only the next few of each, or a replicator's would hide whose cells are whose.
    for address in view.markers.iter().flat_map(|markers| markers.iter().take(16)) {
        pixels[address / cells_per_pixel] = Pixel::Process;
    }
    let columns = width / scale;
    let pixel = |x: usize, y: usize| {
        pixels.get(y / scale * columns + x / scale).filter(|_| x / scale < columns).copied().unwrap_or_default()
    };
    for position in area.positions() {
        let (x, y) = (usize::from(position.x - area.x), usize::from(position.y - area.y) * rows_per_line);
        match pixel(x, y) {
            upper if in_colour && upper != Pixel::Outside => {
                buffer[position].set_char('▀').set_fg(upper.colour()).set_bg(pixel(x, y + 1).colour())
            }
            only => buffer[position].set_char(only.letter()),
        };
    }
}

fn team_style(is_ours: bool, in_colour: bool) -> Style {
    let style = Style::new().bold();
    if in_colour { style.fg(Color::Indexed(if is_ours { 33 } else { 208 })) } else { style }
}

pub fn court(view: &CourtView, in_colour: bool) -> Text<'static> {
    let row = |square: &dyn Fn(u8) -> Span<'static>| {
        let squares = (0..view.positions).flat_map(|position| [square(position), Span::raw("│")]);
        Line::from_iter([Span::raw("│")].into_iter().chain(squares))
    };
    let rule = |left, middle, right| {
        Line::from(format!("{left}{}{right}", vec!["──────"; view.positions.into()].join(middle)))
    };
    let players = |position| {
        let here: Vec<_> = view.players.iter().filter(|player| player.position == position).collect();
        let names: Vec<_> = here.iter().map(|player| player.name).collect();
        Span::styled(format!("{:^6}", names.join(" ")), team_style(here.iter().all(|player| player.ours), in_colour))
    };
    let numbers: String = (0..view.positions).map(|position| format!(" {position:^6}")).collect();
    let registers: Vec<_> =
        view.registers.iter().map(|register| format!("{}={}", register.name, register.value)).collect();
    Text::from(vec![
        Line::from(format!("{:>1$}", "basket", numbers.len())),
        rule("┌", "┬", "┐"),
        row(&|position| Span::raw(if position == view.ball { "  ●   " } else { "      " })),
        row(&players),
        rule("└", "┴", "┘"),
        Line::from(numbers),
        Line::default(),
        Line::from(format!(" {}", registers.join("  "))),
    ])
}

/// A square is three characters wide: its left warp, its content and its right warp.
pub fn board(view: &BoardView, in_colour: bool) -> Text<'static> {
    let [walls, targets, pieces] =
        [&view.walls, &view.targets, &view.pieces].map(|squares| squares.iter().collect::<HashSet<_>>());
    let warps: HashSet<_> = view.warps.iter().map(|warp| (warp.square, warp.side as u8)).collect();
    let square = |square: [usize; 2]| {
        if walls.contains(&square) {
            return Span::raw("███");
        }
        let has = |side: Side| warps.contains(&(square, side as u8));
        let edge = |side, bar| match (has(side), has(Side::Top), has(Side::Bottom)) {
            (true, ..) => bar,
            (_, true, _) => '‾',
            (_, _, true) => '_',
            _ => ' ',
        };
        let (content, style) = match (pieces.contains(&square), targets.contains(&square)) {
            (true, true) => ('◉', team_style(true, in_colour)),
            (true, false) => ('●', team_style(true, in_colour)),
            (false, true) => ('○', team_style(false, in_colour)),
            (false, false) => ('·', Style::new()),
        };
        Span::styled(format!("{}{content}{}", edge(Side::Left, '▏'), edge(Side::Right, '▕')), style)
    };
    (0..view.rows).map(|row| (0..view.columns).map(|column| square([row, column])).collect::<Line>()).collect()
}

pub fn centre(text: Text, area: Rect, frame: &mut Frame) {
    let length = |size: usize| Constraint::Length(size.try_into().unwrap_or(u16::MAX));
    let area = area.centered(length(text.width()), length(text.height()));
    frame.render_widget(text, area);
}
