//! The planted faults of `coins`: the post's own bug, and one search with a switch for each mistake.

use crate::{
    Layout,
    planted::{Memory, Next, around, fewest_moves},
    spec::{Fault, or_minus_one},
};
use Mistake::*;
use gridproof_reference::coins::blog;

#[rustfmt::skip]
pub(super) const ALL: &[Fault] = &[
    Fault::new("blog-as-posted", |b| blog::solve_as_posted(&super::board(b)), "a backtracking search that never lets a coin return to a cell"),
    Fault::new("cap-9", |b| solve(b, Cap9), "a search that stops one press early, at nine"),
    Fault::new("cap-11", |b| solve(b, Cap11), "a search that goes one press too far, to eleven"),
    Fault::new("both-fall-wins", |b| solve(b, BothFallWins), "a search that counts a win when both coins fall"),
    Fault::new("both-fall-ends-search", |b| solve(b, BothFallEndsSearch), "a search that gives up altogether as soon as one press drops both coins"),
    Fault::new("wall-stops-both", |b| solve(b, WallStopsBoth), "a search in which a wall in front of one coin stops the other too"),
    Fault::new("visited-first", |b| solve(b, VisitedFirst), "a search that marks visited states by the first coin's cell alone"),
    Fault::new("visited-each", |b| solve(b, VisitedEach), "a search that marks visited cells for each coin alone"),
];

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    Nothing,
    Cap9,
    Cap11,
    BothFallWins,
    BothFallEndsSearch,
    WallStopsBoth,
    VisitedFirst,
    VisitedEach,
}

pub(super) fn faultless(board: &Layout) -> i32 {
    solve(board, Nothing)
}

fn solve(board: &Layout, mistake: Mistake) -> i32 {
    let (cap, memory) = match mistake {
        Cap9 => (9, Memory::Pair),
        Cap11 => (11, Memory::Pair),
        VisitedFirst => (10, Memory::First),
        VisitedEach => (10, Memory::Each),
        _ => (10, Memory::Pair),
    };
    or_minus_one(fewest_moves(
        [board.piece(0), board.piece(1)],
        cap,
        memory.marker(),
        |before, moves| {
            let presses = around(board, before[0]).into_iter().zip(around(board, before[1]));
            moves.extend(presses.filter_map(|(first, second)| {
                let stopped =
                    [first, second].map(|ahead| ahead.is_some_and(|cell| board.walled(cell)));
                let after =
                    |coin: usize, ahead: usize| if stopped[coin] { before[coin] } else { ahead };
                match (first, second, mistake) {
                    (_, _, WallStopsBoth) if stopped.contains(&true) => None,
                    (Some(first), Some(second), _) => {
                        Some(Next::State([after(0, first), after(1, second)]))
                    }
                    (None, Some(_), _) | (Some(_), None, _) | (None, None, BothFallWins) => {
                        Some(Next::Win)
                    }
                    (None, None, BothFallEndsSearch) => Some(Next::GiveUp),
                    (None, None, _) => None,
                }
            }));
        },
    ))
}
