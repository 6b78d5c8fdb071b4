//! What a build gives: the ways to start the program.

use std::path::PathBuf;

use crate::{background::Background, process::Launch};

/// The ways to start one build of a program.
#[derive(Debug)]
pub struct Launches {
    /// A new process for each run, started as a judge would start it.
    pub fresh: Launch,
    /// The quicker ways, the quickest first. The program drops to the next once one proves wrong
    /// for it.
    pub quick: Vec<Quick>,
    /// A script that the launches name without a folder. Each run gets it in its own, so that the
    /// files "beside the script" are that run's too.
    pub script: Option<PathBuf>,
    /// The sanitizer build, if the language has one.
    pub sanitized: Option<Background<Launches>>,
}

/// A way to run that is quicker than a judge's.
#[derive(Debug)]
pub enum Quick {
    /// A process that serves many runs.
    Worker(Launch),
    /// A worker that is restarted now and then. It fixes at its start what varies between runs on a
    /// judge: the addresses of its objects, and Python's hash seed.
    RenewedWorker(Launch),
    /// A process for each run, which starts sooner than a judge's and may run slower.
    Process(Launch),
}

impl From<Launch> for Launches {
    fn from(fresh: Launch) -> Self {
        Self { fresh, quick: Vec::new(), script: None, sanitized: None }
    }
}
