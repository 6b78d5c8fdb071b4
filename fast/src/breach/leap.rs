//! The search for a thin front, as in a maze: breadth first, in *leaps* of seven steps.
//!
//! The *front* is a list of the cells that the last leap ended on. Seven steps from a cell stay
//! within a 16×16 *window* around it, so each cell floods a window of its own, in registers, with no
//! regard for the others or for what was reached before.
//!
//! ```text
//! # # # # # # # # #
//! # 2 1 F 1 # 5 6 7      F is on the front. Its leap marks 1 to 6 as reached.
//! # 3 # # 2 3 4 # #      Each 7 joins the next front, unless it is marked by then.
//! 5 4 5 6 # # # # #
//! ```
//!
//! **The front stays exact.** A shortest way to a cell not yet reached passes through the front, so
//! the windows together hold all that seven more steps reach. A leap first marks what six steps
//! reach from every cell, and only then takes the unmarked rest as the next front. So no cell is on
//! a front twice in the same plane, nor later than its distance.
//!
//! **A dead end stays off the front.** Without the wand, a cell leads only to the floor next to it. If
//! all of that is marked, it was reached no later. Most broken walls are such cells.
//!
//! **The last leap is taken again.** If the marks of six steps hold the exit, the leap's windows are
//! flooded a step at a time, which tells how many steps it took.

use super::large::Large;
use super::steps::{Reach, neighbours, step_around};
use super::window::{CENTRE, Window};
use crate::simd::{Simd, Tile};
use std::array::from_fn;

/// The steps of a leap: as many as stay within a window.
const LEAP: usize = CENTRE;

/// Each cell is kept as the window whose centre it is.
struct Front {
    with_wand: Vec<Window>,
    without: Vec<Window>,
}

/// `words` holds two empty planes.
#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, board: &Large, words: &mut [u16]) -> Option<u32> {
    let (strip, (kept, any)) = (board.strip(), words.split_at_mut(board.floor.len()));
    let (any, centre) = (&mut any[..board.floor.len()], centre(simd));
    let mut front =
        Front { with_wand: vec![Window::centred_on(board, board.start)], without: Vec::new() };
    // What each window holds after the leap, in either plane.
    let (mut kept_ends, mut any_ends) = (Vec::new(), Vec::new());
    let mut steps = 0;
    while !(front.with_wand.is_empty() && front.without.is_empty()) {
        for &window in &front.with_wand {
            let floor = window.read(simd, &board.floor, strip);
            let mut reach = Reach { kept: centre, any: centre };
            for _ in 1..LEAP {
                reach = step_around(reach, floor);
            }
            window.mark(simd, kept, strip, reach.kept);
            window.mark(simd, any, strip, reach.any);
            reach = step_around(reach, floor);
            kept_ends.push((window, reach.kept));
            any_ends.push((window, reach.any));
        }
        for &window in &front.without {
            let (floor, mut reach) = (window.read(simd, &board.floor, strip), centre);
            for _ in 1..LEAP {
                reach = reach | neighbours(reach) & floor;
            }
            window.mark(simd, any, strip, reach);
            any_ends.push((window, neighbours(reach) & floor));
        }
        if board.has(any, board.exit) {
            return Some((steps + steps_to_exit(simd, board, &front)) as u32);
        }
        front.with_wand.clear();
        front.without.clear();
        for &(window, ends) in &kept_ends {
            let fresh = window.mark(simd, kept, strip, ends);
            window.mark(simd, any, strip, fresh);
            list(fresh, window, strip, &mut front.with_wand);
        }
        for &(window, ends) in &any_ends {
            let fresh = window.mark(simd, any, strip, ends);
            let open =
                window.read(simd, &board.floor, strip).without(window.read(simd, any, strip));
            list(fresh & may_lead_to(simd, open), window, strip, &mut front.without);
        }
        kept_ends.clear();
        any_ends.clear();
        steps += LEAP;
        if board.has(any, board.exit) {
            return Some(steps as u32);
        }
    }
    None
}

#[inline(always)]
fn centre<S: Simd>(simd: S) -> S::Tile {
    simd.tile(&from_fn(|y| u16::from(y == CENTRE) << CENTRE))
}

/// The cells of a window that are next to an `open` one, and those of its first row and column, whose
/// neighbours it does not hold. No leap ends in the last row or column.
#[inline(always)]
pub(super) fn may_lead_to<S: Simd>(simd: S, open: S::Tile) -> S::Tile {
    neighbours(open) | simd.tile(&from_fn(|y| if y == 0 { u16::MAX } else { 1 }))
}

/// Adds to the `front` these cells of a window.
#[inline(always)]
fn list(cells: impl Tile, window: Window, strip: usize, front: &mut Vec<Window>) {
    let (rows, mut occupied) = (cells.rows(), cells.occupied_rows());
    while occupied != 0 {
        let y = occupied.trailing_zeros();
        let mut row = rows[y as usize];
        loop {
            front.push(window.moved_to(y, row.trailing_zeros(), strip));
            row &= row - 1;
            if row == 0 {
                break;
            }
        }
        occupied &= occupied - 1;
    }
}

/// The fewest steps from the front to the exit, which is less than a leap away.
#[inline(always)]
fn steps_to_exit<S: Simd>(simd: S, board: &Large, front: &Front) -> usize {
    let (centre, nothing, mut least) = (centre(simd), simd.tile(&[0; 16]), LEAP);
    for (windows, kept) in [(&front.with_wand, centre), (&front.without, nothing)] {
        for window in windows {
            let floor = window.read(simd, &board.floor, board.strip());
            let exit = window.find(simd, board, board.exit);
            let (mut reach, mut steps) = (Reach { kept, any: centre }, 0);
            while steps < least && (reach.any & exit).is_empty() {
                (reach, steps) = (step_around(reach, floor), steps + 1);
            }
            least = steps;
        }
    }
    least
}
