use corelab_base::Severity::{Error, Hint, Warning};
use corelab_ide::{Topic, TopicKind};

use super::glyphs::{GLYPHS, Glyph};
use super::{Direction, Tile};

pub fn all() -> Vec<Topic> {
    let code = |code, severity, summary, details| Topic::new(code, TopicKind::Diagnostic(severity), summary, details);
    let diagnostics = [
        code(
            "missing-board",
            Error,
            "the file does not start with a board",
            "Write `board`, then the rows on lines of their own.",
        ),
        code(
            "ragged-board",
            Error,
            "a row is wider or narrower than the others",
            "A board is a rectangle. Fill it out with `#`.",
        ),
        code(
            "unknown-glyph",
            Error,
            "a character has no meaning on a board",
            "The glyphs are `. # p o q 0 │ ┃ ─ ━ ┎ ┒ ┖ ┚`. The file must be saved as UTF-8 or UTF-16 to keep them.",
        ),
        code("unknown-move", Error, "a character is not a move", "The moves are U, D, L and R, in either letter case."),
        code(
            "too-few-dancers",
            Warning,
            "there are fewer dancers than targets",
            "Dancers can merge but never split, so the board cannot be won.",
        ),
        code("no-target", Warning, "the board has no target", "A target is `o`, or `q` with a dancer on it."),
        code(
            "after-the-win",
            Hint,
            "moves come after the winning one",
            "A win ends the run, so they are never played.",
        ),
    ];
    [board(), moves()]
        .into_iter()
        .chain(GLYPHS.iter().map(glyph))
        .chain(Direction::ALL.map(direction))
        .chain(diagnostics)
        .collect()
}

pub fn board() -> Topic {
    let details =
        "The rows follow, one a line and all of one width. Squares are `[row, column]`, from 0 at the top left.";
    Topic::new("board", TopicKind::Keyword, "starts the board", details)
}

pub fn moves() -> Topic {
    let details = "U, D, L and R follow, over any number of lines. The puzzle is won when a move leaves a dancer on every target and nowhere else.";
    Topic::new("moves", TopicKind::Keyword, "starts the moves", details)
}

pub fn glyph(glyph: &Glyph) -> Topic {
    let details = match glyph.tile {
        Tile::Warp(_) => {
            "A dancer who leaves through a warp travels backwards, through everything, to the nearest square with a warp on the opposite side. If there is none, nobody moves."
        }
        Tile::Wall => "If any dancer would walk into a wall, nobody moves.",
        Tile::Target => "To win, every target needs a dancer and every dancer a target.",
        Tile::Floor if glyph.has_dancer => "All dancers follow every move. Two that end on one square merge into one.",
        Tile::Floor => "Dancers walk over it. At the edge of the board they stay put, while the others move on.",
    };
    Topic::new(glyph.character, TopicKind::Symbol, glyph.meaning, details)
}

pub fn direction(direction: Direction) -> Topic {
    let summary = format!("moves every dancer {}", direction.name());
    Topic::new(
        direction.letter(),
        TopicKind::Symbol,
        summary,
        "If one of them faces a wall, or a warp that leads nowhere, nobody moves.",
    )
}
