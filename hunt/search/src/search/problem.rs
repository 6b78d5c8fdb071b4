//! What the search needs to know of a problem to find a failure: its [`Cases`], and its [`Judging`]
//! of a run.
//!
//! Their methods are called from many threads at once. One that is called off by its `stop` returns
//! [`Error::Interrupted`].

use std::{borrow::Cow, time::Duration};

use super::{Rejection, Scale};
use crate::{
    Error,
    program::Program,
    run::{Job, Mode, Output, Run, Stop},
};

/// Where a problem's inputs come from, and which of them are legal.
pub(crate) trait Cases: Sized + Sync {
    /// What a case is made from, such as a file, or a generator and its seed.
    type Source: Clone + Send + Sync;
    /// One input.
    type Case: Clone + Send + Sync;

    /// The report counts this many different answers, and the rest as one.
    const MOST_ANSWERS: usize;

    /// Makes the case, or gives `None` for one that is to be left out.
    fn make(&self, source: &Self::Source, stop: &Stop) -> Result<Option<Self::Case>, Error>;

    /// The scale of a case that has to be made before it can be measured, such as a generator's
    /// output. `None` leaves the scale that the plan gave it.
    fn scale_once_made(&self, _source: &Self::Source, _case: &Self::Case) -> Option<Scale> {
        None
    }

    fn provenance(&self, source: &Self::Source) -> Provenance;

    /// The case as the program reads it.
    fn text<'a>(&self, case: &'a Self::Case) -> Cow<'a, str>;

    fn measure(&self, case: &Self::Case) -> Measure;

    /// Why the case is illegal, if it is. The search asks this before it reports any failure.
    fn why_illegal(&self, _case: &Self::Case, _stop: &Stop) -> Result<Option<String>, Error> {
        Ok(None)
    }
}

/// What the right answers are, and whether a run gave one.
pub(crate) trait Judging: Cases {
    /// What can be known of the case's answer with no run of a reference program.
    fn known_answer(&self, case: &Self::Case) -> Option<ReferenceResult>;

    /// Checks the reference against the stored answers. Later calls repeat the first call's result.
    fn check_reference(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Runs the reference on the case. `slice` lowers its limit on processor time.
    fn ask_reference(
        &self,
        _case: &Self::Case,
        _slice: Option<Duration>,
        _stop: &Stop,
    ) -> Result<ReferenceResult, Error> {
        Ok(ReferenceResult::Absent)
    }

    /// The known answer, or else the reference's.
    fn answer(
        &self,
        case: &Self::Case,
        slice: Option<Duration>,
        stop: &Stop,
    ) -> Result<Option<Answer>, Error> {
        match self.known_answer(case) {
            Some(known) => Ok(known.answer()),
            None => Ok(self.ask_reference(case, slice, stop)?.answer()),
        }
    }

    /// Whether outputs can be judged with no right answer, as by an interactor or a checker alone.
    fn needs_no_answer(&self) -> bool {
        false
    }

    /// Runs the program. In an interactive problem this also gives the interactor's rejection.
    fn run(
        &self,
        program: &Program,
        mode: Mode,
        job: &Job,
        stop: &Stop,
    ) -> Result<(Run, Option<Rejection>), Error> {
        Ok((program.run(mode, job, stop)?, None))
    }

    /// Judges the output of a run that exited with 0. `None` is a pass.
    fn compare(
        &self,
        case: &Self::Case,
        answer: Option<&Output>,
        run: &Run,
        stop: &Stop,
    ) -> Result<Option<Rejection>, Error>;

    /// Whether the reference answers this case with no undefined behaviour. If it does not, a
    /// different output is no failure of the program.
    fn is_answer_sound(&self, _case: &Self::Case, _stop: &Stop) -> Result<bool, Error> {
        Ok(true)
    }

    /// Makes sure that the reference always gives the answer on which a finding rests.
    fn confirm_answer(&self, _: &Self::Case, _: &Output, _: &Stop) -> Result<(), Error> {
        Ok(())
    }

    /// If the statement does not say what the answer to this case is, the most similar case for
    /// which it does. `None` for an ordinary case.
    fn nearest_specified(&self, _case: &Self::Case) -> Option<Self::Case> {
        None
    }
}

/// A right answer, and the processor time that the reference took over it.
#[derive(Clone)]
pub(crate) struct Answer {
    pub output: Output,
    pub time: Duration,
}

/// The result of asking the reference for a case's answer.
#[derive(Clone)]
pub(crate) enum ReferenceResult {
    Answer(Answer),
    /// It ran out of time, memory or stack.
    TooLarge,
    /// It crashed, as the message says.
    Crashed(String),
    /// There is no reference to ask.
    Absent,
}

impl ReferenceResult {
    pub fn answer(self) -> Option<Answer> {
        match self {
            Self::Answer(answer) => Some(answer),
            Self::TooLarge | Self::Crashed(_) | Self::Absent => None,
        }
    }
}

/// For each of a problem's variables, the least and the greatest value that it has had.
pub(crate) type Ranges = Vec<Option<(i128, i128)>>;

/// How large a case is.
#[derive(Clone)]
pub(crate) struct Measure {
    /// For people: `4x5`, `120 bytes`.
    pub size: String,
    /// One of a few classes, under which the report counts it.
    pub size_class: String,
    /// The size as one number, bytes or cells, by which cases are ordered.
    pub weight: usize,
    pub ranges: Ranges,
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
    pub fn illegal(&self, input: &str, why: &str) -> Error {
        let predicate =
            if self.generated.is_some() { "printed an illegal input" } else { "is illegal" };
        Error::Broken(format!("{} {predicate}: {why}{}", self.words, quote_input(input)))
    }
}

/// Adds the case to an [`Error::Broken`] that one of the problem's own programs gave on it. If the
/// case is illegal, the error says that instead, since it is the likely cause.
pub(crate) fn add_case_to_error<P: Cases>(
    problem: &P,
    source: &P::Source,
    case: &P::Case,
    error: Error,
    stop: &Stop,
) -> Error {
    let Error::Broken(message) = error else { return error };
    let provenance = problem.provenance(source);
    let input = problem.text(case);
    match problem.why_illegal(case, stop) {
        Ok(Some(why)) => provenance.illegal(&input, &why),
        _ => Error::Broken(format!(
            "{message}\nThat was on {}.{}",
            provenance.words,
            quote_input(&input)
        )),
    }
}

/// Returns an [`Error::Broken`] if the case is illegal.
pub(crate) fn require_legal<P: Cases>(
    problem: &P,
    source: &P::Source,
    case: &P::Case,
    stop: &Stop,
) -> Result<(), Error> {
    match problem.why_illegal(case, stop)? {
        Some(why) => Err(problem.provenance(source).illegal(&problem.text(case), &why)),
        None => Ok(()),
    }
}

/// The start of an input, to close an error message with.
pub(crate) fn quote_input(input: &str) -> String {
    const MOST_LINES: usize = 12;
    if input.is_empty() {
        return "\nThe input is empty.".into();
    }
    let lines = input.lines().take(MOST_LINES);
    let lines = lines.map(|line| format!("\n    {}", &line[..line.floor_char_boundary(200)]));
    let more = if input.lines().nth(MOST_LINES).is_some() { "\n    [...]" } else { "" };
    format!("\nThe input:{}{more}", lines.collect::<String>())
}
