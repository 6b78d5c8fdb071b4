//! Shrinks the parsed values of an input, so that every step is legal.
//!
//! Each *pass* lists the moves of one kind. The passes go round until none has a move that is
//! accepted. Then come *shakes*, cuts with random changes, which get past many local minima. A grid
//! can have a long way round that no single cut shortens, so last it *wanders*: it takes changes of
//! the same size that still fail, until a cut works. Whatever helps, the rounds start again.

mod moves;
mod passes;

use crate::Input;
use moves::Move;
use passes::{PASSES, SHAKING, WANDERING};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{fmt, hash::BuildHasher};

impl Input {
    /// The steps of shrinking, for a caller that runs them in batches or under a time limit.
    pub fn smaller(&self) -> Steps {
        Steps::new(self.clone())
    }

    /// Takes every step of [`smaller`](Self::smaller) that `still_fails`, until none does. The result
    /// is locally minimal.
    pub fn shrink(&self, mut still_fails: impl FnMut(&Self) -> bool) -> Self {
        let (mut steps, mut simplest) = (self.smaller(), self.clone());
        while let Some(step) = steps.next() {
            if still_fails(&step) {
                simplest = step.clone();
                steps.accept(step);
            }
        }
        simplest
    }
}

/// The steps of shrinking: legal inputs that are simpler than the current one, the boldest first.
/// Once those are used up, a grid also gets steps that merely have no more values.
///
/// [`accept`](Self::accept) a step that still fails, and the later steps start from it. None is
/// given twice. When they end, the last one accepted is locally minimal. For an input of more than
/// a few hundred values, the finest steps are sampled.
pub struct Steps {
    current: Input,
    position: Position,
    moves: Vec<Move>,
    /// Whether a step was accepted in this round.
    has_shrunk: bool,
    /// Whether an input with this many values has had its turn to wander.
    has_wandered: bool,
    /// The hash of each step that was given, with how many came before it and the move that made it.
    given: FxHashMap<u64, (usize, Position)>,
}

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
            has_wandered: false,
            given: FxHashMap::default(),
        }
    }

    /// Goes on from `step`, which still fails. Any steps that were given after it count as not tried.
    pub fn accept(&mut self, step: Input) {
        let (mut position, is_smaller) =
            (Position::default(), step.size().values < self.current.size().values);
        if let Some(&(serial, made_at)) = self.given.get(&FxBuildHasher.hash_one(&step)) {
            self.given.retain(|_, &mut (other, _)| other <= serial);
            if made_at.pass < SHAKING {
                position = made_at;
            } else if made_at.pass == WANDERING && !is_smaller {
                position = Position { next_move: made_at.next_move + 1, ..made_at };
            }
        }
        self.has_wandered &= !is_smaller;
        (self.current, self.has_shrunk) = (step, true);
        self.go_to(position);
    }

    fn go_to(&mut self, position: Position) {
        self.position = position;
        self.moves = PASSES[position.pass](&self.current);
    }

    fn next_move(&mut self) -> Option<Move> {
        while self.position.next_move >= self.moves.len() {
            let mut pass = self.position.pass + 1;
            if pass >= SHAKING && self.has_shrunk {
                pass = 0;
                self.has_shrunk = false;
            }
            if pass > WANDERING || (pass == WANDERING && self.has_wandered) {
                return None;
            }
            self.has_wandered |= pass == WANDERING;
            self.go_to(Position { pass, next_move: 0 });
        }
        Some(self.moves[self.position.next_move])
    }
}

impl Iterator for Steps {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        loop {
            let step = self.next_move()?.apply(&self.current);
            let made_at = self.position;
            self.position.next_move += 1;
            let is_worthwhile = |step: &Input| match made_at.pass {
                WANDERING => step.size().fits(self.current.size()) && *step != self.current,
                _ => *step < self.current,
            };
            let Some(step) = step.filter(is_worthwhile) else { continue };
            let (hash, serial) = (FxBuildHasher.hash_one(&step), self.given.len());
            if self.given.entry(hash).or_insert((serial, made_at)).0 == serial {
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
