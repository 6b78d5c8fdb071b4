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
use crate::{BoardError, rows};

const START: u64 = 1 << 56;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;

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
        dispatch!(|simd| Self::pack(simd, rows))
    }

    #[inline(always)]
    pub(crate) fn pack(simd: impl Simd, rows: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        rows::width(rows, 8, 8)?;
        let mut canvas = [0; 64];
        rows::paint::<8>(&mut canvas, rows, 8, (0, 0))?;
        let [walls, _] = rows::classify(simd, &canvas, b"#.", |at| (at / 8, at % 8))?;
        if walls & START == 0 { Ok(Self { walls }) } else { Err(BoardError::WalledStart) }
    }
}

/// Whether the walker can reach the top right.
#[inline(always)]
pub fn solve(board: &Board) -> bool {
    let (mut walker, mut walls) = (START, board.walls);
    for _second in 0..7 {
        walker |= (walker << 1) & !FIRST_COLUMN | (walker >> 1) & !LAST_COLUMN;
        walker |= walker << 8 | walker >> 8;
        walker &= !(walls | walls << 8);
        walls <<= 8;
    }
    walker != 0
}

/// [`solve`] for each board, in order.
pub fn solve_all(boards: &[Board]) -> Vec<bool> {
    dispatch!(|_| in_lanes(boards))
}

/// The compiler turns this loop into vector code, as wide as the back end that it is inlined into.
#[inline(always)]
pub(crate) fn in_lanes(boards: &[Board]) -> Vec<bool> {
    let mut answers = vec![false; boards.len()];
    for (answer, board) in answers.iter_mut().zip(boards) {
        *answer = solve(board);
    }
    answers
}
