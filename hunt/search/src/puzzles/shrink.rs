//! Which boards to try in place of a failing one. The edits are those of the engine's shrinker.

use std::ops::ControlFlow::Continue;

use gridproof_engine::{Problem, Shrinker, Solver};
use gridproof_oracle_tests::{Layout, Puzzle};

use super::problem::{BoardProblem, BoardSource, Origin};
use crate::search::{ShrinkSteps, resumed};

pub(super) struct BoardSteps<'a> {
    puzzle: &'a Puzzle,
    /// A planted fault that answers as the program does. The first step is a board that was shrunk
    /// against it, after which this is `None`.
    alike: Option<&'a Solver<Puzzle>>,
    /// The index of the edit that was tried last, for [`resumed`].
    place: usize,
}

impl<'a> BoardSteps<'a> {
    pub fn new(puzzle: &'a Puzzle, alike: Option<&'a Solver<Puzzle>>) -> Self {
        Self { puzzle, alike, place: 0 }
    }
}

impl ShrinkSteps<BoardProblem> for BoardSteps<'_> {
    fn simpler_than<'s>(
        &'s mut self,
        best: &'s Layout,
    ) -> Box<dyn Iterator<Item = BoardSource> + 's> {
        let guided = self.alike.take().map(|fault| shrink_for(fault, best));
        let edits = resumed(&mut self.place, || self.puzzle.simpler(best));
        Box::new(guided.into_iter().chain(edits).map(|board| BoardSource::new(board, Origin::Edit)))
    }
}

/// Shrinks `board` against a planted fault, in this process and so far more thoroughly.
fn shrink_for(fault: &Solver<Puzzle>, board: &Layout) -> Layout {
    let puzzle = board.puzzle();
    let fast = puzzle.fast();
    let fails = |board: &Layout| {
        Continue(!board.is_unspecified() && fault.solve(board) != fast.solve(board))
    };
    Shrinker::default().budget(40_000).afresh(8000).run(&puzzle, board.clone(), fails)
}
