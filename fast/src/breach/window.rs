//! A *window*: any 16×16 cells of a plane, as a tile. Unlike a tile of a sweep, it lies in two strips.

use super::Cell;
use super::large::{Large, SIDE};
use crate::simd::{Simd, Tile};

/// The row and the column of a window's centre.
pub(super) const CENTRE: usize = 7;

#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The word of its top row, in the first strip.
    first: u32,
    /// How many columns of that strip lie to its left.
    skipped: u32,
}

impl Window {
    #[inline(always)]
    pub fn centred_on(board: &Large, cell: Cell) -> Self {
        Self::centred_at(board.index(cell), (cell.1 % SIDE) as u32, board.strip())
    }

    /// The window whose centre is that `bit` of that `word` of a plane.
    #[inline(always)]
    pub fn centred_at(word: usize, bit: u32, strip: usize) -> Self {
        Self { first: word as u32, skipped: 0 }.moved_to(0, bit, strip)
    }

    /// The word and the bit of its centre.
    #[inline(always)]
    pub fn centre(self, strip: usize) -> (usize, usize) {
        let column = self.skipped as usize + CENTRE;
        (self.first as usize + CENTRE + strip * (column / SIDE), column % SIDE)
    }

    /// The window whose centre is in row `y` and column `x` of this one.
    #[inline(always)]
    pub fn moved_to(self, y: u32, x: u32, strip: usize) -> Self {
        // Counted from the strip before the first, to stay above zero.
        let left = self.skipped + x + (SIDE - CENTRE) as u32;
        let strip = strip as u32;
        let first = self.first + strip * (left / SIDE as u32) + y - strip - CENTRE as u32;
        Self { first, skipped: left % SIDE as u32 }
    }

    /// The row and the column of a cell of the board, if it lies in this window.
    #[inline(always)]
    pub fn find(self, board: &Large, cell: Cell) -> Option<Cell> {
        let word = board.index(cell);
        let bit = cell.1 % SIDE;
        let [first, second] = self.words(board.strip());
        let (top, column) = if word < second { (first, bit) } else { (second, SIDE + bit) };
        let y = word.checked_sub(top)?;
        let x = column.checked_sub(self.skipped as usize)?;
        (y < SIDE && x < SIDE).then_some((y, x))
    }

    #[inline(always)]
    pub fn read<S: Simd>(self, simd: S, plane: &[u16], strip: usize) -> S::Tile {
        let [first, second] = self.words(strip);
        self.joined([simd.load(plane, first), simd.load(plane, second)])
    }

    /// Adds these cells of the window to a plane, and gives those that are new.
    #[inline(always)]
    pub fn mark<S: Simd>(
        self,
        simd: S,
        plane: &mut [u16],
        strip: usize,
        cells: S::Tile,
    ) -> S::Tile {
        let [first, second] = self.words(strip);
        let old = [simd.load(plane, first), simd.load(plane, second)];
        (old[0] | cells.right(self.skipped)).store(plane, first);
        (old[1] | cells.left(SIDE as u32 - self.skipped)).store(plane, second);
        cells.without(self.joined(old))
    }

    /// The word of the top row in each strip.
    #[inline(always)]
    fn words(self, strip: usize) -> [usize; 2] {
        [self.first as usize, self.first as usize + strip]
    }

    #[inline(always)]
    fn joined<T: Tile>(self, [first, second]: [T; 2]) -> T {
        first.left(self.skipped) | second.right(SIDE as u32 - self.skipped)
    }
}
