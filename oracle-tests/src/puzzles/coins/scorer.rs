//! The scorer that guides a climb by the board's own coins.

use crate::{Layout, Size};
use std::hint::select_unpredictable;

/// The side of the padded grid, whose outer ring is the void.
const SIDE: usize = 22;
const VOID: u8 = 0;

/// Two coins can wander an open board for a long time. Such a board is a poor start.
const MOST_STATES: usize = 501;
/// Room for the padded grid, as a power of two so that a cell needs no bounds check.
const CELLS: usize = 512;

#[derive(Clone, Copy, Default)]
struct State {
    coins: [u16; 2],
    presses: u16,
    /// The place in the queue of the state before it.
    parent: u16,
}

/// The scorer: a breadth-first search over pairs of cells.
pub(super) struct Scorer {
    padded: [u8; CELLS],
    seen: Vec<[u64; CELLS / 64]>,
    queue: Vec<State>,
    /// How much of the queue the last search used.
    queued: usize,
    /// The state from which the last win was made, and the cell from which its coin fell.
    won_from: (State, u16),
}

impl Scorer {
    pub(super) fn new(size: Size) -> Self {
        Self {
            padded: [VOID; CELLS],
            seen: vec![[0; CELLS / 64]; (size.rows + 2) * SIDE],
            queue: vec![State::default(); 4 * MOST_STATES + 1],
            queued: 0,
            won_from: Default::default(),
        }
    }

    pub(super) fn presses(&mut self, board: &Layout) -> Option<u32> {
        let padded = &mut self.padded;
        let seen = &mut self.seen[..];
        let queue = &mut self.queue[..];
        for State { coins: [first, second], .. } in &queue[..self.queued] {
            seen[usize::from(*first)][usize::from(*second) % CELLS / 64] = 0;
        }
        for (row, cells) in board.rows().enumerate() {
            padded[(row + 1) * SIDE + 1..][..cells.len()].copy_from_slice(cells);
        }
        let start = |coin: usize| {
            let (row, col) = board.place(board.piece(coin));
            ((row + 1) * SIDE + col + 1) as u16
        };
        queue[0] = State { coins: [start(0), start(1)], presses: 0, parent: 0 };
        let mut head = 0;
        let mut end = 1;
        while head < end.min(MOST_STATES) {
            let state = queue[head];
            let first = usize::from(state.coins[0]);
            let second = usize::from(state.coins[1]);
            for step in [CELLS - SIDE, SIDE, CELLS - 1, 1] {
                let ahead = [(first + step) % CELLS, (second + step) % CELLS];
                let faces = [padded[ahead[0]], padded[ahead[1]]];
                if faces[0] == VOID || faces[1] == VOID {
                    if faces[0] == faces[1] {
                        continue;
                    }
                    self.won_from = (state, state.coins[usize::from(faces[1] == VOID)]);
                    self.queued = end;
                    return Some(u32::from(state.presses) + 1);
                }
                // Without branches: this loop is most of what a large board's climb costs.
                let first = select_unpredictable(faces[0] == b'#', first, ahead[0]);
                let second = select_unpredictable(faces[1] == b'#', second, ahead[1]) % CELLS;
                let word = &mut seen[first][second / 64];
                let unseen = u64::from(first != second) << (second % 64) & !*word;
                *word |= unseen;
                let coins = [first as u16, second as u16];
                queue[end] = State { coins, presses: state.presses + 1, parent: head as u16 };
                end += usize::from(unseen != 0);
            }
            head += 1;
        }
        self.queued = end;
        None
    }

    /// Where the coins are after that many presses of the solution that was found last.
    pub(super) fn coins_after(&self, presses: u32) -> [(usize, usize); 2] {
        let mut state = self.won_from.0;
        while u32::from(state.presses) > presses {
            state = self.queue[usize::from(state.parent)];
        }
        state.coins.map(unpadded)
    }

    pub(super) fn exit(&self, size: Size) -> usize {
        let (row, col) = unpadded(self.won_from.1);
        row * size.cols + col
    }
}

fn unpadded(cell: u16) -> (usize, usize) {
    (usize::from(cell) / SIDE - 1, usize::from(cell) % SIDE - 1)
}
