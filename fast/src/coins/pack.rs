//! Rows into a board, one row to a vector.

use super::Board;
use crate::cells::{Cell, Cells, LINES, STRIDE, cell};
use crate::simd::{Simd, Words};
use crate::{BoardError, rows};

/// Boards that were read in bulk lie end to end in memory, and so do their lists of rows. The
/// processor is asked to fetch what lies this many bytes on from each.
const AHEAD: usize = 1024;

/// Packs rows of `WHOLE` words of eight cells, and then one to eight cells more.
#[inline(always)]
pub(super) fn board<const WHOLE: usize>(
    simd: impl Simd,
    rows: &[impl AsRef<[u8]>],
    width: usize,
) -> Result<Board, BoardError> {
    // Cells that are neither wall nor floor. On a legal board there are two, and both are coins.
    let mut others = [0; LINES];
    let mut lines_with_others = 0u32;
    let mut found = 0;
    let mut open = Cells::default();
    let starts = [rows.as_ptr().cast(), rows[0].as_ref().as_ptr()];
    for (line, others) in others.iter_mut().enumerate() {
        for start in starts {
            simd.prefetch(start.wrapping_add(AHEAD + 64 * line));
        }
        let mut inside = 0;
        let mut walls = 0;
        let mut floor = 0;
        for band in 0..3 {
            let y = band * LINES + line;
            let Some(row) = rows.get(y) else { break };
            let cells = vector::<WHOLE, _>(simd, rows::cells(row, y, width)?);
            inside |= ((1 << width) - 1) << (band * STRIDE);
            walls |= u64::from(cells.find(b'#')) << (band * STRIDE);
            floor |= u64::from(cells.find(b'.')) << (band * STRIDE);
        }
        *open.line_of(line) = inside & !walls;
        *others = inside & !walls & !floor;
        lines_with_others |= u32::from(*others != 0) << line;
        found += others.count_ones();
    }
    if found == 2 {
        let [first, last] =
            [lines_with_others.trailing_zeros(), lines_with_others.ilog2()].map(|n| n as usize);
        let a = others[first].trailing_zeros() as usize;
        let b = others[last].ilog2() as usize;
        let a = cell(first, a);
        let b = cell(last, b);
        let is_coin = |[y, x]: Cell| rows[y].as_ref().get(x) == Some(&b'o');
        if is_coin(a) && is_coin(b) {
            let narrow = |cell: Cell| cell.map(|n| n as u8);
            let last = narrow([rows.len() - 1, width - 1]);
            return Ok(Board { open, coins: [narrow(a), narrow(b)], last });
        }
    }
    Err(rows::stray(rows, b"#.o").unwrap_or(BoardError::Count { piece: 'o', found, expected: 2 }))
}

/// A row's cells and then zeros. The last word is read from the row's end, and shifted into place.
#[inline(always)]
fn vector<const WHOLE: usize, S: Simd>(simd: S, cells: &[u8]) -> S::Words {
    let last = rows::word(&cells[cells.len().saturating_sub(8)..]);
    let mut words = [last; 4];
    let mut shifts = [64; 4];
    for x in 0..WHOLE {
        words[x] = rows::word(&cells[8 * x..][..8]);
        shifts[x] = 0;
    }
    shifts[WHOLE] = if WHOLE == 0 { 0 } else { 8 * (8 * WHOLE + 8 - cells.len()) as u64 };
    simd.words(words).shift_down(shifts)
}
