//! `marbles`: the fewest tilts, up to 10, that drop the red marble and not the blue.
//!
//! The inside of the border is at most 8×8: one `u64`, with bit `8 * row + column`. For each
//! direction, the *stops* are the hole and the cells that face a wall. A marble rolls to the first
//! stop ahead, and a few word operations work that out for all cells at once:
//!
//! ```text
//! row           . . . . # . O .
//! stops, right  . . . 1 . . 1 1
//! ends, right   3 3 3 3 . 6 6 7
//! ```
//!
//! A breadth-first search over pairs of cells does the rest, and branches only at the hole.
//!
//! **Each marble rolls alone.** They can hinder each other only by reaching the same stop. If that
//! is the hole, both drop. If not, the one that began behind ends one cell short. And they reach the
//! same stop one way just if they do the other way: no wall or hole lies between them.
//!
//! **Tilts alternate between the axes.** A tilt that drops nothing keeps the marbles in the same
//! order between the same walls and hole. So a second tilt on that axis ends just as it would have
//! without the first, and its result is in the queue already. That holds by whichever axis a pair
//! was first reached, so one visit to each pair is enough.
//!
//! **Red may have no hope.** Wherever blue is, red ends a tilt on its stop or one cell short. A
//! flood back from the hole finds the cells from which such moves lead there. If red is on none of
//! them, nothing is searched.

mod rolls;

pub(crate) use rolls::hopeful;

use crate::list::List;
use crate::simd::{Simd, dispatch};
use crate::{BoardError, rows};

use std::mem::MaybeUninit;

const MAX_TILTS: u8 = 10;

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
        let (walls, last) = (u64::from_ne_bytes([b'#'; 8]), rows.len() - 1);
        let (mut words, mut gaps) = ([walls; 8], 0);
        let top = between_ends(rows, 0, width, &mut gaps)?;
        for (y, word) in (1..=8).zip(&mut words) {
            if y < last {
                *word = between_ends(rows, y, width, &mut gaps)?;
            }
        }
        let bottom = between_ends(rows, last, width, &mut gaps)?;
        let is_closed = gaps == 0 && top == walls && bottom == walls;
        let Some([walls, _, red, blue, hole]) =
            rows::classify(simd, words, b"#.RBO").filter(|_| is_closed)
        else {
            return Err(fault(rows, (last, width - 1)));
        };
        let (red, blue) = (rows::only('R', red)?, rows::only('B', blue)?);
        Ok(Self { open: !walls, red, blue, hole: rows::only('O', hole)? })
    }
}

/// The cells between the ends of row `y`, and then walls. An end that is no wall sets bits of `gaps`.
#[inline(always)]
fn between_ends(
    rows: &[impl AsRef<[u8]>],
    y: usize,
    width: usize,
    gaps: &mut u8,
) -> Result<u64, BoardError> {
    let cells = rows::cells(&rows[y], y, width)?;
    *gaps |= (cells[0] ^ b'#') | (cells[width - 1] ^ b'#');
    Ok(rows::word(&cells[1..width - 1]) + rows::padding(b'#', width - 2))
}

/// The stray byte or the gap in the border, of rows whose bottom right cell is `last`.
#[cold]
fn fault(rows: &[impl AsRef<[u8]>], last: (usize, usize)) -> BoardError {
    let gap = rows::first_refused(rows, |y, x, byte| {
        byte == b'#' || (1..last.0).contains(&y) && (1..last.1).contains(&x)
    });
    rows::stray(rows, b"#.RBO")
        .or(gap.map(|(row, column, _)| BoardError::OpenBorder { row, column }))
        .unwrap_or(BoardError::Unsteady)
}

/// The fewest tilts that win, or `None` if ten do not.
pub fn solve(board: &Board) -> Option<u32> {
    dispatch!(|_| search(board))
}

/// [`solve`] for each board, in order.
pub fn solve_all(boards: &[Board]) -> Vec<Option<u32>> {
    boards.iter().map(solve).collect()
}

/// A pair of cells. `clock` is twice the tilts so far, plus the axis of the next.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct State {
    red: u8,
    blue: u8,
    clock: u8,
}

#[inline(always)]
pub(crate) fn search(board: &Board) -> Option<u32> {
    if !hopeful(board) {
        return None;
    }
    let (ends, hole) = (rolls::ends(board), u32::from(board.hole));
    // Bit `blue` of `seen[red]`. A pair with blue in the hole has lost, so it starts out as seen.
    let mut seen = [1u64 << hole; 64];
    seen[usize::from(board.red)] += 1 << board.blue;
    // Two roots with two children each make fewer than 2^12 states in ten tilts.
    let mut slots = [MaybeUninit::uninit(); 4096];
    let mut queue = List::new(&mut slots);
    for axis in 0..2 {
        queue.push_if(true, State { red: board.red, blue: board.blue, clock: axis });
    }
    let mut head = 0;
    while let Some(&from) = queue.items().get(head).filter(|next| next.clock / 2 < MAX_TILTS) {
        head += 1;
        let (axis, clock) = (usize::from(from.clock % 2), (from.clock ^ 1) + 2);
        let roll = |cell: u8| {
            [0, 1].map(|way| u32::from(ends[axis][way].as_flattened()[usize::from(cell % 64)]))
        };
        let (reds, blues) = (roll(from.red), roll(from.blue));
        // If they meet, a cell's length along the axis, given to the marble with the lower number.
        let meeting = u32::from(reds[0] == blues[0]) << (3 * axis);
        let red_lower = meeting & u32::from(from.red < from.blue).wrapping_neg();
        let blue_lower = meeting - red_lower;
        let mut next = [
            (reds[0].wrapping_sub(red_lower), blues[0].wrapping_sub(blue_lower)),
            (reds[1] + blue_lower, blues[1] + red_lower),
        ];
        if reds[0] == hole || reds[1] == hole {
            std::hint::cold_path();
            if meeting == 0 {
                return Some(u32::from(clock / 2));
            }
            next = if reds[0] == hole { [(hole, hole), next[1]] } else { [next[0], (hole, hole)] };
        }
        for (red, blue) in next {
            let (seen, bit) = (&mut seen[red as usize % 64], blue % 64);
            queue.push_if(*seen >> bit & 1 == 0, State { red: red as u8, blue: blue as u8, clock });
            *seen |= 1 << bit;
        }
    }
    None
}
