//! Sends the schedule's cases to the program, and confirms each failure.

use std::{
    collections::HashMap,
    ops::ControlFlow,
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use super::{
    Expected, Goal, Plan, Pool, Problem, Progress, Search, Step, Trial, blame,
    schedule::{Schedule, Turn},
    totals::{FailureKind, Record, Totals, kind_of},
    trial::Lane,
};
use crate::{Error, Verdict, run::Mode};

/// When a search goes on past failures, a kind that fresh processes bore out this often is trusted.
const CONFIRMATIONS: u32 = 20;

/// A warm worker can hide a fault, as when all its forks share one hash seed. So the required cases
/// run in a fresh process, and so does one in so many of the first cases, and of the later ones.
const FRESH_AT_FIRST: u64 = 8;
const FRESH_LATER: u64 = 100;
const FIRST_CASES: u64 = 200;

/// What a slice is lengthened by for a fresh runtime or a sanitizer, which are slow to start.
const SLOW_START: Duration = Duration::from_millis(750);

struct Sender<'a, P: Problem> {
    search: &'a Search<'a, P>,
    schedule: Mutex<Schedule<P::Source>>,
    confirmed: Mutex<HashMap<FailureKind, u32>>,
}

pub(super) fn send<P: Problem>(
    search: &Search<P>,
    mut plan: Plan<P::Source>,
    pool: &mut Pool<P>,
    mut observe: impl FnMut(&P::Source, bool) + Send,
) -> Result<Totals<P>, Error> {
    plan.sanitize = search.program.has_sanitizers();
    let mut totals = Totals::new(plan.prepared);
    let schedule = Mutex::new(Schedule::new(plan, search.time, search.cases));
    let sender = Sender { search, schedule, confirmed: Mutex::default() };

    let take = |(step, record): (Step<P::Source>, Record<P>)| {
        let verdict = record.verdict();
        if matches!(record, Record::Ran { .. }) && !step.sanitized {
            observe(&step.source, verdict.is_some());
        }
        totals.add(search, step, record);
        (search.progress)(Progress::Searching {
            cases: totals.cases(),
            failures: totals.failures(),
        });
        if verdict.is_some_and(|verdict| sender.ends_with(verdict)) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    pool.serve(|| sender.schedule().next(), |lane, turn| sender.take_turn(lane, turn), take)?;
    totals.put_off = sender.schedule().never_run();
    Ok(totals)
}

impl<P: Problem> Sender<'_, P> {
    fn schedule(&self) -> MutexGuard<'_, Schedule<P::Source>> {
        self.schedule.lock().expect("no lane panics")
    }

    fn ends_with(&self, verdict: Verdict) -> bool {
        let goes_on = verdict == Verdict::TimeLimit && self.search.goes_past_time_limit();
        self.search.goal != Goal::Several && !goes_on
    }

    /// Runs one turn, and tells the schedule at once: the totals may have to wait for a slower lane.
    fn take_turn(
        &self,
        lane: &mut Lane<P>,
        turn: Turn<P::Source>,
    ) -> Result<(Step<P::Source>, Record<P>), Error> {
        let (started, step) = (Instant::now(), turn.step.clone());
        let record = self.attempt(lane, &turn)?;
        let mut schedule = self.schedule();
        match &record {
            Record::Ran { summary, .. } => {
                schedule.finished(&turn, Some(summary), started.elapsed())
            }
            Record::Overran { weight } => schedule.overran(turn, *weight, started.elapsed()),
            Record::Filtered | Record::Stopped { .. } => {
                schedule.finished(&turn, None, started.elapsed());
            }
        }
        match record.verdict() {
            Some(verdict) if self.ends_with(verdict) => schedule.close(),
            Some(_) if self.search.goal != Goal::Several => schedule.keep_to_cheap(),
            _ => {}
        }
        Ok((step, record))
    }

    fn attempt(&self, lane: &mut Lane<P>, turn: &Turn<P::Source>) -> Result<Record<P>, Error> {
        let problem = lane.problem;
        let Some(case) = problem.case(&turn.step.source, lane.stop)? else {
            return Ok(Record::Filtered);
        };
        let overran = || Record::Overran { weight: problem.summary(&case, None).weight };
        let (mode, stop) = (mode_of(turn), lane.stop);
        let blamed = |error| blame(problem, &turn.step.source, &case, error, stop);
        // A sanitizer's run is judged by its report alone.
        let expected = match mode {
            Mode::Sanitized => None,
            _ if problem.is_only_timed(&turn.step.source) => None,
            _ => match problem.expected(&case, turn.slice, stop).map_err(blamed)? {
                Expected::Overran => return Ok(overran()),
                expected => expected.answer(),
            },
        };

        let slow_start = if mode == Mode::Quick { Duration::ZERO } else { SLOW_START };
        let slice = turn.slice.map(|it| it + slow_start).filter(|&it| it < lane.time_limit);
        let trial = lane.first_look(mode, &case, &expected, slice).map_err(blamed)?;
        let (summary, time) = (problem.summary(&case, expected.as_ref()), trial.run.time);
        if trial.was_stopped() {
            return Ok(Record::Stopped { summary, time });
        }
        if slice.is_some() && super::verdict::ran_out_of_time(&trial.run) {
            return Ok(overran());
        }
        let (failure, excused) = self.examine(lane, trial, &turn.step.source)?;
        Ok(Record::Ran { summary, time, failure: failure.map(Box::new), excused })
    }

    /// The failure that stands once it is confirmed, if any, and whether the statement excuses it.
    fn examine(
        &self,
        lane: &mut Lane<P>,
        mut trial: Trial<P>,
        source: &P::Source,
    ) -> Result<(Option<Trial<P>>, bool), Error> {
        let problem = lane.problem;
        if trial.rejection.is_none() {
            return Ok((None, false));
        }
        if let Some(twin) = problem.specified(&trial.case) {
            let expected = problem.expected(&twin, None, lane.stop)?.answer();
            let twin = lane.run(trial.mode, &twin, &expected, None)?;
            if twin.rejection.is_none() {
                return Ok((Some(trial), true));
            }
            trial = twin;
        }

        let kind = kind_of(problem, &trial);
        let confirmed = || self.confirmed.lock().expect("no lane panics");
        if confirmed().get(&kind).is_none_or(|&count| count < CONFIRMATIONS) {
            trial = lane.confirm(trial, 1)?;
            *confirmed().entry(kind).or_default() += u32::from(kind_of(problem, &trial) == kind);
        }
        if trial.rejection.is_none() {
            return Ok((None, false));
        }
        match problem.objection(&trial.case, lane.stop)? {
            Some(why) => Err(problem.provenance(source).illegal(&problem.text(&trial.case), &why)),
            None => Ok((Some(trial), false)),
        }
    }
}

fn mode_of<S>(Turn { step, costly, .. }: &Turn<S>) -> Mode {
    let every = if step.number <= FIRST_CASES { FRESH_AT_FIRST } else { FRESH_LATER };
    if step.sanitized {
        Mode::Sanitized
    } else if *costly || step.purpose.is_required() || step.number.is_multiple_of(every) {
        Mode::Fresh
    } else {
        Mode::Quick
    }
}
