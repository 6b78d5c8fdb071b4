//! How one marble rolls when the other is not in its way.
//!
//! For each direction, the *stops* are the hole and the cells that face a wall. A marble rolls to
//! the first stop ahead, and a few word operations work that out for all cells at once:
//!
//! ```text
//! row           . . . . # . O .
//! stops, right  . . . 1 . . 1 1
//! ends, right   3 3 3 3 . 6 6 7
//! ```

use super::Board;
use crate::word::Word;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const FIRST_COLUMN: u64 = EACH_BYTE;
const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;
/// The numbers of the top row's cells, a byte each, and what a row down adds to them.
const TOP_ROW: u64 = 0x0706_0504_0302_0100;
const ONE_ROW: u64 = 0x0808_0808_0808_0808;

/// The geometry of a row of eight cells: for each set of stops, a byte for each cell.
struct Row {
    /// The column of the nearest stop that way, or of the row's end.
    right: [u64; 256],
    left: [u64; 256],
    /// All ones where the cell is no stop.
    rolling: [u64; 256],
}

static ROW: Row = {
    let mut row = Row { right: [0; 256], left: [0; 256], rolling: [0; 256] };
    let mut entry = 0;
    while entry != 2048 {
        let stops = entry / 8;
        let x = entry % 8;
        let byte = 1 << (8 * x);
        row.right[stops] += byte * ((stops | 0x80) >> x << x).trailing_zeros() as u64;
        row.left[stops] += byte * ((stops | 0x01) % (2 << x)).ilog2() as u64;
        row.rolling[stops] += byte * 0xff * (!stops >> x & 1) as u64;
        entry += 1;
    }
    row
};

/// For right, left, down and up: the cells that a marble rolls on from. The other open cells are stops.
#[inline(always)]
pub(super) fn rolling<W: Word>(open: W, hole: W) -> [W; 4] {
    let right = open >> 1 & W::from(!LAST_COLUMN);
    let left = open << 1 & W::from(!FIRST_COLUMN);
    [right, left, open >> 8, open << 8].map(|open_ahead| open_ahead & open & !hole)
}

/// Where a lone marble ends: by axis (across, down), way (to higher cells, to lower), row and column.
pub(super) type Ends = [[[[u8; 8]; 8]; 2]; 2];

#[inline(always)]
pub(super) fn ends(board: &Board) -> Ends {
    let [right, left, down, up] =
        rolling(board.open, 1 << board.hole).map(|on| (!on).to_le_bytes().map(usize::from));
    let mut ends = [[[[0; 8]; 8]; 2]; 2];
    // How far the cells of a row roll: a row further than those of the row ahead, or not at all.
    let mut fall = 0;
    let mut rise = 0;
    for (y, flipped) in (0..8).zip((0..8).rev()) {
        let first = |y: usize| ONE_ROW * y as u64;
        ends[0][0][y] = (first(y) + ROW.right[right[y]]).to_le_bytes();
        ends[0][1][y] = (first(y) + ROW.left[left[y]]).to_le_bytes();
        fall = (fall + ONE_ROW) & ROW.rolling[down[flipped]];
        ends[1][0][flipped] = (first(flipped) + TOP_ROW + fall).to_le_bytes();
        rise = (rise + ONE_ROW) & ROW.rolling[up[y]];
        ends[1][1][y] = (first(y) + TOP_ROW - rise).to_le_bytes();
    }
    ends
}

/// Whether red could ever reach the hole, were blue always just where red wants it.
#[inline(always)]
pub(crate) fn hopeful(board: &Board) -> bool {
    could_drop(board.open, 1 << board.hole, 1 << board.red)
}

/// [`hopeful`], with the hole and red as sets of one cell.
#[inline(always)]
pub(super) fn could_drop<W: Word>(open: W, hole: W, red: W) -> bool {
    // A rotation, so that one loop serves all four ways: `on` has no cell that would wrap around.
    let ways = rolling(open, hole).into_iter().zip([1, 63, 8, 56]);
    let winning = hole.flood(
        red,
        #[inline(always)]
        |known| {
            let mut winning = known;
            for (mut on, step) in ways.clone() {
                // The known cells that are a stop, or one short of it; then all that roll into those.
                let mut found = known & !(on & on.rotate_right(step));
                for by in [step, 2 * step, 4 * step] {
                    found = found | on & found.rotate_right(by);
                    on = on & on.rotate_right(by);
                }
                winning = winning | found;
            }
            winning
        },
    );
    winning.meets(red)
}
