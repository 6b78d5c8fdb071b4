//! A problem setter's check of a whole folder: every input is legal, every `correct*` agrees with
//! the reference, and every `rejected*` is caught.

mod survey;

use std::{
    num::NonZero,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use gridproof_engine::report::{Failure, FolderReport, PuzzleReport};

use super::{
    Folder, Overrides,
    layout::{name_of, shown_name},
    parts::{Setup, build_all},
    plan,
    problem::FolderProblem,
    samples,
    source::Source,
    vacuity,
};
use crate::{
    BuildOptions, Error, Progress, Target,
    run::{Judge, Program, Role, Stop, is_built_here},
    search::{Goal, OnProgress, Plan, Search, all_cores},
};
use survey::OtherCorrect;

/// Of the input that caught a `rejected*`, the report keeps this many bytes.
const LONGEST_KEPT: usize = 4096;

/// The settings of a check of folders. Make them with `default`, then set the fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FolderCheck {
    /// Parts that replace a folder's own.
    pub overrides: Overrides,
    /// How many inputs to generate: 500 at first. `None` needs a `time`.
    pub cases: Option<u64>,
    /// How long to send cases, shared evenly between the reference and each `rejected*`.
    pub time: Option<Duration>,
    /// With an index, it names a generated input.
    pub seed: u64,
    /// How many cases run at once. All cores at first.
    pub jobs: NonZero<usize>,
    /// The folder that keeps builds. None at first.
    pub cache: Option<PathBuf>,
}

impl Default for FolderCheck {
    fn default() -> Self {
        Self {
            overrides: Overrides::default(),
            cases: Some(500),
            time: None,
            seed: 1,
            jobs: all_cores(),
            cache: None,
        }
    }
}

impl FolderCheck {
    /// The report on a folder of which nothing has run.
    pub fn unchecked(dir: &Path) -> PuzzleReport {
        let mut part = PuzzleReport::new(&name_of(Some(dir), &Overrides::default()));
        part.folder.get_or_insert_default().path = dir.to_string_lossy().into_owned();
        part
    }

    /// Checks one folder. Whatever stands in the way is in the report, under `broken`.
    pub fn run(
        &self,
        dir: &Path,
        interrupt: impl Fn() -> bool + Send + Sync + 'static,
        progress: impl Fn(Progress) + Sync,
    ) -> PuzzleReport {
        let interrupt: Stop = Arc::new(interrupt);
        let mut part = Self::unchecked(dir);
        let mut own = part.folder.take().unwrap_or_default();
        let checked = self.fill_in(dir, &interrupt, &progress, &mut part, &mut own);
        part.complete &= checked.is_ok() && own.skipped.is_empty() && !interrupt();
        match checked {
            Ok(()) | Err(Error::Interrupted) => {}
            Err(error) => {
                own.build_failed = matches!(error, Error::Build(_));
                own.broken = Some(error.to_string());
            }
        }
        part.folder = Some(own);
        part
    }

    fn fill_in(
        &self,
        dir: &Path,
        interrupt: &Stop,
        progress: OnProgress,
        part: &mut PuzzleReport,
        own: &mut FolderReport,
    ) -> Result<(), Error> {
        let folder = Folder::open(Some(dir), &self.overrides)?;
        folder.require_reference()?;
        own.notes.clone_from(&folder.notes);
        let options = BuildOptions { cache: self.cache.clone(), ..BuildOptions::default() };
        let setup = folder.setup(&options, interrupt);
        let mut problem = FolderProblem::new(&folder, &setup, self.seed, self.jobs.get())?;
        problem.is_strict = true;
        build_all(Some(&problem.reference), &problem.inputs.programs())?;
        let reference = problem.reference.build()?;

        let paths = folder.references.iter().filter(|path| *path != reference);
        let others =
            buildable(paths, own).into_iter().map(|path| OtherCorrect::build(path, &setup));
        let mut others = others.collect::<Result<Vec<_>, _>>()?;
        let rejected = buildable(folder.rejected.iter(), own);
        let run = Checking {
            problem: &problem,
            setup: &setup,
            cases: if problem.inputs.has_generator() { self.cases } else { Some(0) },
            time: self.time.map(|time| time / (1 + rejected.len() as u32)),
            interrupt,
            progress,
        };
        (part.arbiter, part.planned) = (shown_name(reference), run.cases);
        part.generator = problem.inputs.generator_names();
        if !problem.inputs.has_generator() && !folder.output_only {
            own.notes.push(vacuity::NO_GENERATOR.into());
        }
        own.validator = problem.inputs.validator_name();
        if own.validator.is_none() && !folder.output_only {
            own.notes.push("it has no validator and no spec, so no input was validated".into());
        }
        own.notes.extend(samples::check_reference(&problem, interrupt)?);
        own.notes.extend(problem.inputs.try_generators(self.seed, interrupt)?);
        own.notes.extend(problem.find_ceiling(interrupt)?);

        survey::survey(&run, &mut others, part, own)?;
        own.notes.extend(problem.reference.file_note()?);
        vacuity::require_an_answer(part)?;
        vacuity::require_an_output(&problem, part)?;
        for other in &others {
            part.failures.extend(run.disagreement_of(other)?);
        }
        for path in rejected {
            let plan = plan::plan(&problem, Vec::new(), run.cases);
            let mut caught =
                run.search(path, &setup.judge(&folder.argument()), Goal::Verdict, plan)?;
            // A report may hold thousands of folders, and `found_on` names the input.
            if let Some(failure) = caught.as_mut().filter(|it| it.input.len() > LONGEST_KEPT) {
                failure.input.truncate(failure.input.floor_char_boundary(LONGEST_KEPT));
                failure.input += "[...]";
            }
            own.rejected.insert(shown_name(path), caught);
        }
        Ok(())
    }
}

/// Those of the programs that are in a language that we build. The report names the others.
fn buildable<'a>(
    paths: impl Iterator<Item = &'a PathBuf>,
    own: &mut FolderReport,
) -> Vec<&'a Path> {
    let (known, foreign): (Vec<_>, Vec<_>) =
        paths.map(PathBuf::as_path).partition(|path| is_built_here(path));
    own.skipped.extend(foreign.into_iter().map(shown_name));
    known
}

/// What the steps of one folder's check share.
struct Checking<'a> {
    problem: &'a FolderProblem,
    setup: &'a Setup,
    cases: Option<u64>,
    /// For each step.
    time: Option<Duration>,
    interrupt: &'a Stop,
    progress: OnProgress<'a>,
}

impl Checking<'_> {
    /// The input on which a `correct*` first differed from the reference, confirmed and shrunk.
    fn disagreement_of(&self, other: &OtherCorrect) -> Result<Option<Failure>, Error> {
        let Some(source) = other.first_disagreement.clone() else { return Ok(None) };
        let judge = self.setup.judge_of(Role::Reference);
        match self.search(other.path, &judge, Goal::First, plan::only(source))? {
            Some(failure) => Ok(Some(failure)),
            None => Err(Error::Broken(format!(
                "{} differed from the reference once, and not when that input was run again: one \
                 of the two, or a generator, is flaky",
                other.path.display()
            ))),
        }
    }

    fn search(
        &self,
        path: &Path,
        judge: &Judge,
        goal: Goal,
        plan: Plan<Source>,
    ) -> Result<Option<Failure>, Error> {
        let (target, options) = (Target::Source(path.into()), self.setup.options_for(path));
        let search = Search {
            problem: self.problem,
            program: &Program::build(&target, judge, &options, self.interrupt)?,
            solver: &shown_name(path),
            goal,
            time: self.time,
            cases: self.cases,
            jobs: self.problem.jobs,
            cache: None,
            interrupt: self.interrupt,
            progress: self.progress,
        };
        match search.run(plan, |_, _| {})?.report.failures.pop() {
            None if (self.interrupt)() => Err(Error::Interrupted),
            failure => Ok(failure),
        }
    }
}
