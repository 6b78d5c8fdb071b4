//! The settings of one problem's run.

use crate::{Generator, Problem, Shrinker, Solver, report::Shard};
use std::{collections::BTreeSet, thread, time::Duration};

/// A case that runs before the generated ones, such as a sample or a past counterexample.
#[derive(Clone)]
#[non_exhaustive]
pub struct Stored<P: Problem> {
    /// Where it comes from, for the report.
    pub name: String,
    /// The case.
    pub case: P::Case,
    /// The answer that it is known to have. The reference is held to it too.
    pub answer: Option<P::Answer>,
}

impl<P: Problem> Stored<P> {
    /// Puts the parts together.
    pub fn new(name: &str, case: P::Case, answer: Option<P::Answer>) -> Self {
        Self { name: name.into(), case, answer }
    }
}

/// Compares solvers with a reference on stored and generated cases.
///
/// The report is the same on any number of threads. For each solver it holds the failure with the
/// lowest index, and by default the run stops there and counts the cases up to that one.
///
/// If a solver crashes, the program starts again with the same arguments, and this time reports that case.
#[derive(Clone)]
#[must_use]
pub struct Campaign<P: Problem> {
    pub(crate) problem: P,
    pub(crate) solvers: Vec<Solver<P>>,
    pub(crate) stored: Vec<Stored<P>>,
    /// The index after each batch of stored cases.
    pub(crate) batch_ends: Vec<u64>,
    pub(crate) generated: Option<(Generator<P>, Option<u64>)>,
    pub(crate) aimed: Vec<(Generator<P>, Option<u64>)>,
    pub(crate) shard: Shard,
    pub(crate) keep_going: bool,
    pub(crate) threads: usize,
    pub(crate) time: Option<Duration>,
    pub(crate) timeout: Duration,
    pub(crate) shrinker: Option<Shrinker>,
    pub(crate) is_isolated: bool,
}

impl<P: Problem> Campaign<P> {
    /// A campaign with no cases yet. The reference's answers are taken to be right.
    pub fn new(problem: P, reference: Solver<P>) -> Self {
        Self {
            problem,
            solvers: vec![reference],
            stored: Vec::new(),
            batch_ends: Vec::new(),
            generated: None,
            aimed: Vec::new(),
            shard: Shard::WHOLE,
            keep_going: false,
            threads: thread::available_parallelism().map_or(1, usize::from),
            time: None,
            timeout: Duration::from_secs(30),
            shrinker: Some(Shrinker::default()),
            is_isolated: false,
        }
    }

    /// Adds solvers to be checked. Each needs a name of its own.
    pub fn solvers(mut self, solvers: impl IntoIterator<Item = Solver<P>>) -> Self {
        self.solvers.extend(solvers);
        self
    }

    /// Adds cases that run first, in the first shard only, and are counted apart. The cases of one
    /// call are one batch.
    pub fn stored(mut self, stored: impl IntoIterator<Item = Stored<P>>) -> Self {
        self.stored.extend(stored);
        self.batch_ends.push(self.stored.len() as u64);
        self
    }

    /// Runs the generator's first `cases` cases.
    pub fn generate(self, generator: Generator<P>, cases: u64) -> Self {
        Self { generated: Some((generator, Some(cases))), time: None, ..self }
    }

    /// Runs the generator's cases for that long, or until there are `most`.
    pub fn generate_for(self, generator: Generator<P>, time: Duration, most: Option<u64>) -> Self {
        Self { generated: Some((generator, most)), time: Some(time), ..self }
    }

    /// Adds a generator whose first `cases` cases run after the main generator's, and are counted
    /// apart. It is for what the main one seldom makes. With `None` the run must be timed, and
    /// this generator runs for its share of a quarter of the time.
    pub fn aimed(mut self, generator: Generator<P>, cases: Option<u64>) -> Self {
        self.aimed.push((generator, cases));
        self
    }

    /// Runs one shard's part of the cases, to its end whatever fails.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, keep_going: true, ..self }
    }

    /// Counts all the failures instead of stopping at the first.
    pub fn keep_going(self) -> Self {
        Self { keep_going: true, ..self }
    }

    /// The number of threads. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// A call, for a case or a batch, that takes longer is a hang, and ends the run. Its thread
    /// cannot be stopped and runs on until the process exits. The default is 30 seconds.
    pub fn case_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// How to shrink failures, or `None` to report them as they were found.
    pub fn shrinker(self, shrinker: Option<Shrinker>) -> Self {
        Self { shrinker, ..self }
    }

    /// Tries each call in a child process first, which takes about a millisecond. Without this, a solver
    /// that crashes starts the program again, so use it if that cannot be done, as after reading standard input.
    pub fn isolated(self) -> Self {
        Self { is_isolated: true, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let mut names = BTreeSet::new();
        if let Some(twin) = self.solvers.iter().find(|solver| !names.insert(solver.name())) {
            return Err(format!("two solvers are named `{}`", twin.name()));
        }
        if self.time.is_some() && self.shard != Shard::WHOLE {
            return Err("a timed run cannot be split into shards".into());
        }
        if self.time.is_none() && self.aimed.iter().any(|(_, cases)| cases.is_none()) {
            return Err("an aimed generator needs a number of cases, or a timed run".into());
        }
        Ok(())
    }
}
