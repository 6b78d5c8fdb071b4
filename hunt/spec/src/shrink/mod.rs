//! Shrinks the parsed values of an input, so that every step is legal.
//!
//! Each *pass* lists the moves of one kind, from replacing the input with one of the spec's tiniest
//! cases down to changing two numbers. The passes repeat until no move is accepted. Only then comes
//! the last and most expensive pass: cuts with random changes, which get past many local minima.

mod moves;
mod passes;

use crate::Input;
use moves::Move;
use passes::PASSES;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{collections::hash_map::Entry, fmt, hash::BuildHasher};

const LAST_PASS: usize = PASSES.len() - 1;

impl Input {
    /// The steps of shrinking, for a caller that runs them in batches or under a time limit.
    pub fn smaller(&self) -> Steps {
        Steps::new(self.clone())
    }

    /// Takes every step of [`smaller`](Self::smaller) that `still_fails`, until none does. The
    /// result is locally minimal.
    pub fn shrink(&self, mut still_fails: impl FnMut(&Self) -> bool) -> Self {
        let mut steps = self.smaller();
        while let Some(step) = steps.next() {
            if still_fails(&step) {
                steps.accept(step);
            }
        }
        steps.current
    }
}

/// The steps of shrinking: legal inputs that are simpler than the current one, largest changes
/// first.
///
/// [`accept`](Self::accept) a step that still fails, and the later steps start from it. No step is
/// given twice. The steps end only when the last one accepted is locally minimal, so a caller that
/// cannot wait sets its own limit. For an input of more than a few hundred values, the finest steps
/// are sampled.
pub struct Steps {
    current: Input,
    position: Position,
    moves: Vec<Move>,
    /// Whether a step was accepted in this round.
    has_shrunk: bool,
    /// Maps the hash of each step that was given to its serial number and the move that made it.
    given: FxHashMap<u64, (usize, Position)>,
}

/// A move, by its pass and its index in that pass.
#[derive(Clone, Copy, Default)]
struct Position {
    pass: usize,
    next_move: usize,
}

impl Steps {
    fn new(current: Input) -> Self {
        let moves = PASSES[0](&current);
        Self {
            current,
            position: Position::default(),
            moves,
            has_shrunk: false,
            given: FxHashMap::default(),
        }
    }

    /// Goes on from `step`, which still fails. Any steps that were given after it count as not
    /// tried.
    pub fn accept(&mut self, step: Input) {
        let mut position = Position::default();
        if let Some(&(serial, made_at)) = self.given.get(&FxBuildHasher.hash_one(&step)) {
            self.given.retain(|_, &mut (other, _)| other <= serial);
            if made_at.pass < LAST_PASS {
                position = made_at;
            }
        }
        self.current = step;
        self.has_shrunk = true;
        self.go_to(position);
    }

    fn go_to(&mut self, position: Position) {
        self.position = position;
        self.moves = PASSES[position.pass](&self.current);
    }

    /// Goes on to a pass that has a move left, if there is one.
    fn find_move(&mut self) -> Option<&Move> {
        while self.position.next_move >= self.moves.len() {
            let mut pass = self.position.pass + 1;
            if pass >= LAST_PASS && self.has_shrunk {
                pass = 0;
                self.has_shrunk = false;
            }
            if pass > LAST_PASS {
                return None;
            }
            self.go_to(Position { pass, next_move: 0 });
        }
        self.moves.get(self.position.next_move)
    }
}

impl Iterator for Steps {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        loop {
            let step = self.find_move()?.clone().apply(&self.current);
            let made_at = self.position;
            self.position.next_move += 1;
            let Some(step) = step.filter(|step| *step < self.current) else { continue };
            let hash = FxBuildHasher.hash_one(&step);
            let serial = self.given.len();
            if let Entry::Vacant(entry) = self.given.entry(hash) {
                entry.insert((serial, made_at));
                return Some(step);
            }
        }
    }
}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").field("current", &self.current).finish_non_exhaustive()
    }
}
