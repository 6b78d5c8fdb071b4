//! The statement of `breach` as a state machine.
//!
//! The state does not record which wall was broken: a shortest walk never returns to it.

use super::Board;
use crate::{
    Direction, Pos,
    search::{Event, Game, Turn},
    seen,
};

const WAND_SPENT: Event = Event::new(0, "the wand breaks a wall");
const WAND_ON_EXIT: Event = Event::new(1, "the wand is spent on the exit");
const SECOND_WALL: Event = Event::new(2, "a second wall blocks");
const EXIT_SHUT: Event = Event::new(3, "the exit is a wall and the wand is gone");

/// Where the walker is, and whether the wand is still unused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct State {
    pub walker: Pos,
    pub has_wand: bool,
}

impl Game for Board {
    type State = State;
    type Move = Direction;

    const EVENTS: &[Event] = &[WAND_SPENT, WAND_ON_EXIT, SECOND_WALL, EXIT_SHUT];

    fn start(&self) -> State {
        State { walker: self.start, has_wand: true }
    }

    fn won(&self, state: &State) -> bool {
        state.walker == self.exit
    }

    #[inline]
    fn moves(&self, before: &State, turn: &mut Turn<Self>) {
        for direction in Direction::ALL {
            let Some(walker) = self.grid.shifted(before.walker, direction.offset()) else {
                continue;
            };
            if self.grid[walker] == b'0' {
                turn.allow(direction, State { walker, ..*before });
            } else if before.has_wand {
                turn.note(if walker == self.exit { WAND_ON_EXIT } else { WAND_SPENT }, true);
                turn.allow(direction, State { walker, has_wand: false });
            } else {
                turn.note(if walker == self.exit { EXIT_SHUT } else { SECOND_WALL }, true);
            }
        }
    }

    fn visits(&self) -> impl FnMut(State) -> bool {
        seen::table(2 * self.grid.area(), |state: State| {
            2 * self.grid.number(state.walker) + usize::from(state.has_wand)
        })
    }
}
