//! The statement of `marbles` as a state machine. A tilt is played a cell at a time.

use super::Board;
use crate::{
    Direction, Pos,
    search::{AT_THE_CAP, Event, Game, OVER_THE_CAP, Turn},
    seen,
};

const COLLIDE: Event = Event::new(0, "the marbles collide");
const BLUE_FOLLOWS: Event = Event::new(1, "blue follows red into the hole");
const RED_FOLLOWS: Event = Event::new(2, "red follows blue into the hole");
const BLUE_ALONE: Event = Event::new(3, "blue drops alone");
const RED_STAYS: Event = Event::new(4, "a tilt moves blue only");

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

    fn tilt(&self, mut state: State, direction: Direction, turn: &mut Turn<Self>) -> State {
        loop {
            let red = self.nudge(state.red, state.blue, direction);
            let blue = self.nudge(state.blue, red, direction);
            if (State { red, blue }) == state {
                let rests_on = |marble: Option<Pos>| self.grid.shifted(marble?, direction.offset());
                let touching = rests_on(red) == blue || rests_on(blue) == red;
                turn.note(COLLIDE, red.is_some() && blue.is_some() && touching);
                return state;
            }
            turn.note(BLUE_FOLLOWS, state.blue.is_some() && blue.is_none() && red.is_none());
            turn.note(RED_FOLLOWS, state.red.is_some() && red.is_none() && state.blue.is_none());
            state = State { red, blue };
        }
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

    #[inline]
    fn moves(&self, before: &State, turn: &mut Turn<Self>) {
        for direction in Direction::ALL {
            let after = self.tilt(*before, direction, turn);
            if after.blue.is_some() {
                turn.note(RED_STAYS, after.red == before.red && after.blue != before.blue);
                turn.allow(direction, after);
            } else {
                turn.note(BLUE_ALONE, after.red.is_some());
            }
        }
    }

    fn visits(&self) -> impl FnMut(State) -> bool {
        seen::table(self.grid.pairs(), |state: State| {
            self.grid.pair_number([state.red, state.blue])
        })
    }
}
