//! One problem's run, from its settings to its part of the report.

use crate::report::{PuzzleReport, STORED, Shard};
use crate::{
    Generator, Problem, Shrinker, Solver,
    block::{Job, Known},
    pool,
    review::Review,
    tally::Tally,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    ops::ControlFlow::{self, Continue},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

/// A case that runs before the generated ones, such as a sample or a past counterexample.
#[derive(Clone)]
#[non_exhaustive]
pub struct Stored<P: Problem> {
    /// Where it comes from, for the report.
    pub name: String,
    /// The case.
    pub case: P::Case,
    /// The answer that it is known to have. The arbiter is held to it too.
    pub answer: Option<P::Answer>,
}

impl<P: Problem> Stored<P> {
    /// Puts the parts together.
    pub fn new(name: &str, case: P::Case, answer: Option<P::Answer>) -> Self {
        Self { name: name.into(), case, answer }
    }
}

/// Sets solvers against an arbiter on stored and generated cases.
///
/// The report is the same on any number of threads. For each solver it holds the failure with the
/// lowest index, and by default the run stops there and counts the cases up to that one.
#[derive(Clone)]
#[must_use]
pub struct Campaign<P: Problem> {
    problem: P,
    solvers: Vec<Solver<P>>,
    stored: Vec<Stored<P>>,
    /// The index after each batch of stored cases.
    batch_ends: Vec<u64>,
    generated: Option<(Generator<P>, Option<u64>)>,
    shard: Shard,
    keep_going: bool,
    threads: usize,
    time: Option<Duration>,
    timeout: Duration,
    shrinker: Option<Shrinker>,
}

impl<P: Problem> Campaign<P> {
    /// A campaign with no cases yet. The arbiter's answers are taken to be right.
    pub fn new(problem: P, arbiter: Solver<P>) -> Self {
        Self {
            problem,
            solvers: vec![arbiter],
            stored: Vec::new(),
            batch_ends: Vec::new(),
            generated: None,
            shard: Shard::WHOLE,
            keep_going: false,
            threads: thread::available_parallelism().map_or(1, usize::from),
            time: None,
            timeout: Duration::from_secs(30),
            shrinker: Some(Shrinker::default()),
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

    /// A call, for a case or a batch, that takes longer is a hang, and ends the run. Its thread cannot be stopped and runs
    /// on until the process exits. The default is 30 seconds.
    pub fn case_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// How to shrink failures, or `None` to report them as they were found.
    pub fn shrinker(self, shrinker: Option<Shrinker>) -> Self {
        Self { shrinker, ..self }
    }

    /// Runs to the end. It is an error if two solvers have one name, if a timed run is split
    /// into shards, or if threads cannot be started.
    pub fn run(&self) -> io::Result<PuzzleReport> {
        self.run_observed(|_| Continue(()))
    }

    /// As [`Self::run`], calling `observe` many times a second with the number of generated cases
    /// done. If it breaks, the run ends at once with the report so far.
    pub fn run_observed(
        &self,
        mut observe: impl FnMut(u64) -> ControlFlow<()>,
    ) -> io::Result<PuzzleReport> {
        self.check().map_err(|cause| io::Error::new(io::ErrorKind::InvalidInput, cause))?;
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let mut report = PuzzleReport::new(self.problem.name());
        report.arbiter = self.solvers[0].name().into();
        report.case_timeout = self.timeout.as_secs_f64();
        report.stored.planned = self.stored.len() as u64;
        report.shares =
            self.solvers[1..].iter().map(|solver| (solver.name().into(), solver.share())).collect();
        report.solvers = self.solvers.iter().map(|solver| (solver.name().into(), 0)).collect();
        report.events = self.solvers[0].events.iter().map(|event| (event.clone(), 0)).collect();
        if let Some((generator, planned)) = &self.generated {
            (report.generator, report.planned) = (Some(generator.name().into()), *planned);
        }

        if self.shard.number() == 1 && !self.stored.is_empty() {
            let tally = pool::run(self.stored_job(), 1, None, &mut |_| observe(0))?;
            report.stored.cases = tally.cases;
            report.stored.answers = tally.answers.by_name();
            report.stored.wrong = self.wrong(&tally);
            (report.complete, report.hung) = (!tally.cut_short, tally.hung);
            let ends_the_run = tally.is_last || tally.cut_short;
            self.review(tally, STORED, &mut report, &mut || observe(0).is_break())?;
            for failure in &mut report.failures {
                failure.origin = Some(self.stored[failure.index as usize].name.clone());
            }
            if ends_the_run {
                return Ok(report);
            }
        }

        let Some((generator, planned)) = &self.generated else { return Ok(report) };
        let total = planned.unwrap_or(u64::MAX);
        let job = Job { range: self.shard.range(total), ..self.job(generator.clone(), total) };
        let tally = pool::run(job, self.threads, deadline, &mut observe)?;
        let ran_its_time =
            planned.is_none() && deadline.is_some_and(|deadline| Instant::now() >= deadline);
        report.complete = !tally.cut_short || (ran_its_time && tally.cases > 0 && !tally.hung);
        report.hung = tally.hung;
        report.cases = tally.cases;
        report.answers = tally.answers.by_name();
        report.sizes = tally.sizes.by_name();
        report
            .events
            .extend(self.solvers[0].events.iter().cloned().zip(tally.events.iter().copied()));
        report.solvers.extend(
            self.solvers
                .iter()
                .zip(&tally.scores)
                .map(|(solver, score)| (solver.name().into(), score.ran)),
        );
        report.wrong = self.wrong(&tally);
        let done = tally.cases;
        self.review(tally, generator.name(), &mut report, &mut || observe(done).is_break())?;
        Ok(report)
    }

    fn check(&self) -> Result<(), String> {
        let mut names = BTreeSet::new();
        match self.solvers.iter().find(|solver| !names.insert(solver.name())) {
            Some(twin) => Err(format!("two solvers are named `{}`", twin.name())),
            None if self.time.is_some() && self.shard != Shard::WHOLE => {
                Err("a timed run cannot be split into shards".into())
            }
            None => Ok(()),
        }
    }

    fn job(&self, generator: Generator<P>, total: u64) -> Job<P> {
        let (problem, solvers) = (self.problem.clone(), self.solvers.clone());
        Job {
            problem,
            solvers,
            generator,
            total,
            range: 0..total,
            known: None,
            keep_going: self.keep_going,
            timeout: self.timeout,
        }
    }

    fn stored_job(&self) -> Job<P> {
        let cases: Arc<[P::Case]> = self.stored.iter().map(|stored| stored.case.clone()).collect();
        let generator =
            Generator::numbered(STORED, move |index| P::Case::clone(&cases[index as usize]));
        let answers = self.stored.iter().map(|stored| stored.answer.clone()).collect();
        let known = Some(Known { answers, block_ends: self.batch_ends.clone() });
        Job { known, ..self.job(generator, self.stored.len() as u64) }
    }

    fn wrong(&self, tally: &Tally<P>) -> BTreeMap<String, u64> {
        let scores = self.solvers.iter().zip(&tally.scores).filter(|(_, score)| score.wrong > 0);
        scores.map(|(solver, score)| (solver.name().into(), score.wrong)).collect()
    }

    /// Adds the first failure of each solver that has none in the report yet.
    fn review(
        &self,
        tally: Tally<P>,
        generator: &str,
        report: &mut PuzzleReport,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> io::Result<()> {
        let Self { problem, solvers, shrinker, timeout, .. } = self;
        let mut review =
            Review { problem, solvers, shrinker: *shrinker, timeout: *timeout, interrupted };
        for (number, score) in tally.scores.into_iter().enumerate() {
            let is_new =
                report.failures.iter().all(|failure| failure.solver != solvers[number].name());
            if let Some(finding) = score.first.filter(|_| is_new) {
                report.failures.push(review.failure(number, generator, finding)?);
            }
        }
        report.keep_first_failures();
        Ok(())
    }
}
