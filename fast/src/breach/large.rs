//! A board that is too large for `small`: how its planes are laid out, and which search runs on it.
//!
//! A plane is a row of *strips*, each 16 cells wide with a `u16` for each row. A 16×16 *tile* is then
//! one load, and so is the same tile a row up or down. A tile's width of nothing pads every side.
//!
//! The board is kept transposed, which changes no distance. Sixteen rows of text then make one
//! strip, by bytewise sums alone. Everywhere but in `pack`, rows and columns are those of the
//! transposed board.

use super::sweep::Swept;
use super::tile::Planes;
use super::{Cell, Thresholds, direct, leap, memory, pack, sweep};
use crate::BoardError;
use crate::simd::Simd;

/// The side of a tile.
pub(super) const SIDE: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Large {
    pub floor: Vec<u16>,
    /// How many tiles down and across.
    pub tiles: (usize, usize),
    pub start: Cell,
    pub exit: Cell,
}

impl Large {
    #[inline(always)]
    pub fn pack(
        simd: impl Simd,
        rows: &[impl AsRef<[u8]>],
        width: usize,
        start: Cell,
        exit: Cell,
        mapped_bytes: usize,
    ) -> Result<Self, BoardError> {
        let tiles = (width.div_ceil(SIDE), rows.len().div_ceil(SIDE));
        let [start, exit] = [start, exit].map(|(row, column)| (column, row));
        let mut board = Self { floor: Vec::new(), tiles, start, exit };
        let strip = board.strip();
        let first = board.index((0, 0));
        board.floor = memory::zeros(strip * (tiles.1 + 2) + SIDE, mapped_bytes);
        let strips =
            board.floor[first..].chunks_mut(strip).map(|words| &mut words[..SIDE * tiles.0]);
        pack::floor(simd, rows, width, strips)?;
        let at = board.index(start);
        board.floor[at] |= 1 << (start.1 % SIDE);
        Ok(board)
    }

    /// The words from one strip to the next: an odd number of tiles, or the words of one row would
    /// all compete for the same few sets of the cache.
    #[inline(always)]
    pub fn strip(&self) -> usize {
        SIDE * ((self.tiles.0 + 1) | 1)
    }

    /// The word of a plane that holds a cell.
    #[inline(always)]
    pub fn index(&self, (y, x): Cell) -> usize {
        self.strip() * (x / SIDE + 1) + SIDE + y
    }

    #[inline(always)]
    pub fn has(&self, plane: &[u16], cell: Cell) -> bool {
        plane[self.index(cell)] >> (cell.1 % SIDE) & 1 == 1
    }

    /// The steps that the way would take with no walls.
    #[inline(always)]
    pub fn distance(&self) -> u32 {
        (self.start.0.abs_diff(self.exit.0) + self.start.1.abs_diff(self.exit.1)) as u32
    }

    #[inline(always)]
    pub fn search(&self, simd: impl Simd, thresholds: Thresholds) -> Option<u32> {
        // A tile that straddles two cache lines is slow to read back, so the planes start on a
        // tile's worth of bytes.
        let mut words = vec![0u16; 2 * self.floor.len() + SIDE];
        let skip = words.as_ptr().align_offset(size_of::<[u16; SIDE]>()).min(SIDE);
        let words = &mut words[skip..];
        if direct::is_worth_a_try(self, thresholds) {
            if direct::reaches_exit(self, Planes::new(simd, self, words)) {
                return Some(self.distance());
            }
            words.fill(0);
        }
        match sweep::search(self, Planes::new(simd, self, words), thresholds) {
            Swept::Answer(steps) => steps,
            Swept::TooThin(mut seeds) => leap::search(simd, self, words, &mut seeds, thresholds),
        }
    }
}
