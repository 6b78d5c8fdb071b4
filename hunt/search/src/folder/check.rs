//! A problem setter's check of a whole folder: every input is legal, every `correct*` agrees with
//! the reference, and every `rejected*` is caught.

use std::{
    num::NonZero,
    ops::ControlFlow::Continue,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use gridproof_engine::report::{FolderReport, PuzzleReport};

use super::{
    Folder, Overrides,
    layout::{name_of, shown_name},
    parts::{Setup, build_program},
    plan,
    problem::FolderProblem,
    shortfall::{self, Coverage},
};
use crate::{
    BuildOptions, Error, Progress, Target,
    program::Program,
    run::{Judge, Role, Sanitizers, Stop, is_program},
    search::{
        Goal, Judging, Offer, OnProgress, Pool, Purpose, Search, SearchResult, Stream,
        StreamSummary, Strictness, Visit, all_cores, count_case, require_legal,
    },
};

/// Of the input that caught a `rejected*`, the report keeps this many bytes.
const LONGEST_KEPT: usize = 4096;

/// The settings of a check of folders. Make them with `default`, then set the fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FolderCheck {
    /// Parts that replace a folder's own.
    pub overrides: Overrides,
    /// How many inputs to generate: 500 by default. `None` needs a `time`.
    pub cases: Option<u64>,
    /// How long to send cases, shared evenly between the validation of the inputs and each program.
    pub time: Option<Duration>,
    /// The seed of the generated inputs.
    pub seed: u64,
    /// How many cases run at once: one for each core by default.
    pub jobs: NonZero<usize>,
    /// Leaves out the sanitizer builds of C and C++.
    pub no_sanitizers: bool,
    /// The folder that keeps builds. By default none is kept.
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
            no_sanitizers: false,
            cache: None,
        }
    }
}

impl FolderCheck {
    /// The report on a folder before any of its cases has run.
    pub fn unchecked(dir: &Path) -> PuzzleReport {
        let mut part = PuzzleReport::new(&name_of(Some(dir), &Overrides::default()));
        part.folder.get_or_insert_default().path = dir.to_string_lossy().into_owned();
        part
    }

    /// Checks one folder. An error that stops the check is in the report, under `broken`.
    pub fn run(
        &self,
        dir: &Path,
        interrupt: impl Fn() -> bool + Send + Sync + 'static,
        progress: impl Fn(Progress) + Sync,
    ) -> PuzzleReport {
        let interrupt: Stop = Arc::new(interrupt);
        let mut part = Self::unchecked(dir);
        let mut folder_report = part.folder.take().unwrap_or_default();
        let checked = self.check_into(dir, &interrupt, &progress, &mut part, &mut folder_report);
        part.complete &= checked.is_ok() && folder_report.skipped.is_empty() && !interrupt();
        match checked {
            Ok(()) | Err(Error::Interrupted) => {}
            Err(error) => {
                folder_report.build_failed = matches!(error, Error::Build(_));
                folder_report.broken = Some(error.to_string());
            }
        }
        part.folder = Some(folder_report);
        part
    }

    /// The validation of the inputs is one step, and the search in each program is another.
    pub(super) fn time_for_each_step(&self, programs: usize) -> Option<Duration> {
        self.time.map(|time| time / (1 + programs) as u32)
    }

    fn check_into(
        &self,
        dir: &Path,
        interrupt: &Stop,
        progress: OnProgress,
        part: &mut PuzzleReport,
        folder_report: &mut FolderReport,
    ) -> Result<(), Error> {
        let folder = Folder::open(Some(dir), &self.overrides)?;
        if folder.interactor.is_none() {
            folder.require_reference()?;
        }
        folder_report.notes.clone_from(&folder.notes);
        let Self { no_sanitizers, seed, .. } = *self;
        let options =
            BuildOptions { cache: self.cache.clone(), no_sanitizers, ..Default::default() };
        let setup = Setup::new(&folder, &options, interrupt);
        let mut problem = FolderProblem::new(&folder, &setup, seed, &[])?;
        problem.is_setters_check = true;
        problem.prepare(true)?;
        problem.check_reference()?;

        let correct = buildable(folder.references.iter(), folder_report);
        let rejected = buildable(folder.rejected.iter(), folder_report);
        let context = CheckContext {
            problem: &problem,
            setup: &setup,
            cases: if problem.inputs.has_generator() { self.cases } else { Some(0) },
            time: self.time_for_each_step(correct.len() + rejected.len()),
            pool: Pool { jobs: self.jobs.get(), interrupt },
            progress,
        };
        let arbiter = folder.interactor.as_deref().or(correct.first().copied());
        part.arbiter = arbiter.map(shown_name).unwrap_or_default();
        part.planned = context.cases;
        part.generator = problem.inputs.generator_names();
        folder_report.notes.extend(shortfall::untested(&problem, &folder));
        folder_report.validator = problem.inputs.validator_name();
        if folder_report.validator.is_none() && !folder.output_only {
            folder_report
                .notes
                .push("it has no validator and no spec, so no input was validated".into());
        }

        context.validate_inputs(part, folder_report)?;
        for path in correct {
            context.check_correct(path, part, folder_report)?;
        }
        for path in rejected {
            let program = context.build(path, &setup.judge(&folder.argument()), false)?;
            let searched = context.search(path, &program, Goal::Verdict, Strictness::Judge)?;
            let mut caught = searched.into_part().failures.pop();
            // A report may hold thousands of folders, and `found_on` names the input.
            if let Some(failure) = caught.as_mut().filter(|it| it.input.len() > LONGEST_KEPT) {
                failure.input.truncate(failure.input.floor_char_boundary(LONGEST_KEPT));
                failure.input += "[...]";
            }
            folder_report.rejected.insert(shown_name(path), caught);
        }
        folder_report.notes.extend(problem.reference_notes());
        Ok(())
    }
}

/// The programs that gridproof can build or run. The others are listed in the report as skipped.
fn buildable<'a>(
    paths: impl Iterator<Item = &'a PathBuf>,
    folder_report: &mut FolderReport,
) -> Vec<&'a Path> {
    let (known, unknown): (Vec<_>, Vec<_>) =
        paths.map(PathBuf::as_path).partition(|path| is_program(path));
    folder_report.skipped.extend(unknown.into_iter().map(shown_name));
    known
}

/// What the steps of one folder's check share.
struct CheckContext<'a> {
    problem: &'a FolderProblem,
    setup: &'a Setup,
    cases: Option<u64>,
    /// The time for each step.
    time: Option<Duration>,
    pool: Pool<'a>,
    progress: OnProgress<'a>,
}

impl CheckContext<'_> {
    /// Validates each input, and keeps the reference's answer to it for the searches that follow.
    fn validate_inputs(
        &self,
        part: &mut PuzzleReport,
        folder_report: &mut FolderReport,
    ) -> Result<(), Error> {
        let Self { problem, pool, time, cases, .. } = *self;
        let visit = |Offer { step, case, answer, .. }: Offer<FolderProblem>, stop: &Stop| {
            require_legal(problem, &step.source, case, stop)?;
            let answer = answer(Duration::ZERO)?;
            if let Some(answer) = &answer {
                problem.outputs.test_checker(case.text(), &answer.output, stop)?;
            }
            problem.answers.remember(case.text(), answer.as_ref());
            Ok(Visit::without_program(()))
        };
        let mut compared = 0;
        let stream = Stream { problem, pool, time, cases, sanitized: None };
        let summary = stream.run(plan::plan(problem, Vec::new(), None), visit, |visited| {
            let purpose = visited.step.purpose;
            let answer = visited.answer.as_deref();
            count_case::<FolderProblem>(part, purpose, &visited.measure, answer, None);
            let is_judged = answer.is_some() || problem.needs_no_answer();
            folder_report.uncompared += u64::from(!is_judged);
            compared += u64::from(is_judged && purpose == Purpose::Generated);
            (self.progress)(Progress::Searching { cases: visited.number, failures: 0 });
            Continue(())
        })?;
        part.stored.planned = summary.known_cases;
        if problem.reference.is_some() {
            part.solvers.insert(part.arbiter.clone(), part.cases);
        }
        if (pool.interrupt)() {
            return Err(Error::Interrupted);
        }

        let StreamSummary { left_out, has_run_out, .. } = summary;
        let coverage = Coverage { wanted: cases, ran: part.cases, compared, left_out, has_run_out };
        shortfall::require_comparisons(problem, part, coverage)?;
        let seed_notes = shortfall::seed_notes(problem, coverage, pool.interrupt)?;
        let compared_too_few = coverage.compared_too_few(seed_notes.is_empty());
        part.complete = summary.is_complete && !compared_too_few;
        folder_report.notes.extend(seed_notes.into_iter().chain(summary.crash_note()));
        if compared_too_few {
            folder_report.notes.push(format!("too few generated inputs were compared: {compared}"));
        }
        if has_run_out {
            folder_report
                .notes
                .push(format!("no new input turned up after {} different ones", part.cases));
        }
        if left_out > 0 {
            folder_report
                .notes
                .push(format!("generated inputs that were left out as illegal: {left_out}"));
        }
        Ok(())
    }

    /// Searches for a failure in a program that should be right, and may be as slow as the
    /// reference. The reference itself is searched only if it has a sanitizer build. A brute force
    /// gets no sanitizer build, and may fail on large inputs.
    fn check_correct(
        &self,
        path: &Path,
        part: &mut PuzzleReport,
        folder_report: &mut FolderReport,
    ) -> Result<(), Error> {
        let name = shown_name(path);
        let is_brute_force = !name.to_lowercase().starts_with("correct");
        let judge = Judge { role: Role::Solution, ..self.setup.judge_for_role(Role::Reference) };
        let program = self.build(path, &judge, !is_brute_force)?;
        let is_reference = name == part.arbiter;
        if is_reference && program.sanitizers() == Sanitizers::None {
            return Ok(());
        }
        let may_crash = is_brute_force || is_reference;
        let strictness = if may_crash { Strictness::BruteForce } else { Strictness::MayBeSlow };
        let searched = self.search(path, &program, Goal::First, strictness)?;
        let too_large = searched.too_large;
        let found = searched.into_part();
        let finished = found.cases + found.stored.cases;
        if !is_reference {
            part.solvers.insert(name.clone(), found.cases);
            if finished == 0 && too_large > 0 {
                let cause =
                    format!("{name} exceeded its limits on every input, so it agreed on none");
                return Err(Error::Broken(cause));
            } else if too_large > 0 {
                let all = finished + too_large;
                folder_report
                    .notes
                    .push(format!("{name} could not finish {too_large} of {all} inputs"));
            }
        }
        part.complete &= found.complete;
        part.wrong.extend(found.wrong);
        part.stored.wrong.extend(found.stored.wrong);
        if !found.failures.is_empty() && !part.all_wrong().contains_key(&name) {
            part.wrong.insert(name, 1);
        }
        part.failures.extend(found.failures);
        Ok(())
    }

    fn build(&self, path: &Path, judge: &Judge, sanitized: bool) -> Result<Arc<Program>, Error> {
        let mut options = self.setup.options_for_file(path);
        options.no_sanitizers |= !sanitized;
        build_program(&Target::Source(path.into()), judge, &options, self.setup)
    }

    fn search(
        &self,
        path: &Path,
        program: &Program,
        goal: Goal,
        strictness: Strictness,
    ) -> Result<SearchResult<FolderProblem>, Error> {
        let Self { problem, time, cases, pool, progress, .. } = *self;
        let solver = &shown_name(path);
        let search =
            Search { problem, program, solver, goal, strictness, time, cases, pool, progress };
        let searched = search.run(plan::plan(problem, Vec::new(), None), |_, _| {})?;
        if searched.findings.is_empty() && (pool.interrupt)() {
            return Err(Error::Interrupted);
        }
        Ok(searched)
    }
}
