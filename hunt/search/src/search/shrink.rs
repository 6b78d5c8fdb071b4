//! Shrinks a case against the program itself, on all cores, keeping the verdict. The problem says
//! which cases to try.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
    ops::ControlFlow::{Break, Continue},
    time::{Duration, Instant},
};

use super::{OnProgress, Pool, Problem, Trial, trial::Lane};
use crate::{Error, Verdict, run::Mode};

/// What edits may cost, mostly in the program's own time, so that a busy machine shrinks as far.
const EDIT_TIME: Duration = Duration::from_secs(10);
/// Time on the clock counts too, divided by this.
const CLOCK_OVER_COST: u32 = 3;
/// A candidate that runs this long is taken to run for ever. The last one must prove it.
const ENDLESS: Duration = Duration::from_millis(300);
/// Any other candidate may take this much longer than the case that it came from.
const SLACK: Duration = Duration::from_secs(2);
/// With the whole time limit for each candidate, edits may cost this many of those limits.
const WHOLE_LIMITS: u32 = 8;
/// A case of more weight is too large to read, so only its size matters, and only roughly.
const READABLE: usize = 4096;
/// Edits are made a few at a time, since a large case has many and each is large.
const BATCH: usize = 32;
const BATCH_WEIGHT: usize = 32 << 20;

pub(crate) struct Shrinker<'a, 'p, P: Problem> {
    pub pool: &'a mut Pool<'p, P>,
    /// The smallest failure so far.
    pub best: Trial<P>,
    /// The candidates that were taken for endless, the largest first.
    pub(super) cut_short: Vec<Trial<P>>,
    /// Whether a candidate was not tried because it would have gained too little.
    pub(super) passed_over: bool,
    /// The program's time limit, if a candidate must use up all of it to count as too slow.
    pub(super) whole_limit: Option<Duration>,
    /// The quickest way to run the program that shows the failure.
    mode: Mode,
    /// Whether a trial fails in the way that is to be kept.
    alike: &'a (dyn Fn(&Trial<P>) -> bool + Sync),
    progress: OnProgress<'a>,
    /// Fingerprints, since a case can be megabytes.
    tried: HashSet<u64>,
    spent: Duration,
    /// When the last offer ended.
    idle_since: Instant,
}

impl<'a, 'p, P: Problem> Shrinker<'a, 'p, P> {
    pub(super) fn new(
        pool: &'a mut Pool<'p, P>,
        best: Trial<P>,
        mode: Mode,
        alike: &'a (dyn Fn(&Trial<P>) -> bool + Sync),
        progress: OnProgress<'a>,
    ) -> Self {
        Self {
            pool,
            best,
            cut_short: Vec::new(),
            passed_over: false,
            whole_limit: None,
            mode,
            alike,
            progress,
            tried: HashSet::new(),
            spent: Duration::ZERO,
            idle_since: Instant::now(),
        }
    }

    /// Takes the first of `cases` that is legal and fails alike, and gives its place among them.
    /// It gives up once they have cost `budget`.
    pub fn offer(&mut self, cases: Vec<P::Case>, budget: Duration) -> Result<Option<usize>, Error> {
        let (problem, interrupt) = (self.pool.problem, self.pool.interrupt);
        let unspecified = problem.specified(&self.best.case).is_some();
        let mut cases: Vec<_> = cases.into_iter().enumerate().collect();
        cases.retain(|(_, case)| {
            !self.tried.contains(&fingerprint(case))
                && problem.specified(case).is_some() == unspecified
        });
        if is_large_and_slow(problem, &self.best) {
            self.keep_bold(&mut cases);
        }

        let (best, mode) = (&self.best, self.mode);
        let time = if best.hit(Verdict::TimeLimit) {
            self.whole_limit.unwrap_or(ENDLESS)
        } else {
            SLACK + 4 * best.run.time
        };
        let work = |lane: &mut Lane<P>, (place, case): (usize, P::Case)| {
            let started = Instant::now();
            let trial = match try_candidate(lane, best, mode, &case, time) {
                // The failure in hand is true, whatever the problem's parts make of this case.
                Err(Error::Broken(_)) => None,
                other => other?,
            };
            // The problem's parts, and a program that sleeps, must use up the budget too.
            let time = trial.as_ref().map_or(Duration::ZERO, |trial| trial.run.time);
            Ok((place, fingerprint(&case), time.max(started.elapsed() / CLOCK_OVER_COST), trial))
        };
        let (mut found, most) = (None, self.spent.saturating_add(budget));
        self.pool.in_order(cases.into_iter(), work, |(place, fingerprint, cost, trial)| {
            self.spent += cost;
            self.tried.insert(fingerprint);
            found = trial.filter(|trial| (self.alike)(trial)).map(|trial| (place, trial));
            if found.is_none() && self.spent <= most { Continue(()) } else { Break(()) }
        })?;
        self.idle_since = Instant::now();

        let Some((place, trial)) = found else {
            return if interrupt() { Err(Error::Interrupted) } else { Ok(None) };
        };
        (self.progress)(problem.progress(&trial.case));
        if trial.hit(Verdict::TimeLimit) {
            self.cut_short.push(trial.clone());
        }
        self.best = trial;
        Ok(Some(place))
    }

    /// Keeps the cases that are smaller by a quarter or more. Each test of a time limit is slow, and
    /// steps that drop a few values would use up the time before the bold ones of another kind.
    fn keep_bold(&mut self, cases: &mut Vec<(usize, P::Case)>) {
        let weight = |case: &P::Case| self.pool.problem.summary(case, None).weight;
        let (most, count) = (weight(&self.best.case) / 4 * 3, cases.len());
        cases.retain(|(_, case)| weight(case) <= most);
        self.passed_over |= cases.len() < count;
        // Making the cases takes time even if none of them runs.
        self.spent += self.idle_since.elapsed() / CLOCK_OVER_COST;
    }

    /// What all that is tried may have cost, by the end of the edits that start now.
    pub fn edit_allowance(&self) -> Duration {
        if let Some(limit) = self.whole_limit {
            return self.spent.saturating_add(limit.saturating_mul(WHOLE_LIMITS));
        }
        self.spent + EDIT_TIME / if self.is_slow_to_test() { 3 } else { 1 }
    }

    /// Whether the verdict is one that takes long to test, and gains the least from the last few edits.
    pub fn is_slow_to_test(&self) -> bool {
        self.best.hit_a_limit() || self.best.hit(Verdict::Unstable)
    }

    pub fn left_of(&self, allowance: Duration) -> Option<Duration> {
        allowance.checked_sub(self.spent)
    }

    /// Takes edits for as long as one fails, and says whether it got to the end of them. `simpler`
    /// gives the edits of a case, the boldest first.
    pub fn edit(
        &mut self,
        simpler: impl for<'c> Fn(&'c P, &'c P::Case) -> Box<dyn Iterator<Item = P::Case> + 'c>,
    ) -> Result<bool, Error> {
        let most = self.edit_allowance();
        // Where the last edit helped, the bolder ones before it will most likely fail again.
        let mut skipped = 0;
        loop {
            let case = self.best.case.clone();
            let weight = self.pool.problem.summary(&case, None).weight;
            let at_once = (BATCH_WEIGHT / weight.max(1)).clamp(1, BATCH);
            let mut edits = simpler(self.pool.problem, &case).skip(skipped);
            let (mut found, mut passed) = (None, 0);
            while found.is_none() {
                let Some(budget) = self.left_of(most) else { return Ok(false) };
                let batch: Vec<P::Case> = edits.by_ref().take(at_once).collect();
                let count = batch.len();
                if count == 0 {
                    break;
                }
                found = self.offer(batch, budget)?;
                passed += found.unwrap_or(count);
            }
            match found {
                Some(_) => skipped += passed,
                None if skipped > 0 => skipped = 0,
                None => return Ok(true),
            }
        }
    }
}

/// Whether the trial passed the time limit on a case that is too large to read.
pub(super) fn is_large_and_slow<P: Problem>(problem: &P, trial: &Trial<P>) -> bool {
    trial.hit(Verdict::TimeLimit) && problem.summary(&trial.case, None).weight > READABLE
}

/// Runs the program on a case that may replace `best`, unless the case is of no use.
fn try_candidate<P: Problem>(
    lane: &mut Lane<P>,
    best: &Trial<P>,
    mode: Mode,
    case: &P::Case,
    time: Duration,
) -> Result<Option<Trial<P>>, Error> {
    if lane.problem.objection(case, lane.stop)?.is_some() {
        return Ok(None);
    }
    // A limit needs no answer, nor does a failure that was found without one. The reference may be
    // slow on such cases.
    let expected = if best.hit_a_limit() || best.expected.is_none() || mode == Mode::Sanitized {
        None
    } else {
        lane.problem.expected(case, None, lane.stop)?.answer()
    };
    if best.hit(Verdict::Unstable) {
        return lane.look_for_flakiness(case, &expected, Some(time)).map(Some);
    }
    lane.run(mode, case, &expected, Some(time)).map(Some)
}

pub(crate) fn fingerprint(case: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    case.hash(&mut hasher);
    hasher.finish()
}
