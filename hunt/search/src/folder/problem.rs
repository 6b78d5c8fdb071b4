//! A folder as a problem for the search: its parts, and how its cases are made.

use std::{borrow::Cow, sync::OnceLock};

use super::{
    Folder,
    answers::Answers,
    case::{Case, FixedInput, InputSource},
    inputs::{InputMaker, Inputs},
    layout::read_case,
    outputs::Outputs,
    parts::{Interactor, Reference, Setup, build_all},
};
use crate::{
    Error,
    run::Stop,
    search::{Cases, Measure, Provenance, Scale},
};

/// A folder's parts, ready to judge a program.
pub(crate) struct FolderProblem {
    pub(super) inputs: Inputs,
    pub(super) reference: Option<Reference>,
    /// An interactive problem has this in place of a reference.
    pub(super) interactor: Option<Interactor>,
    pub(super) outputs: Outputs,
    pub(super) answers: Answers,
    pub(super) seed: u64,
    /// Set by `check`. A fixed input must then be legal exactly as it is saved, and the reference
    /// gets its whole time limit when it is checked against a stored answer.
    pub(super) is_setters_check: bool,
    /// The result of checking the reference against the stored answers: perhaps a note, or why it
    /// is broken.
    pub(super) reference_check: OnceLock<Result<Option<String>, String>>,
    pub(super) interrupt: Stop,
}

impl FolderProblem {
    /// Builds no program yet. `sources` are the programs' texts, whose numbers and words the spec's
    /// cases favour.
    pub fn new(
        folder: &Folder,
        setup: &Setup,
        seed: u64,
        sources: &[String],
    ) -> Result<Self, Error> {
        Ok(Self {
            inputs: Inputs::new(folder, setup, sources)?,
            outputs: match setup.interface {
                Some(_) => Outputs::of_values(folder, setup),
                None => Outputs::new(folder, setup),
            },
            reference: Reference::among(&folder.references, setup)
                .filter(|_| folder.interactor.is_none()),
            interactor: folder.interactor.as_ref().map(|path| Interactor::new(path, setup)),
            answers: Answers::default(),
            seed,
            is_setters_check: false,
            reference_check: OnceLock::new(),
            interrupt: setup.interrupt.clone(),
        })
    }

    /// Builds the reference and, if they are wanted, the generators. Reads the stored answers.
    pub(super) fn prepare(&self, with_generators: bool) -> Result<(), Error> {
        let generators = if with_generators { self.inputs.programs() } else { Vec::new() };
        build_all(self.reference.as_ref(), &generators)?;
        self.interactor.iter().try_for_each(Interactor::build)?;
        for input in self.inputs.fixed() {
            if matches!(input, FixedInput::File(_)) && self.inputs.fixed_answer(input).is_some() {
                self.fixed_case(input, &self.interrupt)?;
            }
        }
        Ok(())
    }

    /// Notes for the user on stored answers that the reference was too slow for, and on its
    /// undefined behaviour. They are complete once the search is over.
    pub(super) fn reference_notes(&self) -> impl Iterator<Item = String> {
        let samples = self.reference_check.get().and_then(|tried| tried.clone().ok()?);
        samples.into_iter().chain(self.reference.as_ref().and_then(Reference::unsoundness_note))
    }

    /// Makes a fixed case, and records its stored answer, which then judges the same input from any
    /// source.
    fn fixed_case(&self, input: FixedInput, stop: &Stop) -> Result<Case, Error> {
        let text = self.inputs.fixed_text(input, stop)?;
        let case = match input {
            FixedInput::File(_) if !self.is_setters_check => {
                self.inputs.case_of_pasted(text, stop)?
            }
            _ => self.inputs.case_of_text(text),
        };
        if let Some(file) = self.inputs.fixed_answer(input) {
            self.answers.store(case.text(), read_case(file)?);
        }
        Ok(case)
    }

    fn generated_case(&self, index: u64, stop: &Stop) -> Result<Option<Case>, Error> {
        let Some(case) = self.inputs.generated(self.seed, index, stop)? else { return Ok(None) };
        match self.inputs.spec_refusal(&case) {
            Some(why) => Err(self.inputs.provenance(self.seed, index).illegal(case.text(), &why)),
            None => Ok(Some(case)),
        }
    }
}

impl Cases for FolderProblem {
    type Source = InputSource;
    type Case = Case;

    const MOST_ANSWERS: usize = 100;

    fn make(&self, source: &InputSource, stop: &Stop) -> Result<Option<Case>, Error> {
        let inputs = &self.inputs;
        Ok(match source {
            InputSource::Given(text) => Some(inputs.case_of_pasted(text.to_string(), stop)?),
            InputSource::Cached(text) => Some(inputs.case_of_text(text.to_string())),
            InputSource::Fixed(input) => Some(self.fixed_case(*input, stop)?),
            InputSource::Generated(index) => self.generated_case(*index, stop)?,
            // If the input has no legal edit, it comes again unchanged, and is dropped as a repeat.
            InputSource::Edited { base, index } => {
                inputs.case_of_spec(base.edit(self.seed, *index).unwrap_or(base.clone()), stop)?
            }
            InputSource::Simpler(parsed) => inputs.case_of_spec(parsed.clone(), stop)?,
            InputSource::BlindEdit(text) => {
                inputs.validator_accepts(text, stop)?.then(|| Case::Text(text.clone()))
            }
            InputSource::Shorter { index, bytes } => {
                self.generated_case(*index, stop)?.filter(|case| case.text().len() < *bytes)
            }
        })
    }

    fn scale_once_made(&self, source: &InputSource, case: &Case) -> Option<Scale> {
        let is_printed = match source {
            InputSource::Edited { .. } => {
                return Some(self.inputs.spec.as_ref()?.scale_of(case.parsed()?));
            }
            InputSource::Generated(index) => {
                matches!(self.inputs.maker(self.seed, *index), InputMaker::Generator(..))
            }
            source => matches!(source, InputSource::Fixed(FixedInput::Singlegen(_))),
        };
        is_printed.then(|| Scale::Bytes(case.text().len() as u64))
    }

    fn provenance(&self, source: &InputSource) -> Provenance {
        let words = match source {
            InputSource::Given(_) => "the given input",
            InputSource::Cached(_) => "an input that broke it before",
            InputSource::Fixed(input) => self.inputs.fixed_name(*input),
            InputSource::Generated(index) | InputSource::Shorter { index, .. } => {
                return self.inputs.provenance(self.seed, *index);
            }
            InputSource::Edited { index, .. } => {
                let words = "an edit of an earlier input".into();
                return Provenance { words, generated: Some(("edit".into(), *index)) };
            }
            InputSource::Simpler(_) | InputSource::BlindEdit(_) => "a step of shrinking",
        };
        Provenance { words: words.into(), generated: None }
    }

    fn text<'a>(&self, case: &'a Case) -> Cow<'a, str> {
        case.text().into()
    }

    /// The first range is the input's length, and the others are those of the spec's variables.
    fn measure(&self, case: &Case) -> Measure {
        let bytes = case.text().len();
        let mut ranges = vec![Some((bytes as i128, bytes as i128))];
        ranges.extend(case.parsed().into_iter().flat_map(|parsed| parsed.ranges()));
        Measure {
            size: if bytes == 1 { "1 byte".into() } else { format!("{bytes} bytes") },
            size_class: format!("under {} bytes", 10_usize.pow(bytes.max(1).ilog10() + 1)),
            weight: bytes,
            ranges,
        }
    }

    fn why_illegal(&self, case: &Case, stop: &Stop) -> Result<Option<String>, Error> {
        self.inputs.why_illegal(case, stop)
    }
}
