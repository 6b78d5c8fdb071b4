//! Knowing a run again after a crash has restarted the program.

use super::Stop;
#[cfg(unix)]
use super::restart;
use crate::rng::fnv;
use std::{
    cell::Cell,
    hash::{BuildHasher, RandomState},
    sync::LazyLock,
    thread,
};

/// One run of a campaign or a comparison, for as long as it lasts.
pub(crate) struct Scope {
    key: u64,
}

/// The cases of one generator in a run, or the shrinking of one failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Part {
    pub(super) scope: u64,
    pub(super) key: u64,
}

impl Scope {
    /// A run is known by its label, its test, and how many runs that test has made before it.
    pub(crate) fn new(label: &str) -> Self {
        thread_local!(static EARLIER_RUNS: Cell<u64> = const { Cell::new(0) });
        let number = EARLIER_RUNS.replace(EARLIER_RUNS.get() + 1);
        #[cfg(unix)]
        restart::begin_run();
        Self { key: fnv(&format!("{:?} {number} {label}", thread::current().name())) }
    }

    pub(crate) fn part(&self, label: &str) -> Part {
        Part { scope: self.key, key: fnv(label) }
    }

    /// Says that this run ends with a failure. A crash whose run never says so fails the process.
    pub(crate) fn has_failed(&self) {
        #[cfg(unix)]
        restart::mark_reported(self.key);
    }
}

#[cfg(unix)]
impl Drop for Scope {
    fn drop(&mut self) {
        restart::end_run();
    }
}

impl Part {
    /// The calls of this part that crashed before the program was restarted.
    pub(crate) fn crashes(self) -> Vec<Stop> {
        cfg_select! {
            unix => restart::crashes(self),
            _ => Vec::new(),
        }
    }
}

/// A seed that is drawn once for the process, and stays the same if a crash restarts it. It has 48
/// bits, so that any JSON reader keeps it whole.
pub fn random_seed() -> u64 {
    static SEED: LazyLock<u64> = LazyLock::new(|| {
        #[cfg(unix)]
        if let Some(seed) = restart::earlier_seed() {
            return seed;
        }
        RandomState::new().hash_one(0) >> 16
    });
    *SEED
}
