//! The statement of `carts` as a state machine.

use super::Board;
use crate::{
    Direction, Pos,
    search::{Event, Events, Game},
};

const SAME_CELL: Event = "both carts want one cell";
const SWAP: Event = "the carts try to swap";
const FOLLOWS: Event = "a cart enters the cell that the other leaves";
const PARKED_BLOCKS: Event = "a parked cart blocks";
const CROSSES_GOAL: Event = "a cart crosses the other's goal";
const BOXED_IN: Event = "a cart has no move";

/// One cart: where it is, and where it has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cart {
    at: Pos,
    /// By row, then column.
    visited: [[bool; 4]; 4],
}

impl Cart {
    fn new(at: Pos) -> Self {
        Self { at, visited: [[false; 4]; 4] }.entering(at)
    }

    fn entering(mut self, cell: Pos) -> Self {
        self.at = cell;
        self.visited[cell.row()][cell.col()] = true;
        self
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
    fn options(&self, cart: Cart, goal: Pos) -> Vec<(Option<Direction>, Cart)> {
        if cart.at == goal {
            return vec![(None, cart)];
        }
        let mut options = Vec::new();
        for direction in Direction::ALL {
            let Some(cell) = self.grid.shifted(cart.at, direction.offset()) else { continue };
            if self.grid[cell] != b'5' && !cart.visited[cell.row()][cell.col()] {
                options.push((Some(direction), cart.entering(cell)));
            }
        }
        options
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

    fn moves(&self, before: &State, events: &mut Events) -> Vec<(Move, State)> {
        let reds = self.options(before.red, self.red_goal);
        let blues = self.options(before.blue, self.blue_goal);
        if reds.is_empty() || blues.is_empty() {
            events.insert(BOXED_IN);
        }
        let mut moves = Vec::new();
        for &(red_step, red) in &reds {
            for &(blue_step, blue) in &blues {
                if red.at == blue.at {
                    let one_is_parked = red_step.is_none() || blue_step.is_none();
                    events.insert(if one_is_parked { PARKED_BLOCKS } else { SAME_CELL });
                    continue;
                }
                let red_follows = red.at == before.blue.at;
                let blue_follows = blue.at == before.red.at;
                if red_follows && blue_follows {
                    events.insert(SWAP);
                    continue;
                }
                if red_follows || blue_follows {
                    events.insert(FOLLOWS);
                }
                if red.at == self.blue_goal || blue.at == self.red_goal {
                    events.insert(CROSSES_GOAL);
                }
                moves.push((Move { red: red_step, blue: blue_step }, State { red, blue }));
            }
        }
        moves
    }

    fn answer(length: Option<usize>) -> i32 {
        length.map_or(0, |length| length as i32)
    }
}
