//! The planted faults of `falling`: one search, with a switch for each mistake.

use crate::{
    Layout,
    planted::{Next, fewest_moves},
    spec::Fault,
};
use Mistake::*;

#[rustfmt::skip]
pub(super) const ALL: &[Fault] = &[
    Fault::new("visited-once", |b| solve(b, VisitedOnce), "a search whose visited marks ignore the time"),
    Fault::new("no-waiting", |b| solve(b, NoWaiting), "a search that never lets the walker stand still"),
    Fault::new("no-diagonals", |b| solve(b, NoDiagonals), "a search with no diagonal steps"),
    Fault::new("walks-into-walls", |b| solve(b, WalksIntoWalls), "a search that looks for a wall only after the drop"),
    Fault::new("no-crushing", |b| solve(b, NoCrushing), "a search that looks for a wall only before the drop"),
    Fault::new("top-row-stays", |b| solve(b, TopRowStays), "a search that moves the walls down but never empties the top row"),
    Fault::new("walls-drop-first", |b| solve(b, WallsDropFirst), "a search that drops the walls first and moves the walker second"),
    Fault::new("goal-wall-erased", |b| solve(b, GoalWallErased), "a search that loses a wall that starts on the goal"),
    Fault::new("row-wrap", |b| solve(b, RowWrap), "a bitboard whose shift to the side wraps round into the next row"),
    Fault {
        solve_all: Some(last_lane),
        ..Fault::new("last-lane", faultless, "vector code that leaves the last board of an uneven batch unsolved")
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    Nothing,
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
    solve(board, Nothing)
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

fn solve(board: &Layout, mistake: Mistake) -> i32 {
    let is_wall = |cell: usize, second: usize| {
        let origin =
            cell.checked_sub(8 * second.min(8)).or((mistake == TopRowStays).then_some(cell % 8));
        origin.is_some_and(|origin| {
            board.walled(origin) && !(mistake == GoalWallErased && origin == GOAL)
        })
    };
    let may_enter = |from: usize, to: usize, second: usize| match mistake {
        WalksIntoWalls => !is_wall(to, second + 1),
        NoCrushing => !is_wall(to, second),
        WallsDropFirst => !is_wall(from, second + 1) && !is_wall(to, second + 1),
        _ => !is_wall(to, second) && !is_wall(to, second + 1),
    };
    // The clock runs past the last wall only so that `VisitedOnce` can tell an earlier second.
    let last_second = if mistake == VisitedOnce { 64 } else { 8 };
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
            let barred = match mistake {
                _ if to >= 64 => true,
                RowWrap => false,
                NoWaiting => wraps || to == from,
                NoDiagonals => wraps || (down != 0 && right != 0),
                VisitedOnce => wraps || (to != from && first_reached[to] <= second),
                _ => wraps,
            };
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
