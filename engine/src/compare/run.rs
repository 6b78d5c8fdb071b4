//! One run of a comparison: its stored cases, its generated ones, and the report.

use super::{
    codec::CaseText,
    environment::Overrides,
    kept,
    search::{self, Tally},
    strategy::CaseId,
    subject::{Maker, Origin, STRATEGY, Subject},
    test::Test,
};
use crate::{
    guard::Scope,
    pool::{CHUNK, Pool},
    report::{Failure, Kind, PuzzleReport, STORED, Shard},
    trial::{Finding, Supervisor, Trial},
};
use std::{
    collections::BTreeSet,
    fmt::Debug,
    io::{self, Write},
    ops::Range,
    path::PathBuf,
    time::{Duration, Instant},
};

/// The `generator` of a comparison's report.
const GENERATOR: &str = "strategy";

/// A short run has short chunks, so that a few slow cases still use every core.
const CHUNKS_PER_THREAD: u64 = 64;

/// All of a comparison that does not depend on its types.
#[derive(Clone)]
pub(super) struct Settings {
    pub cases: u64,
    pub seed: u64,
    pub threads: usize,
    pub timeout: Duration,
    pub shrink_steps: u32,
    /// All are read, and a new failure goes into the first.
    pub kept_files: Vec<PathBuf>,
    pub test: Test,
}

pub(super) struct Run<'a, T, A, B> {
    subject: &'a Subject<T, A, B>,
    settings: &'a Settings,
    overrides: Overrides,
    seed: u64,
    scope: Scope,
}

impl<'a, T: Debug + 'static, A: Debug + 'static, B: 'static> Run<'a, T, A, B> {
    pub(super) fn new(
        subject: &'a Subject<T, A, B>,
        settings: &'a Settings,
        overrides: Overrides,
    ) -> Self {
        let seed = overrides.replay.map(|id| id.seed).or(overrides.seed).unwrap_or(settings.seed);
        let scope = Scope::new(&format!("{} {seed}", settings.test.full_name()));
        Self { subject, settings, overrides, seed, scope }
    }

    /// Runs to the end. Each case and its answer are added to `transcript`, if there is one.
    pub(super) fn finish(&self, transcript: Option<&mut Vec<String>>) -> io::Result<PuzzleReport> {
        let started = Instant::now();
        let mut report = self.empty_report()?;
        let stored = self.stored_cases()?;
        report.stored.planned = stored.len() as u64;

        let own_stored = if self.shard().number() == 1 { report.stored.planned } else { 0 };
        let origins: Vec<_> = stored.iter().map(|(_, origin)| origin.clone()).collect();
        let pool = self.pool(STORED, 0..own_stored, None);
        let origin = move |index| Origin::clone(&origins[index as usize]);
        let mut tally = search::run(self.subject, pool, transcript.is_some(), origin)?;
        report.stored.cases = tally.cases;
        if let Some((index, mismatch)) = tally.failure {
            let (name, origin) = &stored[index as usize];
            let failure = self.failure(origin, *mismatch)?;
            report.stored.wrong.insert(failure.solver.clone(), 1);
            report.failures.push(Failure {
                generator: STORED.into(),
                index,
                origin: Some(name.clone()),
                ..failure
            });
        } else {
            let lines = self.run_generated(&mut report, transcript.is_some())?;
            tally.transcript.extend(lines);
        }

        if !report.failures.is_empty() {
            self.scope.has_failed();
        }
        if let Some(transcript) = transcript {
            *transcript = tally.transcript;
        }
        self.overrides.save(&report, self.seed, started.elapsed())?;
        Ok(report)
    }

    fn shard(&self) -> Shard {
        self.overrides.shard.unwrap_or(Shard::WHOLE)
    }

    fn empty_report(&self) -> io::Result<PuzzleReport> {
        let Subject { reference_name, solvers, requirements, .. } = self.subject;
        let mut report = PuzzleReport::new(&self.settings.test.full_name());
        for name in solvers.iter().map(|(name, _)| name).chain([reference_name]) {
            if report.solvers.insert(name.clone(), 0).is_some() {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidInput,
                    format!("two solvers are named `{name}`"),
                ));
            }
        }
        let mut kinds = BTreeSet::new();
        if let Some(twin) = requirements.iter().find(|it| !kinds.insert(&it.kind)) {
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                format!("`{}` is required twice", twin.kind),
            ));
        }
        report.generator = Some(GENERATOR.into());
        report.seed = Some(self.seed);
        report.arbiter = reference_name.clone();
        report.case_timeout = self.settings.timeout.as_secs_f64();
        if self.overrides.replay.is_none() {
            report.required = requirements.iter().map(|it| (it.kind.clone(), it.share)).collect();
            if self.overrides.time.is_none() {
                report.planned = Some(self.overrides.cases.unwrap_or(self.settings.cases));
            }
        }
        Ok(report)
    }

    /// The examples and the kept cases, each with its name for the report.
    fn stored_cases(&self) -> io::Result<Vec<(String, Origin)>> {
        if self.overrides.replay.is_some() {
            return Ok(Vec::new());
        }
        let example = |index| (format!("example {}", index + 1), Origin::Example(index));
        let mut stored: Vec<_> = (0..self.subject.examples.len()).map(example).collect();
        for file in &self.settings.kept_files {
            for (line, kept) in kept::read(file)? {
                stored.push((
                    format!("the case kept in {}:{line}", file.display()),
                    Origin::Kept(kept),
                ));
            }
        }
        Ok(stored)
    }

    fn pool(&self, part: &str, cases: Range<u64>, deadline: Option<Instant>) -> Pool {
        let Settings { threads, timeout, .. } = *self.settings;
        let per_thread = (cases.end - cases.start) / threads.max(1) as u64;
        let chunk_length = (per_thread / CHUNKS_PER_THREAD).clamp(1, CHUNK);
        Pool {
            part: self.scope.part(part),
            cases,
            chunk_length,
            threads,
            timeout,
            deadline,
            suspects: Vec::new(),
        }
    }

    /// Adds the generated cases to the report, and returns their transcript.
    fn run_generated(
        &self,
        report: &mut PuzzleReport,
        wants_transcript: bool,
    ) -> io::Result<Vec<String>> {
        let Overrides { replay, cases, time, .. } = self.overrides;
        let range = match replay {
            Some(id) => {
                // Not `eprintln`, which a test that passes hides.
                writeln!(io::stderr(), "GRIDPROOF_REPLAY is set, so only case {id} runs").ok();
                id.index..id.index.saturating_add(1)
            }
            None => self.shard().range(report.planned.or(cases).unwrap_or(u64::MAX)),
        };
        let pool =
            self.pool(GENERATOR, range, time.and_then(|time| Instant::now().checked_add(time)));
        let seed = self.seed;
        let origin = move |index| Origin::Generated(CaseId { seed, index });
        let Tally { cases, kinds, transcript, failure } =
            search::run(self.subject, pool, wants_transcript, origin)?;

        report.cases = cases;
        report.solvers.values_mut().for_each(|count| *count = cases);
        report.events =
            self.subject.requirements.iter().map(|it| it.kind.clone()).zip(kinds).collect();
        if let Some((index, mismatch)) = failure {
            let failure = self.failure(&origin(index), *mismatch)?;
            report.wrong.insert(failure.solver.clone(), 1);
            report.failures.push(Failure { generator: GENERATOR.into(), index, ..failure });
        }
        Ok(transcript)
    }

    /// Shrinks a case that the strategy made, and keeps it if it is new.
    fn failure(&self, origin: &Origin, mut finding: Finding<CaseText>) -> io::Result<Failure> {
        let mut failure =
            Failure { solver: self.subject.name(finding.solver).into(), ..Failure::default() };
        let checksum = (finding.solver != STRATEGY).then(|| kept::checksum(&finding.case.debug));
        let steps = self.settings.shrink_steps;
        let shrinkable = origin.id().filter(|_| steps > 0);
        // A signal alone does not tell a stack overflow from a bad read. A probe does, so a crash is
        // repeated in one even if its case cannot be shrunk.
        if finding.solver != STRATEGY && (shrinkable.is_some() || finding.fault.kind == Kind::Crash)
        {
            let subject = self.subject.clone();
            let origin = origin.clone();
            let label = shrinkable.map_or("repeat".into(), |id| format!("shrink {id}"));
            let part = self.scope.part(&label);
            let mut supervisor =
                Supervisor { timeout: self.settings.timeout, interrupted: &mut || false };
            let shrink = move |trial: Trial<CaseText>| match shrinkable {
                Some(id) => Maker::new(&subject).shrink(id, steps, trial),
                None => Maker::new(&subject).repeat(&origin, trial),
            };
            let shrunk = supervisor.shrink(part, finding.solver, &finding.fault, shrink)?;
            failure.remarks = shrunk
                .remarks(|number| self.subject.name(number).into(), |case| case.debug.clone());
            failure.shrunk = shrinkable.is_some() && shrunk.simplest.is_some();
            finding = shrunk.simplest.unwrap_or(finding);
        }

        failure.remarks.splice(..0, finding.case.remark.take());
        if finding.fault.kind == Kind::Wrong
            && finding.expected.as_ref() == Some(&finding.fault.got)
        {
            failure.remarks.push(
                "The answers print alike. If they hold a NaN, compare with `compare_by`.".into(),
            );
        }
        let mut replayed = None;
        if let Origin::Generated(id) = *origin {
            replayed = Some(id);
            if let Some(file) =
                self.settings.kept_files.first().filter(|_| self.overrides.replay.is_none())
            {
                failure.remarks.push(kept::keep(file, id, checksum, &finding.case));
            }
        }
        failure.test_command = Some(self.settings.test.command(replayed));
        failure.input = finding.case.debug;
        failure.expected = finding.expected;
        failure.set_fault(finding.fault);
        Ok(failure)
    }
}
