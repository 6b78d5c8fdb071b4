//! The one stream of cases, under `hunt`, `check` and `export`.
//!
//! It makes the cases that the [`Schedule`] asks for, drops repeats, and asks the reference for
//! each answer within the time that [`Slices`] grants. The caller then *visits* each case: it runs
//! a program on it, validates it, or writes it out.

use std::{
    iter,
    ops::ControlFlow::{self, Continue},
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::{
    Answer, CasePlan, Judging, Measure, Pool, Purpose, ReferenceResult, Scale, Step,
    add_case_to_error,
    lanes::Lane,
    require_legal,
    schedule::{Round, Schedule},
    seen::{Seen, Ticket, fingerprint},
    slices::{SLICE, Slices},
};
use crate::{
    Error,
    program::Program,
    run::{Sanitizers, Stop},
};

/// An answer with more bytes than this is counted under its hash.
const SHORT_ANSWER: usize = 24;
/// Only cases of up to this many bytes or cells are fed back to the plan to be edited, since a
/// small edit changes little of a larger one.
const MOST_FEEDBACK_WEIGHT: usize = 1024;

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

/// A case for the caller to visit. A second run for the sanitizer build comes with no answer.
pub(crate) struct Offer<'a, P: Judging> {
    pub step: &'a Step<P::Source>,
    pub case: &'a P::Case,
    pub answer: Option<&'a Answer>,
}

/// What the caller did with a case.
pub(crate) struct Visit<T> {
    pub value: T,
    /// The processor time of the caller's program, or `None` if that could not finish.
    pub time: Option<Duration>,
    /// Whether the reference turned out to have undefined behaviour on the case. Its answer is then
    /// dropped, and the case counts as too large for it.
    pub voids_answer: bool,
}

impl<T> Visit<T> {
    pub fn without_program(value: T) -> Self {
        Self { value, time: Some(Duration::ZERO), voids_answer: false }
    }
}

/// A case that has been visited, with the visit's `value`. The caller gets these in order.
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

/// What became of one step of the plan.
enum Attempt<P: Judging, T> {
    LeftOut(Purpose),
    Repeat(Purpose),
    /// Once it was made, the case proved too large for this round, and must wait in that lane.
    PutOff(Step<P::Source>, Lane),
    Ran {
        visited: Visited<P, T>,
        small_case: Option<P::Case>,
        /// The processor time of all programs, if each finished.
        cost: Option<Duration>,
    },
}

/// What the threads of one stream share.
struct StreamState<'a, P: Judging> {
    problem: &'a P,
    deadline: Option<Instant>,
    /// When half of the time is gone.
    halfway: Option<Instant>,
    schedule: Mutex<Schedule<'a, P>>,
    slices: Slices,
    excused_crash: Mutex<Option<(Scale, String)>>,
    undecided: AtomicU64,
}

impl<'a, P: Judging> Stream<'a, P> {
    /// Calls `visit` on each case, on many threads, and `take` on the results in order.
    pub fn run<T: Send>(
        &self,
        plan: CasePlan<'a, P>,
        visit: impl Fn(Offer<P>, &Stop) -> Result<Visit<T>, Error> + Sync,
        mut take: impl FnMut(Visited<P, T>) -> ControlFlow<()> + Send,
    ) -> Result<StreamSummary, Error> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let wanted = if plan.generated.is_some() { self.cases } else { Some(0) };
        let mut counts = StreamCounts { known: plan.known_cases(), ..StreamCounts::default() };
        let state = StreamState {
            problem: self.problem,
            deadline,
            halfway: deadline.zip(self.time).map(|(deadline, time)| deadline - time / 2),
            schedule: Mutex::new(Schedule::new(plan, deadline, wanted)),
            slices: Slices::new(),
            excused_crash: Mutex::default(),
            undecided: AtomicU64::default(),
        };
        let seen = Seen::default();
        let mut tickets = (0..).map(|number| seen.ticket(number));

        while !(self.pool.interrupt)() {
            let sanitizers =
                self.sanitized.map_or(Sanitizers::None, |program| program.sanitizers());
            let Some(round) = state.schedule().next_round(sanitizers) else { break };
            let steps = iter::from_fn(|| state.schedule().next_step(&round)).zip(&mut tickets);
            let work = |(step, ticket), stop: &Stop| {
                let started = Instant::now();
                let attempt = state.attempt(step, ticket, &round, &visit, stop)?;
                Ok((attempt, started.elapsed()))
            };
            let ending = self.pool.in_order(steps, work, |(attempt, wall_time)| {
                state.learn(attempt, wall_time, &round, &mut counts).map_or(Continue(()), &mut take)
            })?;
            if ending.is_break() {
                return Ok(state.summary(counts, wanted));
            }
            state.schedule().end_round(&round);
        }
        state.recheck_excused_crash()?;
        Ok(state.summary(counts, wanted))
    }
}

#[derive(Default)]
struct StreamCounts {
    different: u64,
    generated: u64,
    repeats: u64,
    left_out: u64,
    known: u64,
}

impl<'a, P: Judging> StreamState<'a, P> {
    fn schedule(&self) -> MutexGuard<'_, Schedule<'a, P>> {
        self.schedule.lock().expect("no thread panics")
    }

    fn attempt<T>(
        &self,
        mut step: Step<P::Source>,
        ticket: Ticket,
        round: &Round,
        visit: &impl Fn(Offer<P>, &Stop) -> Result<Visit<T>, Error>,
        stop: &Stop,
    ) -> Result<Attempt<P, T>, Error> {
        let problem = self.problem;
        let Some(case) = problem.make(&step.source, stop)? else {
            return Ok(Attempt::LeftOut(step.purpose));
        };
        let mut answered = ReferenceResult::Absent;
        let mut was_asked = false;
        if step.sanitizer_rerun_of.is_some() {
            drop(ticket);
        } else {
            if let Some(scale) = problem.scale_once_made(&step.source, &case)
                && scale != step.scale
            {
                step.scale = scale;
                if let Some(lane) = self.schedule().other_lane_for(&step.scale, round) {
                    return Ok(Attempt::PutOff(step, lane));
                }
            }
            if !ticket.admit(fingerprint(&problem.text(&case))) {
                return Ok(Attempt::Repeat(step.purpose));
            }
            let known = problem.known_answer(&case);
            was_asked = known.is_none();
            answered = known.map_or_else(|| self.ask_reference(&step, &case, stop), Ok)?;
        }

        let mut has_reference_finished =
            matches!(answered, ReferenceResult::Answer(_) | ReferenceResult::Absent);
        let mut answer = answered.answer();
        let visit = visit(Offer { step: &step, case: &case, answer: answer.as_ref() }, stop)
            .map_err(|error| add_case_to_error(problem, &step.source, &case, error, stop))?;
        if visit.voids_answer {
            let is_excused = self.slices.is_beyond_reach(&step.scale) || !was_asked;
            self.undecided.fetch_add(u64::from(!is_excused), Relaxed);
            self.slices.note_too_large(&step.scale, Duration::ZERO);
            answer = None;
            has_reference_finished = false;
        } else if let Some(answer) = answer.as_ref().filter(|_| was_asked) {
            self.slices.note_finished(&step.scale, answer.time);
        }
        let reference_time = answer.as_ref().map_or(Duration::ZERO, |answer| answer.time);
        let measure = problem.measure(&case);
        Ok(Attempt::Ran {
            small_case: (measure.weight <= MOST_FEEDBACK_WEIGHT).then_some(case),
            cost: visit.time.filter(|_| has_reference_finished).map(|time| time + reference_time),
            visited: Visited {
                number: step.sanitizer_rerun_of.unwrap_or_default(),
                step,
                measure,
                answer: answer.map(|answer| short_form(&answer.output)),
                value: visit.value,
            },
        })
    }

    /// Asks the reference, with the slice of time that the case is due.
    fn ask_reference(
        &self,
        step: &Step<P::Source>,
        case: &P::Case,
        stop: &Stop,
    ) -> Result<ReferenceResult, Error> {
        self.problem.check_reference()?;
        let left_until = |end: Instant| end.saturating_duration_since(Instant::now());
        let slice = match step.purpose {
            // These replay a failure, so they must be compared again.
            Purpose::Given | Purpose::Cached => None,
            // Somebody chose these, and they come only once. In a timed search they share the first
            // half of the time, and otherwise the reference has all of its own limit.
            Purpose::Sample | Purpose::Prepared | Purpose::Extreme => {
                self.halfway.map(|halfway| SLICE.max(left_until(halfway) / 2))
            }
            Purpose::Generated => {
                let Some(granted) = self.slices.grant(&step.scale) else {
                    return Ok(ReferenceResult::TooLarge);
                };
                Some(self.deadline.map_or(granted, |end| granted.min(SLICE.max(left_until(end)))))
            }
        };
        let blamed = |error| add_case_to_error(self.problem, &step.source, case, error, stop);
        let answered = self.problem.ask_reference(case, slice, stop).map_err(blamed)?;
        match &answered {
            ReferenceResult::TooLarge => {
                self.slices.note_too_large(&step.scale, slice.unwrap_or_default())
            }
            ReferenceResult::Crashed(message) => {
                require_legal(self.problem, &step.source, case, stop)?;
                let error = blamed(Error::Broken(message.clone()));
                if !self.slices.is_beyond_reach(&step.scale) {
                    return Err(error);
                }
                // Larger inputs are offered as before, since one that it finishes ends the excuse.
                let mut first = self.excused_crash.lock().expect("no thread panics");
                first.get_or_insert_with(|| (step.scale.clone(), error.to_string()));
            }
            ReferenceResult::Answer(_) | ReferenceResult::Absent => {}
        }
        Ok(answered)
    }

    /// Tells the schedule what became of a step, and returns the case if it ran. `wall_time` is how
    /// long the step took.
    fn learn<T>(
        &self,
        attempt: Attempt<P, T>,
        wall_time: Duration,
        round: &Round,
        counts: &mut StreamCounts,
    ) -> Option<Visited<P, T>> {
        let mut schedule = self.schedule();
        let (mut visited, small_case, cost) = match attempt {
            Attempt::Ran { visited, small_case, cost } => (visited, small_case, cost),
            Attempt::PutOff(step, lane) => {
                schedule.lanes.charge(lane, wall_time);
                schedule.plan.learn(&step, None);
                schedule.put_off(step, lane);
                return None;
            }
            Attempt::LeftOut(purpose) | Attempt::Repeat(purpose)
                if purpose != Purpose::Generated =>
            {
                counts.known -= u64::from(round.lane != Lane::Sanitizers);
                return None;
            }
            Attempt::LeftOut(_) | Attempt::Repeat(_) => {
                let is_repeat = matches!(attempt, Attempt::Repeat(_));
                counts.repeats += u64::from(is_repeat);
                counts.left_out += u64::from(!is_repeat);
                schedule.lanes.charge(round.lane, wall_time);
                schedule.note_fruitless();
                return None;
            }
        };
        let step = &visited.step;
        if step.sanitizer_rerun_of.is_some() {
            schedule.lanes.charge(Lane::Sanitizers, wall_time);
            return Some(visited);
        }
        counts.different += 1;
        counts.generated += u64::from(step.purpose == Purpose::Generated);
        visited.number = counts.different;
        if !step.purpose.is_required() {
            let lane = schedule.lanes.learn(&step.scale, cost);
            // The middle lane pays for the new scales that it tries, or nothing would limit them.
            let payer = if round.lane == Lane::Middle { lane.min(Lane::Middle) } else { lane };
            schedule.lanes.charge(payer, wall_time);
        }
        schedule.plan.learn(step, small_case.as_ref().zip(visited.answer.as_deref()));
        schedule.note_new(step, visited.number);
        Some(visited)
    }

    /// Returns the reference's first crash as an error after all, if it has since finished an input
    /// that is at least as large.
    fn recheck_excused_crash(&self) -> Result<(), Error> {
        match &*self.excused_crash.lock().expect("no thread panics") {
            Some((scale, message)) if !self.slices.is_beyond_reach(scale) => {
                Err(Error::Broken(message.clone()))
            }
            _ => Ok(()),
        }
    }

    fn summary(&self, counts: StreamCounts, wanted: Option<u64>) -> StreamSummary {
        let schedule = self.schedule();
        let has_run_out = schedule.has_run_out();
        let has_enough = has_run_out || wanted.is_none_or(|wanted| counts.generated >= wanted);
        let excused_crash = self.excused_crash.lock().expect("no thread panics").take();
        StreamSummary {
            known_cases: counts.known,
            repeats: counts.repeats,
            left_out: counts.left_out,
            put_off: schedule.dropped,
            undecided: self.undecided.load(Relaxed),
            has_run_out,
            is_complete: has_enough && !schedule.has_known_cases_left(),
            excused_crash: excused_crash.map(|(_, message)| message),
        }
    }
}

/// The answer itself with single blanks if it is short, and otherwise its hash.
fn short_form(answer: &[u8]) -> String {
    let answer = answer.trim_ascii();
    if answer.len() > SHORT_ANSWER {
        return format!("#{:016x}", xxhash_rust::xxh3::xxh3_64(answer));
    }
    String::from_utf8_lossy(answer).split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}
