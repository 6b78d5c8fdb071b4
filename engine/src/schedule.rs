//! Running a campaign's parts in turn: the stored cases, the main generator, the aimed ones.

use crate::{
    Campaign, Generator, Problem,
    guard::{Scope, Suspect},
    job::{Job, Known},
    pool::{CHUNK, Pool},
    report::{AimedReport, Counts, PuzzleReport, STORED},
    review::Review,
    tally::{Score, Tally},
    trial::Supervisor,
};
use std::{
    collections::BTreeMap,
    io,
    ops::ControlFlow::{self, Continue},
    sync::Arc,
    time::{Duration, Instant},
};

/// Where a run's time went, added up over its threads.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Times {
    /// Making the cases and their images.
    pub generating: Duration,
    /// In each solver, by name.
    pub solvers: BTreeMap<String, Duration>,
}

struct Run<'a, P: Problem> {
    campaign: &'a Campaign<P>,
    observe: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    scope: Scope,
    report: PuzzleReport,
    times: Times,
    /// The generated cases so far, of all generators.
    done: u64,
    /// A failure, a hang or an interruption has ended the run.
    is_over: bool,
}

impl<P: Problem> Campaign<P> {
    /// Runs to the end. It is an error if two solvers have one name, if a timed run is split
    /// into shards, or if threads cannot be started.
    pub fn run(&self) -> io::Result<PuzzleReport> {
        self.run_observed(|_| Continue(()))
    }

    /// As [`Self::run`], calling `observe` many times a second with the number of generated cases
    /// done. If it breaks, the run ends at once with the report so far.
    pub fn run_observed(
        &self,
        observe: impl FnMut(u64) -> ControlFlow<()>,
    ) -> io::Result<PuzzleReport> {
        Ok(self.run_timed(observe)?.0)
    }

    /// As [`Self::run_observed`], and also says where the time went.
    pub fn run_timed(
        &self,
        mut observe: impl FnMut(u64) -> ControlFlow<()>,
    ) -> io::Result<(PuzzleReport, Times)> {
        self.check().map_err(|cause| io::Error::new(io::ErrorKind::InvalidInput, cause))?;
        run(self, &mut observe)
    }
}

fn run<P: Problem>(
    campaign: &Campaign<P>,
    observe: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> io::Result<(PuzzleReport, Times)> {
    let mut run = Run {
        campaign,
        observe,
        scope: Scope::new(campaign.problem.name()),
        report: empty_report(campaign),
        times: Times::default(),
        done: 0,
        is_over: false,
    };
    let deadline = campaign.time.and_then(|time| Instant::now().checked_add(time));
    if campaign.shard.number() == 1 && !campaign.stored.is_empty() {
        run.stored(deadline)?;
    }
    let is_open_ended = matches!(campaign.generated, Some((_, None)));
    if let Some((generator, planned)) = campaign.generated.as_ref().filter(|_| !run.is_over) {
        let own_share = if is_open_ended && !campaign.aimed.is_empty() { 0.75 } else { 1.0 };
        run.main(generator, *planned, sooner(deadline, own_share))?;
    }
    for (number, (generator, planned)) in campaign.aimed.iter().enumerate() {
        if run.is_over {
            break;
        }
        let is_shared = is_open_ended || planned.is_none();
        let own_share = if is_shared { 1.0 / (campaign.aimed.len() - number) as f64 } else { 1.0 };
        let tally = run.generated(generator, *planned, sooner(deadline, own_share))?;
        // A run that asks only for time owes no number of cases.
        run.report.complete &= !tally.cut_short || (is_shared && !run.is_over);
        run.report.aimed[number] = AimedReport {
            cases: tally.cases,
            answers: tally.answers.by_name(),
            solvers: run.counts(&tally, |score| Some(score.ran)),
            wrong: run.counts(&tally, |score| nonzero(score.wrong)),
            ..run.report.aimed[number].clone()
        };
        run.review(tally, generator.name())?;
    }
    if !run.report.failures.is_empty() {
        run.scope.has_failed();
    }
    Ok((run.report, run.times))
}

fn run_job<P: Problem>(
    pool: Pool,
    job: Job<P>,
    observe: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> io::Result<Tally<P>> {
    let empty = Tally::new(&job.solvers);
    let (mut tally, is_cut_short) = pool.run(empty, observe, move |chunks| job.work(chunks))?;
    tally.cut_short |= is_cut_short;
    Ok(tally)
}

/// The moment at which that share of the time that is left will have passed.
fn sooner(deadline: Option<Instant>, share: f64) -> Option<Instant> {
    let now = Instant::now();
    deadline.map(|deadline| now + deadline.saturating_duration_since(now).mul_f64(share))
}

fn nonzero(count: u64) -> Option<u64> {
    (count > 0).then_some(count)
}

fn empty_report<P: Problem>(campaign: &Campaign<P>) -> PuzzleReport {
    let solvers = &campaign.solvers;
    let mut report = PuzzleReport::new(campaign.problem.name());
    report.arbiter = solvers[0].name().into();
    report.case_timeout = campaign.timeout.as_secs_f64();
    report.stored.planned = campaign.stored.len() as u64;
    report.shares =
        solvers[1..].iter().map(|solver| (solver.name().into(), solver.share())).collect();
    report.solvers = solvers.iter().map(|solver| (solver.name().into(), 0)).collect();
    report.events = solvers[0].events.iter().map(|event| (event.clone(), 0)).collect();
    if let Some((generator, planned)) = &campaign.generated {
        report.generator = Some(generator.name().into());
        report.planned = *planned;
    }
    for (generator, planned) in &campaign.aimed {
        report.aimed.push(AimedReport {
            generator: generator.name().into(),
            planned: *planned,
            solvers: report.solvers.clone(),
            ..AimedReport::default()
        });
    }
    report
}

impl<P: Problem> Run<'_, P> {
    fn stored(&mut self, deadline: Option<Instant>) -> io::Result<()> {
        let stored = &self.campaign.stored;
        let cases: Arc<[P::Case]> = stored.iter().map(|stored| stored.case.clone()).collect();
        let generator =
            Generator::numbered(STORED, move |index| P::Case::clone(&cases[index as usize]));
        let answers = stored.iter().map(|stored| stored.answer.clone()).collect();
        let known = Some(Known { answers, block_ends: self.campaign.batch_ends.clone() });
        let job = Job { known, ..self.job(generator, stored.len() as u64) };

        let pool = Pool { chunk_length: job.total, ..self.pool(&job, deadline) };
        let tally = run_job(pool, job, &mut |_| (self.observe)(0))?;
        self.report.stored.cases = tally.cases;
        self.report.stored.answers = tally.answers.by_name();
        self.report.stored.wrong = self.counts(&tally, |score| nonzero(score.wrong));
        self.report.complete = !tally.cut_short;
        self.report.hung = tally.hung;
        self.is_over = tally.is_last || tally.cut_short;
        self.review(tally, STORED)?;
        for failure in &mut self.report.failures {
            failure.origin = Some(stored[failure.index as usize].name.clone());
        }
        Ok(())
    }

    fn main(
        &mut self,
        generator: &Generator<P>,
        planned: Option<u64>,
        deadline: Option<Instant>,
    ) -> io::Result<()> {
        let tally = self.generated(generator, planned, deadline)?;
        let ran_its_time = planned.is_none() && tally.cases > 0 && !self.is_over;
        self.report.complete = !tally.cut_short || ran_its_time;
        self.is_over |= !self.report.complete;
        self.report.cases = tally.cases;
        self.report.answers = tally.answers.by_name();
        self.report.sizes = tally.sizes.by_name();
        let events = self.campaign.solvers[0].events.iter().cloned();
        self.report.events.extend(events.zip(tally.events.iter().copied()));
        self.report.solvers = self.counts(&tally, |score| Some(score.ran));
        self.report.wrong = self.counts(&tally, |score| nonzero(score.wrong));
        self.review(tally, generator.name())
    }

    /// Runs this shard's part of a generator's cases.
    fn generated(
        &mut self,
        generator: &Generator<P>,
        planned: Option<u64>,
        deadline: Option<Instant>,
    ) -> io::Result<Tally<P>> {
        let total = planned.unwrap_or(u64::MAX);
        let job =
            Job { range: self.campaign.shard.range(total), ..self.job(generator.clone(), total) };
        let mut was_interrupted = false;
        let tally = run_job(self.pool(&job, deadline), job, &mut |done| {
            let flow = (self.observe)(self.done + done);
            was_interrupted |= flow.is_break();
            flow
        })?;
        self.done += tally.cases;
        self.is_over = tally.is_last || (was_interrupted && tally.cut_short);
        self.report.hung = tally.hung;
        let ran = self.counts(&tally, |score| nonzero(score.images));
        let wrong = self.counts(&tally, |score| nonzero(score.wrong_images));
        self.report.images.add(&ran, &wrong);
        Ok(tally)
    }

    fn job(&self, generator: Generator<P>, total: u64) -> Job<P> {
        Job {
            problem: self.campaign.problem.clone(),
            solvers: self.campaign.solvers.clone(),
            generator,
            total,
            range: 0..total,
            known: None,
            keep_going: self.campaign.keep_going,
        }
    }

    fn pool(&self, job: &Job<P>, deadline: Option<Instant>) -> Pool {
        let Campaign { threads, timeout, is_isolated, .. } = *self.campaign;
        let suspects = (0..job.solvers.len()).map(|solver| Suspect { solver, limit: timeout });
        Pool {
            part: self.scope.part(job.generator.name()),
            cases: job.range.clone(),
            chunk_length: CHUNK,
            threads,
            timeout,
            deadline,
            suspects: if is_isolated { suspects.collect() } else { Vec::new() },
        }
    }

    /// A count for each solver that has one.
    fn counts(&self, tally: &Tally<P>, count: fn(&Score<P>) -> Option<u64>) -> Counts {
        let scores = self.campaign.solvers.iter().zip(&tally.scores);
        scores.filter_map(|(solver, score)| Some((solver.name().into(), count(score)?))).collect()
    }

    /// Adds the tally's times, and the first failure of each solver that has none in the report yet.
    fn review(&mut self, tally: Tally<P>, generator: &str) -> io::Result<()> {
        let Campaign { problem, solvers, shrinker, timeout, .. } = self.campaign;
        let interrupted = &mut || (self.observe)(self.done).is_break();
        let supervisor = Supervisor { timeout: *timeout, interrupted };
        let mut review =
            Review { problem, solvers, shrinker: *shrinker, scope: &self.scope, supervisor };
        self.times.generating += tally.generating;
        for (number, score) in tally.scores.into_iter().enumerate() {
            let name = solvers[number].name();
            *self.times.solvers.entry(name.into()).or_default() += score.time;
            let is_new = self.report.failures.iter().all(|failure| failure.solver != name);
            if let Some(first) = score.first.filter(|_| is_new) {
                self.report.failures.push(review.failure(number, generator, *first)?);
            }
        }
        self.report.keep_first_failures();
        Ok(())
    }
}
