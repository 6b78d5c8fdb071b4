//! The order of a folder's cases: the cache, the fixed cases, then the generators by turns, with
//! the `singlegen` inputs among their first.

use std::{fs, path::Path, time::Duration};

use gridproof_spec::Size;

use super::{
    Folder, inputs::FixedInput, problem::FolderProblem, source::Source, steering::Steering,
};
use crate::{
    Error, Target,
    run::Stop,
    search::{Cache, Plan, Problem, Purpose, Step, short_hash},
};

/// How long the reference is tried on a cached input, to see that it still reads it.
const CACHED_SLICE: Duration = Duration::from_millis(250);

/// `cases` is how many are generated, unless there is no end to them.
pub(super) fn plan(
    problem: &FolderProblem,
    cached: Vec<Source>,
    cases: Option<u64>,
) -> Plan<Source> {
    let mut steps: Vec<_> = cached.into_iter().map(|it| Step::new(it, Purpose::Cached)).collect();
    for input in problem.inputs.fixed() {
        let is_large = matches!(input, FixedInput::Singlegen(_));
        steps.push(Step::new(
            Source::Fixed(input),
            if is_large { Purpose::Extreme } else { Purpose::Sample },
        ));
    }
    let classes = problem.inputs.classes();
    if problem.inputs.spec().is_some() {
        let has_ceiling = problem.ceiling() != Size::ANY;
        return Plan::new(steps, Steering::new(cases.unwrap_or(u64::MAX), classes, has_ceiling));
    }
    let step = move |index| Step::generated(Source::Generated(index), (index % classes) as i64);
    Plan::new(steps, (0..cases.unwrap_or(u64::MAX)).map(step))
}

pub(super) fn only(source: Source) -> Plan<Source> {
    Plan::new(vec![Step::new(source, Purpose::Sample)], std::iter::empty())
}

/// The cache of this program on this problem.
///
/// Where nothing can say whether an old input is still legal, the cache goes with the text of what
/// makes inputs: a generator that is mended must not leave its illegal inputs behind.
pub(super) fn cache(root: &Path, folder: &Folder, target: &Target) -> Cache {
    let place = folder.dir.as_ref().or(folder.references.first());
    let place = place.and_then(|path| path.canonicalize().ok()).unwrap_or_default();
    let mut key = place.into_os_string().into_encoded_bytes();
    if folder.validator.is_none() && folder.spec.is_none() {
        let fixed = folder.singlegens.iter().chain(&folder.fixed).map(|it| &it.path);
        for path in folder.generators.iter().map(|it| &it.path).chain(fixed) {
            key.extend(short_hash(&fs::read(path).unwrap_or_default()).bytes());
        }
    }
    let name: String = folder.name.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
    Cache::new(root, &format!("{name}.{}", short_hash(&key)), target)
}

/// The cached inputs that are still inputs of this problem.
pub(super) fn cached(
    problem: &FolderProblem,
    cache: &Cache,
    stop: &Stop,
) -> Result<Vec<Source>, Error> {
    let mut sources = Vec::new();
    for path in cache.inputs(Some) {
        let Ok(text) = fs::read_to_string(&path) else { continue };
        let text = text.into();
        if problem.objection(&text, stop)?.is_some() {
            continue;
        }
        match problem.expected(&text, Some(CACHED_SLICE), stop) {
            Ok(_) => sources.push(Source::Cached(path.into())),
            Err(Error::Broken(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(sources)
}
