//! The one stream of cases, under `hunt`, `check` and `export`.
//!
//! It makes an [attempt](super::attempt) at each case that the [`Schedule`] asks for, in which the
//! caller *visits* the case: it runs a program on it, validates it, or writes it out. What came of
//! the case goes back to the schedule.

use std::{
    iter,
    ops::ControlFlow::{self, Continue},
    sync::{Mutex, atomic::AtomicU64},
    time::{Duration, Instant},
};

use super::{
    CasePlan, Judging, Measure, Pool, Purpose, Scale, Step,
    attempt::{Attempt, Attempts, Offer, Visit},
    lanes::Lane,
    pool::Delivery,
    schedule::{Round, Schedule, ScheduledStep},
    seen::Seen,
    slices::Slices,
};
use crate::{
    Error,
    program::Program,
    run::{Sanitizers, Stop},
};

pub(crate) struct Stream<'a, P> {
    pub problem: &'a P,
    pub pool: Pool<'a>,
    /// The time after which no more cases start, except for the required ones.
    pub time: Option<Duration>,
    /// How many different generated cases are wanted.
    pub cases: Option<u64>,
    /// The program, if cases are to come a second time for its sanitizer build.
    pub sanitized: Option<&'a Program>,
}

/// A case that has been visited, with the visit's `value`.
pub(crate) struct Visited<P: Judging, T> {
    pub step: Step<P::Source>,
    /// The case's number, counted from 1 over the different cases.
    pub number: u64,
    pub measure: Measure,
    /// A short name for the right answer, the same for equal answers.
    pub answer: Option<String>,
    pub value: T,
}

/// What became of the cases that were not handed over, and how the stream ended.
#[derive(Default)]
pub(crate) struct StreamSummary {
    /// How many known cases the plan has, less those that were repeats or were left out.
    pub known_cases: u64,
    /// How many generated cases were repeats.
    pub repeats: u64,
    /// How many generated cases were left out as illegal.
    pub left_out: u64,
    /// How many generated cases were dropped because their lane was full.
    pub put_off: u64,
    /// How many cases had an answer that rests on undefined behaviour, which their size does not
    /// excuse: the reference had finished a larger input.
    pub undecided: u64,
    /// Whether it ended because no new input turned up.
    pub has_run_out: bool,
    /// Whether all that was asked for has run.
    pub is_complete: bool,
    /// The first crash of the reference on an input larger than any that it finished.
    excused_crash: Option<String>,
}

impl StreamSummary {
    pub fn crash_note(&self) -> Option<String> {
        let crash = self.excused_crash.as_ref()?;
        let (first_lines, _) = crash.split_once("\nThe input").unwrap_or((crash, ""));
        Some(format!(
            "inputs on which the reference crashed were larger than any that it finished, and were \
             taken to be too large for it. On the first, {first_lines}"
        ))
    }
}

impl<'a, P: Judging> Stream<'a, P> {
    /// Calls `visit` on each case, on many threads, and `take` on one result after the other. They
    /// come in the plan's order, except after the opening of a timed search.
    pub fn run<T: Send>(
        &self,
        plan: CasePlan<'a, P>,
        visit: impl Fn(Offer<P>, &Stop) -> Result<Visit<T>, Error> + Sync,
        mut take: impl FnMut(Visited<P, T>) -> ControlFlow<()> + Send,
    ) -> Result<StreamSummary, Error> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let wanted = if plan.generated.is_some() { self.cases } else { Some(0) };
        let mut counts = StreamCounts { known: plan.known_cases(), ..StreamCounts::default() };
        let shared_schedule = Mutex::new(Schedule::new(plan, deadline, wanted, self.pool.jobs));
        let schedule = || shared_schedule.lock().expect("no thread panics");
        let sanitizers = || self.sanitized.map_or(Sanitizers::None, |program| program.sanitizers());
        let attempts = Attempts {
            problem: self.problem,
            slices: Slices::new(deadline),
            undecided: AtomicU64::default(),
        };
        let seen = Seen::default();
        let mut ending = Continue(());

        while ending.is_continue() && !(self.pool.interrupt)() {
            let Some(round) = schedule().next_round(sanitizers()) else { break };
            let delivery =
                if round == Round::Shared { Delivery::AsFinished } else { Delivery::InOrder };
            let turns = iter::from_fn(|| schedule().next_turn(round, sanitizers()));
            let turns = turns.map(|turn| (turn, seen.ticket(delivery)));
            let work = |(mut turn, ticket): (ScheduledStep<_>, _), stop: &Stop| {
                let started = Instant::now();
                let lane_for = |scale: &Scale| schedule().lane_for(scale);
                let attempt = attempts.attempt(&mut turn, ticket, lane_for, &visit, stop)?;
                Ok((turn, attempt, started.elapsed()))
            };
            ending = self.pool.run(delivery, turns, work, |(turn, attempt, wall_time)| {
                let visited = counts.learn(&mut schedule(), turn, attempt, wall_time);
                visited.map_or(Continue(()), &mut take)
            })?;
        }
        if ending.is_continue() {
            attempts.slices.recheck_excuses()?;
        }

        let schedule = schedule();
        Ok(StreamSummary {
            known_cases: counts.known,
            repeats: counts.repeats,
            left_out: counts.left_out,
            put_off: schedule.dropped,
            undecided: attempts.undecided.into_inner(),
            has_run_out: schedule.has_run_out(),
            is_complete: schedule.is_complete(),
            excused_crash: attempts.slices.first_excused(),
        })
    }
}

#[derive(Default)]
struct StreamCounts {
    different: u64,
    repeats: u64,
    left_out: u64,
    known: u64,
}

impl StreamCounts {
    /// Counts a turn that took `wall_time`, and tells the schedule what became of it. Returns the
    /// case if it ran.
    fn learn<P: Judging, T>(
        &mut self,
        schedule: &mut Schedule<P>,
        turn: ScheduledStep<P::Source>,
        attempt: Attempt<P, T>,
        wall_time: Duration,
    ) -> Option<Visited<P, T>> {
        schedule.end_turn(turn.lane);
        let step = &turn.step;
        let ran = match attempt {
            Attempt::Ran(ran) => ran,
            Attempt::PutOff(lane) => {
                // The lane that it came from pays, or making such cases would use up the other's share.
                schedule.charge(turn.lane.unwrap_or(lane), wall_time);
                schedule.plan.learn(step, None);
                schedule.put_off(turn.step, lane);
                return None;
            }
            Attempt::LeftOut | Attempt::Repeat if step.purpose != Purpose::Generated => {
                self.known -= u64::from(step.sanitizer_rerun_of.is_none());
                return None;
            }
            Attempt::LeftOut | Attempt::Repeat => {
                let is_repeat = matches!(attempt, Attempt::Repeat);
                self.repeats += u64::from(is_repeat);
                self.left_out += u64::from(!is_repeat);
                schedule.charge(turn.lane.unwrap_or(Lane::Cheap), wall_time);
                schedule.note_fruitless();
                return None;
            }
        };
        let number = if let Some(number) = step.sanitizer_rerun_of {
            schedule.charge(Lane::Sanitizers, wall_time);
            number
        } else {
            self.different += 1;
            if !step.purpose.is_required() {
                schedule.note_cost(&turn, ran.cost, wall_time);
            }
            schedule.plan.learn(step, ran.small_case.as_ref().zip(ran.answer.as_deref()));
            schedule.note_new(step, self.different);
            self.different
        };
        Some(Visited {
            step: turn.step,
            number,
            measure: ran.measure,
            answer: ran.answer,
            value: ran.value,
        })
    }
}
