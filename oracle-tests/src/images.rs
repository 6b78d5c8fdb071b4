//! A board's *images*: other boards that must have the same answer, and have another bit layout.
//!
//! An image is turned or reflected. Half of them also have their pieces swapped, and half are moved
//! inside a larger board of walls, as far as the puzzle allows those.

use crate::{Layout, Size, choices::Choices};

/// What leaves a puzzle's answer as it is, beside the rotations and reflections.
pub(crate) struct Symmetry {
    /// Another order of the pieces.
    pub swap: Option<&'static [usize]>,
    pub margins: Margins,
}

/// Where rows and columns of walls may be added.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Margins {
    AnySide,
    /// Only beyond a side that is all wall, since the edge is part of the game.
    ClosedSides,
}

/// In a puzzle with very large boards (`breach`), one moved image in this many is put inside a huge
/// board.
const HUGE_ONE_IN: usize = 1000;
/// That puzzle's other moved images are placed so as to cross the edge of one of `fast`'s tiles,
/// which have this side.
const TILE: usize = 16;

impl Layout {
    /// One of the eight rotations and reflections, which have the same answer. Bit 0 of `how` flips
    /// the rows, bit 1 flips the columns, and bit 2 then transposes. `None` for `falling`, whose
    /// walls fall one way.
    pub fn turned(&self, how: u8) -> Option<Self> {
        self.puzzle().0.symmetry.as_ref()?;
        Some(self.redrawn(how, [[0; 2]; 2], None))
    }

    /// The image that `number` picks. Seven numbers in a row turn the board in seven ways.
    pub(crate) fn image(&self, number: u64) -> Option<Self> {
        let symmetry = self.puzzle().0.symmetry.as_ref()?;
        let mut choices = Choices::new(number);
        // A piece on a wall cannot change places with one that never is.
        let swap = symmetry.swap.filter(|_| choices.below(2) == 0 && !self.is_unspecified());
        let mut margins = [[0; 2]; 2];
        if choices.below(2) == 0 {
            margins = self.margins(symmetry.margins, &mut choices);
        }
        Some(self.redrawn(1 + (number % 7) as u8, margins, swap))
    }

    /// How many walls to add above and below, and to the left and right.
    fn margins(&self, allowed: Margins, choices: &mut Choices) -> [[usize; 2]; 2] {
        let Size { rows, cols } = self.size();
        let longest = *self.shape().sides.end();
        let is_huge = longest > 4 * TILE && choices.below(HUGE_ONE_IN) == 0;
        let mut margins = [rows, cols].map(|side| {
            let room = longest - side;
            if is_huge {
                let total = room - choices.below(room / 4 + 1);
                let before = choices.below(total + 1);
                return [before, total - before];
            }
            let before = if room < 2 * TILE {
                choices.below(room + 1)
            } else {
                TILE - 1 - choices.below(side.min(TILE))
            };
            [before, choices.below((room - before).min(3) + 1)]
        });
        if allowed == Margins::ClosedSides {
            let lines = [
                [(0, 1, cols), ((rows - 1) * cols, 1, cols)],
                [(0, cols, rows), (cols - 1, cols, rows)],
            ];
            for (margin, &(first, step, length)) in
                margins.as_flattened_mut().iter_mut().zip(lines.as_flattened())
            {
                if !(0..length).all(|n| self.is_wall_cell(first + n * step)) {
                    *margin = 0;
                }
            }
        }
        margins
    }

    /// The board with walls added around it, then turned, and with its pieces in another order.
    fn redrawn(&self, how: u8, margins: [[usize; 2]; 2], order: Option<&[usize]>) -> Self {
        let [[above, below], [left, right]] = margins;
        let framed = Size::new(above + self.size().rows + below, left + self.size().cols + right);
        let size = if how & 4 == 0 { framed } else { Size::new(framed.cols, framed.rows) };
        // A cell's new number is `origin`, plus `down` for each row and `across` for each column.
        let (mut down, mut across) =
            if how & 4 == 0 { (size.cols as isize, 1) } else { (1, size.cols as isize) };
        let mut origin = 0;
        if how & 1 != 0 {
            origin += down * (framed.rows as isize - 1);
            down = -down;
        }
        if how & 2 != 0 {
            origin += across * (framed.cols as isize - 1);
            across = -across;
        }
        origin += down * above as isize + across * left as isize;
        let moved = |(row, col): (usize, usize)| {
            (origin + down * row as isize + across * col as isize) as usize
        };

        let mut cells = vec![self.shape().wall; size.cells()];
        for (row, letters) in self.rows().enumerate() {
            for (col, &letter) in letters.iter().enumerate() {
                cells[moved((row, col))] = letter;
            }
        }
        let pieces = (0..self.shape().pieces.len())
            .map(|piece| moved(self.place(self.piece(order.map_or(piece, |order| order[piece])))));
        Self::assemble(self.puzzle(), size, cells, pieces)
    }
}
