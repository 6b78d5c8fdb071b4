//! Decides which cases run next, and when the search is over.
//!
//! The cases run in rounds, and the first round has the required ones. A search for a set number of
//! cases then follows the plan's order. In a timed search each round takes its cases from one of
//! the [`Lanes`], and a generated case whose lane is full is dropped.

use std::{
    collections::VecDeque,
    iter,
    time::{Duration, Instant},
};

use super::{
    CasePlan, Cases, Purpose, Scale, Step,
    lanes::{Lane, Lanes},
};
use crate::run::Sanitizers;

/// A timed round starts cases for this long, or for longer if the cheapest case is slow. Each round
/// ends with a wait for its last case.
const ROUND: Duration = Duration::from_millis(50);
/// In a search for a set number of cases, a round has a quarter as many cases as have run so far,
/// within these bounds.
const LEAST_IN_ROUND: u64 = 16;
const MOST_IN_ROUND: u64 = 1024;
/// The most generated cases that wait in one lane. It also bounds how many are drawn in one search
/// for a cheap case.
const MOST_WAITING: usize = 256;
/// The sanitizers' queue is kept short, so that a case which they must see does not wait for long.
const MOST_FOR_SANITIZERS: usize = 16;
/// A draw is fruitless if it gives a repeated or an illegal input. The inputs have run out after
/// this many fruitless draws in a row, provided that one of the next two limits is reached too.
const LEAST_FRUITLESS_DRAWS: u64 = 200;
/// The time since the last new input.
const FRUITLESS_TIME: Duration = Duration::from_secs(2);
/// The fruitless draws in a row, for each different input that has run.
const FRUITLESS_DRAWS_PER_INPUT: u64 = 100;

/// A batch of cases from one lane, which run in parallel.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub lane: Lane,
    started: Instant,
    /// The time after which the round starts no more cases. With `None` it runs exactly the cases
    /// that are in the lane's queue.
    end: Option<Instant>,
    /// Whether it runs even if the time is up.
    is_required: bool,
}

pub(super) struct Schedule<'a, P: Cases> {
    pub plan: CasePlan<'a, P>,
    pub lanes: Lanes,
    /// How many generated cases were dropped because their lane was full.
    pub dropped: u64,
    queues: [VecDeque<Step<P::Source>>; Lane::ALL.len()],
    deadline: Option<Instant>,
    /// How many different generated cases are wanted.
    wanted: Option<u64>,
    /// Whether time alone ends the search. Only then are cases sorted into lanes by cost.
    is_timed: bool,
    /// How many different generated cases have run.
    generated: u64,
    fruitless_draws: u64,
    last_new: Instant,
}

impl<'a, P: Cases> Schedule<'a, P> {
    pub fn new(plan: CasePlan<'a, P>, deadline: Option<Instant>, wanted: Option<u64>) -> Self {
        Self {
            plan,
            lanes: Lanes::default(),
            dropped: 0,
            queues: Default::default(),
            deadline,
            wanted,
            is_timed: deadline.is_some() && wanted.is_none(),
            generated: 0,
            fruitless_draws: 0,
            last_new: Instant::now(),
        }
    }

    /// Starts the next round, or returns `None` once the search is over.
    pub fn next_round(&mut self, sanitizers: Sanitizers) -> Option<Round> {
        let started = Instant::now();
        let mut round = Round { lane: Lane::Cheap, started, end: None, is_required: true };
        let required: VecDeque<_> = iter::from_fn(|| self.plan.next_required()).collect();
        if !required.is_empty() {
            *self.queue(Lane::Cheap) = required;
            return Some(round);
        }
        if self.is_late() || sanitizers == Sanitizers::None {
            let has_sanitizers = sanitizers != Sanitizers::None;
            self.queue(Lane::Sanitizers)
                .retain(|step| has_sanitizers && step.purpose.is_required());
        }
        round.is_required = self.is_late();
        let lane = if round.is_required {
            None
        } else if self.is_timed {
            round.end = Some(started + ROUND.max(8 * self.lanes.cheapest()));
            self.neediest_lane(sanitizers)
        } else {
            self.next_in_order()
        };
        round.lane = lane.unwrap_or(Lane::Sanitizers);
        (!self.queue(round.lane).is_empty()).then_some(round)
    }

    /// The next case of the round, unless that is over.
    pub fn next_step(&mut self, round: &Round) -> Option<Step<P::Source>> {
        if !round.is_required && self.is_late() {
            return None;
        }
        if let Some(end) = round.end {
            if Instant::now() >= end {
                return None;
            }
            if round.lane == Lane::Cheap {
                self.queue_until_cheap();
            }
        }
        self.queue(round.lane).pop_front()
    }

    pub fn end_round(&mut self, round: &Round) {
        self.lanes.end_round(round.started.elapsed());
    }

    /// The lane that a case of this scale must wait in, if it is too costly for the round's lane.
    pub fn other_lane_for(&self, scale: &Scale, round: &Round) -> Option<Lane> {
        Some(self.lanes.lane_for(scale)).filter(|&lane| round.end.is_some() && lane > round.lane)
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
        if step.needs_sanitizers || has_room {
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

    /// Whether a case that is not a generated one has yet to run.
    pub fn has_known_cases_left(&self) -> bool {
        let mut waiting = self.queues[..Lane::Sanitizers as usize].iter().flatten();
        self.plan.known_cases() > 0 || waiting.any(|step| step.purpose != Purpose::Generated)
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn queue(&mut self, lane: Lane) -> &mut VecDeque<Step<P::Source>> {
        &mut self.queues[lane as usize]
    }

    /// The lane that is furthest behind its share, of those that have a case ready.
    fn neediest_lane(&mut self, sanitizers: Sanitizers) -> Option<Lane> {
        self.lanes
            .by_need()
            .into_iter()
            .find(|&lane| {
                if lane == Lane::Cheap {
                    self.queue_until_cheap();
                }
                !self.queue(lane).is_empty()
                    && (lane != Lane::Sanitizers || sanitizers == Sanitizers::Ready)
            })
            // The search for a cheap case may have filled a lane that was passed over.
            .or_else(|| Lane::ALL.into_iter().find(|&lane| !self.queue(lane).is_empty()))
    }

    /// Draws cases until a cheap one waits. The other lanes are filled along the way.
    fn queue_until_cheap(&mut self) {
        for _ in 0..MOST_WAITING {
            if !self.queue(Lane::Cheap).is_empty() {
                return;
            }
            let Some(step) = self.plan.next(!self.has_run_out()) else { return };
            let lane = self.lanes.lane_for(&step.scale);
            self.put_off(step, lane);
        }
    }

    /// Queues the plan's next cases. They are all drawn before any runs, so that they depend on the
    /// earlier rounds alone, and not on which thread is faster.
    fn next_in_order(&mut self) -> Option<Lane> {
        if self.queue(Lane::Sanitizers).len() >= MOST_FOR_SANITIZERS {
            return Some(Lane::Sanitizers);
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
        (!self.queue(Lane::Cheap).is_empty()).then_some(Lane::Cheap)
    }
}
