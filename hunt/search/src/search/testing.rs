//! What a search does with each case of the stream: it runs the program, and confirms a failure.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use super::{
    Explaining, Offer, Search, Strictness, Tester, Trial, Visit, require_legal,
    slices::{Grant, Slices},
};
use crate::{
    Error, Verdict,
    run::{Cut, Ending, Mode, Stop},
};

/// What became of one case.
pub(super) enum CaseResult<P: Explaining> {
    Passed(Duration),
    Failed(Box<Trial<P>>),
    /// The program failed, but only because the statement does not say what this case's answer is.
    Excused(Box<Trial<P>>),
    /// The two programs differ, but the reference has undefined behaviour on the case.
    Unsound(Duration),
    /// The case was too large for a program that is allowed to be slow.
    TooLarge,
    /// The sanitizer build could not run after all.
    NotSanitized,
    /// An interruption cut it off.
    Stopped(Duration),
}

/// Visits each case of a search's stream.
pub(super) struct SearchVisitor<'a, P: Explaining> {
    search: &'a Search<'a, P>,
    tester: &'a Tester<'a, P>,
    /// Whether the program gets slices of time, as the reference does. That holds for a program
    /// that is allowed to be slow, and for one whose time limit has already been found.
    may_be_slow: AtomicBool,
    pub slices: Slices,
}

impl<'a, P: Explaining> SearchVisitor<'a, P> {
    pub fn new(search: &'a Search<'a, P>, tester: &'a Tester<'a, P>) -> Self {
        let may_be_slow = AtomicBool::new(search.strictness != Strictness::Judge);
        Self { search, tester, may_be_slow, slices: Slices::new(None) }
    }

    pub fn visit(&self, offer: Offer<P>, stop: &Stop) -> Result<Visit<CaseResult<P>>, Error> {
        let result = self.test(&offer, stop)?;
        let time = match &result {
            CaseResult::Passed(time) => Some(*time),
            CaseResult::Failed(trial) | CaseResult::Excused(trial) => Some(trial.run.time),
            _ => None,
        };
        Ok(Visit { time, voids_answer: matches!(result, CaseResult::Unsound(_)), value: result })
    }

    fn test(&self, offer: &Offer<P>, stop: &Stop) -> Result<CaseResult<P>, Error> {
        let Offer { step, case, may_take_long, answer } = *offer;
        let may_be_slow = self.may_be_slow.load(Relaxed);
        let grant = if may_be_slow {
            self.slices.grant(step.purpose, &step.scale, Duration::ZERO)
        } else {
            Grant::Run { slice: None }
        };
        let Grant::Run { slice } = grant else { return Ok(CaseResult::TooLarge) };
        let mode = match step.sanitizer_rerun_of {
            Some(_) => Mode::Sanitized,
            // A long case starts in a fresh process, since the runner would repeat it in one anyway
            // if a quick run came near a limit. But a slice has no room for a slow start.
            None if step.purpose.is_required() || may_take_long && slice.is_none() => Mode::Fresh,
            None => Mode::Quick,
        };
        let trial = self.tester.run_unanswered(mode, case, slice, stop)?;
        if trial.run.ending == Ending::Cut(Cut::Stopped) {
            return Ok(CaseResult::Stopped(trial.run.time));
        }
        let mut time_to_finish = Duration::ZERO;
        if mode == Mode::Sanitized {
            if trial.run.mode != Mode::Sanitized {
                return Ok(CaseResult::NotSanitized);
            }
        } else if may_be_slow && self.is_too_large(&trial, offer) {
            self.slices.note_too_large(&step.scale, slice.unwrap_or_default());
            if self.search.strictness == Strictness::MayBeSlow && trial.run.ran_out_of_room() {
                let origin = self.tester.problem.provenance(&step.source).words;
                let error = format!(
                    "{} ran out of stack or memory on {origin}, though it finished larger inputs",
                    self.search.solver
                );
                self.slices.excuse(&step.scale, error);
            }
            return Ok(CaseResult::TooLarge);
        } else if trial.run.ending == Ending::Exit(0) {
            time_to_finish = trial.run.time;
            self.slices.note_finished(&step.scale, time_to_finish);
        }
        let trial = self.tester.with_answer(mode, trial, answer(time_to_finish)?, stop)?;
        if trial.rejection.is_none() {
            return Ok(CaseResult::Passed(trial.run.time));
        }
        self.verify_failure(trial, offer, stop)
    }

    /// Whether the size of the input explains this failure of a program that is allowed to be slow.
    fn is_too_large(&self, trial: &Trial<P>, offer: &Offer<P>) -> bool {
        match self.search.strictness {
            _ if trial.has_verdict(Verdict::TimeLimit) => true,
            Strictness::Judge => false,
            _ if trial.run.ran_out_of_room() => true,
            Strictness::MayBeSlow => false,
            Strictness::BruteForce => {
                trial.has_verdict(Verdict::Crash) && self.slices.is_beyond_reach(&offer.step.scale)
            }
        }
    }

    /// Decides whether a failure is real. The statement must cover the case, a fresh process must
    /// repeat the failure, the input must be legal, and the reference must be sound on it.
    fn verify_failure(
        &self,
        mut trial: Trial<P>,
        offer: &Offer<P>,
        stop: &Stop,
    ) -> Result<CaseResult<P>, Error> {
        let Tester { problem, .. } = *self.tester;
        if let Some(specified_case) = problem.nearest_specified(&trial.case) {
            let answer = problem.answer(&specified_case, None, stop)?;
            let specified_case =
                self.tester.run(trial.run.mode, &specified_case, answer.as_ref(), None, stop)?;
            if specified_case.rejection.is_none() {
                return Ok(CaseResult::Excused(Box::new(trial)));
            }
            trial = specified_case;
        }
        let trial = self.tester.confirm(trial, 1, stop)?;
        if trial.rejection.is_none() {
            return Ok(CaseResult::Passed(trial.run.time));
        }
        require_legal(problem, &offer.step.source, &trial.case, stop)?;
        if trial.rests_on_answer() && !problem.is_answer_sound(&trial.case, stop)? {
            return Ok(CaseResult::Unsound(trial.run.time));
        }
        if trial.has_verdict(Verdict::TimeLimit) && self.search.goes_past_time_limit() {
            self.may_be_slow.store(true, Relaxed);
        }
        Ok(CaseResult::Failed(Box::new(trial)))
    }
}
