//! The settings of a hunt, and its entry point.

use std::{num::NonZero, path::PathBuf, sync::Arc, time::Duration};

use gridproof_engine::report::Report;

use crate::{
    BuildOptions, Error, Folder, Progress, PuzzleProblem, Target, folder, puzzles,
    search::{Goal, all_cores, whole_report},
    settings::Settings,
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
        let settings = Settings {
            target: self.target.clone(),
            build: self.build.clone(),
            time: self.time,
            cases: self.cases,
            seed: self.seed,
            input: self.input.clone(),
            goal: if self.keep_going { Goal::Several } else { Goal::First },
            jobs: self.jobs.get(),
            cache: self.cache.clone(),
            interrupt: Arc::new(interrupt),
            progress: &progress,
        };
        let (part, time) = match &self.problem {
            Problem::Puzzle(puzzle) => puzzles::hunt(&settings, puzzle)?,
            Problem::Folder(folder) => folder::hunt(&settings, folder)?,
        };
        Ok(whole_report(self.seed, part, time))
    }
}
