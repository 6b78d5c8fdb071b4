//! The statement of `falling` as a state machine.

use super::Board;
use crate::{
    Pos,
    search::{Event, Game, Turn},
    seen,
};

const CRUSHED: Event = Event::new(0, "a wall drops on the walker");
const MUST_WAIT: Event = Event::new(1, "the walker must wait");
const MUST_CUT: Event = Event::new(2, "the walker must go diagonally");
const MUST_RETREAT: Event = Event::new(3, "the walker must go down");
const TRAPPED: Event = Event::new(4, "the walker is trapped");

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

    #[inline]
    fn moves(&self, before: &State, turn: &mut Turn<Self>) {
        let dropped = (before.dropped + 1).min(8);
        for (down, right) in MOVES {
            let Some(walker) = self.grid.shifted(before.walker, (down.into(), right.into())) else {
                continue;
            };
            if self.is_wall(walker, before.dropped) {
                continue;
            }
            if self.is_wall(walker, dropped) {
                turn.note(CRUSHED, true);
            } else {
                turn.allow((down, right), State { walker, dropped });
            }
        }
        let event = match turn.allowed().len() {
            0 => TRAPPED,
            _ if turn.allowed().all(|step| step == (0, 0)) => MUST_WAIT,
            _ if turn.allowed().all(|(down, _)| down == 1) => MUST_RETREAT,
            _ if turn.allowed().all(|(down, right)| down != 0 && right != 0) => MUST_CUT,
            _ => return,
        };
        turn.note(event, true);
    }

    fn answer(length: Option<usize>) -> i32 {
        length.is_some().into()
    }

    fn visits(&self) -> impl FnMut(State) -> bool {
        seen::table(9 * self.grid.area(), |state: State| {
            9 * self.grid.number(state.walker) + usize::from(state.dropped)
        })
    }
}
