//! The statement of `falling` as a state machine.

use super::Board;
use crate::{
    Pos,
    search::{Event, Events, Game},
};

const CRUSHED: Event = "a wall drops on the walker";
const MUST_WAIT: Event = "the walker must wait";
const MUST_CUT: Event = "the walker must go diagonally";
const MUST_RETREAT: Event = "the walker must go down";
const TRAPPED: Event = "the walker is trapped";

/// Where the walker is, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The walker's cell.
    pub walker: Pos,
    /// How far the walls have dropped. It stops at 8, when all are gone.
    pub dropped: u8,
}

/// The change of (row, column), each from -1 to 1. `(0, 0)` waits.
pub type Move = (i8, i8);

const MOVES: [Move; 9] =
    [(-1, 1), (-1, 0), (0, 1), (-1, -1), (1, 1), (0, -1), (1, 0), (1, -1), (0, 0)];

impl Board {
    /// Whether `cell` holds a wall once the walls have dropped that many rows.
    pub fn is_wall(&self, cell: Pos, dropped: u8) -> bool {
        self.grid
            .shifted(cell, (-isize::from(dropped), 0))
            .is_some_and(|origin| self.grid[origin] == b'#')
    }
}

impl Game for Board {
    type State = State;
    type Move = Move;

    const EVENTS: &[Event] = &[CRUSHED, MUST_WAIT, MUST_CUT, MUST_RETREAT, TRAPPED];

    fn start(&self) -> State {
        State { walker: Pos::new(7, 0), dropped: 0 }
    }

    fn won(&self, state: &State) -> bool {
        state.walker == Pos::new(0, 7)
    }

    fn moves(&self, before: &State, events: &mut Events) -> Vec<(Move, State)> {
        let dropped = (before.dropped + 1).min(8);
        let mut moves = Vec::new();
        for (down, right) in MOVES {
            let Some(walker) = self.grid.shifted(before.walker, (down.into(), right.into())) else {
                continue;
            };
            if self.is_wall(walker, before.dropped) {
                continue;
            }
            if self.is_wall(walker, dropped) {
                events.insert(CRUSHED);
                continue;
            }
            moves.push(((down, right), State { walker, dropped }));
        }
        if moves.is_empty() {
            events.insert(TRAPPED);
        } else if moves.iter().all(|&(step, _)| step == (0, 0)) {
            events.insert(MUST_WAIT);
        } else if moves.iter().all(|&((down, _), _)| down == 1) {
            events.insert(MUST_RETREAT);
        } else if moves.iter().all(|&((down, right), _)| down != 0 && right != 0) {
            events.insert(MUST_CUT);
        }
        moves
    }

    fn answer(length: Option<usize>) -> i32 {
        if length.is_some() { 1 } else { 0 }
    }
}
