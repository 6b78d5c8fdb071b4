//! What makes a puzzle's board legal.

use crate::Size;
use std::ops::RangeInclusive;

pub(crate) struct Shape {
    pub sides: RangeInclusive<usize>,
    /// The longest side that `plain` draws.
    pub usual_side: usize,
    /// The thickness of the wall that must surround the board.
    pub border: usize,
    pub floor: u8,
    pub wall: u8,
    /// Each piece's letter, or `None` for one that leaves its cell as it is, wall or floor.
    pub pieces: &'static [Option<u8>],
    /// The pieces cannot be told apart, and are kept in reading order.
    pub identical_pieces: bool,
    /// A cell that is never a wall.
    pub kept_clear: Option<usize>,
}

impl Shape {
    /// The size inside the border.
    pub(crate) fn inner(&self, size: Size) -> Size {
        Size::new(size.rows - 2 * self.border, size.cols - 2 * self.border)
    }

    pub(crate) fn allows(&self, size: Size) -> bool {
        self.sides.contains(&size.rows)
            && self.sides.contains(&size.cols)
            && self.inner(size).cells() >= self.pieces.len()
    }

    pub(crate) fn largest(&self) -> Size {
        Size::new(*self.sides.end(), *self.sides.end())
    }

    /// The legal sizes with at most that many cells, smallest first.
    pub(crate) fn sizes_up_to(&self, cells: usize) -> Vec<Size> {
        let of_height = |rows| {
            self.sides
                .clone()
                .map(move |cols| Size::new(rows, cols))
                .take_while(move |size| size.cells() <= cells)
        };
        let mut sizes: Vec<Size> =
            self.sides.clone().flat_map(of_height).filter(|&size| self.allows(size)).collect();
        sizes.sort_by_key(|size| (size.cells(), size.rows));
        sizes
    }
}

/// Why an adapter may unwrap. If it is `fast` that refuses, the panic is a finding.
pub(crate) const LEGAL: &str = "a legal board was refused";
