//! What the search needs to know of a problem.

use std::{borrow::Cow, hash::Hash, path::Path, time::Duration};

use gridproof_engine::report::ProgramFailure;

use super::{Pool, Progress, Rejection, Shrinker, Trial};
use crate::{Error, run::Stop};

/// A problem as the search sees it. Its methods are called from many threads at once. One that is
/// called off by its `stop` returns [`Error::Interrupted`].
pub(crate) trait Problem: Sized + Sync {
    /// What names a case in a plan, such as a file, or a generator and its seed.
    type Source: Clone + Send + Sync;
    /// One input.
    type Case: Clone + Eq + Hash + Send + Sync;
    /// The right answer to a case.
    type Answer: Clone + Send + Sync;
    /// What was learnt of the cause of a failure.
    type Diagnosis: Default;

    /// The report counts this many different answers, and the rest as one.
    const MOST_ANSWERS: usize;

    /// Makes the case, or gives `None` for one that is to be left out.
    fn case(&self, source: &Self::Source, stop: &Stop) -> Result<Option<Self::Case>, Error>;

    fn provenance(&self, source: &Self::Source) -> Provenance;

    /// Whether the reference is known to be too slow for the case, and so is not to be asked.
    fn is_only_timed(&self, _source: &Self::Source) -> bool {
        false
    }

    /// The case as the program reads it.
    fn text<'a>(&self, case: &'a Self::Case) -> Cow<'a, str>;

    /// Asks the reference. `slice` is a limit on its processor time, below its usual one.
    fn expected(
        &self,
        case: &Self::Case,
        slice: Option<Duration>,
        stop: &Stop,
    ) -> Result<Expected<Self::Answer>, Error>;

    /// Makes sure of the answer that a finding rests on.
    fn confirm_answer(&self, _: &Self::Case, _: &Self::Answer, _: &Stop) -> Result<(), Error> {
        Ok(())
    }

    /// Judges the whole `output` of a run that ended well. `None` is a pass.
    fn compare(
        &self,
        case: &Self::Case,
        expected: &Self::Answer,
        output: &Path,
        stop: &Stop,
    ) -> Result<Option<Rejection>, Error>;

    /// The answer as a finding shows it.
    fn show_answer(&self, answer: &Self::Answer) -> String;

    fn summary(&self, case: &Self::Case, answer: Option<&Self::Answer>) -> Summary;

    /// Why the case is illegal, if it is. No failure is believed before this has been asked.
    fn objection(&self, _case: &Self::Case, _stop: &Stop) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// For a case that the statement is silent about, the nearest one that it covers.
    fn specified(&self, _case: &Self::Case) -> Option<Self::Case> {
        None
    }

    /// Tells wrong answers apart by the way in which they err, so that a few different ones are shown.
    fn direction(&self, _trial: &Trial<Self>) -> u8 {
        0
    }

    /// Looks for the cause of a failure, before it is shrunk. It may run the program.
    fn diagnose(&self, _: &mut Pool<Self>, _found: &Trial<Self>) -> Result<Self::Diagnosis, Error> {
        Ok(Self::Diagnosis::default())
    }

    /// Leads the shrinker to a small case, and says whether it ran out of edits to try.
    fn shrink(
        &self,
        shrinker: &mut Shrinker<Self>,
        source: &Self::Source,
        diagnosis: &Self::Diagnosis,
    ) -> Result<bool, Error>;

    /// How to tell the caller that the shrinker has come down to this case.
    fn progress(&self, case: &Self::Case) -> Progress;

    /// Adds the problem's own words to the report of the last trial.
    fn explain(&self, trial: &Trial<Self>, diagnosis: &Self::Diagnosis, into: &mut ProgramFailure);
}

/// What the reference made of a case.
pub(crate) enum Expected<A> {
    Answer(A),
    /// It needs more than the slice that it was given.
    Overran,
    /// It cannot finish. The program is still timed on the case.
    Unknown,
}

impl<A> Expected<A> {
    pub fn answer(self) -> Option<A> {
        match self {
            Self::Answer(answer) => Some(answer),
            Self::Overran | Self::Unknown => None,
        }
    }
}

/// Where a case came from.
pub(crate) struct Provenance {
    /// For people: "samples/coins/2", "generated board 17".
    pub words: String,
    /// The generator and the index that make it again.
    pub generated: Option<(String, u64)>,
}

impl Provenance {
    /// The error for a case that should have been legal.
    pub fn illegal(&self, input: &str, objection: &str) -> Error {
        let deed = if self.generated.is_some() { "printed an illegal input" } else { "is illegal" };
        Error::Broken(format!("{} {deed}: {objection}{}", self.words, quote(input)))
    }
}

/// Says on which case a part of the problem broke down. If the case is illegal, that is the cause.
pub(crate) fn blame<P: Problem>(
    problem: &P,
    source: &P::Source,
    case: &P::Case,
    error: Error,
    stop: &Stop,
) -> Error {
    let Error::Broken(message) = error else { return error };
    let (provenance, input) = (problem.provenance(source), problem.text(case));
    match problem.objection(case, stop) {
        Ok(Some(why)) => provenance.illegal(&input, &why),
        _ => {
            Error::Broken(format!("{message}\nThat was on {}.{}", provenance.words, quote(&input)))
        }
    }
}

/// The start of an input, to close an error message with.
pub(crate) fn quote(input: &str) -> String {
    const MOST_LINES: usize = 12;
    if input.is_empty() {
        return "\nThe input is empty.".into();
    }
    let lines = input.lines().take(MOST_LINES);
    let lines = lines.map(|line| format!("\n    {}", &line[..line.floor_char_boundary(200)]));
    let more = if input.lines().nth(MOST_LINES).is_some() { "\n    [...]" } else { "" };
    format!("\nThe input:{}{more}", lines.collect::<String>())
}

/// What is kept of a case once it has run.
#[derive(Clone)]
pub(crate) struct Summary {
    /// For people: `4x5`, `120 bytes`.
    pub size: String,
    /// One of a few classes, under which the report counts it.
    pub size_class: String,
    /// Orders cases by size.
    pub weight: usize,
    /// A short name for the right answer, the same for equal answers. `None` if it is unknown.
    pub answer: Option<String>,
}
