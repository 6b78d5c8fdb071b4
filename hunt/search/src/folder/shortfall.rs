//! Detects a run that passed because it tested too little. Comparing nothing is an error, and
//! comparing little gets a note.

use gridproof_engine::report::PuzzleReport;

use super::{Folder, parts::Generator, problem::FolderProblem};
use crate::{Error, run::Stop, search::Judging};

/// With fewer generated inputs compared than this, a pass means little.
const FEW: u64 = 20;
/// A generator that prints one input for so many seeds is taken to ignore them.
const SEEDS_TO_VARY: u64 = 12;

pub(super) const OWN_REFERENCE: &str =
    "the program is the reference itself, so a wrong answer cannot show";

/// What became of a run's generated inputs.
#[derive(Clone, Copy)]
pub(super) struct Coverage {
    /// How many were asked for, unless time alone ended the run.
    pub wanted: Option<u64>,
    pub ran: u64,
    pub compared: u64,
    /// How many were dropped as illegal or unwanted.
    pub left_out: u64,
    /// Whether the generators stopped making new inputs.
    pub has_run_out: bool,
}

impl Coverage {
    /// Whether too few inputs were compared for a pass to mean much. A few are enough if few were
    /// asked for, or if the generators follow their seeds and can make no others.
    pub fn compared_too_few(self, follows_seeds: bool) -> bool {
        let has_compared_all = self.has_run_out && self.compared == self.ran && follows_seeds;
        self.compared < self.wanted.map_or(FEW, |wanted| FEW.min(wanted.div_ceil(2)))
            && !has_compared_all
    }
}

/// A note on what cannot be tested for lack of a file, which names the file to add.
pub(super) fn untested(problem: &FolderProblem, folder: &Folder) -> Option<String> {
    let words = if !problem.inputs.has_generator() && !folder.output_only {
        "only the fixed cases ran. To try other inputs, add input.spec or generator.EXT"
    } else if problem.reference.is_none() && !problem.needs_no_answer() && !folder.output_only {
        "no answer to a generated input was checked. To compare them, add a brute force as brute.EXT"
    } else {
        return None;
    };
    Some(words.into())
}

/// Returns an error if nothing was compared, through a fault of the problem's spec, validator or
/// reference.
pub(super) fn require_comparisons(
    problem: &FolderProblem,
    part: &PuzzleReport,
    coverage: Coverage,
) -> Result<(), Error> {
    if let (Some(spec), Some(refusal)) = (&problem.inputs.spec, problem.inputs.first_refusal.get())
        && coverage.ran == 0
        && coverage.has_run_out
    {
        return Err(Error::Broken(format!(
            "none of the first {} inputs from {} passes the validator, so the two describe \
             different inputs. Of the first it says: {refusal}",
            coverage.left_out, spec.name,
        )));
    }
    let Some(reference) = &problem.reference else { return Ok(()) };
    let reference = reference.path().display();
    let mut answers = part.answers.keys().chain(part.stored.answers.keys()).peekable();
    if coverage.ran > 0 && coverage.compared == 0 || answers.peek().is_none() && coverage.ran == 0 {
        let kind = if coverage.ran > 0 { "generated " } else { "" };
        let count = if coverage.ran > 0 { coverage.ran } else { part.stored.cases };
        if count == 0 {
            return Err(Error::Broken("nothing was compared: no case ran".into()));
        }
        return Err(Error::Broken(format!(
            "nothing was compared: every {kind}input, {count} in all, was too large for the \
             reference {reference}. Give it smaller inputs, or use a faster reference"
        )));
    }
    // Empty answers are suspicious, unless the folder has stored answers that the reference has
    // matched.
    if answers.all(|answer| answer.is_empty()) && !problem.answers.has_stored() {
        return Err(Error::Broken(format!(
            "nothing was compared: the reference {reference} printed nothing on any input. \
             Answers must go to standard output, and not to a file"
        )));
    }
    Ok(())
}

/// A note on each generator that ignores its seed.
pub(super) fn seed_notes(
    problem: &FolderProblem,
    coverage: Coverage,
    stop: &Stop,
) -> Result<Vec<String>, Error> {
    let mut notes = Vec::new();
    if coverage.ran == 0 {
        return Ok(notes);
    }
    for generator in &problem.inputs.generators {
        let print = |round| generator.generate(Some(Generator::seed(problem.seed, round)), stop);
        let first = print(0)?;
        let mut fault = Some(format!("it printed one input for {SEEDS_TO_VARY} seeds"));
        for round in 1..SEEDS_TO_VARY {
            if print(round)? != first {
                fault = None;
                break;
            }
        }
        if print(0)? != first {
            fault = Some("it printed two inputs for one seed, so a run cannot be repeated".into());
        }
        if let Some(fault) = fault {
            notes.push(format!(
                "{} ignores its seed: {fault}. Seed its random numbers with its last argument.",
                generator.name()
            ));
        }
    }
    Ok(notes)
}
