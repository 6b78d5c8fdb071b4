//! The sweeps: which tiles to visit, and when to stop.

use super::order::{EVERYWHERE, Order, take};
use super::tile::Planes;
use super::{Board, SIDE, direct};
use crate::simd::Simd;

#[inline(always)]
pub(super) fn search(simd: impl Simd, board: &Board) -> Option<u32> {
    let (start, exit) = (board.start, board.exit);
    let mut steps = start.0.abs_diff(exit.0) + start.1.abs_diff(exit.1);

    // A tile that straddles two cache lines is slow to read back, so the planes start on a tile's
    // worth of bytes.
    let mut words = vec![0u16; 2 * board.floor.len() + SIDE];
    let skip = words.as_ptr().align_offset(size_of::<[u16; SIDE]>()).min(SIDE);
    let words = &mut words[skip..];
    if direct::is_worth_a_try(board) {
        if direct::reaches_exit(board, Planes::new(simd, board, words)) {
            return Some(steps as u32);
        }
        words.fill(0);
    }
    let mut planes = Planes::new(simd, board, words);
    let rows = Order::new(board.tiles.0, SIDE, start.0, exit.0);
    let columns = Order::new(board.tiles.1, board.strip(), start.1, exit.1);

    // The tiles that may gain a cell, by place. A mark behind the sweep waits for the next one.
    let (mut marks, mut marked_rows) = ([0; 64], 1 << rows.first);
    marks[rows.first] = 1 << columns.first;

    while marked_rows & EVERYWHERE != 0 {
        // A tile's own mark is kept apart until the sweep is past, so that the choice of the next
        // tile seldom waits for this one, and the processor can work on both.
        let (mut rows_ahead, mut rows_again) = (EVERYWHERE, 0);
        while let Some(y) = take(&mut marked_rows, &mut rows_ahead) {
            let (row, mut marked) = (rows.lanes[y], marks[y]);
            let (mut ahead, mut again) = (EVERYWHERE, 0);
            while let Some(x) = take(&mut marked, &mut ahead) {
                let column = columns.lanes[x];
                let at = board.strip() + row.offset as usize + column.offset as usize;
                let leads = planes.visit(at, row.forward, column.forward);
                again += u64::from(leads.within) << x;
                if let Some([above, below, left, right]) = leads.across {
                    for (leads, x) in [(left, column.before), (right, column.after)] {
                        marked |= u64::from(leads) << x & EVERYWHERE;
                    }
                    for (leads, y) in [(above, row.before), (below, row.after)] {
                        marks[usize::from(y)] |= u64::from(leads) << x;
                        marked_rows |= u64::from(leads) << y;
                    }
                }
            }
            marks[y] = marked | again;
            rows_again += u64::from(marks[y] != 0) << y;
        }
        if planes.reached(exit) {
            return Some(steps as u32);
        }
        marked_rows |= rows_again;
        steps += 2;
    }
    None
}
