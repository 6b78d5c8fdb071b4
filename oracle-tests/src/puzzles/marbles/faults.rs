//! The planted faults of `marbles`: one search, with a switch for each mistake.

use crate::{
    Layout,
    definition::or_minus_one,
    planted::{Fault, Next, Switches, VisitedBy, fewest_moves},
};
use Mistake::*;

#[rustfmt::skip]
pub(super) const ALL: &[Fault] = &[
    Fault::switch("cap-9", solve, Cap9 as u8, "a search that stops one tilt early, at nine"),
    Fault::switch("cap-11", solve, Cap11 as u8, "a search that goes one tilt too far, to eleven"),
    Fault::switch("visited-red", solve, VisitedRed as u8, "a search that marks visited states by red's cell alone"),
    Fault::switch("visited-each", solve, VisitedEach as u8, "a search that marks visited cells for each marble alone"),
    Fault::switch("blue-ends-search", solve, BlueEndsSearch as u8, "a search that gives up altogether as soon as one tilt drops blue"),
    Fault::switch("both-drop-wins", solve, BothDropWins as u8, "a search that counts a win when both marbles drop in one tilt"),
    Fault::switch("goes-on-without-blue", solve, GoesOnWithoutBlue as u8, "a search that plays on with red after blue has dropped"),
    Fault::switch("red-must-move", solve, RedMustMove as u8, "a search that skips any tilt that leaves red where it is"),
    Fault::switch("no-collision", solve, NoCollision as u8, "a search in which one marble does not stop the other"),
    Fault::switch("red-rolls-first", solve, RedRollsFirst as u8, "a search that always rolls red first, with blue standing in its way"),
    Fault::switch("rolls-over-hole", solve, RollsOverHole as u8, "a search that looks for the hole only where a marble stops"),
    Fault::switch("starts-are-walls", solve, StartsAreWalls as u8, "a search that leaves R and B in the grid, where they stop a marble like walls"),
];

enum Mistake {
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
    StartsAreWalls,
}

pub(super) fn faultless(board: &Layout) -> i32 {
    solve(board, Switches::OFF)
}

/// The cell of a marble that has dropped. It is a corner of the border, where none can be.
const GONE: usize = 0;

fn tilt(board: &Layout, switches: Switches, mut at: [usize; 2], step: isize) -> [usize; 2] {
    let on = |mistake: Mistake| switches.has(mistake as u8);
    let hole = board.piece(2);
    let red_leads = (at[0] > at[1]) == (step > 0);
    for marble in if red_leads || on(RedRollsFirst) { [0, 1] } else { [1, 0] } {
        while at[marble] != GONE {
            let ahead = at[marble].wrapping_add_signed(step);
            let is_start = ahead == board.piece(0) || ahead == board.piece(1);
            let is_wall = board.is_wall_cell(ahead) || (is_start && on(StartsAreWalls));
            if is_wall || (ahead == at[1 - marble] && !on(NoCollision)) {
                break;
            }
            at[marble] = if ahead == hole && !on(RollsOverHole) { GONE } else { ahead };
        }
    }
    at.map(|cell| if cell == hole { GONE } else { cell })
}

fn solve(board: &Layout, switches: Switches) -> i32 {
    let on = |mistake: Mistake| switches.has(mistake as u8);
    let cap = 10 - u32::from(on(Cap9)) + u32::from(on(Cap11));
    let visited_by = VisitedBy::with(on(VisitedRed), on(VisitedEach));
    let width = board.size().cols as isize;
    or_minus_one(fewest_moves(
        [board.piece(0), board.piece(1)],
        cap,
        visited_by.marker(),
        |before, moves| {
            moves.extend([-width, width, -1, 1].into_iter().filter_map(|step| {
                let after = tilt(board, switches, before, step);
                let red_drops = after[0] == GONE;
                let blue_drops = after[1] == GONE && before[1] != GONE;
                match (red_drops, blue_drops) {
                    _ if on(RedMustMove) && after[0] == before[0] => None,
                    (true, false) => Some(Next::Win),
                    (false, false) => Some(Next::State(after)),
                    (true, true) if on(BothDropWins) => Some(Next::Win),
                    (false, true) if on(GoesOnWithoutBlue) => Some(Next::State(after)),
                    (_, true) => on(BlueEndsSearch).then_some(Next::GiveUp),
                }
            }));
        },
    ))
}
