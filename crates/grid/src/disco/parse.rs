//! A `.disco` file: `board`, its rows, and then `moves` and its letters.

use corelab_base::content_lines;
use corelab_base::wording::{counted, grouped, nearest};
use corelab_base::{Diagnostic, Span};

use super::glyphs::Glyph;
use super::{Board, Direction, Tile};
use crate::words::{MAX_ERRORS, characters, too_many_errors, unknown, words};

const MAX_SIDE: usize = 100;
const MAX_DANCERS: usize = 1000;
const MAX_MOVES: usize = 100_000;
/// Dancers times moves, which is what a run costs.
const MAX_STEPS: usize = 10_000_000;

#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    /// `None` if it has an error.
    pub board: Option<Board>,
    /// Those up to the first unknown one.
    pub moves: Vec<Direction>,
    pub diagnostics: Vec<Diagnostic>,
    pub(super) board_keyword: Option<Span>,
    pub(super) moves_keyword: Option<Span>,
    pub(super) rows: Vec<Span>,
    pub(super) move_spans: Vec<Span>,
}

pub fn parse(text: &str) -> Puzzle {
    let mut puzzle = Puzzle::default();
    let mut lines = content_lines(text).map(|(_, code, _)| code).filter(|code| !code.is_empty());
    let mut first_moves = None;
    for line in lines.by_ref() {
        let first = words(text, line).next().unwrap_or(line);
        let rest = Span::new(first.end, line.end);
        if first.of(text).eq_ignore_ascii_case("moves") {
            (puzzle.moves_keyword, first_moves) = (Some(first), Some(rest));
            break;
        }
        if puzzle.rows.len() == MAX_SIDE {
            puzzle.diagnostics.push(too_large(line, MAX_SIDE, "rows"));
            return puzzle;
        }
        if line.of(text).eq_ignore_ascii_case("board") && puzzle.board_keyword.is_none() && puzzle.rows.is_empty() {
            puzzle.board_keyword = Some(line);
        } else {
            puzzle.rows.push(line);
        }
    }
    match read_board(text, &puzzle) {
        Ok(board) => {
            puzzle.diagnostics.extend(hopelessness(&board, puzzle.board_keyword.unwrap_or_default()));
            puzzle.board = Some(board);
        }
        Err(errors) => puzzle.diagnostics = errors,
    }
    read_moves(text, first_moves.into_iter().chain(lines), &mut puzzle);
    puzzle
}

fn read_board(text: &str, puzzle: &Puzzle) -> Result<Board, Vec<Diagnostic>> {
    let form = "write `board`, then the rows on lines of their own, then `moves`";
    let (Some(keyword), Some(first)) = (puzzle.board_keyword, puzzle.rows.first()) else {
        return Err(vec![match (puzzle.board_keyword, puzzle.rows.first()) {
            (None, Some(line)) => unknown("missing-board", text, *line, "the keyword `board`, which comes first", form),
            (keyword, _) => Diagnostic::error("missing-board", keyword.unwrap_or_default(), "this file has no board")
                .with_help(form),
        }]);
    };
    let width = |row: &Span| row.of(text).chars().count();
    let widths: Vec<usize> = puzzle.rows.iter().map(width).collect();
    // The commonest width is the intended one, so that a slip in the first row is blamed there.
    let columns =
        widths.iter().rev().copied().max_by_key(|width| widths.iter().filter(|other| *other == width).count());
    let columns = columns.unwrap_or_else(|| width(first));
    let errors: Vec<Diagnostic> = puzzle.rows.iter().filter_map(|row| check_row(text, *row, columns)).collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    let glyphs: Vec<&Glyph> = puzzle.rows.iter().flat_map(|row| row.of(text).chars()).filter_map(Glyph::of).collect();
    let start: Vec<_> =
        glyphs.iter().zip(0..).filter(|(glyph, _)| glyph.has_dancer).map(|(_, square)| square).collect();
    if start.len() > MAX_DANCERS {
        return Err(vec![too_large(keyword, MAX_DANCERS, "dancers")]);
    }
    Ok(Board::new(columns, glyphs.iter().map(|glyph| glyph.tile).collect::<Vec<Tile>>(), start))
}

/// The first thing wrong with a row.
fn check_row(text: &str, row: Span, columns: usize) -> Option<Diagnostic> {
    if let Some((character, span)) = characters(text, row).find(|(character, _)| Glyph::of(*character).is_none()) {
        let are_moves =
            || words(text, row).flat_map(|word| word.of(text).chars()).all(|letter| Direction::of(letter).is_some());
        let help = match character {
            _ if row.of(text).eq_ignore_ascii_case("board") => "a file holds one board",
            _ if are_moves() || nearest(row.of(text), ["moves"]).is_some() => {
                "the moves follow a line that says `moves`"
            }
            ' ' | '\t' | '\u{a0}' => "a row cannot contain spaces; write `.` for floor",
            '?' | 'â' | '³' | 'Ä' => "the warp glyphs may have been lost by saving in an old encoding; use UTF-8",
            '|' | '-' | '┌' | '┐' | '└' | '┘' => {
                "the warps are │ ┃ ─ ━ ┎ ┒ ┖ ┚, for left, right, top, bottom and the corners"
            }
            _ => "the glyphs are . # p o q 0 │ ┃ ─ ━ ┎ ┒ ┖ ┚",
        };
        return Some(unknown("unknown-glyph", text, span, "a glyph of the board", help));
    }
    match row.of(text).chars().count() {
        width if width > MAX_SIDE => Some(too_large(row, MAX_SIDE, "columns")),
        width if width != columns => {
            let message = format!("this row has {}, but the board is {columns} wide", counted(width, "square"));
            Some(
                Diagnostic::error("ragged-board", row, message)
                    .with_help("a board is a rectangle; fill it out with `#`"),
            )
        }
        _ => None,
    }
}

fn hopelessness(board: &Board, keyword: Span) -> Option<Diagnostic> {
    let (dancers, targets) = (board.start().len(), board.targets().len());
    if targets == 0 {
        return Some(Diagnostic::warning("no-target", keyword, "the board has no target").with_help("a target is `o`"));
    }
    let message = format!("{} cannot cover {}", counted(dancers, "dancer"), counted(targets, "target"));
    (dancers < targets).then(|| {
        Diagnostic::warning("too-few-dancers", keyword, message).with_help("dancers can merge, but never split")
    })
}

fn read_moves(text: &str, lines: impl Iterator<Item = Span>, puzzle: &mut Puzzle) {
    let dancers = puzzle.board.as_ref().map_or(0, |board| board.start().len());
    let max_moves = MAX_MOVES.min(MAX_STEPS / dancers.max(1));
    let mut is_intact = true;
    for word in lines.flat_map(|line| words(text, line)) {
        if let Some((_, span)) = characters(text, word).find(|(letter, _)| Direction::of(*letter).is_none()) {
            if puzzle.diagnostics.len() >= MAX_ERRORS {
                return puzzle.diagnostics.push(too_many_errors(span));
            }
            puzzle.diagnostics.push(unknown("unknown-move", text, span, "a move", "the moves are U, D, L and R"));
            is_intact = false;
        }
        for (letter, span) in characters(text, word).take_while(|_| is_intact) {
            if puzzle.moves.len() == max_moves {
                return puzzle.diagnostics.push(too_large(
                    span,
                    max_moves,
                    &format!("moves for {}", counted(dancers, "dancer")),
                ));
            }
            puzzle.moves.extend(Direction::of(letter));
            puzzle.move_spans.push(span);
        }
    }
}

fn too_large(span: Span, limit: usize, things: &str) -> Diagnostic {
    Diagnostic::error("limit", span, format!("this puzzle has more than the limit of {} {things}", grouped(limit)))
}
