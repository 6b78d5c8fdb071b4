//! Shares out a timed search's time between cheap cases, costly ones and the sanitizers.
//!
//! A *lane* is a queue of cases with a fixed share of the time. A case waits in the lane that its
//! [`Scale`] predicts, and its time is charged to the lane that its real cost puts it in. So a case
//! of a new scale that proves cheap takes nothing from the lane it waited in, and from then on all
//! smaller scales are predicted to be cheap.
//!
//! One input at the limits can use up the costly lane's share of a whole search. So a new scale
//! waits there only if its sizes are far beyond those that have run, or a smaller scale was costly.
//! Any other is tried in the middle lane.

use std::time::Duration;

use super::scale::{Frontier, Scale};

/// A case is cheap if the program and the reference together need no more processor time than this,
/// or no more than a few times what they needed for the cheapest case.
const CHEAP: Duration = Duration::from_micros(500);
/// The middle lane takes the cases that cost up to this many times as much. Without it, the inputs
/// at the limits would leave no time for those of middle size.
const MIDDLE_OVER_CHEAP: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lane {
    Cheap,
    /// Cases of a middling cost, and those of a new scale that is near to theirs.
    Middle,
    /// Cases that are large, or that the reference cannot finish.
    Costly,
    Sanitizers,
}

impl Lane {
    pub const ALL: [Self; 4] = [Self::Cheap, Self::Middle, Self::Costly, Self::Sanitizers];

    /// The lane's share of the time, in tenths.
    fn share(self) -> u32 {
        match self {
            Self::Cheap => 5,
            Self::Middle | Self::Costly => 2,
            Self::Sanitizers => 1,
        }
    }
}

#[derive(Default)]
pub(super) struct Lanes {
    /// The largest scales that have proved cheap.
    cheap: Frontier,
    /// The largest scales that have proved cheap enough for the middle lane.
    middle: Frontier,
    /// The smallest scales that have proved costly.
    costly: Frontier,
    cheapest: Option<Duration>,
    /// The wall-clock time that each lane has had in the finished rounds.
    spent: [Duration; Lane::ALL.len()],
    /// The time that each lane's cases have taken in this round, added up over all threads.
    in_this_round: [Duration; Lane::ALL.len()],
}

impl Lanes {
    pub fn lane_for(&self, scale: &Scale) -> Lane {
        if self.cheap.has_one_above(scale) {
            Lane::Cheap
        } else if self.middle.has_one_above(scale)
            || (self.middle.has_one_near(scale) && !self.costly.has_one_below(scale))
        {
            Lane::Middle
        } else {
            Lane::Costly
        }
    }

    /// The lanes, with the one that is furthest behind its share first.
    pub fn by_need(&self) -> [Lane; Lane::ALL.len()] {
        let mut lanes = Lane::ALL;
        lanes.sort_by_key(|&lane| self.spent[lane as usize] / lane.share());
        lanes
    }

    pub fn cheapest(&self) -> Duration {
        self.cheapest.unwrap_or_default()
    }

    /// Records the processor time of a case, and returns the lane that this `cost` belongs to. The
    /// cost is `None` if a program did not finish the case.
    pub fn learn(&mut self, scale: &Scale, cost: Option<Duration>) -> Lane {
        let mut lane = Lane::Costly;
        if let Some(cost) = cost {
            self.cheapest = Some(self.cheapest.map_or(cost, |cheapest| cheapest.min(cost)));
            let cheap = CHEAP.max(4 * self.cheapest());
            if cost <= cheap {
                lane = Lane::Cheap;
            } else if cost <= MIDDLE_OVER_CHEAP * cheap {
                lane = Lane::Middle;
            }
        }
        for (frontier_lane, frontier) in
            [(Lane::Cheap, &mut self.cheap), (Lane::Middle, &mut self.middle)]
        {
            if lane <= frontier_lane {
                frontier.raise(scale);
            } else {
                frontier.remove_those_above(scale);
            }
        }
        if lane == Lane::Costly {
            self.costly.lower(scale);
        } else {
            self.costly.remove_those_below(scale);
        }
        lane
    }

    pub fn charge(&mut self, lane: Lane, time: Duration) {
        self.in_this_round[lane as usize] += time;
    }

    /// Divides a round's wall-clock time among the lanes, in proportion to what each was charged in
    /// it. So the time for which a thread waited for a costly case is charged to that case's lane.
    pub fn end_round(&mut self, wall_time: Duration) {
        let charged = std::mem::take(&mut self.in_this_round);
        let total: Duration = charged.iter().sum();
        if total.is_zero() {
            return;
        }
        for (spent, charged) in self.spent.iter_mut().zip(charged) {
            *spent += wall_time.mul_f64(charged.div_duration_f64(total));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale(size: u64, value: u64) -> Scale {
        Scale::Names { sizes: vec![size], values: vec![value] }
    }

    #[test]
    fn a_new_scale_does_not_wait_behind_the_limits_unless_it_is_likely_to_be_costly() {
        let mut lanes = Lanes::default();
        lanes.learn(&scale(10, 30), Some(CHEAP / 10));
        lanes.learn(&scale(100_000, 2), None);
        assert_eq!(lanes.lane_for(&scale(5, 1_000_000_000)), Lane::Middle);
        assert_eq!(lanes.lane_for(&scale(20, 30)), Lane::Middle);
        assert_eq!(lanes.lane_for(&scale(100, 30)), Lane::Costly);

        lanes.learn(&scale(5, 1_000_000), None);
        assert_eq!(lanes.lane_for(&scale(5, 1_000_000_000)), Lane::Costly);
        assert_eq!(lanes.lane_for(&scale(5, 1000)), Lane::Middle);
    }

    #[test]
    fn a_scale_is_cheap_once_a_larger_one_was_and_until_a_smaller_one_is_not() {
        let mut lanes = Lanes::default();
        assert_eq!(lanes.learn(&scale(10, 1000), Some(CHEAP / 10)), Lane::Cheap);
        assert_eq!(lanes.learn(&scale(1000, 10), Some(CHEAP * 10)), Lane::Middle);
        assert_eq!(lanes.lane_for(&scale(9, 500)), Lane::Cheap);
        assert_eq!(lanes.lane_for(&scale(500, 9)), Lane::Middle);
        assert_eq!(lanes.lane_for(&scale(3000, 11)), Lane::Costly);

        assert_eq!(lanes.learn(&scale(9, 500), None), Lane::Costly);
        assert_eq!(lanes.lane_for(&scale(9, 500)), Lane::Costly);
    }

    #[test]
    fn cheap_cases_get_half_of_the_time_however_long_the_others_take() {
        let mut lanes = Lanes::default();
        let mut wall_time = [0; 4];
        for _ in 0..2000 {
            let lane = lanes.by_need()[0];
            let millis = if lane == Lane::Cheap { 50 } else { 900 };
            lanes.charge(lane, Duration::from_millis(millis));
            lanes.end_round(Duration::from_millis(millis));
            wall_time[lane as usize] += millis;
        }
        let percent = wall_time.map(|millis| (100 * millis).div_ceil(wall_time.iter().sum()));
        assert!(percent.iter().zip([50, 20, 20, 10]).all(|(&own, due)| own >= due), "{percent:?}");
    }
}
