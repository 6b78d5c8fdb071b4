//! The boards that a hunt sends before, and between, the generated ones.

use std::{fs, path::PathBuf};

use gridproof_engine::{Solver, Stored};
use gridproof_oracle_tests::Puzzle;

use super::{Hunt, Origin, problem::Source};
use crate::search::{Cache, Purpose, Step};

/// The boards that the covering set is chosen from.
const COVER_POOL: u64 = 500;

/// `faults` are those that the hunt may know of.
pub(super) fn prepared(
    hunt: &Hunt,
    faults: &[Solver<Puzzle>],
    cache: Option<&Cache>,
) -> Vec<Step<Source>> {
    let puzzle = hunt.puzzle;
    if let Some(board) = &hunt.board {
        return vec![Step::new(Source::new(board.clone(), Origin::Given), Purpose::Sample)];
    }
    let mut steps = Vec::new();
    let mut add = |source: Source, purpose| {
        if hunt.size.is_none_or(|size| source.board.size() == size) {
            steps.push(Step::new(source, purpose));
        }
    };
    let stored = |it: Stored<Puzzle>| Source::new(it.case, Origin::Stored(it.name));
    let read = |file: PathBuf| puzzle.parse(&fs::read_to_string(file).ok()?).ok();

    for board in cache.map(|cache| cache.inputs(read)).unwrap_or_default() {
        add(Source::new(board, Origin::Cached), Purpose::Cached);
    }
    for sample in puzzle.samples() {
        add(stored(sample), Purpose::Sample);
    }
    for board in puzzle.cover(faults, COVER_POOL) {
        add(Source::new(board, Origin::Cover), Purpose::Prepared);
    }
    // A regression board is there because of some fault, perhaps a hidden one.
    if hunt.hidden.is_empty() {
        for regression in puzzle.regressions() {
            add(stored(regression), Purpose::Prepared);
        }
    }
    for (name, board) in puzzle.extremes() {
        add(Source::new(board, Origin::Extreme(name)), Purpose::Extreme);
    }
    steps
}
