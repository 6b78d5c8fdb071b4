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
//! branches (which of the coins face a wall) are one here.

use super::Board;

const PRESSES: [Cell; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

type Cell = (i32, i32);

struct Backtracking {
    padded: Vec<Vec<u8>>,
    /// A grid for each coin.
    visited: [Vec<Vec<bool>>; 2],
    marks_cells: bool,
    best: i32,
}

impl Backtracking {
    fn run(board: &Board, marks_cells: bool) -> i32 {
        let width = board.grid().width() + 2;
        let mut padded = vec![vec![b'x'; width]];
        for row in board.grid().rows() {
            padded.push([b"x", row, b"x"].concat());
        }
        padded.push(vec![b'x'; width]);
        let unvisited = vec![vec![false; width]; padded.len()];
        let visited = [unvisited.clone(), unvisited];

        let mut search = Self { padded, visited, marks_cells, best: i32::MAX };
        let [first, second] = board.coins().map(|at| (at.row() as i32 + 1, at.col() as i32 + 1));
        search.press(1, first, second);
        if search.best > 10 { -1 } else { search.best }
    }

    fn get(&self, (y, x): Cell) -> u8 {
        self.padded[y as usize][x as usize]
    }

    fn visited(&mut self, coin: usize, (y, x): Cell) -> &mut bool {
        &mut self.visited[coin][y as usize][x as usize]
    }

    /// Tries each button as press number `depth`.
    fn press(&mut self, depth: i32, first: Cell, second: Cell) {
        if depth > self.best || depth > 10 {
            return;
        }
        for (dy, dx) in PRESSES {
            let ahead = [(first.0 + dy, first.1 + dx), (second.0 + dy, second.1 + dx)];
            let faces = [self.get(ahead[0]), self.get(ahead[1])];
            if faces[0] == b'x' && faces[1] == b'x' {
                continue;
            }
            if faces[0] == b'x' || faces[1] == b'x' {
                self.best = self.best.min(depth);
                continue;
            }
            let stopped = [faces[0] == b'#', faces[1] == b'#'];
            let next_first = if stopped[0] { first } else { ahead[0] };
            let next_second = if stopped[1] { second } else { ahead[1] };
            if !self.marks_cells {
                self.press(depth + 1, next_first, next_second);
            } else if !*self.visited(0, ahead[0]) && !*self.visited(1, ahead[1]) {
                self.mark(ahead, stopped, true);
                self.press(depth + 1, next_first, next_second);
                self.mark(ahead, stopped, false);
            }
        }
    }

    /// Marks or unmarks the cells `ahead`, but not that of a coin which is the only one `stopped`.
    fn mark(&mut self, ahead: [Cell; 2], stopped: [bool; 2], value: bool) {
        for coin in 0..2 {
            if !stopped[coin] || stopped[1 - coin] {
                *self.visited(coin, ahead[coin]) = value;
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
