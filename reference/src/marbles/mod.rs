//! Baekjoon 13460: tilt a box until the red marble, and not the blue, drops through the hole.

pub mod blog;
pub mod rules;

use crate::{
    BoardError, Grid, ParseError, Pos,
    text::{Reader, Spacing},
};
use std::{fmt, ops::RangeInclusive, str::FromStr};

/// The legal numbers of rows and of columns, border included.
pub const SIDES: RangeInclusive<usize> = 3..=10;

/// A legal board: `.` floor, `#` wall, one each of `R`, `B` and the hole `O`, and a whole border.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    grid: Grid,
    red: Pos,
    blue: Pos,
    hole: Pos,
}

impl Board {
    /// Checks the cells.
    pub fn new(grid: Grid) -> Result<Self, BoardError> {
        grid.check(SIDES, b".#ORB")?;
        for (row, cells) in grid.rows().enumerate() {
            let on_border = |col: usize| {
                row == 0 || row == grid.height() - 1 || col == 0 || col == grid.width() - 1
            };
            if let Some(col) = (0..cells.len()).find(|&col| on_border(col) && cells[col] != b'#') {
                return Err(BoardError::at(
                    Pos::new(row, col),
                    "a gap in the border, which must be all `#`",
                ));
            }
        }
        let [red] = grid.find(b'R', "red marble")?;
        let [blue] = grid.find(b'B', "blue marble")?;
        let [hole] = grid.find(b'O', "hole")?;
        Ok(Self { grid, red, blue, hole })
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where red and blue start.
    pub fn marbles(&self) -> [Pos; 2] {
        [self.red, self.blue]
    }

    /// Where the hole is.
    pub fn hole(&self) -> Pos {
        self.hole
    }
}

/// The size line, then the rows.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}\n{}", self.grid.height(), self.grid.width(), self.grid)
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let size = reader.size(SIDES)?;
        reader.board(size, Spacing::Packed, Self::new)
    }
}
