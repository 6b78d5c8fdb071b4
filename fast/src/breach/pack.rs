//! Rows of text into strips: sixteen rows make a word for each column, with a bit for each row.
//!
//! A legal cell differs from a wall in the lowest bit at most, and does so if it is floor. So eight
//! rows, each shifted a bit further, add up to a byte for each column, and never leave the registers.

use super::MAX_SIDE;
use super::large::SIDE;
use crate::BoardError;
use crate::rows::{self, EACH_BYTE};
use crate::simd::{Simd, Tile};
use std::array::from_fn;

const CACHE_LINE: usize = 64;

/// What lies below the last row.
static WALLS: [u8; MAX_SIDE] = [b'1'; MAX_SIDE];

/// Writes the floor into `strips`, each of which has a word for each column of its tiles.
#[inline(always)]
pub(super) fn floor<'a, S: Simd>(
    simd: S,
    rows: &[impl AsRef<[u8]>],
    width: usize,
    strips: impl Iterator<Item = &'a mut [u16]>,
) -> Result<(), BoardError> {
    for (top, words) in (0..rows.len()).step_by(SIDE).zip(strips) {
        let mut lines = [&WALLS[..width]; SIDE];
        for y in 0..SIDE.min(rows.len() - top) {
            lines[y] = rows::cells(&rows[top + y], top + y, width)?;
        }
        let soon = rows.get(top + SIDE).map_or(lines[0], AsRef::as_ref).as_ptr();
        let is_legal = match width {
            32.. => by_vectors(simd, &lines, soon, &mut words[..width]),
            8.. => by_words::<8>(&lines, &mut words[..width]),
            4.. => by_words::<4>(&lines, &mut words[..width]),
            _ => by_words::<2>(&lines, &mut words[..width]),
        };
        if !is_legal {
            return Err(rows::stray(rows, b"01").unwrap_or(BoardError::Unsteady));
        }
    }
    Ok(())
}

/// Packs 32 columns at a time, and says whether every cell is legal. Rows lie end to end in memory
/// as a rule, so it also prefetches as many cells from `soon`, the start of the next sixteen rows.
#[inline(always)]
fn by_vectors<S: Simd>(simd: S, lines: &[&[u8]; SIDE], soon: *const u8, words: &mut [u16]) -> bool {
    let walls = simd.tile(&[u16::from_ne_bytes([b'1'; 2]); SIDE]);
    let nothing = simd.tile(&[0; SIDE]);
    let lines = cut_to(lines, words.len());
    let mut seen = nothing;
    for x in starts(words.len(), 32) {
        let [mut low, mut high] = [nothing; 2];
        for y in (0..8).rev() {
            simd.prefetch(soon.wrapping_add(SIDE * x + CACHE_LINE * (7 - y)));
            let upper = vector(simd, lines[y], x);
            let lower = vector(simd, lines[y + 8], x);
            let upper = upper ^ walls;
            let lower = lower ^ walls;
            seen = seen | upper | lower;
            low = low.right(1) | upper;
            high = high.right(1) | lower;
        }
        let [low, high] = [low.rows(), high.rows()].map(|it| it.map(u16::to_ne_bytes));
        interleave(low.as_flattened(), high.as_flattened(), &mut words[x..x + 32]);
    }
    seen.without(simd.tile(&[EACH_BYTE as u16; SIDE])).is_empty()
}

/// The 32 cells from column `x`, two to each row of a tile.
#[inline(always)]
fn vector<S: Simd>(simd: S, line: &[u8], x: usize) -> S::Tile {
    let pairs = line[x..x + 32].as_chunks().0;
    simd.tile(&from_fn(|pair| u16::from_ne_bytes(pairs[pair])))
}

/// [`by_vectors`] for a narrow board, with up to eight `COLUMNS` at a time.
#[inline(always)]
fn by_words<const COLUMNS: usize>(lines: &[&[u8]; SIDE], words: &mut [u16]) -> bool {
    let lines = cut_to(lines, words.len());
    let walls = rows::word(&WALLS[..COLUMNS]);
    let mut seen = 0;
    for x in starts(words.len(), COLUMNS) {
        let floor = |y: usize| rows::word(&lines[y][x..x + COLUMNS]) ^ walls;
        let mut low = 0u64;
        let mut high = 0u64;
        for y in (0..8).rev() {
            seen |= floor(y) | floor(y + 8);
            low = low << 1 | floor(y);
            high = high << 1 | floor(y + 8);
        }
        interleave(&low.to_le_bytes(), &high.to_le_bytes(), &mut words[x..x + COLUMNS]);
    }
    seen & !EACH_BYTE == 0
}

/// The lines cut to `width`, which they already have. The compiler then knows that their lengths
/// are equal, and checks a column's bounds once for all of them.
#[inline(always)]
fn cut_to<'a>(lines: &[&'a [u8]; SIDE], width: usize) -> [&'a [u8]; SIDE] {
    let mut cut = *lines;
    for line in &mut cut {
        *line = &line[..width];
    }
    cut
}

/// Where runs of so many `columns` begin, to cover a row. The last may overlap the one before.
#[inline(always)]
fn starts(width: usize, columns: usize) -> impl Iterator<Item = usize> {
    (0..width).step_by(columns).map(move |x| x.min(width - columns))
}

#[inline(always)]
fn interleave(low: &[u8], high: &[u8], words: &mut [u16]) {
    for (word, (&low, &high)) in words.iter_mut().zip(low.iter().zip(high)) {
        *word = u16::from_le_bytes([low, high]);
    }
}
