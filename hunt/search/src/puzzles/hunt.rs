//! A hunt in one of the five puzzles.

use std::{iter, sync::Arc, thread, time::Duration};

use gridproof_engine::{
    Generator, Solver,
    report::{PuzzleReport, UnscreenedReport},
};
use gridproof_oracle_tests::{Layout, Puzzle, Size};

use super::{
    carts, plan,
    problem::{BoardProblem, BoardSource, Origin},
    screen::Screen,
};
use crate::{
    Error, Limits,
    program::Program,
    run::Judge,
    search::{Cache, CasePlan, Purpose, SOLVER},
    settings::Settings,
};

/// A puzzle, and which of its boards a hunt sends.
#[derive(Clone, Debug)]
pub struct PuzzleProblem {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The generator's name.
    pub generator: String,
    /// Sends boards of this size alone.
    pub size: Option<Size>,
    /// Planted faults that the hunt must do without, to measure how it finds unknown mistakes.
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
        let mut plan = CasePlan::new(plan::known(self, &boards, None), Some(Box::new(screen)));
        let steps = iter::from_fn(move || plan.next_required().or_else(|| plan.next(true)));
        Ok(steps.map(|step| Arc::unwrap_or_clone(step.source.board)))
    }

    fn judge(&self) -> Judge {
        let limits = Limits { time: self.puzzle.time_limit(), memory: self.puzzle.memory_limit() };
        let mut judge = Judge { problem: self.puzzle.name().into(), ..Judge::new(limits) };
        if self.puzzle.name() == "carts" {
            judge.extra_time = false;
        }
        judge
    }

    fn generator(&self, seed: u64) -> Result<Generator<Puzzle>, Error> {
        if let Some(size) = self.size {
            self.puzzle.check_size(size).map_err(Error::Request)?;
        }
        self.puzzle.generator(&self.generator, seed, self.size).ok_or_else(|| {
            let names = self.puzzle.generators().into_iter().map(|(name, _)| name);
            self.unknown("generator", &self.generator, names)
        })
    }

    fn known_faults(&self) -> Result<Vec<Solver<Puzzle>>, Error> {
        let mut faults = self.puzzle.faults();
        let is_unknown = |name: &&String| faults.iter().all(|fault| fault.name() != *name);
        if let Some(name) = self.hidden.iter().find(is_unknown) {
            return Err(self.unknown("planted fault", name, faults.iter().map(Solver::name)));
        }
        // A program gets one board at a time, so a fault of batches tells nothing about it.
        faults.retain(|fault| !fault.is_batched());
        faults.retain(|fault| self.hidden.iter().all(|name| name != fault.name()));
        Ok(faults)
    }

    fn unknown<'a>(&self, what: &str, name: &str, names: impl Iterator<Item = &'a str>) -> Error {
        let names = names.collect::<Vec<_>>().join(", ");
        Error::Request(format!("{} has no {what} `{name}`. It has: {names}", self.puzzle.name()))
    }
}

/// Runs the hunt. Returns the puzzle's part of the report, and how long the search took.
pub(crate) fn hunt(
    settings: &Settings,
    problem: &PuzzleProblem,
) -> Result<(PuzzleReport, Duration), Error> {
    let interrupt = &settings.interrupt;
    let puzzle = problem.puzzle;
    let boards = BoardProblem::new(puzzle, problem.known_faults()?);
    let screen = Screen::new(problem.generator(settings.seed)?, &boards);
    let cache =
        settings.cache.as_ref().map(|root| Cache::new(root, puzzle.name(), &settings.target));
    let make_plan = || -> Result<CasePlan<BoardProblem>, Error> {
        let Some(input) = &settings.input else {
            let known = plan::known(problem, &boards, cache.as_ref());
            return Ok(CasePlan::new(known, Some(Box::new(screen))));
        };
        let board = puzzle.parse(input).map_err(|error| Error::Request(error.to_string()))?;
        Ok(CasePlan::new(
            vec![BoardSource::new(board, Origin::Given).step(Purpose::Given, &boards.fast)],
            None,
        ))
    };
    let (program, plan) = thread::scope(|scope| {
        let plan = scope.spawn(make_plan);
        let build = if puzzle.name() == "carts" { carts::build } else { Program::build };
        let program = build(&settings.target, &problem.judge(), &settings.build, interrupt);
        (program, plan.join().expect("planning does not panic"))
    });
    let program = program?;

    let mut drawn = 0;
    let mut unscreened = UnscreenedReport::default();
    let mut searched =
        settings.search(&boards, &program).run(plan?, |source: &BoardSource, failed| {
            drawn = drawn.max(source.drawn);
            if let Origin::Unscreened(_) = source.origin {
                unscreened.cases += 1;
                if failed {
                    *unscreened.wrong.entry(SOLVER.into()).or_default() += 1;
                }
            }
        })?;
    if let Some(cache) = &cache {
        searched.keep_in(cache, |_| Some(String::new()));
    }

    let time = searched.time;
    let mut part = searched.into_part();
    part.puzzle = puzzle.name().into();
    part.arbiter = boards.reference.name().into();
    part.generator = Some(problem.generator.clone());
    let hunt_report = part.hunt.get_or_insert_default();
    hunt_report.drawn = drawn;
    hunt_report.unscreened = unscreened;
    hunt_report.notes.extend(boards.own_bug.get().cloned());
    for failure in part.failures.iter_mut().chain(&mut hunt_report.unspecified) {
        if failure.origin.is_none() {
            failure.generator.clone_from(&problem.generator);
        }
    }
    Ok((part, time))
}
