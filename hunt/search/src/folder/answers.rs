//! Answers that need not be asked of the reference again: the stored ones, and those it has given.

use std::{
    sync::{Mutex, MutexGuard},
    time::Duration,
};

use rustc_hash::FxHashMap;

use crate::{
    run::Output,
    search::{Answer, Answered, fingerprint},
};

/// The reference's answers are kept up to this many bytes, of which each counts for some at least.
const MOST_BYTES: usize = 64 << 20;
const LEAST_BYTES: usize = 128;

#[derive(Default)]
pub(super) struct Answers(Mutex<Kept>);

/// Both maps go by the input's fingerprint.
#[derive(Default)]
struct Kept {
    stored: FxHashMap<u64, Output>,
    given: FxHashMap<u64, Option<Answer>>,
    bytes: usize,
}

impl Answers {
    pub fn get(&self, input: &str) -> Option<Answered> {
        let key = fingerprint(input);
        let kept = self.lock();
        if let Some(output) = kept.stored.get(&key) {
            return Some(Answered::Answer(Answer { output: output.clone(), time: Duration::ZERO }));
        }
        Some(kept.given.get(&key)?.clone().map_or(Answered::TooLarge, Answered::Answer))
    }

    /// The answer that the folder has on file.
    pub fn stored(&self, input: &str) -> Option<Output> {
        self.lock().stored.get(&fingerprint(input)).cloned()
    }

    pub fn has_stored(&self) -> bool {
        !self.lock().stored.is_empty()
    }

    pub fn store(&self, input: &str, answer: String) {
        self.lock().stored.insert(fingerprint(input), answer.into_bytes().into());
    }

    /// Keeps the reference's answer, or that it had none, if there is room.
    pub fn remember(&self, input: &str, answer: Option<&Answer>) {
        let bytes = LEAST_BYTES + answer.map_or(0, |answer| answer.output.len());
        let key = fingerprint(input);
        let mut kept = self.lock();
        if kept.bytes + bytes <= MOST_BYTES {
            kept.bytes += bytes;
            kept.given.insert(key, answer.cloned());
        }
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().expect("no thread panics")
    }
}
