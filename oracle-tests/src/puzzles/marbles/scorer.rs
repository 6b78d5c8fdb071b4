//! The scorer that guides the climb: a breadth-first search over pairs of cells.
//!
//! Inside, a set of cells is a word with bit `8 * row + col` for each cell within the border.

use crate::Layout;

/// Up, down, left and right.
const STEPS: [i32; 4] = [-8, 8, -1, 1];

/// For each direction and cell, the cells ahead of it.
const AHEAD: [[u64; 64]; 4] = {
    let mut ahead = [[0; 64]; 4];
    let mut cell = 0;
    while cell < 64 {
        let row = 0xff << (cell & 56);
        let column = 0x0101_0101_0101_0101 << (cell & 7);
        let before = (1 << cell) - 1;
        let after = !1 << cell;
        ahead[0][cell] = column & before;
        ahead[1][cell] = column & after;
        ahead[2][cell] = row & before;
        ahead[3][cell] = row & after;
        cell += 1;
    }
    ahead
};

pub(super) struct Score {
    pub tilts: Option<u8>,
    /// The pairs of cells that were tilted.
    pub states: usize,
}

/// The fewest tilts up to `deepest`.
pub(super) fn score(board: &Layout, deepest: u8) -> Score {
    search(board, 1 << bit(board, board.piece(2)), deepest, |_, _| {})
}

/// With the hole left out, a cell with no marble that red is last to enter, and the tilt in which it
/// first does. Of several, it is the last in reading order, counted round from `first_cell`.
pub(super) fn latest_cell(board: &Layout, deepest: u8, first_cell: usize) -> Option<(usize, u8)> {
    let mut entered: u64 = 1 << bit(board, board.piece(0)) | 1 << bit(board, board.piece(1));
    let mut latest = 0;
    let mut latest_tilt = 0;
    search(board, 0, deepest, |tilt, crossed| {
        if crossed & !entered != 0 {
            latest = crossed & !entered;
            latest_tilt = tilt;
        }
        entered |= crossed;
    });
    let mut chosen = None;
    while latest != 0 {
        let bit = latest.ilog2() as usize;
        let cell = (bit / 8 + 1) * board.size().cols + bit % 8 + 1;
        if cell < first_cell {
            return Some((cell, latest_tilt));
        }
        chosen.get_or_insert((cell, latest_tilt));
        latest ^= 1 << bit;
    }
    chosen
}

fn bit(board: &Layout, cell: usize) -> usize {
    let (row, col) = board.place(cell);
    8 * (row - 1) + col - 1
}

/// Every cell that is not floor within the border.
fn walls(board: &Layout) -> u64 {
    let mut floor = 0;
    for (row, cells) in board.rows().skip(1).take(board.size().rows - 2).enumerate() {
        let inner = cells[1..cells.len() - 1].iter().rev();
        floor |= inner.fold(0, |bits, &cell| bits << 1 | u64::from(cell != b'#')) << (8 * row);
    }
    !floor
}

/// The cells that a lone marble enters, and the one on which it stops.
#[inline(always)]
fn roll(walls: u64, from: usize, direction: usize) -> (u64, usize) {
    let ahead = AHEAD[direction][from % 64];
    let in_the_way = ahead & walls;
    if STEPS[direction] > 0 {
        let path = ahead & in_the_way.wrapping_sub(1) & !in_the_way;
        (path, (path | 1 << from).ilog2() as usize)
    } else {
        let path = ahead & !walls & u64::MAX << (in_the_way | 1).ilog2();
        (path, (path | 1 << from).trailing_zeros() as usize)
    }
}

/// `on_tilt` hears the number of each finished tilt, and the cells that red crossed in it.
fn search(board: &Layout, hole: u64, deepest: u8, mut on_tilt: impl FnMut(u8, u64)) -> Score {
    let walls = walls(board);
    let [red, blue] = [0, 1].map(|marble| bit(board, board.piece(marble)));
    let mut seen = [0_u64; 64];
    seen[red] = 1 << blue;
    let mut queue = vec![[0_u8; 2]; 128];
    queue[0] = [red as u8, blue as u8];
    let mut head = 0;
    let mut end = 1;
    for tilt in 1..=deepest {
        let layer_end = end;
        let mut crossed = 0;
        queue.resize(queue.len().max(end + 4 * (end - head)), [0; 2]);
        while head < layer_end {
            let [red, blue] = queue[head].map(|cell| usize::from(cell % 64));
            head += 1;
            for (direction, step) in STEPS.into_iter().enumerate() {
                let (red_path, mut new_red) = roll(walls, red, direction);
                let (blue_path, mut new_blue) = roll(walls, blue, direction);
                if blue_path & hole != 0 {
                    continue;
                }
                if red_path & hole != 0 {
                    return Score { tilts: Some(tilt), states: head };
                }
                // Without branches: this loop is most of what the climb costs.
                let back = if new_red == new_blue { -step as isize } else { 0 };
                let red_leads = (red > blue) == (step > 0);
                new_red = new_red.wrapping_add_signed(if red_leads { 0 } else { back }) % 64;
                new_blue = new_blue.wrapping_add_signed(if red_leads { back } else { 0 }) % 64;
                crossed |= red_path & !AHEAD[direction][new_red];
                queue[end] = [new_red as u8, new_blue as u8];
                end += usize::from(seen[new_red] >> new_blue & 1 == 0);
                seen[new_red] |= 1 << new_blue;
            }
        }
        on_tilt(tilt, crossed);
        if head == end {
            break;
        }
    }
    Score { tilts: None, states: head }
}
