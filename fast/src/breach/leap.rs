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
//! **The front stays exact.** A shortest way to a cell not yet reached passes through the front or a
//! waiting seed, so the windows together hold all that seven more steps reach. A leap first marks what
//! six steps reach from every cell, and only then takes the unmarked rest as the next front. So no
//! cell is on a front twice in the same plane, nor later than its distance.
//!
//! **A dead end stays off the front.** Without the wand, a cell leads only to the floor next to it. If
//! all of that is marked, it was reached no later. Most broken walls are such cells.
//!
//! **A seed joins late.** What the sweeps reached stays marked. Every shortest way out of it begins
//! with a *seed*, a cell whose distance they know. A seed joins in the leap that covers its distance,
//! and takes only the steps that are left of it.
//!
//! **Once the wand is spent on every way**, no wall can be entered. An exit that is a wall is then out
//! of reach, all other walls are marked as reached, and a front of very few cells is left to `walk`.
//!
//! **The last leap is taken again.** If the marks of six steps hold the exit, the leap's windows are
//! flooded a step at a time, which tells how many steps it took.

use super::large::Large;
use super::steps::{Reach, neighbours, step_around};
use super::tile::for_each_cell;
use super::window::{CENTRE, Window};
use super::{Thresholds, walk};
use crate::simd::{Simd, Tile};
use std::array::from_fn;

/// The cells that a front has room for at first.
const ROOM: usize = 32;

/// A cell from which the search goes on, so many steps from the start.
#[derive(Clone, Copy)]
pub(super) struct Seed {
    pub window: Window,
    pub distance: usize,
    pub has_wand: bool,
}

/// The cells that lie so many `steps` from the start, each as the window whose centre it is.
struct Front<T> {
    steps: usize,
    with_wand: Vec<Window>,
    without: Vec<Window>,
    /// What each window holds at the end of a leap, in either plane.
    kept_ends: Vec<(Window, T)>,
    any_ends: Vec<(Window, T)>,
}

/// The board, and the cells that are marked as reached.
struct Marks<'a, S> {
    simd: S,
    floor: &'a [u16],
    kept: &'a mut [u16],
    any: &'a mut [u16],
    strip: usize,
}

/// `words` holds the two planes, with all that lies before the `seeds` marked, and not the exit.
#[inline(always)]
pub(super) fn search<S: Simd>(
    simd: S,
    board: &Large,
    words: &mut [u16],
    seeds: &mut [Seed],
    Thresholds { leap: length, narrow, widest, .. }: Thresholds,
) -> Option<u32> {
    seeds.sort_unstable_by_key(|seed| seed.distance);
    let floor = &board.floor[..];
    let (kept, any) = words.split_at_mut(board.floor.len());
    let mut marks = Marks { simd, floor, kept, any: &mut any[..floor.len()], strip: board.strip() };
    let mut front = Front {
        steps: seeds.first().map_or(0, |seed| seed.distance),
        with_wand: Vec::with_capacity(ROOM),
        without: Vec::with_capacity(ROOM),
        kept_ends: Vec::with_capacity(ROOM),
        any_ends: Vec::with_capacity(ROOM),
    };
    let mut waiting = &*seeds;
    while !(waiting.is_empty() && front.with_wand.is_empty()) {
        let due = waiting.iter().take_while(|seed| seed.distance < front.steps + length).count();
        if let Some(steps) = leap(board, &mut marks, &mut front, &waiting[..due], length) {
            return Some(steps as u32);
        }
        waiting = &waiting[due..];
    }

    if !board.has(floor, board.exit) {
        return None;
    }
    for (row, floor) in marks.any.iter_mut().zip(floor) {
        *row |= !floor;
    }
    while !front.without.is_empty() {
        if front.without.len() <= narrow {
            front.steps += walk::advance(board, marks.any, &mut front.without, widest);
            if board.has(marks.any, board.exit) {
                return Some(front.steps as u32);
            }
        } else if let Some(steps) = leap(board, &mut marks, &mut front, &[], length) {
            return Some(steps as u32);
        }
    }
    None
}

/// Moves the front on by a leap of that `length`, in which these `seeds` join. Gives the exit's
/// distance, if it is reached.
#[inline(always)]
fn leap<S: Simd>(
    board: &Large,
    marks: &mut Marks<S>,
    front: &mut Front<S::Tile>,
    seeds: &[Seed],
    length: usize,
) -> Option<usize> {
    let simd = marks.simd;
    let strip = marks.strip;
    for &window in &front.with_wand {
        let ends = marks.flood_with_wand(window, length);
        front.kept_ends.push((window, ends.kept));
        front.any_ends.push((window, ends.any));
    }
    for &window in &front.without {
        front.any_ends.push((window, marks.flood_without(window, length)));
    }
    for &Seed { window, distance, has_wand } in seeds {
        let steps = front.steps + length - distance;
        if has_wand {
            let ends = marks.flood_with_wand(window, steps);
            front.kept_ends.push((window, ends.kept));
            front.any_ends.push((window, ends.any));
        } else {
            front.any_ends.push((window, marks.flood_without(window, steps)));
        }
    }
    if board.has(marks.any, board.exit) {
        return Some(distance_of_exit(simd, board, front, seeds, length));
    }
    front.with_wand.clear();
    front.without.clear();
    for &(window, ends) in &front.kept_ends {
        let fresh = window.mark(simd, marks.kept, strip, ends);
        window.mark(simd, marks.any, strip, fresh);
        list(fresh, window, strip, &mut front.with_wand);
    }
    for &(window, ends) in &front.any_ends {
        let open =
            window.read(simd, marks.floor, strip).without(window.read(simd, marks.any, strip));
        let fresh = window.mark(simd, marks.any, strip, ends);
        list(fresh & may_lead_to(simd, open), window, strip, &mut front.without);
    }
    front.kept_ends.clear();
    front.any_ends.clear();
    front.steps += length;
    board.has(marks.any, board.exit).then_some(front.steps)
}

impl<S: Simd> Marks<'_, S> {
    /// Takes so many `steps` from the centre of a window. Marks what all but the last reach, and gives
    /// what the last reaches.
    #[inline(always)]
    fn flood_with_wand(&mut self, window: Window, steps: usize) -> Reach<S::Tile> {
        let simd = self.simd;
        let strip = self.strip;
        let floor = window.read(simd, self.floor, strip);
        let mut reach = Reach { kept: centre(simd), any: centre(simd) };
        for _ in 1..steps {
            reach = step_around(reach, floor);
        }
        window.mark(simd, self.kept, strip, reach.kept);
        window.mark(simd, self.any, strip, reach.any);
        step_around(reach, floor)
    }

    /// The same without the wand.
    #[inline(always)]
    fn flood_without(&mut self, window: Window, steps: usize) -> S::Tile {
        let simd = self.simd;
        let strip = self.strip;
        let floor = window.read(simd, self.floor, strip);
        let mut reach = centre(simd);
        for _ in 1..steps {
            reach = reach | neighbours(reach) & floor;
        }
        window.mark(simd, self.any, strip, reach);
        neighbours(reach) & floor
    }
}

/// The exit is less than `length` steps from the `front`, or from these `seeds`.
#[inline(always)]
fn distance_of_exit<S: Simd>(
    simd: S,
    board: &Large,
    front: &Front<S::Tile>,
    seeds: &[Seed],
    length: usize,
) -> usize {
    let as_seed = |has_wand| move |&window| Seed { window, distance: front.steps, has_wand };
    let sources = front.with_wand.iter().map(as_seed(true));
    let sources = sources.chain(front.without.iter().map(as_seed(false)));
    let mut least = front.steps + length;
    for Seed { window, mut distance, has_wand } in sources.chain(seeds.iter().copied()) {
        let Some((y, x)) = window.find(board, board.exit) else { continue };
        let floor = window.read(simd, &board.floor, board.strip());
        let kept = if has_wand { centre(simd) } else { simd.tile(&[0; 16]) };
        let mut reach = Reach { kept, any: centre(simd) };
        while distance < least && reach.any.rows()[y] & 1 << x == 0 {
            reach = step_around(reach, floor);
            distance += 1;
        }
        least = least.min(distance);
    }
    least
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
    for_each_cell(
        cells,
        #[inline(always)]
        |y, x| front.push(window.moved_to(y, x, strip)),
    );
}
