//! A puzzle as the search sees it.

use std::{
    borrow::Cow,
    fmt,
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use gridproof_engine::Solver;
use gridproof_oracle_tests::{Layout, Puzzle, SizeClass};

use super::format;
use crate::{
    Error, Verdict,
    run::{Output, Run, Stop},
    search::{
        Answer, Cases, Judging, Measure, Provenance, Purpose, ReferenceResult, Rejection, Scale,
        Step, Trial,
    },
};

/// A board, and where it came from.
#[derive(Clone)]
pub(super) struct BoardSource {
    pub board: Arc<Layout>,
    pub origin: Origin,
    /// How many boards the generator had made when this one was picked.
    pub drawn: u64,
}

impl BoardSource {
    pub fn new(board: Layout, origin: Origin) -> Self {
        Self { board: Arc::new(board), origin, drawn: 0 }
    }

    /// The board as a step of the plan. Its scale is its number of floor cells and the length of
    /// its solution, which together predict what it costs a slow search. A board with no solution
    /// counts as the deepest.
    pub fn step(self, purpose: Purpose, fast: &Solver<Puzzle>) -> Step<Self> {
        let size = self.board.size();
        let is_floor = |cell: &usize| !self.board.is_wall(cell / size.cols, cell % size.cols);
        let floor = (0..size.cells()).filter(is_floor).count() as u64;
        let depth = u64::try_from(fast.solve(&self.board)).ok().filter(|&moves| moves > 0);
        let sizes = vec![floor, depth.unwrap_or(u64::MAX)];
        Step::new(self, purpose, Scale::Names { sizes, values: Vec::new() })
    }
}

#[derive(Clone)]
pub(super) enum Origin {
    Given,
    /// It broke this program in an earlier hunt.
    Cached,
    /// A sample of the judge's or a regression board, by its name.
    Stored(String),
    /// A board of the *covering set*: a few boards that together catch every planted fault, and
    /// bring every rule of the statement into play.
    Cover,
    /// One of the largest and slowest boards, by its name.
    Extreme(&'static str),
    /// The generator's board of this index, picked by [screening](super::screen).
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

pub(super) struct BoardProblem {
    pub puzzle: Puzzle,
    /// The solver whose answers judge every case.
    pub reference: Solver<Puzzle>,
    /// The solver that screens boards, and cross-checks the reference on each.
    pub fast: Solver<Puzzle>,
    /// The planted faults that the hunt may know of.
    pub faults: Vec<Solver<Puzzle>>,
    /// A note on the first board on which `reference` and `fast` differ.
    pub own_bug: OnceLock<String>,
}

impl BoardProblem {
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

impl Cases for BoardProblem {
    type Source = BoardSource;
    type Case = Layout;

    /// An answer is a number of moves, so the different ones are few enough to count them all.
    const MOST_ANSWERS: usize = usize::MAX;

    fn make(&self, source: &BoardSource, _: &Stop) -> Result<Option<Layout>, Error> {
        Ok(Some(Layout::clone(&source.board)))
    }

    fn provenance(&self, BoardSource { origin, .. }: &BoardSource) -> Provenance {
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

impl Judging for BoardProblem {
    /// Every answer is known, since `rules` runs in this process and needs no slice of time.
    fn known_answer(&self, board: &Layout) -> Option<ReferenceResult> {
        let started = Instant::now();
        let right = self.reference.solve(board);
        let second = self.fast.solve(board);
        if right == second {
            return Some(ReferenceResult::Answer(answer(right, started.elapsed())));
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
        Some(ReferenceResult::Absent)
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

    /// For a board with a piece on a wall, the same board without that wall.
    fn nearest_specified(&self, board: &Layout) -> Option<Layout> {
        if !board.is_unspecified() {
            return None;
        }
        let pieces = board.pieces();
        let is_wall = |row, col| board.is_wall(row, col) && !pieces.contains(&(row, col));
        Layout::new(board.puzzle(), board.size(), is_wall, &pieces)
    }
}

/// The one number that the program printed, if that is what it did.
pub(super) fn answer_of(trial: &Trial<BoardProblem>) -> Option<i32> {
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
        let boards = BoardProblem { fast, ..BoardProblem::new(coins, Vec::new()) };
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
