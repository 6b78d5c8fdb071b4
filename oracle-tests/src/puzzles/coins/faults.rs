//! The planted faults of `coins`: the post's own bug, and one search with a switch for each mistake.

use crate::{
    Layout,
    definition::or_minus_one,
    planted::{Fault, Next, Switches, VisitedBy, around, fewest_moves},
};
use Mistake::*;
use gridproof_reference::coins::blog;

#[rustfmt::skip]
pub(super) const ALL: &[Fault] = &[
    Fault::new("blog-as-posted", |b, _| blog::solve_as_posted(&super::board(b)), "a backtracking search that never lets a coin return to a cell"),
    Fault::switch("cap-9", solve, Cap9 as u8, "a search that stops one press early, at nine"),
    Fault::switch("cap-11", solve, Cap11 as u8, "a search that goes one press too far, to eleven"),
    Fault::switch("both-fall-wins", solve, BothFallWins as u8, "a search that counts a win when both coins fall"),
    Fault::switch("both-fall-ends-search", solve, BothFallEndsSearch as u8, "a search that gives up altogether as soon as one press drops both coins"),
    Fault::switch("wall-stops-both", solve, WallStopsBoth as u8, "a search in which a wall in front of one coin stops the other too"),
    Fault::switch("visited-first", solve, VisitedFirst as u8, "a search that marks visited states by the first coin's cell alone"),
    Fault::switch("visited-each", solve, VisitedEach as u8, "a search that marks visited cells for each coin alone"),
    Fault::switch("starts-are-walls", solve, StartsAreWalls as u8, "a search that leaves each o in the grid, where it stops a coin like a wall"),
];

enum Mistake {
    Cap9,
    Cap11,
    BothFallWins,
    BothFallEndsSearch,
    WallStopsBoth,
    VisitedFirst,
    VisitedEach,
    StartsAreWalls,
}

pub(super) fn faultless(board: &Layout) -> i32 {
    solve(board, Switches::OFF)
}

fn solve(board: &Layout, switches: Switches) -> i32 {
    let on = |mistake: Mistake| switches.has(mistake as u8);
    let cap = 10 - u32::from(on(Cap9)) + u32::from(on(Cap11));
    let visited_by = VisitedBy::with(on(VisitedFirst), on(VisitedEach));
    let starts = [board.piece(0), board.piece(1)];
    let is_wall = |cell| board.is_wall_cell(cell) || (on(StartsAreWalls) && starts.contains(&cell));
    or_minus_one(fewest_moves(starts, cap, visited_by.marker(), |before, moves| {
        let presses = around(board, before[0]).into_iter().zip(around(board, before[1]));
        moves.extend(presses.filter_map(|(first, second)| {
            let stopped = [first, second].map(|ahead| ahead.is_some_and(is_wall));
            let after =
                |coin: usize, ahead: usize| if stopped[coin] { before[coin] } else { ahead };
            match (first, second) {
                _ if on(WallStopsBoth) && stopped.contains(&true) => None,
                (Some(first), Some(second)) => {
                    Some(Next::State([after(0, first), after(1, second)]))
                }
                (None, Some(_)) | (Some(_), None) => Some(Next::Win),
                (None, None) if on(BothFallWins) => Some(Next::Win),
                (None, None) => on(BothFallEndsSearch).then_some(Next::GiveUp),
            }
        }));
    }))
}
