//! The sweeps over the tiles that may still change.

use super::{Board, Cell, SIDE};
use crate::simd::{Simd, Tile};

/// The order in which a sweep takes the tiles of one axis.
struct Axis {
    /// Tiles before this one lead forward, and the rest lead back.
    turn: usize,
    /// For each place in the order, its tile.
    tiles: [u8; 64],
    /// For each tile plus one, its place in the order as a bit. Tiles off the board have none.
    bits: [u64; 66],
}

impl Axis {
    #[inline(always)]
    fn new(count: usize, from: usize, to: usize) -> Self {
        let turn = to / SIDE + usize::from(from <= to);
        let mut axis = Self { turn, tiles: [0; 64], bits: [0; 66] };
        for (place, tile) in (turn..count).rev().chain(0..turn).enumerate() {
            axis.tiles[place] = tile as u8;
            axis.bits[tile + 1] = 1 << place;
        }
        axis
    }

    /// Takes the first of the `waiting` tiles that is still `ahead`, and passes it.
    #[inline(always)]
    fn take(&self, waiting: &mut u64, ahead: &mut u64) -> Option<usize> {
        let place = std::num::NonZero::new(*waiting & *ahead)?.trailing_zeros();
        *waiting ^= 1 << place;
        *ahead = !1 << place;
        Some(usize::from(self.tiles[place as usize] % 64))
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, plane: &[u16], at: usize) -> S::Tile {
    simd.tile(plane[at..at + SIDE].try_into().expect("a tile's rows"))
}

#[inline(always)]
fn around<S: Simd>(simd: S, plane: &[u16], at: usize, strip: usize) -> S::Tile {
    let own = load(simd, plane, at);
    let across = load(simd, plane, at - strip).left(15) | load(simd, plane, at + strip).right(15);
    own.left(1) | own.right(1) | across | load(simd, plane, at - 1) | load(simd, plane, at + 1)
}

#[inline(always)]
fn toward<T: Tile>(cells: T, down: bool, right: bool) -> T {
    cells.right(right.into()).left((!right).into()) | if down { cells.down() } else { cells.up() }
}

#[inline(always)]
pub(super) fn search(simd: impl Simd, board: &Board, from: Cell, to: Cell) -> Option<u32> {
    let (rows, columns) =
        (Axis::new(board.tiles.0, from.0, to.0), Axis::new(board.tiles.1, from.1, to.1));
    let strip = board.strip();
    let mut planes = vec![0u16; 2 * board.floor.len()];
    let (kept_plane, any_plane) = planes.split_at_mut(board.floor.len());
    let mut dirty = [0u64; 66];
    let mut dirty_rows = rows.bits[from.0 / SIDE + 1];
    dirty[from.0 / SIDE + 1] = columns.bits[from.1 / SIDE + 1];
    let mut seed = [0; 16];
    seed[from.0 % SIDE] = 1 << (from.1 % SIDE);
    let mut seed = simd.tile(&seed);
    let mut top = [0; 16];
    top[0] = !0;
    let mut bottom = [0; 16];
    bottom[15] = !0;
    let [top, bottom, left, right] = [top, bottom, [1; 16], [0x8000; 16]].map(|r| simd.tile(&r));
    let mut steps = from.0.abs_diff(to.0) + from.1.abs_diff(to.1);
    while dirty_rows != 0 {
        let mut rows_ahead = !0;
        while let Some(y) = rows.take(&mut dirty_rows, &mut rows_ahead) {
            let mut ahead = !0;
            let [mut above, mut here, mut below] = [dirty[y], dirty[y + 1], dirty[y + 2]];
            while let Some(x) = columns.take(&mut here, &mut ahead) {
                let at = board.index((y * SIDE, x * SIDE));
                let floor = load(simd, &board.floor, at);
                let (old_kept, old_any) = (load(simd, kept_plane, at), load(simd, any_plane, at));
                let mut by_kept = around(simd, kept_plane, at, strip) | seed;
                let mut by_any = around(simd, any_plane, at, strip);
                seed = simd.tile(&[0; 16]);
                let (mut kept, mut any) = (old_kept, old_any);
                loop {
                    let (next_kept, next_any) =
                        (kept | by_kept & floor, any | by_kept | by_any & floor);
                    let gained = (next_kept ^ kept) | (next_any ^ any);
                    if !gained.meets(gained) {
                        break;
                    }
                    (kept, any) = (next_kept, next_any);
                    by_kept = toward(kept, y < rows.turn, x < columns.turn);
                    by_any = toward(any, y < rows.turn, x < columns.turn);
                }
                kept_plane[at..at + SIDE].copy_from_slice(&kept.rows());
                any_plane[at..at + SIDE].copy_from_slice(&any.rows());
                let gained = (kept ^ old_kept) | (any ^ old_any);
                let mark = |edge, x: usize| columns.bits[x] * u64::from(gained.meets(edge));
                here |= mark(left, x) | mark(gained, x + 1) | mark(right, x + 2);
                above |= mark(top, x + 1);
                below |= mark(bottom, x + 1);
            }
            for (y, marks) in (y..).zip([above, here, below]) {
                dirty[y] = marks;
                dirty_rows |= rows.bits[y] * u64::from(marks != 0);
            }
        }
        if any_plane[board.index(to)] >> (to.1 % SIDE) & 1 == 1 {
            return Some(steps as u32);
        }
        steps += 2;
    }
    None
}
