//! `coins`, as the blog post "\[Swift\]\[BruteForce\] 백준 16197번 (두 동전)" solves it, with and
//! without its bug.
//!
//! **Follows the post:** backtracking on a grid padded with a ring of `x` to fall into. It gives up
//! on a branch that is deeper than the best so far, or than ten. [`solve_as_posted`] also keeps the
//! post's visited grid for each coin, and that is the bug: on some boards the only quick
//! way takes a coin back over its own trail. As in the post, the starts are not marked, a coin that a wall stops marks
//! nothing, and two coins that are both stopped mark the two walls.
//!
//! **Departs:** [`solve`] never marks a cell, which makes it right, and exponential. The post's four
//! branches (which of the coins face a wall) are one here. Cells are bytes in one array, not strings in rows.

use super::Board;

/// The side of the largest padded grid.
const SIDE: usize = 22;
const PRESSES: [isize; 4] = [-(SIDE as isize), SIDE as isize, -1, 1];

/// `SIDE * row + column`.
type Cell = usize;

struct Backtracking {
    padded: [u8; SIDE * SIDE],
    visited: [[bool; SIDE * SIDE]; 2],
    best: i32,
}

impl Backtracking {
    fn run<const MARKS_CELLS: bool>(board: &Board) -> i32 {
        let mut padded = [b'x'; SIDE * SIDE];
        for (padded_row, row) in padded.chunks_mut(SIDE).skip(1).zip(board.grid().rows()) {
            padded_row[1..=row.len()].copy_from_slice(row);
        }
        let mut search = Self { padded, visited: [[false; SIDE * SIDE]; 2], best: i32::MAX };
        let coins = board.coins().map(|coin| SIDE * (coin.row() + 1) + coin.col() + 1);
        search.press::<MARKS_CELLS>(1, coins);
        if search.best > 10 { -1 } else { search.best }
    }

    fn mark(&mut self, cells: [Cell; 2], which: [bool; 2], value: bool) {
        for coin in (0..2).filter(|&coin| which[coin]) {
            self.visited[coin][cells[coin]] = value;
        }
    }

    /// Goes on to press number `depth`, unless that is deeper than the best so far, or than ten.
    #[inline(always)]
    fn press<const MARKS_CELLS: bool>(&mut self, depth: i32, coins: [Cell; 2]) {
        if depth <= 10 && depth <= self.best {
            self.try_each_button::<MARKS_CELLS>(depth, coins[0], coins[1]);
        }
    }

    fn try_each_button<const MARKS_CELLS: bool>(&mut self, depth: i32, first: Cell, second: Cell) {
        let coins = [first, second];
        for step in PRESSES {
            let ahead = coins.map(|cell| cell.wrapping_add_signed(step));
            let faces = ahead.map(|cell| self.padded[cell]);
            if faces[0] == b'x' || faces[1] == b'x' {
                if faces[0] != faces[1] {
                    self.best = self.best.min(depth);
                }
                continue;
            }
            let stopped = faces.map(|cell| cell == b'#');
            let next = [0, 1].map(|coin| if stopped[coin] { coins[coin] } else { ahead[coin] });
            if !MARKS_CELLS {
                self.press::<MARKS_CELLS>(depth + 1, next);
            } else if (0..2).all(|coin| !self.visited[coin][ahead[coin]]) {
                let marked =
                    if stopped == [true; 2] { stopped } else { stopped.map(|stopped| !stopped) };
                self.mark(ahead, marked, true);
                self.press::<MARKS_CELLS>(depth + 1, next);
                self.mark(ahead, marked, false);
            }
        }
    }
}

/// The fewest presses, or -1.
pub fn solve(board: &Board) -> i32 {
    Backtracking::run::<false>(board)
}

/// What the post's own program prints, which is now and then wrong.
pub fn solve_as_posted(board: &Board) -> i32 {
    Backtracking::run::<true>(board)
}
