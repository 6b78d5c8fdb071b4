//! A hunt's settings, and its course: build, search, shrink, name, keep.

use std::{
    num::NonZero,
    path::PathBuf,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use gridproof_oracle_tests::{
    Layout, Puzzle, Size,
    engine::{Generator, Solver},
};

use crate::{
    BuildOptions, Error, Finding, Limits, Outcome, Target,
    cache::Cache,
    crew::Crew,
    plan,
    refine::Refiner,
    run::Stop,
    run::{Judge, Program},
    search,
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

/// What a hunt is doing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// Sending boards.
    #[non_exhaustive]
    Searching {
        /// The boards that have run.
        cases: u64,
        /// The failures among them.
        failures: u64,
    },
    /// Shrinking a failing board.
    #[non_exhaustive]
    Shrinking {
        /// The size that it has come down to.
        size: Size,
    },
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
            jobs: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            cache: None,
            hidden: Vec::new(),
        }
    }

    /// The boards that the hunt would send, in order, with an empty cache.
    pub fn boards(&self) -> Result<impl Iterator<Item = Layout> + use<>, Error> {
        Ok(plan::steps(self, self.known_faults()?, Vec::new(), false)?.map(|step| step.board))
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
        self.generator()?;
        if self.board.as_ref().is_some_and(|board| board.puzzle() != self.puzzle) {
            return Err(Error::Request(format!("the board is not one of {}", self.puzzle.name())));
        }
        let limits = Limits { time: self.puzzle.time_limit(), memory: self.puzzle.memory_limit() };
        let mut judge = Judge { problem: self.puzzle.name().into(), ..Judge::new(limits) };
        if self.puzzle.name() == "carts" {
            (judge.wrapper, judge.extra_time) = (Some(&crate::carts::WRAPPER), false);
        }
        let program = Program::build(&self.target, &judge, &self.build, &interrupt)?;
        let mut crew = Crew::new(&program, self.jobs.get(), interrupt.clone())?;

        progress(Progress::Searching { cases: 0, failures: 0 });
        let started = Instant::now();
        let cache = self.cache.as_ref().map(|root| Cache::new(root, self.puzzle, &self.target));
        let cached = cache.as_ref().map(Cache::boards).unwrap_or_default();
        let steps = plan::steps(self, faults.clone(), cached, program.has_sanitizers())?;
        let found = search::search(self, steps, &mut crew, &progress)?;
        let search_time = started.elapsed();

        let mut refiner = Refiner::new(&program, crew, &faults, self.keep_going, &progress);
        let mut findings: Vec<Finding> = Vec::new();
        for lead in found.leads {
            let finding = refiner.refine(lead)?;
            if findings
                .iter()
                .all(|old| (old.verdict, &old.board) != (finding.verdict, &finding.board))
            {
                findings.push(finding);
            }
        }
        let unspecified = found.unspecified.map(|lead| refiner.refine(lead)).transpose()?;

        let mut notes = program.notes();
        for (finding, cache) in findings.iter_mut().rev().zip(cache.iter().cycle()) {
            match cache.keep(&finding.board) {
                Ok(path) => finding.saved = Some(path),
                Err(error) => notes.push(format!("the board could not be cached: {error}")),
            }
        }
        notes.dedup();
        Ok(Outcome {
            findings,
            unspecified,
            tally: found.tally,
            language: program.language,
            limits: program.limits,
            notes,
            interrupted: interrupt(),
            search_time,
        })
    }

    pub(crate) fn generator(&self) -> Result<Generator<Puzzle>, Error> {
        self.size.map_or(Ok(()), |size| self.puzzle.check_size(size)).map_err(Error::Request)?;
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
