//! The settings of a hunt, whichever kind of problem it is in.

use std::{num::NonZero, path::PathBuf, time::Duration};

use crate::{
    BuildOptions, Folder, PuzzleProblem, Target,
    program::Program,
    run::Stop,
    search::{Goal, OnProgress, Pool, SOLVER, Search, Strictness, all_cores},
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
    /// The seed of the generated inputs.
    pub seed: u64,
    /// The one input to send, in place of all others.
    pub input: Option<String>,
    /// Whether to go on after a failure, for a few different ones and a failure rate.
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

    /// The search for a failure of `program`, with these settings.
    pub(crate) fn search<'a, P>(
        &self,
        problem: &'a P,
        program: &'a Program,
        interrupt: &'a Stop,
        progress: OnProgress<'a>,
    ) -> Search<'a, P> {
        Search {
            problem,
            program,
            solver: SOLVER,
            goal: if self.keep_going { Goal::Several } else { Goal::First },
            strictness: Strictness::Judge,
            time: self.time,
            cases: self.cases,
            pool: Pool { jobs: self.jobs.get(), interrupt },
            progress,
        }
    }
}
