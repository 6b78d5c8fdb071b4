//! The statement of `coins` as a state machine.

use super::Board;
use crate::{
    Direction, Pos,
    search::{AT_THE_CAP, Event, Events, Game, OVER_THE_CAP},
};

const MERGE: Event = "the coins merge";
const BOTH_FALL: Event = "both coins fall";
const ONE_STAYS: Event = "a wall stops one coin";
const BOTH_STAY: Event = "walls stop both coins";

/// Where the coins are, in the order of [`Board::coins`]. `None` is a coin that has fallen.
pub type State = [Option<Pos>; 2];

impl Board {
    /// Where a coin is after a press: off the board, held by a wall, or one cell on.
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

    fn moves(&self, before: &State, events: &mut Events) -> Vec<(Direction, State)> {
        let mut moves = Vec::new();
        for direction in Direction::ALL {
            let after = [self.push(before[0], direction), self.push(before[1], direction)];
            if after == [None, None] {
                events.insert(BOTH_FALL);
                continue;
            }
            if after[0] == after[1] {
                events.insert(MERGE);
            }
            if after == *before {
                events.insert(BOTH_STAY);
            } else if after[0] == before[0] || after[1] == before[1] {
                events.insert(ONE_STAYS);
            }
            moves.push((direction, after));
        }
        moves
    }
}
