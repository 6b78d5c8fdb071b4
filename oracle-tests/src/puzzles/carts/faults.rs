//! The planted faults of `carts`: one search, with a switch for each mistake.

use super::or_zero;
use crate::{
    Layout,
    planted::{Fault, Next, Switches, around, fewest_moves},
};
use Mistake::*;
use rustc_hash::FxHashSet;

#[rustfmt::skip]
pub(super) const ALL: &[Fault] = &[
    Fault::switch("swap-allowed", solve, SwapAllowed as u8, "a search that lets the carts swap cells"),
    Fault::switch("same-cell", solve, SameCell as u8, "a search that lets the carts share a cell"),
    Fault::switch("red-moves-first", solve, RedMovesFirst as u8, "a search that keeps red out of the cell that blue is leaving"),
    Fault::switch("shared-visited", solve, SharedVisited as u8, "a search with one visited grid for both carts"),
    Fault::switch("start-unmarked", solve, StartUnmarked as u8, "a search that forgets to mark the starts as visited"),
    Fault::switch("may-revisit", solve, MayRevisit as u8, "a search that lets a cart go back over its own cells"),
    Fault::switch("never-parks", solve, NeverParks as u8, "a search in which a cart on its goal has to keep moving"),
    Fault::switch("parked-ghost", solve, ParkedGhost as u8, "a search that lets a cart drive through a parked one"),
    Fault::switch("other-goal-closed", solve, OtherGoalClosed as u8, "a search that treats the other cart's goal as a wall"),
    Fault::new("separate-searches", |b, _| separate_searches(b), "two separate searches, of which the longer is the answer"),
    Fault::switch("positions-only", solve, PositionsOnly as u8, "a search that queues a pair of positions only once, whatever was visited"),
];

enum Mistake {
    SwapAllowed,
    SameCell,
    RedMovesFirst,
    SharedVisited,
    StartUnmarked,
    MayRevisit,
    NeverParks,
    ParkedGhost,
    OtherGoalClosed,
    PositionsOnly,
}

pub(super) fn faultless(board: &Layout) -> i32 {
    solve(board, Switches::OFF)
}

/// Red's and blue's cells, and the cells that each has visited.
type State = ([usize; 2], [u16; 2]);

fn solve(board: &Layout, switches: Switches) -> i32 {
    let on = |mistake: Mistake| switches.has(mistake as u8);
    let starts = [board.piece(0), board.piece(1)];
    let goals = [board.piece(2), board.piece(3)];
    // Carts that never rest can only arrive together if their distances are both odd or both even.
    // The search would find that too, but only after trying every pair of paths.
    let parity = |cell: usize| (board.place(cell).0 + board.place(cell).1) % 2;
    if on(NeverParks)
        && parity(starts[0]) ^ parity(goals[0]) != parity(starts[1]) ^ parity(goals[1])
    {
        return 0;
    }
    let mark = |cell: usize| if on(MayRevisit) { 0 } else { 1_u16 << cell };
    let start = (starts, if on(StartUnmarked) { [0; 2] } else { starts.map(mark) });

    let mut seen = FxHashSet::default();
    let is_new =
        |(at, visited): State| seen.insert((at, if on(PositionsOnly) { [0; 2] } else { visited }));
    or_zero(fewest_moves(start, u32::MAX, is_new, |(at, visited), moves| {
        let parked = [0, 1].map(|cart| at[cart] == goals[cart] && !on(NeverParks));
        let [reds, blues] = [0, 1].map(|cart| {
            let closed = if on(SharedVisited) { visited[0] | visited[1] } else { visited[cart] };
            let is_open = |&cell: &usize| {
                !board.is_wall_cell(cell)
                    && closed >> cell & 1 == 0
                    && !(on(OtherGoalClosed) && cell == goals[1 - cart])
            };
            if parked[cart] {
                [Some(at[cart]), None, None, None]
            } else {
                around(board, at[cart]).map(|cell| cell.filter(is_open))
            }
        });
        let may_share = on(SameCell) || (on(ParkedGhost) && parked.contains(&true));
        for red in reds.into_iter().flatten() {
            for blue in blues.into_iter().flatten() {
                let collide = red == blue && !may_share;
                let swap = red != blue && [blue, red] == at && !on(SwapAllowed);
                if collide || swap || (on(RedMovesFirst) && red == at[1]) {
                    continue;
                }
                let next = ([red, blue], [visited[0] | mark(red), visited[1] | mark(blue)]);
                moves.push(if [red, blue] == goals { Next::Win } else { Next::State(next) });
            }
        }
    }))
}

fn separate_searches(board: &Layout) -> i32 {
    let [red, blue] = [0, 1].map(|cart| {
        let mut seen = FxHashSet::default();
        fewest_moves(
            board.piece(cart),
            u32::MAX,
            |cell| seen.insert(cell),
            |cell, moves| {
                let open = around(board, cell)
                    .into_iter()
                    .flatten()
                    .filter(|&cell| !board.is_wall_cell(cell));
                moves.extend(open.map(|cell| {
                    if cell == board.piece(cart + 2) { Next::Win } else { Next::State(cell) }
                }));
            },
        )
    });
    or_zero(red.zip(blue).map(|(red, blue)| red.max(blue)))
}
