//! One board type for all the puzzles, so that generators, edits and enumeration are written once.

use crate::{
    Puzzle, Size,
    shape::{LEGAL, Shape},
};
use gridproof_reference::{Grid, Pos};
use std::fmt;

const MOST_PIECES: usize = 4;

/// A legal board of one puzzle: walls, and pieces on cells of their own. It prints in the judge's format.
///
/// The pieces are, in order: for `carts` the red and blue starts, then the red and blue goals; for
/// `marbles` red, blue and the hole; for `coins` the two coins in reading order; for `falling`
/// none; for `breach` the start and the exit.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Layout {
    puzzle: Puzzle,
    size: Size,
    /// The judge's letters, in reading order.
    cells: Vec<u8>,
    pieces: [u32; MOST_PIECES],
}

impl Layout {
    /// The board of that size with those walls and pieces, given as (row, column) from 0. The border
    /// is added, and a wall where there may be none is dropped. It is `None` if the size is illegal,
    /// or the pieces are not the right number of different cells inside the border.
    pub fn new(
        puzzle: Puzzle,
        size: Size,
        is_wall: impl Fn(usize, usize) -> bool,
        pieces: &[(usize, usize)],
    ) -> Option<Self> {
        let shape = puzzle.shape();
        let inside = |at: usize, side: usize| (shape.border..side - shape.border).contains(&at);
        let fits = |(k, &(row, col)): (usize, &(usize, usize))| {
            inside(row, size.rows) && inside(col, size.cols) && !pieces[..k].contains(&(row, col))
        };
        if !shape.allows(size)
            || pieces.len() != shape.pieces.len()
            || !pieces.iter().enumerate().all(fits)
        {
            return None;
        }
        let mut cells = Vec::with_capacity(size.cells());
        for row in 0..size.rows {
            cells.extend(
                (0..size.cols).map(|col| if is_wall(row, col) { shape.wall } else { shape.floor }),
            );
        }
        Some(Self::assemble(
            puzzle,
            size,
            cells,
            pieces.iter().map(|&(row, col)| row * size.cols + col),
        ))
    }

    /// As [`Self::new`], from cells that are floor or wall and pieces that are known to be legal.
    pub(crate) fn assemble(
        puzzle: Puzzle,
        size: Size,
        mut cells: Vec<u8>,
        pieces: impl IntoIterator<Item = usize>,
    ) -> Self {
        let shape = puzzle.shape();
        if shape.border > 0 {
            cells[..size.cols].fill(shape.wall);
            cells[size.cells() - size.cols..].fill(shape.wall);
            for row in cells.chunks_exact_mut(size.cols) {
                row[0] = shape.wall;
                row[size.cols - 1] = shape.wall;
            }
        }
        if let Some(cell) = shape.kept_clear {
            cells[cell] = shape.floor;
        }
        let mut layout = Self { puzzle, size, cells, pieces: [0; MOST_PIECES] };
        layout.pieces[..shape.pieces.len()]
            .iter_mut()
            .zip(pieces)
            .for_each(|(slot, cell)| *slot = cell as u32);
        layout.draw_pieces();
        layout
    }

    /// From a board that `reference` has checked.
    pub(crate) fn checked(puzzle: Puzzle, grid: &Grid, pieces: &[Pos]) -> Self {
        let size = Size::new(grid.height(), grid.width());
        let cells = grid.rows().collect::<Vec<_>>().concat();
        Self::assemble(
            puzzle,
            size,
            cells,
            pieces.iter().map(|piece| piece.row() * size.cols + piece.col()),
        )
    }

    fn draw_pieces(&mut self) {
        let shape = self.shape();
        if shape.identical_pieces {
            self.pieces[..shape.pieces.len()].sort_unstable();
        }
        for (letter, cell) in shape.pieces.iter().zip(self.pieces) {
            if let Some(letter) = *letter {
                self.cells[cell as usize] = letter;
            }
        }
    }

    /// The puzzle that the board is of.
    pub fn puzzle(&self) -> Puzzle {
        self.puzzle
    }

    /// The size, with any border.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rows, one byte a cell, as `fast` takes them.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.cells.chunks_exact(self.size.cols)
    }

    /// Whether the cell is on the board and a wall.
    pub fn is_wall(&self, row: usize, col: usize) -> bool {
        row < self.size.rows
            && col < self.size.cols
            && self.is_wall_cell(row * self.size.cols + col)
    }

    /// Each piece's (row, column).
    pub fn pieces(&self) -> Vec<(usize, usize)> {
        self.piece_cells().map(|cell| self.place(cell)).collect()
    }

    /// Whether the statement is silent about this board: a `breach` whose exit is a wall.
    pub fn is_unspecified(&self) -> bool {
        self.piece_cells().any(|cell| self.is_wall_cell(cell))
    }

    // Inside the crate a cell is its number in reading order.

    pub(crate) fn shape(&self) -> &'static Shape {
        self.puzzle.shape()
    }

    pub(crate) fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub(crate) fn place(&self, cell: usize) -> (usize, usize) {
        // A 32-bit division is quicker than a 64-bit one, and hill climbing makes many.
        let cell = cell as u32;
        let cols = self.size.cols as u32;
        ((cell / cols) as usize, (cell % cols) as usize)
    }

    pub(crate) fn piece(&self, number: usize) -> usize {
        self.pieces[number] as usize
    }

    pub(crate) fn piece_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.shape().pieces.len()).map(|number| self.piece(number))
    }

    pub(crate) fn is_wall_cell(&self, cell: usize) -> bool {
        self.cells[cell] == self.shape().wall
    }

    pub(crate) fn is_inside(&self, cell: usize) -> bool {
        let (row, col) = self.place(cell);
        let border = self.shape().border;
        (border..self.size.rows - border).contains(&row)
            && (border..self.size.cols - border).contains(&col)
    }

    /// Whether the cell may be either wall or floor.
    pub(crate) fn may_be_wall(&self, cell: usize) -> bool {
        let shape = self.shape();
        let lettered = shape
            .pieces
            .iter()
            .zip(self.pieces)
            .any(|(letter, at)| letter.is_some() && at as usize == cell);
        !lettered && shape.kept_clear != Some(cell) && self.is_inside(cell)
    }

    /// Becomes a board of the same puzzle and size, with no allocation.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.cells.copy_from_slice(&other.cells);
        self.pieces = other.pieces;
    }

    /// Makes a free cell a wall or floor, and says whether that changed anything.
    pub(crate) fn set_wall(&mut self, cell: usize, wall: bool) -> bool {
        let changes = self.is_wall_cell(cell) != wall && self.may_be_wall(cell);
        if changes {
            self.cells[cell] = if wall { self.shape().wall } else { self.shape().floor };
        }
        changes
    }

    /// Moves a piece to a cell inside the border that has none, and says whether it could.
    pub(crate) fn move_piece(&mut self, number: usize, to: usize) -> bool {
        let can = self.is_inside(to) && self.piece_cells().all(|cell| cell != to);
        if can {
            if self.shape().pieces[number].is_some() {
                self.cells[self.pieces[number] as usize] = self.shape().floor;
            }
            self.pieces[number] = to as u32;
            self.draw_pieces();
        }
        can
    }

    /// The cells as `reference` takes them.
    pub(crate) fn grid(&self) -> Grid {
        Grid::new(self.size.cols, &self.cells).expect(LEGAL)
    }

    /// Lends the rows as a slice, with no allocation for a board of up to `N` rows.
    pub(crate) fn with_rows<const N: usize, T>(&self, take: impl FnOnce(&[&[u8]]) -> T) -> T {
        let Size { rows, cols } = self.size;
        if rows > N {
            return take(&self.rows().collect::<Vec<_>>());
        }
        let row = |row: usize| if row < rows { &self.cells[row * cols..][..cols] } else { &[] };
        take(&std::array::from_fn::<_, N, _>(row)[..rows])
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&(self.puzzle.0.print)(self))
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} board\n{self}", self.puzzle.name())
    }
}
