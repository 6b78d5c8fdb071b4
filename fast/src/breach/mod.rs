//! `breach`: the fewest steps from start to exit, with a wand that breaks one wall.
//!
//! **Two planes.** `kept` holds the cells reached with the wand in hand, and `any` those reached at
//! all, broken walls too. Whatever can be done without the wand can be done with it, so a cell of
//! `kept` needs no second visit without. `steps` has the rule by which both grow.
//!
//! **The outside is wall.** Breaking a wall there leads only back to the cell before, so it shortens
//! nothing.
//!
//! Four searches grow the planes. The head of each says why it is exact, wherever
//! [`Thresholds`] have it take over.
//!
//! | board | search | one round |
//! |---|---|---|
//! | up to 20×20 | `small` | one step from every cell, in registers |
//! | larger | `sweep` | all that one more detour reaches, in the tiles that can gain |
//! | larger, where sweeps gain little | `leap` | seven steps from each cell of a thin front |
//! | larger, in a lone corridor with the wand spent | `walk` | one step from each of a few cells |

mod direct;
mod large;
mod leap;
mod memory;
mod order;
mod pack;
mod small;
pub(crate) mod steps;
mod sweep;
mod thresholds;
mod tile;
mod walk;
mod window;

use crate::simd::dispatch;
use crate::{Backend, BoardError, rows};
use large::Large;
use small::Small;
pub use thresholds::Thresholds;

const MAX_SIDE: usize = 1000;

/// A row and a column.
type Cell = (usize, usize);

/// A legal `breach` board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(Packed);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Packed {
    Small(Small),
    Large(Large),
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
        Self::pack(backend, rows, start, exit, Thresholds::SHIPPED)
    }

    #[inline(always)]
    fn pack(
        backend: Backend,
        rows: &[impl AsRef<[u8]>],
        start: Cell,
        exit: Cell,
        Thresholds { small_side, mapped_bytes, .. }: Thresholds,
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
        Ok(Self(if rows.len().max(width) <= small_side {
            Packed::Small(Small::pack(rows, width, start, exit)?)
        } else {
            Packed::Large(dispatch!(backend, |simd| Large::pack(
                simd,
                rows,
                width,
                start,
                exit,
                mapped_bytes
            ))?)
        }))
    }
}

/// The fewest steps to the exit, or `None` if there is no way.
pub fn solve(board: &Board) -> Option<u32> {
    solve_on(Backend::default(), board)
}

/// [`solve`] in that back end.
pub fn solve_on(backend: Backend, board: &Board) -> Option<u32> {
    match &board.0 {
        Packed::Small(board) => dispatch!(backend, |simd| board.search(simd)),
        Packed::Large(board) => dispatch!(backend, |simd| board.search(simd, Thresholds::SHIPPED)),
    }
}

/// [`Board::from_rows_on`] and then [`solve_on`], with other thresholds. The answer is the same.
///
/// # Errors
/// Those of [`Board::from_rows`].
pub fn solve_with(
    thresholds: Thresholds,
    backend: Backend,
    rows: &[&[u8]],
    start: (usize, usize),
    exit: (usize, usize),
) -> Result<Option<u32>, BoardError> {
    Ok(match Board::pack(backend, rows, start, exit, thresholds)? {
        Board(Packed::Large(board)) => dispatch!(backend, |simd| board.search(simd, thresholds)),
        small => solve_on(backend, &small),
    })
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
