//! The search for a wide front: by *detours*, as A* goes.
//!
//! A breadth-first search moves its front one cell at a time, which wastes a large bitboard. Take a
//! centre at or just beyond the exit, and call a step *downstream* if it nears the centre. A walk
//! with `k` steps upstream is `2k` longer than the Manhattan distance. So sweep `k` finds all that
//! can be reached with `k` steps upstream, and the first sweep that reaches the exit gives the
//! answer. Each takes one step in every direction, and then runs downstream as far as it can, on 256
//! cells at once.
//!
//! ```text
//! S 0 0 # 2 2 2
//! 0 # 0 # 1 # 2      The sweep that first reaches each cell, leaving the wand aside.
//! 0 # 0 0 0 # E      The centre is E, which sweep 2 reaches: it is 8 + 2 * 2 steps away.
//! ```
//!
//! **One copy of each plane.** The centre is at a corner of the tiles, so a tile has one downstream
//! throughout, and a sweep takes the tiles upstream first. When a tile looks at its neighbours, those
//! upstream are already in this sweep, and those downstream, like the tile itself, are still in the
//! last. So its first step, in every direction, spends just the one new step upstream.
//!
//! **Only marked tiles.** A tile can gain a cell only next to a cell newly gained. Each visit marks
//! the tiles that its gains may lead to, and with no mark left there is no way.
//!
//! **A maze is left to leaps.** There a visit gains a cell or two. So whenever the visits have
//! grown by at least a quarter, the cells reached are counted. If they are too few, and the next sweep
//! would gain little too, the sweeps give up. Leaps go on from the *seeds*, the cells that its first
//! step would gain. A cell's sweep and its place give its distance, so no work is lost.

use super::large::{Large, SIDE};
use super::leap::Seed;
use super::order::{Order, Places};
use super::steps::Reach;
use super::tile::{Planes, for_each_cell};
use super::window::Window;
use super::{Cell, Thresholds};
use crate::simd::{Simd, Tile};

pub(super) enum Swept {
    Answer(Option<u32>),
    /// The sweeps have given up, short of these cells.
    TooThin(Vec<Seed>),
}

/// The `planes` must be empty.
#[inline(always)]
pub(super) fn search<S: Simd>(
    board: &Large,
    mut planes: Planes<S>,
    thresholds: Thresholds,
) -> Swept {
    let Thresholds { visits_per_count, worth_a_visit, worth_a_sweep, .. } = thresholds;
    let start = board.start;
    let exit = board.exit;
    // A count of a larger plane costs more, so it waits longer.
    let least_wait = visits_per_count + board.tiles.0 * board.tiles.1 / SIDE;
    let mut sweeps = 0;
    let mut visits = 0;
    let mut next_count = least_wait;
    let rows = Order::new(board.tiles.0, SIDE, start.0, exit.0);
    let columns = Order::new(board.tiles.1, board.strip(), start.1, exit.1);

    // The tiles that may gain a cell, by place. A mark behind the sweep waits for the next one.
    let mut marks = [Places::default(); 64];
    let mut marked_rows = Places::default();
    marked_rows.add_if(true, rows.first);
    marks[usize::from(rows.first)].add_if(true, columns.first);

    while !marked_rows.is_empty() {
        // A tile's own mark is kept apart until the sweep is past, so that the choice of the next
        // tile seldom waits for this one, and the processor can work on both.
        let mut rows_ahead = Places::EVERYWHERE;
        let mut rows_again = Places::default();
        while let Some(y) = marked_rows.take(&mut rows_ahead) {
            let row = rows.lanes[usize::from(y)];
            let mut marked = marks[usize::from(y)];
            let mut ahead = Places::EVERYWHERE;
            let mut again = Places::default();
            while let Some(x) = marked.take(&mut ahead) {
                let column = columns.lanes[usize::from(x)];
                let at = board.index((0, 0)) + row.offset as usize + column.offset as usize;
                let leads = planes.visit(at, row.forward, column.forward);
                visits += 1;
                again.add_if(leads.within, x);
                if let Some([above, below, left, right]) = leads.across {
                    marked.add_if(left, column.before);
                    marked.add_if(right, column.after);
                    for (leads, y) in [(above, row.before), (below, row.after)] {
                        marks[usize::from(y)].add_if(leads, x);
                        marked_rows.add_if(leads, y);
                    }
                }
            }
            marked.add_all(again);
            marks[usize::from(y)] = marked;
            rows_again.add_if(!marked.is_empty(), y);
        }
        if planes.reached(exit) {
            return Swept::Answer(Some(board.distance() + 2 * sweeps as u32));
        }
        marked_rows.add_all(rows_again);
        sweeps += 1;
        if visits >= next_count {
            if planes.count() < worth_a_visit * visits + worth_a_sweep * sweeps {
                let seeds = seeds(board, &planes, [&rows, &columns], &marks, sweeps);
                let marked: usize = marks[..board.tiles.0].iter().map(|row| row.len()).sum();
                if seeds.len() < worth_a_visit * marked {
                    return Swept::TooThin(seeds);
                }
            }
            next_count = visits + least_wait.max(visits / 4);
        }
    }
    Swept::Answer(None)
}

/// What the first step after so many `sweeps` would gain, in the tiles with `marks`.
#[inline(always)]
fn seeds<S: Simd>(
    board: &Large,
    planes: &Planes<S>,
    [rows, columns]: [&Order; 2],
    marks: &[Places; 64],
    sweeps: usize,
) -> Vec<Seed> {
    let to_centre = |(y, x): Cell| rows.to_centre(y) + columns.to_centre(x);
    // The length of a walk to the centre that passes through a seed, and then runs downstream.
    let whole_way = to_centre(board.start) + 2 * sweeps;
    let mut seeds = Vec::with_capacity(2 * SIDE);
    for (row, mut marked) in rows.lanes[..board.tiles.0].iter().zip(*marks) {
        let mut ahead = Places::EVERYWHERE;
        while let Some(place) = marked.take(&mut ahead) {
            let column = columns.lanes[usize::from(place)];
            let [top, left] = [row.number, column.number].map(|lane| SIDE * usize::from(lane));
            let Reach { kept, any } = planes.next_gains(board.index((top, left)));
            for (cells, has_wand) in [(kept, true), (any.without(kept), false)] {
                for_each_cell(cells, |y, x| {
                    let cell = (top + y as usize, left + x as usize);
                    let window = Window::centred_on(board, cell);
                    seeds.push(Seed { window, distance: whole_way - to_centre(cell), has_wand });
                });
            }
        }
    }
    seeds
}
