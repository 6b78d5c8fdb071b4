//! How much time each input gets from a program that may be too slow, such as a brute force.
//!
//! The program gets a *slice* of processor time for each input. If it overruns, every scale that is
//! at least as large in every variable becomes *suspect*. Suspect inputs are mostly skipped, but
//! one is still tried now and then, with a longer slice. If the program finishes it, no scale up to
//! that one is suspect any more.
//!
//! Size may also *excuse* a crash, but only until the program finishes an input that is as large.

use std::{
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use super::{
    Purpose,
    scale::{Frontier, Scale},
};
use crate::Error;

/// The usual slice. A brute force that needs more seldom reaches a much larger size with it.
pub(super) const SLICE: Duration = Duration::from_millis(200);
/// Until the program has finished an input, it may be slow on all of them. So its slice starts at
/// this, and triples with each overrun.
const FIRST_SLICE: Duration = Duration::from_secs(1);
/// The longest slice that this tripling gives.
const LONGEST_FIRST_SLICE: Duration = Duration::from_secs(9);
/// Suspect inputs are given one part in this many of the time.
const RETRY_SHARE: u32 = 6;
/// The reference's slice is at least this many times the time of the program under test on the same
/// input. So two solutions of similar speed are compared even at the limits.
const OVER_PROGRAM_TIME: u32 = 3;

/// Whether a program is to run on an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grant {
    Skip,
    /// With no slice, it has all of its own time limit.
    Run {
        slice: Option<Duration>,
    },
}

/// What one program has finished and overrun. It is shared by all threads.
pub(super) struct Slices(Mutex<History>);

struct History {
    started: Instant,
    /// The end of the search, if the slices are to keep to it.
    deadline: Option<Instant>,
    finished: Frontier,
    overran: Frontier,
    quickest: Option<Duration>,
    slowest: Duration,
    first_slice: Duration,
    /// How many suspect inputs have been tried, and the sum of their slices.
    retries: u32,
    retry_time: Duration,
    /// The failures that size has excused, each with the error that it would otherwise be.
    excused: Vec<(Scale, String)>,
}

impl Slices {
    pub fn new(deadline: Option<Instant>) -> Self {
        Self(Mutex::new(History {
            started: Instant::now(),
            deadline,
            finished: Frontier::default(),
            overran: Frontier::default(),
            quickest: None,
            slowest: Duration::ZERO,
            first_slice: FIRST_SLICE,
            retries: 0,
            retry_time: Duration::ZERO,
            excused: Vec::new(),
        }))
    }

    /// The time for one input. For the reference, `program_time` is what the program under test
    /// needed for that input. Otherwise it is zero.
    pub fn grant(&self, purpose: Purpose, scale: &Scale, program_time: Duration) -> Grant {
        let History { started, deadline, .. } = *self.history();
        let slice = match purpose {
            // These replay a failure, so they must be compared again.
            Purpose::Given | Purpose::Cached => None,
            // Somebody chose these, and they come only once. In a timed search they share the first
            // half of the time.
            Purpose::Sample | Purpose::Prepared | Purpose::Extreme => {
                deadline.map(|end| SLICE.max(left_until(started + (end - started) / 2) / 2))
            }
            Purpose::Generated => {
                let Some(slice) = self.slice_for(scale) else { return Grant::Skip };
                Some(slice)
            }
        };
        let slice = slice.map(|slice| slice.max(OVER_PROGRAM_TIME * program_time));
        Grant::Run { slice: slice.map(|slice| self.within_deadline(slice)) }
    }

    /// As [`Self::grant`], for an input on which the usual slice has proved too short.
    pub fn grant_longer(&self, scale: &Scale, program_time: Duration) -> Grant {
        let slice = self.within_deadline(OVER_PROGRAM_TIME * program_time);
        if slice <= SLICE || self.history().overran.has_one_below(scale) {
            return Grant::Skip;
        }
        Grant::Run { slice: Some(slice) }
    }

    /// Shortens a slice so that it ends with the search, but not below the usual one.
    fn within_deadline(&self, slice: Duration) -> Duration {
        self.history().deadline.map_or(slice, |end| slice.min(SLICE.max(left_until(end))))
    }

    /// The slice for a generated input of this scale, or `None` if the input is to be skipped.
    fn slice_for(&self, scale: &Scale) -> Option<Duration> {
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

    /// Whether the size of an input can excuse a crash on it: the program has finished some
    /// inputs, and none as large.
    pub fn is_beyond_reach(&self, scale: &Scale) -> bool {
        let history = self.history();
        *scale != Scale::Unknown
            && history.quickest.is_some()
            && !history.finished.has_one_above(scale)
    }

    /// Records a failure that the input's size excuses for now. `error` describes it.
    pub fn excuse(&self, scale: &Scale, error: String) {
        let excused = &mut self.history().excused;
        // If a smaller input is on the list, its excuse ends no later than this one would.
        if !excused.iter().any(|(earlier, _)| scale.covers(earlier)) {
            excused.push((scale.clone(), error));
        }
    }

    pub fn first_excused(&self) -> Option<String> {
        self.history().excused.first().map(|(_, error)| error.clone())
    }

    /// Gives the error of an excused failure after all, if the program has since finished an input
    /// that is at least as large.
    pub fn recheck_excuses(&self) -> Result<(), Error> {
        let history = self.history();
        match history.excused.iter().find(|(scale, _)| history.finished.has_one_above(scale)) {
            Some((_, error)) => Err(Error::Broken(error.clone())),
            None => Ok(()),
        }
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.0.lock().expect("no thread panics")
    }
}

fn left_until(end: Instant) -> Duration {
    end.saturating_duration_since(Instant::now())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale(n: u64, k: u64) -> Scale {
        Scale::Names { sizes: vec![n], values: vec![k] }
    }

    #[test]
    fn an_overrun_makes_only_larger_scales_suspect_and_bans_none() {
        let slices = Slices::new(None);
        slices.note_finished(&scale(1, 1), Duration::ZERO);
        slices.note_too_large(&scale(30, 5), SLICE);
        assert_eq!(slices.slice_for(&scale(29, 1_000_000)), Some(SLICE));
        assert_eq!(slices.slice_for(&scale(1_000_000, 4)), Some(SLICE));

        assert_eq!(slices.slice_for(&scale(31, 5)), Some(2 * SLICE));
        slices.history().retry_time = Duration::from_secs(3600);
        assert_eq!(slices.slice_for(&scale(31, 5)), None);

        slices.note_finished(&scale(40, 5), 2 * SLICE);
        assert_eq!(slices.slice_for(&scale(31, 5)), Some(4 * SLICE));
    }

    #[test]
    fn a_reference_as_quick_as_the_program_gets_the_time_to_finish_and_a_slow_one_is_still_skipped()
    {
        let slices = Slices::new(None);
        slices.note_finished(&scale(1, 1), Duration::ZERO);
        let grant = || slices.grant(Purpose::Generated, &scale(1000, 5), 5 * SLICE);
        assert_eq!(grant(), Grant::Run { slice: Some(15 * SLICE) });

        slices.note_too_large(&scale(30, 5), SLICE);
        slices.history().retry_time = Duration::from_secs(3600);
        assert_eq!(grant(), Grant::Skip);
    }

    #[test]
    fn any_excuse_ends_once_an_input_as_large_is_finished() {
        let slices = Slices::new(None);
        slices.excuse(&scale(1000, 5), "the first".into());
        slices.excuse(&scale(30, 5), "the second".into());
        slices.note_finished(&scale(29, 5), Duration::ZERO);
        assert!(slices.recheck_excuses().is_ok());
        slices.note_finished(&scale(30, 5), Duration::ZERO);
        assert_eq!(slices.recheck_excuses().unwrap_err().to_string(), "the second");
    }

    #[test]
    fn a_program_that_is_slow_on_everything_gets_longer_until_it_finishes() {
        let slices = Slices::new(None);
        slices.note_too_large(&scale(1, 1), slices.slice_for(&scale(1, 1)).unwrap());
        assert_eq!(slices.slice_for(&scale(2, 2)), Some(3 * FIRST_SLICE));
        slices.note_finished(&scale(2, 2), 2 * FIRST_SLICE);
        assert_eq!(slices.slice_for(&scale(3, 3)), Some(8 * FIRST_SLICE));
    }
}
