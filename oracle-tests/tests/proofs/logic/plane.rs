//! A set of cells, as a formula for each. The statements are written in these.

use super::{Bit, Evaluator, all, any};

/// A row and a column. It may lie off the board.
pub type Cell = (isize, isize);

#[derive(Clone)]
pub struct Plane {
    pub rows: isize,
    pub columns: isize,
    bits: Vec<Bit>,
}

impl Plane {
    pub fn new(rows: isize, columns: isize, bit: impl FnMut(Cell) -> Bit) -> Self {
        let mut plane = Self { rows, columns, bits: Vec::new() };
        plane.bits = plane.cells().map(bit).collect();
        plane
    }

    /// Any set at all.
    pub fn input(name: &'static str, rows: isize, columns: isize) -> Self {
        Self::new(rows, columns, |(row, column)| {
            Bit::input(name, (row * columns + column) as usize)
        })
    }

    /// Another plane of this size.
    pub fn like(&self, bit: impl FnMut(Cell) -> Bit) -> Self {
        Self::new(self.rows, self.columns, bit)
    }

    pub fn cleared(&self) -> Self {
        self.like(|_| Bit::FALSE)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows * columns).map(move |index| (index / columns, index % columns))
    }

    pub fn bits(&self) -> &[Bit] {
        &self.bits
    }

    /// No cell off the board is in the set.
    pub fn at(&self, (row, column): Cell) -> Bit {
        if (0..self.rows).contains(&row) && (0..self.columns).contains(&column) {
            self.bits[(row * self.columns + column) as usize]
        } else {
            Bit::FALSE
        }
    }

    pub fn has_any(&self) -> Bit {
        any(self.bits.iter().copied())
    }

    pub fn has_one(&self) -> Bit {
        let mut one = Bit::FALSE;
        let mut two = Bit::FALSE;
        for &bit in &self.bits {
            two = two | one & bit;
            one = one | bit;
        }
        one & !two
    }

    pub fn meets(&self, other: &Self) -> Bit {
        any(self.cells().map(|cell| self.at(cell) & other.at(cell)))
    }

    pub fn is_within(&self, other: &Self) -> Bit {
        all(self.cells().map(|cell| self.at(cell).implies(other.at(cell))))
    }

    /// A claim for each cell. A solver proves many small claims sooner than one large one.
    pub fn same_as(&self, other: &Self) -> Vec<Bit> {
        assert_eq!((self.rows, self.columns), (other.rows, other.columns));
        self.cells().map(|cell| self.at(cell).iff(other.at(cell))).collect()
    }

    /// Gives this plane of inputs its cells, in one lane.
    pub fn set(&self, values: &mut Evaluator, lane: usize, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            values.set(self.at(cell), lane);
        }
    }

    /// The cells of the set, in one lane.
    pub fn get(&self, values: &Evaluator, lane: usize) -> Vec<Cell> {
        self.cells().filter(|&cell| values.get(self.at(cell), lane)).collect()
    }
}
