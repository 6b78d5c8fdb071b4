//! Cells, directions, and a rectangle of one byte a cell.

use crate::BoardError;
use std::{
    fmt,
    ops::{Index, RangeInclusive},
};

/// A cell's row and column, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    // Narrow, because the search of the largest `breach` board stores two million of these.
    row: u16,
    col: u16,
}

impl Pos {
    /// A coordinate over 65,535 becomes 65,535, which is outside every board.
    pub fn new(row: usize, col: usize) -> Self {
        let narrow = |n: usize| u16::try_from(n).unwrap_or(u16::MAX);
        Self { row: narrow(row), col: narrow(col) }
    }

    /// The row, from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 0.
    pub fn col(self) -> usize {
        self.col.into()
    }
}

/// A step to a cell that shares a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// The order in which `rules` tries them.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The change of (row, column).
    pub fn offset(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}

/// A rectangle of cells, each the byte that the judge's format has for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: Vec<Vec<u8>>,
}

impl Grid {
    /// Takes the cells in reading order, `width` to a row.
    pub fn new(width: usize, cells: &[u8]) -> Result<Self, BoardError> {
        if cells.is_empty() {
            return Err(BoardError::new("the board has no cells"));
        }
        if !cells.len().is_multiple_of(width) {
            let cause = format!("{} cells do not fill rows of {width}", cells.len());
            return Err(BoardError::new(cause));
        }
        Ok(Self { rows: cells.chunks(width).map(<[u8]>::to_vec).collect() })
    }

    /// Takes rows of equal length.
    pub(crate) fn from_rows(rows: &[Vec<u8>]) -> Result<Self, BoardError> {
        let width = rows.first().map_or(0, Vec::len);
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            let length = rows[index].len();
            let cause = format!("this row has {length} cells, but the first has {width}");
            return Err(BoardError::at(Pos::new(index, length.min(width)), cause));
        }
        Self::new(width, &rows.concat())
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.rows.iter().map(Vec::as_slice)
    }

    /// Whether the cell is on the board.
    pub fn contains(&self, cell: Pos) -> bool {
        cell.row() < self.height() && cell.col() < self.width()
    }

    /// The cell at that (row, column) offset, unless it is off the board.
    pub fn shifted(&self, from: Pos, (down, right): (isize, isize)) -> Option<Pos> {
        let row = from.row().checked_add_signed(down)?;
        let col = from.col().checked_add_signed(right)?;
        if row < self.height() && col < self.width() { Some(Pos::new(row, col)) } else { None }
    }

    pub(crate) fn set(&mut self, cell: Pos, to: u8) {
        self.rows[cell.row()][cell.col()] = to;
    }

    /// The cells whose byte passes the test, in reading order.
    fn cells_where(&self, test: impl Fn(u8) -> bool) -> Vec<Pos> {
        let mut found = Vec::new();
        for (row, cells) in self.rows.iter().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                if test(cell) {
                    found.push(Pos::new(row, col));
                }
            }
        }
        found
    }

    /// Checks the size, and that every cell is one of `alphabet`.
    pub(crate) fn check(
        &self,
        sides: RangeInclusive<usize>,
        alphabet: &[u8],
    ) -> Result<(), BoardError> {
        check_side(self.height(), "rows", &sides).map_err(BoardError::new)?;
        check_side(self.width(), "columns", &sides).map_err(BoardError::new)?;
        let mut is_known = [false; 256];
        for &letter in alphabet {
            is_known[usize::from(letter)] = true;
        }
        let strays = self.cells_where(|cell| !is_known[usize::from(cell)]);
        let Some(&stray) = strays.first() else { return Ok(()) };
        let letters: Vec<String> =
            alphabet.iter().map(|&letter| char::from(letter).into()).collect();
        let found = self[stray].escape_ascii();
        let cause = format!("`{found}` is not a cell (the cells are {})", letters.join(" "));
        Err(BoardError::at(stray, cause))
    }

    /// The cells that hold `letter`, in reading order. There must be exactly `N`: one or two.
    pub(crate) fn find<const N: usize>(
        &self,
        letter: u8,
        name: &str,
    ) -> Result<[Pos; N], BoardError> {
        const ORDINALS: [&str; 3] = ["", "second ", "third "];
        let found = self.cells_where(|cell| cell == letter);
        let letter = char::from(letter);
        if let Some(&extra) = found.get(N) {
            return Err(BoardError::at(extra, format!("a {}{name} (`{letter}`)", ORDINALS[N])));
        }
        let missing = ORDINALS[found.len()];
        found
            .try_into()
            .map_err(|_| BoardError::new(format!("the board has no {missing}{name} (`{letter}`)")))
    }
}

impl Index<Pos> for Grid {
    type Output = u8;

    /// Panics if the cell is off the board.
    fn index(&self, cell: Pos) -> &u8 {
        &self.rows[cell.row()][cell.col()]
    }
}

/// The rows, each on a line.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}

pub(crate) fn check_side(
    count: usize,
    what: &str,
    sides: &RangeInclusive<usize>,
) -> Result<(), String> {
    match (sides.start(), sides.end()) {
        _ if sides.contains(&count) => Ok(()),
        (least, most) if least == most => Err(format!("a board has {least} {what}, not {count}")),
        (least, most) => Err(format!("a board has {least} to {most} {what}, not {count}")),
    }
}
