//! The steps that the searches take: tiles in and tiles out, with no memory and no branch on a cell.

use crate::cells::spread;
use crate::simd::{Tile, Words};
use std::ops::{BitAnd, BitOr};

/// The same cells of both planes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach<T> {
    /// Reached with the wand still in hand.
    pub kept: T,
    /// Reached at all.
    pub any: T,
}

impl<V: Copy> Reach<[V; 2]> {
    #[inline(always)]
    fn lines(self, parity: usize) -> Reach<V> {
        Reach { kept: self.kept[parity], any: self.any[parity] }
    }
}

/// The rule of the wand. `by` has the cells that are one step from each plane. From `kept`, floor
/// keeps the wand and a wall spends it. From `any`, only floor is open.
#[inline(always)]
pub fn advance<T>(reach: Reach<T>, by: Reach<T>, floor: T) -> Reach<T>
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T>,
{
    Reach { kept: reach.kept | by.kept & floor, any: reach.any | by.kept | by.any & floor }
}

/// A step in every direction on a small board, whose planes are its even and its odd lines. `all`
/// has every cell that the lines have room for.
#[inline(always)]
pub fn round<V: Words>(reach: Reach<[V; 2]>, floor: [V; 2], all: [V; 2]) -> Reach<[V; 2]> {
    let by = Reach { kept: spread(reach.kept, all), any: spread(reach.any, floor) };
    let even = advance(reach.lines(0), by.lines(0), floor[0]);
    let odd = advance(reach.lines(1), by.lines(1), floor[1]);
    Reach { kept: [even.kept, odd.kept], any: [even.any, odd.any] }
}

/// The cells of a tile that are next to its `cells`, or to the cells `around` it: for each cell, the
/// bit of the cell above it and below it; and for the two outer columns, the bit of the cell beyond.
#[inline(always)]
pub fn next_to<T: Tile>(cells: T, [above, below, left, right]: [T; 4]) -> T {
    beside(cells) | above | below | left | right
}

/// The cells next to these, within the tile.
#[inline(always)]
pub fn neighbours<T: Tile>(cells: T) -> T {
    beside(cells) | cells.up() | cells.down()
}

#[inline(always)]
fn beside<T: Tile>(cells: T) -> T {
    cells.left(1) | cells.right(1)
}

/// A step in every direction, from within the tile and from `around` it.
#[inline(always)]
pub fn first_step<T: Tile>(reach: Reach<T>, around: Reach<[T; 4]>, floor: T) -> Reach<T> {
    let by = Reach { kept: next_to(reach.kept, around.kept), any: next_to(reach.any, around.any) };
    advance(reach, by, floor)
}

/// A step in every direction, within the tile.
#[inline(always)]
pub fn step_around<T: Tile>(reach: Reach<T>, floor: T) -> Reach<T> {
    advance(reach, Reach { kept: neighbours(reach.kept), any: neighbours(reach.any) }, floor)
}

/// A step downstream, which is `down` or else up, and `right` or else left.
#[inline(always)]
pub fn step_downstream<T: Tile>(reach: Reach<T>, floor: T, down: bool, right: bool) -> Reach<T> {
    let kept = downstream(reach.kept, down, right);
    advance(reach, Reach { kept, any: downstream(reach.any, down, right) }, floor)
}

#[inline(always)]
fn downstream<T: Tile>(cells: T, down: bool, right: bool) -> T {
    cells.right(right.into()).left((!right).into()) | if down { cells.down() } else { cells.up() }
}
