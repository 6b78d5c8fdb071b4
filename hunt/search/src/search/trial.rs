//! One case against the program: a first look, and the fresh runs that make it a finding.

use std::{fs, io::Cursor, time::Duration};

use super::{Problem, Rejection, verdict};
use crate::{
    Error, Verdict,
    run::{Cut, Ending, Job, Mode, Run, Runner, Stop, read_ends},
};

/// The most fresh runs that go into settling a disagreement, and the most time.
const TIEBREAK_RUNS: usize = 20;
const REPEAT_TIME: Duration = Duration::from_secs(1);
/// The fresh runs that go into showing that a candidate of the shrinker is flaky.
const FLAKY_RUNS: usize = 5;
/// Past this, a warm worker saves too little to matter.
const SLOW: Duration = Duration::from_secs(1);

/// One judged run.
pub(crate) struct Trial<P: Problem> {
    pub case: P::Case,
    /// `None` if the reference could not finish. Then only the way that the run ended is judged.
    pub expected: Option<P::Answer>,
    pub mode: Mode,
    pub run: Run,
    pub rejection: Option<Rejection>,
    /// For [`Verdict::Unstable`], what another run did.
    pub other: Option<String>,
}

impl<P: Problem> Clone for Trial<P> {
    fn clone(&self) -> Self {
        Self {
            case: self.case.clone(),
            expected: self.expected.clone(),
            mode: self.mode,
            run: self.run.clone(),
            rejection: self.rejection.clone(),
            other: self.other.clone(),
        }
    }
}

impl<P: Problem> Trial<P> {
    pub fn verdict(&self) -> Option<Verdict> {
        self.rejection.as_ref().map(|rejection| rejection.verdict)
    }

    pub fn hit(&self, verdict: Verdict) -> bool {
        self.verdict() == Some(verdict)
    }

    pub fn hit_a_limit(&self) -> bool {
        self.verdict().is_some_and(Verdict::is_limit)
    }

    pub(super) fn was_stopped(&self) -> bool {
        self.run.ending == Ending::Cut(Cut::Stopped)
    }

    /// What the program printed, trimmed: all of a short output, the two ends of a long one.
    pub fn output(&self) -> &str {
        self.run.stdout.trim()
    }

    /// Whether a judge would see no difference. Two right outputs may differ, and so may the debug
    /// output of two crashes.
    fn ends_like(&self, other: &Self) -> bool {
        self.verdict() == other.verdict()
            && (!self.hit(Verdict::Wrong) || self.output() == other.output())
    }

    /// What the program did, in a word or two.
    fn result(&self) -> String {
        let is_short = self.output().len() <= 40 && !self.output().contains('\n');
        match self.verdict() {
            None | Some(Verdict::Wrong) if is_short => self.output().to_owned(),
            None => "a right answer".into(),
            Some(verdict) => verdict.to_string(),
        }
    }

    /// The one of two differing runs that failed, with a word on the other.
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

/// One thread's copy of the program, while it works on one item.
pub(crate) struct Lane<'a, P> {
    pub problem: &'a P,
    pub(super) runner: &'a mut Runner,
    pub stop: &'a Stop,
    pub(super) time_limit: Duration,
}

impl<P: Problem> Lane<'_, P> {
    /// Runs the program and judges it. `time` lowers its time limit.
    pub fn run(
        &mut self,
        mode: Mode,
        case: &P::Case,
        expected: &Option<P::Answer>,
        time: Option<Duration>,
    ) -> Result<Trial<P>, Error> {
        let trial = self.run_until_stopped(mode, case, expected, time)?;
        if trial.was_stopped() { Err(Error::Interrupted) } else { Ok(trial) }
    }

    /// Runs the case of `trial` again.
    pub fn rerun(&mut self, mode: Mode, trial: &Trial<P>) -> Result<Trial<P>, Error> {
        self.run(mode, &trial.case, &trial.expected, None)
    }

    fn run_until_stopped(
        &mut self,
        mode: Mode,
        case: &P::Case,
        expected: &Option<P::Answer>,
        time: Option<Duration>,
    ) -> Result<Trial<P>, Error> {
        let (mode, text) = (self.runner.actual(mode), self.problem.text(case));
        let time = time.filter(|&time| time < self.time_limit);
        let mut run =
            self.runner.run(mode, &Job { time, ..Job::new(text.as_bytes()) }, self.stop)?;
        let rejection = match (verdict::of_ending(&run), expected) {
            _ if mode == Mode::Sanitized => verdict::of_sanitized(&run),
            (None, Some(expected)) => {
                let output = self.runner.stdout_path();
                let rejection = self.problem.compare(case, expected, &output, self.stop)?;
                if rejection.is_some() {
                    // The run's own excerpt was cut before it was trimmed, and may be all blanks.
                    run.stdout = read_ends(Cursor::new(fs::read(output)?.trim_ascii()))?;
                }
                rejection
            }
            (rejection, _) => rejection,
        };
        let (case, expected) = (case.clone(), expected.clone());
        Ok(Trial { case, expected, mode, run, rejection, other: None })
    }

    /// As [`Self::run`], but it may give a trial that was stopped. A case that turns out slow in a
    /// warm worker moves to a fresh process, whose time is the one that counts.
    pub(super) fn first_look(
        &mut self,
        mut mode: Mode,
        case: &P::Case,
        expected: &Option<P::Answer>,
        slice: Option<Duration>,
    ) -> Result<Trial<P>, Error> {
        let warm_limit = SLOW.min(self.time_limit / 2);
        if self.runner.actual(mode) == Mode::Quick && slice.is_none_or(|slice| slice > warm_limit) {
            let trial = self.run_until_stopped(mode, case, expected, Some(warm_limit))?;
            if trial.was_stopped() || !trial.hit(Verdict::TimeLimit) {
                return Ok(trial);
            }
            mode = Mode::Fresh;
        }
        self.run_until_stopped(mode, case, expected, slice)
    }

    /// Confirms a failure in a fresh process, `repeats` times over if the program is quick. The
    /// result is the run to go by, and may be a pass.
    pub(super) fn confirm(&mut self, first: Trial<P>, repeats: usize) -> Result<Trial<P>, Error> {
        let was_fresh = first.mode != Mode::Quick;
        if was_fresh && first.hit(Verdict::TimeLimit) {
            return Ok(first);
        }
        let mode = if was_fresh { first.mode } else { Mode::Fresh };
        let fresh = self.rerun(mode, &first)?;
        if fresh.hit_a_limit() || mode == Mode::Sanitized {
            return Ok(fresh);
        }
        let agree = fresh.ends_like(&first);
        if !agree && was_fresh && !first.hit_a_limit() {
            return Ok(first.unstable(fresh));
        }
        let runs = if agree || first.hit_a_limit() { repeats } else { TIEBREAK_RUNS };
        let settled = self.repeat(fresh, runs)?;
        if !agree && !settled.hit(Verdict::Unstable) {
            self.runner.doubt_quick();
        }
        Ok(settled)
    }

    /// Looks for two fresh runs on the case that differ.
    pub(super) fn look_for_flakiness(
        &mut self,
        case: &P::Case,
        expected: &Option<P::Answer>,
        time: Option<Duration>,
    ) -> Result<Trial<P>, Error> {
        let first = self.run(Mode::Fresh, case, expected, time)?;
        if first.hit_a_limit() { Ok(first) } else { self.repeat(first, FLAKY_RUNS) }
    }

    /// `fresh`, unless one of up to `runs` fresh runs in all ends otherwise.
    fn repeat(&mut self, fresh: Trial<P>, runs: usize) -> Result<Trial<P>, Error> {
        let mut spent = fresh.run.time;
        for _ in 1..runs {
            if spent > REPEAT_TIME {
                break;
            }
            let next = self.rerun(Mode::Fresh, &fresh)?;
            if next.hit_a_limit() {
                break;
            }
            if !next.ends_like(&fresh) {
                return Ok(fresh.unstable(next));
            }
            spent += next.run.time;
        }
        Ok(fresh)
    }
}
