//! The search for an input that breaks a program, written once for any problem.
//!
//! ```text
//! plan ──► schedule ──► stream ──────► testing ──► totals ──► refine ──► cache
//! which    in which     make each      run, judge  count      shrink,    keep for the
//! cases    order        case           and confirm            diagnose   next hunt
//! ```

mod attempt;
mod cache;
mod explaining;
mod lanes;
mod plan;
mod pool;
mod problem;
mod refine;
mod scale;
mod schedule;
mod seen;
mod shrink;
mod slices;
mod stream;
mod testing;
mod totals;
mod trial;
mod verdict;

use std::{
    ops::ControlFlow::{Break, Continue},
    time::{Duration, Instant},
};

use gridproof_engine::report::{PuzzleReport, Report, Shard};

use crate::{Error, Verdict, program::Program};
pub(crate) use attempt::{Offer, Visit};
pub(crate) use cache::{Cache, CachedInput, Caching, CaseId, short_hash};
pub(crate) use explaining::{Explaining, ShrinkSteps};
pub(crate) use plan::{CasePlan, CaseSupply, Purpose, Step};
pub(crate) use pool::{Pool, all_cores};
pub(crate) use problem::{
    Answer, Cases, Judging, Measure, Provenance, Ranges, ReferenceResult, add_case_to_error,
    quote_input, require_legal,
};
pub(crate) use refine::Finding;
pub(crate) use scale::Scale;
pub(crate) use seen::fingerprint;
pub(crate) use shrink::resumed;
pub(crate) use stream::{Stream, StreamSummary, Visited};
use testing::{CaseResult, SearchVisitor};
use totals::Totals;
pub(crate) use totals::count_case;
pub(crate) use trial::{Tester, Trial};
pub(crate) use verdict::{
    Rejection, of_ending, of_sanitized, sanitizer_headline, signal_name, wrap_hint,
};

/// What a report of `hunt` calls the program under test.
pub(crate) const SOLVER: &str = "program";

const PYPY_ADVICE: &str = "PyPy is often 5 times faster than this Python. \
    If you submit to PyPy, hunt with --compiler pypy3.";

/// The stage that a hunt has reached, for a progress bar.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// Sending cases.
    Searching {
        /// The cases that have run.
        cases: u64,
        /// The failures among them.
        failures: u64,
    },
    /// Shrinking a failing input.
    Shrinking {
        /// The size that it has come down to, such as `4x5` or `120 bytes`.
        size: &'a str,
    },
}

pub(crate) type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

/// One search, of one program that has been built.
pub(crate) struct Search<'a, P> {
    pub problem: &'a P,
    pub program: &'a Program,
    /// The program's name in the report.
    pub solver: &'a str,
    pub goal: Goal,
    pub strictness: Strictness,
    /// How long to send cases. Confirming and shrinking come on top.
    pub time: Option<Duration>,
    /// How many different generated cases are wanted, unless time alone ends the search.
    pub cases: Option<u64>,
    pub pool: Pool<'a>,
    pub progress: OnProgress<'a>,
}

/// How many failures a search looks for, and whether it shrinks them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Only whether the program fails: the first failure, as it was met.
    Verdict,
    /// One failure, shrunk.
    First,
    /// A failure rate over the whole plan, and a few different failures, shrunk.
    Several,
}

/// Which of the program's failures count against it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// Every failure counts, under the judge's limits.
    Judge,
    /// Running out of time, memory or stack is no failure: the input was too large for the program.
    MayBeSlow,
    /// As `MayBeSlow`, and nor is a crash on an input that is larger than any that it finished.
    BruteForce,
}

/// What a search found, and what it tried.
pub(crate) struct SearchResult<P: Explaining> {
    /// The report's counts. [`Self::into_part`] adds the findings to them.
    pub part: PuzzleReport,
    pub findings: Vec<Finding<P>>,
    /// How many cases were too large for a program that is allowed to be slow.
    pub too_large: u64,
    /// How long the search sent cases, without the time for shrinking.
    pub time: Duration,
}

impl<'a, P: Explaining> Search<'a, P> {
    /// `observe` sees each case that ran, and whether the program failed it.
    pub fn run(
        &self,
        plan: CasePlan<'a, P>,
        mut observe: impl FnMut(&P::Source, bool) + Send,
    ) -> Result<SearchResult<P>, Error> {
        let Self { problem, program, pool, time, cases, .. } = *self;
        let tester = Tester { problem, program, pool };
        let visitor = SearchVisitor::new(self, &tester);
        let mut totals = Totals::default();
        (self.progress)(Progress::Searching { cases: 0, failures: 0 });

        let started = Instant::now();
        let stream = Stream { problem, pool, time, cases, sanitized: Some(program) };
        let visit = |offer: Offer<P>, stop: &_| visitor.visit(offer, stop);
        let summary = stream.run(plan, visit, |visited| {
            let verdict = match &visited.value {
                CaseResult::Failed(trial) => trial.verdict(),
                _ => None,
            };
            if visited.step.sanitizer_rerun_of.is_none() {
                observe(&visited.step.source, verdict.is_some());
            }
            totals.add(self, visited);
            (self.progress)(totals.progress());
            if verdict.is_some_and(|it| self.stops_at(it)) { Break(()) } else { Continue(()) }
        })?;
        let time = started.elapsed();
        if totals.candidates.is_empty() {
            visitor.slices.recheck_excuses()?;
        }

        let mut notes = Vec::from_iter(self.keep_best_failure(&mut totals));
        let mut findings: Vec<Finding<P>> = Vec::new();
        for candidate in std::mem::take(&mut totals.candidates) {
            let finding = refine::refine(self, &tester, candidate)?;
            if findings.iter().all(|old| !old.is_same_as(&finding)) {
                findings.push(finding);
            }
        }
        let unspecified = totals.unspecified.take().map(|it| refine::refine(self, &tester, it));
        let too_large = totals.too_large;
        let mut part = totals.into_report(self, &summary, !findings.is_empty());

        notes.extend(program.notes());
        notes.extend(summary.crash_note());
        let hunt = part.hunt.get_or_insert_default();
        hunt.unspecified = unspecified.transpose()?.map(|finding| finding.report);
        hunt.notes = notes;
        Ok(SearchResult { part, findings, too_large, time })
    }

    /// Whether a failure with this verdict ends the search.
    fn stops_at(&self, verdict: Verdict) -> bool {
        let goes_on = verdict == Verdict::TimeLimit && self.goes_past_time_limit();
        self.goal != Goal::Several && !goes_on
    }

    /// A judge may run the same source under PyPy, so a time limit in CPython proves little, and the
    /// search goes on for a failure that proves more.
    fn goes_past_time_limit(&self) -> bool {
        self.goal == Goal::First && self.program.is_cpython()
    }

    /// If only one failure is wanted, drops the others, and prefers any verdict to a time limit.
    /// Returns a note if a time limit was dropped in favour of another verdict.
    fn keep_best_failure(&self, totals: &mut Totals<P>) -> Option<String> {
        if self.goal == Goal::Several {
            return None;
        }
        let candidates = &mut totals.candidates;
        candidates.sort_by_key(|candidate| candidate.trial.has_verdict(Verdict::TimeLimit));
        let others = candidates.split_off(candidates.len().min(1));
        let slow =
            others.last().filter(|_| !candidates[0].trial.has_verdict(Verdict::TimeLimit))?;
        let case = self.problem.provenance(&slow.source).words;
        Some(format!("it also exceeded the time limit, on {case}. {PYPY_ADVICE}"))
    }
}

impl<P: Explaining> SearchResult<P> {
    /// Puts each finding's input into the cache, as far as `caching` allows.
    pub fn keep_in(&mut self, cache: &Cache, caching: impl Fn(&P::Source) -> Caching) {
        let notes = &mut self.part.hunt.get_or_insert_default().notes;
        // The newest file is tried first, so the first finding is written last.
        for finding in self.findings.iter_mut().rev() {
            let id = match caching(&finding.source) {
                Caching::Nothing => continue,
                Caching::Input => None,
                Caching::InputAndId(id) => Some(id),
            };
            match cache.keep(&finding.report.input, id) {
                Ok(path) => finding.report.program.get_or_insert_default().saved = Some(path),
                Err(error) => notes.push(format!("the input could not be cached: {error}")),
            }
        }
        notes.dedup();
    }

    pub fn into_part(self) -> PuzzleReport {
        let mut part = self.part;
        part.failures = self.findings.into_iter().map(|finding| finding.report).collect();
        part
    }
}

/// The report of a hunt: the `part` on its one problem, and the timings.
pub(crate) fn whole_report(seed: u64, part: PuzzleReport, time: Duration) -> Report {
    let mut report = Report::new("hunt", seed, Shard::WHOLE);
    if let Some(hunt) = &part.hunt {
        let shrinking = part.failures.iter().flat_map(|it| &it.program).map(|it| it.shrinking);
        for (name, time) in [
            ("slowest-case", hunt.slowest.as_ref().map(|case| case.time)),
            ("unfinished-case", hunt.unfinished.as_ref().map(|case| case.time)),
            ("shrinking", Some(shrinking.sum())),
        ] {
            report.timing.insert(name.into(), time.unwrap_or_default().as_secs_f64());
        }
    }
    report.push(part, time.as_secs_f64());
    report
}
