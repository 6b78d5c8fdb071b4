//! A numbering of all the boards of a size, so that any range of them can be made directly.
//!
//! The low bits of the number are the walls, one for each cell that is free to be one. The rest
//! places the pieces, as digits whose radix falls by one with each piece. The walls vary fastest,
//! so that equal ranges take about equal time.

use crate::{Layout, Puzzle, Size, shape::Shape};
use gridproof_engine::Generator;

/// All the boards of some sizes, one size after another.
#[derive(Clone, Debug)]
pub struct Domain {
    puzzle: Puzzle,
    sizes: Vec<Size>,
}

impl Puzzle {
    /// All the boards of one size. Where the board's size is fixed (`falling`), `size` is instead a
    /// window at the start's corner, outside which there are no walls.
    pub fn domain(self, size: Size) -> Result<Domain, String> {
        if !is_windowed(self.shape()) {
            self.check_size(size)?;
        } else if !windows(self.shape()).contains(&size) {
            let name = self.name();
            let largest = self.largest();
            return Err(format!("a window on a {name} board is 1x1 to {largest}, not {size}"));
        }
        Ok(Domain { puzzle: self, sizes: vec![size] })
    }

    /// The smallest sizes, as many as two cores check in about a minute. For `carts` it is all of
    /// them, which takes longer.
    pub fn default_domain(self) -> Domain {
        let shape = self.shape();
        let mut sizes = if is_windowed(shape) { windows(shape) } else { shape.sizes_up_to(100) };
        let boards = |size: Size| Numbering::new(shape, size).boards().unwrap_or(u64::MAX);
        sizes.sort_by_key(|&size| (boards(size), size.rows));
        let mut total = 0_u64;
        sizes.retain(|&size| {
            total = total.saturating_add(boards(size));
            total <= self.0.exhaust_budget
        });
        Domain { puzzle: self, sizes }
    }
}

impl Domain {
    /// The sizes, in the order in which they are numbered.
    pub fn sizes(&self) -> &[Size] {
        &self.sizes
    }

    fn numberings(&self) -> impl Iterator<Item = Numbering> {
        self.sizes.iter().map(|&size| Numbering::new(self.puzzle.shape(), size))
    }

    /// The number of boards, if it fits in 64 bits.
    pub fn boards(&self) -> Option<u64> {
        self.numberings().try_fold(0_u64, |total, numbering| total.checked_add(numbering.boards()?))
    }

    /// The base-10 logarithm of the number of boards of the last size, for one too large to count.
    pub fn magnitude(&self) -> f64 {
        let last = self.numberings().last();
        last.map_or(0.0, |last| {
            (last.placements as f64).log10() + last.wall_bits as f64 * 2_f64.log10()
        })
    }

    /// The boards by number, under the name `exhaust`. It panics on a number that no board has.
    pub fn generator(&self) -> Generator<Puzzle> {
        let numberings: Vec<_> =
            self.numberings().map(|each| (each.boards().unwrap_or(u64::MAX), each)).collect();
        let puzzle = self.puzzle;
        Generator::numbered("exhaust", move |mut index| {
            for (boards, numbering) in &numberings {
                if index < *boards {
                    return numbering.board(puzzle, index);
                }
                index -= boards;
            }
            panic!("no board has that number");
        })
    }
}

fn is_windowed(shape: &Shape) -> bool {
    shape.sides.start() == shape.sides.end()
}

fn windows(shape: &Shape) -> Vec<Size> {
    let side = *shape.sides.end();
    (1..=side).flat_map(|rows| (1..=side).map(move |cols| Size::new(rows, cols))).collect()
}

struct Numbering {
    size: Size,
    /// The cells that pieces and walls may take, in reading order.
    cells: Vec<usize>,
    placements: u64,
    wall_bits: usize,
}

impl Numbering {
    fn new(shape: &Shape, asked: Size) -> Self {
        let size = if is_windowed(shape) { shape.largest() } else { asked };
        let rows = size.rows - asked.rows + shape.border..size.rows - shape.border;
        let cells = rows.flat_map(|row| {
            (shape.border..asked.cols - shape.border).map(move |col| row * size.cols + col)
        });
        let cells: Vec<usize> = cells.filter(|&cell| shape.kept_clear != Some(cell)).collect();
        let ordered: u64 =
            (0..shape.pieces.len()).map(|placed| (cells.len() - placed) as u64).product();
        let wall_bits = cells.len() - shape.pieces.iter().flatten().count();
        Self {
            size,
            cells,
            placements: if shape.identical_pieces { ordered / 2 } else { ordered },
            wall_bits,
        }
    }

    fn boards(&self) -> Option<u64> {
        2_u64.checked_pow(self.wall_bits as u32)?.checked_mul(self.placements)
    }

    /// Which of `self.cells` the pieces stand on. Entries past the last piece are unused.
    fn spots(&self, shape: &Shape, mut placement: usize) -> [usize; 4] {
        let mut spots = [0; 4];
        if shape.identical_pieces {
            // The pairs in order: (0, 1), (0, 2), (1, 2), (0, 3), …
            let second = (8 * placement + 1).isqrt().div_ceil(2);
            spots[0] = placement - second * (second - 1) / 2;
            spots[1] = second;
            return spots;
        }
        for number in 0..shape.pieces.len() {
            let choices = self.cells.len() - number;
            let mut taken = spots;
            taken[..number].sort_unstable();
            spots[number] = taken[..number]
                .iter()
                .fold(placement % choices, |spot, &taken| spot + usize::from(taken <= spot));
            placement /= choices;
        }
        spots
    }

    fn board(&self, puzzle: Puzzle, number: u64) -> Layout {
        let shape = puzzle.shape();
        let spots = self.spots(shape, number.unbounded_shr(self.wall_bits as u32) as usize);
        let mut cells = vec![shape.floor; self.size.cells()];
        let pieces = spots[..shape.pieces.len()].iter().map(|&spot| self.cells[spot]);
        // A placeholder byte keeps the walls off the cells that will take a piece's letter.
        for (cell, _) in pieces.clone().zip(shape.pieces).filter(|(_, letter)| letter.is_some()) {
            cells[cell] = 0;
        }
        let mut walls = number;
        for &cell in &self.cells {
            if cells[cell] != 0 {
                cells[cell] = if walls & 1 == 1 { shape.wall } else { shape.floor };
                walls >>= 1;
            }
        }
        Layout::assemble(puzzle, self.size, cells, pieces)
    }
}
