//! What the planted faults share: a breadth-first search that marks a state when it queues it, and
//! steps in the order up, down, left, right. None of it is shared with `reference` or `fast`.

use crate::{Layout, Puzzle};
use gridproof_engine::Solver;

/// Which of a search's mistakes are switched on: a bit for each.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Switches(u32);

impl Switches {
    pub(crate) const OFF: Self = Self(0);

    pub(crate) fn has(self, switch: u8) -> bool {
        self.0 >> switch & 1 == 1
    }
}

type Search = fn(&Layout, Switches) -> i32;
type SolveAll = fn(&[Layout]) -> Vec<i32>;

/// A solver that is wrong on purpose.
pub(crate) struct Fault {
    pub name: &'static str,
    /// Completes "it answers like …".
    pub about: &'static str,
    pub search: Search,
    pub switches: Switches,
    pub solve_all: Option<SolveAll>,
}

impl Fault {
    /// A fault with a search of its own. It is no switch, and so cannot be combined with another
    /// fault.
    pub(crate) const fn new(name: &'static str, search: Search, about: &'static str) -> Self {
        Self { name, about, search, switches: Switches::OFF, solve_all: None }
    }

    /// The puzzle's one search, with one switch on.
    pub(crate) const fn switch(
        name: &'static str,
        search: Search,
        switch: u8,
        about: &'static str,
    ) -> Self {
        Self { switches: Switches(1 << switch), ..Self::new(name, search, about) }
    }

    pub(crate) fn solver(&self) -> Solver<Puzzle> {
        let search = self.search;
        let switches = self.switches;
        let solver = Solver::new(self.name, move |board| search(board, switches));
        match self.solve_all {
            Some(solve_all) => solver.batched(solve_all).described(self.about),
            None => solver.described(self.about),
        }
    }
}

impl Puzzle {
    /// The solver `FIRST+SECOND`, which makes the mistakes of two planted faults at once.
    pub(crate) fn fault_pair(self, name: &str) -> Option<Solver<Self>> {
        let switch = |name| {
            self.0.faults.iter().find(|fault| fault.name == name && fault.switches != Switches::OFF)
        };
        let (first, second) = name.split_once('+').filter(|(first, second)| first != second)?;
        let first = switch(first)?;
        let second = switch(second)?;
        let search = first.search;
        let both = Switches(first.switches.0 | second.switches.0);
        let about = format!("{}, and like {}", first.about, second.about);
        Some(Solver::new(name, move |board| search(board, both)).described(&about))
    }
}

/// What one move leads to.
pub(crate) enum Next<S> {
    State(S),
    Win,
    /// The whole search ends with no answer.
    GiveUp,
}

/// The fewest moves to a win, within `cap`. `is_new` marks a state and says whether to queue it.
pub(crate) fn fewest_moves<S: Copy>(
    start: S,
    cap: u32,
    mut is_new: impl FnMut(S) -> bool,
    mut expand: impl FnMut(S, &mut Vec<Next<S>>),
) -> Option<u32> {
    is_new(start);
    let mut queue = vec![start];
    let mut moves = Vec::new();
    let mut head = 0;
    for length in 1..=cap {
        let layer = head..queue.len();
        if layer.is_empty() {
            break;
        }
        head = layer.end;
        for index in layer {
            expand(queue[index], &mut moves);
            for next in moves.drain(..) {
                match next {
                    Next::Win => return Some(length),
                    Next::GiveUp => return None,
                    Next::State(state) if is_new(state) => queue.push(state),
                    Next::State(_) => {}
                }
            }
        }
    }
    None
}

/// The cells above, below, left and right of this one, where the board has them.
pub(crate) fn around(board: &Layout, cell: usize) -> [Option<usize>; 4] {
    let (row, col) = board.place(cell);
    let size = board.size();
    [
        (row > 0).then(|| cell - size.cols),
        (row + 1 < size.rows).then_some(cell + size.cols),
        (col > 0).then(|| cell - 1),
        (col + 1 < size.cols).then_some(cell + 1),
    ]
}

/// What a search over two pieces' cells marks as visited.
#[derive(Clone, Copy)]
pub(crate) enum VisitedBy {
    /// By the pair, which is right.
    Pair,
    /// By the first piece's cell alone.
    First,
    /// By a grid for each piece. A pair is dropped when both its cells were seen.
    Each,
}

impl VisitedBy {
    /// The choice that those two switches make.
    pub(crate) fn with(by_first: bool, by_each: bool) -> Self {
        match (by_first, by_each) {
            (true, _) => Self::First,
            (false, true) => Self::Each,
            (false, false) => Self::Pair,
        }
    }

    /// The `is_new` of [`fewest_moves`].
    pub(crate) fn marker(self) -> impl FnMut([usize; 2]) -> bool {
        let mut seen = rustc_hash::FxHashSet::default();
        move |[first, second]| match self {
            Self::Pair => seen.insert((first, second)),
            Self::First => seen.insert((0, first)),
            Self::Each => seen.insert((0, first)) | seen.insert((1, second)),
        }
    }
}
