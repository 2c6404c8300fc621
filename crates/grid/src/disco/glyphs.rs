//! The one table of what a board's characters stand for.

use super::Direction::{self, Down, Left, Right, Up};

/// What a square is, whoever stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Wall,
    Target,
    /// Floor with a warp on each of these sides.
    Warp(&'static [Direction]),
}

impl Tile {
    pub fn warps(self, side: Direction) -> bool {
        matches!(self, Self::Warp(sides) if sides.contains(&side))
    }

    /// A dancer hides a warp, since only one of them has a glyph for both.
    pub fn glyph(self, has_dancer: bool) -> char {
        let is_match = |glyph: &&Glyph| glyph.tile == self && glyph.has_dancer == has_dancer && glyph.character != '0';
        GLYPHS.iter().find(is_match).map_or('p', |glyph| glyph.character)
    }
}

pub struct Glyph {
    pub character: char,
    pub tile: Tile,
    pub has_dancer: bool,
    pub meaning: &'static str,
}

const fn glyph(character: char, tile: Tile, has_dancer: bool, meaning: &'static str) -> Glyph {
    Glyph { character, tile, has_dancer, meaning }
}

pub const GLYPHS: [Glyph; 14] = [
    glyph('.', Tile::Floor, false, "floor"),
    glyph('#', Tile::Wall, false, "a wall"),
    glyph('p', Tile::Floor, true, "a dancer"),
    glyph('o', Tile::Target, false, "a target"),
    glyph('q', Tile::Target, true, "a dancer on a target"),
    glyph('│', Tile::Warp(&[Left]), false, "floor with a warp on its left side"),
    glyph('┃', Tile::Warp(&[Right]), false, "floor with a warp on its right side"),
    glyph('─', Tile::Warp(&[Up]), false, "floor with a warp on its top side"),
    glyph('━', Tile::Warp(&[Down]), false, "floor with a warp on its bottom side"),
    glyph('┎', Tile::Warp(&[Up, Left]), false, "floor with warps on its top and left sides"),
    glyph('┒', Tile::Warp(&[Up, Right]), false, "floor with warps on its top and right sides"),
    glyph('┖', Tile::Warp(&[Down, Left]), false, "floor with warps on its bottom and left sides"),
    glyph('┚', Tile::Warp(&[Down, Right]), false, "floor with warps on its bottom and right sides"),
    glyph('0', Tile::Warp(&[Up]), true, "a dancer on floor with a warp on its top side"),
];

impl Glyph {
    pub fn of(character: char) -> Option<&'static Self> {
        GLYPHS.iter().find(|glyph| glyph.character == character.to_ascii_lowercase())
    }
}
