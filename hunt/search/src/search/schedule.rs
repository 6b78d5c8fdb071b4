//! Decides which cases run next, and when the search is over.
//!
//! The cases run in rounds, and the first round has the required ones. A search for a set number of
//! cases then follows the plan's order. So do the first cases of a timed search, its *opening*, so
//! that an early failure is the same on every run. After the opening, each free thread takes a case
//! from whichever of the [`Lanes`] is furthest behind its share. A generated case whose lane is
//! full is dropped.

use std::{
    collections::VecDeque,
    iter, mem,
    time::{Duration, Instant},
};

use super::{
    CasePlan, Cases, Purpose, Scale, Step,
    lanes::{Lane, Lanes},
};
use crate::run::Sanitizers;

/// In a search for a set number of cases, a round has a quarter as many cases as have run so far,
/// within these bounds.
const LEAST_IN_ROUND: u64 = 16;
const MOST_IN_ROUND: u64 = 1024;
/// The most generated cases that wait in one lane. It also bounds the opening, and how many cases
/// are drawn in one search for a cheap one.
const MOST_WAITING: usize = 256;
/// The sanitizers' queue is kept short, so that a case which they must see does not wait for long.
const MOST_FOR_SANITIZERS: usize = 16;
/// How often the lane of each waiting case is predicted anew, from the costs measured so far.
const SORTING_PERIOD: Duration = Duration::from_millis(100);
/// A draw is fruitless if it gives a repeated or an illegal input. The inputs have run out after
/// this many fruitless draws in a row, provided that one of the next two limits is reached too.
const LEAST_FRUITLESS_DRAWS: u64 = 200;
/// The time since the last new input.
const FRUITLESS_TIME: Duration = Duration::from_secs(2);
/// The fruitless draws in a row, for each different input that has run.
const FRUITLESS_DRAWS_PER_INPUT: u64 = 100;

/// Cases that run in parallel. A round ends with a wait for its last case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    /// The cases in this lane's queue, even if the time is up.
    Required(Lane),
    /// The cases in this lane's queue, for as long as there is time.
    Queued(Lane),
    /// The first cases of a timed search, in the plan's order. It ends before the first case at the
    /// limits, or once a case has proved too costly for [`Lane::Middle`].
    Opening,
    /// The rest of a timed search. Its results come in no order, so a slow case holds up no other.
    Shared,
}

/// A step that is to run now. Its run is called a *turn*.
pub(super) struct ScheduledStep<S> {
    pub step: Step<S>,
    /// The lane that it waited in, in a [`Round::Shared`].
    pub lane: Option<Lane>,
}

pub(super) struct Schedule<'a, P: Cases> {
    pub plan: CasePlan<'a, P>,
    lanes: Lanes,
    /// How many generated cases were dropped because their lane was full.
    pub dropped: u64,
    queues: [VecDeque<Step<P::Source>>; Lane::ALL.len()],
    deadline: Option<Instant>,
    /// How many different generated cases are wanted.
    wanted: Option<u64>,
    /// Whether time alone ends the search. Only then are cases sorted into lanes by cost.
    is_timed: bool,
    /// How many more cases the opening may take.
    left_in_opening: usize,
    /// How many cases of [`Lane::Limits`] are running.
    running_at_limits: usize,
    threads: usize,
    /// When [`Self::sort_anew`] last ran.
    last_sorted: Instant,
    /// Whether [`Self::queue_until_cheap`] has found no cheap case since `last_sorted`. To draw
    /// again at once would waste time.
    lacks_cheap_cases: bool,
    /// How many different generated cases have run.
    generated: u64,
    fruitless_draws: u64,
    last_new: Instant,
}

impl<'a, P: Cases> Schedule<'a, P> {
    pub fn new(
        plan: CasePlan<'a, P>,
        deadline: Option<Instant>,
        wanted: Option<u64>,
        threads: usize,
    ) -> Self {
        Self {
            plan,
            lanes: Lanes::default(),
            dropped: 0,
            queues: Default::default(),
            deadline,
            wanted,
            is_timed: deadline.is_some() && wanted.is_none(),
            left_in_opening: MOST_WAITING,
            running_at_limits: 0,
            threads,
            last_sorted: Instant::now(),
            lacks_cheap_cases: false,
            generated: 0,
            fruitless_draws: 0,
            last_new: Instant::now(),
        }
    }

    /// Starts the next round, or returns `None` once the search is over.
    pub fn next_round(&mut self, sanitizers: Sanitizers) -> Option<Round> {
        let required: VecDeque<_> = iter::from_fn(|| self.plan.next_required()).collect();
        if !required.is_empty() {
            *self.queue(Lane::Cheap) = required;
            return Some(Round::Required(Lane::Cheap));
        }
        if sanitizers == Sanitizers::None {
            self.queue(Lane::Sanitizers).clear();
        }
        if self.is_late() {
            let queue = self.queue(Lane::Sanitizers);
            queue.retain(|step| step.purpose.is_required());
            return (!queue.is_empty()).then_some(Round::Required(Lane::Sanitizers));
        }
        if !self.is_timed {
            let lane = self.next_in_order();
            return (!self.queue(lane).is_empty()).then_some(Round::Queued(lane));
        }
        if self.left_in_opening > 0 {
            return Some(Round::Opening);
        }
        self.neediest_lane(sanitizers).map(|_| Round::Shared)
    }

    /// The next case of the round, unless that is over.
    pub fn next_turn(
        &mut self,
        round: Round,
        sanitizers: Sanitizers,
    ) -> Option<ScheduledStep<P::Source>> {
        let step = match round {
            Round::Required(lane) => self.queue(lane).pop_front(),
            _ if self.is_late() => None,
            Round::Queued(lane) => self.queue(lane).pop_front(),
            Round::Opening => self.next_of_opening(),
            Round::Shared => return self.next_of_lanes(sanitizers),
        };
        Some(ScheduledStep { step: step?, lane: None })
    }

    pub fn lane_for(&self, scale: &Scale) -> Lane {
        self.lanes.lane_for(scale)
    }

    /// Records that a turn from this lane is over, whatever came of it.
    pub fn end_turn(&mut self, waited_in: Option<Lane>) {
        self.running_at_limits -= usize::from(waited_in == Some(Lane::Limits));
    }

    pub fn charge(&mut self, lane: Lane, time: Duration) {
        self.lanes.charge(lane, time);
    }

    /// Records what a case has cost: the processor time of its programs if each finished, and the
    /// wall-clock time of its turn.
    pub fn note_cost(
        &mut self,
        turn: &ScheduledStep<P::Source>,
        cost: Option<Duration>,
        time: Duration,
    ) {
        let proved = self.lanes.learn(&turn.step.scale, cost);
        self.lanes.charge_case(turn.lane.unwrap_or(proved), proved, time);
        if proved >= Lane::Large {
            self.left_in_opening = 0;
        }
    }

    /// Queues a case in a lane. A generated case is dropped if the lane is full.
    pub fn put_off(&mut self, step: Step<P::Source>, lane: Lane) {
        if step.purpose != Purpose::Generated || self.queue(lane).len() < MOST_WAITING {
            self.queue(lane).push_back(step);
        } else {
            self.dropped += 1;
        }
    }

    /// Records that a new case has run, and may queue it for the sanitizer build. `number` is its
    /// number in the report.
    pub fn note_new(&mut self, step: &Step<P::Source>, number: u64) {
        self.generated += u64::from(step.purpose == Purpose::Generated);
        self.fruitless_draws = 0;
        self.last_new = Instant::now();

        // An untimed search has no share of time for the sanitizers, so they get the cases whose
        // number is a square: ever fewer as it goes on.
        let has_room = if self.is_timed {
            self.queue(Lane::Sanitizers).len() < MOST_FOR_SANITIZERS
        } else {
            number.isqrt().pow(2) == number
        };
        if step.needs_sanitizers() || has_room {
            self.queue(Lane::Sanitizers)
                .push_back(Step { sanitizer_rerun_of: Some(number), ..step.clone() });
        }
    }

    /// Records a generated case that was a repeat, or was left out as illegal.
    pub fn note_fruitless(&mut self) {
        self.fruitless_draws += 1;
    }

    /// Whether drawing on is unlikely to give a new input.
    pub fn has_run_out(&self) -> bool {
        self.fruitless_draws >= LEAST_FRUITLESS_DRAWS
            && (self.fruitless_draws >= FRUITLESS_DRAWS_PER_INPUT * self.generated
                || self.last_new.elapsed() >= FRUITLESS_TIME)
    }

    /// Whether all that was asked for has run.
    pub fn is_complete(&self) -> bool {
        let has_enough = self.wanted.is_none_or(|wanted| self.generated >= wanted);
        (has_enough || self.has_run_out()) && !self.has_known_cases_left()
    }

    /// Whether a case that is not a generated one has yet to run.
    fn has_known_cases_left(&self) -> bool {
        let mut waiting = self.queues[..Lane::Sanitizers as usize].iter().flatten();
        self.plan.known_cases() > 0 || waiting.any(|step| step.purpose != Purpose::Generated)
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn queue(&mut self, lane: Lane) -> &mut VecDeque<Step<P::Source>> {
        &mut self.queues[lane as usize]
    }

    fn queue_by_scale(&mut self, step: Step<P::Source>) {
        let lane = self.lane_for(&step.scale);
        self.put_off(step, lane);
    }

    fn next_of_opening(&mut self) -> Option<Step<P::Source>> {
        self.left_in_opening = self.left_in_opening.checked_sub(1)?;
        match self.plan.next(!self.has_run_out()) {
            Some(step) if !step.is_at_limits => return Some(step),
            Some(step) => self.queue_by_scale(step),
            None => {}
        }
        self.left_in_opening = 0;
        None
    }

    fn next_of_lanes(&mut self, sanitizers: Sanitizers) -> Option<ScheduledStep<P::Source>> {
        if self.last_sorted.elapsed() >= SORTING_PERIOD {
            self.sort_anew();
        }
        let lane = self.neediest_lane(sanitizers)?;
        let step = self.queue(lane).pop_front()?;
        self.running_at_limits += usize::from(lane == Lane::Limits);
        Some(ScheduledStep { step, lane: Some(lane) })
    }

    /// Moves each waiting case to the lane that is now predicted for it. Those at the limits stay
    /// ahead of the others, since there may be time for only a few.
    fn sort_anew(&mut self) {
        let queues = &mut self.queues[Lane::Middle as usize..Lane::Sanitizers as usize];
        let mut waiting: Vec<_> = queues.iter_mut().flat_map(mem::take).collect();
        waiting.sort_by_key(|step| !step.is_at_limits);
        for step in waiting {
            self.queue_by_scale(step);
        }
        self.last_sorted = Instant::now();
        self.lacks_cheap_cases = false;
    }

    /// The lane that is furthest behind its share, of those that have a case ready.
    fn neediest_lane(&mut self, sanitizers: Sanitizers) -> Option<Lane> {
        if sanitizers == Sanitizers::None {
            self.queue(Lane::Sanitizers).clear();
        }
        for lane in self.lanes.by_need() {
            if lane == Lane::Cheap && !self.lacks_cheap_cases {
                self.queue_until_cheap();
                self.lacks_cheap_cases = self.queue(Lane::Cheap).is_empty();
            }
            let is_held_back = match lane {
                // A lane is charged only when a case ends, so otherwise every thread would start one
                // of these, and they may take seconds each.
                Lane::Limits => self.running_at_limits >= lane.threads_of(self.threads),
                Lane::Sanitizers => sanitizers != Sanitizers::Ready,
                Lane::Cheap | Lane::Middle | Lane::Large => false,
            };
            if !is_held_back && !self.queue(lane).is_empty() {
                return Some(lane);
            }
        }
        // No lane has a case ready, so take any, even one that was held back.
        self.queue_until_cheap();
        Lane::ALL.into_iter().find(|&lane| !self.queue(lane).is_empty())
    }

    /// Draws cases until a cheap one waits. The other lanes are filled along the way.
    fn queue_until_cheap(&mut self) {
        for _ in 0..MOST_WAITING {
            if !self.queue(Lane::Cheap).is_empty() {
                return;
            }
            let Some(step) = self.plan.next(!self.has_run_out()) else { return };
            self.queue_by_scale(step);
        }
    }

    /// Queues the plan's next cases, and returns the lane to run. They are all drawn before any runs,
    /// so that they depend on the earlier rounds alone, and not on which thread is faster.
    fn next_in_order(&mut self) -> Lane {
        if self.queue(Lane::Sanitizers).len() >= MOST_FOR_SANITIZERS {
            return Lane::Sanitizers;
        }
        let mut missing = self.wanted.map_or(u64::MAX, |wanted| wanted - self.generated);
        if self.has_run_out() {
            missing = 0;
        }
        for _ in 0..(self.generated / 4).clamp(LEAST_IN_ROUND, MOST_IN_ROUND) {
            let Some(step) = self.plan.next(missing > 0) else { break };
            missing -= u64::from(step.purpose == Purpose::Generated);
            self.queue(Lane::Cheap).push_back(step);
        }
        if self.queue(Lane::Cheap).is_empty() { Lane::Sanitizers } else { Lane::Cheap }
    }
}
