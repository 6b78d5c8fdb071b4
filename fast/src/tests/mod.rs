//! Every back end against a naive twin of each puzzle, and the parts that no answer shows.

mod answers;
mod breach;
mod memory;
mod naive;
mod pruning;
mod simd;
mod validation;

use crate::{Backend, BoardError, Pick};
use std::fmt;

/// The body's value on each back end that this processor can run, by name.
macro_rules! on_each_back_end {
    (|$simd:pat_param| $body:expr) => {
        $crate::Backend::all()
            .map(|backend| (backend.name(), $crate::simd::dispatch!(backend, |$simd| $body)))
            .collect::<Vec<_>>()
    };
}
pub(crate) use on_each_back_end;

type Cell = (usize, usize);
type Answer = Result<Option<u32>, BoardError>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Puzzle {
    Carts,
    Marbles,
    Coins,
    Falling,
    Breach,
}
use Puzzle::*;

impl Puzzle {
    const ALL: [Self; 5] = [Carts, Marbles, Coins, Falling, Breach];

    /// Floor, wall, then the pieces.
    fn letters(self) -> &'static [u8] {
        [&b"051234"[..], b".#RBO", b".#oo", b".#", b"01"][self as usize]
    }

    /// The least and the greatest side.
    fn sides(self) -> (usize, usize) {
        [(1, 4), (3, 10), (1, 20), (8, 8), (2, 1000)][self as usize]
    }

    /// The cells that may hold something other than a wall.
    fn inside(self, (height, width): Cell) -> Vec<Cell> {
        let rim = usize::from(self == Marbles);
        (rim..height - rim).flat_map(|y| (rim..width - rim).map(move |x| (y, x))).collect()
    }

    /// Every size that has room for the pieces, up to a side of `limit`, smallest first.
    fn sizes(self, limit: usize) -> Vec<Cell> {
        let sides = self.sides().0..=self.sides().1.min(limit);
        let mut sizes: Vec<Cell> =
            sides.clone().flat_map(|h| sides.clone().map(move |w| (h, w))).collect();
        sizes.retain(|&size| self.inside(size).len() >= self.letters().len() - 2);
        sizes.sort_by_key(|(height, width)| height * width);
        sizes
    }
}

/// SplitMix64.
pub(crate) struct Rng(pub u64);

impl Rng {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let n = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let n = (n ^ n >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        n ^ n >> 31
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }
}

/// A board as text. Only `breach` reads `start` and `exit`.
#[derive(Clone)]
struct Case {
    puzzle: Puzzle,
    rows: Vec<Vec<u8>>,
    start: Cell,
    exit: Cell,
}

impl Case {
    /// From rows with `/` between them.
    fn new(puzzle: Puzzle, text: &str) -> Self {
        let rows = text.split('/').map(|row| row.bytes().collect()).collect();
        Self { puzzle, rows, start: (0, 0), exit: (1, 1) }
    }

    /// A legal board in which each cell is a wall with a chance of `percent`.
    fn random(puzzle: Puzzle, size: Cell, percent: usize, rng: &mut Rng) -> Self {
        let letters = puzzle.letters();
        let mut rows = vec![vec![letters[1]; size.1]; size.0];
        let mut cells = puzzle.inside(size);
        for &(y, x) in &cells {
            rows[y][x] = letters[usize::from(rng.below(100) < percent)];
        }
        let mut pick = || cells.swap_remove(rng.below(cells.len()));
        for &piece in &letters[2..] {
            let (y, x) = pick();
            rows[y][x] = piece;
        }
        if puzzle == Falling {
            rows[7][0] = b'.';
        }
        let (start, exit) = if puzzle == Breach { (pick(), pick()) } else { Default::default() };
        Self { puzzle, rows, start, exit }
    }

    fn size(&self) -> Cell {
        (self.rows.len(), self.rows[0].len())
    }

    /// What each back end makes of the rows.
    fn outcomes(&self) -> Vec<(&'static str, Answer)> {
        use crate::{breach, carts, coins, falling, marbles};
        macro_rules! outcome {
            ($module:ident, $backend:expr $(, $end:ident)*) => {
                $module::Board::from_rows_on($backend, &self.rows $(, self.$end)*)
                    .map(|board| $module::solve_on($backend, &board))
            };
        }
        let outcome = |backend| match self.puzzle {
            Carts => outcome!(carts, backend),
            Marbles => outcome!(marbles, backend),
            Coins => outcome!(coins, backend),
            Falling => outcome!(falling, backend).map(|escapes| escapes.then_some(1)),
            Breach => outcome!(breach, backend, start, exit),
        };
        Backend::all().map(|backend| (backend.name(), outcome(backend))).collect()
    }

    /// The same with thresholds that the ends and the size pick, for a puzzle that has any.
    fn drawn_outcomes(&self) -> Vec<(&'static str, Answer)> {
        use crate::{breach, carts, coins, marbles};
        let rows: Vec<&[u8]> = self.rows.iter().map(Vec::as_slice).collect();
        let mut rng = Rng((self.start.0 + 1000 * self.exit.1 + self.size().0) as u64);
        let pick: Pick = &mut |_, values| values[rng.below(values.len())];
        macro_rules! outcome {
            ($module:ident, $backend:expr $(, $end:ident)*) => {
                $module::solve_with($module::Thresholds::draw(pick), $backend, &rows $(, self.$end)*)
            };
        }
        let mut outcomes = Vec::new();
        for backend in Backend::all() {
            let outcome = match self.puzzle {
                Carts => outcome!(carts, backend),
                Marbles => outcome!(marbles, backend),
                Coins => outcome!(coins, backend),
                Falling => continue,
                Breach => outcome!(breach, backend, start, exit),
            };
            outcomes.push((backend.name(), outcome));
        }
        outcomes
    }

    fn is_misjudged(&self) -> bool {
        let right = Ok(naive::answer(self));
        [self.outcomes(), self.drawn_outcomes()].concat().iter().any(|(_, it)| *it != right)
    }

    /// Holds every back end to the naive twin. A small board that fails is shown without the walls
    /// that it does not need.
    #[track_caller]
    fn check(&self) {
        if !self.is_misjudged() {
            return;
        }
        let mut small = self.clone();
        let cells = self.puzzle.inside(self.size());
        for &(y, x) in if cells.len() <= 1000 { &cells[..] } else { &[] } {
            let mut cleared = small.clone();
            cleared.rows[y][x] = self.puzzle.letters()[0];
            if small.rows[y][x] == self.puzzle.letters()[1] && cleared.is_misjudged() {
                small = cleared;
            }
        }
        let (fast, drawn) = (small.outcomes(), small.drawn_outcomes());
        panic!("{small}\nnaive: {:?}\nfast: {fast:?}\ndrawn: {drawn:?}", naive::answer(&small));
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.puzzle)?;
        if self.puzzle == Breach {
            write!(f, " from {:?} to {:?}", self.start, self.exit)?;
        }
        self.rows.iter().take(70).try_for_each(|row| write!(f, "\n{}", row.escape_ascii()))
    }
}
