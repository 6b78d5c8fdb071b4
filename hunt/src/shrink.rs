//! Shrinks a board against the program itself, keeping the verdict.
//!
//! The edits are those of the engine's shrinker, tried on all cores. A rare bug often has a local
//! minimum well above its smallest board, and a process is too slow to search the smaller sizes
//! blindly. So when no edit fails, the smaller sizes are screened in this process for boards that
//! look like the failing one, and the program gets those.

use std::{
    collections::HashSet,
    io,
    ops::ControlFlow::{Break, Continue},
    time::{Duration, Instant},
};

use gridproof_oracle_tests::{
    Layout, Puzzle,
    engine::{Problem, Solver},
};
use rayon::prelude::*;

use crate::{
    Progress, Verdict,
    confirm::Trial,
    crew::Crew,
    plan::fingerprint,
    run::{Mode, Runner},
    run::{Stop, or_after},
};

/// What edits may cost, in the program's own time, so that a busy machine shrinks as far.
const EDIT_TIME: Duration = Duration::from_secs(10);
/// What lookalikes may cost on top of that, how many are tried, and from how many they are picked.
const LEAP_TIME: Duration = Duration::from_secs(2);
const LOOKALIKES: usize = 500;
const LOOKALIKE_POOL: usize = 30_000;
/// A board with no more floor than this is small enough to follow as it is.
const TINY: usize = 8;
/// A candidate that runs this long is taken to run for ever. The last one must prove it.
const ENDLESS: Duration = Duration::from_millis(300);
/// Any other candidate may take this much longer than the board that it came from.
const SLACK: Duration = Duration::from_secs(2);

pub(crate) struct Shrinker<'a> {
    crew: &'a mut Crew,
    /// Whether a trial fails in the way that is to be kept.
    alike: &'a (dyn Fn(&Trial) -> bool + Sync),
    progress: &'a (dyn Fn(Progress) + Sync),
    pub best: Trial,
    /// Fingerprints, since a board can be a megabyte.
    tried: HashSet<u64>,
    spent: Duration,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        crew: &'a mut Crew,
        failed: Trial,
        alike: &'a (dyn Fn(&Trial) -> bool + Sync),
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        progress(Progress::Shrinking { size: failed.board.size() });
        Self { crew, alike, progress, best: failed, tried: HashSet::new(), spent: Duration::ZERO }
    }

    /// Takes `board` if it fails alike.
    pub fn offer(&mut self, board: Layout) -> io::Result<bool> {
        let found = self.first_failing(vec![board], Duration::MAX)?;
        Ok(self.accept(found))
    }

    /// Takes edits for as long as one fails. Says whether it got to the end of them.
    pub fn edit(&mut self) -> io::Result<bool> {
        // These verdicts are dear to test, and gain the least from the last few edits.
        let is_dear = self.best.hit_a_limit() || self.best.verdict() == Some(Verdict::Unstable);
        let most_time = self.spent + EDIT_TIME / if is_dear { 3 } else { 1 };
        // Where the last edit helped, the bolder ones before it will most likely fail again.
        let mut skipped = 0;
        loop {
            let board = self.best.board.clone();
            let puzzle = board.puzzle();
            let mut edits = puzzle.simpler(&board).skip(skipped);
            let (mut found, mut passed) = (None, 0);
            while found.is_none() {
                if self.spent > most_time || (self.crew.interrupt)() {
                    return Ok(false);
                }
                // A few at a time, since a large board has many and each is large.
                let batch: Vec<Layout> = edits.by_ref().take(32).collect();
                if batch.is_empty() {
                    break;
                }
                found = self.first_failing(batch.clone(), most_time)?;
                let is_found = |edit: &Layout| found.as_ref().is_some_and(|it| it.board == *edit);
                passed += batch.iter().position(is_found).unwrap_or(batch.len());
            }
            match self.accept(found) {
                true => skipped += passed,
                false if skipped > 0 => skipped = 0,
                false => return Ok(self.spent <= most_time),
            }
        }
    }

    /// Tries smaller boards that are unrelated to the best one but look like it to `faults`, and
    /// says whether one failed.
    pub fn leap(&mut self, faults: &[Solver<Puzzle>]) -> io::Result<bool> {
        if floor_cells(&self.best.board) <= TINY {
            return Ok(false);
        }
        let mut boards = lookalikes(&self.best.board, faults);
        // The likeliest are kept, as many as there is time for, and the smallest go first.
        let affordable = LEAP_TIME.as_micros() / self.best.run.time.as_micros().max(1);
        boards.truncate(LOOKALIKES.min(affordable as usize));
        boards.sort_by_key(|board| board.size().cells());
        let found = self.first_failing(boards, self.spent + 2 * LEAP_TIME)?;
        Ok(self.accept(found))
    }

    fn accept(&mut self, found: Option<Trial>) -> bool {
        let Some(trial) = found else { return false };
        (self.progress)(Progress::Shrinking { size: trial.board.size() });
        self.best = trial;
        true
    }

    fn first_failing(
        &mut self,
        mut boards: Vec<Layout>,
        most_time: Duration,
    ) -> io::Result<Option<Trial>> {
        let unspecified = self.best.board.is_unspecified();
        boards.retain(|board| {
            board.is_unspecified() == unspecified && !self.tried.contains(&fingerprint(board))
        });
        let verdict = self.best.verdict();
        let patience = match verdict {
            Some(Verdict::TimeLimit) => ENDLESS,
            _ => SLACK + 4 * self.best.run.time,
        };
        let work = |runner: &mut Runner, board: Layout, stop: &Stop| {
            let (stop, started) = (or_after(stop, patience), Instant::now());
            let trial = match verdict {
                Some(Verdict::Unstable) => Trial::wavering(runner, board, &stop),
                Some(Verdict::Sanitizer) => Trial::new(runner, Mode::Sanitized, board, &stop),
                _ => Trial::new(runner, Mode::Quick, board, &stop),
            }?;
            // A program that sleeps must use up the budget too.
            Ok((trial.run.time.max(started.elapsed() / 4), trial))
        };

        let (mut found, interrupt) = (None, self.crew.interrupt.clone());
        self.crew.in_order(boards.into_iter(), work, |(cost, trial)| {
            self.spent += cost;
            self.tried.insert(fingerprint(&trial.board));
            found = Some(trial).filter(|trial| (self.alike)(trial) && !interrupt());
            let go_on = found.is_none() && self.spent <= most_time;
            if go_on { Continue(()) } else { Break(()) }
        })?;
        Ok(found)
    }
}

fn floor_cells(board: &Layout) -> usize {
    let cols = board.size().cols;
    (0..board.size().cells()).filter(|cell| !board.is_wall(cell / cols, cell % cols)).count()
}

/// Smaller boards with much the same answer, on which much the same faults are wrong. The most
/// alike comes first.
fn lookalikes(board: &Layout, faults: &[Solver<Puzzle>]) -> Vec<Layout> {
    let (puzzle, fast) = (board.puzzle(), board.puzzle().fast());
    let answer = fast.solve(board);
    let caught: Vec<_> = faults.iter().filter(|fault| fault.solve(board) != answer).collect();
    let distance = |other: Layout| {
        let own = fast.solve(&other);
        let missed = || caught.iter().filter(|fault| fault.solve(&other) == own).count();
        let comparable = (own > 0) == (answer > 0) && 2 * own.abs() >= answer.abs().min(6);
        comparable.then(|| (4 * missed() + own.abs_diff(answer) as usize, other.clone()))
    };
    let smaller: Vec<Layout> = puzzle.afresh(board, LOOKALIKE_POOL).collect();
    let mut ranked: Vec<_> = smaller.into_par_iter().filter_map(distance).collect();
    ranked.sort_by_key(|(distance, _)| *distance);
    ranked.into_iter().map(|(_, board)| board).collect()
}
