//! The search for an input that breaks a program, written once for any [`Problem`].
//!
//! ```text
//! plan ──► schedule ──► send ──► totals ──► refine ──► cache
//! which    in which     run and  count      shrink,    keep for the
//! cases    order        confirm             diagnose   next hunt
//! ```

mod cache;
mod plan;
pub(crate) mod pool;
mod problem;
mod refine;
mod schedule;
mod send;
mod shrink;
mod totals;
mod trial;
mod verdict;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use gridproof_engine::report::{PuzzleReport, Report, Shard};
use gridproof_oracle_tests::Size;

use crate::{
    Error, Verdict,
    run::{Program, Stop},
};
pub(crate) use cache::{Cache, short_hash};
pub(crate) use plan::{Generated, Plan, Purpose, Step};
pub(crate) use pool::{Pool, all_cores};
pub(crate) use problem::{Expected, Problem, Provenance, Summary, blame, quote};
pub(crate) use refine::Refined;
pub(crate) use shrink::{Shrinker, fingerprint};
use totals::Candidate;
pub(crate) use totals::count_answer;
pub(crate) use trial::Trial;
pub(crate) use verdict::{Rejection, seconds, signal_name, wrap_hint};

/// What a report of `hunt` calls the program under test.
pub(crate) const SOLVER: &str = "program";

const PYPY_ADVICE: &str = "PyPy is often 5 times faster than this Python. \
    If you submit to PyPy, hunt with --compiler pypy3.";

/// What a hunt is doing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// Sending cases.
    #[non_exhaustive]
    Searching {
        /// The cases that have run.
        cases: u64,
        /// The failures among them.
        failures: u64,
    },
    /// Shrinking a failing board.
    #[non_exhaustive]
    Shrinking {
        /// The size that it has come down to.
        size: Size,
    },
    /// Shrinking a failing input of a problem's folder.
    #[non_exhaustive]
    ShrinkingText {
        /// The length that it has come down to.
        bytes: usize,
    },
}

pub(crate) type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

/// One search, of one program that has been built.
pub(crate) struct Search<'a, P: Problem> {
    pub problem: &'a P,
    pub program: &'a Arc<Program>,
    /// The program's name in the report.
    pub solver: &'a str,
    pub goal: Goal,
    /// How long to send cases. Confirming and shrinking come on top.
    pub time: Option<Duration>,
    /// How many generated cases the plan has, unless it is endless.
    pub cases: Option<u64>,
    pub jobs: usize,
    pub cache: Option<&'a Cache>,
    pub interrupt: &'a Stop,
    pub progress: OnProgress<'a>,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Only whether the program fails: the first failure, as it was met.
    Verdict,
    /// One failure, shrunk.
    First,
    /// A failure rate over the whole plan, and a few different failures, shrunk.
    Several,
}

/// What a search found, and what it tried.
pub(crate) struct Searched<P: Problem> {
    pub report: PuzzleReport,
    pub findings: Vec<Refined<P>>,
    /// A difference on a case that the statement is silent about.
    pub unspecified: Option<Refined<P>>,
    /// The case that took the most processor time.
    pub slowest: Option<(Duration, P::Source)>,
    /// The longest-running of the cases that an interruption cut off.
    pub unfinished: Option<(Duration, P::Source)>,
    /// How long it sent cases.
    pub time: Duration,
}

impl<P: Problem> Search<'_, P> {
    /// `observe` sees each case that ran, in order, and whether the program failed it.
    pub fn run(
        &self,
        plan: Plan<P::Source>,
        observe: impl FnMut(&P::Source, bool) + Send,
    ) -> Result<Searched<P>, Error> {
        let mut pool = Pool::new(self.problem, self.program, self.jobs, self.interrupt)?;
        (self.progress)(Progress::Searching { cases: 0, failures: 0 });
        let started = Instant::now();
        let mut totals = send::send(self, plan, &mut pool, observe)?;
        let time = started.elapsed();

        let mut notes = Vec::new();
        let is_slow = |candidate: &Candidate<P>| candidate.trial.hit(Verdict::TimeLimit);
        if self.goes_past_time_limit()
            && !totals.candidates.iter().all(is_slow)
            && let Some(slow) = totals.candidates.iter().find(|it| is_slow(it))
        {
            let case = self.problem.provenance(&slow.source).words;
            notes.push(format!("it also exceeded the time limit, on {case}. {PYPY_ADVICE}"));
            totals.candidates.retain(|it| !is_slow(it));
        }
        if self.goal != Goal::Several {
            totals.candidates.truncate(1);
        }

        let mut findings: Vec<Refined<P>> = Vec::new();
        for candidate in std::mem::take(&mut totals.candidates) {
            let finding = refine::refine(self, &mut pool, candidate)?;
            if findings.iter().all(|old| !old.is_same_as(&finding)) {
                findings.push(finding);
            }
        }
        let unspecified = totals.unspecified.take().map(|it| refine::refine(self, &mut pool, it));
        let unspecified = unspecified.transpose()?;

        if let Some(cache) = self.cache {
            // The newest file is tried first, so the first finding is written last.
            for finding in findings.iter_mut().rev() {
                match cache.keep(&finding.report.input) {
                    Ok(path) => finding.report.program.get_or_insert_default().saved = Some(path),
                    Err(error) => notes.push(format!("the input could not be cached: {error}")),
                }
            }
            notes.dedup();
        }

        let (slowest, unfinished) = (totals.slowest(), totals.unfinished());
        let mut report = totals.into_report(self, !findings.is_empty());
        report.failures = findings.iter().map(|finding| finding.report.clone()).collect();
        let hunt = report.hunt.get_or_insert_default();
        hunt.unspecified = unspecified.as_ref().map(|finding| finding.report.clone());
        hunt.notes = [self.program.notes(), notes].concat();
        Ok(Searched { report, findings, unspecified, slowest, unfinished, time })
    }

    /// A judge may run the same source under PyPy, so a time limit in CPython proves little, and the
    /// search goes on for a failure that proves more.
    fn goes_past_time_limit(&self) -> bool {
        self.goal == Goal::First && self.program.is_cpython()
    }
}

/// The whole report of a hunt, around its one part.
pub(crate) fn whole_report(seed: u64, part: PuzzleReport, time: Duration) -> Report {
    let mut report = Report::new("hunt", seed, Shard::WHOLE);
    if let Some(hunt) = &part.hunt {
        for (name, case) in [("slowest-case", &hunt.slowest), ("unfinished-case", &hunt.unfinished)]
        {
            report
                .timing
                .insert(name.into(), case.as_ref().map_or(0.0, |it| it.time.as_secs_f64()));
        }
    }
    report.push(part, time.as_secs_f64());
    report
}
