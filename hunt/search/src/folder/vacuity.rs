//! Runs whose pass would say less than it seems to: an error if it says nothing, or else a note.

use gridproof_engine::report::PuzzleReport;

use super::problem::FolderProblem;
use crate::Error;

pub(super) const NO_GENERATOR: &str = "it has no generator and no spec, so only the fixed cases \
    ran. Add generator.EXT or input.spec, or else --gen FILE or --spec FILE";

pub(super) const OWN_REFERENCE: &str =
    "the program is the reference itself, so a wrong answer cannot show";

/// Refuses a run in which the reference answered no input.
pub(super) fn require_an_answer(part: &PuzzleReport) -> Result<(), Error> {
    if !part.answers.is_empty() || !part.stored.answers.is_empty() {
        return Ok(());
    }
    Err(Error::Broken(match part.cases + part.stored.cases {
        0 => "nothing was compared: no case ran".into(),
        ran => format!(
            "nothing was compared: the reference exceeded its limits on every input, {ran} in all. \
             Give it smaller inputs, or use a faster reference"
        ),
    }))
}

/// Refuses a run in which every answer was empty, as when the programs write to a file. Stored
/// answers show that the problem means it.
pub(super) fn require_an_output(problem: &FolderProblem, part: &PuzzleReport) -> Result<(), Error> {
    let inputs = &problem.inputs;
    let mut answers = part.answers.keys().chain(part.stored.answers.keys());
    if answers.any(|answer| !answer.is_empty())
        || inputs.fixed().into_iter().any(|input| inputs.fixed_answer(input).is_some())
    {
        return Ok(());
    }
    Err(Error::Broken(format!(
        "nothing was compared: the reference {} printed nothing on any input. Answers must go to \
         standard output, and not to a file",
        problem.reference.build()?.display()
    )))
}
