//! The one loop that shrinks a failure, against the program itself and on all cores. The problem
//! says which cases to try.

use std::{
    ops::ControlFlow::{Break, Continue},
    time::{Duration, Instant},
};

use rustc_hash::FxHashSet;

use super::{Cases, Explaining, OnProgress, Progress, Tester, Trial, fingerprint, slices::SLICE};
use crate::{
    Error, Verdict,
    run::{Mode, Stop},
};

/// Shrinking stops after this many runs, or once they have taken this much processor time.
const MOST_RUNS: u64 = 50_000;
const MOST_TIME: Duration = Duration::from_secs(10);
/// A slow failure may still be repeated this often.
const MOST_SLOW_RUNS: u32 = 6;
/// The clock allows this many times as long, so that a busy machine shrinks nearly as far.
const CLOCK_OVER_PROCESSOR: u32 = 3;
/// In haste, a step that runs this long is taken to run for ever.
const ENDLESS: Duration = Duration::from_millis(300);
/// The fresh runs that a step gets when a failure is held to care.
const CAREFUL_RUNS: usize = 4;
/// Steps are made a few at a time, and fewer of a large case, since each is large.
const BATCH: usize = 32;
const BATCH_WEIGHT: usize = 256 << 10;

/// The cases to try in place of a failing one.
pub(crate) trait Steps<P: Cases> {
    /// The steps from the smallest failure so far, the boldest first. It is asked again as soon as
    /// one of them fails too.
    fn from<'s>(&'s mut self, best: &'s P::Case) -> Box<dyn Iterator<Item = P::Source> + 's>;

    /// Whether the steps cover every edit, so that a case which has none left is locally minimal.
    fn is_thorough(&self) -> bool {
        true
    }
}

/// All of a list of edits, from about the `place` at which one last helped. The bolder ones before
/// that will most likely fail again, so they come last.
pub(crate) fn resumed<I: Iterator>(
    place: &mut usize,
    list: impl Fn() -> I,
) -> impl Iterator<Item = I::Item> {
    let start = place.saturating_sub(BATCH);
    let edits = list().enumerate().skip(start).chain(list().enumerate().take(start));
    edits.map(|(at, edit)| {
        *place = at;
        edit
    })
}

/// How a step is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// By one run in the quickest mode, with a short time limit. The last step must be confirmed.
    Haste,
    /// Just as a finding is.
    Full,
}

/// The smallest failure so far.
pub(super) struct Shrunk<P: Explaining> {
    pub trial: Trial<P>,
    pub source: P::Source,
    pub is_locally_minimal: bool,
    pub runs: u64,
}

/// What is left for shrinking.
struct Budget {
    runs: u64,
    time: Duration,
    deadline: Instant,
}

impl Budget {
    fn new<P: Explaining>(care: Care, found: &Trial<P>) -> Self {
        let time = match care {
            Care::Haste if found.hit_a_limit() => MOST_TIME / 2,
            Care::Haste => MOST_TIME,
            Care::Full => MOST_TIME.max(MOST_SLOW_RUNS * found.run.time),
        };
        Self { runs: MOST_RUNS, time, deadline: Instant::now() + CLOCK_OVER_PROCESSOR * time }
    }

    fn charge<P: Explaining>(&mut self, trial: &Trial<P>) {
        let reference_time = trial.answer.as_ref().map_or(Duration::ZERO, |answer| answer.time);
        self.runs = self.runs.saturating_sub(1);
        self.time = self.time.saturating_sub(trial.run.time + reference_time);
    }

    fn is_spent(&self) -> bool {
        self.runs == 0 || self.time.is_zero() || Instant::now() >= self.deadline
    }
}

pub(super) struct Shrinker<'a, P: Explaining> {
    pub tester: &'a Tester<'a, P>,
    pub care: Care,
    /// Whether a trial fails in the way that is to be kept.
    pub is_alike: &'a (dyn Fn(&Trial<P>) -> bool + Sync),
    pub progress: OnProgress<'a>,
}

impl<P: Explaining> Shrinker<'_, P> {
    /// Takes each step that still fails, until none does or the budget is spent.
    pub fn shrink(&self, best: &mut Shrunk<P>, steps: &mut dyn Steps<P>) -> Result<(), Error> {
        let Tester { problem, pool, .. } = *self.tester;
        let mut budget = Budget::new(self.care, &best.trial);
        let mut tried_before = FxHashSet::default();
        let is_thorough = steps.is_thorough();
        'accepted: loop {
            let case = best.trial.case.clone();
            let measure = problem.measure(&case);
            (self.progress)(Progress::Shrinking { size: &measure.size });
            let batch_size = (BATCH_WEIGHT / measure.weight.max(1)).clamp(2, BATCH);
            let mut steps = steps.from(&case);
            while !budget.is_spent() {
                let batch: Vec<P::Source> = steps.by_ref().take(batch_size).collect();
                if batch.is_empty() {
                    best.is_locally_minimal = is_thorough;
                    break;
                }
                let mut tried = Vec::new();
                let work =
                    |source, stop: &Stop| self.try_step(source, &best.trial, &tried_before, stop);
                let _ = pool.in_order(batch.into_iter(), work, |step| {
                    let mut has_failed = false;
                    if let Some((source, trial)) = step {
                        budget.charge(&trial);
                        has_failed = (self.is_alike)(&trial);
                        tried.push((source, trial));
                    }
                    if has_failed || budget.is_spent() { Break(()) } else { Continue(()) }
                })?;
                for (source, trial) in tried {
                    best.runs += 1;
                    tried_before.insert(fingerprint(&problem.text(&trial.case)));
                    if (self.is_alike)(&trial) {
                        best.trial = trial;
                        best.source = source;
                        continue 'accepted;
                    }
                }
                if (pool.interrupt)() {
                    return Err(Error::Interrupted);
                }
            }
            return Ok(());
        }
    }

    /// Runs the program on a step that may replace `best`, unless the step is of no use.
    fn try_step(
        &self,
        source: P::Source,
        best: &Trial<P>,
        tried_before: &FxHashSet<u64>,
        stop: &Stop,
    ) -> Result<Option<(P::Source, Trial<P>)>, Error> {
        let problem = self.tester.problem;
        let tried = problem.make(&source, stop).and_then(|case| match case {
            Some(case)
                if !tried_before.contains(&fingerprint(&problem.text(&case)))
                    && problem.specified(&case).is_some()
                        == problem.specified(&best.case).is_some() =>
            {
                self.try_case(&case, best, stop)
            }
            _ => Ok(None),
        });
        match tried {
            // The failure in hand is true, whatever the problem's own programs make of this step.
            Err(Error::Broken(_)) => Ok(None),
            tried => Ok(tried?.map(|trial| (source, trial))),
        }
    }

    fn try_case(
        &self,
        case: &P::Case,
        best: &Trial<P>,
        stop: &Stop,
    ) -> Result<Option<Trial<P>>, Error> {
        let problem = self.tester.problem;
        let mut answer = None;
        if let Some(old) = best.answer.as_ref().filter(|_| best.rests_on_answer()) {
            answer = problem.answer(case, Some(SLICE + 4 * old.time), stop)?;
            if answer.is_none() && !problem.needs_no_answer() {
                return Ok(None);
            }
        }
        let mode = match self.care {
            _ if best.hit(Verdict::Sanitizer) => Mode::Sanitized,
            Care::Haste => Mode::Quick,
            Care::Full => Mode::Fresh,
        };
        let time = match self.care {
            _ if !best.hit(Verdict::TimeLimit) => Some(2 * ENDLESS + 4 * best.run.time),
            Care::Haste => Some(ENDLESS),
            Care::Full => None,
        };
        let mut trial = self.tester.run(mode, case, answer.as_ref(), time, stop)?;
        let may_be_alike = (self.is_alike)(&trial)
            || best.hit(Verdict::Unstable) && trial.rejection.is_some() && !trial.hit_a_limit();
        if !may_be_alike {
            return Ok(Some(trial));
        }
        if problem.why_illegal(case, stop)?.is_some() {
            return Ok(None);
        }
        if self.care == Care::Full {
            trial = self.tester.confirm(trial, CAREFUL_RUNS, stop)?;
            if trial.rests_on_answer() && !problem.is_answer_sound(case, stop)? {
                return Ok(None);
            }
        }
        Ok(Some(trial))
    }
}
