//! Cells, directions, and a rectangle of one byte a cell.

use crate::BoardError;
use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::{Index, RangeInclusive},
};

/// A cell's row and column, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pos {
    // Narrow, because the search of the largest `breach` board stores two million of these.
    row: u16,
    col: u16,
}

impl Pos {
    /// A coordinate over 65,535 becomes 65,535, which is outside every board.
    #[inline]
    pub fn new(row: usize, col: usize) -> Self {
        let narrow = |n: usize| u16::try_from(n).unwrap_or(u16::MAX);
        Self { row: narrow(row), col: narrow(col) }
    }

    /// The row, from 0.
    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 0.
    #[inline]
    pub fn col(self) -> usize {
        self.col.into()
    }
}

impl Hash for Pos {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(u32::from(self.row) << 16 | u32::from(self.col));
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
    #[inline]
    pub fn offset(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["up", "down", "left", "right"][*self as usize])
    }
}

/// A rectangle of cells, each the byte that the judge's format has for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    height: usize,
    width: usize,
    cells: Vec<u8>,
}

impl Grid {
    /// Takes the cells in reading order, `width` to a row.
    pub fn new(width: usize, cells: Vec<u8>) -> Result<Self, BoardError> {
        if cells.is_empty() {
            return Err(BoardError::new("the board has no cells"));
        }
        if !cells.len().is_multiple_of(width) {
            return Err(BoardError::new(format!(
                "{} cells do not fill rows of {width}",
                cells.len()
            )));
        }
        Ok(Self { height: cells.len() / width, width, cells })
    }

    /// Takes rows of equal length.
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        let rows: Vec<&[u8]> = rows.iter().map(AsRef::as_ref).collect();
        let width = rows.first().map_or(0, |row| row.len());
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            let length = rows[index].len();
            let cause = format!("this row has {length} cells, but the first has {width}");
            return Err(BoardError::at(Pos::new(index, length.min(width)), cause));
        }
        Self::new(width, rows.concat())
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.cells.chunks_exact(self.width)
    }

    /// Whether the cell is on the board.
    #[inline]
    pub fn contains(&self, cell: Pos) -> bool {
        cell.row() < self.height && cell.col() < self.width
    }

    /// The cell at that (row, column) offset, unless it is off the board.
    #[inline]
    pub fn shifted(&self, from: Pos, (down, right): (isize, isize)) -> Option<Pos> {
        let row = u16::try_from(from.row().wrapping_add_signed(down)).ok()?;
        let col = u16::try_from(from.col().wrapping_add_signed(right)).ok()?;
        Some(Pos { row, col }).filter(|&cell| self.contains(cell))
    }

    pub(crate) fn area(&self) -> usize {
        self.height() * self.width()
    }

    /// A cell's number in reading order, from 0.
    #[inline]
    pub(crate) fn number(&self, cell: Pos) -> usize {
        cell.row() * self.width() + cell.col()
    }

    /// How many ways there are for two pieces to be on a cell or gone.
    pub(crate) fn pairs(&self) -> usize {
        (self.area() + 1).pow(2)
    }

    /// The number of one of those ways, from 0.
    #[inline]
    pub(crate) fn pair_number(&self, pieces: [Option<Pos>; 2]) -> usize {
        let [first, second] = pieces.map(|piece| piece.map_or(0, |cell| self.number(cell) + 1));
        first * (self.area() + 1) + second
    }

    pub(crate) fn set(&mut self, cell: Pos, to: u8) {
        let number = self.number(cell);
        self.cells[number] = to;
    }

    fn pos(&self, index: usize) -> Pos {
        Pos::new(index / self.width, index % self.width)
    }

    /// Checks the size, and that every cell is one of `alphabet`.
    #[inline]
    pub(crate) fn check<const N: usize>(
        &self,
        sides: RangeInclusive<usize>,
        alphabet: &[u8; N],
    ) -> Result<(), BoardError> {
        check_side(self.height, "rows", &sides).map_err(BoardError::new)?;
        check_side(self.width, "columns", &sides).map_err(BoardError::new)?;
        // Folds, with no early exit, so that a million cells are compared in vectors.
        let known =
            |cell: u8| alphabet.iter().fold(false, |known, &letter| known | (cell == letter));
        if self.cells.iter().fold(true, |all, &cell| all & known(cell)) {
            return Ok(());
        }
        let index = self.cells.iter().take_while(|&&cell| known(cell)).count();
        let letters: Vec<String> =
            alphabet.iter().map(|&letter| char::from(letter).into()).collect();
        let found = self.cells[index].escape_ascii();
        let cause = format!("`{found}` is not a cell (the cells are {})", letters.join(" "));
        Err(BoardError::at(self.pos(index), cause))
    }

    /// The cells that hold `letter`, in reading order. There must be exactly `N`: one or two.
    pub(crate) fn find<const N: usize>(
        &self,
        letter: u8,
        name: &str,
    ) -> Result<[Pos; N], BoardError> {
        const ORDINALS: [&str; 3] = ["", "second ", "third "];
        let mut holders = (0..self.cells.len()).filter(|&index| self.cells[index] == letter);
        let letter = char::from(letter);
        let mut found = [Pos::new(0, 0); N];
        for (slot, nth) in found.iter_mut().zip(ORDINALS) {
            let missing = || BoardError::new(format!("the board has no {nth}{name} (`{letter}`)"));
            *slot = self.pos(holders.next().ok_or_else(missing)?);
        }
        match holders.next() {
            Some(extra) => Err(BoardError::at(
                self.pos(extra),
                format!("a {}{name} (`{letter}`)", ORDINALS[N]),
            )),
            None => Ok(found),
        }
    }
}

impl Index<Pos> for Grid {
    type Output = u8;

    /// Panics if the cell is off the board.
    #[inline]
    fn index(&self, cell: Pos) -> &u8 {
        assert!(cell.col() < self.width, "the cell is off the board");
        &self.cells[self.number(cell)]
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
