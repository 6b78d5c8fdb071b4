//! One frame as a rectangle of characters.

use crate::story::{BROKEN, Colour, Spot, Story, Token};
use gridproof_reference::Pos;
use std::iter;

pub(super) const WALL: char = '#';
pub(super) const REACH: char = '+';
pub(super) const TRAILS: &str = r"^v<>/\";
const FLOOR: char = '.';
pub(super) const SOME_WALLS: char = ':';

/// What a cell shows. Where a block of cells shares a character, the highest layer wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Ground,
    Way,
    Broken,
    Token,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub letter: char,
    pub colour: Option<Colour>,
    layer: Layer,
}

impl Glyph {
    fn ground(letter: char) -> Self {
        Self { letter, colour: None, layer: Layer::Ground }
    }

    fn way(letter: char, colour: Colour) -> Self {
        Self { letter, colour: Some(colour), layer: Layer::Way }
    }

    fn token(token: &Token) -> Self {
        Self { letter: token.letter, colour: Some(token.colour), layer: Layer::Token }
    }
}

pub(super) struct Picture {
    pub rows: Vec<Vec<Glyph>>,
    /// Whether a character is a block of cells.
    pub is_shrunk: bool,
}

impl Picture {
    pub(super) fn of(story: &Story, index: usize) -> Self {
        let frame = &story.frames[index];
        let ground = |&cell: &u8| Glyph::ground(if cell == story.wall { WALL } else { FLOOR });
        let cleared = iter::repeat_n(vec![Glyph::ground(FLOOR); story.grid.width()], frame.dropped);
        let rows = cleared.chain(story.grid.rows().map(|row| row.iter().map(ground).collect()));
        let mut picture = Self { rows: rows.take(story.grid.height()).collect(), is_shrunk: false };

        let first = if story.is_walk() { 0 } else { index.saturating_sub(1) };
        for pair in story.frames[first..=index].windows(2) {
            for ((from, to), piece) in pair[0].spots.iter().zip(&pair[1].spots).zip(story.pieces) {
                picture.trail(*from, *to, piece.colour);
            }
        }
        for &cell in &frame.reach {
            picture.put(cell.into(), Glyph::way(REACH, Colour::Green));
        }
        if let Some((cell, _)) = story.broken.filter(|&(_, since)| index >= since) {
            picture.put(cell.into(), Glyph { layer: Layer::Broken, ..Glyph::token(&BROKEN) });
        }
        for (token, cell) in &story.fixtures {
            picture.put((*cell).into(), Glyph::token(token));
        }
        for (spot, piece) in frame.spots.iter().zip(story.pieces).filter(|(spot, _)| !spot.fallen) {
            picture.put(*spot, Glyph::token(piece));
        }
        picture
    }

    fn at(&mut self, spot: Spot) -> &mut Glyph {
        &mut self.rows[spot.row as usize][spot.col as usize]
    }

    fn put(&mut self, spot: Spot, glyph: Glyph) {
        *self.at(spot) = glyph;
    }

    /// Marks the floor that a piece has left, in a straight line, with the way that it went.
    fn trail(&mut self, mut from: Spot, to: Spot, colour: Colour) {
        let down = (to.row - from.row).signum();
        let right = (to.col - from.col).signum();
        let letter = match (down, right) {
            (-1, 0) => '^',
            (1, 0) => 'v',
            (0, -1) => '<',
            (0, _) => '>',
            _ if down == right => '\\',
            _ => '/',
        };
        while (from.row, from.col) != (to.row, to.col) {
            if self.at(from).letter != WALL {
                self.put(from, Glyph::way(letter, colour));
            }
            from.row += down;
            from.col += right;
        }
    }

    /// A character for each block of that many rows and columns.
    pub(super) fn shrunk(&self, (tall, wide): (usize, usize)) -> Self {
        let band = |rows: &[Vec<Glyph>]| {
            let block = |left: usize| {
                let cells = rows.iter().flat_map(|row| &row[left..row.len().min(left + wide)]);
                let walls = cells.clone().filter(|cell| cell.letter == WALL).count();
                match cells.clone().max_by_key(|cell| cell.layer) {
                    Some(top) if top.layer > Layer::Ground => *top,
                    _ if walls == 0 => Glyph::ground(FLOOR),
                    _ if 3 * walls >= 2 * cells.count() => Glyph::ground(WALL),
                    _ => Glyph::ground(SOME_WALLS),
                }
            };
            (0..rows[0].len()).step_by(wide).map(block).collect()
        };
        Self { rows: self.rows.chunks(tall).map(band).collect(), is_shrunk: true }
    }

    /// The cells within `reach` of one.
    pub(super) fn around(&self, cell: Pos, reach: usize) -> Self {
        let near = |at: usize, end: usize| at.saturating_sub(reach)..end.min(at + reach + 1);
        let rows = &self.rows[near(cell.row(), self.rows.len())];
        let rows = rows.iter().map(|row| row[near(cell.col(), row.len())].to_vec());
        Self { rows: rows.collect(), is_shrunk: false }
    }
}
