//! Rows of text into strips: sixteen rows make a word for each column, with a bit for each row.

use super::MAX_SIDE;
use super::large::SIDE;
use crate::simd::{Simd, Words};
use crate::{BoardError, rows};
use std::mem::take;

/// How many rows ahead the processor is asked to fetch.
const AHEAD: usize = 4;

/// Writes the floor into `strips`, each of which has a word for each column of its tiles.
#[inline(always)]
pub(super) fn floor<'a>(
    simd: impl Simd,
    rows: &[impl AsRef<[u8]>],
    width: usize,
    strips: impl Iterator<Item = &'a mut [u16]>,
) -> Result<(), BoardError> {
    // A byte for each column, of the strip's first eight rows and of its last.
    let mut halves = [[0u8; MAX_SIDE.next_multiple_of(SIDE)]; 2];
    for (top, words) in (0..rows.len()).step_by(SIDE).zip(strips) {
        for (y, row) in rows.iter().enumerate().skip(top).take(SIDE) {
            let (cells, columns) = (rows::cells(row, y, width)?, &mut halves[y / 8 % 2]);
            let soon = rows.get(y + AHEAD).unwrap_or(row).as_ref().as_ptr();
            if !add_row(simd, columns, cells, y % 8, soon) {
                return Err(rows::stray(rows, b"01").unwrap_or(BoardError::Unsteady));
            }
        }
        let [low, high] = &mut halves;
        let tiles = low.as_chunks_mut::<SIDE>().0.iter_mut().zip(high.as_chunks_mut::<SIDE>().0);
        for (words, (low, high)) in words.as_chunks_mut::<SIDE>().0.iter_mut().zip(tiles) {
            let (low, high) = (take(low), take(high));
            *words = std::array::from_fn(|x| u16::from_le_bytes([low[x], high[x]]));
        }
    }
    Ok(())
}

/// Sets `bit` in the byte of each column with floor, and says whether every cell is legal.
#[inline(always)]
fn add_row<S: Simd>(
    simd: S,
    columns: &mut [u8],
    cells: &[u8],
    bit: usize,
    soon: *const u8,
) -> bool {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    const WALLS: u64 = u64::from_le_bytes([b'1'; 8]);
    let (whole, rest) = cells.as_chunks::<32>();
    let (columns, last_columns) = columns.split_at_mut(cells.len() - rest.len());
    // A legal cell differs from a wall in the lowest bit at most, and does so if it is floor.
    let (wall, mut seen) = (simd.words([WALLS; 4]), simd.words([0; 4]));
    for (x, (cells, columns)) in whole.iter().zip(columns.as_chunks_mut::<32>().0).enumerate() {
        simd.prefetch(soon.wrapping_add(32 * x));
        let floor = simd.bytes(cells) ^ wall;
        seen = seen | floor;
        *columns = (simd.bytes(columns) | floor.shift_up([bit as u64; 4])).bytes();
    }
    let mut seen = seen.words().into_iter().fold(0, |all, word| all | word);
    for (columns, cells) in last_columns.as_chunks_mut().0.iter_mut().zip(rest.chunks(8)) {
        let floor = (rows::word(cells) + rows::padding(b'1', cells.len())) ^ WALLS;
        seen |= floor;
        *columns = (u64::from_le_bytes(*columns) | floor << bit).to_le_bytes();
    }
    seen & !EACH_BYTE == 0
}
