//! Why rows are not a board.

use std::fmt;

/// Why `from_rows` refused. The fields count rows and columns from 0; the message counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line names its fields")]
pub enum BoardError {
    /// The size, `rows` by `columns`, is outside the puzzle's `min..=max` on a side.
    Size { rows: usize, columns: usize, min: usize, max: usize },
    /// A `row` has `found` cells, where the first has `expected`.
    Ragged { row: usize, found: usize, expected: usize },
    /// The cell at `row` and `column` holds a `byte` that the puzzle does not use.
    Cell { row: usize, column: usize, byte: u8 },
    /// The board has `found` of a `piece`, where the puzzle has `expected`.
    Count { piece: char, found: u32, expected: u32 },
    /// `marbles`: the border cell at `row` and `column` is not a wall.
    OpenBorder { row: usize, column: usize },
    /// `falling`: the bottom left cell is a wall.
    WalledStart,
    /// `breach`: the start, at `row` and `column`, is off the board.
    StartOutside { row: usize, column: usize },
    /// `breach`: the exit, at `row` and `column`, is off the board.
    ExitOutside { row: usize, column: usize },
    /// `breach`: the start and the exit are one cell.
    StartIsExit,
    /// A row gave other cells when it was read again, to find what was wrong with it.
    Unsteady,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nth = |index: usize| index as u128 + 1;
        let at = |row, column| format!("row {}, column {}", nth(row), nth(column));
        match *self {
            Self::Size { rows, columns, min, max } if min == max => {
                write!(f, "the board is {rows}x{columns}, but must be {min}x{max}")
            }
            Self::Size { rows, columns, min, max } => {
                write!(f, "the board is {rows}x{columns}, but each side must be {min} to {max}")
            }
            Self::Ragged { row, found, expected } => {
                write!(f, "row {} has length {found}, but row 1 has length {expected}", nth(row))
            }
            Self::Cell { row, column, byte } => {
                let byte = byte.escape_ascii();
                write!(f, "'{byte}' at {} is not a cell of this puzzle", at(row, column))
            }
            Self::Count { piece, found, expected } => {
                write!(f, "the board has {found} of {piece:?}, but must have {expected}")
            }
            Self::OpenBorder { row, column } => {
                write!(f, "the border has a gap at {}", at(row, column))
            }
            Self::WalledStart => f.write_str("the start, at the bottom left, is a wall"),
            Self::StartOutside { row, column } => {
                write!(f, "the start, at {}, is off the board", at(row, column))
            }
            Self::ExitOutside { row, column } => {
                write!(f, "the exit, at {}, is off the board", at(row, column))
            }
            Self::StartIsExit => f.write_str("the start and the exit are the same cell"),
            Self::Unsteady => f.write_str("a row changed while it was read"),
        }
    }
}

impl std::error::Error for BoardError {}
