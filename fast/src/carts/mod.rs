//! `carts`: the fewest turns that bring two carts to their goals, with no cell used twice by one.
//!
//! Alone, a cart follows a *route*: a path from start to goal that never crosses itself. The carts
//! affect each other only through where they are at each turn, so their routes are listed apart, and
//! the work is the sum of two searches instead of their product. The board is 16 bits, with bit
//! `4 * row + column`. A route is 16 nibbles: its cell at each turn, and the goal from then on.
//!
//! ```text
//! turn  0 1 2 3 4 ...
//! red   0 1 2 2 2 ...     Equal nibbles are a collision: here at turn 3.
//! blue  B 7 3 2 1 ...     Equal nibbles crosswise, a turn apart, are a swap.
//! ```
//!
//! **Most boards need no detour.** No game ends before the farther cart can arrive. So if two
//! shortest routes fit, its distance is the answer, and a first try looks for such a pair.
//!
//! **Shortest first.** Otherwise routes are listed by length, and each is tried against the other
//! cart's so far. The first pair that fits has the least longer route, which is the answer.
//!
//! **Lengths go up in twos.** Each move changes a cell's chessboard colour, so all of one cart's
//! routes have the same parity.
//!
//! **A flood bounds the listing.** `near[k]` holds the cells within `k` moves of the goal. A path
//! with `k` moves left that is outside it cannot arrive in time. If no path was given up for that
//! reason, the cart has no longer routes.

mod direct;
mod routes;
mod squares;

use crate::list::List;
use crate::simd::{Simd, dispatch};
use crate::{Backend, BoardError, Pick, rows};
use routes::{Flood, Listing, list_routes};
use squares::{EACH_NIBBLE, LAST_COLUMN, Squares};
use std::mem::MaybeUninit;

/// A length that no route has, since a route holds each of 16 cells at most once.
const NO_MORE: usize = 16;

/// A legal `carts` board. Each pair is red's, then blue's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    open: Squares,
    starts: [u8; 2],
    goals: [u8; 2],
}

impl Board {
    /// Packs 1 to 4 rows of 1 to 4 digits: `0` floor, `5` wall, and one each of `1` and `2` (the
    /// red and blue starts) and `3` and `4` (their goals).
    ///
    /// # Errors
    /// Any other size, byte or number of pieces.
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
        let width = rows::width(rows, 1, 4)?;
        // A smaller board is a 4×4 one with more walls.
        let walls = rows::padding(b'5', width) as u32;
        let mut words = [u64::from_ne_bytes([b'5'; 8]); 4];
        let mut lines = [words[0] as u32; 4];
        for (y, line) in lines.iter_mut().enumerate() {
            if let Some(row) = rows.get(y) {
                *line = rows::word(rows::cells(row, y, width)?) as u32 | walls;
            }
        }
        for (word, &[first, second]) in words.iter_mut().zip(lines.as_chunks().0) {
            *word = u64::from(first) | u64::from(second) << 32;
        }
        let Some(masks) = rows::classify(simd, words, b"012345") else {
            return Err(rows::stray(rows, b"012345").unwrap_or(BoardError::Unsteady));
        };
        let piece = |digit: u8| rows::only((b'0' + digit).into(), masks[usize::from(digit)]);
        let starts = [piece(1)?, piece(2)?];
        let goals = [piece(3)?, piece(4)?];
        Ok(Self { open: Squares(!masks[5] as u16), starts, goals })
    }
}

/// Whether the search begins with the first try for a game without detours.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    tries_direct: bool,
}

impl Thresholds {
    const SHIPPED: Self = Self { tries_direct: true };

    /// Thresholds that have the routes listed on most boards.
    pub fn draw(pick: Pick) -> Self {
        Self { tries_direct: pick("tries_direct", &[0, 0, 0, 1]) == 1 }
    }
}

/// The fewest turns that win, or `None` if there is no way.
pub fn solve(board: &Board) -> Option<u32> {
    solve_on(Backend::default(), board)
}

/// [`solve`] in that back end.
pub fn solve_on(backend: Backend, board: &Board) -> Option<u32> {
    dispatch!(backend, |_| search(board, Thresholds::SHIPPED))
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
    Ok(dispatch!(backend, |_| search(board, thresholds)))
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
fn search(board: &Board, thresholds: Thresholds) -> Option<u32> {
    let mut flood = Flood::new(board);
    let mut lengths = flood.reach_starts(board)?;
    let least = lengths[0].max(lengths[1]);
    let mut cart = usize::from(lengths[1] == least);
    if thresholds.tries_direct && direct::has_pair(board, &flood, cart, lengths) {
        return Some(least as u32);
    }
    // No two cells of a 4×4 board have more than 184 routes between them.
    let mut slots = [[MaybeUninit::uninit(); 185]; 2];
    let mut routes = slots.each_mut().map(|slots| List::new(slots));
    while lengths[cart] != NO_MORE {
        let length = lengths[cart];
        let other = 1 - cart;
        flood.reach(length);
        let listing = list_routes(
            board,
            &flood,
            cart,
            length,
            #[inline(always)]
            |route| {
                routes[cart].push_if(true, route);
                routes[other].items().iter().any(|&others| fit(route, others))
            },
        );
        lengths[cart] = match listing {
            Listing::Found => return Some(length.max(least) as u32),
            Listing::Cut => NO_MORE.min(length + 2),
            Listing::Whole => NO_MORE,
        };
        let waiting = routes[other].items().is_empty() || lengths[other] < lengths[cart];
        cart = if waiting { other } else { cart };
    }
    None
}

/// Whether two routes neither collide nor swap.
#[inline(always)]
fn fit(a: u64, b: u64) -> bool {
    let has_zero_nibble = |n: u64| n.wrapping_sub(EACH_NIBBLE) & !n & LAST_COLUMN != 0;
    // The last nibble has no next turn, but would read as a swap only if the goals were one cell.
    !has_zero_nibble(a ^ b) & !has_zero_nibble((a ^ b >> 4) | (b ^ a >> 4))
}
