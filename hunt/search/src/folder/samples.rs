//! Holds the reference to the answers that the folder has on file, before it judges anything.

use std::ops::ControlFlow::Continue;

use super::{
    backoff::Backoff, inputs::FixedInput, parts::Answered, problem::FolderProblem, source::Source,
};
use crate::{
    Error,
    run::Stop,
    search::{Problem, blame, pool, quote},
};

/// From now on the stored answers judge their inputs. Gives a note if the reference was too slow
/// for some of them.
pub(super) fn check_reference(
    problem: &FolderProblem,
    interrupt: &Stop,
) -> Result<Option<String>, Error> {
    let mut answered = problem.inputs.fixed();
    answered.retain(|&input| problem.inputs.fixed_answer(input).is_some());
    let (count, backoff, mut unchecked) = (answered.len(), Backoff::default(), 0);
    let work = |input, stop: &Stop| check_one(problem, input, &backoff, stop);
    pool::in_order(problem.jobs, interrupt, answered.into_iter(), work, |is_checked: bool| {
        unchecked += usize::from(!is_checked);
        Continue(())
    })?;
    if interrupt() {
        return Err(Error::Interrupted);
    }
    Ok((unchecked > 0).then(|| {
        format!(
            "the reference could not finish {unchecked} of the {count} cases with a stored answer, \
             so it was not checked against those. Their answers judge all the same."
        )
    }))
}

/// Says whether the reference finished.
fn check_one(
    problem: &FolderProblem,
    input: FixedInput,
    backoff: &Backoff,
    stop: &Stop,
) -> Result<bool, Error> {
    let (source, text) = (Source::Fixed(input), problem.fixed_text(input, stop)?.into());
    let blamed = |error| blame(problem, &source, &text, error, stop);
    let file = problem.inputs.fixed_answer(input).expect("the others were left out");
    let stored = problem.answers.store(&text, file)?;
    let answered = problem.reference.answer(&text, backoff.slice(), stop).map_err(blamed)?;
    let Answered::Output(answer) = answered else {
        backoff.note_over_limit();
        return Ok(false);
    };
    match problem.compare(&text, &stored, answer.path(), stop).map_err(blamed)? {
        None => Ok(true),
        Some(rejection) => Err(Error::Broken(format!(
            "the reference {} disagrees with the sample's answer {}: {}{}",
            problem.reference.build()?.display(),
            file.display(),
            rejection.reason(),
            quote(&text)
        ))),
    }
}
