//! The boards that a hunt sends before, and between, the generated ones.

use gridproof_engine::Stored;
use gridproof_oracle_tests::Puzzle;

use super::{
    PuzzleProblem,
    problem::{BoardProblem, BoardSource, Origin},
};
use crate::search::{Cache, Purpose, Step};

/// How many generated boards the covering set is chosen from.
const COVER_POOL: u64 = 500;

pub(super) fn known(
    problem: &PuzzleProblem,
    boards: &BoardProblem,
    cache: Option<&Cache>,
) -> Vec<Step<BoardSource>> {
    let puzzle = problem.puzzle;
    let mut steps = Vec::new();
    let mut add = |source: BoardSource, purpose| {
        if problem.size.is_none_or(|size| source.board.size() == size) {
            steps.push(source.step(purpose, &boards.fast));
        }
    };
    let stored = |it: Stored<Puzzle>| BoardSource::new(it.case, Origin::Stored(it.name));

    for (text, _) in cache.map(Cache::inputs).unwrap_or_default() {
        if let Ok(board) = puzzle.parse(&text) {
            add(BoardSource::new(board, Origin::Cached), Purpose::Cached);
        }
    }
    for sample in puzzle.samples() {
        add(stored(sample), Purpose::Sample);
    }
    for board in puzzle.cover(&boards.faults, COVER_POOL) {
        add(BoardSource::new(board, Origin::Cover), Purpose::Prepared);
    }
    // A regression board is there because of some fault, perhaps a hidden one.
    if problem.hidden.is_empty() {
        for regression in puzzle.regressions() {
            add(stored(regression), Purpose::Prepared);
        }
    }
    for (name, board) in puzzle.extremes() {
        add(BoardSource::new(board, Origin::Extreme(name)), Purpose::Extreme);
    }
    steps
}
