//! Where a folder's right answers come from, and how a run is judged by them.

use std::time::Duration;

use super::{case::Case, problem::FolderProblem, reference_check::check_reference};
use crate::{
    Error,
    program::Program,
    run::{Ending, Job, Mode, Output, Run, Stop},
    search::{Judging, ReferenceResult, Rejection, quote_input},
};

const CHECKED_ALONE: &str = "There is no reference, so the checker's ANSWER file was empty. If the \
                             checker needs it, add a brute force as brute.EXT.";

impl Judging for FolderProblem {
    fn known_answer(&self, case: &Case) -> Option<ReferenceResult> {
        let absent = self.reference.is_none().then_some(ReferenceResult::Absent);
        self.answers.get(case.text()).or(absent)
    }

    fn check_reference(&self) -> Result<(), Error> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let tried = self.reference_check.get_or_init(|| {
            check_reference(self, reference, &self.interrupt).map_err(|it| it.to_string())
        });
        match tried {
            Ok(_) => Ok(()),
            Err(_) if (self.interrupt)() => Err(Error::Interrupted),
            Err(fault) => Err(Error::Broken(fault.clone())),
        }
    }

    fn ask_reference(
        &self,
        case: &Case,
        slice: Option<Duration>,
        stop: &Stop,
    ) -> Result<ReferenceResult, Error> {
        let Some(reference) = &self.reference else { return Ok(ReferenceResult::Absent) };
        self.check_reference()?;
        reference.answer(case.text(), slice, stop)
    }

    fn needs_no_answer(&self) -> bool {
        self.interactor.is_some() || self.reference.is_none() && self.outputs.has_checker()
    }

    /// After an interactive run, `collected` is the transcript. If the interactor wrote a result
    /// for the checker, that replaces the program's output.
    fn run(
        &self,
        program: &Program,
        mode: Mode,
        job: &Job,
        stop: &Stop,
    ) -> Result<(Run, Option<Rejection>), Error> {
        let Some(interactor) = &self.interactor else {
            return Ok((program.run(mode, job, stop)?, None));
        };
        let talk = interactor.talk(program, mode, job, stop)?;
        let mut run = Run { collected: Some(talk.transcript.into()), ..talk.run };
        if talk.rejection.is_none() && run.ending == Ending::Exit(0) {
            if self.outputs.has_checker() && !talk.result.trim_ascii().is_empty() {
                run.output = talk.result.into();
            } else {
                interactor.self_test(job.input, stop)?;
            }
        }
        Ok((run, talk.rejection))
    }

    fn compare(
        &self,
        case: &Case,
        answer: Option<&Output>,
        run: &Run,
        stop: &Stop,
    ) -> Result<Option<Rejection>, Error> {
        if answer.is_none() && !self.needs_no_answer() {
            return Ok(None);
        }
        let mut rejection =
            self.outputs.rejection(case.text(), &run.output, answer.map(|it| &it[..]), stop)?;
        if let Some(rejection) = &mut rejection
            && answer.is_none()
            && self.interactor.is_none()
        {
            rejection.hint = Some(CHECKED_ALONE.into());
        }
        Ok(rejection)
    }

    fn is_answer_sound(&self, case: &Case, stop: &Stop) -> Result<bool, Error> {
        match &self.reference {
            Some(reference) if self.answers.stored(case.text()).is_none() => {
                reference.is_sound_on(case.text(), stop)
            }
            _ => Ok(true),
        }
    }

    fn confirm_answer(&self, case: &Case, answer: &Output, stop: &Stop) -> Result<(), Error> {
        let input = case.text();
        let reference = self.reference.as_ref().filter(|_| self.answers.stored(input).is_none());
        let Some(reference) = reference else { return Ok(()) };
        reference.repeat(input, stop, |again| {
            let Some(other) = self.outputs.rejection(input, again, Some(answer), stop)? else {
                return Ok(());
            };
            Err(Error::Broken(format!(
                "the reference {} gave two answers to one input ({}){}",
                reference.path().display(),
                other.reason(),
                quote_input(input)
            )))
        })
    }
}
