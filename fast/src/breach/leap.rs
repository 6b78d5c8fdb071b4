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
//! **No leap passes the exit.** A leap is cut short to the least Manhattan distance from the front
//! to the exit. So the exit can only be reached by a leap's last step, which gives the answer.

use super::large::{Large, SIDE};
use super::steps::{Reach, neighbours, step_around};
use crate::simd::{Simd, Tile};

/// The steps of a whole leap, and the row and column of a window's centre.
const LEAP: usize = 7;

/// A row and a column, counted from the corner of the padding, since a wall of that can be broken.
#[derive(Clone, Copy)]
struct Place(u16, u16);

impl Place {
    #[inline(always)]
    fn distance(self, other: Self) -> usize {
        usize::from(self.0.abs_diff(other.0) + self.1.abs_diff(other.1))
    }
}

/// The 16×16 cells around a place. They lie in two strips.
#[derive(Clone, Copy)]
struct Window {
    words: [usize; 2],
    /// How many columns of the first strip lie to the left.
    skipped: u32,
}

impl Window {
    #[inline(always)]
    fn around(Place(y, x): Place, strip: usize) -> Self {
        let (top, left) = (usize::from(y) - LEAP, usize::from(x) - LEAP);
        let first = strip * (left / SIDE) + top;
        Self { words: [first, first + strip], skipped: (left % SIDE) as u32 }
    }

    #[inline(always)]
    fn read<S: Simd>(self, simd: S, plane: &[u16]) -> S::Tile {
        simd.load(plane, self.words[0]).left(self.skipped)
            | simd.load(plane, self.words[1]).right(SIDE as u32 - self.skipped)
    }

    #[inline(always)]
    fn mark<S: Simd>(self, simd: S, plane: &mut [u16], cells: S::Tile) {
        let parts = [cells.right(self.skipped), cells.left(SIDE as u32 - self.skipped)];
        for (at, part) in self.words.into_iter().zip(parts) {
            (simd.load(plane, at) | part).store(plane, at);
        }
    }
}

/// `words` holds two empty planes.
#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, board: &Large, words: &mut [u16]) -> Option<u32> {
    let (strip, (kept, any)) = (board.strip(), words.split_at_mut(board.floor.len()));
    let [start, exit] =
        [board.start, board.exit].map(|(y, x)| Place((y + SIDE) as u16, (x + SIDE) as u16));
    let centre = simd.tile(&std::array::from_fn(|y| u16::from(y == LEAP) << LEAP));
    // The front: the cells that have the wand, and those that have spent it.
    let (mut with_wand, mut without) = (vec![start], Vec::new());
    // What each window holds after the leap, in either plane.
    let (mut kept_ends, mut any_ends) = (Vec::new(), Vec::new());
    let mut steps = 0;
    loop {
        let nearest = with_wand.iter().chain(&without).map(|place| place.distance(exit)).min()?;
        if nearest == 0 {
            return Some(steps as u32);
        }
        let leap = nearest.min(LEAP);
        steps += leap;
        for place in with_wand.drain(..) {
            let window = Window::around(place, strip);
            let (floor, mut reach) =
                (window.read(simd, &board.floor), Reach { kept: centre, any: centre });
            for _ in 1..leap {
                reach = step_around(reach, floor);
            }
            window.mark(simd, kept, reach.kept);
            window.mark(simd, any, reach.any);
            reach = step_around(reach, floor);
            kept_ends.push((place, reach.kept.rows()));
            any_ends.push((place, reach.any.rows()));
        }
        for place in without.drain(..) {
            let window = Window::around(place, strip);
            let (floor, mut reach) = (window.read(simd, &board.floor), centre);
            for _ in 1..leap {
                reach = reach | neighbours(reach) & floor;
            }
            window.mark(simd, any, reach);
            any_ends.push((place, (neighbours(reach) & floor).rows()));
        }
        for (place, ends) in kept_ends.drain(..) {
            let window = Window::around(place, strip);
            let fresh = simd.tile(&ends).without(window.read(simd, kept));
            window.mark(simd, kept, fresh);
            window.mark(simd, any, fresh);
            list(fresh, place, &mut with_wand);
        }
        for (place, ends) in any_ends.drain(..) {
            let window = Window::around(place, strip);
            let fresh = simd.tile(&ends).without(window.read(simd, any));
            window.mark(simd, any, fresh);
            list(fresh, place, &mut without);
        }
    }
}

/// Adds to the `front` these cells of the window around a place.
#[inline(always)]
fn list(cells: impl Tile, Place(y, x): Place, front: &mut Vec<Place>) {
    let (mut rows, mut occupied) = (cells.rows(), cells.occupied_rows());
    while occupied != 0 {
        let dy = occupied.trailing_zeros() as u16;
        let row = &mut rows[usize::from(dy)];
        let dx = row.trailing_zeros() as u16;
        front.push(Place(y + dy - LEAP as u16, x + dx - LEAP as u16));
        *row &= *row - 1;
        occupied &= !(u16::from(*row == 0) << dy);
    }
}
