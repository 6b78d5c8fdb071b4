//! The statement of `coins` as a state machine.

use super::Board;
use crate::{
    Direction, Pos,
    search::{AT_THE_CAP, Event, Game, OVER_THE_CAP, Turn},
    seen,
};

const MERGE: Event = Event::new(0, "the coins merge");
const BOTH_FALL: Event = Event::new(1, "both coins fall");
const ONE_STAYS: Event = Event::new(2, "a wall stops one coin");
const BOTH_STAY: Event = Event::new(3, "walls stop both coins");

/// Where the coins are, in the order of [`Board::coins`]. `None` is a coin that has fallen.
pub type State = [Option<Pos>; 2];

impl Board {
    #[inline]
    fn push(&self, coin: Option<Pos>, direction: Direction) -> Option<Pos> {
        let ahead = self.grid.shifted(coin?, direction.offset())?;
        if self.grid[ahead] == b'#' { coin } else { Some(ahead) }
    }
}

impl Game for Board {
    type State = State;
    type Move = Direction;

    const CAP: Option<usize> = Some(10);
    const EVENTS: &[Event] = &[MERGE, BOTH_FALL, ONE_STAYS, BOTH_STAY, AT_THE_CAP, OVER_THE_CAP];

    fn start(&self) -> State {
        self.coins.map(Some)
    }

    fn won(&self, [first, second]: &State) -> bool {
        first.is_some() != second.is_some()
    }

    #[inline]
    fn moves(&self, before: &State, turn: &mut Turn<Self>) {
        for direction in Direction::ALL {
            let after = [self.push(before[0], direction), self.push(before[1], direction)];
            if after == [None, None] {
                turn.note(BOTH_FALL, true);
                continue;
            }
            turn.note(MERGE, after[0] == after[1]);
            turn.note(ONE_STAYS, (after[0] == before[0]) != (after[1] == before[1]));
            turn.note(BOTH_STAY, after == *before);
            turn.allow(direction, after);
        }
    }

    fn visits(&self) -> impl FnMut(State) -> bool {
        seen::table(self.grid.pairs(), |state: State| self.grid.pair_number(state))
    }
}
