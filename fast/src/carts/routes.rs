//! One cart's routes of one length, and the flood that guides their listing.

use super::Board;
use super::squares::{EACH_NIBBLE, Squares, neighbours};
use crate::list::List;
use std::mem::MaybeUninit;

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
    1 << red | 1 << 32 << blue
}

impl Flood {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let open = u64::from(board.open.0) * both([0, 0]);
        Self { open, near: [both(board.goals); 17], depth: 0 }
    }

    /// Floods as far as both starts, and gives their distances. `None` if a cart is walled off.
    #[inline(always)]
    pub fn reach_starts(&mut self, board: &Board) -> Option<[usize; 2]> {
        let starts = both(board.starts);
        let mut layer = both(board.goals);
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
    pub fn near(&self, cart: usize, moves: usize) -> Squares {
        Squares((self.near[moves] >> (32 * cart)) as u16)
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
    free: Squares,
    moves: Squares,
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
    let goal = board.goals[cart];
    let free = board.open & !Squares::only(goal);
    let moves = Squares::only(board.starts[cart]);
    let mut path = Path { route: EACH_NIBBLE * u64::from(goal), free, moves, turns: 0 };
    let mut slots = [MaybeUninit::uninit(); 16];
    let mut forks = List::new(&mut slots);
    let mut cut = Squares::NONE;
    loop {
        while !path.moves.is_empty() {
            let cell = path.moves.first();
            path.moves = path.moves.without_first();
            forks.push_if(!path.moves.is_empty(), path);

            path.route ^= u64::from(cell ^ goal) << (4 * path.turns);
            path.free = path.free & !Squares::only(cell);
            path.turns += 1;
            let near = flood.near(cart, length - path.turns as usize);
            let moves = Squares::around(cell) & path.free;
            path.moves = moves & near;
            cut = cut | moves & !near;
        }
        if path.turns as usize == length && accept(path.route) {
            return Listing::Found;
        }
        match forks.pop() {
            Some(fork) => path = fork,
            None if cut.is_empty() => return Listing::Whole,
            None => return Listing::Cut,
        }
    }
}
