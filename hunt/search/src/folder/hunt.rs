//! A hunt in a problem of the user's own.

use std::{fs, panic, path::Path, thread, time::Duration};

use gridproof_engine::report::PuzzleReport;
use gridproof_formats::with_plain_lines;

use super::{
    Folder, calls,
    case::Source,
    inputs::Maker,
    layout::shown_name,
    plan,
    problem::FolderProblem,
    shortfall::{self, Coverage},
    steering::Steering,
};
use crate::{
    Error, Target,
    hunt::Running,
    run::Stop,
    search::{Cases, Judging, Plan, Purpose, Scale, Step, require_legal},
};

/// What the report calls the generator of an input that owes something to the programs' constants.
const CONSTANTS: &str = "constants";

/// The report's part, and how long the search took.
pub(crate) fn hunt(running: &Running, folder: &Folder) -> Result<(PuzzleReport, Duration), Error> {
    let Running { hunt, interrupt, .. } = *running;
    folder.check_usable(hunt.input.is_some())?;
    let setup = folder.setup(&hunt.build, interrupt);
    let problem = FolderProblem::new(folder, &setup, hunt.seed, &constants(folder, &hunt.target))?;
    let (prepared, program) = thread::scope(|scope| {
        let prepared = scope.spawn(|| problem.prepare(hunt.input.is_none()));
        let judge = setup.judge(&folder.argument());
        let program = calls::build(&hunt.target, &judge, &setup.options(), &setup);
        (prepared.join().unwrap_or_else(|it| panic::resume_unwind(it)), program)
    });
    let program = program?;
    prepared?;

    let cache = hunt.cache.as_ref().map(|root| plan::cache(root, folder, &hunt.target));
    let plan = match &hunt.input {
        Some(input) => only(&problem, input, interrupt)?,
        None => {
            let cached = cache.as_ref().map(|cache| plan::cached(&problem, cache, interrupt));
            plan::plan(&problem, cached.transpose()?.unwrap_or_default(), Some(Steering::default()))
        }
    };
    let mut searched = running.search(&problem, &program).run(plan, |_, _| {})?;
    if let Some(cache) = &cache {
        searched.keep_in(cache, |source| plan::origin(&problem, source));
    }

    let time = searched.time;
    let mut part = searched.into_part();
    add_names(&mut part, &problem, folder);
    if hunt.input.is_some() || !problem.inputs.has_generator() {
        part.generator = None;
        part.planned = Some(0);
    }
    if part.failures.is_empty() && !interrupt() {
        review_pass(running, &problem, folder, &mut part)?;
    }
    let notes = &mut part.hunt.get_or_insert_default().notes;
    notes.extend(problem.reference_notes().chain(folder.notes.iter().cloned()));
    Ok((part, time))
}

/// The numbers in the sources of the program and the reference.
fn constants(folder: &Folder, target: &Target) -> Vec<i128> {
    let sources = source_of(target).into_iter().chain(folder.references.first().map(|it| &**it));
    let texts = sources.filter_map(|path| fs::read(path).ok());
    texts.flat_map(|text| gridproof_spec::numbers_in(&String::from_utf8_lossy(&text))).collect()
}

fn source_of(target: &Target) -> Option<&Path> {
    match target {
        Target::Source(path) | Target::Text { path, .. } => Some(path),
        Target::Command(_) => None,
    }
}

fn only<'a>(
    problem: &FolderProblem,
    input: &str,
    stop: &Stop,
) -> Result<Plan<'a, FolderProblem>, Error> {
    let source = Source::Given(with_plain_lines(input.into()).into());
    if let Some(case) = problem.make(&source, stop)? {
        require_legal(problem, &source, &case, stop)?;
    }
    Ok(Plan::new(vec![Step::new(source, Purpose::Given, Scale::Unknown)], None))
}

fn add_names(part: &mut PuzzleReport, problem: &FolderProblem, folder: &Folder) {
    let reference = problem.reference.as_ref().map(|reference| reference.path());
    let arbiter = reference.or(folder.interactor.as_deref()).or(folder.checker.as_deref());
    part.puzzle.clone_from(&folder.name);
    part.arbiter = arbiter.map(shown_name).unwrap_or_default();
    part.generator = problem.inputs.generator_names();
    // `gen` knows no program, so it would print another input for such an index.
    for failure in &mut part.failures {
        if problem.inputs.spec.as_ref().is_some_and(|spec| spec.name == failure.generator)
            && let Maker::Spec(spec, index) = problem.inputs.maker(problem.seed, failure.index)
            && spec.uses_constants(problem.seed, index)
        {
            failure.generator = CONSTANTS.into();
        }
    }
}

/// Refuses a pass that says nothing, and notes in the report how one says little.
fn review_pass(
    running: &Running,
    problem: &FolderProblem,
    folder: &Folder,
    part: &mut PuzzleReport,
) -> Result<(), Error> {
    let Running { hunt, interrupt, .. } = *running;
    problem.try_reference()?;
    let mut own = part.hunt.take().unwrap_or_default();
    let coverage = Coverage {
        wanted: part.planned,
        ran: part.cases,
        compared: own.compared,
        left_out: own.filtered,
        has_run_out: own.exhausted,
    };
    if hunt.input.is_none() || part.stored.answers.is_empty() {
        shortfall::require_comparisons(problem, part, coverage)?;
    }
    if hunt.input.is_none() {
        own.untested = shortfall::untested(problem, folder);
    }
    let seed_notes = shortfall::seed_notes(problem, coverage, interrupt)?;
    own.few_compared = own.untested.is_none() && coverage.is_thin(seed_notes.is_empty());
    own.notes.extend(seed_notes);

    let real_path = |path: &Path| path.canonicalize().ok();
    if let (Some(source), Some(reference)) = (source_of(&hunt.target), &problem.reference)
        && real_path(source) == real_path(reference.path())
    {
        own.notes.push(shortfall::OWN_REFERENCE.into());
    }
    part.hunt = Some(own);
    Ok(())
}
