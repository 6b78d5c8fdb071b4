//! The `rules` solver: one breadth-first search over any puzzle's state machine.

use rustc_hash::{FxHashMap, FxHashSet};
use std::{
    collections::{VecDeque, hash_map::Entry},
    fmt::Debug,
    hash::Hash,
};

/// A puzzle's statement as a state machine. Each `Board` is one.
pub trait Game {
    /// All that changes during play.
    type State: Copy + Eq + Hash + Debug;
    /// What the player does in one turn.
    type Move: Copy + Eq + Debug;

    /// The most moves that a solution may have, if there is such a limit.
    const CAP: Option<usize> = None;
    /// The events that a search of this puzzle can meet.
    const EVENTS: &'static [Event];

    /// The state before any move. It is never a win.
    fn start(&self) -> Self::State;
    /// Whether the state is a win.
    fn won(&self, state: &Self::State) -> bool;
    /// Every move that is legal and does not lose, in a fixed order, with the state after it. What
    /// happened while trying the moves is added to `events`.
    fn moves(&self, state: &Self::State, events: &mut Events) -> Vec<(Self::Move, Self::State)>;
    /// What the judge expects, given the length of a shortest solution within the cap.
    fn answer(length: Option<usize>) -> i32 {
        length.map_or(-1, |length| length as i32)
    }
}

/// A corner of the rules that a search can run into, in a few words: "the marbles collide".
pub type Event = &'static str;

/// The events that a search has met.
pub type Events = FxHashSet<Event>;

pub(crate) const AT_THE_CAP: Event = "needs exactly 10 moves";
pub(crate) const OVER_THE_CAP: Event = "needs exactly 11 moves";

/// A state, and the move that was made from it.
type Step<G> = (<G as Game>::State, <G as Game>::Move);

/// A finished search.
pub struct Search<G: Game> {
    /// Every state reached, and the step that first led to it. The start has none.
    came_from: FxHashMap<G::State, Option<Step<G>>>,
    /// The first winning state, and the number of moves to it.
    win: Option<(G::State, usize)>,
    events: Events,
}

impl<G: Game> Search<G> {
    /// Searches for a solution within the cap. It looks one move further, only to tell a board
    /// that just misses from one that is hopeless: that is an event, and never an answer.
    pub fn new(game: &G) -> Self {
        let Some(cap) = G::CAP else { return Self::uncapped(game) };
        let mut search = Self::within(game, cap + 1);
        if search.length() == Some(cap) {
            search.events.insert(AT_THE_CAP);
        } else if search.length() == Some(cap + 1) {
            search.events.insert(OVER_THE_CAP);
            search.win = None;
        }
        search
    }

    /// Searches as if the puzzle had no cap.
    pub fn uncapped(game: &G) -> Self {
        Self::within(game, usize::MAX)
    }

    fn within(game: &G, most_moves: usize) -> Self {
        let mut events = Events::default();
        let mut came_from = FxHashMap::from_iter([(game.start(), None)]);
        let mut queue = VecDeque::from([(game.start(), 0)]);
        while let Some((state, length)) = queue.pop_front() {
            if length == most_moves {
                break;
            }
            for (step, next) in game.moves(&state, &mut events) {
                let Entry::Vacant(unseen) = came_from.entry(next) else { continue };
                unseen.insert(Some((state, step)));
                if game.won(&next) {
                    return Self { came_from, win: Some((next, length + 1)), events };
                }
                queue.push_back((next, length + 1));
            }
        }
        Self { came_from, win: None, events }
    }

    fn length(&self) -> Option<usize> {
        self.win.map(|(_, length)| length)
    }

    /// What the judge expects.
    pub fn answer(&self) -> i32 {
        G::answer(self.length().filter(|&length| G::CAP.is_none_or(|cap| length <= cap)))
    }

    /// The first shortest solution in the puzzle's move order.
    pub fn moves(&self) -> Option<Vec<G::Move>> {
        let (mut state, _) = self.win?;
        let mut moves = Vec::new();
        while let Some((before, step)) = self.came_from[&state] {
            moves.push(step);
            state = before;
        }
        moves.reverse();
        Some(moves)
    }

    /// The states that the search reached, in no particular order.
    pub fn reached(&self) -> impl ExactSizeIterator<Item = G::State> {
        self.came_from.keys().copied()
    }

    /// Whether the search met this event of [`Game::EVENTS`].
    pub fn met(&self, event: Event) -> bool {
        self.events.contains(event)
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
    let mut state = game.start();
    let mut states = vec![state];
    for wanted in moves {
        if game.won(&state) {
            return None;
        }
        let legal = game.moves(&state, &mut Events::default());
        state = legal.into_iter().find(|(step, _)| step == wanted)?.1;
        states.push(state);
    }
    Some(states)
}
