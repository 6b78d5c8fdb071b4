//! From a failure as the search met it to a finding that is worth reading.

use std::time::Duration;

use gridproof_engine::report::{Failure, ProgramFailure, STORED};

use super::{
    Goal, PYPY_ADVICE, Pool, Problem, Search, Shrinker, Trial,
    shrink::is_large_and_slow,
    totals::{Candidate, kind_of},
    verdict,
};
use crate::{Error, Verdict, run::Mode};

/// The fresh runs that the last case must fail alike, lest a flaky program be called wrong.
const FINAL_REPEATS: usize = 8;
/// The runs with the whole time limit that may go into finding a smaller case that passes it.
const SLOW_RUNS: usize = 3;
/// How long the reference may take over an answer that is only to be shown.
const ANSWER_TIME: Duration = Duration::from_secs(1);

/// A failure, shrunk and described.
pub(crate) struct Refined<P: Problem> {
    pub trial: Trial<P>,
    /// The case as it was first met.
    pub source: P::Source,
    pub diagnosis: P::Diagnosis,
    pub report: Failure,
}

impl<P: Problem> Refined<P> {
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.trial.verdict() == other.trial.verdict() && self.trial.case == other.trial.case
    }
}

/// A finding in the making. An interruption may leave it at any stage.
struct Draft<P: Problem> {
    trial: Trial<P>,
    diagnosis: P::Diagnosis,
    locally_minimal: bool,
    /// What the sanitizer build did, if the verdict is the normal build's, and the other way round.
    other_build: Option<Trial<P>>,
}

pub(super) fn refine<P: Problem>(
    search: &Search<P>,
    pool: &mut Pool<P>,
    Candidate { trial, source, number, .. }: Candidate<P>,
) -> Result<Refined<P>, Error> {
    let found_size = search.problem.summary(&trial.case, None).size;
    let diagnosis = P::Diagnosis::default();
    let mut draft = Draft { trial, diagnosis, locally_minimal: false, other_build: None };
    match draft.finish(search, pool, &source) {
        Ok(()) | Err(Error::Interrupted) => {}
        Err(error) => return Err(error),
    }

    let mut report = draft.describe(search);
    let provenance = search.problem.provenance(&source);
    report.found_size = Some(found_size);
    if let Some(generated) = provenance.generated {
        (report.generator, report.index) = generated;
    } else {
        (report.generator, report.index) = (STORED.into(), number - 1);
        report.origin = Some(provenance.words.clone());
    }
    let program = report.program.get_or_insert_default();
    (program.case, program.found_on) = (number, provenance.words);
    Ok(Refined { trial: draft.trial, source, diagnosis: draft.diagnosis, report })
}

impl<P: Problem> Draft<P> {
    fn finish(
        &mut self,
        search: &Search<P>,
        pool: &mut Pool<P>,
        source: &P::Source,
    ) -> Result<(), Error> {
        if search.goal != Goal::Verdict {
            self.improve(search, pool, source)?;
        }
        match (&self.trial.expected, self.trial.verdict()) {
            (Some(answer), Some(Verdict::Wrong | Verdict::Format | Verdict::Unstable)) => {
                search.problem.confirm_answer(&self.trial.case, answer, pool.interrupt)
            }
            _ => Ok(()),
        }
    }

    fn improve(
        &mut self,
        search: &Search<P>,
        pool: &mut Pool<P>,
        source: &P::Source,
    ) -> Result<(), Error> {
        let problem = search.problem;
        (search.progress)(problem.progress(&self.trial.case));
        // The cause comes first, since a known one can guide the shrinker.
        self.diagnosis = problem.diagnose(pool, &self.trial)?;
        self.shrink(search, pool, source)?;
        if !self.locally_minimal && is_large_and_slow(problem, &self.trial) {
            self.shrink_with_whole_limit(search, pool, source)?;
        }

        // The shrinker does without an answer where the verdict needs none.
        if self.trial.expected.is_none() {
            match problem.expected(&self.trial.case, Some(ANSWER_TIME), pool.interrupt) {
                Err(Error::Broken(_)) => {}
                expected => self.trial.expected = expected?.answer(),
            }
        }
        // For a crash or a wrong answer in C or C++, a sanitizer can often name the line.
        let other_mode = match self.trial.verdict() {
            Some(Verdict::Sanitizer) => Mode::Fresh,
            Some(Verdict::Crash | Verdict::Wrong | Verdict::Unstable) => Mode::Sanitized,
            _ => return Ok(()),
        };
        if search.program.has_sanitizers() {
            self.other_build = Some(pool.one().rerun(other_mode, &self.trial)?);
        }
        Ok(())
    }

    fn shrink(
        &mut self,
        search: &Search<P>,
        pool: &mut Pool<P>,
        source: &P::Source,
    ) -> Result<(), Error> {
        let (problem, found) = (search.problem, &self.trial);
        // "Printed nothing" must not shrink into "printed too much", nor one signal into another.
        let keep_detail = matches!(found.verdict(), Some(Verdict::Format | Verdict::Crash));
        let keep_kind = search.goal == Goal::Several;
        let alike = |trial: &Trial<P>| {
            trial.verdict() == found.verdict()
                && (!keep_detail || trial.rejection == found.rejection)
                && (!keep_kind || kind_of(problem, trial) == kind_of(problem, found))
        };
        let mode = match found.verdict() {
            Some(Verdict::Sanitizer) => Mode::Sanitized,
            Some(Verdict::Unstable) => Mode::Fresh,
            _ if found.hit_a_limit() || alike(&pool.one().rerun(Mode::Quick, found)?) => {
                Mode::Quick
            }
            _ => Mode::Fresh,
        };

        let mut shrinker = Shrinker::new(pool, found.clone(), mode, &alike, search.progress);
        let finished = problem.shrink(&mut shrinker, source, &self.diagnosis);
        let Shrinker { best: shrunk, cut_short, passed_over, .. } = shrinker;
        let finished = match finished {
            // There is no time to confirm, so only what a fresh process did in full can stand.
            Err(Error::Interrupted) if shrunk.mode != Mode::Quick && !shrunk.hit_a_limit() => {
                self.trial = shrunk;
                return Err(Error::Interrupted);
            }
            finished => finished? && !passed_over,
        };

        let confirmed = if shrunk.hit(Verdict::Unstable) {
            shrunk
        } else if !shrunk.hit_a_limit() {
            pool.one().confirm(shrunk, FINAL_REPEATS)?
        } else if shrunk.case == found.case {
            shrunk
        } else {
            // The shrinker cuts a long run short, and this one must use up the whole limit.
            pool.one().rerun(Mode::Fresh, &shrunk)?
        };
        if confirmed.verdict() == found.verdict() || confirmed.hit(Verdict::Unstable) {
            (self.trial, self.locally_minimal) = (confirmed, finished);
        } else if let [larger @ .., _] = &cut_short[..] {
            self.take_last_too_slow(pool, larger)?;
        }
        Ok(())
    }

    /// A program that is slow, but not endless, shrinks to a case that it finishes in time. This
    /// bisects the steps on the way there, for the last that still passes the whole limit.
    fn take_last_too_slow(
        &mut self,
        pool: &mut Pool<P>,
        mut steps: &[Trial<P>],
    ) -> Result<(), Error> {
        for _ in 0..SLOW_RUNS {
            if steps.is_empty() {
                break;
            }
            let middle = (steps.len() - 1) / 2;
            let trial = pool.one().rerun(Mode::Fresh, &steps[middle])?;
            if trial.hit(Verdict::TimeLimit) {
                self.trial = trial;
                steps = &steps[middle + 1..];
            } else {
                steps = &steps[..middle];
            }
        }
        Ok(())
    }

    /// Goes on from a case that is known to pass the time limit, and holds each step to all of that
    /// limit. The quick steps may have leapt past the smallest such size, and what they did to the
    /// values after that is lost.
    fn shrink_with_whole_limit(
        &mut self,
        search: &Search<P>,
        pool: &mut Pool<P>,
        source: &P::Source,
    ) -> Result<(), Error> {
        let alike = |trial: &Trial<P>| trial.hit(Verdict::TimeLimit);
        let mut shrinker =
            Shrinker::new(pool, self.trial.clone(), Mode::Fresh, &alike, search.progress);
        shrinker.whole_limit = Some(search.program.limits.time);
        let finished = search.problem.shrink(&mut shrinker, source, &self.diagnosis);
        self.trial = shrinker.best;
        self.locally_minimal = finished? && !shrinker.passed_over;
        Ok(())
    }

    fn describe(&self, search: &Search<P>) -> Failure {
        let (problem, program, trial) = (search.problem, search.program, &self.trial);
        let rejection = trial.rejection.clone().expect("a candidate is a failure");
        let (normal, sanitized) = match rejection.verdict {
            Verdict::Sanitizer => (self.other_build.as_ref(), Some(trial)),
            _ => (Some(trial), self.other_build.as_ref().filter(|it| it.rejection.is_some())),
        };
        let in_users_terms = |text: &str| program.in_users_terms(text.trim_end());

        let mut details = ProgramFailure::default();
        details.size = problem.summary(&trial.case, None).size;
        details.detail = rejection.detail;
        details.checker = rejection.checker;
        details.hints.extend(rejection.hint);
        details.other = trial.other.clone();
        details.stderr = normal.map(|it| in_users_terms(&it.run.stderr)).unwrap_or_default();
        details.sanitizer = sanitized.map(|it| in_users_terms(&verdict::gist(&it.run.stderr)));
        match rejection.verdict {
            Verdict::TimeLimit => {
                details.limit = Some(verdict::seconds(program.limits.time));
                if program.is_cpython() {
                    details.hints.push(PYPY_ADVICE.into());
                }
            }
            Verdict::MemoryLimit => {
                details.limit = Some(format!("{} MB", program.limits.memory >> 20))
            }
            Verdict::Sanitizer => {
                details.detail = verdict::sanitizer_headline(&trial.run.stderr);
                details.hints.extend(normal.map(normal_build_hint));
            }
            _ => {}
        }
        problem.explain(trial, &self.diagnosis, &mut details);

        let mut failure = Failure::default();
        failure.solver = search.solver.into();
        failure.kind = rejection.verdict;
        failure.shrunk = self.locally_minimal;
        failure.input = problem.text(&trial.case).into_owned();
        failure.expected = trial.expected.as_ref().map(|answer| problem.show_answer(answer));
        failure.got = normal.unwrap_or(trial).output().into();
        failure.program = Some(details);
        failure
    }
}

fn normal_build_hint<P: Problem>(normal: &Trial<P>) -> String {
    let did = match normal.verdict() {
        Some(verdict) => return format!("The normal build fails here too: {verdict}."),
        None if normal.expected.is_some() => "answers this rightly",
        None => "runs this to its end",
    };
    format!(
        "The normal build {did}, so a judge may accept it, though by luck.\n\
         To look for wrong answers alone, hunt with --no-sanitizers."
    )
}
