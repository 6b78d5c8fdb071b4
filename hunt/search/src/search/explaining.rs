//! What the search needs to know of a problem once it has a failure: how to shrink and explain it.

use gridproof_engine::report::{NameReach, ProgramFailure};

use super::{Cases, Judging, Ranges, Tester, Trial};
use crate::Error;

/// How a failure is made small, and put into words.
pub(crate) trait Explaining: Judging {
    /// What was learnt of the cause of a failure.
    type Diagnosis: Default;

    /// A number for the way in which a wrong answer errs, such as too large or too small. With
    /// `--keep-going`, failures of different classes are shown first.
    fn error_class(&self, _trial: &Trial<Self>) -> Option<u8> {
        None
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
    ) -> Option<Box<dyn ShrinkSteps<Self> + 'a>>;

    /// Adds the problem's hints to the report of a failure. `trial` is the shrunk one.
    fn explain(&self, trial: &Trial<Self>, diagnosis: &Self::Diagnosis, into: &mut ProgramFailure);

    /// The report's rows on the values that each of the problem's variables took, in the cases
    /// whose answers were compared and in those that only ran.
    fn reach(&self, _compared: &Ranges, _only_run: &Ranges) -> Vec<NameReach> {
        Vec::new()
    }
}

/// The cases to try in place of a failing one.
pub(crate) trait ShrinkSteps<P: Cases> {
    /// The simpler cases to try in place of `best`, the smallest failure so far, with the largest
    /// reductions first. It is called again as soon as one of them fails too.
    fn simpler_than<'s>(
        &'s mut self,
        best: &'s P::Case,
    ) -> Box<dyn Iterator<Item = P::Source> + 's>;

    /// Whether the steps include every single edit. Only then is a case locally minimal once all of
    /// them pass.
    fn is_thorough(&self) -> bool {
        true
    }
}
