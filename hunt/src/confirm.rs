//! One board against the program: a first look, and the fresh runs that make it a finding.

use std::{io, time::Duration};

use gridproof_oracle_tests::Layout;

use crate::{
    Verdict,
    run::{Cut, Ending, Run, Stop},
    run::{Job, Mode, Runner},
    verdict::{self, Failure},
};

/// The most fresh runs that go into settling a disagreement, and the most time.
const TIEBREAK_RUNS: usize = 20;
pub(crate) const REPEAT_TIME: Duration = Duration::from_secs(1);

/// One judged run.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub board: Layout,
    pub expected: i32,
    pub mode: Mode,
    pub run: Run,
    pub failure: Option<Failure>,
    /// For [`Verdict::Unstable`], what another run did.
    pub other: Option<String>,
}

impl Trial {
    /// Runs the program on `board`, and judges it by the answer of `fast`.
    pub fn new(runner: &mut Runner, mode: Mode, board: Layout, stop: &Stop) -> io::Result<Self> {
        let expected = board.puzzle().fast().solve(&board);
        let mode = runner.actual(mode);
        let run = runner.run(mode, &Job::new(board.to_string().as_bytes()), stop)?;
        Ok(Self { board, expected, mode, run, failure: None, other: None }.judged(expected))
    }

    fn judged(self, expected: i32) -> Self {
        let failure = match self.mode {
            Mode::Sanitized => verdict::judge_sanitized(&self.run),
            _ => verdict::judge(&self.run, &expected.to_string()),
        };
        Self { expected, failure, ..self }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.failure.as_ref().map(|failure| failure.verdict)
    }

    pub fn was_stopped(&self) -> bool {
        self.run.ending == Ending::Cut(Cut::Stopped)
    }

    /// Whether it ran into a limit, which a run near that limit may or may not do.
    pub fn hit_a_limit(&self) -> bool {
        self.verdict().is_some_and(Verdict::is_limit)
    }

    /// The one number that the program printed, if that is what it did.
    pub fn answer(&self) -> Option<i32> {
        let printed = matches!(self.verdict(), None | Some(Verdict::Wrong));
        self.run.stdout.trim().parse().ok().filter(|_| printed)
    }

    /// What the program did, in a word or two. Debug output may differ between two runs that are
    /// the same to a judge, so it is left out.
    fn result(&self) -> String {
        match self.verdict() {
            None | Some(Verdict::Wrong) => self.run.stdout.trim().to_owned(),
            Some(verdict) => verdict.to_string(),
        }
    }

    /// Confirms this failure against `rules` and in a fresh process, `repeats` times over if the
    /// program is quick. The result is the run to go by: it may be a pass, or one that was stopped.
    pub fn confirm(self, runner: &mut Runner, repeats: usize, stop: &Stop) -> io::Result<Self> {
        let expected = self.board.puzzle().rules().solve(&self.board);
        let first = self.judged(expected);
        let was_fresh = first.mode != Mode::Quick;
        if first.failure.is_none() || was_fresh && first.verdict() == Some(Verdict::TimeLimit) {
            return Ok(first);
        }
        let mode = if was_fresh { first.mode } else { Mode::Fresh };
        let mut again = || {
            Ok::<_, io::Error>(Self::new(runner, mode, first.board.clone(), stop)?.judged(expected))
        };

        let fresh = again()?;
        if fresh.was_stopped() || fresh.hit_a_limit() || mode == Mode::Sanitized {
            return Ok(fresh);
        }
        let agree = fresh.result() == first.result();
        if !agree && was_fresh && !first.hit_a_limit() {
            return Ok(first.unstable(&fresh));
        }
        let mut spent = fresh.run.time;
        for _ in 1..if agree || first.hit_a_limit() { repeats } else { TIEBREAK_RUNS } {
            if spent > REPEAT_TIME {
                break;
            }
            let next = again()?;
            if next.was_stopped() || next.hit_a_limit() {
                break;
            } else if next.result() != fresh.result() {
                return Ok(fresh.unstable(&next));
            }
            spent += next.run.time;
        }
        if !agree {
            runner.doubt_quick();
        }
        Ok(fresh)
    }

    /// Looks for two fresh runs on `board` that differ.
    pub fn wavering(runner: &mut Runner, board: Layout, stop: &Stop) -> io::Result<Self> {
        let mut first = Self::new(runner, Mode::Fresh, board, stop)?;
        for _ in 0..4 {
            let next = Self::new(runner, Mode::Fresh, first.board.clone(), stop)?;
            first.run.time += next.run.time;
            if first.hit_a_limit() || next.hit_a_limit() {
                break;
            } else if next.result() != first.result() {
                return Ok(first.unstable(&next));
            }
        }
        Ok(first)
    }

    /// The one of two differing runs that failed, with a word on the other.
    fn unstable(&self, other: &Self) -> Self {
        let (shown, other) = if self.failure.is_some() { (self, other) } else { (other, self) };
        let detail =
            Some(format!("{} on one run, and {} on another", shown.result(), other.result()));
        let failure = Some(Failure { verdict: Verdict::Unstable, detail });
        Self { failure, other: Some(other.result()), ..shown.clone() }
    }
}
