//! How much time each input gets from a program that may be too slow, such as a brute force.
//!
//! The program gets a *slice* of processor time for each input. If it overruns, every scale that is
//! at least as large in every variable becomes *suspect*. Suspect inputs are mostly skipped, but
//! one is still tried now and then, with a longer slice. If the program finishes it, no scale up to
//! that one is suspect any more.

use std::{
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use super::scale::{Frontier, Scale};

/// The usual slice. A brute force that needs more seldom reaches a much larger size with it.
pub(super) const SLICE: Duration = Duration::from_millis(200);
/// Until the program has finished an input, it may be slow on all of them. So its slice starts at
/// this, and triples with each overrun.
const FIRST_SLICE: Duration = Duration::from_secs(1);
/// The longest slice that this tripling gives.
const LONGEST_FIRST_SLICE: Duration = Duration::from_secs(9);
/// Suspect inputs are given one part in this many of the time.
const RETRY_SHARE: u32 = 6;

/// What one program has finished and overrun. It is shared by all threads.
pub(super) struct Slices(Mutex<History>);

struct History {
    started: Instant,
    finished: Frontier,
    overran: Frontier,
    quickest: Option<Duration>,
    slowest: Duration,
    first_slice: Duration,
    /// How many suspect inputs have been tried, and the sum of their slices.
    retries: u32,
    retry_time: Duration,
}

impl Slices {
    pub fn new() -> Self {
        Self(Mutex::new(History {
            started: Instant::now(),
            finished: Frontier::default(),
            overran: Frontier::default(),
            quickest: None,
            slowest: Duration::ZERO,
            first_slice: FIRST_SLICE,
            retries: 0,
            retry_time: Duration::ZERO,
        }))
    }

    /// The slice for an input of this scale, or `None` if the input is to be skipped.
    pub fn grant(&self, scale: &Scale) -> Option<Duration> {
        let mut history = self.history();
        if history.quickest.is_none() && history.first_slice <= LONGEST_FIRST_SLICE {
            return Some(history.first_slice);
        }
        let slice = SLICE.max(4 * history.quickest.unwrap_or_default());
        if !history.overran.has_one_below(scale) {
            let has_finished_larger = history.finished.has_one_above(scale);
            return Some(if has_finished_larger { slice.max(2 * history.slowest) } else { slice });
        }
        if history.retry_time * RETRY_SHARE > history.started.elapsed() {
            return None;
        }
        // The factors go 2, 4, 2, 8, 2, 4, 2, 16, so each length of slice gets an equal share.
        history.retries += 1;
        let slice = slice * (2 << history.retries.trailing_zeros());
        history.retry_time += slice;
        Some(slice)
    }

    pub fn note_finished(&self, scale: &Scale, time: Duration) {
        if *scale == Scale::Unknown {
            return;
        }
        let mut history = self.history();
        history.quickest = Some(history.quickest.map_or(time, |quickest| quickest.min(time)));
        history.slowest = history.slowest.max(time);
        history.finished.raise(scale);
        history.overran.remove_those_below(scale);
    }

    /// Records an input that was too large for the program. `slice` is the time that it overran, or
    /// zero if it failed in another way.
    pub fn note_too_large(&self, scale: &Scale, slice: Duration) {
        if *scale == Scale::Unknown {
            return;
        }
        let mut history = self.history();
        history.first_slice = history.first_slice.max(3 * slice);
        history.overran.lower(scale);
    }

    /// Whether the program has finished an input that is at least as large in every name.
    pub fn has_finished_larger(&self, scale: &Scale) -> bool {
        self.history().finished.has_one_above(scale)
    }

    /// Whether the size of an input can excuse a crash on it: the program has finished some
    /// inputs, and none as large.
    pub fn is_beyond_reach(&self, scale: &Scale) -> bool {
        let history = self.history();
        *scale != Scale::Unknown
            && history.quickest.is_some()
            && !history.finished.has_one_above(scale)
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.0.lock().expect("no thread panics")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale(n: u64, k: u64) -> Scale {
        Scale::Names { sizes: vec![n], values: vec![k] }
    }

    #[test]
    fn an_overrun_makes_only_larger_scales_suspect_and_bans_none() {
        let slices = Slices::new();
        slices.note_finished(&scale(1, 1), Duration::ZERO);
        slices.note_too_large(&scale(30, 5), SLICE);
        assert_eq!(slices.grant(&scale(29, 1_000_000)), Some(SLICE));
        assert_eq!(slices.grant(&scale(1_000_000, 4)), Some(SLICE));

        assert_eq!(slices.grant(&scale(31, 5)), Some(2 * SLICE));
        slices.history().retry_time = Duration::from_secs(3600);
        assert_eq!(slices.grant(&scale(31, 5)), None);

        slices.note_finished(&scale(40, 5), 2 * SLICE);
        assert_eq!(slices.grant(&scale(31, 5)), Some(4 * SLICE));
    }

    #[test]
    fn a_program_that_is_slow_on_everything_gets_longer_until_it_finishes() {
        let slices = Slices::new();
        slices.note_too_large(&scale(1, 1), slices.grant(&scale(1, 1)).unwrap());
        assert_eq!(slices.grant(&scale(2, 2)), Some(3 * FIRST_SLICE));
        slices.note_finished(&scale(2, 2), 2 * FIRST_SLICE);
        assert_eq!(slices.grant(&scale(3, 3)), Some(8 * FIRST_SLICE));
    }
}
