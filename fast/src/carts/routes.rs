//! One cart's routes of one length, and the flood that guides their listing.

use super::Board;
use crate::list::List;
use std::mem::MaybeUninit;

pub(super) const EACH_NIBBLE: u64 = 0x1111_1111_1111_1111;
const FIRST_COLUMN: u64 = EACH_NIBBLE;
pub(super) const LAST_COLUMN: u64 = 0x8888_8888_8888_8888;

/// The cells next to any of `cells`, and some just above and below the board.
#[inline(always)]
pub(super) const fn neighbours(cells: u64) -> u64 {
    cells << 4 | cells >> 4 | (cells << 1) & !FIRST_COLUMN | (cells >> 1) & !LAST_COLUMN
}

pub(super) static NEIGHBOURS: [u16; 16] = {
    let mut table = [0; 16];
    let mut cell = 0;
    while cell != 16 {
        table[cell] = neighbours(1 << cell) as u16;
        cell += 1;
    }
    table
};

/// The floods from both goals, side by side: red's in the low half of a word, blue's in the high.
pub(super) struct Flood {
    open: u64,
    /// The cells within `k` moves of the goal, for `k` up to `depth`.
    near: [u64; 17],
    depth: usize,
}

/// Red's cell and blue's, as a flood has them.
#[inline(always)]
fn both([red, blue]: [u8; 2]) -> u64 {
    (1 << red) + (1 << 32 << blue)
}

impl Flood {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let open = u64::from(board.open) * both([0, 0]);
        Self { open, near: [both(board.goals); 17], depth: 0 }
    }

    /// Floods as far as both starts, and gives their distances. `None` if a cart is walled off.
    #[inline(always)]
    pub fn reach_starts(&mut self, board: &Board) -> Option<[usize; 2]> {
        let (starts, mut layer) = (both(board.starts), both(board.goals));
        // Each start's bit is added once for each layer that lacks it.
        let mut distances = 0;
        while layer & starts != starts {
            distances += starts & !layer;
            let next = self.grow(layer);
            if next == layer {
                return None;
            }
            layer = next;
        }
        let [red, blue] = [distances as u32, (distances >> 32) as u32];
        Some([red >> board.starts[0], blue >> board.starts[1]].map(|n| n as usize))
    }

    /// Adds the layer after `layer`, which is the last so far.
    #[inline(always)]
    fn grow(&mut self, layer: u64) -> u64 {
        let next = layer | neighbours(layer) & self.open;
        self.depth += 1;
        self.near[self.depth] = next;
        next
    }

    /// The cells within `moves` of a cart's goal.
    #[inline(always)]
    pub fn near(&self, cart: usize, moves: usize) -> u16 {
        (self.near[moves] >> (32 * cart)) as u16
    }

    /// Adds the layers that a listing of routes of this `length` reads.
    #[inline(always)]
    pub fn reach(&mut self, length: usize) {
        for k in self.depth..length {
            self.grow(self.near[k]);
        }
    }
}

/// How a listing ended.
pub(super) enum Listing {
    /// A route was accepted.
    Found,
    /// Some path was given up as too slow, so there may be longer routes.
    Cut,
    /// There is no longer route.
    Whole,
}

/// The first `turns` cells of a route, and the `moves` still to be tried from there.
#[derive(Clone, Copy)]
struct Path {
    route: u64,
    /// Open, not yet visited, and not the goal: a path ends next to the goal, which `route` holds.
    free: u16,
    moves: u16,
    turns: u32,
}

/// Offers each of a cart's routes of `length` moves to `accept`, depth first, until it takes one.
#[inline(always)]
pub(super) fn list_routes(
    board: &Board,
    flood: &Flood,
    cart: usize,
    length: usize,
    mut accept: impl FnMut(u64) -> bool,
) -> Listing {
    let goal = u64::from(board.goals[cart]);
    let (free, moves) = (board.open - (1 << goal), 1 << board.starts[cart]);
    let mut path = Path { route: EACH_NIBBLE * goal, free, moves, turns: 0 };
    let mut slots = [MaybeUninit::uninit(); 16];
    let mut forks = List::new(&mut slots);
    let mut cut = 0;
    loop {
        while path.moves != 0 {
            let cell = path.moves.trailing_zeros() as usize;
            path.moves &= path.moves - 1;
            forks.push_if(path.moves != 0, path);

            path.route ^= (cell as u64 ^ goal) << (4 * path.turns);
            path.free -= 1 << cell;
            path.turns += 1;
            let near = flood.near(cart, length - path.turns as usize);
            let moves = NEIGHBOURS[cell] & path.free;
            path.moves = moves & near;
            cut |= moves - path.moves;
        }
        if path.turns as usize == length && accept(path.route) {
            return Listing::Found;
        }
        match forks.pop() {
            Some(fork) => path = fork,
            None if cut == 0 => return Listing::Whole,
            None => return Listing::Cut,
        }
    }
}
