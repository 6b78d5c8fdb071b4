//! The one loop that shrinks a failure, against the program itself and on all cores. The problem
//! says which cases to try.

use std::{
    ops::ControlFlow::{Break, Continue},
    time::{Duration, Instant},
};

use rustc_hash::FxHashSet;

use super::{
    Cases, Explaining, OnProgress, Progress, ShrinkSteps, Tester, Trial, fingerprint, slices::SLICE,
};
use crate::{
    Error, Verdict,
    run::{Mode, Stop},
};

/// Shrinking stops after this many runs, or once they have taken this much processor time.
const MOST_RUNS: u64 = 50_000;
const MOST_TIME: Duration = Duration::from_secs(10);
/// A slow failure gets the time for this many runs, even if that is more than [`MOST_TIME`].
const MOST_SLOW_RUNS: u32 = 6;
/// The wall-clock limit is this many times the limit on processor time, so that a busy machine
/// shrinks nearly as far as an idle one.
const WALL_OVER_PROCESSOR_TIME: u32 = 3;
/// While a time limit is shrunk in [`ShrinkMode::Quick`], a run of this length counts as exceeding
/// it. A step of any other failure gets at least twice as long.
const QUICK_TIME_LIMIT: Duration = Duration::from_millis(300);
/// How many fresh processes must repeat a step's failure in [`ShrinkMode::Confirmed`].
const CONFIRMING_RUNS: usize = 4;
/// The most steps that are made at a time.
const BATCH: usize = 32;
/// Large cases come in smaller batches, of about this many bytes or cells in all.
const BATCH_WEIGHT: usize = 256 << 10;

/// All the edits of `list`, starting a little before the index `place` at which one last helped,
/// and wrapping round. The earlier edits have just been tried in vain, so they come last. `place`
/// follows the iteration.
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

/// How much it takes to accept a step of shrinking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ShrinkMode {
    /// One failing run in the quickest mode, with a short time limit. The caller must confirm the
    /// final case.
    Quick,
    /// A failure that fresh processes repeat, on a case that the reference answers soundly.
    Confirmed,
}

/// The smallest failure so far.
pub(super) struct Shrunk<P: Explaining> {
    pub trial: Trial<P>,
    pub source: P::Source,
    pub is_locally_minimal: bool,
    pub runs: u64,
}

/// The runs and the processor time that shrinking may still spend, and its wall-clock deadline.
struct Budget {
    runs: u64,
    time: Duration,
    deadline: Instant,
}

impl Budget {
    fn new<P: Explaining>(shrink_mode: ShrinkMode, found: &Trial<P>) -> Self {
        let time = match shrink_mode {
            ShrinkMode::Quick if found.hit_a_limit() => MOST_TIME / 2,
            ShrinkMode::Quick => MOST_TIME,
            ShrinkMode::Confirmed => MOST_TIME.max(MOST_SLOW_RUNS * found.run.time),
        };
        Self { runs: MOST_RUNS, time, deadline: Instant::now() + WALL_OVER_PROCESSOR_TIME * time }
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

/// What a step was made from, and the program's run on it.
type TriedStep<P> = (<P as Cases>::Source, Trial<P>);

pub(super) struct Shrinker<'a, P: Explaining> {
    pub tester: &'a Tester<'a, P>,
    pub shrink_mode: ShrinkMode,
    /// Whether a trial fails in the way that is to be kept.
    pub is_alike: &'a (dyn Fn(&Trial<P>) -> bool + Sync),
    pub progress: OnProgress<'a>,
}

impl<P: Explaining> Shrinker<'_, P> {
    /// Takes each step that still fails, until none does or the budget is spent.
    pub fn shrink(
        &self,
        best: &mut Shrunk<P>,
        steps: &mut dyn ShrinkSteps<P>,
    ) -> Result<(), Error> {
        let Tester { problem, pool, .. } = *self.tester;
        let mut budget = Budget::new(self.shrink_mode, &best.trial);
        let mut tried_before = FxHashSet::default();
        let is_thorough = steps.is_thorough();
        'accepted: loop {
            let case = best.trial.case.clone();
            let measure = problem.measure(&case);
            (self.progress)(Progress::Shrinking { size: &measure.size });
            let batch_size = (BATCH_WEIGHT / measure.weight.max(1)).clamp(2, BATCH);
            let mut steps = steps.simpler_than(&case);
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
    ) -> Result<Option<TriedStep<P>>, Error> {
        let problem = self.tester.problem;
        let tried = problem.make(&source, stop).and_then(|case| match case {
            Some(case)
                if !tried_before.contains(&fingerprint(&problem.text(&case)))
                    && problem.nearest_specified(&case).is_some()
                        == problem.nearest_specified(&best.case).is_some() =>
            {
                self.try_case(&case, best, stop)
            }
            _ => Ok(None),
        });
        match tried {
            // A validator or a reference that breaks down on this step only rules out the step. The
            // failure that is being shrunk still stands.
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
        let mode = match self.shrink_mode {
            _ if best.has_verdict(Verdict::Sanitizer) => Mode::Sanitized,
            ShrinkMode::Quick => Mode::Quick,
            ShrinkMode::Confirmed => Mode::Fresh,
        };
        let time = match self.shrink_mode {
            _ if !best.has_verdict(Verdict::TimeLimit) => {
                Some(2 * QUICK_TIME_LIMIT + 4 * best.run.time)
            }
            ShrinkMode::Quick => Some(QUICK_TIME_LIMIT),
            ShrinkMode::Confirmed => None,
        };
        let mut trial = self.tester.run(mode, case, answer.as_ref(), time, stop)?;
        let may_be_alike = (self.is_alike)(&trial)
            || best.has_verdict(Verdict::Unstable)
                && trial.rejection.is_some()
                && !trial.hit_a_limit();
        if !may_be_alike {
            return Ok(Some(trial));
        }
        if problem.why_illegal(case, stop)?.is_some() {
            return Ok(None);
        }
        if self.shrink_mode == ShrinkMode::Confirmed {
            trial = self.tester.confirm(trial, CONFIRMING_RUNS, stop)?;
            if trial.rests_on_answer() && !problem.is_answer_sound(case, stop)? {
                return Ok(None);
            }
        }
        Ok(Some(trial))
    }
}
