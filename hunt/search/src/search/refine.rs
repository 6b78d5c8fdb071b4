//! Turns a confirmed failure into a finding: diagnoses it, shrinks it, and describes it for the
//! report.

use std::time::{Duration, Instant};

use gridproof_engine::report::{Failure, ProgramFailure, STORED};

use super::{
    Explaining, Goal, PYPY_ADVICE, Progress, Search, Tester, Trial,
    shrink::{ShrinkMode, Shrinker, Shrunk},
    totals::{Candidate, kind_of},
    verdict,
};
use crate::{
    Error, Verdict,
    run::{Cut, Ending, Mode, Sanitizers},
};

/// The shrunk case must fail in the same way in this many fresh processes. Otherwise the program is
/// reported as unstable, and not as wrong.
const FINAL_RUNS: usize = 8;
/// How long the reference may take over an answer that is only to be shown.
const ANSWER_TIME: Duration = Duration::from_secs(1);

/// A failure, shrunk and described.
pub(crate) struct Finding<P: Explaining> {
    /// What made the input that is shown.
    pub source: P::Source,
    pub report: Failure,
}

impl<P: Explaining> Finding<P> {
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.report.kind == other.report.kind && self.report.input == other.report.input
    }
}

/// The state of one failure while it is refined. An interruption may leave it at any stage.
struct Refinement<'a, P: Explaining> {
    search: &'a Search<'a, P>,
    tester: &'a Tester<'a, P>,
    best: Shrunk<P>,
    diagnosis: P::Diagnosis,
    /// The same case in the other build: the sanitizer build if the normal one failed, or the
    /// normal build if a sanitizer reported.
    other_build: Option<Trial<P>>,
}

pub(super) fn refine<P: Explaining>(
    search: &Search<P>,
    tester: &Tester<P>,
    Candidate { trial, source, number, .. }: Candidate<P>,
) -> Result<Finding<P>, Error> {
    let started = Instant::now();
    let provenance = search.problem.provenance(&source);
    let found_size = search.problem.measure(&trial.case).size;
    let best = Shrunk { trial, source, is_locally_minimal: false, runs: 0 };
    let diagnosis = P::Diagnosis::default();
    let mut refinement = Refinement { search, tester, best, diagnosis, other_build: None };
    match refinement.finish() {
        Ok(()) | Err(Error::Interrupted) => {}
        Err(error) => return Err(error),
    }

    let mut report = refinement.describe();
    report.found_size = Some(found_size);
    if let Some((generator, index)) = provenance.generated {
        report.generator = generator;
        report.index = index;
    } else {
        report.generator = STORED.into();
        report.index = number - 1;
        report.origin = Some(provenance.words.clone());
    }
    let program = report.program.get_or_insert_default();
    program.case = number;
    program.found_on = provenance.words;
    program.shrinking = started.elapsed();
    Ok(Finding { source: refinement.best.source, report })
}

impl<P: Explaining> Refinement<'_, P> {
    fn finish(&mut self) -> Result<(), Error> {
        let Tester { problem, pool, .. } = *self.tester;
        if self.search.goal != Goal::Verdict {
            let size = &problem.measure(&self.best.trial.case).size;
            (self.search.progress)(Progress::Shrinking { size });
            // The cause comes first, since a known one can guide the shrinker.
            self.diagnosis = problem.diagnose(self.tester, &self.best.trial)?;
            self.shrink()?;
        }
        let trial = &self.best.trial;
        if let Some(answer) = trial.answer.as_ref().filter(|_| trial.rests_on_answer()) {
            problem.confirm_answer(&trial.case, &answer.output, pool.interrupt)?;
        }
        if self.search.goal != Goal::Verdict {
            self.add_context()?;
        }
        Ok(())
    }

    /// Shrinks with one quick run for each step. If fresh processes do not confirm the result, it
    /// starts over and confirms every step.
    fn shrink(&mut self) -> Result<(), Error> {
        let Tester { problem, pool, .. } = *self.tester;
        let found = self.best.trial.clone();
        // "Printed nothing" must not shrink into "printed too much", nor one signal into another.
        let keeps_detail = matches!(found.verdict(), Some(Verdict::Format | Verdict::Crash));
        let keeps_kind = self.search.goal == Goal::Several;
        let is_alike = |trial: &Trial<P>| {
            trial.verdict() == found.verdict()
                && (!keeps_detail || trial.rejection == found.rejection)
                && (!keeps_kind || kind_of(problem, trial) == kind_of(problem, &found))
        };
        let source = self.best.source.clone();
        let shrink = |shrink_mode, best: &mut Shrunk<P>| {
            let Some(mut steps) = problem.smaller(&found, &source, &self.diagnosis) else {
                return Ok(());
            };
            let progress = self.search.progress;
            Shrinker { tester: self.tester, shrink_mode, is_alike: &is_alike, progress }
                .shrink(best, &mut *steps)
        };

        if !found.has_verdict(Verdict::Unstable) {
            let mut quick = Shrunk { trial: found.clone(), source: source.clone(), ..self.best };
            shrink(ShrinkMode::Quick, &mut quick)?;
            self.best.runs = quick.runs;
            quick.trial = self.tester.confirm(quick.trial, FINAL_RUNS, pool.interrupt)?;
            let trial = &quick.trial;
            if (is_alike(trial) || trial.has_verdict(Verdict::Unstable))
                && (!trial.rests_on_answer()
                    || problem.is_answer_sound(&trial.case, pool.interrupt)?)
            {
                self.best = quick;
                return Ok(());
            }
        }
        shrink(ShrinkMode::Confirmed, &mut self.best)
    }

    /// Adds what helps to read the finding, though its verdict does not need it: the right answer,
    /// and a run in the other build.
    fn add_context(&mut self) -> Result<(), Error> {
        let Tester { problem, program, pool } = *self.tester;
        let trial = &mut self.best.trial;
        if trial.answer.is_none() {
            match problem.answer(&trial.case, Some(ANSWER_TIME), pool.interrupt) {
                Err(Error::Broken(_)) => {}
                answer => trial.answer = answer?,
            }
        }
        // For a crash or a wrong answer in C or C++, a sanitizer can often name the line.
        let other_mode = match trial.verdict() {
            Some(Verdict::Sanitizer) => Some(Mode::Fresh),
            Some(Verdict::Crash | Verdict::Wrong | Verdict::Unstable) => Some(Mode::Sanitized),
            _ => None,
        };
        if let Some(mode) = other_mode.filter(|_| program.sanitizers() != Sanitizers::None) {
            self.other_build = Some(self.tester.rerun(mode, trial, pool.interrupt)?);
        }
        Ok(())
    }

    fn describe(&self) -> Failure {
        let Tester { problem, program, .. } = *self.tester;
        let trial = &self.best.trial;
        let rejection = trial.rejection.clone().expect("a candidate is a failure");
        let (normal, sanitized) = match rejection.verdict {
            Verdict::Sanitizer => (self.other_build.as_ref(), Some(trial)),
            _ => (Some(trial), self.other_build.as_ref().filter(|it| it.rejection.is_some())),
        };
        let in_users_terms = |text: &str| program.in_users_terms(text.trim_end());

        let mut details = ProgramFailure::default();
        details.size = problem.measure(&trial.case).size;
        details.detail = rejection.detail;
        details.checker = rejection.checker;
        details.hints.extend(rejection.hint);
        details.hints.extend(program.hints(&trial.run));
        details.other = trial.other.clone();
        details.shrinking_runs = self.best.runs;
        details.printed = normal.map(|it| program.printed(&it.run)).unwrap_or_default();
        details.stderr = normal.map(|it| in_users_terms(&it.run.stderr)).unwrap_or_default();
        details.sanitizer =
            sanitized.map(|it| in_users_terms(&verdict::trimmed_report(&it.run.stderr)));
        match rejection.verdict {
            Verdict::TimeLimit => {
                details.limit = Some(verdict::limit_in_words(program.limits.time));
                if program.is_cpython() && trial.run.ending == Ending::Cut(Cut::Time) {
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
        failure.solver = self.search.solver.into();
        failure.kind = rejection.verdict;
        failure.shrunk = self.best.is_locally_minimal;
        failure.input = problem.text(&trial.case).into_owned();
        failure.expected = trial.answer.as_ref().map(|answer| answer.output.excerpt());
        failure.got = normal.unwrap_or(trial).output();
        failure.program = Some(details);
        failure
    }
}

fn normal_build_hint<P: Explaining>(normal: &Trial<P>) -> String {
    let result = match normal.verdict() {
        Some(verdict) => return format!("The normal build fails here too: {verdict}."),
        None if normal.answer.is_some() => "answers this rightly",
        None => "runs this to its end",
    };
    format!(
        "The normal build {result}, so a judge may accept it, though by luck.\n\
         To look for wrong answers alone, hunt with --no-sanitizers."
    )
}
