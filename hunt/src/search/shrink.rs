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
/// A candidate that runs this long is taken to run for ever. The last one must prove it.
const ENDLESS: Duration = Duration::from_millis(300);
/// Any other candidate may take this much longer than the case that it came from.
const SLACK: Duration = Duration::from_secs(2);
/// Edits are made a few at a time, since a large case has many and each is large.
const BATCH: usize = 32;
const BATCH_WEIGHT: usize = 32 << 20;

pub(crate) struct Shrinker<'a, 'p, P: Problem> {
    pub pool: &'a mut Pool<'p, P>,
    /// The smallest failure so far.
    pub best: Trial<P>,
    /// The candidates that were taken for endless, the largest first.
    pub(super) cut_short: Vec<Trial<P>>,
    /// The quickest way to run the program that shows the failure.
    mode: Mode,
    /// Whether a trial fails in the way that is to be kept.
    alike: &'a (dyn Fn(&Trial<P>) -> bool + Sync),
    progress: OnProgress<'a>,
    /// Fingerprints, since a case can be megabytes.
    tried: HashSet<u64>,
    spent: Duration,
}

impl<'a, 'p, P: Problem> Shrinker<'a, 'p, P> {
    pub(super) fn new(
        pool: &'a mut Pool<'p, P>,
        best: Trial<P>,
        mode: Mode,
        alike: &'a (dyn Fn(&Trial<P>) -> bool + Sync),
        progress: OnProgress<'a>,
    ) -> Self {
        let (cut_short, tried, spent) = (Vec::new(), HashSet::new(), Duration::ZERO);
        Self { pool, best, cut_short, mode, alike, progress, tried, spent }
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

        let (best, mode) = (&self.best, self.mode);
        let work = |lane: &mut Lane<P>, (place, case): (usize, P::Case)| {
            let started = Instant::now();
            let trial = match try_candidate(lane, best, mode, &case) {
                // The failure in hand is true, whatever the problem's parts make of this case.
                Err(Error::Broken(_)) => None,
                other => other?,
            };
            // The problem's parts, and a program that sleeps, must use up the budget too.
            let time = trial.as_ref().map_or(Duration::ZERO, |trial| trial.run.time);
            Ok((place, fingerprint(&case), time.max(started.elapsed() / 3), trial))
        };
        let (mut found, most) = (None, self.spent.saturating_add(budget));
        self.pool.in_order(cases.into_iter(), work, |(place, fingerprint, cost, trial)| {
            self.spent += cost;
            self.tried.insert(fingerprint);
            found = trial.filter(|trial| (self.alike)(trial)).map(|trial| (place, trial));
            if found.is_none() && self.spent <= most { Continue(()) } else { Break(()) }
        })?;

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

    /// What all that is tried may have cost, by the end of the edits that start now.
    pub fn edit_allowance(&self) -> Duration {
        // These verdicts are slow to test, and gain the least from the last few edits.
        let is_slow = self.best.hit_a_limit() || self.best.hit(Verdict::Unstable);
        self.spent + EDIT_TIME / if is_slow { 3 } else { 1 }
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

/// Runs the program on a case that may replace `best`, unless the case is of no use.
fn try_candidate<P: Problem>(
    lane: &mut Lane<P>,
    best: &Trial<P>,
    mode: Mode,
    case: &P::Case,
) -> Result<Option<Trial<P>>, Error> {
    if lane.problem.objection(case, lane.stop)?.is_some() {
        return Ok(None);
    }
    let time = if best.hit(Verdict::TimeLimit) { ENDLESS } else { SLACK + 4 * best.run.time };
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
