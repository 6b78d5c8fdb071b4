//! The planted faults of `marbles`: one search, with a switch for each mistake.

use crate::{
    Layout,
    planted::{Memory, Next, fewest_moves},
    spec::{Fault, or_minus_one},
};
use Mistake::*;

#[rustfmt::skip]
pub(super) const ALL: &[Fault] = &[
    Fault::new("cap-9", |b| solve(b, Cap9), "a search that stops one tilt early, at nine"),
    Fault::new("cap-11", |b| solve(b, Cap11), "a search that goes one tilt too far, to eleven"),
    Fault::new("visited-red", |b| solve(b, VisitedRed), "a search that marks visited states by red's cell alone"),
    Fault::new("visited-each", |b| solve(b, VisitedEach), "a search that marks visited cells for each marble alone"),
    Fault::new("blue-ends-search", |b| solve(b, BlueEndsSearch), "a search that gives up altogether as soon as one tilt drops blue"),
    Fault::new("both-drop-wins", |b| solve(b, BothDropWins), "a search that counts a win when both marbles drop in one tilt"),
    Fault::new("goes-on-without-blue", |b| solve(b, GoesOnWithoutBlue), "a search that plays on with red after blue has dropped"),
    Fault::new("red-must-move", |b| solve(b, RedMustMove), "a search that skips any tilt that leaves red where it is"),
    Fault::new("no-collision", |b| solve(b, NoCollision), "a search in which one marble does not stop the other"),
    Fault::new("red-rolls-first", |b| solve(b, RedRollsFirst), "a search that always rolls red first, with blue standing in its way"),
    Fault::new("rolls-over-hole", |b| solve(b, RollsOverHole), "a search that looks for the hole only where a marble stops"),
];

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    Nothing,
    Cap9,
    Cap11,
    VisitedRed,
    VisitedEach,
    BlueEndsSearch,
    BothDropWins,
    GoesOnWithoutBlue,
    RedMustMove,
    NoCollision,
    RedRollsFirst,
    RollsOverHole,
}

pub(super) fn faultless(board: &Layout) -> i32 {
    solve(board, Nothing)
}

/// The cell of a marble that has dropped. It is a corner of the border, where none can be.
const GONE: usize = 0;

fn tilt(board: &Layout, mistake: Mistake, mut at: [usize; 2], step: isize) -> [usize; 2] {
    let hole = board.piece(2);
    let red_leads = (at[0] > at[1]) == (step > 0);
    for marble in if red_leads || mistake == RedRollsFirst { [0, 1] } else { [1, 0] } {
        while at[marble] != GONE {
            let ahead = at[marble].wrapping_add_signed(step);
            if board.walled(ahead) || (ahead == at[1 - marble] && mistake != NoCollision) {
                break;
            }
            at[marble] = if ahead == hole && mistake != RollsOverHole { GONE } else { ahead };
        }
    }
    at.map(|cell| if cell == hole { GONE } else { cell })
}

fn solve(board: &Layout, mistake: Mistake) -> i32 {
    let (cap, memory) = match mistake {
        Cap9 => (9, Memory::Pair),
        Cap11 => (11, Memory::Pair),
        VisitedRed => (10, Memory::First),
        VisitedEach => (10, Memory::Each),
        _ => (10, Memory::Pair),
    };
    let width = board.size().cols as isize;
    or_minus_one(fewest_moves(
        [board.piece(0), board.piece(1)],
        cap,
        memory.marker(),
        |before, moves| {
            moves.extend([-width, width, -1, 1].into_iter().filter_map(|step| {
                let after = tilt(board, mistake, before, step);
                let (red_drops, blue_drops) =
                    (after[0] == GONE, after[1] == GONE && before[1] != GONE);
                match (red_drops, blue_drops, mistake) {
                    (_, _, RedMustMove) if after[0] == before[0] => None,
                    (true, false, _) | (true, true, BothDropWins) => Some(Next::Win),
                    (false, false, _) | (false, true, GoesOnWithoutBlue) => {
                        Some(Next::State(after))
                    }
                    (_, true, BlueEndsSearch) => Some(Next::GiveUp),
                    (_, true, _) => None,
                }
            }));
        },
    ))
}
