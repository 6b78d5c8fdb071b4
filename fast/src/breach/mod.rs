//! `breach`: the fewest steps from start to exit, with a wand that breaks one wall.
//!
//! A breadth-first search moves its front one cell at a time, which wastes a bitboard. This one goes
//! by *detours*, as A* does. Take a centre at or just beyond the exit, and call a step *downstream*
//! if it nears the centre. A walk with `k` steps upstream is `2k` longer than the Manhattan distance.
//! So sweep `k` finds all that can be reached with `k` steps upstream, and the first sweep that
//! reaches the exit gives the answer. Each takes one step in every direction, and then runs
//! downstream as far as it can, on 256 cells at once.
//!
//! ```text
//! S 0 0 # 2 2 2
//! 0 # 0 # 1 # 2      The sweep that first reaches each cell, leaving the wand aside.
//! 0 # 0 0 0 # E      The centre is E, which sweep 2 reaches: it is 8 + 2 * 2 steps away.
//! ```
//!
//! **Two planes.** `kept` holds the cells reached with the wand in hand, and `any` those reached at
//! all, broken walls too. Whatever can be done without the wand can be done with it, so a cell of
//! `kept` needs no second visit without.
//!
//! **One copy of each.** The centre is at a corner of the 16×16 tiles, so a tile has one downstream
//! throughout, and a sweep takes the tiles upstream first. When a tile looks at its neighbours, those
//! upstream are already in this sweep, and those downstream, like the tile itself, are still in the
//! last. So its first step, in every direction, spends just the one new step upstream.
//!
//! **Only marked tiles.** A tile can gain a cell only next to a cell newly gained. Each visit marks
//! the tiles that its gains may lead to, and with no mark left there is no way.
//!
//! **The direct way first.** Between ends that are far apart, the tiles along the diagonal are tried
//! alone first. If they lead to the exit with no step upstream, that is the answer.
//!
//! **The outside is wall.** Breaking a wall there leads only back to the cell before, so it shortens
//! nothing.
//!
//! A plane is a row of *strips*, each 16 cells wide with a `u16` for each row. A tile is then one
//! load, and so is the same tile a row up or down. Empty strips and rows pad it on every side.
//!
//! The board is kept mirrored in its diagonal, which changes no distance. Sixteen rows of text then
//! make one strip, by bytewise sums alone. Past `from_rows`, rows and columns are the mirror's.

mod direct;
mod memory;
mod order;
mod pack;
mod sweep;
mod tile;

use crate::simd::{Simd, dispatch};
use crate::{Backend, BoardError, rows};

const MAX_SIDE: usize = 1000;
/// The side of a tile.
const SIDE: usize = 16;

/// A row and a column.
type Cell = (usize, usize);

/// A legal `breach` board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    floor: Vec<u16>,
    /// How many tiles down and across.
    tiles: (usize, usize),
    start: Cell,
    exit: Cell,
}

impl Board {
    /// Packs 2 to 1000 rows of 2 to 1000 cells, `0` floor and `1` wall. `start` and `exit` are
    /// (row, column), from 0. A walled start counts as floor, but a walled exit has to be broken.
    ///
    /// # Errors
    /// Any other size or byte, or a start and exit that are not two cells of the board.
    pub fn from_rows(
        rows: &[impl AsRef<[u8]>],
        start: (usize, usize),
        exit: (usize, usize),
    ) -> Result<Self, BoardError> {
        Self::from_rows_on(Backend::default(), rows, start, exit)
    }

    /// [`Self::from_rows`] in that back end.
    ///
    /// # Errors
    /// The same.
    pub fn from_rows_on(
        backend: Backend,
        rows: &[impl AsRef<[u8]>],
        start: (usize, usize),
        exit: (usize, usize),
    ) -> Result<Self, BoardError> {
        dispatch!(backend, |simd| Self::pack(simd, rows, start, exit))
    }

    #[inline(always)]
    fn pack(
        simd: impl Simd,
        rows: &[impl AsRef<[u8]>],
        start: Cell,
        exit: Cell,
    ) -> Result<Self, BoardError> {
        let width = rows::width(rows, 2, MAX_SIDE)?;
        let outside = |(y, x)| y >= rows.len() || x >= width;
        if outside(start) {
            return Err(BoardError::StartOutside { row: start.0, column: start.1 });
        } else if outside(exit) {
            return Err(BoardError::ExitOutside { row: exit.0, column: exit.1 });
        } else if start == exit {
            return Err(BoardError::StartIsExit);
        }
        let tiles = (width.div_ceil(SIDE), rows.len().div_ceil(SIDE));
        let [start, exit] = [start, exit].map(|(row, column)| (column, row));
        let mut board = Self { floor: Vec::new(), tiles, start, exit };
        let strip = board.strip();
        board.floor = memory::zeros(strip * (tiles.1 + 2));
        let strips =
            board.floor[strip..].chunks_mut(strip).map(|words| &mut words[..SIDE * tiles.0]);
        pack::floor(simd, rows, width, strips)?;
        let at = board.index(start);
        board.floor[at] |= 1 << (start.1 % SIDE);
        Ok(board)
    }

    /// The words from one strip to the next: an odd number of tiles, or the words of one row would
    /// all compete for the same few sets of the cache.
    #[inline(always)]
    fn strip(&self) -> usize {
        SIDE * ((self.tiles.0 + 1) | 1)
    }

    /// The word of a plane that holds a cell.
    #[inline(always)]
    fn index(&self, (y, x): Cell) -> usize {
        self.strip() * (x / SIDE + 1) + y
    }
}

/// The fewest steps to the exit, or `None` if there is no way.
pub fn solve(board: &Board) -> Option<u32> {
    solve_on(Backend::default(), board)
}

/// [`solve`] in that back end.
pub fn solve_on(backend: Backend, board: &Board) -> Option<u32> {
    dispatch!(backend, |simd| sweep::search(simd, board))
}

/// [`solve`] for each board, in order.
pub fn solve_all(boards: &[Board]) -> Vec<Option<u32>> {
    solve_all_on(Backend::default(), boards)
}

/// [`solve_all`] in that back end.
pub fn solve_all_on(backend: Backend, boards: &[Board]) -> Vec<Option<u32>> {
    boards.iter().map(|board| solve_on(backend, board)).collect()
}

#[cfg(test)]
mod tests;
