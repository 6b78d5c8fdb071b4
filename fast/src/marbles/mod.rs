//! `marbles`: the fewest tilts, up to 10, that drop the red marble and not the blue.
//!
//! The inside of the border is at most 8×8: one `u64`, with bit `8 * row + column`. With AVX2 the
//! search plays 32 games at once, and elsewhere it keeps a queue. Both rest on three facts.
//!
//! **Each marble rolls alone.** They can hinder each other only by reaching the same stop. If that
//! is the hole, both drop. If not, the one that began behind ends one cell short. And they reach the
//! same stop one way just if they do the other way: nothing that stops them lies between them.
//!
//! **Tilts alternate between the axes.** A tilt that drops nothing keeps the marbles in the same
//! order between the same walls and hole. So a second tilt on that axis ends just as it would have
//! without the first, and no shortest game has one.
//!
//! **Red may be unable to drop.** Wherever blue is, red ends a tilt on its stop or one cell short.
//! A flood back from the hole finds the cells from which such moves lead there. If red is on none
//! of them, the board is not *hopeful*, and the search is given up.

#[cfg(target_arch = "x86_64")]
mod lanes;
#[cfg(feature = "unstable-probe")]
#[doc(hidden)]
pub mod probe;
mod queue;
mod rolls;

pub(crate) use rolls::hopeful;

use crate::simd::{Simd, dispatch};
use crate::{Backend, BoardError, Pick, rows};

const MAX_TILTS: u8 = 10;

/// A legal `marbles` board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    open: u64,
    red: u8,
    blue: u8,
    hole: u8,
}

impl Board {
    /// Packs 3 to 10 rows of 3 to 10 cells: `.`, `#`, and one each of `R`, `B` and `O`.
    ///
    /// # Errors
    /// Any other size, byte or number of pieces, or a border that is not all `#`.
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
        let width = rows::width(rows, 3, 10)?;
        let walls = u64::from_ne_bytes([b'#'; 8]);
        let last = rows.len() - 1;
        let mut words = [walls; 8];
        let mut gaps = 0;
        let top = between_ends(rows, 0, width, &mut gaps)?;
        for (y, word) in (1..=8).zip(&mut words) {
            if y < last {
                *word = between_ends(rows, y, width, &mut gaps)?;
            }
        }
        let bottom = between_ends(rows, last, width, &mut gaps)?;
        let is_closed = gaps == 0 && top == walls && bottom == walls;
        let Some([walls, _, red, blue, hole]) =
            rows::classify(simd, words, b"#.RBO").filter(|_| is_closed)
        else {
            return Err(fault(rows, (last, width - 1)));
        };
        let red = rows::only('R', red)?;
        let blue = rows::only('B', blue)?;
        Ok(Self { open: !walls, red, blue, hole: rows::only('O', hole)? })
    }
}

/// The cells between the ends of row `y`, and then walls. An end that is no wall sets bits of `gaps`.
#[inline(always)]
fn between_ends(
    rows: &[impl AsRef<[u8]>],
    y: usize,
    width: usize,
    gaps: &mut u8,
) -> Result<u64, BoardError> {
    let cells = rows::cells(&rows[y], y, width)?;
    *gaps |= (cells[0] ^ b'#') | (cells[width - 1] ^ b'#');
    Ok(rows::word(&cells[1..width - 1]) | rows::padding(b'#', width - 2))
}

/// The stray byte or the gap in the border, of rows whose bottom right cell is `last`.
#[cold]
fn fault(rows: &[impl AsRef<[u8]>], last: (usize, usize)) -> BoardError {
    let gap = rows::first_refused(rows, |y, x, byte| {
        byte == b'#' || (1..last.0).contains(&y) && (1..last.1).contains(&x)
    });
    rows::stray(rows, b"#.RBO")
        .or(gap.map(|(row, column, _)| BoardError::OpenBorder { row, column }))
        .unwrap_or(BoardError::Unsteady)
}

/// Whether the search is given up where red has no hope.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    checks_hope: bool,
}

impl Thresholds {
    const SHIPPED: Self = Self { checks_hope: true };

    /// Thresholds that have most boards searched to the last tilt, hopeless or not.
    pub fn draw(pick: Pick) -> Self {
        Self { checks_hope: pick("checks_hope", &[0, 0, 0, 1]) == 1 }
    }
}

/// The fewest tilts that win, or `None` if ten do not.
pub fn solve(board: &Board) -> Option<u32> {
    solve_on(Backend::default(), board)
}

/// [`solve`] in that back end.
pub fn solve_on(backend: Backend, board: &Board) -> Option<u32> {
    dispatch!(backend, |simd| search(simd, board, Thresholds::SHIPPED))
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
    Ok(dispatch!(backend, |simd| search(simd, board, thresholds)))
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
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn search(simd: impl Simd, board: &Board, thresholds: Thresholds) -> Option<u32> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.avx2() {
        return lanes::search(avx2, board, thresholds);
    }
    queue::search(board, thresholds)
}
