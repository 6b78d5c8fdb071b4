//! A puzzle as the search sees it.

use std::{
    borrow::Cow,
    fs,
    path::Path,
    sync::{Arc, OnceLock},
    time::Duration,
};

use gridproof_engine::{Solver, report::ProgramFailure};
use gridproof_oracle_tests::{Layout, Puzzle, SizeClass};

use super::{
    Origin,
    diagnose::{self, Diagnosis},
    format,
    pattern::Miss,
    shrink,
};
use crate::{
    Error, Progress, Verdict,
    run::Stop,
    search::{Expected, Pool, Problem, Provenance, Rejection, Shrinker, Summary, Trial},
};

/// A board, and where it came from.
#[derive(Clone)]
pub(super) struct Source {
    pub board: Arc<Layout>,
    pub origin: Origin,
    /// How many boards the generator had made when this one was picked.
    pub drawn: u64,
}

impl Source {
    pub fn new(board: Layout, origin: Origin) -> Self {
        Self { board: Arc::new(board), origin, drawn: 0 }
    }
}

pub(super) struct Boards {
    pub puzzle: Puzzle,
    /// It judges every case.
    pub reference: Solver<Puzzle>,
    /// It picks boards, and is a second opinion on each.
    pub fast: Solver<Puzzle>,
    /// The planted faults that the hunt may know of.
    pub faults: Vec<Solver<Puzzle>>,
    /// A note on the first board on which the two opinions differ.
    pub own_bug: OnceLock<String>,
}

impl Boards {
    pub fn new(puzzle: Puzzle, faults: Vec<Solver<Puzzle>>) -> Self {
        Self {
            puzzle,
            reference: puzzle.rules(),
            fast: puzzle.fast(),
            faults,
            own_bug: OnceLock::new(),
        }
    }
}

impl Problem for Boards {
    type Source = Source;
    type Case = Layout;
    type Answer = i32;
    type Diagnosis = Diagnosis;

    /// An answer is a number of moves, so there are only so many.
    const MOST_ANSWERS: usize = usize::MAX;

    fn case(&self, source: &Source, _: &Stop) -> Result<Option<Layout>, Error> {
        Ok(Some(Layout::clone(&source.board)))
    }

    fn provenance(&self, Source { origin, .. }: &Source) -> Provenance {
        let generated = origin.index().map(|index| (Puzzle::DEFAULT_GENERATOR.into(), index));
        Provenance { words: origin.to_string(), generated }
    }

    fn text<'a>(&self, board: &'a Layout) -> Cow<'a, str> {
        board.to_string().into()
    }

    fn expected(
        &self,
        board: &Layout,
        _: Option<Duration>,
        _: &Stop,
    ) -> Result<Expected<i32>, Error> {
        let (right, second) = (self.reference.solve(board), self.fast.solve(board));
        if right == second {
            return Ok(Expected::Answer(right));
        }
        self.own_bug.get_or_init(|| {
            format!(
                "this is a bug in gridproof, not in your program: its solvers `{}` and `{}` answer \
                 {right} and {second}, so no answer was compared on this board: {}",
                self.reference.name(),
                self.fast.name(),
                board.to_string().trim_end().replace('\n', " / "),
            )
        });
        Ok(Expected::Unknown)
    }

    fn compare(
        &self,
        _: &Layout,
        expected: &i32,
        output: &Path,
        _: &Stop,
    ) -> Result<Option<Rejection>, Error> {
        Ok(format::compare(&String::from_utf8_lossy(&fs::read(output)?), &expected.to_string()))
    }

    fn show_answer(&self, answer: &i32) -> String {
        answer.to_string()
    }

    fn summary(&self, board: &Layout, answer: Option<&i32>) -> Summary {
        Summary {
            size: board.size().to_string(),
            size_class: SizeClass::from(board.size()).to_string(),
            weight: board.size().cells(),
            answer: answer.map(i32::to_string),
        }
    }

    /// Its twin with no wall under any piece.
    fn specified(&self, board: &Layout) -> Option<Layout> {
        if !board.is_unspecified() {
            return None;
        }
        let pieces = board.pieces();
        let is_wall = |row, col| board.is_wall(row, col) && !pieces.contains(&(row, col));
        Layout::new(board.puzzle(), board.size(), is_wall, &pieces)
    }

    fn direction(&self, trial: &Trial<Self>) -> u8 {
        let (Some(right), Some(got)) = (trial.expected, answer_of(trial)) else { return 0 };
        Miss::of(right, got).map_or(0, |miss| 1 + miss as u8)
    }

    fn diagnose(&self, pool: &mut Pool<Self>, found: &Trial<Self>) -> Result<Diagnosis, Error> {
        diagnose::diagnose(pool, found)
    }

    fn shrink(
        &self,
        shrinker: &mut Shrinker<Self>,
        _: &Source,
        diagnosis: &Diagnosis,
    ) -> Result<bool, Error> {
        shrink::shrink(shrinker, diagnosis.named.as_ref().map(|named| &named.fault))
    }

    fn progress(&self, board: &Layout) -> Progress {
        Progress::Shrinking { size: board.size() }
    }

    fn explain(&self, trial: &Trial<Self>, diagnosis: &Diagnosis, into: &mut ProgramFailure) {
        let Some(got) = answer_of(trial) else { return };
        match &diagnosis.named {
            Some(named) if named.fault.solve(&trial.case) == got => {
                let mistake = &named.mistake;
                into.mistake = Some(mistake.name.clone());
                into.hints.push(format!(
                    "Likely mistake: it answers like {}.\n\
                     It matches `{}` on all {} test boards, {} of them answered wrongly.",
                    mistake.about, mistake.name, mistake.boards, mistake.wrong
                ));
            }
            _ => into.hints.extend(diagnosis.pattern.clone()),
        }
    }
}

/// The one number that the program printed, if that is what it did.
pub(super) fn answer_of(trial: &Trial<Boards>) -> Option<i32> {
    match trial.verdict() {
        None | Some(Verdict::Wrong) => trial.output().parse().ok(),
        Some(_) => None,
    }
}

pub(super) fn floor_cells(board: &Layout) -> usize {
    let cols = board.size().cols;
    (0..board.size().cells()).filter(|cell| !board.is_wall(cell / cols, cell % cols)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_on_which_our_solvers_differ_is_our_bug_and_judges_nobody() {
        let coins = Puzzle::named("coins").unwrap();
        let fast = coins.solver("both-fall-wins").unwrap();
        let boards = Boards { fast, ..Boards::new(coins, Vec::new()) };
        let stop: Stop = Arc::new(|| false);
        let expected = |text| boards.expected(&coins.parse(text).unwrap(), None, &stop).unwrap();

        assert_eq!(expected("1 3\noo#\n").answer(), Some(1));
        assert_eq!(boards.own_bug.get(), None);
        assert_eq!(expected("4 1\n.\no\no\n.\n").answer(), None);
        let note = boards.own_bug.get().unwrap();
        assert!(note.contains("a bug in gridproof") && note.ends_with("4 1 / . / o / o / ."));
    }
}
