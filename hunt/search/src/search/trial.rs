//! One case against the program: a judged run, and the fresh runs that make it a finding.

use std::time::Duration;

use super::{Answer, Judging, Pool, Rejection, verdict};
use crate::{
    Error, Verdict,
    program::Program,
    run::{Cut, Ending, Job, Mode, Run, Stop},
};

/// After this much processor time, no more fresh runs go into confirming a failure.
const CONFIRMING_TIME: Duration = Duration::from_secs(1);

/// One judged run.
pub(crate) struct Trial<P: Judging> {
    pub case: P::Case,
    /// `None` if the reference gave none.
    pub answer: Option<Answer>,
    pub run: Run,
    pub rejection: Option<Rejection>,
    /// For [`Verdict::Unstable`], what another run did.
    pub other: Option<String>,
}

impl<P: Judging> Clone for Trial<P> {
    fn clone(&self) -> Self {
        Self {
            case: self.case.clone(),
            answer: self.answer.clone(),
            run: self.run.clone(),
            rejection: self.rejection.clone(),
            other: self.other.clone(),
        }
    }
}

impl<P: Judging> Trial<P> {
    pub fn verdict(&self) -> Option<Verdict> {
        self.rejection.as_ref().map(|rejection| rejection.verdict)
    }

    pub fn has_verdict(&self, verdict: Verdict) -> bool {
        self.verdict() == Some(verdict)
    }

    pub fn hit_a_limit(&self) -> bool {
        self.verdict().is_some_and(Verdict::is_limit)
    }

    /// Whether it failed only by comparison with the right answer.
    pub fn rests_on_answer(&self) -> bool {
        self.answer.is_some() && self.rejection.is_some() && self.run.ending == Ending::Exit(0)
    }

    /// What the program printed, trimmed: all of a short output, the two ends of a long one.
    pub fn output(&self) -> String {
        self.run.output.excerpt()
    }

    /// Whether a judge would see no difference. Two right outputs may differ, and so may the debug
    /// output of two crashes.
    fn ends_like(&self, other: &Self) -> bool {
        self.verdict() == other.verdict()
            && (!self.has_verdict(Verdict::Wrong) || self.output() == other.output())
    }

    /// What the program did, in a word or two.
    fn result(&self) -> String {
        let output = self.output();
        let is_short = (1..=40).contains(&output.len()) && !output.contains('\n');
        match self.verdict() {
            None | Some(Verdict::Wrong) if is_short => output,
            None => "a right answer".into(),
            Some(verdict) => verdict.to_string(),
        }
    }

    /// Merges two runs that ended differently into one [`Verdict::Unstable`], which shows the run
    /// that failed and names what the other did.
    fn unstable(self, other: Self) -> Self {
        let (shown, other) = if self.rejection.is_some() { (self, other) } else { (other, self) };
        let detail = if shown.result() == other.result() {
            "two runs gave two different wrong answers".into()
        } else {
            format!("{} on one run, and {} on another", shown.result(), other.result())
        };
        let rejection = Some(Rejection::new(Verdict::Unstable, detail));
        Self { rejection, other: Some(other.result()), ..shown }
    }
}

/// A program, and the problem that judges it.
pub(crate) struct Tester<'a, P> {
    pub problem: &'a P,
    pub program: &'a Program,
    pub pool: Pool<'a>,
}

impl<P: Judging> Tester<'_, P> {
    /// Runs the program and judges it. `time` lowers its time limit.
    pub fn run(
        &self,
        mode: Mode,
        case: &P::Case,
        answer: Option<&Answer>,
        time: Option<Duration>,
        stop: &Stop,
    ) -> Result<Trial<P>, Error> {
        let trial = self.run_unanswered(mode, case, time, stop)?;
        if trial.run.ending == Ending::Cut(Cut::Stopped) {
            return Err(Error::Interrupted);
        }
        self.with_answer(mode, trial, answer.cloned(), stop)
    }

    /// Runs the case of `trial` again, with the whole time limit.
    pub fn rerun(&self, mode: Mode, trial: &Trial<P>, stop: &Stop) -> Result<Trial<P>, Error> {
        self.run(mode, &trial.case, trial.answer.as_ref(), None, stop)
    }

    /// The first half of [`Self::run`], which judges only how the run ended. It also gives a run
    /// that was called off.
    pub(super) fn run_unanswered(
        &self,
        mode: Mode,
        case: &P::Case,
        time: Option<Duration>,
        stop: &Stop,
    ) -> Result<Trial<P>, Error> {
        let text = self.problem.text(case);
        let time = time.filter(|&time| time < self.program.limits.time);
        let job = Job { time, ..Job::new(text.as_bytes()) };
        let (run, mut rejection) = self.problem.run(self.program, mode, &job, stop)?;
        if mode == Mode::Sanitized {
            rejection = verdict::of_sanitized(&run);
        } else if rejection.is_none() {
            rejection = verdict::of_ending(&run);
        }
        Ok(Trial { case: case.clone(), answer: None, run, rejection, other: None })
    }

    /// The second half of [`Self::run`], which judges the output. That of the sanitizer build does
    /// not count.
    pub(super) fn with_answer(
        &self,
        mode: Mode,
        mut trial: Trial<P>,
        answer: Option<Answer>,
        stop: &Stop,
    ) -> Result<Trial<P>, Error> {
        if mode != Mode::Sanitized && trial.rejection.is_none() {
            let output = answer.as_ref().map(|answer| &answer.output);
            trial.rejection = self.problem.compare(&trial.case, output, &trial.run, stop)?;
        }
        Ok(Trial { answer, ..trial })
    }

    /// Repeats a failure in `runs` fresh processes, or in fewer if the program is slow. Returns the
    /// trial that the report should use, which may be a pass.
    pub(super) fn confirm(
        &self,
        first: Trial<P>,
        runs: usize,
        stop: &Stop,
    ) -> Result<Trial<P>, Error> {
        let was_quick = first.run.mode == Mode::Quick;
        // A run near the time limit may exceed it only now and then. So one run in a fresh process
        // that used the whole limit needs no repeat.
        if first.has_verdict(Verdict::TimeLimit)
            && !was_quick
            && first.run.time >= self.program.limits.time
        {
            return Ok(first);
        }
        if first.has_verdict(Verdict::Sanitizer) {
            return self.rerun(Mode::Sanitized, &first, stop);
        }
        let fresh = self.rerun(Mode::Fresh, &first, stop)?;
        if fresh.hit_a_limit() || first.hit_a_limit() && fresh.rejection.is_none() {
            return Ok(fresh);
        }
        if !was_quick && !first.hit_a_limit() && !fresh.ends_like(&first) {
            return Ok(first.unstable(fresh));
        }
        let mut spent = fresh.run.time;
        for _ in 1..runs {
            if spent > CONFIRMING_TIME {
                break;
            }
            let again = self.rerun(Mode::Fresh, &fresh, stop)?;
            if !again.hit_a_limit() && !again.ends_like(&fresh) {
                return Ok(fresh.unstable(again));
            }
            spent += again.run.time;
        }
        if was_quick && !fresh.ends_like(&first) {
            self.program.distrust_quick();
        }
        Ok(fresh)
    }
}
