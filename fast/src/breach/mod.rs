//! `breach`: the fewest steps from start to exit, with a wand that breaks one wall.

mod sweep;

use crate::simd::{Simd, dispatch};
use crate::{BoardError, rows};

/// The side of a tile.
const SIDE: usize = 16;

/// A row and a column.
type Cell = (usize, usize);

/// A legal `breach` board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    floor: Vec<u16>,
    /// How many tiles down and across.
    tiles: (usize, usize),
    start: Cell,
    exit: Cell,
}

impl Board {
    /// Packs 2 to 1000 rows of 2 to 1000 cells, `0` floor and `1` wall. `start` and `exit` are
    /// (row, column), from 0. A wall on the start becomes floor; a wall on the exit costs the wand.
    ///
    /// # Errors
    /// Any other size or byte, or a start and exit that are not two cells of the board.
    pub fn from_rows(
        rows: &[impl AsRef<[u8]>],
        start: (usize, usize),
        exit: (usize, usize),
    ) -> Result<Self, BoardError> {
        dispatch!(|simd| Self::pack(simd, rows, start, exit))
    }

    #[inline(always)]
    pub(crate) fn pack(
        simd: impl Simd,
        rows: &[impl AsRef<[u8]>],
        start: Cell,
        exit: Cell,
    ) -> Result<Self, BoardError> {
        let width = rows::width(rows, 2, 1000)?;
        let outside = |(y, x)| y >= rows.len() || x >= width;
        if outside(start) {
            return Err(BoardError::StartOutside { row: start.0, column: start.1 });
        } else if outside(exit) {
            return Err(BoardError::ExitOutside { row: exit.0, column: exit.1 });
        } else if start == exit {
            return Err(BoardError::StartIsExit);
        }
        let tiles = (rows.len().div_ceil(SIDE), width.div_ceil(SIDE));
        let mut board = Self { floor: Vec::new(), tiles, start, exit };
        let strip = board.strip();
        board.floor = vec![0; strip * (tiles.1 + 2) + SIDE];
        for (y, row) in rows.iter().enumerate() {
            let (whole, rest) = rows::cells(row, y, width)?.as_chunks::<32>();
            let (mut x, mut at) = (0, board.index((y, 0)));
            for cells in whole {
                let [floor, _] = rows::scan(simd, cells, b"01", (y, x))?;
                (board.floor[at], board.floor[at + strip]) = (floor as u16, (floor >> 16) as u16);
                (x, at) = (x + 32, at + 2 * strip);
            }
            if !rest.is_empty() {
                let [floor, _] = rows::scan(simd, rest, b"01", (y, x))?;
                (board.floor[at], board.floor[at + strip]) = (floor as u16, (floor >> 16) as u16);
            }
        }
        let at = board.index(start);
        board.floor[at] |= 1 << (start.1 % SIDE);
        Ok(board)
    }

    /// The words from one strip to the next.
    #[inline(always)]
    fn strip(&self) -> usize {
        SIDE * (self.tiles.0 + 2)
    }

    /// The word of a plane that holds a cell.
    #[inline(always)]
    fn index(&self, (y, x): Cell) -> usize {
        self.strip() * (x / SIDE + 1) + y
    }
}

/// The fewest steps to the exit, or `None` if there is no way.
pub fn solve(board: &Board) -> Option<u32> {
    dispatch!(|simd| search(simd, board))
}

/// [`solve`] for each board, in order.
pub fn solve_all(boards: &[Board]) -> Vec<Option<u32>> {
    boards.iter().map(solve).collect()
}

#[inline(always)]
pub(crate) fn search(simd: impl Simd, board: &Board) -> Option<u32> {
    sweep::search(simd, board, board.start, board.exit)
}
