//! The portable search: breadth first over pairs of cells, with a branch only at the hole.
//!
//! A pair's successors on the axis by which it was first reached are in the queue already, so one
//! visit to each pair is enough.

use super::rolls::{self, Ends};
use super::{Board, MAX_TILTS, Thresholds, hopeful};
use crate::list::List;
use std::mem::MaybeUninit;

/// A pair of cells. `clock` is twice the tilts so far, plus the axis of the next.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct State {
    red: u8,
    blue: u8,
    clock: u8,
}

#[inline(always)]
pub(super) fn search(board: &Board, thresholds: Thresholds) -> Option<u32> {
    if thresholds.checks_hope && !hopeful(board) {
        return None;
    }
    let ends = rolls::ends(board);
    let hole = u32::from(board.hole);
    // Bit `blue` of `seen[red]`. A pair with blue in the hole has lost, so it starts out as seen.
    let mut seen = [1u64 << hole; 64];
    seen[usize::from(board.red)] |= 1 << board.blue;
    // Two roots with two children each make fewer than 2^12 states in ten tilts.
    let mut slots = [MaybeUninit::uninit(); 4096];
    let mut queue = List::new(&mut slots);
    for axis in 0..2 {
        queue.push_if(true, State { red: board.red, blue: board.blue, clock: axis });
    }
    let mut head = 0;
    while let Some(&from) = queue.items().get(head).filter(|next| next.clock / 2 < MAX_TILTS) {
        head += 1;
        let axis = usize::from(from.clock % 2);
        let clock = (from.clock ^ 1) + 2;
        let Some(next) = tilt(&ends, hole, [from.red, from.blue], axis) else {
            return Some(u32::from(clock / 2));
        };
        for (red, blue) in next {
            let seen = &mut seen[red as usize % 64];
            let bit = blue % 64;
            queue.push_if(*seen >> bit & 1 == 0, State { red: red as u8, blue: blue as u8, clock });
            *seen |= 1 << bit;
        }
    }
    None
}

/// Red and blue after each tilt along `axis`, or `None` if one of the two wins.
#[inline(always)]
pub(super) fn tilt(
    ends: &Ends,
    hole: u32,
    [red, blue]: [u8; 2],
    axis: usize,
) -> Option<[(u32, u32); 2]> {
    let roll = |cell: u8| {
        [0, 1].map(|way| u32::from(ends[axis][way].as_flattened()[usize::from(cell % 64)]))
    };
    let reds = roll(red);
    let blues = roll(blue);
    // If they meet, a cell's length along the axis, given to the marble with the lower number.
    let meeting = u32::from(reds[0] == blues[0]) << (3 * axis);
    let red_lower = meeting & u32::from(red < blue).wrapping_neg();
    let blue_lower = meeting - red_lower;
    let mut next = [
        (reds[0].wrapping_sub(red_lower), blues[0].wrapping_sub(blue_lower)),
        (reds[1] + blue_lower, blues[1] + red_lower),
    ];
    if reds[0] == hole || reds[1] == hole {
        std::hint::cold_path();
        if meeting == 0 {
            return None;
        }
        next = if reds[0] == hole { [(hole, hole), next[1]] } else { [next[0], (hole, hole)] };
    }
    Some(next)
}
