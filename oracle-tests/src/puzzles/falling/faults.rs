//! The planted faults of `falling`: one search, with a switch for each mistake.

use crate::{
    Layout,
    planted::{Fault, Next, Switches, fewest_moves},
};
use Mistake::*;

#[rustfmt::skip]
pub(super) const ALL: &[Fault] = &[
    Fault::switch("visited-once", solve, VisitedOnce as u8, "a search whose visited marks ignore the time"),
    Fault::switch("no-waiting", solve, NoWaiting as u8, "a search that never lets the walker stand still"),
    Fault::switch("no-diagonals", solve, NoDiagonals as u8, "a search with no diagonal steps"),
    Fault::switch("walks-into-walls", solve, WalksIntoWalls as u8, "a search that looks for a wall only after the drop"),
    Fault::switch("no-crushing", solve, NoCrushing as u8, "a search that looks for a wall only before the drop"),
    Fault::switch("top-row-stays", solve, TopRowStays as u8, "a search that moves the walls down but never empties the top row"),
    Fault::switch("walls-drop-first", solve, WallsDropFirst as u8, "a search that drops the walls first and moves the walker second"),
    Fault::switch("goal-wall-erased", solve, GoalWallErased as u8, "a search that loses a wall that starts on the goal"),
    Fault::switch("row-wrap", solve, RowWrap as u8, "a bitboard whose shift to the side wraps round into the next row"),
    Fault {
        solve_all: Some(last_lane),
        ..Fault::new("last-lane", solve, "vector code that leaves the last board of an uneven batch unsolved")
    },
];

enum Mistake {
    VisitedOnce,
    NoWaiting,
    NoDiagonals,
    WalksIntoWalls,
    NoCrushing,
    TopRowStays,
    WallsDropFirst,
    GoalWallErased,
    RowWrap,
}

pub(super) fn faultless(board: &Layout) -> i32 {
    solve(board, Switches::OFF)
}

/// Four lanes, and a tail loop that stops one short.
fn last_lane(boards: &[Layout]) -> Vec<i32> {
    let solved = boards.len() - usize::from(!boards.len().is_multiple_of(4));
    boards
        .iter()
        .enumerate()
        .map(|(lane, board)| if lane < solved { faultless(board) } else { 0 })
        .collect()
}

const START: usize = 7 * 8;
const GOAL: usize = 7;

fn solve(board: &Layout, switches: Switches) -> i32 {
    let on = |mistake: Mistake| switches.has(mistake as u8);
    let is_wall = |cell: usize, second: usize| {
        let origin = cell.checked_sub(8 * second.min(8)).or((on(TopRowStays)).then_some(cell % 8));
        origin.is_some_and(|origin| {
            board.is_wall_cell(origin) && !(on(GoalWallErased) && origin == GOAL)
        })
    };
    let may_enter = |from: usize, to: usize, second: usize| {
        if on(WallsDropFirst) {
            let crushed = is_wall(from, second + 1) && !on(NoCrushing);
            let blocked = is_wall(to, second + 1) && !on(WalksIntoWalls);
            return !crushed && !blocked;
        }
        let blocked = is_wall(to, second) && !on(WalksIntoWalls);
        let crushed = is_wall(to, second + 1) && !on(NoCrushing);
        !blocked && !crushed
    };
    // The clock runs past the last wall only so that `VisitedOnce` can tell an earlier second.
    let last_second = if on(VisitedOnce) { 64 } else { 8 };
    let mut seen = [0_u64; 65];
    let is_new = |(cell, second): (usize, usize)| {
        let is_new = seen[second] >> cell & 1 == 0;
        seen[second] |= 1 << cell;
        is_new
    };
    let mut first_reached = [usize::MAX; 64];
    first_reached[START] = 0;
    let escape = fewest_moves((START, 0), u32::MAX, is_new, |(from, second), moves| {
        for (down, right) in (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))) {
            let to = from.wrapping_add_signed(8 * down + right);
            let wraps = (from % 8).wrapping_add_signed(right) >= 8;
            let barred = to >= 64
                || (wraps && !on(RowWrap))
                || (on(NoWaiting) && to == from)
                || (on(NoDiagonals) && down != 0 && right != 0)
                || (on(VisitedOnce) && to != from && first_reached[to] <= second);
            if !barred && may_enter(from, to, second) {
                first_reached[to] = first_reached[to].min(second + 1);
                moves.push(if to == GOAL {
                    Next::Win
                } else {
                    Next::State((to, last_second.min(second + 1)))
                });
            }
        }
    });
    escape.is_some().into()
}
