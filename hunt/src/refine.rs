//! From a failure as the search met it to a finding that is worth reading.

use std::{io, ops::ControlFlow::Continue};

use gridproof_oracle_tests::{
    Layout, Puzzle,
    engine::{self, Solver},
};

use crate::{
    Finding, Mistake, Progress, Verdict,
    confirm::Trial,
    crew::Crew,
    diagnose::Diagnosis,
    run::Mode,
    run::Program,
    search::{Lead, kind},
    shrink::Shrinker,
};

/// The fresh runs that the last board must fail alike, lest a program that wavers be called wrong.
const FINAL_REPEATS: usize = 4;

pub(crate) struct Refiner<'a> {
    program: &'a Program,
    crew: Crew,
    faults: &'a [Solver<Puzzle>],
    diagnosis: Diagnosis<'a>,
    /// Whether failures of different kinds must stay different as they shrink.
    keep_kind: bool,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Refiner<'a> {
    pub fn new(
        program: &'a Program,
        crew: Crew,
        faults: &'a [Solver<Puzzle>],
        keep_kind: bool,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        Self { program, crew, faults, diagnosis: Diagnosis::new(faults), keep_kind, progress }
    }

    pub fn refine(&mut self, Lead { trial: found, origin, case, .. }: Lead) -> io::Result<Finding> {
        let found_size = found.board.size();
        (self.progress)(Progress::Shrinking { size: found_size });
        // The name comes first, since a fault that answers alike can be shrunk in its stead.
        let unspecified = found.board.is_unspecified();
        let mistake =
            if unspecified { None } else { self.diagnosis.name(&mut self.crew, &found)? };
        let (shrunk, mut locally_minimal) = self.shrink(&found, mistake.as_ref())?;

        let mut trial = found;
        if shrunk.verdict() == Some(Verdict::Unstable) {
            trial = shrunk;
        } else if shrunk.board != trial.board || !trial.hit_a_limit() {
            let confirmed = self.confirm(shrunk)?;
            let holds = [trial.verdict(), Some(Verdict::Unstable)].contains(&confirmed.verdict());
            if holds && !confirmed.was_stopped() {
                trial = confirmed;
            } else {
                locally_minimal = false;
            }
        }

        let still_fits =
            |mistake: &Mistake| Some(self.fault(mistake).solve(&trial.board)) == trial.answer();
        let mistake = mistake.filter(still_fits);
        let (stderr, sanitizer) = match trial.verdict() {
            Some(Verdict::Sanitizer) => ("", Some(trial.run.stderr.clone())),
            _ => (trial.run.stderr.trim_end(), self.sanitizer_report(&trial)?),
        };
        let failure = trial.failure.expect("a lead is a failure");
        Ok(Finding {
            verdict: failure.verdict,
            detail: failure.detail,
            board: trial.board,
            expected: trial.expected,
            got: trial.run.stdout.trim().to_owned(),
            other: trial.other,
            stderr: self.program.in_users_terms(stderr),
            sanitizer: sanitizer.map(|report| self.program.in_users_terms(&gist(&report))),
            origin,
            found_size,
            case,
            locally_minimal,
            mistake,
            saved: None,
        })
    }

    /// The smallest failing board that the budget finds, and whether no edit of it fails.
    fn shrink(&mut self, found: &Trial, mistake: Option<&Mistake>) -> io::Result<(Trial, bool)> {
        let (wanted, keep_kind) = (kind(found), self.keep_kind);
        // "Printed nothing" must not shrink into "printed too much", nor one signal into another.
        let keep_detail = matches!(found.verdict(), Some(Verdict::Format | Verdict::Crash));
        let alike = |trial: &Trial| {
            trial.verdict() == found.verdict()
                && (!keep_detail || trial.failure == found.failure)
                && (!keep_kind || kind(trial) == wanted)
        };
        let shortcut = mistake.map(|mistake| shrink_for(self.fault(mistake), &found.board));

        let mut shrinker = Shrinker::new(&mut self.crew, found.clone(), &alike, self.progress);
        let guided = shortcut.map_or(Ok(false), |board| shrinker.offer(board))?;
        let mut finished = shrinker.edit()?;
        if found.verdict() == Some(Verdict::Wrong)
            && !guided
            && finished
            && shrinker.leap(self.faults)?
        {
            finished = shrinker.edit()?;
        }
        Ok((shrinker.best, finished))
    }

    fn confirm(&mut self, shrunk: Trial) -> io::Result<Trial> {
        let stop = self.crew.interrupt.clone();
        // The shrinker cuts an endless run short, and this one must use up the whole limit.
        if shrunk.was_stopped() {
            return Trial::new(self.crew.one(), Mode::Fresh, shrunk.board, &stop);
        }
        shrunk.confirm(self.crew.one(), FINAL_REPEATS, &stop)
    }

    /// For a crash or a wrong answer in C or C++, a sanitizer can often name the line.
    fn sanitizer_report(&mut self, trial: &Trial) -> io::Result<Option<String>> {
        let may_help =
            matches!(trial.verdict(), Some(Verdict::Crash | Verdict::Wrong | Verdict::Unstable));
        if !may_help || !self.program.has_sanitizers() {
            return Ok(None);
        }
        let stop = self.crew.interrupt.clone();
        let checked = Trial::new(self.crew.one(), Mode::Sanitized, trial.board.clone(), &stop)?;
        Ok(checked.failure.map(|_| checked.run.stderr))
    }

    fn fault(&self, mistake: &Mistake) -> &'a Solver<Puzzle> {
        self.faults
            .iter()
            .find(|fault| fault.name() == mistake.name)
            .expect("it was named from these")
    }
}

/// Shrinks `board` against a planted fault, in this process and so far more thoroughly.
fn shrink_for(fault: &Solver<Puzzle>, board: &Layout) -> Layout {
    let (puzzle, fast) = (board.puzzle(), board.puzzle().fast());
    let fails = |board: &Layout| {
        Continue(!board.is_unspecified() && fault.solve(board) != fast.solve(board))
    };
    engine::Shrinker::default().budget(40_000).afresh(8000).run(&puzzle, board.clone(), fails)
}

/// A sanitizer's report without its banner, its map of memory, and the frames of other code.
fn gist(report: &str) -> String {
    let is_noise = |line: &str| match line.trim_start() {
        frame if frame.starts_with('#') => !frame.contains("/submission."),
        line => {
            line.is_empty() || line.starts_with("=====") || line.starts_with("AddressSanitizer")
        }
    };
    let lines = report.lines().take_while(|line| !line.starts_with("SUMMARY"));
    lines.filter(|line| !is_noise(line)).collect::<Vec<_>>().join("\n")
}
