//! The statement of `marbles` as a state machine. A tilt is played a cell at a time.

use super::Board;
use crate::{
    Direction, Pos,
    search::{AT_THE_CAP, Event, Events, Game, OVER_THE_CAP},
};

const COLLIDE: Event = "the marbles collide";
const BLUE_FOLLOWS: Event = "blue follows red into the hole";
const RED_FOLLOWS: Event = "red follows blue into the hole";
const BLUE_ALONE: Event = "blue drops alone";
const RED_STAYS: Event = "a tilt moves blue only";

/// Where the marbles are. `None` is a marble that has dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct State {
    pub red: Option<Pos>,
    pub blue: Option<Pos>,
}

impl Board {
    /// Where a marble is a moment later: one cell on, through the hole, or where it was.
    fn nudge(&self, marble: Option<Pos>, other: Option<Pos>, direction: Direction) -> Option<Pos> {
        let ahead =
            self.grid.shifted(marble?, direction.offset()).expect("the border is all walls");
        match self.grid[ahead] {
            b'#' => marble,
            b'O' => None,
            _ if Some(ahead) == other => marble,
            _ => Some(ahead),
        }
    }

    /// Nudges both marbles until neither moves.
    fn tilt(&self, mut state: State, direction: Direction, events: &mut Events) -> State {
        loop {
            let red = self.nudge(state.red, state.blue, direction);
            let blue = self.nudge(state.blue, red, direction);
            if red == state.red && blue == state.blue {
                break;
            }
            if red.is_none() && blue.is_none() {
                events.insert(if state.blue.is_some() { BLUE_FOLLOWS } else { RED_FOLLOWS });
            }
            state = State { red, blue };
        }
        if let (Some(red), Some(blue)) = (state.red, state.blue) {
            let ahead = |marble: Pos| self.grid.shifted(marble, direction.offset());
            if ahead(red) == Some(blue) || ahead(blue) == Some(red) {
                events.insert(COLLIDE);
            }
        }
        state
    }
}

impl Game for Board {
    type State = State;
    type Move = Direction;

    const CAP: Option<usize> = Some(10);
    const EVENTS: &[Event] =
        &[COLLIDE, BLUE_FOLLOWS, RED_FOLLOWS, BLUE_ALONE, RED_STAYS, AT_THE_CAP, OVER_THE_CAP];

    fn start(&self) -> State {
        State { red: Some(self.red), blue: Some(self.blue) }
    }

    fn won(&self, state: &State) -> bool {
        state.red.is_none() && state.blue.is_some()
    }

    fn moves(&self, before: &State, events: &mut Events) -> Vec<(Direction, State)> {
        let mut moves = Vec::new();
        for direction in Direction::ALL {
            let after = self.tilt(*before, direction, events);
            if after.blue.is_none() {
                if after.red.is_some() {
                    events.insert(BLUE_ALONE);
                }
                continue;
            }
            if after.red == before.red && after.blue != before.blue {
                events.insert(RED_STAYS);
            }
            moves.push((direction, after));
        }
        moves
    }
}
