//! What a careful contestant would write: flat arrays, a queue, and no bit tricks. It is the
//! baseline that says what the bitboards are worth, since `rules` and `blog` make no try at speed.

use gridproof_engine::Solver;
use gridproof_oracle_tests::{Layout, Puzzle};
use std::collections::VecDeque;

/// The puzzle's textbook search.
///
/// # Panics
/// If it has none. A test asks for every puzzle's.
pub fn solver(puzzle: Puzzle) -> Solver<Puzzle> {
    let search = match puzzle.name() {
        "carts" => carts,
        "marbles" => marbles,
        "coins" => coins,
        "falling" => falling,
        "breach" => breach,
        name => panic!("{name} needs a search in {}", file!()),
    };
    Solver::new("textbook", search)
}

const OUTSIDE: u8 = 0;

/// The cells in one array, inside a ring of [`OUTSIDE`].
struct Grid {
    cells: Vec<u8>,
    width: usize,
}

impl Grid {
    fn new(board: &Layout) -> Self {
        let width = board.size().cols + 2;
        let mut cells = vec![OUTSIDE; width * (board.size().rows + 2)];
        for (line, row) in cells.chunks_mut(width).skip(1).zip(board.rows()) {
            line[1..width - 1].copy_from_slice(row);
        }
        Self { cells, width }
    }

    fn index(&self, (row, column): (usize, usize)) -> usize {
        (row + 1) * self.width + column + 1
    }

    fn first(&self, letter: u8) -> usize {
        self.cells.iter().position(|&cell| cell == letter).expect("the board is legal")
    }

    /// What to add to an index, with wrapping, for each of the four moves.
    fn steps(&self) -> [usize; 4] {
        [1, self.width, 1usize.wrapping_neg(), self.width.wrapping_neg()]
    }
}

/// Breadth-first search over states that have numbers below a known limit.
struct Frontier<S> {
    queue: VecDeque<(S, i32)>,
    seen: Vec<bool>,
}

impl<S> Frontier<S> {
    fn new(limit: usize, start: S, number: usize) -> Self {
        let mut frontier = Self { queue: VecDeque::with_capacity(64), seen: vec![false; limit] };
        frontier.offer(start, number, 0);
        frontier
    }

    fn offer(&mut self, state: S, number: usize, moves: i32) {
        if !self.seen[number] {
            self.seen[number] = true;
            self.queue.push_back((state, moves));
        }
    }
}

/// Backtracking, one cart's move at a time, that gives up at the best answer so far.
fn carts(board: &Layout) -> i32 {
    struct Search {
        steps: [usize; 4],
        goals: [usize; 2],
        closed: [Vec<bool>; 2],
        best: i32,
    }
    impl Search {
        fn turn(&mut self, from: [usize; 2], turns: i32) {
            if from == self.goals {
                self.best = turns;
            } else if turns + 1 < self.best {
                self.each_move(0, from[0], |search, red| {
                    search.each_move(1, from[1], |search, blue| {
                        if red != blue && [blue, red] != from && turns + 1 < search.best {
                            search.turn([red, blue], turns + 1);
                        }
                    });
                });
            }
        }

        fn each_move(&mut self, cart: usize, from: usize, then: impl Fn(&mut Self, usize)) {
            if from == self.goals[cart] {
                return then(self, from);
            }
            self.closed[cart][from] = true;
            for to in self.steps.map(|step| from.wrapping_add(step)) {
                if !self.closed[cart][to] {
                    then(self, to);
                }
            }
            self.closed[cart][from] = false;
        }
    }
    let grid = Grid::new(board);
    let closed: Vec<bool> = grid.cells.iter().map(|&cell| matches!(cell, OUTSIDE | b'5')).collect();
    let [starts, goals] = [b"12", b"34"].map(|pair| pair.map(|piece| grid.first(piece)));
    let mut search =
        Search { steps: grid.steps(), goals, closed: [closed.clone(), closed], best: i32::MAX };
    search.turn(starts, 0);
    if search.best == i32::MAX { 0 } else { search.best }
}

/// Rolls the marble in front first, and then the other as far as that one allows.
fn marbles(board: &Layout) -> i32 {
    let grid = Grid::new(board);
    let size = grid.cells.len();
    let hole = grid.first(b'O');
    let roll = |mut at: usize, step: usize, blocker: usize| {
        while at != hole {
            let to = at.wrapping_add(step);
            if grid.cells[to] == b'#' || to == blocker && to != hole {
                break;
            }
            at = to;
        }
        at
    };
    let red = grid.first(b'R');
    let blue = grid.first(b'B');
    let mut frontier = Frontier::new(size * size, (red, blue), red * size + blue);
    while let Some(((red, blue), tilts @ ..10)) = frontier.queue.pop_front() {
        for step in grid.steps() {
            let (red, blue) = if (red > blue) == (step.cast_signed() > 0) {
                let red = roll(red, step, hole);
                (red, roll(blue, step, red))
            } else {
                let blue = roll(blue, step, hole);
                (roll(red, step, blue), blue)
            };
            match (red == hole, blue == hole) {
                (true, false) => return tilts + 1,
                (false, false) => frontier.offer((red, blue), red * size + blue, tilts + 1),
                (_, true) => {}
            }
        }
    }
    -1
}

fn coins(board: &Layout) -> i32 {
    let grid = Grid::new(board);
    let size = grid.cells.len();
    let first = grid.first(b'o');
    let last = grid.cells.iter().rposition(|&cell| cell == b'o').expect("the board is legal");
    let mut frontier = Frontier::new(size * size, [first, last], first * size + last);
    while let Some((coins, presses @ ..10)) = frontier.queue.pop_front() {
        for step in grid.steps() {
            let [a, b] = coins.map(|from| {
                let to = from.wrapping_add(step);
                if grid.cells[to] == b'#' { from } else { to }
            });
            match (grid.cells[a] == OUTSIDE, grid.cells[b] == OUTSIDE) {
                (false, false) => frontier.offer([a, b], a * size + b, presses + 1),
                (true, true) => {}
                _ => return presses + 1,
            }
        }
    }
    -1
}

/// A walker who lasts until the last wall has gone can walk to the goal.
fn falling(board: &Layout) -> i32 {
    let grid = Grid::new(board);
    let size = grid.cells.len();
    let width = grid.width;
    let start = grid.index((7, 0));
    let mut frontier = Frontier::new(9 * size, start, start);
    while let Some((from, seconds)) = frontier.queue.pop_front() {
        if seconds == 8 {
            return 1;
        }
        let now = seconds as usize;
        let wall = |at: usize, time| {
            at.checked_sub(time * width).is_some_and(|at: usize| grid.cells[at] == b'#')
        };
        for middle in [from - width, from, from + width] {
            for to in middle - 1..middle + 2 {
                if grid.cells[to] != OUTSIDE && !wall(to, now) && !wall(to, now + 1) {
                    frontier.offer(to, (now + 1) * size + to, seconds + 1);
                }
            }
        }
    }
    0
}

fn breach(board: &Layout) -> i32 {
    let grid = Grid::new(board);
    let ends = board.pieces();
    let start = grid.index(ends[0]);
    let exit = grid.index(ends[1]);
    let mut frontier = Frontier::new(2 * grid.cells.len(), (start as u32, false), 2 * start);
    while let Some(((from, spent), steps)) = frontier.queue.pop_front() {
        for to in grid.steps().map(|step| (from as usize).wrapping_add(step)) {
            let spent = match grid.cells[to] {
                b'0' => spent,
                b'1' if !spent => true,
                _ => continue,
            };
            if to == exit {
                return steps + 1;
            }
            frontier.offer((to as u32, spent), 2 * to + usize::from(spent), steps + 1);
        }
    }
    -1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_puzzle_has_a_search_that_agrees_with_the_reference() {
        for puzzle in Puzzle::all() {
            let textbook = solver(puzzle);
            let rules = puzzle.rules();
            let generator = puzzle.generator("swarm", 1, None).unwrap();
            for board in (0..2000).map(|index| generator.case(index)) {
                assert_eq!(textbook.solve(&board), rules.solve(&board), "{board:?}");
            }
        }
    }
}
