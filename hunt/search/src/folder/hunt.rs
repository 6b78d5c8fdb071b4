//! A hunt in a problem of the user's own.

use std::{fs, panic, path::Path, thread, time::Duration};

use gridproof_engine::report::PuzzleReport;
use gridproof_formats::with_plain_lines;

use super::{
    Folder,
    case::InputSource,
    inputs::InputMaker,
    layout::shown_name,
    parts::{Setup, build_program},
    plan,
    problem::FolderProblem,
    shortfall::{self, Coverage},
    steering::Steering,
};
use crate::{
    Error, Hunt, Target,
    run::Stop,
    search::{CasePlan, Cases, Judging, OnProgress, Purpose, Scale, Step, require_legal},
};

/// The generator's name in the report, for an input that uses numbers or words from the sources.
const CONSTANTS: &str = "constants";

/// Runs the hunt. Returns the problem's part of the report, and how long the search took.
pub(crate) fn hunt(
    settings: &Hunt,
    folder: &Folder,
    interrupt: &Stop,
    progress: OnProgress,
) -> Result<(PuzzleReport, Duration), Error> {
    folder.check_usable(settings.input.is_some())?;
    let setup = Setup::new(folder, &settings.build, interrupt);
    let problem =
        FolderProblem::new(folder, &setup, settings.seed, &sources(folder, &settings.target))?;
    let (prepared, program) = thread::scope(|scope| {
        let prepared = scope.spawn(|| problem.prepare(settings.input.is_none()));
        let judge = setup.judge(&folder.argument());
        let program = build_program(&settings.target, &judge, &setup.options(), &setup);
        (prepared.join().unwrap_or_else(|it| panic::resume_unwind(it)), program)
    });
    let program = program?;
    prepared?;

    let cache = settings.cache.as_ref().map(|root| plan::cache(root, folder, &settings.target));
    let plan = match &settings.input {
        Some(input) => plan_of_given_input(&problem, input, interrupt)?,
        None => {
            let cached = cache.as_ref().map(|cache| plan::cached(&problem, cache, interrupt));
            plan::plan(&problem, cached.transpose()?.unwrap_or_default(), Some(Steering::default()))
        }
    };
    let mut searched =
        settings.search(&problem, &program, interrupt, progress).run(plan, |_, _| {})?;
    if let Some(cache) = &cache {
        searched.keep_in(cache, |source| plan::caching(&problem, source));
    }

    let time = searched.time;
    let mut part = searched.into_part();
    add_names(&mut part, &problem, folder);
    if settings.input.is_some() || !problem.inputs.has_generator() {
        part.generator = None;
        part.planned = Some(0);
    }
    if part.failures.is_empty() && !interrupt() {
        check_coverage(settings, &problem, folder, &mut part, interrupt)?;
    }
    let notes = &mut part.hunt.get_or_insert_default().notes;
    notes.extend(problem.reference_notes().chain(folder.notes.iter().cloned()));
    Ok((part, time))
}

/// The source texts of the program and the reference.
fn sources(folder: &Folder, target: &Target) -> Vec<String> {
    let paths = source_path(target).into_iter().chain(folder.references.first().map(|it| &**it));
    let texts = paths.filter_map(|path| fs::read(path).ok());
    texts.map(|text| String::from_utf8_lossy(&text).into_owned()).collect()
}

fn source_path(target: &Target) -> Option<&Path> {
    match target {
        Target::Source(path) | Target::Text { path, .. } => Some(path),
        Target::Command(_) => None,
    }
}

/// The plan that has only the input that the user gave.
fn plan_of_given_input<'a>(
    problem: &FolderProblem,
    input: &str,
    stop: &Stop,
) -> Result<CasePlan<'a, FolderProblem>, Error> {
    let source = InputSource::Given(with_plain_lines(input.into()).into());
    if let Some(case) = problem.make(&source, stop)? {
        require_legal(problem, &source, &case, stop)?;
    }
    Ok(CasePlan::new(vec![Step::new(source, Purpose::Given, Scale::Unknown)], None))
}

/// Fills in the names of the problem, its reference and its generators.
fn add_names(part: &mut PuzzleReport, problem: &FolderProblem, folder: &Folder) {
    let reference = problem.reference.as_ref().map(|reference| reference.path());
    let arbiter = reference.or(folder.interactor.as_deref()).or(folder.checker.as_deref());
    part.puzzle.clone_from(&folder.name);
    part.arbiter = arbiter.map(shown_name).unwrap_or_default();
    part.generator = problem.inputs.generator_names();
    // `gridproof gen` reads no program's constants, so it would print another input for such an
    // index. The report must not name the spec as that input's generator.
    for failure in &mut part.failures {
        if problem.inputs.spec.as_ref().is_some_and(|spec| spec.name == failure.generator)
            && let InputMaker::Spec(spec, index) = problem.inputs.maker(problem.seed, failure.index)
            && spec.uses_constants(problem.seed, index)
        {
            failure.generator = CONSTANTS.into();
        }
    }
}

/// Checks how much a hunt that found no failure has tested. It is an error if nothing was
/// compared, and the report gets notes if little was.
fn check_coverage(
    settings: &Hunt,
    problem: &FolderProblem,
    folder: &Folder,
    part: &mut PuzzleReport,
    interrupt: &Stop,
) -> Result<(), Error> {
    problem.check_reference()?;
    let mut hunt_report = part.hunt.take().unwrap_or_default();
    let coverage = Coverage {
        wanted: part.planned,
        ran: part.cases,
        compared: hunt_report.compared,
        left_out: hunt_report.filtered,
        has_run_out: hunt_report.exhausted,
    };
    if settings.input.is_none() || part.stored.answers.is_empty() {
        shortfall::require_comparisons(problem, part, coverage)?;
    }
    if settings.input.is_none() {
        hunt_report.untested = shortfall::untested(problem, folder);
    }
    let seed_notes = shortfall::seed_notes(problem, coverage, interrupt)?;
    hunt_report.few_compared =
        hunt_report.untested.is_none() && coverage.compared_too_few(seed_notes.is_empty());
    hunt_report.notes.extend(seed_notes);

    let real_path = |path: &Path| path.canonicalize().ok();
    if let (Some(source), Some(reference)) = (source_path(&settings.target), &problem.reference)
        && real_path(source) == real_path(reference.path())
    {
        hunt_report.notes.push(shortfall::OWN_REFERENCE.into());
    }
    part.hunt = Some(hunt_report);
    Ok(())
}
