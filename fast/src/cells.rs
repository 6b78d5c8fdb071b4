//! A set of cells of a 20×20 board, in two vectors of four words. `coins` and `breach` share it.
//!
//! *Line* `n` is a word with rows `n`, `n + 8` and `n + 16`, 21 bits apart, so that a spare bit parts
//! them. The even lines make one vector and the odd lines the other. So the cells above and below a
//! cell are the same bit of the other vector, in the same word or the next.

use crate::simd::{Simd, Words};
use std::fmt;

pub(crate) const SIDE: usize = 20;
pub(crate) const LINES: usize = 8;
pub(crate) const STRIDE: usize = 21;

const ROW: u64 = 0xf_ffff;
const FIRST_COLUMN: u64 = 0x400_0020_0001;

/// A row and a column.
pub(crate) type Cell = [usize; 2];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Cells(pub [[u64; 4]; 2]);

/// For each row, the cells of that row and of the top one.
static TOP_AND: [Cells; 20] = {
    let mut table = [Cells([[ROW, 0, 0, 0], [0; 4]]); 20];
    let mut y = 1;
    while y != 20 {
        table[y].add_row(y, ROW);
        y += 1;
    }
    table
};

/// The cell at a bit of a line.
#[inline(always)]
pub(crate) fn cell(line: usize, bit: usize) -> Cell {
    [line + bit / STRIDE * LINES, bit % STRIDE]
}

impl Cells {
    /// Every cell of the board, and of four rows below it.
    pub const ALL: Self = Self([[ROW * FIRST_COLUMN; 4]; 2]);

    #[inline(always)]
    pub fn only([y, x]: Cell) -> Self {
        let mut cells = Self::default();
        cells.add_row(y, 1 << x);
        cells
    }

    /// Adds cells of row `y`, given with column 0 in the lowest bit.
    #[inline(always)]
    pub const fn add_row(&mut self, y: usize, cells: u64) {
        *self.line_of(y) |= cells << (y / LINES * STRIDE);
    }

    #[inline(always)]
    pub const fn line_of(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % 2][y / 2 % 4]
    }

    #[inline(always)]
    pub fn has(&self, cell: Cell) -> bool {
        has(&self.0, cell)
    }

    #[inline(always)]
    pub fn vectors<S: Simd>(&self, simd: S) -> [S::Words; 2] {
        [simd.words(self.0[0]), simd.words(self.0[1])]
    }

    #[inline(always)]
    pub fn rim(&self, simd: impl Simd, last: Cell) -> Self {
        let [even, odd] = rim(
            self.vectors(simd),
            last,
            #[inline(always)]
            |words| simd.words(words),
        );
        Self([even.words(), odd.words()])
    }

    #[inline(always)]
    pub fn spread(&self, simd: impl Simd, open: &Self) -> Self {
        let [even, odd] = spread(self.vectors(simd), open.vectors(simd));
        Self([even.words(), odd.words()])
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        crate::rows::picture(f, [SIDE; 2], |cell| self.has(cell))
    }
}

/// Whether the cell is among those of the even and odd lines.
#[inline(always)]
pub fn has(lines: &[[u64; 4]; 2], [y, x]: Cell) -> bool {
    lines[y % 2][y / 2 % 4] >> (y / LINES * STRIDE + x) & 1 == 1
}

/// The `open` cells in the first row or column, or in those of the `last` cell.
#[inline(always)]
pub fn rim<V: Words>(open: [V; 2], last: Cell, vector: impl Fn([u64; 4]) -> V) -> [V; 2] {
    let columns = vector([FIRST_COLUMN | FIRST_COLUMN << last[1]; 4]);
    let Cells(rows) = &TOP_AND[last[0]];
    [(vector(rows[0]) | columns) & open[0], (vector(rows[1]) | columns) & open[1]]
}

/// These cells and their neighbours, as far as they are `open`.
#[inline(always)]
pub fn spread<V: Words>([even, odd]: [V; 2], open: [V; 2]) -> [V; 2] {
    // Rows 7 and 15, of the last line, are above rows 8 and 16, of the first.
    let from_above = odd.rotate_up().shift_up([STRIDE as u64, 0, 0, 0]);
    let from_below = even.rotate_down().shift_down([0, 0, 0, STRIDE as u64]);
    let new_even = even | odd | even.shift_up([1; 4]) | even.shift_down([1; 4]) | from_above;
    let new_odd = even | odd | odd.shift_up([1; 4]) | odd.shift_down([1; 4]) | from_below;
    [new_even & open[0], new_odd & open[1]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_print_as_a_picture() {
        let mut cells = Cells::only([9, 2]);
        cells.add_row(9, 0b1100);
        let picture = format!("{cells:?}");
        let rows: Vec<&str> = picture.split('/').map(|row| row.trim_end_matches('.')).collect();
        assert_eq!(rows, std::array::from_fn::<_, SIDE, _>(|y| if y == 9 { "..xx" } else { "" }));
    }
}
