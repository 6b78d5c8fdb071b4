//! From rows of bytes to masks: the checks and the packing that the five puzzles share.
//!
//! A small board's rows are first copied onto a *canvas* of walls, each to where its bits belong.
//! Comparing the canvas with a letter, 32 cells at a time, then gives that letter's bitboard as it
//! is. A cell is legal if some letter matched it, so checking costs one more comparison of masks.
//!
//! All reads are safe code, and each row is measured where it is read, so an `AsRef` that changes
//! its mind can do no harm.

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

/// Copies rows of `width` cells (1 to 32) onto the canvas, one to a line, from its cell `indent`.
/// The first of them is the board's row `top`.
#[inline(always)]
pub(crate) fn paint<const LINE: usize>(
    canvas: &mut [u8],
    rows: &[impl AsRef<[u8]>],
    width: usize,
    (top, indent): (usize, usize),
) -> Result<(), BoardError> {
    let lines = rows.iter().zip(canvas.as_chunks_mut::<LINE>().0).enumerate();
    /// Two moves of a fixed size, from either end of the row, cost far less than a `memcpy` call.
    macro_rules! by_ends {
        ($size:literal) => {
            for (y, (row, line)) in lines {
                let (from, to) = (cells(row, top + y, width)?, &mut line[indent..][..width]);
                to[..$size].copy_from_slice(&from[..$size]);
                to[width - $size..].copy_from_slice(&from[width - $size..]);
            }
        };
    }
    match width {
        16.. => by_ends!(16),
        8.. => by_ends!(8),
        4.. => by_ends!(4),
        2.. => by_ends!(2),
        _ => by_ends!(1),
    }
    Ok(())
}

/// The mask of the `cells` (32 or 64 of them) that hold the letter.
#[inline(always)]
pub(crate) fn find<const CELLS: usize>(simd: impl Simd, cells: &[u8; CELLS], letter: u8) -> u64 {
    let mut mask = 0;
    for (half, cells) in cells.as_chunks().0.iter().enumerate() {
        mask += u64::from(simd.find(cells, letter)) << (32 * half);
    }
    mask
}

/// For each letter, the mask of the `cells` (32 or 64 of them) that hold it. `place` turns the
/// number of a cell that holds no letter into its row and column.
#[inline(always)]
pub(crate) fn classify<const CELLS: usize, const LETTERS: usize>(
    simd: impl Simd,
    cells: &[u8; CELLS],
    letters: &[u8; LETTERS],
    place: impl Fn(usize) -> (usize, usize),
) -> Result<[u64; LETTERS], BoardError> {
    let mut masks = [0; LETTERS];
    let mut legal = 0;
    for (mask, &letter) in masks.iter_mut().zip(letters) {
        *mask = find(simd, cells, letter);
        legal |= *mask;
    }
    if legal == u64::MAX >> (64 - CELLS) {
        return Ok(masks);
    }
    std::hint::cold_path();
    let at = legal.trailing_ones() as usize;
    let (row, column) = place(at);
    // Indexing a copy leaves the caller free to keep `cells` in registers.
    Err(BoardError::Cell { row, column, byte: std::hint::black_box(*cells)[at] })
}

/// The bit number of a piece that must occur once.
#[inline(always)]
pub(crate) fn only(piece: char, mask: u128) -> Result<u8, BoardError> {
    match mask.count_ones() {
        1 => Ok(mask.trailing_zeros() as u8),
        found => Err(BoardError::Count { piece, found, expected: 1 }),
    }
}
