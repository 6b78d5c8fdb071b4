//! A folder as the search sees it.

use std::{borrow::Cow, path::Path, sync::Arc, time::Duration};

use gridproof_engine::report::ProgramFailure;

use super::{
    Folder,
    answers::{Answers, Known},
    inputs::{FixedInput, Inputs},
    outputs::Outputs,
    parts::{Answered, Output, Reference, Setup},
    shrink,
};
use crate::{
    Error, Progress,
    run::Stop,
    search::{Expected, Problem, Provenance, Rejection, Shrinker, Summary, Trial, quote},
};

/// A longer answer is counted under its hash.
const SHORT_ANSWER: usize = 24;

const NO_EDITS: &str = "With no validator, nothing says which edits of this input are legal, so none \
                        was tried.\nA spec (--spec FILE) or a validator (--validator FILE) would \
                        make it smaller.";

/// What names an input.
#[derive(Clone)]
pub(crate) enum Source {
    /// The user gave it.
    Given(Arc<str>),
    /// It broke this program in an earlier hunt.
    Cached(Arc<Path>),
    Fixed(FixedInput),
    /// By its index.
    Generated(u64),
}

/// A folder's parts, ready to judge a program.
pub(crate) struct FolderProblem {
    pub(super) inputs: Inputs,
    pub(super) reference: Reference,
    pub(super) outputs: Outputs,
    pub(super) answers: Answers,
    pub(super) seed: u64,
    pub(super) jobs: usize,
    /// Whether a fixed case must be legal just as it is saved, blanks and all.
    pub(super) is_strict: bool,
}

impl FolderProblem {
    /// Builds nothing yet.
    pub fn new(folder: &Folder, setup: &Setup, seed: u64, jobs: usize) -> Result<Self, Error> {
        Ok(Self {
            inputs: Inputs::new(folder, setup)?,
            reference: Reference::new(&folder.references, setup),
            outputs: Outputs::new(folder, setup),
            answers: Answers::default(),
            seed,
            jobs,
            is_strict: false,
        })
    }

    pub(super) fn fixed_text(&self, input: FixedInput, stop: &Stop) -> Result<String, Error> {
        let text = self.inputs.fixed_text(input, stop)?;
        match input {
            FixedInput::File(_) if !self.is_strict => self.inputs.without_stray_blanks(text, stop),
            _ => Ok(text),
        }
    }
}

impl Problem for FolderProblem {
    type Source = Source;
    type Case = Arc<str>;
    type Answer = Output;
    type Diagnosis = ();

    const MOST_ANSWERS: usize = 100;

    fn case(&self, source: &Source, stop: &Stop) -> Result<Option<Arc<str>>, Error> {
        Ok(match source {
            Source::Given(text) => Some(text.clone()),
            Source::Cached(path) => Some(std::fs::read_to_string(path)?.into()),
            Source::Fixed(input) => Some(self.fixed_text(*input, stop)?.into()),
            Source::Generated(index) => {
                self.inputs.generated(self.seed, *index, stop)?.map(Arc::from)
            }
        })
    }

    fn provenance(&self, source: &Source) -> Provenance {
        let words = match source {
            Source::Given(_) => "the given input",
            Source::Cached(_) => "an input that broke it before",
            Source::Fixed(input) => self.inputs.fixed_name(*input),
            Source::Generated(index) => return self.inputs.provenance(self.seed, *index),
        };
        Provenance { words: words.into(), generated: None }
    }

    fn text<'a>(&self, input: &'a Arc<str>) -> Cow<'a, str> {
        Cow::Borrowed(input)
    }

    fn expected(
        &self,
        input: &Arc<str>,
        slice: Option<Duration>,
        stop: &Stop,
    ) -> Result<Expected<Output>, Error> {
        Ok(match self.answers.get(input) {
            Some(Known::Stored(answer) | Known::FromReference(answer)) => Expected::Answer(answer),
            Some(Known::OverLimit) => Expected::Unknown,
            None => match self.reference.answer(input, slice, stop)? {
                Answered::Output(answer) => Expected::Answer(answer),
                Answered::Overran => Expected::Overran,
                Answered::OverLimit => Expected::Unknown,
            },
        })
    }

    /// A reference may be warm, or flaky. A fresh one must give an answer that is as good.
    fn confirm_answer(&self, input: &Arc<str>, answer: &Output, stop: &Stop) -> Result<(), Error> {
        if let Some(Known::Stored(_)) = self.answers.get(input) {
            return Ok(());
        }
        let Answered::Output(again) = self.reference.fresh_answer(input, stop)? else {
            return Ok(());
        };
        match self.outputs.rejection(input, again.path(), answer.path(), stop)? {
            None => Ok(()),
            Some(rejection) => Err(Error::Broken(format!(
                "the reference {} gave two answers to one input ({}){}",
                self.reference.build()?.display(),
                rejection.reason(),
                quote(input)
            ))),
        }
    }

    fn compare(
        &self,
        input: &Arc<str>,
        expected: &Output,
        output: &Path,
        stop: &Stop,
    ) -> Result<Option<Rejection>, Error> {
        self.outputs.rejection(input, output, expected.path(), stop)
    }

    fn show_answer(&self, answer: &Output) -> String {
        answer.excerpt().trim().into()
    }

    fn summary(&self, input: &Arc<str>, answer: Option<&Output>) -> Summary {
        let name = |answer: &Output| {
            let tokens = answer.excerpt().split_ascii_whitespace().take(SHORT_ANSWER);
            match tokens.collect::<Vec<_>>().join(" ") {
                short if short.len() <= SHORT_ANSWER => short,
                _ => format!("#{:016x}", answer.hash()),
            }
        };
        let bytes = input.len();
        Summary {
            size: if bytes == 1 { "1 byte".into() } else { format!("{bytes} bytes") },
            size_class: format!("under {} bytes", 10_usize.pow(bytes.max(1).ilog10() + 1)),
            weight: bytes,
            answer: answer.map(name),
        }
    }

    fn objection(&self, input: &Arc<str>, stop: &Stop) -> Result<Option<String>, Error> {
        self.inputs.objection(input, stop)
    }

    fn shrink(
        &self,
        shrinker: &mut Shrinker<Self>,
        source: &Source,
        (): &(),
    ) -> Result<bool, Error> {
        shrink::shrink(shrinker, source)
    }

    fn progress(&self, input: &Arc<str>) -> Progress {
        Progress::ShrinkingText { bytes: input.len() }
    }

    fn explain(&self, trial: &Trial<Self>, (): &(), into: &mut ProgramFailure) {
        if self.inputs.validator_name().is_none() && !trial.case.is_empty() {
            into.hints.push(NO_EDITS.into());
        }
    }
}
