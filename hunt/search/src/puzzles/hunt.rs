//! A hunt's settings, and its course: build, plan, search, report.

use std::{iter, num::NonZero, path::PathBuf, sync::Arc, task::Poll, thread, time::Duration};

use gridproof_engine::{Generator, Solver};
use gridproof_oracle_tests::{Layout, Puzzle, Size};

use super::{
    Outcome, Tally, plan,
    problem::{Boards, Source},
    screen::{Screen, Screening},
};
use crate::{
    BuildOptions, Error, Limits, Progress, Target,
    run::{Judge, Program, Stop},
    search::{Cache, Goal, Plan, SOLVER, Search, all_cores},
};

/// A hunt for a board that breaks one program. Make it with [`Hunt::new`], then set its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hunt {
    /// The puzzle that the program solves.
    pub puzzle: Puzzle,
    /// The program.
    pub target: Target,
    /// How to build it, and its limits.
    pub build: BuildOptions,
    /// How long to search, after the build. Confirming and shrinking come on top. 30 s at first.
    pub time: Option<Duration>,
    /// The most generated boards to send.
    pub cases: Option<u64>,
    /// The generator's seed.
    pub seed: u64,
    /// The generator's name.
    pub generator: String,
    /// Sends boards of this size alone.
    pub size: Option<Size>,
    /// Sends this board alone.
    pub board: Option<Layout>,
    /// Goes on after a failure, for a few different ones and a failure rate.
    pub keep_going: bool,
    /// How many copies of the program run at once. All cores at first.
    pub jobs: NonZero<usize>,
    /// The folder that keeps boards between hunts. None at first.
    pub cache: Option<PathBuf>,
    /// Planted faults that the hunt must do without, to measure how it finds unknown mistakes.
    pub hidden: Vec<String>,
}

impl Hunt {
    /// A hunt of 30 seconds, with the judge's limits.
    pub fn new(puzzle: Puzzle, target: Target) -> Self {
        Self {
            puzzle,
            target,
            build: BuildOptions::default(),
            time: Some(Duration::from_secs(30)),
            cases: None,
            seed: 1,
            generator: Puzzle::DEFAULT_GENERATOR.into(),
            size: None,
            board: None,
            keep_going: false,
            jobs: all_cores(),
            cache: None,
            hidden: Vec::new(),
        }
    }

    /// The boards that the hunt would send, in order, with an empty cache.
    pub fn boards(&self) -> Result<impl Iterator<Item = Layout> + use<>, Error> {
        let faults = self.known_faults()?;
        let mut screen = Screen::new(self.generator()?, self.puzzle, faults.clone());
        let most = self.planned().map_or(usize::MAX, |it| it.try_into().unwrap_or(usize::MAX));
        let generated = iter::repeat_with(move || screen.round()).flatten().take(most);
        let mut plan = Plan::new(plan::prepared(self, &faults, None), generated);
        Ok(iter::from_fn(move || match plan.next() {
            Poll::Ready(step) => Some(Arc::unwrap_or_clone(step?.source.board)),
            Poll::Pending => unreachable!("an iterator never waits"),
        }))
    }

    /// Hunts. `interrupt` is asked often and from other threads. Once it says `true`, every child
    /// process is ended and the outcome so far is returned.
    pub fn run(
        &self,
        interrupt: impl Fn() -> bool + Send + Sync + 'static,
        progress: impl Fn(Progress) + Sync,
    ) -> Result<Outcome, Error> {
        let interrupt: Stop = Arc::new(interrupt);
        let faults = self.known_faults()?;
        let screen = Screen::new(self.generator()?, self.puzzle, faults.clone());
        let name = self.puzzle.name();
        if self.board.as_ref().is_some_and(|board| board.puzzle() != self.puzzle) {
            return Err(Error::Request(format!("the board is not one of {name}")));
        }
        let cache = self.cache.as_ref().map(|root| Cache::new(root, name, &self.target));
        let (program, prepared) = thread::scope(|scope| {
            let prepared = scope.spawn(|| plan::prepared(self, &faults, cache.as_ref()));
            let program = Program::build(&self.target, &self.judge(), &self.build, &interrupt);
            (program, prepared.join().expect("planning does not panic"))
        });
        let (program, problem) = (program?, Boards::new(self.puzzle, faults));

        let search = Search {
            problem: &problem,
            program: &program,
            solver: SOLVER,
            goal: if self.keep_going { Goal::Several } else { Goal::First },
            time: self.time,
            cases: self.planned(),
            jobs: self.jobs.get(),
            cache: cache.as_ref(),
            interrupt: &interrupt,
            progress: &progress,
        };
        let plan = Plan::new(prepared, Screening::new(screen, self.planned()));
        let mut tally = Tally::default();
        let searched = search.run(plan, |source: &Source, failed| tally.observe(source, failed))?;
        Ok(Outcome::new(self, &problem, &program, searched, tally, interrupt()))
    }

    /// How many boards are to be generated, unless time alone ends the search.
    fn planned(&self) -> Option<u64> {
        if self.board.is_some() { Some(0) } else { self.cases }
    }

    fn judge(&self) -> Judge {
        let limits = Limits { time: self.puzzle.time_limit(), memory: self.puzzle.memory_limit() };
        let mut judge = Judge { problem: self.puzzle.name().into(), ..Judge::new(limits) };
        if self.puzzle.name() == "carts" {
            judge.extra_time = false;
        }
        judge
    }

    fn generator(&self) -> Result<Generator<Puzzle>, Error> {
        if let Some(size) = self.size {
            self.puzzle.check_size(size).map_err(Error::Request)?;
        }
        self.puzzle.generator(&self.generator, self.seed, self.size).ok_or_else(|| {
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
        let (puzzle, names) = (self.puzzle.name(), names.collect::<Vec<_>>().join(", "));
        Error::Request(format!("{puzzle} has no {what} `{name}`. It has: {names}"))
    }
}
