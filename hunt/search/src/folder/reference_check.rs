//! Checks the reference against the answers that the folder has on file, before it judges anything.

use std::time::Duration;

use super::{case::InputSource, layout::read_case, parts::Reference, problem::FolderProblem};
use crate::{
    Error,
    run::Stop,
    search::{Cases, ReferenceResult, add_case_to_error, quote_input},
};

/// The reference's time for each stored case in a hunt. A brute force that needs more must not
/// hold up the search.
const SLICE: Duration = Duration::from_secs(1);

/// Checks the cases from the smallest up. It stops at the first that is too large for the
/// reference, and then returns a note that says so.
pub(super) fn check_reference(
    problem: &FolderProblem,
    reference: &Reference,
    stop: &Stop,
) -> Result<Option<String>, Error> {
    let mut cases = Vec::new();
    for input in problem.inputs.fixed() {
        let source = InputSource::Fixed(input);
        if let Some(file) = problem.inputs.fixed_answer(input)
            && let Some(case) = problem.make(&source, stop)?
        {
            cases.push((source, case, file));
        }
    }
    cases.sort_by_key(|(_, case, _)| case.text().len());

    let slice = if problem.is_setters_check { None } else { Some(SLICE) };
    for (checked, (source, case, file)) in cases.iter().enumerate() {
        let with_case = |error| add_case_to_error(problem, source, case, error, stop);
        let input = case.text();
        let answer = match reference.answer(input, slice, stop).map_err(with_case)? {
            ReferenceResult::Answer(answer) => answer.output,
            ReferenceResult::Crashed(message) => return Err(with_case(Error::Broken(message))),
            ReferenceResult::TooLarge | ReferenceResult::Absent => {
                return Ok(Some(format!(
                    "the reference was checked against only {checked} of the {} cases with a stored \
                     answer, as the next was too large for it. Their answers judge all the same.",
                    cases.len()
                )));
            }
        };
        // Two files may hold one input, and each answer must be right.
        let stored = read_case(file)?;
        let rejection = problem.outputs.rejection(input, &answer, Some(stored.as_bytes()), stop);
        if let Some(rejection) = rejection.map_err(with_case)? {
            let hint = rejection.hint.as_ref().map(|hint| format!("\n{hint}")).unwrap_or_default();
            return Err(Error::Broken(format!(
                "the reference {} disagrees with the sample's answer {}: {}{hint}{}",
                reference.path().display(),
                file.display(),
                rejection.reason(),
                quote_input(input)
            )));
        }
    }
    Ok(None)
}
