//! A first try for the direct way, which on an open board spares nearly all of the first sweep.
//!
//! No walk is shorter than the Manhattan distance, so any walk that is all downstream is a shortest
//! one, wherever it runs. This looks for one in the tiles along the diagonal from start to exit.

use super::Thresholds;
use super::large::{Large, SIDE};
use super::tile::Planes;
use crate::simd::Simd;

/// Whether the tiles between start and exit are so many that a diagonal is a small part of them.
#[inline(always)]
pub(super) fn is_worth_a_try(board: &Large, thresholds: Thresholds) -> bool {
    let start = board.start;
    let exit = board.exit;
    start.0.abs_diff(exit.0).min(start.1.abs_diff(exit.1)) >= thresholds.direct_span
}

/// Visits each tile near the diagonal once, upstream first, and says whether that reached the exit.
/// The `planes` must be empty: a visit then finds nothing downstream from which to step back.
#[inline(always)]
pub(super) fn reaches_exit<S: Simd>(board: &Large, mut planes: Planes<S>) -> bool {
    let start = board.start;
    let exit = board.exit;
    let down = start.0 <= exit.0;
    let right = start.1 <= exit.1;
    let lanes = |from: usize, to: usize| (from / SIDE).abs_diff(to / SIDE) + 1;
    let rows = lanes(start.0, exit.0);
    let columns = lanes(start.1, exit.1);
    let lane = |from: usize, forward, n| if forward { from / SIDE + n } else { from / SIDE - n };
    for y in 0..rows {
        let first = y * columns / rows;
        let last = (y + 1) * columns / rows;
        for x in first.saturating_sub(1)..columns.min(last + 2) {
            let corner = (SIDE * lane(start.0, down, y), SIDE * lane(start.1, right, x));
            planes.visit(board.index(corner), down, right);
        }
    }
    planes.reached(exit)
}
