//! Which inputs to try in place of a failing one: a spec's steps, or with no spec the inputs of more
//! seeds and then edits of the text.

mod parsed;

use std::{
    collections::BTreeSet,
    ops::ControlFlow::{Break, Continue},
    sync::Arc,
    time::{Duration, Instant},
};

use super::{edits, problem::FolderProblem, source::Source};
use crate::{
    Error,
    run::Stop,
    search::{Problem, Shrinker, pool},
};

/// How many inputs are generated to find a smaller failure among: fewer, if edits are to follow.
const SEEDS: u64 = 1000;
const SEEDS_BEFORE_EDITS: u64 = 200;
/// What it may cost to generate them, and again to try them.
const SEED_TIME: Duration = Duration::from_secs(5);
/// The smallest of them are kept, up to this many bytes in all.
const MOST_BYTES: usize = 32 << 20;

/// Says whether no edit of the last input fails.
pub(super) fn shrink(
    shrinker: &mut Shrinker<FolderProblem>,
    source: &Source,
) -> Result<bool, Error> {
    let problem = shrinker.pool.problem;
    if let Some(spec) = problem.inputs.spec() {
        return parsed::shrink(spec, shrinker, source);
    }
    let can_edit = problem.inputs.validator_name().is_some();
    // The user wants to hear of the given input, and a cached one has been through this.
    if problem.inputs.has_generator() && matches!(source, Source::Fixed(_) | Source::Generated(_)) {
        let count = if can_edit { SEEDS_BEFORE_EDITS } else { SEEDS };
        let shorter = shorter(problem, count, shrinker.best.case.len(), shrinker.pool.interrupt)?;
        shrinker.offer(shorter, SEED_TIME)?;
    }
    if !can_edit {
        return Ok(false);
    }
    shrinker.edit(|_, input| Box::new(edits::simpler(input).map(Arc::from)))
}

/// Those of the first `count` generated inputs that are shorter than `length`, the shortest first.
fn shorter(
    problem: &FolderProblem,
    count: u64,
    length: usize,
    interrupt: &Stop,
) -> Result<Vec<Arc<str>>, Error> {
    let (mut kept, mut bytes, started) = (BTreeSet::new(), 0, Instant::now());
    let generate = |index, stop: &Stop| match problem.case(&Source::Generated(index), stop) {
        // The failure in hand is true, whatever a generator makes of another seed.
        Err(Error::Broken(_)) => Ok(None),
        other => other,
    };
    pool::in_order(problem.jobs, interrupt, 0..count, generate, |input: Option<Arc<str>>| {
        if let Some(input) = input.filter(|input| input.len() < length)
            && kept.insert((input.len(), input.clone()))
        {
            bytes += input.len();
        }
        while bytes > MOST_BYTES
            && let Some((longest, _)) = kept.pop_last()
        {
            bytes -= longest;
        }
        if started.elapsed() < SEED_TIME { Continue(()) } else { Break(()) }
    })?;
    Ok(kept.into_iter().map(|(_, input)| input).collect())
}
