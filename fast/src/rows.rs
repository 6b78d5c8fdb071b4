//! From rows of bytes to masks: the checks and the packing that the five puzzles share.
//!
//! A small board's rows are read as words of eight cells, and four words make a vector. Comparing
//! that with a letter gives 32 bits of the letter's bitboard. The cells stay in registers all the
//! way: a vector that is read back from smaller writes has to wait for them to reach the cache.
//!
//! All reads are safe code, and each row is measured where it is read, so an `AsRef` that returns
//! different bytes on each call can do no harm.

use crate::BoardError;
use crate::simd::{Simd, Words};
use std::fmt::{self, Write};

pub(crate) const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// The number of columns, if both sides are in `min..=max`.
#[inline(always)]
pub(crate) fn width(all: &[impl AsRef<[u8]>], min: usize, max: usize) -> Result<usize, BoardError> {
    let rows = all.len();
    let columns = all.first().map_or(0, |row| row.as_ref().len());
    if (min..=max).contains(&rows) && (min..=max).contains(&columns) {
        Ok(columns)
    } else {
        Err(BoardError::Size { rows, columns, min, max })
    }
}

/// The cells of row number `row`, if there are `expected` of them.
#[inline(always)]
pub(crate) fn cells(
    cells: &impl AsRef<[u8]>,
    row: usize,
    expected: usize,
) -> Result<&[u8], BoardError> {
    match cells.as_ref() {
        cells if cells.len() == expected => Ok(cells),
        cells => Err(BoardError::Ragged { row, found: cells.len(), expected }),
    }
}

/// One to eight cells as the low bytes of a word. Two reads, from either end, cover them.
#[inline(always)]
pub(crate) fn word(cells: &[u8]) -> u64 {
    #[inline(always)]
    fn by_ends<const SIZE: usize>(cells: &[u8]) -> u64 {
        let read = |from: usize| {
            let mut bytes = [0; 8];
            bytes[..SIZE].copy_from_slice(&cells[from..][..SIZE]);
            u64::from_le_bytes(bytes) << (8 * from)
        };
        read(0) | read(cells.len() - SIZE)
    }
    match cells.len() {
        8 => by_ends::<8>(cells),
        4.. => by_ends::<4>(cells),
        2.. => by_ends::<2>(cells),
        _ => by_ends::<1>(cells),
    }
}

/// A word with `letter` in each byte but the lowest `cells`, of which there are one to eight.
#[inline(always)]
pub(crate) fn padding(letter: u8, cells: usize) -> u64 {
    u64::from_ne_bytes([letter; 8]) << 8 << (8 * cells - 8)
}

/// Eight bytes, each 0 or 1, as eight bits.
#[inline(always)]
pub(crate) fn low_bits(bytes: u64) -> u64 {
    /// Multiplying by this brings the lowest bit of byte `i` to bit `56 + i`.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    bytes.wrapping_mul(GATHER) >> 56
}

/// For each letter, the mask of the cells that hold it, among the 32 or 64 in `words`. `None` if
/// some cell holds no letter.
#[inline(always)]
pub(crate) fn classify<const WORDS: usize, const LETTERS: usize>(
    simd: impl Simd,
    words: [u64; WORDS],
    letters: &[u8; LETTERS],
) -> Option<[u64; LETTERS]> {
    let mut masks = [0; LETTERS];
    let mut legal = 0;
    for (mask, &letter) in masks.iter_mut().zip(letters) {
        for (half, &words) in words.as_chunks().0.iter().enumerate() {
            *mask |= u64::from(simd.words(words).find(letter)) << (32 * half);
        }
        legal |= *mask;
    }
    (legal == u64::MAX >> (64 - 8 * WORDS)).then_some(masks)
}

/// The first cell that `allowed` refuses, given its row, its column and its byte.
#[cold]
pub(crate) fn first_refused(
    rows: &[impl AsRef<[u8]>],
    allowed: impl Fn(usize, usize, u8) -> bool,
) -> Option<(usize, usize, u8)> {
    rows.iter().enumerate().find_map(|(y, row)| {
        let mut cells = row.as_ref().iter().enumerate().map(|(x, &byte)| (y, x, byte));
        cells.find(|&(y, x, byte)| !allowed(y, x, byte))
    })
}

/// The first cell that holds none of the `letters`.
#[cold]
pub(crate) fn stray(rows: &[impl AsRef<[u8]>], letters: &[u8]) -> Option<BoardError> {
    let (row, column, byte) = first_refused(rows, |_, _, byte| letters.contains(&byte))?;
    Some(BoardError::Cell { row, column, byte })
}

/// The bit number of a piece that must occur once.
#[inline(always)]
pub(crate) fn only(piece: char, mask: u64) -> Result<u8, BoardError> {
    match mask.count_ones() {
        1 => Ok(mask.trailing_zeros() as u8),
        found => Err(BoardError::Count { piece, found, expected: 1 }),
    }
}

/// Writes a set of cells as rows of `x` and `.`, with `/` between them.
pub(crate) fn picture(
    f: &mut fmt::Formatter,
    [rows, columns]: [usize; 2],
    has: impl Fn([usize; 2]) -> bool,
) -> fmt::Result {
    for y in 0..rows {
        if y > 0 {
            f.write_char('/')?;
        }
        for x in 0..columns {
            f.write_char(if has([y, x]) { 'x' } else { '.' })?;
        }
    }
    Ok(())
}
