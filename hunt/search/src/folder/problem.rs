//! A folder as the search sees it.

use std::{borrow::Cow, sync::OnceLock, time::Duration};

use gridproof_engine::report::{NameReach, ProgramFailure};

use super::{
    Folder,
    answers::Answers,
    case::{Case, FixedInput, Source},
    inputs::{Inputs, Maker},
    layout::read_case,
    outputs::Outputs,
    parts::{Interactor, Reference, Setup, build_all},
    samples, shrink,
};
use crate::{
    Error,
    program::Program,
    run::{Ending, Job, Mode, Output, Run, Stop},
    search::{
        Answered, Cases, Explaining, Judging, Measure, Provenance, Ranges, Rejection, Scale, Steps,
        Trial, quote,
    },
};

const NO_EDITS: &str = "With no validator, nothing says which edits of this input are legal, so none \
                        was tried.\nA spec (--spec FILE) or a validator (--validator FILE) would \
                        make it smaller.";
const NO_ANSWERS: &str = "With no reference, nothing knows the answer to a smaller input.\n\
                          A brute force, brute.EXT, would make it smaller.";

/// A folder's parts, ready to judge a program.
pub(crate) struct FolderProblem {
    pub(super) inputs: Inputs,
    pub(super) reference: Option<Reference>,
    /// It stands in for the reference.
    interactor: Option<Interactor>,
    pub(super) outputs: Outputs,
    pub(super) answers: Answers,
    pub(super) seed: u64,
    /// In `check`, a fixed case must be legal just as it is saved, and the reference has all of its
    /// time for one.
    pub(super) is_setters_check: bool,
    /// A note from holding the reference to the stored answers, or why it is broken.
    tried_reference: OnceLock<Result<Option<String>, String>>,
    interrupt: Stop,
}

impl FolderProblem {
    /// Builds nothing yet. The spec's cases favour `constants`.
    pub fn new(
        folder: &Folder,
        setup: &Setup,
        seed: u64,
        constants: &[i128],
    ) -> Result<Self, Error> {
        Ok(Self {
            inputs: Inputs::new(folder, setup, constants)?,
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
            tried_reference: OnceLock::new(),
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
        let samples = self.tried_reference.get().and_then(|tried| tried.clone().ok()?);
        samples.into_iter().chain(self.reference.as_ref().and_then(Reference::unsoundness_note))
    }

    /// Makes the case. From now on its stored answer judges it, wherever it comes from.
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
    type Source = Source;
    type Case = Case;

    const MOST_ANSWERS: usize = 100;

    fn make(&self, source: &Source, stop: &Stop) -> Result<Option<Case>, Error> {
        let inputs = &self.inputs;
        Ok(match source {
            Source::Given(text) => Some(inputs.case_of_pasted(text.to_string(), stop)?),
            Source::Cached(text) => Some(inputs.case_of_text(text.to_string())),
            Source::Fixed(input) => Some(self.fixed_case(*input, stop)?),
            Source::Generated(index) => self.generated_case(*index, stop)?,
            // An input with no neighbour stands for itself, and so is a repeat.
            Source::Edited { base, index } => {
                inputs.case_of_spec(base.edit(self.seed, *index).unwrap_or(base.clone()), stop)?
            }
            Source::Simpler(parsed) => inputs.case_of_spec(parsed.clone(), stop)?,
            Source::BlindEdit(text) => {
                inputs.validator_accepts(text, stop)?.then(|| Case::Text(text.clone()))
            }
            Source::Shorter { index, bytes } => {
                self.generated_case(*index, stop)?.filter(|case| case.text().len() < *bytes)
            }
        })
    }

    fn late_scale(&self, source: &Source, case: &Case) -> Option<Scale> {
        let is_printed = match source {
            Source::Generated(index) => {
                matches!(self.inputs.maker(self.seed, *index), Maker::Generator(..))
            }
            source => matches!(source, Source::Fixed(FixedInput::Singlegen(_))),
        };
        is_printed.then(|| Scale::Bytes(case.text().len() as u64))
    }

    fn provenance(&self, source: &Source) -> Provenance {
        let words = match source {
            Source::Given(_) => "the given input",
            Source::Cached(_) => "an input that broke it before",
            Source::Fixed(input) => self.inputs.fixed_name(*input),
            Source::Generated(index) | Source::Shorter { index, .. } => {
                return self.inputs.provenance(self.seed, *index);
            }
            Source::Edited { index, .. } => {
                let words = "an edit of an earlier input".into();
                return Provenance { words, generated: Some(("edit".into(), *index)) };
            }
            Source::Simpler(_) | Source::BlindEdit(_) => "a step of shrinking",
        };
        Provenance { words: words.into(), generated: None }
    }

    fn text<'a>(&self, case: &'a Case) -> Cow<'a, str> {
        case.text().into()
    }

    /// The first of its ranges is its length, and the others are those of the spec's names.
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
    fn known_answer(&self, case: &Case) -> Option<Answered> {
        let absent = self.reference.is_none().then_some(Answered::Absent);
        self.answers.get(case.text()).or(absent)
    }

    fn try_reference(&self) -> Result<(), Error> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let tried = self.tried_reference.get_or_init(|| {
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
    ) -> Result<Answered, Error> {
        let Some(reference) = &self.reference else { return Ok(Answered::Absent) };
        self.try_reference()?;
        reference.answer(case.text(), slice, stop)
    }

    fn needs_no_answer(&self) -> bool {
        self.interactor.is_some() || self.reference.is_none() && self.outputs.has_checker()
    }

    /// The output of an interactive run is what the interactor left for the checker, and the
    /// dialogue stands as its collected file.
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
                interactor.try_on(job.input, stop)?;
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
                quote(input)
            )))
        })
    }
}

impl Explaining for FolderProblem {
    type Diagnosis = ();

    fn smaller<'a>(
        &'a self,
        found: &Trial<Self>,
        source: &Source,
        (): &(),
    ) -> Option<Box<dyn Steps<Self> + 'a>> {
        let can_judge =
            self.needs_no_answer() || self.reference.is_some() && self.try_reference().is_ok();
        if found.rests_on_answer() && !can_judge {
            return None;
        }
        Some(shrink::steps(&self.inputs, &found.case, source))
    }

    fn explain(&self, trial: &Trial<Self>, (): &(), into: &mut ProgramFailure) {
        if let Some(dialogue) = trial.run.collected.as_ref().filter(|_| self.interactor.is_some()) {
            into.dialogue = Some(String::from_utf8_lossy(dialogue).into());
        }
        if trial.rests_on_answer() && self.reference.is_none() && !self.needs_no_answer() {
            into.hints.push(NO_ANSWERS.into());
        } else if trial.case.parsed().is_none()
            && !self.inputs.has_validator()
            && !trial.case.text().is_empty()
        {
            into.hints.push(NO_EDITS.into());
        }
        if let Some(spec) = &self.inputs.spec
            && self.answers.stored(trial.case.text()).is_none()
            && let todos @ [_, ..] = &spec.todos()[..]
        {
            into.hints.push(format!(
                "This input may break what {} still has as a TODO:\n    {}",
                spec.name,
                todos.join("\n    ")
            ));
        }
    }

    fn reach(&self, compared: &Ranges, only_run: &Ranges) -> Vec<NameReach> {
        let row = |at: usize, name: &str, allowed: Option<_>, show: &dyn Fn(i128) -> String| {
            let shown = |range: Option<(i128, i128)>| range.map(|(a, b)| [show(a), show(b)]);
            NameReach {
                name: name.into(),
                allowed: shown(allowed),
                compared: shown(compared.get(at).copied().flatten()),
                only_run: shown(only_run.get(at).copied().flatten()),
            }
        };
        let Some(spec) = &self.inputs.spec else {
            return vec![row(0, "bytes", None, &|bytes| bytes.to_string())];
        };
        let names = (1..).zip(spec.generator.names());
        names
            .map(|(at, it)| row(at, &it.name, Some((it.least, it.most)), &|n| it.show(n)))
            .collect()
    }
}
