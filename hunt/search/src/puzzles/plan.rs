//! Which boards a hunt in a puzzle sends.

use std::{iter, sync::Arc};

use gridproof_engine::{Generator, Solver, Stored};
use gridproof_oracle_tests::{Layout, Puzzle, Size};

use super::{
    problem::{BoardProblem, BoardSource, Origin},
    screen::Screen,
};
use crate::{
    Error,
    search::{Cache, CasePlan, Purpose, Step},
};

/// How many generated boards the [covering set](Origin::Cover) is chosen from.
const COVER_POOL: u64 = 500;

/// A puzzle, and which of its boards a hunt sends.
#[derive(Clone, Debug)]
pub struct PuzzleProblem {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The generator's name.
    pub generator: String,
    /// The only size of board to send.
    pub size: Option<Size>,
    /// Planted faults that the hunt may not use to choose boards, to measure how well it finds
    /// mistakes that it does not know.
    pub hidden: Vec<String>,
}

impl PuzzleProblem {
    /// The puzzle with its default generator.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, generator: Puzzle::DEFAULT_GENERATOR.into(), size: None, hidden: Vec::new() }
    }

    /// The boards that a hunt with `--cases` sends, in order, when its cache is empty.
    pub fn boards(&self, seed: u64) -> Result<impl Iterator<Item = Layout> + use<>, Error> {
        let boards = BoardProblem::new(self.puzzle, self.known_faults()?);
        let screen = Screen::new(self.generator(seed)?, &boards);
        let mut plan = CasePlan::new(self.known_steps(&boards, None), Some(Box::new(screen)));
        let steps = iter::from_fn(move || plan.next_required().or_else(|| plan.next(true)));
        Ok(steps.map(|step| Arc::unwrap_or_clone(step.source.board)))
    }

    /// The boards that do not come from the generator: the cached ones, the samples, the covering
    /// set, the regression boards and the extreme ones.
    pub(super) fn known_steps(
        &self,
        boards: &BoardProblem,
        cache: Option<&Cache>,
    ) -> Vec<Step<BoardSource>> {
        let puzzle = self.puzzle;
        let mut steps = Vec::new();
        let mut add = |source: BoardSource, purpose| {
            if self.size.is_none_or(|size| source.board.size() == size) {
                steps.push(source.step(purpose, &boards.fast));
            }
        };
        let stored = |it: Stored<Puzzle>| BoardSource::new(it.case, Origin::Stored(it.name));

        for cached in cache.map(Cache::inputs).unwrap_or_default() {
            if let Ok(board) = puzzle.parse(&cached.text) {
                add(BoardSource::new(board, Origin::Cached), Purpose::Cached);
            }
        }
        for sample in puzzle.samples() {
            add(stored(sample), Purpose::Sample);
        }
        for board in puzzle.cover(&boards.faults, COVER_POOL) {
            add(BoardSource::new(board, Origin::Cover), Purpose::Prepared);
        }
        // A regression board was stored because it catches some fault, so it could give a hidden
        // one away.
        if self.hidden.is_empty() {
            for regression in puzzle.regressions() {
                add(stored(regression), Purpose::Prepared);
            }
        }
        for (name, board) in puzzle.extremes() {
            add(BoardSource::new(board, Origin::Extreme(name)), Purpose::Extreme);
        }
        steps
    }

    pub(super) fn generator(&self, seed: u64) -> Result<Generator<Puzzle>, Error> {
        if let Some(size) = self.size {
            self.puzzle.check_size(size).map_err(Error::Request)?;
        }
        self.puzzle.generator(&self.generator, seed, self.size).ok_or_else(|| {
            let names = self.puzzle.generators().into_iter().map(|(name, _)| name);
            self.unknown("generator", &self.generator, names)
        })
    }

    pub(super) fn known_faults(&self) -> Result<Vec<Solver<Puzzle>>, Error> {
        let mut faults = self.puzzle.faults();
        let is_unknown = |name: &&String| faults.iter().all(|fault| fault.name() != *name);
        if let Some(name) = self.hidden.iter().find(is_unknown) {
            return Err(self.unknown("planted fault", name, faults.iter().map(Solver::name)));
        }
        // A program gets one board at a time, so a fault that shows only in a batch cannot be its
        // own.
        faults.retain(|fault| !fault.is_batched());
        faults.retain(|fault| self.hidden.iter().all(|name| name != fault.name()));
        Ok(faults)
    }

    fn unknown<'a>(&self, what: &str, name: &str, names: impl Iterator<Item = &'a str>) -> Error {
        let names = names.collect::<Vec<_>>().join(", ");
        Error::Request(format!("{} has no {what} `{name}`. It has: {names}", self.puzzle.name()))
    }
}
