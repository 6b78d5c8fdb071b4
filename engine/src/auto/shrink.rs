//! The shrinker's loop, turned inside out to be a proptest `ValueTree`.
//!
//! Each kind of edit is tried at each position of the tape. An edit that is accepted starts that
//! position anew. Rounds go on until one accepts nothing, so elements are deleted again after values
//! have gone down.

use super::{
    build,
    edits::{Edit, Outline, PASSES},
    replay::Replay,
    tape::{Token, order},
};
use proptest::strategy::ValueTree;
use serde::de::DeserializeOwned;
use std::{
    cell::Cell,
    collections::HashSet,
    fmt::Debug,
    hash::{DefaultHasher, Hash, Hasher},
};

/// A case of [`auto`](super::auto), and how far it has been shrunk.
pub struct AutoTree<T> {
    /// The simplest tape that is known to fail.
    best: Vec<Token>,
    /// The tape that is on trial.
    candidate: Option<Vec<Token>>,
    /// The current value, until it is first asked for. It saves building it twice.
    built: Cell<Option<T>>,
    max_len: usize,
    /// Made when shrinking begins, which for most cases it never does.
    sweep: Option<Box<Sweep>>,
}

/// Which edits come next.
#[derive(Default)]
struct Sweep {
    outline: Outline,
    pass: usize,
    /// The next position whose edits are to be listed.
    position: usize,
    edits: std::vec::IntoIter<Edit>,
    has_accepted_this_round: bool,
    /// Hashes of the tapes that have been on trial.
    tried: HashSet<u64>,
}

impl Sweep {
    fn next_edit(&mut self, tape: &[Token]) -> Option<Edit> {
        loop {
            if let Some(edit) = self.edits.next() {
                return Some(edit);
            }
            if self.pass == PASSES.len() {
                if !std::mem::take(&mut self.has_accepted_this_round) {
                    return None;
                }
                self.pass = 0;
            }
            if self.position < tape.len() {
                self.edits = PASSES[self.pass](tape, &self.outline, self.position).into_iter();
                self.position += 1;
            } else {
                self.pass += 1;
                self.position = 0;
            }
        }
    }

    fn accept(&mut self, tape: &[Token]) {
        self.outline = Outline::new(tape);
        self.edits = Default::default();
        self.position -= 1;
        self.has_accepted_this_round = true;
    }

    fn is_new(&mut self, tape: &[Token]) -> bool {
        let mut hasher = DefaultHasher::new();
        tape.iter().for_each(|token| token.rank().hash(&mut hasher));
        self.tried.insert(hasher.finish())
    }
}

impl<T: DeserializeOwned> AutoTree<T> {
    pub(super) fn new(value: T, tape: Vec<Token>, max_len: usize) -> Self {
        Self { best: tape, candidate: None, built: Cell::new(Some(value)), max_len, sweep: None }
    }

    /// Puts the next simpler tape that the type accepts on trial, if there is one.
    fn propose(&mut self) -> bool {
        let sweep = self.sweep.get_or_insert_with(|| {
            Box::new(Sweep { outline: Outline::new(&self.best), ..Sweep::default() })
        });
        while let Some(edit) = sweep.next_edit(&self.best) {
            let edited = edit.apply(&self.best);
            let mut replay = Replay::new(&edited, self.max_len);
            let Ok(value) = build::value(&mut replay) else { continue };
            let tape = replay.into_tape();
            if order(&tape, &self.best).is_lt() && sweep.is_new(&tape) {
                self.candidate = Some(tape);
                self.built.set(Some(value));
                return true;
            }
        }
        self.built.set(None);
        false
    }
}

impl<T: DeserializeOwned + Debug> ValueTree for AutoTree<T> {
    type Value = T;

    fn current(&self) -> T {
        self.built.take().unwrap_or_else(|| {
            let tape = self.candidate.as_ref().unwrap_or(&self.best);
            build::value(&mut Replay::new(tape, self.max_len))
                .expect("the type's `Deserialize` refused a value that it had accepted")
        })
    }

    fn simplify(&mut self) -> bool {
        if let (Some(failing), Some(sweep)) = (self.candidate.take(), &mut self.sweep) {
            sweep.accept(&failing);
            self.best = failing;
        }
        self.propose()
    }

    /// After the last candidate it goes back to the best one, which is a move too. Were it to say
    /// `false` there, proptest would not go on to the next field of a tuple.
    fn complicate(&mut self) -> bool {
        let was_on_trial = self.candidate.take().is_some();
        if was_on_trial {
            self.propose();
        }
        was_on_trial
    }
}
