//! The `rules` solver: one breadth-first search over any puzzle's state machine.

use crate::seen;
use arrayvec::ArrayVec;
use std::{fmt::Debug, hash::Hash};

mod sealed {
    pub trait Board {}
    impl Board for crate::breach::Board {}
    impl Board for crate::carts::Board {}
    impl Board for crate::coins::Board {}
    impl Board for crate::falling::Board {}
    impl Board for crate::marbles::Board {}
}

/// A puzzle's statement as a state machine. Each `Board` is one, and nothing else can be.
pub trait Game: sealed::Board {
    /// All that changes during play.
    type State: Copy + Eq + Hash + Debug;
    /// What the player does in one turn.
    type Move: Copy + Eq + Debug;

    /// The most moves that a solution may have, if there is such a limit.
    const CAP: Option<usize> = None;
    /// The events that a search of this puzzle can meet.
    const EVENTS: &'static [Event];

    /// The state before any move.
    fn start(&self) -> Self::State;
    /// Whether the state is a win.
    fn won(&self, state: &Self::State) -> bool;
    /// Tells `turn` every move that is legal and does not lose, in a fixed order.
    fn moves(&self, state: &Self::State, turn: &mut Turn<Self>);
    /// What the judge expects, given the length of a shortest solution within the cap.
    fn answer(length: Option<usize>) -> i32 {
        length.map_or(-1, |length| length as i32)
    }

    /// A fresh record of visits: it marks a state, and says whether that is new.
    #[doc(hidden)]
    fn visits(&self) -> impl FnMut(Self::State) -> bool {
        seen::hash_set()
    }
}

/// A corner of the rules that a search can run into, such as two marbles colliding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    bit: u32,
    name: &'static str,
}

impl Event {
    /// Numbers need only differ within a puzzle.
    pub(crate) const fn new(number: u32, name: &'static str) -> Self {
        Self { bit: 1 << number, name }
    }

    /// A few words that say what happened.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

pub(crate) const AT_THE_CAP: Event = Event::new(30, "needs exactly 10 moves");
pub(crate) const OVER_THE_CAP: Event = Event::new(31, "needs exactly 11 moves");

/// Collects the moves that one state allows, and the events met while trying them.
pub struct Turn<G: Game + ?Sized> {
    /// The most is in `carts`, where each of two carts has four steps.
    allowed: ArrayVec<(G::Move, G::State), 16>,
    events: u32,
}

impl<G: Game + ?Sized> Turn<G> {
    fn new() -> Self {
        Self { allowed: ArrayVec::new(), events: 0 }
    }

    #[inline]
    pub(crate) fn allow(&mut self, step: G::Move, next: G::State) {
        self.allowed.push((step, next));
    }

    pub(crate) fn note(&mut self, event: Event, happened: bool) {
        self.events |= if happened { event.bit } else { 0 };
    }

    pub(crate) fn allowed(&self) -> impl ExactSizeIterator<Item = G::Move> {
        self.allowed.iter().map(|&(step, _)| step)
    }
}

struct Node<G: Game> {
    state: G::State,
    parent: u32,
    step: Option<G::Move>,
}

/// A finished search.
pub struct Search<G: Game> {
    /// Every state reached, in order. After a win, the last is the winning one.
    nodes: Vec<Node<G>>,
    length: Option<usize>,
    events: u32,
}

impl<G: Game> Search<G> {
    /// Searches for a solution within the cap. It looks one move further, only to tell a board
    /// that just misses from one that is hopeless: that is an event, and never an answer.
    pub fn new(game: &G) -> Self {
        let Some(cap) = G::CAP else { return Self::uncapped(game) };
        let mut search = Self::within(game, cap + 1);
        if search.length == Some(cap) {
            search.events |= AT_THE_CAP.bit;
        } else if search.length == Some(cap + 1) {
            search.events |= OVER_THE_CAP.bit;
            search.length = None;
        }
        search
    }

    /// Searches as if the puzzle had no cap.
    pub fn uncapped(game: &G) -> Self {
        Self::within(game, usize::MAX)
    }

    fn within(game: &G, limit: usize) -> Self {
        let start = game.start();
        let mut visit = game.visits();
        let mut nodes: Vec<Node<G>> = Vec::with_capacity(seen::ROOM);
        visit(start);
        nodes.push(Node { state: start, parent: 0, step: None });

        let mut turn = Turn::new();
        let mut layer = 0..1;
        // No legal board starts won.
        for length in 1..=limit {
            for parent in layer.clone() {
                game.moves(&nodes[parent].state, &mut turn);
                for &(step, state) in &turn.allowed {
                    if visit(state) {
                        nodes.push(Node { state, parent: parent as u32, step: Some(step) });
                        if game.won(&state) {
                            return Self { nodes, length: Some(length), events: turn.events };
                        }
                    }
                }
                turn.allowed.clear();
            }
            layer = layer.end..nodes.len();
            if layer.is_empty() {
                break;
            }
        }
        Self { nodes, length: None, events: turn.events }
    }

    /// What the judge expects.
    pub fn answer(&self) -> i32 {
        G::answer(self.length.filter(|&length| G::CAP.is_none_or(|cap| length <= cap)))
    }

    /// The first shortest solution in the puzzle's move order.
    pub fn moves(&self) -> Option<Vec<G::Move>> {
        let mut moves = Vec::with_capacity(self.length?);
        let mut node = self.nodes.last()?;
        while let Some(step) = node.step {
            moves.push(step);
            node = &self.nodes[node.parent as usize];
        }
        moves.reverse();
        Some(moves)
    }

    /// The states that the search reached, nearest first.
    pub fn reached(&self) -> impl ExactSizeIterator<Item = G::State> {
        self.nodes.iter().map(|node| node.state)
    }

    /// Whether the search met this event of [`Game::EVENTS`].
    pub fn met(&self, event: Event) -> bool {
        self.events & event.bit != 0
    }
}

/// What the judge expects for this board.
pub fn solve<G: Game>(game: &G) -> i32 {
    Search::new(game).answer()
}

/// The first shortest solution within the cap.
pub fn moves<G: Game>(game: &G) -> Option<Vec<G::Move>> {
    Search::new(game).moves()
}

/// The start and the state after each move, or `None` if a move is illegal or loses.
pub fn replay<G: Game>(game: &G, moves: &[G::Move]) -> Option<Vec<G::State>> {
    let mut states = vec![game.start()];
    for wanted in moves {
        let mut turn = Turn::new();
        game.moves(states.last().filter(|state| !game.won(state))?, &mut turn);
        states.push(turn.allowed.iter().find(|(step, _)| step == wanted)?.1);
    }
    Some(states)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{breach, coins, falling, marbles};
    use std::collections::HashSet;

    /// Floods with no visited table, which would hide two states that share a number.
    fn assert_numbered_apart<G: Game>(game: &G, at_least: usize) {
        let (mut states, mut stack) = (HashSet::from([game.start()]), vec![game.start()]);
        while let Some(state) = stack.pop() {
            let mut turn = Turn::new();
            game.moves(&state, &mut turn);
            for &(_, next) in &turn.allowed {
                if states.insert(next) && !game.won(&next) {
                    stack.push(next);
                }
            }
        }
        let mut visit = game.visits();
        assert!(states.len() >= at_least, "only {} states", states.len());
        assert!(states.iter().all(|&state| visit(state)));
        assert!(states.iter().all(|&state| !visit(state)));
    }

    #[test]
    fn no_two_states_share_a_place_in_the_visited_table() {
        let breach = "3 5\n1 1\n3 5\n0 0 0 0 0\n0 1 0 1 0\n0 0 0 0 0\n";
        assert_numbered_apart(&breach.parse::<breach::Board>().unwrap(), 25);
        let coins = "5 6\n#.....\n.o#...\n...o#.\n.#....\n....#.\n";
        assert_numbered_apart(&coins.parse::<coins::Board>().unwrap(), 20);
        assert_numbered_apart(&"........\n".repeat(8).parse::<falling::Board>().unwrap(), 250);
        let marbles = "5 7\n#######\n#R.#..#\n#....O#\n#.#..B#\n#######\n";
        assert_numbered_apart(&marbles.parse::<marbles::Board>().unwrap(), 4);
    }
}
