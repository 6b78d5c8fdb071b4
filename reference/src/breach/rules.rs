//! The statement of `breach` as a state machine.
//!
//! The state does not record which wall was broken: a shortest walk never returns to it.

use super::Board;
use crate::{
    Direction, Pos,
    search::{Event, Events, Game},
};

const WAND_SPENT: Event = "the wand breaks a wall";
const WAND_ON_EXIT: Event = "the wand is spent on the exit";
const SECOND_WALL: Event = "a second wall blocks";
const EXIT_SHUT: Event = "the exit is a wall and the wand is gone";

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

    fn moves(&self, before: &State, events: &mut Events) -> Vec<(Direction, State)> {
        let mut moves = Vec::new();
        for direction in Direction::ALL {
            let Some(walker) = self.grid.shifted(before.walker, direction.offset()) else {
                continue;
            };
            if self.grid[walker] == b'0' {
                moves.push((direction, State { walker, has_wand: before.has_wand }));
            } else if before.has_wand {
                moves.push((direction, State { walker, has_wand: false }));
                events.insert(if walker == self.exit { WAND_ON_EXIT } else { WAND_SPENT });
            } else {
                events.insert(if walker == self.exit { EXIT_SHUT } else { SECOND_WALL });
            }
        }
        moves
    }
}
