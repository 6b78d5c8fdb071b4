//! A hunt in a problem of the user's own: build, check the problem, search, report.

use std::{
    num::NonZero,
    panic,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use gridproof_engine::report::Report;
use gridproof_formats::with_plain_lines;

use super::{
    Folder, layout::shown_name, parts::build_all, plan, problem::FolderProblem, samples,
    source::Source, vacuity,
};
use crate::{
    BuildOptions, Error, Progress, Target,
    run::{Program, Stop},
    search::{Cache, Goal, Plan, Problem, SOLVER, Search, all_cores, whole_report},
};

/// A hunt for an input on which a program and a folder's reference differ. Make it with
/// [`FolderHunt::new`], then set its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FolderHunt {
    /// The problem.
    pub folder: Folder,
    /// The program.
    pub target: Target,
    /// How to build it, and its limits.
    pub build: BuildOptions,
    /// How long to search, after the builds. Confirming and shrinking come on top. 30 s at first.
    pub time: Option<Duration>,
    /// The most generated inputs to send.
    pub cases: Option<u64>,
    /// With an index, it names a generated input.
    pub seed: u64,
    /// Sends this input alone.
    pub input: Option<String>,
    /// Goes on after a failure, for a few different ones and a failure rate.
    pub keep_going: bool,
    /// How many cases run at once. All cores at first.
    pub jobs: NonZero<usize>,
    /// The folder that keeps failing inputs between hunts. None at first.
    pub cache: Option<PathBuf>,
}

impl FolderHunt {
    /// A hunt of 30 seconds, with the problem's limits.
    pub fn new(folder: Folder, target: Target) -> Self {
        Self {
            folder,
            target,
            build: BuildOptions::default(),
            time: Some(Duration::from_secs(30)),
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
    /// A fault of the problem's own is an [`Error::Broken`], and so is a hunt that compared nothing.
    pub fn run(
        &self,
        interrupt: impl Fn() -> bool + Send + Sync + 'static,
        progress: impl Fn(Progress) + Sync,
    ) -> Result<Report, Error> {
        let (folder, interrupt): (_, Stop) = (&self.folder, Arc::new(interrupt));
        folder.check_usable(self.input.is_some())?;
        folder.require_reference()?;
        let setup = folder.setup(&self.build, &interrupt);
        let problem = FolderProblem::new(folder, &setup, self.seed, self.jobs.get())?;

        let (prepared, program) = thread::scope(|scope| {
            let prepared = scope.spawn(|| self.prepare(&problem, &interrupt));
            let judge = setup.judge(&folder.argument());
            let program = Program::build(&self.target, &judge, &setup.options(), &interrupt);
            (prepared.join().unwrap_or_else(|it| panic::resume_unwind(it)), program)
        });
        let (program, mut notes) = (program?, prepared?);

        let cache = self.cache.as_ref().map(|root| plan::cache(root, folder, &self.target));
        let generates = self.input.is_none() && problem.inputs.has_generator();
        let cases = if generates { self.cases } else { Some(0) };
        let search = Search {
            problem: &problem,
            program: &program,
            solver: SOLVER,
            goal: if self.keep_going { Goal::Several } else { Goal::First },
            time: self.time,
            cases,
            jobs: self.jobs.get(),
            cache: cache.as_ref(),
            interrupt: &interrupt,
            progress: &progress,
        };
        let searched =
            search.run(self.plan(&problem, cache.as_ref(), cases, &interrupt)?, |_, _| {})?;

        let mut part = searched.report;
        let reference = problem.reference.build()?;
        (part.puzzle, part.arbiter) = (folder.name.clone(), shown_name(reference));
        if generates {
            part.generator = problem.inputs.generator_names();
        }
        if part.failures.is_empty() && !interrupt() {
            vacuity::require_an_answer(&part)?;
            if self.input.is_none() {
                vacuity::require_an_output(&problem, &part)?;
            }
            if self.input.is_none() && !generates && !folder.output_only {
                notes.push(vacuity::NO_GENERATOR.into());
            }
            if self.is_source(reference) {
                notes.push(vacuity::OWN_REFERENCE.into());
            }
        }
        notes.extend(folder.notes.iter().cloned());
        notes.extend(problem.reference.file_note()?);
        part.hunt.get_or_insert_default().notes.extend(notes);
        Ok(whole_report(self.seed, part, searched.time))
    }

    /// Whether the program under test is that file.
    fn is_source(&self, file: &Path) -> bool {
        let Target::Source(source) = &self.target else { return false };
        source.canonicalize().ok() == file.canonicalize().ok()
    }

    /// Builds the parts that every case needs, and tries them. Gives notes on what it saw.
    fn prepare(&self, problem: &FolderProblem, interrupt: &Stop) -> Result<Vec<String>, Error> {
        let generators = if self.input.is_none() { problem.inputs.programs() } else { Vec::new() };
        build_all(Some(&problem.reference), &generators)?;
        let mut notes = Vec::from_iter(samples::check_reference(problem, interrupt)?);
        if self.input.is_none() && self.cases != Some(0) {
            notes.extend(problem.inputs.try_generators(self.seed, interrupt)?);
            notes.extend(problem.find_ceiling(interrupt)?);
        }
        Ok(notes)
    }

    fn plan(
        &self,
        problem: &FolderProblem,
        cache: Option<&Cache>,
        cases: Option<u64>,
        stop: &Stop,
    ) -> Result<Plan<Source>, Error> {
        let Some(input) = &self.input else {
            let cached = cache.map(|cache| plan::cached(problem, cache, stop)).transpose()?;
            return Ok(plan::plan(problem, cached.unwrap_or_default(), cases));
        };
        let input = problem.inputs.without_stray_blanks(with_plain_lines(input.clone()), stop)?;
        let source = Source::Given(input.as_str().into());
        match problem.inputs.objection(&input, stop)? {
            Some(why) => Err(problem.provenance(&source).illegal(&input, &why)),
            None => Ok(plan::only(source)),
        }
    }
}
