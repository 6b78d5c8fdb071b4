//! A hunt's settings, and its course: build, search, report.

use std::{num::NonZero, path::PathBuf, sync::Arc, time::Duration};

use gridproof_engine::report::Report;

use crate::{
    BuildOptions, Error, Folder, Progress, PuzzleProblem, Target, folder,
    program::Program,
    puzzles,
    run::Stop,
    search::{Goal, OnProgress, Pool, SOLVER, Search, Strictness, all_cores, whole_report},
};

/// What a program is meant to solve.
#[derive(Clone, Debug)]
pub enum Problem {
    /// One of the five puzzles.
    Puzzle(PuzzleProblem),
    /// A problem of the user's own.
    Folder(Box<Folder>),
}

/// A hunt for an input that breaks one program.
#[derive(Clone, Debug)]
pub struct Hunt {
    /// The problem.
    pub problem: Problem,
    /// The program.
    pub target: Target,
    /// How to build it, and its limits.
    pub build: BuildOptions,
    /// How long to search, after the builds. Confirming and shrinking come on top.
    pub time: Option<Duration>,
    /// How many different generated inputs to send.
    pub cases: Option<u64>,
    /// With an index, it names a generated input.
    pub seed: u64,
    /// Sends this input alone.
    pub input: Option<String>,
    /// Goes on after a failure, for a few different ones and a failure rate.
    pub keep_going: bool,
    /// How many cases run at once.
    pub jobs: NonZero<usize>,
    /// The folder that keeps failing inputs between hunts.
    pub cache: Option<PathBuf>,
}

impl Hunt {
    /// How long a hunt lasts, unless it is told otherwise.
    pub const TIME: Duration = Duration::from_secs(30);

    /// A hunt on all cores, with the problem's limits and no cache.
    pub fn new(problem: Problem, target: Target) -> Self {
        Self {
            problem,
            target,
            build: BuildOptions::default(),
            time: Some(Self::TIME),
            cases: None,
            seed: 1,
            input: None,
            keep_going: false,
            jobs: all_cores(),
            cache: None,
        }
    }

    /// Hunts. `interrupt` is asked often and from other threads. Once it says `true`, every child
    /// process is ended and the report so far is returned.
    ///
    /// A fault of the problem's own is an [`Error::Broken`], and so is a reference that answered no
    /// generated input.
    pub fn run(
        &self,
        interrupt: impl Fn() -> bool + Send + Sync + 'static,
        progress: impl Fn(Progress) + Sync,
    ) -> Result<Report, Error> {
        let interrupt: Stop = Arc::new(interrupt);
        let running = Running { hunt: self, interrupt: &interrupt, progress: &progress };
        let (part, time) = match &self.problem {
            Problem::Puzzle(puzzle) => puzzles::hunt(&running, puzzle)?,
            Problem::Folder(folder) => folder::hunt(&running, folder)?,
        };
        Ok(whole_report(self.seed, part, time))
    }
}

/// A hunt that has begun.
pub(crate) struct Running<'a> {
    pub hunt: &'a Hunt,
    pub interrupt: &'a Stop,
    pub progress: OnProgress<'a>,
}

impl<'a> Running<'a> {
    pub fn search<P>(&self, problem: &'a P, program: &'a Program) -> Search<'a, P> {
        let Self { hunt, interrupt, progress } = *self;
        Search {
            problem,
            program,
            solver: SOLVER,
            goal: if hunt.keep_going { Goal::Several } else { Goal::First },
            strictness: Strictness::Judge,
            time: hunt.time,
            cases: hunt.cases,
            pool: Pool { jobs: hunt.jobs.get(), interrupt },
            progress,
        }
    }
}
