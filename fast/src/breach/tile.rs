//! One visit to a 16×16 tile: a step in every direction, then downstream for as long as it gains.

use super::Cell;
use super::large::{Large, SIDE};
use super::steps::{Reach, first_step, neighbours, step_downstream};
use crate::simd::{Simd, Tile};

/// A tile's cells along each side. Sides always come in this order: above, below, left, right.
const EDGES: [[u16; SIDE]; 4] = [
    [0xffff, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xffff],
    [0x0001; SIDE],
    [0x8000; SIDE],
];

/// Steps between two checks for a gain: the check is a branch that is hard to predict.
const STEPS: usize = 2;

/// The cells reached so far, laid out like the board's floor.
pub(super) struct Planes<'a, S: Simd> {
    simd: S,
    board: &'a Large,
    /// Reached with the wand still in hand.
    kept: &'a mut [u16],
    /// Reached at all.
    any: &'a mut [u16],
    /// The start, until the first visit has put it in its tile.
    seed: S::Tile,
}

/// Where the cells that a visit gained may lead further.
#[derive(Debug, PartialEq)]
pub(super) struct Leads {
    pub within: bool,
    /// Into the tile on each side. `None` is the usual case, of no side at all.
    pub across: Option<[bool; 4]>,
}

/// What lies around a tile, as [`first_step`] takes it.
#[inline(always)]
fn surroundings<S: Simd>(simd: S, plane: &[u16], at: usize, strip: usize) -> [S::Tile; 4] {
    let left = simd.load(plane, at - strip);
    let right = simd.load(plane, at + strip);
    [simd.load(plane, at - 1), simd.load(plane, at + 1), left.left(15), right.right(15)]
}

/// Calls `visit` with the row and the column of each of these cells.
#[inline(always)]
pub(super) fn for_each_cell(cells: impl Tile, mut visit: impl FnMut(u32, u32)) {
    let rows = cells.rows();
    let mut occupied = cells.occupied_rows();
    while occupied != 0 {
        let y = occupied.trailing_zeros();
        let mut row = rows[y as usize];
        loop {
            visit(y, row.trailing_zeros());
            row &= row - 1;
            if row == 0 {
                break;
            }
        }
        occupied &= occupied - 1;
    }
}

impl<'a, S: Simd> Planes<'a, S> {
    /// `words` holds two empty planes. The first visit must be to the start's tile.
    #[inline(always)]
    pub fn new(simd: S, board: &'a Large, words: &'a mut [u16]) -> Self {
        let (kept, any) = words.split_at_mut(board.floor.len());
        let mut seed = [0; SIDE];
        seed[board.start.0 % SIDE] = 1 << (board.start.1 % SIDE);
        Self { simd, board, kept, any: &mut any[..board.floor.len()], seed: simd.tile(&seed) }
    }

    #[inline(always)]
    pub fn reached(&self, cell: Cell) -> bool {
        self.board.has(self.any, cell)
    }

    /// How many cells have been reached.
    #[inline(always)]
    pub fn count(&self) -> usize {
        let word = |rows: &[u16; 4]| rows.iter().rfold(0, |word, &row| word << 16 | u64::from(row));
        let mut count = 0;
        // Where the count matters most tiles are empty, and not every processor can count bits.
        for rows in self.any.as_chunks().0 {
            if !self.simd.tile(rows).is_empty() {
                count += rows.as_chunks().0.iter().map(|rows| word(rows).count_ones()).sum::<u32>();
            }
        }
        count as usize
    }

    /// The cells that one more step would gain in the tile whose first word is `at`.
    #[inline(always)]
    pub fn next_gains(&self, at: usize) -> Reach<S::Tile> {
        let simd = self.simd;
        let strip = self.board.strip();
        let old = Reach { kept: simd.load(self.kept, at), any: simd.load(self.any, at) };
        let around = Reach {
            kept: surroundings(simd, self.kept, at, strip),
            any: surroundings(simd, self.any, at, strip),
        };
        let new = first_step(old, around, simd.load(&self.board.floor, at));
        Reach { kept: new.kept.without(old.kept), any: new.any.without(old.any) }
    }

    /// Brings the tile whose first word is `at` up to this sweep. Downstream is `down` or else up,
    /// and `right` or else left.
    #[inline(always)]
    pub fn visit(&mut self, at: usize, down: bool, right: bool) -> Leads {
        let simd = self.simd;
        let strip = self.board.strip();
        let nothing = self.simd.tile(&[0; SIDE]);
        let floor = simd.load(&self.board.floor, at);
        let old_kept = simd.load(self.kept, at);
        let old_any = simd.load(self.any, at);
        let floor_around = surroundings(simd, &self.board.floor, at, strip);
        let kept_around = surroundings(simd, self.kept, at, strip);
        let any_around = surroundings(simd, self.any, at, strip);

        // The edge cells whose neighbour beyond would gain from a step with the wand, or any step.
        let mut for_kept = [nothing; 4];
        let mut for_any = [nothing; 4];
        let mut all_for_kept = nothing;
        let mut all_for_any = nothing;
        for (side, edge) in EDGES.iter().enumerate() {
            let broken = any_around[side].without(floor_around[side]);
            for_kept[side] = simd.tile(edge).without(kept_around[side]).without(broken);
            for_any[side] = simd.tile(edge) & floor_around[side].without(any_around[side]);
            all_for_kept = all_for_kept | for_kept[side];
            all_for_any = all_for_any | for_any[side];
        }

        let seed = std::mem::replace(&mut self.seed, nothing);
        let old = Reach { kept: old_kept, any: old_any };
        let mut reach = first_step(old, Reach { kept: kept_around, any: any_around }, floor);
        reach = Reach { kept: reach.kept | seed, any: reach.any | seed };
        loop {
            let mut gained = nothing;
            for _ in 0..STEPS {
                let next = step_downstream(reach, floor, down, right);
                gained = (next.kept ^ reach.kept) | (next.any ^ reach.any);
                reach = next;
            }
            if gained.is_empty() {
                break;
            }
        }
        let Reach { kept, any } = reach;
        kept.store(self.kept, at);
        any.store(self.any, at);

        let new_kept = kept ^ old_kept;
        let new_any = any ^ old_any;
        let fresh = floor.without(any);
        let within = !(new_kept | new_any & neighbours(fresh)).is_empty();
        if (new_kept & all_for_kept | new_any & all_for_any).is_empty() {
            return Leads { within, across: None };
        }
        let mut across = [false; 4];
        for (side, leads) in across.iter_mut().enumerate() {
            *leads = !(new_kept & for_kept[side] | new_any & for_any[side]).is_empty();
        }
        Leads { within, across: Some(across) }
    }
}
