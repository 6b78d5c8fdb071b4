//! Baekjoon 16197: move two coins together until exactly one falls off the board.

pub mod blog;
pub mod rules;

use crate::{
    BoardError, Grid, ParseError, Pos,
    text::{Reader, Spacing},
};
use std::{fmt, ops::RangeInclusive, str::FromStr};

/// The legal numbers of rows and of columns.
pub const SIDES: RangeInclusive<usize> = 1..=20;

/// A legal board: `.` floor, `#` wall, and two coins `o`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    grid: Grid,
    coins: [Pos; 2],
}

impl Board {
    /// Checks the cells.
    pub fn new(grid: Grid) -> Result<Self, BoardError> {
        grid.check(SIDES, b".#o")?;
        let coins = grid.find(b'o', "coin")?;
        Ok(Self { grid, coins })
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where the coins start, in reading order.
    pub fn coins(&self) -> [Pos; 2] {
        self.coins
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
