//! `marbles`: the fewest tilts, up to 10, that drop the red marble and not the blue.
//!
//! The inside of the border is at most 8×8: one `u64`, with bit `8 * row + column`. For each
//! direction, the *stops* are the hole and the cells that face a wall. A marble rolls to the first
//! stop on its ray, which is one bit scan:
//!
//! ```text
//! row           . R . . # . O .
//! stops, right  . . . 1 . . 1 1
//! red's ray     . 1 1 1 1 1 1 1
//! ```
//!
//! A breadth-first search over pairs of cells does the rest, with no branch but the win.
//!
//! **Each marble rolls alone.** They can hinder each other only by reaching the same stop. If that
//! is the hole, both drop. If not, the one that began behind ends one cell short.
//!
//! **Tilts alternate between the axes.** A tilt that drops nothing keeps the marbles in the same
//! order between the same walls and hole. So a second tilt on that axis ends just as it would have
//! without the first, and its result is in the queue already. That holds by whichever axis a pair
//! was first reached, so one visit to each pair is enough.

use crate::list::List;
use crate::simd::{Simd, dispatch};
use crate::{BoardError, rows};

const MAX_TILTS: u8 = 10;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;

/// For each cell and axis (across, then down): the ray to higher bits and the ray to lower bits,
/// both with the cell itself. A ray may run on into the next row, since it meets a stop first.
static RAYS: [[[u64; 2]; 2]; 64] = {
    let mut rays = [[[0; 2]; 2]; 64];
    let mut cell = 0;
    while cell < 64 {
        rays[cell][0] = [u64::MAX << cell, u64::MAX >> (63 - cell)];
        rays[cell][1] = [FIRST_COLUMN << cell, LAST_COLUMN >> (63 - cell)];
        cell += 1;
    }
    rays
};

/// A legal `marbles` board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    open: u64,
    red: u8,
    blue: u8,
    hole: u8,
}

impl Board {
    /// Packs 3 to 10 rows of 3 to 10 cells: `.`, `#`, and one each of `R`, `B` and `O`.
    ///
    /// # Errors
    /// Any other size, byte or number of pieces, or a border that is not all `#`.
    #[inline]
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        dispatch!(|simd| Self::pack(simd, rows))
    }

    #[inline(always)]
    pub(crate) fn pack(simd: impl Simd, rows: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        let width = rows::width(rows, 3, 10)?;
        let (whole, sides) = (rows::low_bits(width), 1 + (1 << (width - 1)));
        let mut masks = [0; 4];
        for (y, row) in rows.iter().enumerate() {
            let cells = rows::cells(row, y, width)?;
            let [walls, _, red, blue, hole] = rows::scan(simd, cells, b"#.RBO", (y, 0))?;
            let border = if y == 0 || y == rows.len() - 1 { whole } else { sides };
            let gaps = border & !walls;
            if gaps != 0 {
                let column = gaps.trailing_zeros() as usize;
                return Err(BoardError::OpenBorder { row: y, column });
            }
            for (mask, found) in masks.iter_mut().zip([whole ^ walls, red, blue, hole]) {
                // Nine bits back drop the border's row and column, where nothing was found.
                *mask += u64::from(found).rotate_left(8 * y as u32 + (64 - 9));
            }
        }
        let [open, red, blue, hole] = masks;
        let (red, blue) = (rows::only('R', red)?, rows::only('B', blue)?);
        Ok(Self { open, red, blue, hole: rows::only('O', hole)? })
    }
}

/// The fewest tilts that win, or `None` if ten do not.
pub fn solve(board: &Board) -> Option<u32> {
    dispatch!(|_| search(board))
}

/// [`solve`] for each board, in order.
pub fn solve_all(boards: &[Board]) -> Vec<Option<u32>> {
    boards.iter().map(solve).collect()
}

/// Where the marbles are after some `tilts`, and the `axis` of the next.
#[derive(Clone, Copy)]
struct State {
    red: u8,
    blue: u8,
    axis: u8,
    tilts: u8,
}

#[inline(always)]
pub(crate) fn search(&Board { open, red, blue, hole }: &Board) -> Option<u32> {
    let hole_bit = 1 << hole;
    let stops = [
        [!(open >> 1) | LAST_COLUMN | hole_bit, !(open << 1) | FIRST_COLUMN | hole_bit],
        [!(open >> 8) | hole_bit, !(open << 8) | hole_bit],
    ];
    // Bit `blue` of `seen[red]`. A pair with blue in the hole has lost, so it starts out as seen.
    let mut seen = [hole_bit; 64];
    seen[usize::from(red)] += 1 << blue;
    // Two roots with two children each: under 2^12 states in ten tilts.
    let mut queue = List::<State, 4096>::new();
    for axis in 0..2 {
        queue.push_if(true, State { red, blue, axis, tilts: 0 });
    }
    let mut head = 0;
    while let Some(&from) = queue.items().get(head).filter(|state| state.tilts < MAX_TILTS) {
        head += 1;
        let (axis, tilts) = (usize::from(from.axis % 2), from.tilts + 1);
        for way in 0..2 {
            let roll = |cell: u8| {
                let ahead = RAYS[usize::from(cell % 64)][axis][way] & stops[axis][way];
                (if way == 0 { ahead.trailing_zeros() } else { ahead.leading_zeros() ^ 63 }) as u8
            };
            let (mut red, mut blue) = (roll(from.red), roll(from.blue));
            if red == hole && blue != hole {
                return Some(tilts.into());
            }
            let back = [[-1, 1], [-8, 8]][axis][way] * i8::from((red == blue) & (red != hole));
            let red_behind = (from.red < from.blue) == (way == 0);
            red = red.wrapping_add_signed(back * i8::from(red_behind)) % 64;
            blue = blue.wrapping_add_signed(back * i8::from(!red_behind)) % 64;
            let seen = &mut seen[usize::from(red)];
            queue.push_if(*seen >> blue & 1 == 0, State { red, blue, axis: from.axis ^ 1, tilts });
            *seen |= 1 << blue;
        }
    }
    None
}
