//! How a failure on a puzzle's board is shrunk and explained.

use gridproof_engine::report::ProgramFailure;

use super::{
    diagnose::{self, Diagnosis},
    pattern::Miss,
    problem::{BoardProblem, BoardSource, answer_of},
    shrink::BoardSteps,
};
use crate::{
    Error,
    search::{Explaining, ShrinkSteps, Tester, Trial},
};

impl Explaining for BoardProblem {
    type Diagnosis = Diagnosis;

    fn error_class(&self, trial: &Trial<Self>) -> Option<u8> {
        let right = trial.answer.as_ref()?.output.excerpt().parse().ok()?;
        Miss::of(right, answer_of(trial)?).map(|miss| miss as u8)
    }

    fn diagnose(&self, tester: &Tester<Self>, found: &Trial<Self>) -> Result<Diagnosis, Error> {
        diagnose::diagnose(tester, found)
    }

    fn smaller<'a>(
        &'a self,
        _: &Trial<Self>,
        _: &BoardSource,
        diagnosis: &'a Diagnosis,
    ) -> Option<Box<dyn ShrinkSteps<Self> + 'a>> {
        let alike = diagnosis.named.as_ref().map(|named| &named.fault);
        Some(Box::new(BoardSteps::new(&self.puzzle, alike)))
    }

    fn explain(&self, trial: &Trial<Self>, diagnosis: &Diagnosis, into: &mut ProgramFailure) {
        let Some(got) = answer_of(trial) else { return };
        match &diagnosis.named {
            Some(named) if named.fault.solve(&trial.case) == got => {
                into.mistake = Some(named.fault.name().into());
                into.hints.push(format!(
                    "Likely mistake: it answers like {}.\n\
                     It matches `{}` on all {} test boards, {} of them answered wrongly.",
                    named.fault.about(),
                    named.fault.name(),
                    named.boards,
                    named.wrong
                ));
            }
            _ => into.hints.extend(diagnosis.pattern.clone()),
        }
    }
}
