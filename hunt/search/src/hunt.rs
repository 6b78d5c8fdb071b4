//! The entry point of a hunt, which hands it to the module for its kind of problem.

use std::sync::Arc;

use gridproof_engine::report::Report;

use crate::{Error, Hunt, Problem, Progress, folder, puzzles, run::Stop, search::whole_report};

impl Hunt {
    /// Runs the hunt. `interrupt` is called often and from other threads. Once it returns `true`,
    /// every child process is ended and the report so far is returned.
    ///
    /// A fault in one of the problem's files is an [`Error::Broken`], and so is a reference that
    /// answered no generated input.
    pub fn run(
        &self,
        interrupt: impl Fn() -> bool + Send + Sync + 'static,
        progress: impl Fn(Progress) + Sync,
    ) -> Result<Report, Error> {
        let interrupt: Stop = Arc::new(interrupt);
        let (part, time) = match &self.problem {
            Problem::Puzzle(puzzle) => puzzles::hunt(self, puzzle, &interrupt, &progress)?,
            Problem::Folder(folder) => folder::hunt(self, folder, &interrupt, &progress)?,
        };
        Ok(whole_report(self.seed, part, time))
    }
}
