//! Hard `coins` boards: a chosen number of presses, up to one over the cap, or only just no answer.
//!
//! After each mutation the cell from which a coin falls is walled up, again and again while some
//! other way is left. If that overshoots, the coins are played forward along the solution until the
//! number of presses aimed at is left.

use super::PUZZLE;
use crate::{
    Layout, Size,
    generate::{
        Draw, Recipe,
        climb::{climb, shut},
        terrain::Terrain,
        uniform_size,
    },
};

pub(super) const fn climbing(percent: usize) -> Recipe {
    Recipe {
        name: "climb",
        about: "boards that need up to 11 presses, or are only just impossible",
        percent,
        make,
    }
}

fn make(draw: &mut Draw) -> Layout {
    // Cramped boards matter most: it is there that a coin has to go back over its own cells.
    let size = draw.size(|rng| match rng.below(100) {
        ..5 => PUZZLE.largest(),
        5..25 => uniform_size(rng, 2, 20),
        _ => uniform_size(rng, 4, 8),
    });
    let in_256 = draw.rng.within(25..=85);
    let terrain = if draw.rng.percent(25) {
        Terrain::Fenced { in_256 }
    } else {
        Terrain::Scattered { in_256 }
    };
    let board = draw.board(size, terrain);
    let aim = draw.rng.pick(&[9, 10, 10, 10, 11, 11, 11, 11, 11]);
    let mut scorer = Scorer::new(size);
    let board = climb(board, draw.rng, 30, |board| {
        let Some(mut presses) = scorer.presses(board) else { return aim };
        while presses < aim {
            let mut longer = board.clone();
            let walled = longer.set_wall(scorer.exit(size), true);
            let Some(more) = walled.then(|| scorer.presses(&longer)).flatten() else { break };
            (*board, presses) = (longer, more);
        }
        if presses > aim {
            let coins = scorer.coins_after(presses - aim);
            let played = Layout::new(PUZZLE, size, |row, col| board.is_wall(row, col), &coins);
            *board = played.expect("coins that have merged cannot win");
        }
        aim.saturating_sub(presses)
    });
    if draw.rng.percent(6) {
        shut(board, draw.rng, |board| scorer.presses(board).is_some())
    } else {
        board
    }
}

/// The side of the padded grid, whose outer ring is the void.
const SIDE: usize = 22;
const VOID: u8 = 0;

/// The scorer: a breadth-first search over pairs of cells.
struct Scorer {
    padded: [u8; SIDE * SIDE],
    seen: Vec<[u64; 8]>,
    /// Each state, its depth, and the place of the state before it. After a win, the last is the
    /// one from which the winning press is made.
    queue: Vec<([u16; 2], u16, u32)>,
    /// The cell from which a coin fell in the last win.
    fell_from: u16,
}

impl Scorer {
    fn new(size: Size) -> Self {
        Self {
            padded: [VOID; SIDE * SIDE],
            seen: vec![[0; 8]; (size.rows + 1) * SIDE],
            queue: Vec::with_capacity(128),
            fell_from: 0,
        }
    }

    fn presses(&mut self, board: &Layout) -> Option<u32> {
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
    fn coins_after(&self, presses: u32) -> [(usize, usize); 2] {
        let mut state = self.queue[self.queue.len() - 1];
        while u32::from(state.1) > presses {
            state = self.queue[state.2 as usize];
        }
        state.0.map(unpadded)
    }

    fn exit(&self, size: Size) -> usize {
        let (row, col) = unpadded(self.fell_from);
        row * size.cols + col
    }
}

fn unpadded(cell: u16) -> (usize, usize) {
    (usize::from(cell) / SIDE - 1, usize::from(cell) % SIDE - 1)
}

pub(super) fn extremes() -> Vec<(&'static str, Layout)> {
    let full = |is_wall: fn(usize, usize) -> bool, coins: [(usize, usize); 2]| {
        Layout::new(PUZZLE, PUZZLE.largest(), is_wall, &coins)
    };
    let boards = [
        ("open-centre", full(|_, _| false, [(9, 9), (10, 10)])),
        // No coin can fall, so a search with no visited set plays out every sequence of presses.
        (
            "fenced-in",
            full(
                |row, col| row % 19 == 0 || col % 19 == 0 || (row + 3 * col) % 11 == 0,
                [(5, 5), (14, 13)],
            ),
        ),
        ("far-corner", full(|row, col| row == 0 || col == 0, [(18, 17), (17, 18)])),
        ("nothing-moves", full(|_, _| true, [(1, 1), (18, 18)])),
    ];
    boards.into_iter().map(|(name, board)| (name, board.expect("it is legal"))).collect()
}
