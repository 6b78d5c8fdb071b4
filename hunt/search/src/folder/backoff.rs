//! Less time for a brute force that keeps running out of it.

use std::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::Duration,
};

/// Once a program has passed its limits so often, it gets only a slice of time for each input.
const MOST_OVER_LIMIT: u32 = 2;
const SLICE: Duration = Duration::from_millis(500);

/// Keeps a brute force from using up its whole limit on every input of a large test set.
#[derive(Default)]
pub(super) struct Backoff(AtomicU32);

impl Backoff {
    pub fn slice(&self) -> Option<Duration> {
        (self.0.load(Relaxed) >= MOST_OVER_LIMIT).then_some(SLICE)
    }

    pub fn note_over_limit(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}
