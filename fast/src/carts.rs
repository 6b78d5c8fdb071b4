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
//! **Shortest first.** Routes are listed by length, and each is tried against the other cart's so
//! far. The first pair that fits has the least longer route, which is the answer.
//!
//! **Lengths go up in twos.** Each move changes a cell's chessboard colour, so all of one cart's
//! routes have the same parity.
//!
//! **A flood bounds the listing.** `near[k]` holds the cells within `k` moves of the goal. A path
//! with `k` moves left that is outside it cannot arrive in time. If no path was given up for that
//! reason, the cart has no longer routes.

use crate::list::List;
use crate::simd::{Simd, dispatch};
use crate::{BoardError, rows};

const EACH_NIBBLE: u64 = 0x1111_1111_1111_1111;

/// A legal `carts` board. Each pair is red's, then blue's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    open: u16,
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
        dispatch!(|simd| Self::pack(simd, rows))
    }

    #[inline(always)]
    pub(crate) fn pack(simd: impl Simd, rows: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        let width = rows::width(rows, 1, 4)?;
        // A smaller board is filled out to 4×4 with walls.
        let mut filled = [u32::from_le_bytes(*b"5555"); 4];
        for (y, row) in rows.iter().enumerate() {
            let cells = rows::word(rows::cells(row, y, width)?, 0) as u32;
            filled[y] = cells + filled[y].unbounded_shl(8 * width as u32);
        }
        let [a, b, c, d] = filled.map(u64::from);
        let words = [a + (b << 32), c + (d << 32), 0, 0];
        let masks = rows::classify(simd, words, 16, b"012345", |at| (at / 4, at % 4))?;
        let piece = |digit: u8| rows::only((b'0' + digit).into(), masks[usize::from(digit)].into());
        let (starts, goals) = ([piece(1)?, piece(2)?], [piece(3)?, piece(4)?]);
        Ok(Self { open: !masks[5] as u16, starts, goals })
    }
}

/// The cells next to any of `cells`.
#[inline(always)]
const fn neighbours(cells: u16) -> u16 {
    const FIRST_COLUMN: u16 = 0x1111;
    const LAST_COLUMN: u16 = 0x8888;
    cells << 4 | cells >> 4 | (cells << 1) & !FIRST_COLUMN | (cells >> 1) & !LAST_COLUMN
}

/// Whether two routes neither collide nor swap.
#[inline(always)]
fn fit(a: u64, b: u64) -> bool {
    let zero_nibbles = |n: u64| n.wrapping_sub(EACH_NIBBLE) & !n & (EACH_NIBBLE << 3);
    // The last nibble has no next turn, but it reads as a swap only if it is a collision too.
    let swaps = (a ^ b >> 4) | (b ^ a >> 4);
    zero_nibbles(a ^ b) | zero_nibbles(swaps) == 0
}

/// No two cells of a 4×4 board have more than 184 routes between them.
type Routes = List<u64, 185>;

/// The listing of one cart's routes of one length.
struct Listing<'a> {
    near: &'a [u16; 16],
    goal: u8,
    length: usize,
    own: &'a mut Routes,
    others: &'a [u64],
    cut: u16,
}

impl Listing<'_> {
    fn extend(&mut self, route: u64, cell: u32, turn: usize, free: u16) -> bool {
        let route = route ^ u64::from(cell ^ u32::from(self.goal)) << (4 * turn);
        if turn == self.length {
            self.own.push_if(true, route);
            return self.others.iter().any(|&other| fit(route, other));
        }
        let left = self.length - turn - 1;
        let moves = neighbours(1 << cell) & free;
        self.cut |= moves & !self.near[left];
        let mut moves = moves & self.near[left] & !(u16::from(left != 0) << self.goal);
        while moves != 0 {
            let next = moves.trailing_zeros();
            moves &= moves - 1;
            if self.extend(route, next, turn + 1, free ^ 1 << next) {
                return true;
            }
        }
        false
    }
}

/// The fewest turns that win, or `None` if there is no way.
#[allow(clippy::needless_range_loop)]
pub fn solve(board: &Board) -> Option<u32> {
    let mut near = [[0; 16]; 2];
    let mut lengths = [0; 2];
    let mut layer = board.goals.map(|goal| 1u16 << goal);
    for k in 0..16 {
        for cart in 0..2 {
            near[cart][k] = layer[cart];
            lengths[cart] += usize::from(layer[cart] >> board.starts[cart] & 1 == 0);
            layer[cart] |= neighbours(layer[cart]) & board.open;
        }
    }
    let least = lengths[0].max(lengths[1]);
    if least == 16 {
        return None;
    }
    let (mut red, mut blue) = (Routes::new(), Routes::new());
    let mut cart = 0;
    while lengths[cart] < 16 {
        let (own, others) = if cart == 0 { (&mut red, &blue) } else { (&mut blue, &red) };
        let (start, goal, length) = (board.starts[cart], board.goals[cart], lengths[cart]);
        let first = others.items().is_empty();
        let mut listing =
            Listing { near: &near[cart], goal, length, own, others: others.items(), cut: 0 };
        if listing.extend(EACH_NIBBLE * u64::from(goal), start.into(), 0, board.open ^ 1 << start) {
            return Some(length.max(least) as u32);
        }
        lengths[cart] = if listing.cut == 0 { 16 } else { length + 2 };
        cart = usize::from(first || lengths[1] < lengths[0]);
    }
    None
}

/// [`solve`] for each board, in order.
pub fn solve_all(boards: &[Board]) -> Vec<Option<u32>> {
    boards.iter().map(solve).collect()
}
