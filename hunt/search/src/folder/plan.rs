//! The cases of a folder that are known before the search, and the cache that some of them come from.

use std::{fs, path::Path, time::Duration};

use super::{
    Folder,
    case::{FixedInput, InputSource},
    generated::GeneratedCases,
    problem::FolderProblem,
    steering::Steering,
};
use crate::{
    Error, Target,
    run::Stop,
    search::{
        Cache, CachedInput, Caching, CaseId, CasePlan, Judging, Purpose, ReferenceResult, Scale,
        Step, short_hash,
    },
};

/// How long the reference runs on a cached input. If it crashes in that time, the input is stale.
const CACHED_SLICE: Duration = Duration::from_millis(250);

/// The cached inputs, the fixed ones, and then generated ones.
pub(super) fn plan(
    problem: &FolderProblem,
    cached: Vec<InputSource>,
    steering: Option<Steering>,
) -> CasePlan<'_, FolderProblem> {
    let mut known: Vec<_> =
        cached.into_iter().map(|it| Step::new(it, Purpose::Cached, Scale::Unknown)).collect();
    for input in problem.inputs.fixed() {
        let purpose = match input {
            FixedInput::Singlegen(_) => Purpose::Extreme,
            FixedInput::File(_) | FixedInput::Empty => Purpose::Sample,
        };
        known.push(Step::new(InputSource::Fixed(input), purpose, Scale::Unknown));
    }
    if !problem.inputs.has_generator() {
        return CasePlan::new(known, None);
    }
    CasePlan::new(known, Some(Box::new(GeneratedCases::new(problem, steering))))
}

/// The cache of the inputs that broke this program on this problem.
///
/// If nothing can validate an old input, the cache's key includes the text of the files that make
/// inputs. So a generator that is mended does not leave its illegal inputs behind.
pub(super) fn cache(root: &Path, folder: &Folder, target: &Target) -> Cache {
    let place = folder.dir.as_ref().or(folder.references.first());
    let place = place.and_then(|path| path.canonicalize().ok()).unwrap_or_default();
    let mut key = place.into_os_string().into_encoded_bytes();
    if folder.validator.is_none() && (folder.spec.is_none() || folder.map.is_some()) {
        let generators = folder.generators.iter().map(|it| &it.path);
        let fixed = folder.singlegens.iter().chain(&folder.fixed).map(|it| &it.path);
        for path in generators.chain(fixed).chain(&folder.spec).chain(&folder.map) {
            key.extend(short_hash(&fs::read(path).unwrap_or_default()).bytes());
        }
    }
    let name: String = folder.name.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
    Cache::new(root, &format!("{name}.{}", short_hash(&key)), target)
}

/// What to cache of a finding whose input came from `source`.
///
/// It matters only where nothing can validate an input. The user's own input is then not kept,
/// since it may be illegal. A generated one is kept with its seed and index, so that the generator
/// can be run again: it may change though its text does not, as with a module that it imports.
pub(super) fn caching(problem: &FolderProblem, source: &InputSource) -> Caching {
    if problem.inputs.validator_name().is_some() {
        return Caching::Input;
    }
    match *source {
        InputSource::Given(_) => Caching::Nothing,
        InputSource::Generated(index) | InputSource::Shorter { index, .. } => {
            Caching::InputAndId(CaseId { seed: problem.seed, index })
        }
        _ => Caching::Input,
    }
}

/// The cached inputs that are still inputs of this problem.
pub(super) fn cached(
    problem: &FolderProblem,
    cache: &Cache,
    stop: &Stop,
) -> Result<Vec<InputSource>, Error> {
    let mut sources = Vec::new();
    for input in cache.inputs() {
        match is_still_an_input(problem, &input, stop) {
            Ok(true) => sources.push(InputSource::Cached(input.text.into())),
            Ok(false) | Err(Error::Broken(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(sources)
}

fn is_still_an_input(
    problem: &FolderProblem,
    CachedInput { text, id }: &CachedInput,
    stop: &Stop,
) -> Result<bool, Error> {
    let inputs = &problem.inputs;
    if let Some(CaseId { seed, index }) = *id
        && inputs.has_generator()
        && inputs.generated(seed, index, stop)?.is_none_or(|case| case.text() != text)
    {
        return Ok(false);
    }
    let case = inputs.case_of_text(text.into());
    if !inputs.is_wanted(&case) || inputs.why_illegal(&case, stop)?.is_some() {
        return Ok(false);
    }
    Ok(!matches!(
        problem.ask_reference(&case, Some(CACHED_SLICE), stop)?,
        ReferenceResult::Crashed(_)
    ))
}
