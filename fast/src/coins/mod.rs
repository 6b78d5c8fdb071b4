//! `coins`: the fewest presses, up to 10, that drop exactly one of two coins off the board.
//!
//! The coins never block each other, so each has its own distance to the outside. A flood from the
//! edge gives the layers `near[k]`: the cells from which a coin can fall within `k + 1` presses.
//!
//! ```text
//! 0 0 0 0 0 0 0
//! 0 # # 1 # 1 0      The least k of each cell. Coins on a 2 and on a 1
//! 0 # 3 2 # 1 0      need no search: the answer is 2.
//! 0 # # # # # 0
//! ```
//!
//! **The nearer coin decides.** No coin falls in fewer presses than its distance. So if the two
//! distances differ, the nearer coin's shortest way out drops it alone, and nothing is quicker.
//!
//! **Only a tie needs a search**, which deepens one press at a time. It gives up a position when
//! neither coin can fall in the presses left; when the coins share a cell, since they then move as
//! one for good; and when the same position was tried with as many presses left, or more.

mod pack;
mod tried;

use crate::cells::{Cell, Cells};
use crate::list::List;
use crate::simd::{Simd, dispatch};
use crate::{Backend, BoardError, Pick, rows};
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use tried::{FEW_SLOTS, SLOTS, Tried};

const MAX_PRESSES: usize = 10;

/// A legal `coins` board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    open: Cells,
    coins: [[u8; 2]; 2],
    /// The bottom right cell.
    last: [u8; 2],
}

impl Board {
    /// Packs 1 to 20 rows of 1 to 20 cells: `.`, `#`, and two of `o`.
    ///
    /// # Errors
    /// Any other size, byte or number of coins.
    #[inline]
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        Self::from_rows_on(Backend::default(), rows)
    }

    /// [`Self::from_rows`] in that back end.
    ///
    /// # Errors
    /// The same.
    #[inline]
    pub fn from_rows_on(backend: Backend, rows: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        dispatch!(backend, |simd| Self::pack(simd, rows))
    }

    #[inline(always)]
    fn pack(simd: impl Simd, rows: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        let width = rows::width(rows, 1, 20)?;
        match width {
            17.. => pack::board::<2>(simd, rows, width),
            9.. => pack::board::<1>(simd, rows, width),
            _ => pack::board::<0>(simd, rows, width),
        }
    }
}

/// How many tried positions a search can remember.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    slots: usize,
}

impl Thresholds {
    /// Thresholds with which most searches overwrite what they have tried, again and again.
    pub fn draw(pick: Pick) -> Self {
        Self { slots: pick("slots", &[FEW_SLOTS, FEW_SLOTS, FEW_SLOTS, SLOTS]) }
    }
}

/// The fewest presses that win, or `None` if ten do not.
pub fn solve(board: &Board) -> Option<u32> {
    solve_on(Backend::default(), board)
}

/// [`solve`] in that back end.
pub fn solve_on(backend: Backend, board: &Board) -> Option<u32> {
    dispatch!(backend, |simd| search::<SLOTS>(simd, board))
}

/// [`Board::from_rows_on`] and then [`solve_on`], with other thresholds. The answer is the same.
///
/// # Errors
/// Those of [`Board::from_rows`].
pub fn solve_with(
    thresholds: Thresholds,
    backend: Backend,
    rows: &[&[u8]],
) -> Result<Option<u32>, BoardError> {
    let board = &Board::from_rows_on(backend, rows)?;
    Ok(match thresholds.slots {
        FEW_SLOTS => dispatch!(backend, |simd| search::<FEW_SLOTS>(simd, board)),
        _ => solve_on(backend, board),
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

#[inline(always)]
fn search<const N: usize>(simd: impl Simd, board: &Board) -> Option<u32> {
    let [a, b, last] =
        [board.coins[0], board.coins[1], board.last].map(|cell| cell.map(usize::from));
    let mut slots = [MaybeUninit::uninit(); MAX_PRESSES];
    let mut near = List::new(&mut slots);
    let mut layer = board.open.rim(simd, last);
    let mut tried = None;
    for k in 0..MAX_PRESSES {
        near.push_if(true, layer);
        let nearer = &near.items()[..k];
        let last = &near.items()[k];
        let first = last.has(a);
        let second = last.has(b);
        let mut search = || wins(board, [a, b], nearer, tried.get_or_insert_with(Tried::<N>::new));
        if first != second || first && search() {
            return Some(k as u32 + 1);
        }
        layer = layer.spread(simd, &board.open);
    }
    None
}

/// Whether one press, and one more for each layer of `near`, are enough to win.
fn wins<const N: usize>(
    board: &Board,
    [a, b]: [Cell; 2],
    near: &[Cells],
    tried: &mut Tried<N>,
) -> bool {
    const WAYS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    let last = board.last.map(usize::from);
    let falls = |[y, x]: Cell| [y == 0, y == last[0], x == 0, x == last[1]];
    if falls(a) != falls(b) {
        return true;
    }
    let Some((layer, nearer)) = near.split_last() else { return false };

    if !tried.is_new([a, b], near.len()) {
        return false;
    }

    for ((dy, dx), both_fall) in WAYS.into_iter().zip(falls(a)) {
        if both_fall {
            continue;
        }
        let [a, b] = [a, b].map(|[y, x]| {
            let to = [y.wrapping_add_signed(dy), x.wrapping_add_signed(dx)];
            let moves = board.open.has(to);
            [select_unpredictable(moves, to[0], y), select_unpredictable(moves, to[1], x)]
        });
        let in_time = layer.has(a) | layer.has(b);
        if in_time && (a[0], a[1]) != (b[0], b[1]) && wins(board, [a, b], nearer, tried) {
            return true;
        }
    }
    false
}
