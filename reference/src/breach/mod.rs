//! Baekjoon 14923: the shortest way through a maze, with a wand that breaks one wall.

pub mod blog;
pub mod rules;

use crate::{
    BoardError, Grid, ParseError, Pos,
    text::{Reader, Spacing},
};
use std::{fmt, ops::RangeInclusive, str::FromStr};

/// The legal numbers of rows and of columns.
pub const SIDES: RangeInclusive<usize> = 2..=1000;

/// A legal board: `0` floor and `1` wall, with a start on floor and an exit elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    grid: Grid,
    start: Pos,
    exit: Pos,
}

impl Board {
    /// Checks the cells. A wall on the start becomes floor; one on the exit stays, and costs the
    /// wand. The statement is silent on both, and this is how nearly all public solutions read it.
    pub fn new(mut grid: Grid, start: Pos, exit: Pos) -> Result<Self, BoardError> {
        grid.check(SIDES, b"01")?;
        if !grid.contains(start) || !grid.contains(exit) {
            let which = if grid.contains(start) { "exit" } else { "start" };
            return Err(BoardError::new(format!("the {which} is outside the board")));
        }
        if start == exit {
            return Err(BoardError::new(SAME_CELL));
        }
        grid.set(start, b'0');
        Ok(Self { grid, start, exit })
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The start and the exit.
    pub fn ends(&self) -> [Pos; 2] {
        [self.start, self.exit]
    }
}

const SAME_CELL: &str = "the start and the exit are the same cell";

/// The size, the start and the exit (counted from 1), then the rows with spaces between the cells.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} {}", self.grid.height(), self.grid.width())?;
        for end in self.ends() {
            writeln!(f, "{} {}", end.row() + 1, end.col() + 1)?;
        }
        self.grid.rows().try_for_each(|row| {
            let spaced: String = row.iter().flat_map(|&cell| [char::from(cell), ' ']).collect();
            writeln!(f, "{}", spaced.trim_end())
        })
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let (height, width) = reader.size(SIDES)?;
        let mut end =
            |name: &str| match reader.pair(name)? {
                (row @ 1.., col @ 1..) if row <= height && col <= width => {
                    Ok(Pos::new(row - 1, col - 1))
                }
                _ => Err(reader
                    .error(1, format!("{name} is outside the board (coordinates count from 1)"))),
            };
        let start = end("the start")?;
        let exit = end("the exit")?;
        if start == exit {
            return Err(reader.error(1, SAME_CELL));
        }
        reader.board((height, width), Spacing::Spaced, |grid| Self::new(grid, start, exit))
    }
}
