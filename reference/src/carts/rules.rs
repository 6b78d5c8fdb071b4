//! The statement of `carts` as a state machine.

use super::Board;
use crate::{
    Direction, Pos,
    search::{Event, Game, Turn},
};

const SAME_CELL: Event = Event::new(0, "both carts want one cell");
const SWAP: Event = Event::new(1, "the carts try to swap");
const FOLLOWS: Event = Event::new(2, "a cart enters the cell that the other leaves");
const PARKED_BLOCKS: Event = Event::new(3, "a parked cart blocks");
const CROSSES_GOAL: Event = Event::new(4, "a cart crosses the other's goal");
const BOXED_IN: Event = Event::new(5, "a cart has no move");

/// One cart: where it is, and where it has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cart {
    at: Pos,
    /// A set of cells, one bit each.
    visited: u16,
}

impl Cart {
    fn new(at: Pos) -> Self {
        Self { at, visited: 0 }.entering(at)
    }

    fn entering(self, cell: Pos) -> Self {
        Self { at: cell, visited: self.visited | 1 << (cell.row() * 4 + cell.col()) }
    }

    fn has_visited(self, cell: Pos) -> bool {
        self.entering(cell).visited == self.visited
    }

    /// The cell that the cart is on.
    pub fn at(self) -> Pos {
        self.at
    }
}

/// Both carts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct State {
    pub red: Cart,
    pub blue: Cart,
}

/// Where each cart goes. `None` is a cart that is parked on its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Move {
    pub red: Option<Direction>,
    pub blue: Option<Direction>,
}

impl Board {
    /// What one cart could do if it were alone.
    fn options(&self, cart: Cart, goal: Pos) -> [Option<(Option<Direction>, Cart)>; 4] {
        if cart.at == goal {
            return [Some((None, cart)), None, None, None];
        }
        Direction::ALL.map(|direction| {
            let cell = self.grid.shifted(cart.at, direction.offset())?;
            let open = self.grid[cell] != b'5' && !cart.has_visited(cell);
            open.then(|| (Some(direction), cart.entering(cell)))
        })
    }
}

impl Game for Board {
    type State = State;
    type Move = Move;

    const EVENTS: &[Event] = &[SAME_CELL, SWAP, FOLLOWS, PARKED_BLOCKS, CROSSES_GOAL, BOXED_IN];

    fn start(&self) -> State {
        State { red: Cart::new(self.red), blue: Cart::new(self.blue) }
    }

    fn won(&self, state: &State) -> bool {
        state.red.at == self.red_goal && state.blue.at == self.blue_goal
    }

    #[inline]
    fn moves(&self, before: &State, turn: &mut Turn<Self>) {
        let reds = self.options(before.red, self.red_goal);
        let blues = self.options(before.blue, self.blue_goal);
        turn.note(BOXED_IN, reds == [None; 4] || blues == [None; 4]);
        for &(red_step, red) in reds.iter().flatten() {
            for &(blue_step, blue) in blues.iter().flatten() {
                let red_follows = red.at == before.blue.at;
                let blue_follows = blue.at == before.red.at;
                if red.at == blue.at {
                    let one_is_parked = red_step.is_none() || blue_step.is_none();
                    turn.note(if one_is_parked { PARKED_BLOCKS } else { SAME_CELL }, true);
                } else if red_follows && blue_follows {
                    turn.note(SWAP, true);
                } else {
                    turn.note(FOLLOWS, red_follows || blue_follows);
                    turn.note(CROSSES_GOAL, red.at == self.blue_goal || blue.at == self.red_goal);
                    turn.allow(Move { red: red_step, blue: blue_step }, State { red, blue });
                }
            }
        }
    }

    fn answer(length: Option<usize>) -> i32 {
        length.map_or(0, |length| length as i32)
    }
}
