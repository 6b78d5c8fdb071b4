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
//! branches (which of the coins face a wall) are one here. Cells are bytes, not strings.

use super::Board;

const PRESSES: [Cell; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

type Cell = (isize, isize);

struct Backtracking {
    padded: Vec<Vec<u8>>,
    visited: [Vec<Vec<bool>>; 2],
    marks_cells: bool,
    best: i32,
}

impl Backtracking {
    fn run(board: &Board, marks_cells: bool) -> i32 {
        let (height, width) = (board.grid().height() + 2, board.grid().width() + 2);
        let mut padded = vec![vec![b'x'; width]; height];
        for (padded_row, row) in padded[1..].iter_mut().zip(board.grid().rows()) {
            padded_row[1..width - 1].copy_from_slice(row);
        }
        let unvisited = vec![vec![false; width]; height];
        let mut search =
            Self { padded, visited: [unvisited.clone(), unvisited], marks_cells, best: i32::MAX };
        search
            .press(1, board.coins().map(|coin| (coin.row() as isize + 1, coin.col() as isize + 1)));
        if search.best > 10 { -1 } else { search.best }
    }

    fn mark(&mut self, cells: [Cell; 2], which: [bool; 2], value: bool) {
        for coin in (0..2).filter(|&coin| which[coin]) {
            self.visited[coin][cells[coin].0 as usize][cells[coin].1 as usize] = value;
        }
    }

    /// Tries each button as press number `depth`.
    fn press(&mut self, depth: i32, coins: [Cell; 2]) {
        if self.best < depth {
            return;
        }
        if depth > 10 {
            self.best = self.best.min(depth);
            return;
        }
        for (dy, dx) in PRESSES {
            let ahead = coins.map(|(y, x)| (y + dy, x + dx));
            let faces = ahead.map(|(y, x)| self.padded[y as usize][x as usize]);
            if faces.contains(&b'x') {
                if faces[0] != faces[1] {
                    self.best = self.best.min(depth);
                }
                continue;
            }
            let stopped = faces.map(|cell| cell == b'#');
            let next = [0, 1].map(|coin| if stopped[coin] { coins[coin] } else { ahead[coin] });
            if !self.marks_cells {
                self.press(depth + 1, next);
            } else if (0..2)
                .all(|coin| !self.visited[coin][ahead[coin].0 as usize][ahead[coin].1 as usize])
            {
                let marked =
                    if stopped == [true; 2] { stopped } else { stopped.map(|stopped| !stopped) };
                self.mark(ahead, marked, true);
                self.press(depth + 1, next);
                self.mark(ahead, marked, false);
            }
        }
    }
}

/// The fewest presses, or -1.
pub fn solve(board: &Board) -> i32 {
    Backtracking::run(board, false)
}

/// What the post's own program prints, which is now and then wrong.
pub fn solve_as_posted(board: &Board) -> i32 {
    Backtracking::run(board, true)
}
