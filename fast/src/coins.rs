//! `coins`: the fewest presses, up to 10, that drop exactly one of two coins off the board.
//!
//! The coins never block each other, so each has its own distance to the outside. A flood from the
//! edge gives the layers `near[k]`: the cells from which a coin can fall within `k + 1` presses.
//!
//! ```text
//! 0 0 0 0 0 0 0
//! 0 # # 1 # 1 0      The least k of each cell. Coins on a 2 and on a 1
//! 0 # 3 2 # 1 0      need no search: the answer is 2.
//! 0 # # # # # 0
//! ```
//!
//! **The nearer coin decides.** No coin falls in fewer presses than its distance. So if the two
//! distances differ, the nearer coin's shortest way out drops it alone, and nothing is quicker.
//!
//! **Only a tie needs a search**, which deepens one press at a time. It gives up a position when
//! neither coin can fall in the presses left; when the coins share a cell, since they then move as
//! one for good; and when the same position was tried with as many presses left, or more.
//!
//! The board is seven words. Word `w` holds rows `w`, `w + 7` and `w + 14`, 21 bits apart, so the
//! cells above and below are the same bits of the next words, and a spare bit parts the rows.

use crate::list::List;
use crate::simd::{Simd, dispatch};
use crate::{BoardError, rows};
use std::array::from_fn;
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

const MAX_PRESSES: usize = 10;
/// How many positions a search remembers: a prime, since it divides their keys.
const TRIED: usize = 251;
const WORDS: usize = 7;
const STRIDE: usize = 21;

/// A row and a column.
type Cell = [u8; 2];

/// A set of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cells([u64; WORDS]);

/// For each row, its word and its first bit.
const PLACES: [(u8, u8); 20] = {
    let mut places = [(0, 0); 20];
    let mut y = 0;
    while y != 20 {
        places[y] = ((y % WORDS) as u8, (y / WORDS * STRIDE) as u8);
        y += 1;
    }
    places
};

impl Cells {
    #[inline(always)]
    fn has(&self, [y, x]: Cell) -> bool {
        let (word, first) = PLACES[usize::from(y)];
        self.0[usize::from(word)] >> (first + x) & 1 == 1
    }

    /// These cells and their neighbours, as far as they are `open`.
    #[inline(always)]
    fn spread(&self, open: &Self) -> Self {
        let words = &self.0;
        Self(from_fn(|w| {
            let above = if w == 0 { words[WORDS - 1] << STRIDE } else { words[w - 1] };
            let below = if w == WORDS - 1 { words[0] >> STRIDE } else { words[w + 1] };
            (words[w] | words[w] << 1 | words[w] >> 1 | above | below) & open.0[w]
        }))
    }
}

/// A legal `coins` board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    open: Cells,
    coins: [Cell; 2],
    height: u8,
    width: u8,
}

impl Board {
    /// Packs 1 to 20 rows of 1 to 20 cells: `.`, `#`, and two of `o`.
    ///
    /// # Errors
    /// Any other size, byte or number of coins.
    #[inline]
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        dispatch!(|simd| Self::pack(simd, rows))
    }

    #[inline(always)]
    pub(crate) fn pack(simd: impl Simd, rows: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        let width = rows::width(rows, 1, 20)?;
        // The spare word lets the last row of each band have a whole line of 64.
        let mut canvas = [[b'#'; 64]; WORDS + 1];
        for (band, rows) in rows.chunks(WORDS).enumerate() {
            let canvas = &mut canvas.as_flattened_mut()[band * STRIDE..];
            rows::paint::<64>(canvas, rows, width, band * WORDS)?;
        }
        let place = |w, bit| (w + bit / STRIDE * WORDS, bit % STRIDE);
        let (mut open, mut found) = ([0; WORDS], 0);
        let mut slots = [MaybeUninit::uninit(); WORDS];
        let mut with_coins = List::new(&mut slots);
        for w in 0..rows.len().min(WORDS) {
            let [walls, _, coins] = rows::classify(simd, &canvas[w], b"#.o", |bit| place(w, bit))?;
            open[w] = !walls;
            with_coins.push_if(coins != 0, (w, coins));
            found += coins.count_ones();
        }
        let (2, Some(first), Some(last)) =
            (found, with_coins.items().first(), with_coins.items().last())
        else {
            return Err(BoardError::Count { piece: 'o', found, expected: 2 });
        };
        let coins = [(first.0, first.1.trailing_zeros()), (last.0, last.1.ilog2())]
            .map(|(w, bit)| <[_; 2]>::from(place(w, bit as usize)).map(|n| n as u8));
        Ok(Self { open: Cells(open), coins, height: rows.len() as u8, width: width as u8 })
    }

    /// The open cells of the outermost rows and columns.
    #[inline(always)]
    fn rim(&self) -> Cells {
        const FIRST_COLUMN: u64 = 0x400_0020_0001;
        const FIRST_ROW: u64 = 0xf_ffff;
        let sides = FIRST_COLUMN | FIRST_COLUMN << (self.width - 1);
        let (word, first) = PLACES[usize::from(self.height - 1)];
        Cells(from_fn(|w| {
            let top = if w == 0 { FIRST_ROW } else { 0 };
            let bottom = select_unpredictable(w == usize::from(word), FIRST_ROW << first, 0);
            (sides | top | bottom) & self.open.0[w]
        }))
    }

    /// Where a press takes a coin, or `None` if it falls.
    #[inline(always)]
    fn press(&self, [y, x]: Cell, (dy, dx): (i8, i8)) -> Option<Cell> {
        let to = [y.wrapping_add_signed(dy), x.wrapping_add_signed(dx)];
        let stays_on = to[0] < self.height && to[1] < self.width;
        stays_on.then(|| select_unpredictable(self.open.has(to), to, [y, x]))
    }
}

/// The fewest presses that win, or `None` if ten do not.
pub fn solve(board: &Board) -> Option<u32> {
    let mut slots = [MaybeUninit::uninit(); MAX_PRESSES];
    let mut near = List::new(&mut slots);
    let (mut layer, mut tried) = (board.rim(), None);
    for k in 0..MAX_PRESSES {
        near.push_if(true, layer);
        let (nearer, last) = (&near.items()[..k], &near.items()[k]);
        let [first, second] = board.coins.map(|coin| last.has(coin));
        let mut search = || wins(board, board.coins, nearer, tried.get_or_insert([0; TRIED]));
        if first != second || first && search() {
            return Some(k as u32 + 1);
        }
        layer = layer.spread(&board.open);
    }
    None
}

/// [`solve`] for each board, in order.
pub fn solve_all(boards: &[Board]) -> Vec<Option<u32>> {
    boards.iter().map(solve).collect()
}

/// Whether one press, and one more for each layer of `near`, are enough to win. `tried` holds
/// recent positions with their presses left; one that is overwritten is merely searched again.
fn wins(board: &Board, coins: [Cell; 2], near: &[Cells], tried: &mut [u32; TRIED]) -> bool {
    let position = coins.as_flattened().iter().fold(0, |key, &n| key * 20 + u32::from(n));
    let (slot, key) = (&mut tried[position as usize % TRIED], position * 16 + near.len() as u32);
    if *slot / 16 == position && *slot >= key {
        return false;
    }
    *slot = key;
    for way in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
        let won = match (board.press(coins[0], way), board.press(coins[1], way), near) {
            (Some(a), Some(b), [nearer @ .., layer]) => {
                (layer.has(a) | layer.has(b)) && a != b && wins(board, [a, b], nearer, tried)
            }
            (a, b, _) => a.is_some() != b.is_some(),
        };
        if won {
            return true;
        }
    }
    false
}
