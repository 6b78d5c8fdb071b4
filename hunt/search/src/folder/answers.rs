//! Answers that need not be asked of the reference again: the stored ones, and those it has given.

use std::{
    sync::{Mutex, MutexGuard},
    time::Duration,
};

use rustc_hash::FxHashMap;

use crate::{
    run::Output,
    search::{Answer, ReferenceResult, fingerprint},
};

/// The most bytes of the reference's answers that are kept.
const MOST_BYTES: usize = 64 << 20;
/// The bytes that each entry is taken to use, on top of its answer's length.
const ENTRY_OVERHEAD: usize = 128;

#[derive(Default)]
pub(super) struct Answers(Mutex<AnswerMaps>);

/// Both maps are keyed by the input's fingerprint.
#[derive(Default)]
struct AnswerMaps {
    /// The answers that the folder has on file.
    stored: FxHashMap<u64, Output>,
    /// The reference's answers. `None` is an input that was too large for it.
    given: FxHashMap<u64, Option<Answer>>,
    /// The size of `given`, as counted against [`MOST_BYTES`].
    bytes: usize,
}

impl Answers {
    pub fn get(&self, input: &str) -> Option<ReferenceResult> {
        let key = fingerprint(input);
        let kept = self.lock();
        if let Some(output) = kept.stored.get(&key) {
            return Some(ReferenceResult::Answer(Answer {
                output: output.clone(),
                time: Duration::ZERO,
            }));
        }
        match kept.given.get(&key)? {
            Some(answer) => Some(ReferenceResult::Answer(answer.clone())),
            None => Some(ReferenceResult::TooLarge),
        }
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
        let bytes = ENTRY_OVERHEAD + answer.map_or(0, |answer| answer.output.len());
        let key = fingerprint(input);
        let mut kept = self.lock();
        if kept.bytes + bytes <= MOST_BYTES {
            kept.bytes += bytes;
            kept.given.insert(key, answer.cloned());
        }
    }

    fn lock(&self) -> MutexGuard<'_, AnswerMaps> {
        self.0.lock().expect("no thread panics")
    }
}
