//! What a hunt needs once it has begun, whichever kind of problem it is in.

use std::{path::PathBuf, time::Duration};

use crate::{
    BuildOptions, Target,
    program::Program,
    run::Stop,
    search::{Goal, OnProgress, Pool, SOLVER, Search, Strictness},
};

/// The fields of a [`Hunt`](crate::Hunt) without its problem, and the caller's two callbacks.
pub(crate) struct Settings<'a> {
    pub target: Target,
    pub build: BuildOptions,
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    pub seed: u64,
    pub input: Option<String>,
    pub goal: Goal,
    pub jobs: usize,
    pub cache: Option<PathBuf>,
    pub interrupt: Stop,
    pub progress: OnProgress<'a>,
}

impl Settings<'_> {
    /// The search for a failure of `program`, with these settings.
    pub fn search<'a, P>(&'a self, problem: &'a P, program: &'a Program) -> Search<'a, P> {
        Search {
            problem,
            program,
            solver: SOLVER,
            goal: self.goal,
            strictness: Strictness::Judge,
            time: self.time,
            cases: self.cases,
            pool: Pool { jobs: self.jobs, interrupt: &self.interrupt },
            progress: self.progress,
        }
    }
}
