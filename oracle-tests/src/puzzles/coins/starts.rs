//! A scorer for small boards, which tries every start of the two coins at once.

use crate::{Layout, Size};

/// The most cells of a board for [`farthest_starts`]: one bit each in a word.
pub(super) const MOST_CELLS: usize = 64;

/// The cells that are not walls, with a bit for each in reading order.
pub(super) fn floor(board: &Layout) -> u64 {
    board.cells().iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell != b'#'))
}

/// The most presses, up to `aim`, that two coins need anywhere on this floor, and the starts that
/// need so many: for each cell of one coin, a mask of the other's cells.
///
/// It works backwards. A pair wins within `k + 1` presses if some press turns it into a pair that
/// wins within `k`.
pub(super) fn farthest_starts(floor: u64, size: Size, aim: u32) -> (u32, [u64; MOST_CELLS]) {
    let Size { rows, cols } = size;
    let top_row = (1_u64 << cols) - 1;
    let left_column = (0..rows).fold(0, |bits, row| bits | 1_u64 << (row * cols));
    let buttons =
        [Button::<false>::new(floor, top_row, cols), Button::<false>::new(floor, left_column, 1)];
    let opposites = [
        Button::<true>::new(floor, top_row << ((rows - 1) * cols), cols),
        Button::<true>::new(floor, left_column << (cols - 1), 1),
    ];
    let falling = [buttons[0].falls, buttons[1].falls, opposites[0].falls, opposites[1].falls];

    // With a margin, so that each cell has a neighbour to read on every side.
    let mut wins = [0; MARGIN + MOST_CELLS + MARGIN];
    let mut fresh = [0; MOST_CELLS];
    let cells = rows * cols;
    let is_floor = spread(floor);
    for falls in falling {
        // One press wins if just one of the coins falls.
        let it_falls = spread(falls);
        for cell in 0..MOST_CELLS {
            fresh[cell] |= is_floor[cell] & (falls ^ it_falls[cell] & floor);
        }
    }
    let mut farthest = (0, [0; MOST_CELLS]);
    for presses in 1..=aim {
        let mut any = 0;
        for (fresh, wins) in fresh[..cells].iter_mut().zip(&mut wins[MARGIN..]) {
            *fresh &= !*wins;
            *wins |= *fresh;
            any |= *fresh;
        }
        if any == 0 {
            break;
        }
        farthest = (presses, fresh);
        if presses < aim {
            for (button, opposite) in buttons.iter().zip(&opposites) {
                button.undo(&wins, &mut fresh[..cells]);
                opposite.undo(&wins, &mut fresh[..cells]);
            }
        }
    }
    farthest
}

/// The longest step: a row of the widest board.
const MARGIN: usize = 20;

/// A word for each cell: all ones if it is among `cells`, else 0.
fn spread(cells: u64) -> [u64; MOST_CELLS] {
    /// The same for four cells.
    const OF_FOUR: [[u64; 4]; 16] = {
        let mut table = [[0; 4]; 16];
        let mut n = 0;
        while n < 64 {
            table[n / 4][n % 4] = (((n / 4) >> (n % 4)) as u64 & 1).wrapping_neg();
            n += 1;
        }
        table
    };
    let mut words = [0; MOST_CELLS];
    for (n, four) in words.chunks_exact_mut(4).enumerate() {
        four.copy_from_slice(&OF_FOUR[(cells >> (4 * n)) as usize % 16]);
    }
    words
}

/// What one press does on each cell. It moves a coin `step` cells, on or back in reading order.
struct Button<const ONWARD: bool> {
    step: usize,
    falls: u64,
    moves: u64,
    stays: u64,
    each_moves: [u64; MOST_CELLS],
}

impl<const ONWARD: bool> Button<ONWARD> {
    fn new(floor: u64, edge: u64, step: usize) -> Self {
        let falls = floor & edge;
        let moves = floor & !edge & Self::back(floor, step);
        Self { step, falls, moves, stays: floor & !falls & !moves, each_moves: spread(moves) }
    }

    /// The cells from which a step lands in `cells`.
    fn back(cells: u64, step: usize) -> u64 {
        if ONWARD { cells >> step } else { cells << step }
    }

    /// Adds the pairs that the press turns into one of `wins`. A first coin that would fall is
    /// taken to stay, which adds only pairs that win at once.
    fn undo(&self, wins: &[u64], earlier: &mut [u64]) {
        let ahead = &wins[if ONWARD { MARGIN + self.step } else { MARGIN - self.step }..];
        let after = wins[MARGIN..].iter().zip(ahead).zip(&self.each_moves);
        for (earlier, ((here, ahead), moves)) in earlier.iter_mut().zip(after) {
            let seconds = ahead & moves | here & !moves;
            *earlier |= Self::back(seconds, self.step) & self.moves | seconds & self.stays;
        }
    }
}
