//! The scorers that guide the climb: one for a board's own coins, and one for every start at once.

use crate::{Layout, Size};

/// The side of the padded grid, whose outer ring is the void.
const SIDE: usize = 22;
const VOID: u8 = 0;

/// The scorer: a breadth-first search over pairs of cells.
pub(super) struct Scorer {
    padded: [u8; SIDE * SIDE],
    seen: Vec<[u64; 8]>,
    /// Each state, its depth, and the place of the state before it. After a win, the last is the
    /// one from which the winning press is made.
    queue: Vec<([u16; 2], u16, u32)>,
    /// The cell from which a coin fell in the last win.
    fell_from: u16,
}

impl Scorer {
    pub(super) fn new(size: Size) -> Self {
        Self {
            padded: [VOID; SIDE * SIDE],
            seen: vec![[0; 8]; (size.rows + 1) * SIDE],
            queue: Vec::with_capacity(128),
            fell_from: 0,
        }
    }

    pub(super) fn presses(&mut self, board: &Layout) -> Option<u32> {
        for ([first, second], ..) in self.queue.drain(..) {
            self.seen[usize::from(first)][usize::from(second) / 64] = 0;
        }
        for (row, cells) in board.rows().enumerate() {
            self.padded[(row + 1) * SIDE + 1..][..cells.len()].copy_from_slice(cells);
        }
        let start = [0, 1]
            .map(|coin| board.place(board.piece(coin)))
            .map(|(row, col)| ((row + 1) * SIDE + col + 1) as u16);
        self.queue.push((start, 0, 0));
        let mut head = 0;
        while let Some(&state @ (coins, depth, _)) = self.queue.get(head) {
            for step in [-(SIDE as i16), SIDE as i16, -1, 1] {
                let ahead = coins.map(|coin| coin.wrapping_add_signed(step));
                let faces = ahead.map(|cell| self.padded[usize::from(cell)]);
                if (faces[0] == VOID) != (faces[1] == VOID) {
                    self.queue.push(state);
                    self.fell_from = coins[usize::from(faces[1] == VOID)];
                    return Some(u32::from(depth) + 1);
                }
                let next =
                    [0, 1].map(|coin| if faces[coin] == b'#' { coins[coin] } else { ahead[coin] });
                if faces[0] == VOID || next[0] == next[1] {
                    continue;
                }
                let word = &mut self.seen[usize::from(next[0])][usize::from(next[1]) / 64];
                if *word >> (next[1] % 64) & 1 == 0 {
                    *word |= 1 << (next[1] % 64);
                    self.queue.push((next, depth + 1, head as u32));
                }
            }
            head += 1;
            // Two coins can wander an open board for a long time. Such a board is a poor start.
            if head > 500 {
                break;
            }
        }
        None
    }

    /// Where the coins are after that many presses of the solution that was found last.
    pub(super) fn coins_after(&self, presses: u32) -> [(usize, usize); 2] {
        let mut state = self.queue[self.queue.len() - 1];
        while u32::from(state.1) > presses {
            state = self.queue[state.2 as usize];
        }
        state.0.map(unpadded)
    }

    pub(super) fn exit(&self, size: Size) -> usize {
        let (row, col) = unpadded(self.fell_from);
        row * size.cols + col
    }
}

fn unpadded(cell: u16) -> (usize, usize) {
    (usize::from(cell) / SIDE - 1, usize::from(cell) % SIDE - 1)
}

/// The most cells of a board for [`farthest_starts`]: one bit each in a word.
pub(super) const MOST_CELLS: usize = 64;

/// The most presses, up to `aim`, that two coins need anywhere on these walls, and the starts that
/// need so many: for each cell of one coin, a mask of the other's cells.
///
/// It works backwards. A pair wins within `k + 1` presses if some press turns it into a pair that
/// wins within `k`.
pub(super) fn farthest_starts(board: &Layout, aim: u32) -> (u32, [u64; MOST_CELLS]) {
    let Size { rows, cols } = board.size();
    let cells = (0..rows * cols).rev();
    let floor =
        cells.clone().fold(0, |bits, cell| bits << 1 | u64::from(board.cells()[cell] != b'#'));
    let top_row = (1_u64 << cols) - 1;
    let left_column = (0..rows).fold(0, |bits, row| bits | 1_u64 << (row * cols));
    let edges = [top_row, top_row << ((rows - 1) * cols), left_column, left_column << (cols - 1)];
    let steps = [-(cols as i32), cols as i32, -1, 1];
    // The cells from which a step lands in `cells`.
    let back = |cells: u64, step: i32| if step < 0 { cells << -step } else { cells >> step };

    let mut wins = [0; MOST_CELLS];
    let mut farthest = (0, wins);
    for presses in 1..=aim {
        let mut next = wins;
        for (edge, step) in edges.into_iter().zip(steps) {
            let (falls, moves) = (floor & edge, floor & !edge & back(floor, step));
            let stays = floor & !falls & !moves;
            for cell in cells.clone().filter(|cell| floor >> cell & 1 == 1) {
                let ahead = cell.wrapping_add_signed(step as isize * (moves >> cell & 1) as isize);
                let if_it_stays_on = falls | back(wins[ahead], step) & moves | wins[ahead] & stays;
                next[cell] |= if falls >> cell & 1 == 1 { floor & !falls } else { if_it_stays_on };
            }
        }
        if next == wins {
            break;
        }
        farthest = (presses, std::array::from_fn(|cell| next[cell] & !wins[cell]));
        wins = next;
    }
    farthest
}
