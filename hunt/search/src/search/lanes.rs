//! Shares out a timed search's time between cases of each cost, and the sanitizers.
//!
//! A *lane* is a queue of cases with a fixed share of the time. A case waits in the lane that its
//! [`Scale`] predicts: the cheapest lane whose limit on cost a scale at least as large has met.
//! [`Lane::Middle`] and [`Lane::Large`] also try scales a little larger than those, until one costs
//! too much. So the inputs grow towards the largest that both programs can finish, where many
//! mistakes first show.

use std::time::Duration;

use super::{
    scale::{Frontier, Scale},
    slices::SLICE,
};

/// For each lane before [`Lane::Limits`], the most processor time that the program and the reference
/// together need for one of its cases. One case of a lane costs as much as dozens of the lane before,
/// so they could not share a queue.
const MOST_COSTS: [Duration; 3] =
    [Duration::from_micros(500), Duration::from_millis(16), SLICE.saturating_mul(2)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lane {
    Cheap,
    Middle,
    Large,
    /// Cases that are far larger than any that has run, or that a program cannot finish.
    Limits,
    Sanitizers,
}

impl Lane {
    pub const ALL: [Self; 5] =
        [Self::Cheap, Self::Middle, Self::Large, Self::Limits, Self::Sanitizers];

    /// The lane's share of the time, in percent.
    fn share(self) -> u32 {
        match self {
            Self::Cheap => 50,
            Self::Middle | Self::Sanitizers => 10,
            Self::Large | Self::Limits => 15,
        }
    }

    /// The lane's share of that many threads, rounded up.
    pub fn threads_of(self, threads: usize) -> usize {
        threads.saturating_mul(self.share() as usize).div_ceil(100)
    }
}

/// What is known of the scales on either side of one of the [`MOST_COSTS`].
#[derive(Default)]
struct Border {
    /// The largest scales that cost no more.
    within: Frontier,
    /// The smallest scales that cost more.
    beyond: Frontier,
}

#[derive(Default)]
pub(super) struct Lanes {
    borders: [Border; MOST_COSTS.len()],
    cheapest: Option<Duration>,
    /// The wall-clock time that each lane has had, added up over all threads.
    spent: [Duration; Lane::ALL.len()],
}

impl Lanes {
    pub fn lane_for(&self, scale: &Scale) -> Lane {
        for (lane, border) in Lane::ALL.into_iter().zip(&self.borders) {
            if border.within.has_one_above(scale) {
                return lane;
            }
            if lane != Lane::Cheap
                && border.within.has_one_near(scale)
                && !border.beyond.has_one_below(scale)
            {
                return lane;
            }
        }
        Lane::Limits
    }

    /// The lanes, with the one that is furthest behind its share first.
    pub fn by_need(&self) -> [Lane; Lane::ALL.len()] {
        let seconds = self.spent.map(|spent| spent.as_secs_f32());
        let used = |lane: Lane| seconds[lane as usize] / lane.share() as f32;
        let mut lanes = Lane::ALL;
        lanes.sort_by(|&one, &other| used(one).total_cmp(&used(other)));
        lanes
    }

    /// Records the processor time of a case, and returns the lane that this `cost` belongs to. The
    /// cost is `None` if a program did not finish the case.
    pub fn learn(&mut self, scale: &Scale, cost: Option<Duration>) -> Lane {
        let mut proved = Lane::Limits;
        if let Some(cost) = cost {
            let cheapest = self.cheapest.map_or(cost, |cheapest| cheapest.min(cost));
            self.cheapest = Some(cheapest);
            // A program may be slow on every input, as when it first fills a table. So a case that
            // costs little more than the cheapest one counts as cheap.
            let exceeded = MOST_COSTS.iter().filter(|&&most| cost > most.max(4 * cheapest));
            proved = Lane::ALL[exceeded.count()];
        }
        for (lane, border) in Lane::ALL.into_iter().zip(&mut self.borders) {
            if proved <= lane {
                border.within.raise(scale);
                border.beyond.remove_those_below(scale);
            } else {
                border.beyond.lower(scale);
                border.within.remove_those_above(scale);
            }
        }
        proved
    }

    pub fn charge(&mut self, lane: Lane, time: Duration) {
        self.spent[lane as usize] += time;
    }

    /// Charges the time of a case that waited in the lane `predicted`, and belongs in `proved`.
    ///
    /// If either lane is the cheap one, `proved` pays. Otherwise `predicted` does, or nothing would
    /// limit the new scales that it tries. But it pays at most the cost of one large case, so that
    /// one run into a time limit does not use up its share. [`Lane::Limits`] pays the rest.
    pub fn charge_case(&mut self, predicted: Lane, proved: Lane, time: Duration) {
        if predicted == Lane::Cheap || proved == Lane::Cheap {
            self.charge(proved, time);
            return;
        }
        let own_part = time.min(MOST_COSTS[Lane::Large as usize]);
        self.charge(predicted, own_part);
        self.charge(Lane::Limits, time - own_part);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHEAP: Option<Duration> = Some(Duration::from_micros(50));
    const MIDDLE: Option<Duration> = Some(Duration::from_millis(5));
    const LARGE: Option<Duration> = Some(Duration::from_millis(100));

    fn scale(size: u64, value: u64) -> Scale {
        Scale::Names { sizes: vec![size], values: vec![value] }
    }

    #[test]
    fn a_new_scale_does_not_wait_behind_the_limits_unless_it_is_likely_to_be_costly() {
        let mut lanes = Lanes::default();
        lanes.learn(&scale(10, 30), CHEAP);
        lanes.learn(&scale(100_000, 2), None);
        assert_eq!(lanes.lane_for(&scale(5, 1_000_000_000)), Lane::Middle);
        assert_eq!(lanes.lane_for(&scale(20, 30)), Lane::Middle);
        assert_eq!(lanes.lane_for(&scale(100, 30)), Lane::Limits);

        lanes.learn(&scale(5, 1_000_000), None);
        assert_eq!(lanes.lane_for(&scale(5, 1_000_000_000)), Lane::Limits);
        assert_eq!(lanes.lane_for(&scale(5, 1000)), Lane::Middle);
    }

    #[test]
    fn sizes_grow_from_lane_to_lane_until_a_program_cannot_finish() {
        let mut lanes = Lanes::default();
        lanes.learn(&scale(10, 30), CHEAP);
        lanes.learn(&scale(5000, 2), None);
        lanes.learn(&scale(64, 30), MIDDLE);
        lanes.learn(&scale(256, 30), LARGE);
        assert_eq!(lanes.lane_for(&scale(128, 1_000_000_000)), Lane::Middle);
        assert_eq!(lanes.lane_for(&scale(1024, 1_000_000_000)), Lane::Large);

        lanes.learn(&scale(1024, 30), None);
        assert_eq!(lanes.lane_for(&scale(1024, 1_000_000_000)), Lane::Limits);
        assert_eq!(lanes.lane_for(&scale(512, 1_000_000_000)), Lane::Large);
    }

    #[test]
    fn a_scale_is_cheap_once_a_larger_one_was_and_until_a_smaller_one_is_not() {
        let mut lanes = Lanes::default();
        assert_eq!(lanes.learn(&scale(10, 1000), CHEAP), Lane::Cheap);
        assert_eq!(lanes.learn(&scale(1000, 10), MIDDLE), Lane::Middle);
        assert_eq!(lanes.lane_for(&scale(9, 500)), Lane::Cheap);
        assert_eq!(lanes.lane_for(&scale(500, 9)), Lane::Middle);
        assert_eq!(lanes.lane_for(&scale(9000, 11)), Lane::Limits);

        assert_eq!(lanes.learn(&scale(9, 500), None), Lane::Limits);
        assert_eq!(lanes.lane_for(&scale(9, 500)), Lane::Limits);
    }

    #[test]
    fn cheap_cases_get_half_of_the_time_however_long_the_others_take() {
        let mut lanes = Lanes::default();
        let mut wall_time = [0; 5];
        for _ in 0..20_000 {
            let lane = lanes.by_need()[0];
            let millis = [7, 10, 300, 900, 20][lane as usize];
            lanes.charge(lane, Duration::from_millis(millis));
            wall_time[lane as usize] += millis;
        }
        let percent = wall_time.map(|millis| (100 * millis).div_ceil(wall_time.iter().sum()));
        let due = [50, 10, 15, 15, 10];
        assert!(percent.iter().zip(due).all(|(&own, due)| own >= due), "{percent:?}");
    }

    #[test]
    fn a_time_limit_does_not_use_up_the_lane_that_tried_the_case() {
        let mut lanes = Lanes::default();
        lanes.charge(Lane::Cheap, Duration::from_secs(3));
        lanes.charge_case(Lane::Middle, Lane::Limits, Duration::from_secs(4));
        assert_eq!(lanes.by_need()[2..], [Lane::Middle, Lane::Cheap, Lane::Limits]);
    }
}
