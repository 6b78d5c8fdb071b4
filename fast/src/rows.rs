//! From rows of bytes to masks: the checks and the packing that the five puzzles share.
//!
//! Up to 32 cells are compared with a letter at once. A cell is legal if some letter matched it, so
//! checking costs one more comparison of masks. All reads are safe code, and each row is borrowed
//! and measured where it is read, so an `AsRef` that changes its mind can do no harm.

use crate::BoardError;
use crate::simd::Simd;

/// The number of columns, if both sides are in `min..=max`.
#[inline(always)]
pub(crate) fn width(all: &[impl AsRef<[u8]>], min: usize, max: usize) -> Result<usize, BoardError> {
    let (rows, columns) = (all.len(), all.first().map_or(0, |row| row.as_ref().len()));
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

/// A mask of the lowest `count` bits, for 1 to 32.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u32 {
    u32::MAX >> (32 - count)
}

/// Cells `from..from + 8` as a little-endian word, with zeros past the end of the row.
#[inline(always)]
pub(crate) fn word(cells: &[u8], from: usize) -> u64 {
    let rest = cells.get(from..).unwrap_or_default();
    if let Some(whole) = rest.first_chunk() {
        u64::from_le_bytes(*whole)
    } else if let Some(last) = cells.last_chunk() {
        u64::from_le_bytes(*last).unbounded_shr(64 - 8 * rest.len() as u32)
    } else if let (Some(first), Some(last)) = (rest.first_chunk(), rest.last_chunk()) {
        let [first, last] = [first, last].map(|half| u64::from(u32::from_le_bytes(*half)));
        first | last << (8 * (rest.len() - 4))
    } else {
        rest.iter().rfold(0, |word, &cell| (word << 8) + u64::from(cell))
    }
}

/// For each letter, the mask of the first `count` bytes of `words` that hold it; the bytes after
/// those are zero. `place` turns the number of a byte that is no letter into a row and a column.
#[inline(always)]
pub(crate) fn classify<const LETTERS: usize>(
    simd: impl Simd,
    words: [u64; 4],
    count: usize,
    letters: &[u8; LETTERS],
    place: impl Fn(usize) -> (usize, usize),
) -> Result<[u32; LETTERS], BoardError> {
    let mut masks = [0; LETTERS];
    let mut strays = low_bits(count);
    for (mask, &letter) in masks.iter_mut().zip(letters) {
        *mask = simd.find(words, letter);
        strays ^= *mask;
    }
    if strays == 0 {
        return Ok(masks);
    }
    std::hint::cold_path();
    let at = strays.trailing_zeros() as usize;
    let (row, column) = place(at);
    Err(BoardError::Cell { row, column, byte: words.map(u64::to_le_bytes).as_flattened()[at] })
}

/// [`classify`] for 1 to 32 `cells` of one row, the first of which is at `row` and `column`.
#[inline(always)]
pub(crate) fn scan<const LETTERS: usize>(
    simd: impl Simd,
    cells: &[u8],
    letters: &[u8; LETTERS],
    (row, column): (usize, usize),
) -> Result<[u32; LETTERS], BoardError> {
    let words = [word(cells, 0), word(cells, 8), word(cells, 16), word(cells, 24)];
    classify(simd, words, cells.len(), letters, |at| (row, column + at))
}

/// The bit number of a piece that must occur once.
#[inline(always)]
pub(crate) fn only(piece: char, mask: u64) -> Result<u8, BoardError> {
    match mask.count_ones() {
        1 => Ok(mask.trailing_zeros() as u8),
        found => Err(BoardError::Count { piece, found, expected: 1 }),
    }
}
