//! What a search does with each case of the stream: it runs the program, and confirms a failure.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use super::{
    Explaining, Offer, Search, Strictness, Tester, Trial, Visit, require_legal, slices::Slices,
};
use crate::{
    Error, Verdict,
    run::{Cut, Ending, Mode, Stop},
};

/// What became of one case.
pub(super) enum Record<P: Explaining> {
    Passed(Duration),
    Failed(Box<Trial<P>>),
    /// It failed, but only on a case that the statement is silent about.
    Excused(Box<Trial<P>>),
    /// The two programs differ, but the reference's answer is unsound.
    Unsound(Duration),
    /// The case was too large for a program that is allowed to be slow.
    TooLarge,
    /// The sanitizer build could not run after all.
    NotSanitized,
    /// An interruption cut it off.
    Stopped(Duration),
}

pub(super) struct Testing<'a, P: Explaining> {
    search: &'a Search<'a, P>,
    tester: &'a Tester<'a, P>,
    /// A program that is allowed to be slow, or is known to be, comes under the reference's rule.
    may_be_slow: AtomicBool,
    slices: Slices,
}

impl<'a, P: Explaining> Testing<'a, P> {
    pub fn new(search: &'a Search<'a, P>, tester: &'a Tester<'a, P>) -> Self {
        let may_be_slow = AtomicBool::new(search.strictness != Strictness::Judge);
        Self { search, tester, may_be_slow, slices: Slices::new() }
    }

    pub fn visit(&self, offer: Offer<P>, stop: &Stop) -> Result<Visit<Record<P>>, Error> {
        let record = self.test(&offer, stop)?;
        let time = match &record {
            Record::Passed(time) => Some(*time),
            Record::Failed(trial) | Record::Excused(trial) => Some(trial.run.time),
            _ => None,
        };
        Ok(Visit { time, voids_answer: matches!(record, Record::Unsound(_)), value: record })
    }

    fn test(&self, offer: &Offer<P>, stop: &Stop) -> Result<Record<P>, Error> {
        let Offer { step, case, answer } = *offer;
        let mut slice = None;
        if self.may_be_slow.load(Relaxed) {
            slice = self.slices.grant(&step.scale);
            if slice.is_none() {
                return Ok(Record::TooLarge);
            }
        }
        let mode = match step.sanitizes {
            Some(_) => Mode::Sanitized,
            None if step.purpose.is_required() => Mode::Fresh,
            None => Mode::Quick,
        };
        let trial = self.tester.run_until_stopped(mode, case, answer, slice, stop)?;
        if trial.run.ending == Ending::Cut(Cut::Stopped) {
            return Ok(Record::Stopped(trial.run.time));
        }
        if mode == Mode::Sanitized {
            if trial.run.mode != Mode::Sanitized {
                return Ok(Record::NotSanitized);
            }
        } else if let Some(slice) = slice.filter(|_| self.is_too_large(&trial, offer)) {
            self.slices.note_too_large(&step.scale, slice);
            return Ok(Record::TooLarge);
        } else if trial.run.ending == Ending::Exit(0) {
            self.slices.note_finished(&step.scale, trial.run.time);
        }
        if trial.rejection.is_none() {
            return Ok(Record::Passed(trial.run.time));
        }
        self.examine(trial, offer, stop)
    }

    /// Whether a program that is allowed to be slow failed of the input's size alone.
    fn is_too_large(&self, trial: &Trial<P>, offer: &Offer<P>) -> bool {
        match self.search.strictness {
            _ if trial.hit(Verdict::TimeLimit) => true,
            Strictness::Judge => false,
            _ if trial.run.ran_out_of_room() => true,
            Strictness::MayBeSlow => false,
            Strictness::BruteForce => {
                trial.hit(Verdict::Crash) && self.slices.is_beyond_reach(&offer.step.scale)
            }
        }
    }

    /// What is left of a failure once the program, the input and the answer have been looked into.
    fn examine(
        &self,
        mut trial: Trial<P>,
        offer: &Offer<P>,
        stop: &Stop,
    ) -> Result<Record<P>, Error> {
        let Tester { problem, .. } = *self.tester;
        if let Some(twin) = problem.specified(&trial.case) {
            let answer = problem.answer(&twin, None, stop)?;
            let twin = self.tester.run(trial.run.mode, &twin, answer.as_ref(), None, stop)?;
            if twin.rejection.is_none() {
                return Ok(Record::Excused(Box::new(trial)));
            }
            trial = twin;
        }
        let trial = self.tester.confirm(trial, 1, stop)?;
        if trial.rejection.is_none() {
            return Ok(Record::Passed(trial.run.time));
        }
        require_legal(problem, &offer.step.source, &trial.case, stop)?;
        if trial.rests_on_answer() && !problem.is_answer_sound(&trial.case, stop)? {
            return Ok(Record::Unsound(trial.run.time));
        }
        if trial.hit(Verdict::TimeLimit) && self.search.goes_past_time_limit() {
            self.may_be_slow.store(true, Relaxed);
        }
        Ok(Record::Failed(Box::new(trial)))
    }
}
