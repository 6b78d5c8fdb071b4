//! What the search needs to know of a problem: its [`Cases`], its [`Judging`] of a run, and its
//! [`Explaining`] of a failure.
//!
//! Their methods are called from many threads at once. One that is called off by its `stop` returns
//! [`Error::Interrupted`].

use std::{borrow::Cow, time::Duration};

use gridproof_engine::report::{NameReach, ProgramFailure};

use super::{Rejection, Scale, Steps, Tester, Trial};
use crate::{
    Error,
    program::Program,
    run::{Job, Mode, Output, Run, Stop},
};

/// Where a problem's inputs come from, and which of them are legal.
pub(crate) trait Cases: Sized + Sync {
    /// What names a case that is yet to be made, such as a file, or a generator and its seed.
    type Source: Clone + Send + Sync;
    /// One input.
    type Case: Clone + Send + Sync;

    /// The report counts this many different answers, and the rest as one.
    const MOST_ANSWERS: usize;

    /// Makes the case, or gives `None` for one that is to be left out.
    fn make(&self, source: &Self::Source, stop: &Stop) -> Result<Option<Self::Case>, Error>;

    /// The scale of a case whose scale could not be known until it was made.
    fn late_scale(&self, _source: &Self::Source, _case: &Self::Case) -> Option<Scale> {
        None
    }

    fn provenance(&self, source: &Self::Source) -> Provenance;

    /// The case as the program reads it.
    fn text<'a>(&self, case: &'a Self::Case) -> Cow<'a, str>;

    fn measure(&self, case: &Self::Case) -> Measure;

    /// Why the case is illegal, if it is. No failure is believed before this has been asked.
    fn why_illegal(&self, _case: &Self::Case, _stop: &Stop) -> Result<Option<String>, Error> {
        Ok(None)
    }
}

/// What the right answers are, and whether a run gave one.
pub(crate) trait Judging: Cases {
    /// What can be known of the case's answer with no run of a reference program.
    fn known_answer(&self, case: &Self::Case) -> Option<Answered>;

    /// Makes sure, once, that the reference is fit to be asked.
    fn try_reference(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Asks the reference. `slice` is a limit on its processor time, below its usual one.
    fn ask_reference(
        &self,
        _case: &Self::Case,
        _slice: Option<Duration>,
        _stop: &Stop,
    ) -> Result<Answered, Error> {
        Ok(Answered::Absent)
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

    /// Whether a run is judged in full though it has no answer, as by a checker alone.
    fn needs_no_answer(&self) -> bool {
        false
    }

    /// Runs the program. A problem that takes part in the run may reject it there and then.
    fn run(
        &self,
        program: &Program,
        mode: Mode,
        job: &Job,
        stop: &Stop,
    ) -> Result<(Run, Option<Rejection>), Error> {
        Ok((program.run(mode, job, stop)?, None))
    }

    /// Judges a run that ended well. `None` is a pass.
    fn compare(
        &self,
        case: &Self::Case,
        answer: Option<&Output>,
        run: &Run,
        stop: &Stop,
    ) -> Result<Option<Rejection>, Error>;

    /// Whether the reference came by its answer soundly. One that did not blames no program.
    fn is_answer_sound(&self, _case: &Self::Case, _stop: &Stop) -> Result<bool, Error> {
        Ok(true)
    }

    /// Makes sure that the reference always gives the answer on which a finding rests.
    fn confirm_answer(&self, _: &Self::Case, _: &Output, _: &Stop) -> Result<(), Error> {
        Ok(())
    }

    /// For a case that the statement is silent about, the nearest one that it covers.
    fn specified(&self, _case: &Self::Case) -> Option<Self::Case> {
        None
    }
}

/// How a failure is made small, and put into words.
pub(crate) trait Explaining: Judging {
    /// What was learnt of the cause of a failure.
    type Diagnosis: Default;

    /// Tells wrong answers apart by the way in which they err, so that a few different ones are shown.
    fn direction(&self, _trial: &Trial<Self>) -> u8 {
        0
    }

    /// Looks for the cause of a failure, before it is shrunk. It may run the program.
    fn diagnose(&self, _: &Tester<Self>, _found: &Trial<Self>) -> Result<Self::Diagnosis, Error> {
        Ok(Self::Diagnosis::default())
    }

    /// The cases to try in place of a failing one, or `None` if nothing says which are legal.
    fn smaller<'a>(
        &'a self,
        found: &Trial<Self>,
        source: &Self::Source,
        diagnosis: &'a Self::Diagnosis,
    ) -> Option<Box<dyn Steps<Self> + 'a>>;

    /// Adds the problem's own words to the report of the last trial.
    fn explain(&self, trial: &Trial<Self>, diagnosis: &Self::Diagnosis, into: &mut ProgramFailure);

    /// Puts names to the ranges of the cases that were compared, and of those that only ran.
    fn reach(&self, _compared: &Ranges, _only_run: &Ranges) -> Vec<NameReach> {
        Vec::new()
    }
}

/// A right answer, and the processor time that the reference took over it.
#[derive(Clone)]
pub(crate) struct Answer {
    pub output: Output,
    pub time: Duration,
}

/// What the reference made of a case.
#[derive(Clone)]
pub(crate) enum Answered {
    Answer(Answer),
    /// It ran out of time, memory or stack.
    TooLarge,
    /// It crashed, as the message says.
    Crashed(String),
    /// There is no reference to ask.
    Absent,
}

impl Answered {
    pub fn answer(self) -> Option<Answer> {
        match self {
            Self::Answer(answer) => Some(answer),
            Self::TooLarge | Self::Crashed(_) | Self::Absent => None,
        }
    }
}

/// For each of a problem's names, the least and the greatest value that it has had.
pub(crate) type Ranges = Vec<Option<(i128, i128)>>;

/// How large a case is.
#[derive(Clone)]
pub(crate) struct Measure {
    /// For people: `4x5`, `120 bytes`.
    pub size: String,
    /// One of a few classes, under which the report counts it.
    pub size_class: String,
    /// Orders cases by size.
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
        let deed = if self.generated.is_some() { "printed an illegal input" } else { "is illegal" };
        Error::Broken(format!("{} {deed}: {why}{}", self.words, quote(input)))
    }
}

/// Says on which case a part of the problem broke down. If the case is illegal, that is the cause.
pub(crate) fn blame<P: Cases>(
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
        _ => {
            Error::Broken(format!("{message}\nThat was on {}.{}", provenance.words, quote(&input)))
        }
    }
}

/// Refuses a case that should have been legal, and is not.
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
