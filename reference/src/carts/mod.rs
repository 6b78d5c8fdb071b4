//! Programmers 250134: two carts, each to its own goal, neither re-entering a cell of its own.

pub mod blog;
pub mod rules;

use crate::{BoardError, Grid, ParseError, Pos};
use std::{fmt, ops::RangeInclusive, str::FromStr};

/// The legal numbers of rows and of columns.
pub const SIDES: RangeInclusive<usize> = 1..=4;

/// A legal board: `0` empty, `1` and `2` the starts, `3` and `4` the goals, `5` wall.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    grid: Grid,
    red: Pos,
    blue: Pos,
    red_goal: Pos,
    blue_goal: Pos,
}

impl Board {
    /// Checks the cells.
    pub fn new(grid: Grid) -> Result<Self, BoardError> {
        grid.check(SIDES, b"012345")?;
        let [red] = grid.find(b'1', "red start")?;
        let [blue] = grid.find(b'2', "blue start")?;
        let [red_goal] = grid.find(b'3', "red goal")?;
        let [blue_goal] = grid.find(b'4', "blue goal")?;
        Ok(Self { grid, red, blue, red_goal, blue_goal })
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where red and blue start.
    pub fn starts(&self) -> [Pos; 2] {
        [self.red, self.blue]
    }

    /// Where red and blue must end.
    pub fn goals(&self) -> [Pos; 2] {
        [self.red_goal, self.blue_goal]
    }
}

/// A JSON matrix on one line, with no spaces.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let listed = |row: &[u8]| {
            row.iter().map(|&cell| char::from(cell).to_string()).collect::<Vec<_>>().join(",")
        };
        writeln!(f, "[[{}]]", self.grid.rows().map(listed).collect::<Vec<_>>().join("],["))
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let line = text.strip_suffix('\n').unwrap_or(text);
        let inside = line.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]"));
        let inside = inside
            .ok_or_else(|| ParseError::new(1, 1, "expected one line such as [[1,4],[2,3]]"))?;
        let mut rows = Vec::new();
        let mut row_columns = Vec::new();
        let mut column = "[[".len() + 1;
        for row in inside.split("],[") {
            let mut cells = Vec::new();
            for word in row.split(',') {
                let &[cell] = word.as_bytes() else {
                    return Err(ParseError::new(
                        1,
                        column + 2 * cells.len(),
                        "expected a single digit",
                    ));
                };
                cells.push(cell);
            }
            rows.push(cells);
            row_columns.push(column);
            column += row.len() + "],[".len();
        }
        Grid::from_rows(&rows).and_then(Self::new).map_err(|error| {
            let column = error.cell().map_or(1, |cell| row_columns[cell.row()] + 2 * cell.col());
            ParseError::new(1, column, error.cause())
        })
    }
}
