//! A folder as the search sees it.

use std::{borrow::Cow, sync::OnceLock, time::Duration};

use super::{
    Folder,
    answers::Answers,
    case::{Case, FixedInput, InputSource},
    inputs::{InputMaker, Inputs},
    layout::read_case,
    outputs::Outputs,
    parts::{Interactor, Reference, Setup, build_all},
    samples,
};
use crate::{
    Error,
    program::Program,
    run::{Ending, Job, Mode, Output, Run, Stop},
    search::{Cases, Judging, Measure, Provenance, ReferenceResult, Rejection, Scale, quote_input},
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
    reference_check: OnceLock<Result<Option<String>, String>>,
    interrupt: Stop,
}

impl FolderProblem {
    /// Builds no program yet. The spec's cases favour the numbers and the words in `sources`, the
    /// programs' texts.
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

    /// What there is to say of the reference, once it has been used.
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

impl Judging for FolderProblem {
    fn known_answer(&self, case: &Case) -> Option<ReferenceResult> {
        let absent = self.reference.is_none().then_some(ReferenceResult::Absent);
        self.answers.get(case.text()).or(absent)
    }

    fn check_reference(&self) -> Result<(), Error> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let tried = self.reference_check.get_or_init(|| {
            samples::check_reference(self, reference, &self.interrupt).map_err(|it| it.to_string())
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
        self.outputs.rejection(case.text(), &run.output, answer.map(|it| &it[..]), stop)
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
