//! A puzzle as the search sees it.

use std::{
    borrow::Cow,
    fmt,
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use gridproof_engine::{Solver, report::ProgramFailure};
use gridproof_oracle_tests::{Layout, Puzzle, SizeClass};

use super::{
    diagnose::{self, Diagnosis},
    format,
    pattern::Miss,
    shrink::BoardSteps,
};
use crate::{
    Error, Verdict,
    run::{Output, Run, Stop},
    search::{
        Answer, Answered, Cases, Explaining, Judging, Measure, Provenance, Purpose, Rejection,
        Scale, Step, Steps, Tester, Trial,
    },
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

    /// What a board costs a slow search goes by its room to move, and by how soon the search ends.
    pub fn step(self, purpose: Purpose, fast: &Solver<Puzzle>) -> Step<Self> {
        let size = self.board.size();
        let is_floor = |cell: &usize| !self.board.is_wall(cell / size.cols, cell % size.cols);
        let floor = (0..size.cells()).filter(is_floor).count() as u64;
        let depth = u64::try_from(fast.solve(&self.board)).ok().filter(|&moves| moves > 0);
        Step::new(self, purpose, Scale::Names(vec![floor, depth.unwrap_or(u64::MAX)]))
    }
}

#[derive(Clone)]
pub(super) enum Origin {
    Given,
    /// It broke this program in an earlier hunt.
    Cached,
    /// A sample of the judge's or a regression board, by its name.
    Stored(String),
    /// One of the covering set, which leaves no planted fault and no rule event untried.
    Cover,
    /// One of the largest and slowest boards, by its name.
    Extreme(&'static str),
    /// The generator's board of this index, picked by screening.
    Screened(u64),
    /// The generator's board of this index, taken as it came.
    Unscreened(u64),
    /// A step of shrinking.
    Edit,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given => f.write_str("the given board"),
            Self::Cached => f.write_str("a board that broke it before"),
            Self::Stored(name) => f.write_str(name),
            Self::Cover => f.write_str("a board of the covering set"),
            Self::Extreme(name) => write!(f, "the `{name}` board"),
            Self::Screened(index) | Self::Unscreened(index) => write!(f, "generated board {index}"),
            Self::Edit => f.write_str("a step of shrinking"),
        }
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

impl Cases for Boards {
    type Source = Source;
    type Case = Layout;

    /// An answer is a number of moves, so there are only so many.
    const MOST_ANSWERS: usize = usize::MAX;

    fn make(&self, source: &Source, _: &Stop) -> Result<Option<Layout>, Error> {
        Ok(Some(Layout::clone(&source.board)))
    }

    fn provenance(&self, Source { origin, .. }: &Source) -> Provenance {
        let generated = match *origin {
            Origin::Screened(index) | Origin::Unscreened(index) => {
                Some((Puzzle::DEFAULT_GENERATOR.into(), index))
            }
            _ => None,
        };
        Provenance { words: origin.to_string(), generated }
    }

    fn text<'a>(&self, board: &'a Layout) -> Cow<'a, str> {
        board.to_string().into()
    }

    fn measure(&self, board: &Layout) -> Measure {
        Measure {
            size: board.size().to_string(),
            size_class: SizeClass::from(board.size()).to_string(),
            weight: board.size().cells(),
            ranges: Vec::new(),
        }
    }
}

impl Judging for Boards {
    /// `rules` runs in this process, where no slice can stop it.
    fn known_answer(&self, board: &Layout) -> Option<Answered> {
        let started = Instant::now();
        let right = self.reference.solve(board);
        let second = self.fast.solve(board);
        if right == second {
            return Some(Answered::Answer(answer(right, started.elapsed())));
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
        Some(Answered::Absent)
    }

    fn compare(
        &self,
        _: &Layout,
        answer: Option<&Output>,
        run: &Run,
        _: &Stop,
    ) -> Result<Option<Rejection>, Error> {
        let output = String::from_utf8_lossy(&run.output);
        Ok(answer.and_then(|answer| format::compare(&output, &answer.excerpt())))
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
}

impl Explaining for Boards {
    type Diagnosis = Diagnosis;

    fn direction(&self, trial: &Trial<Self>) -> u8 {
        let right = trial.answer.as_ref().and_then(|answer| answer.output.excerpt().parse().ok());
        let (Some(right), Some(got)) = (right, answer_of(trial)) else { return 0 };
        Miss::of(right, got).map_or(0, |miss| 1 + miss as u8)
    }

    fn diagnose(&self, tester: &Tester<Self>, found: &Trial<Self>) -> Result<Diagnosis, Error> {
        diagnose::diagnose(tester, found)
    }

    fn smaller<'a>(
        &'a self,
        _: &Trial<Self>,
        _: &Source,
        diagnosis: &'a Diagnosis,
    ) -> Option<Box<dyn Steps<Self> + 'a>> {
        let alike = diagnosis.named.as_ref().map(|named| &named.fault);
        Some(Box::new(BoardSteps::new(&self.puzzle, alike)))
    }

    fn explain(&self, trial: &Trial<Self>, diagnosis: &Diagnosis, into: &mut ProgramFailure) {
        let Some(got) = answer_of(trial) else { return };
        match &diagnosis.named {
            Some(named) if named.fault.solve(&trial.case) == got => {
                into.mistake = Some(named.fault.name().into());
                into.hints.push(format!(
                    "Likely mistake: it answers like {}.\n\
                     It matches `{}` on all {} test boards, {} of them answered wrongly.",
                    named.fault.about(),
                    named.fault.name(),
                    named.boards,
                    named.wrong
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

pub(super) fn answer(moves: i32, time: Duration) -> Answer {
    Answer { output: moves.to_string().into_bytes().into(), time }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_on_which_our_solvers_differ_is_our_bug_and_judges_nobody() {
        let coins = Puzzle::named("coins").unwrap();
        let fast = coins.solver("both-fall-wins").unwrap();
        let boards = Boards { fast, ..Boards::new(coins, Vec::new()) };
        let expected = |text| {
            let answer = boards.known_answer(&coins.parse(text).unwrap())?.answer()?;
            Some(answer.output.excerpt())
        };

        assert_eq!(expected("1 3\noo#\n"), Some("1".into()));
        assert_eq!(boards.own_bug.get(), None);
        assert_eq!(expected("4 1\n.\no\no\n.\n"), None);
        let note = boards.own_bug.get().unwrap();
        assert!(note.contains("a bug in gridproof") && note.ends_with("4 1 / . / o / o / ."));
    }
}
