//! `falling`: can a walker cross an 8×8 board whose walls drop a row each second?
//!
//! The board is one `u64`, with bit `8 * row + column`, and so is the set of cells where the walker
//! can be. A second spreads that set like a chess king, and takes out the walls before and after
//! they drop:
//!
//! ```text
//! . . .        . . .              . . .
//! # . .  move  # w .  walls drop  . w .
//! w . .   ->   w w .      ->      # w .
//! ```
//!
//! **Seven seconds decide.** By then only the bottom row can hold walls, so a walker that is still
//! alive steps up out of their way, and crosses an empty board. Nobody wins sooner, since the goal
//! is seven moves off. So the answer is whether the set is still not empty.
//!
//! There is no branch, so `solve_all` runs a board in each vector lane.

use crate::simd::{Simd, dispatch};
use crate::word::Word;
use crate::{Backend, BoardError, rows};

const START: u64 = 1 << 56;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;

/// Boards solved at once: several vectors, so that each fills the waits of the others.
pub(crate) const LANES: usize = 16;

/// A legal `falling` board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    walls: u64,
}

impl Board {
    /// Packs eight rows of eight `.` or `#`.
    ///
    /// # Errors
    /// Any other size or byte, or a wall at the bottom left.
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
        rows::width(rows, 8, 8)?;
        let mut words = [0; 8];
        for (y, word) in words.iter_mut().enumerate() {
            *word = rows::word(rows::cells(&rows[y], y, 8)?);
        }
        let Some([walls, _]) = rows::classify(simd, words, b"#.") else {
            return Err(rows::stray(rows, b"#.").unwrap_or(BoardError::Unsteady));
        };
        if walls & START == 0 { Ok(Self { walls }) } else { Err(BoardError::WalledStart) }
    }
}

/// Whether the walker can reach the top right.
#[inline]
pub fn solve(board: &Board) -> bool {
    survives(board.walls)
}

/// [`solve`] in that back end. One board has no use for vectors, so all run the same code.
#[inline]
pub fn solve_on(_backend: Backend, board: &Board) -> bool {
    solve(board)
}

/// [`solve`] for each board, in order.
pub fn solve_all(boards: &[Board]) -> Vec<bool> {
    solve_all_on(Backend::default(), boards)
}

/// [`solve_all`] in that back end.
pub fn solve_all_on(backend: Backend, boards: &[Board]) -> Vec<bool> {
    dispatch!(backend, |_| in_lanes(boards))
}

#[inline(always)]
fn in_lanes(boards: &[Board]) -> Vec<bool> {
    let (whole, rest) = boards.as_chunks::<LANES>();
    let mut answers = Vec::with_capacity(boards.len());
    for boards in whole {
        let walkers = side_by_side(boards.map(|board| board.walls));
        answers.extend_from_slice(&walkers.map(is_alive));
    }
    answers.extend(rest.iter().map(solve));
    answers
}

#[inline(always)]
pub(crate) fn survives<W: Word>(walls: W) -> bool {
    is_alive(side_by_side([walls])[0])
}

#[inline(always)]
fn is_alive<W: Word>(walker: W) -> bool {
    walker != W::from(0)
}

/// Where the walker can be after seven seconds, on each board. The compiler turns the loop over the
/// boards into vector code, as wide as the back end that it is inlined into.
#[inline(always)]
pub(crate) fn side_by_side<W: Word, const N: usize>(boards: [W; N]) -> [W; N] {
    let mut walkers = [W::from(START); N];
    for second in 0..7 {
        for (walker, &walls) in walkers.iter_mut().zip(&boards) {
            let right = *walker << 1 & W::from(!FIRST_COLUMN);
            let left = *walker >> 1 & W::from(!LAST_COLUMN);
            let across = *walker | right | left;
            let before_and_after = (walls | walls << 8) << (8 * second);
            *walker = (across | across << 8 | across >> 8) & !before_and_after;
        }
    }
    walkers
}
