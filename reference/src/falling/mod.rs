//! Baekjoon 16954: cross an 8×8 board from corner to corner while its walls fall.

pub mod blog;
pub mod rules;

use crate::{
    BoardError, Grid, ParseError, Pos,
    text::{Reader, Spacing},
};
use std::{fmt, ops::RangeInclusive, str::FromStr};

/// The legal numbers of rows and of columns.
pub const SIDES: RangeInclusive<usize> = 8..=8;

/// A legal board: `.` floor and `#` wall, with floor at the bottom left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    grid: Grid,
}

impl Board {
    /// Checks the cells.
    pub fn new(grid: Grid) -> Result<Self, BoardError> {
        grid.check(SIDES, b".#")?;
        let start = Pos::new(7, 0);
        if grid[start] == b'#' {
            return Err(BoardError::at(start, "a wall on the start, which must be empty"));
        }
        Ok(Self { grid })
    }

    /// The cells, before any wall has dropped.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }
}

/// The rows, with no size line.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.grid.fmt(f)
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::new(text).board((8, 8), Spacing::Packed, Self::new)
    }
}
