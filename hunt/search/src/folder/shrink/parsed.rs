//! Shrinks a failing input as the spec parses it, wherever the input came from.

use std::{sync::Arc, time::Duration};

use gridproof_spec::Input;

use crate::{
    Error,
    folder::{problem::FolderProblem, source::Source, spec::SpecFile},
    search::Shrinker,
};

/// Steps are made this many at a time, and fewer of a large input, which are slow to make.
const BATCH: usize = 32;
const BATCH_BYTES: usize = 256 << 10;
/// An input that was still losing values when its time ran out gets as long again, up to so often.
const ALLOWANCES: usize = 3;
/// The spec's first cases are its tiniest. A sample that fails is met before any of them.
const FIRST_CASES: u64 = 200;

/// Says whether no step from the last input fails.
pub(super) fn shrink(
    spec: &SpecFile,
    shrinker: &mut Shrinker<FolderProblem>,
    source: &Source,
) -> Result<bool, Error> {
    let Ok(mut best) = spec.read(&shrinker.best.case) else { return Ok(false) };
    let (mut allowance, mut is_minimal) = (Duration::ZERO, false);
    for _ in 0..ALLOWANCES {
        let values = best.size().values;
        allowance = shrinker.edit_allowance();
        is_minimal = descend(shrinker, &mut best, allowance)?;
        if is_minimal || best.size().values == values || shrinker.is_slow_to_test() {
            break;
        }
    }
    // The user wants to hear of the given input, and a cached one has been through this.
    if !is_minimal || matches!(source, Source::Given(_) | Source::Cached(_)) {
        return Ok(is_minimal);
    }

    let problem = shrinker.pool.problem;
    let first =
        (0..FIRST_CASES).filter_map(|it| spec.generate(problem.seed, it, best.size()).ok()?);
    let fits = |input: &Input| *input < best && input.size().fits(problem.ceiling());
    let mut simpler: Vec<_> = first.filter(fits).collect();
    simpler.sort_unstable();
    simpler.dedup();
    match shrinker.offer(texts(&simpler), shrinker.left_of(allowance).unwrap_or_default())? {
        Some(at) => descend(shrinker, &mut simpler[at], allowance),
        None => Ok(true),
    }
}

/// Takes each step that fails, and says whether it got to the end of them.
fn descend(
    shrinker: &mut Shrinker<FolderProblem>,
    best: &mut Input,
    allowance: Duration,
) -> Result<bool, Error> {
    let mut steps = best.smaller();
    while let Some(budget) = shrinker.left_of(allowance) {
        let at_once = (BATCH_BYTES / best.text().len().max(1)).clamp(2, BATCH);
        let mut batch: Vec<Input> = steps.by_ref().take(at_once).collect();
        if batch.is_empty() {
            return Ok(true);
        }
        if let Some(at) = shrinker.offer(texts(&batch), budget)? {
            *best = batch.swap_remove(at);
            steps.accept(best.clone());
        }
    }
    Ok(false)
}

fn texts(inputs: &[Input]) -> Vec<Arc<str>> {
    inputs.iter().map(|input| input.text().into()).collect()
}
