//! A folder as the search sees it.

use std::{
    borrow::Cow,
    path::Path,
    sync::{Arc, OnceLock},
    time::Duration,
};

use gridproof_engine::report::ProgramFailure;
use gridproof_spec::Size;

use super::{
    Folder,
    answers::{Answers, Known},
    ceiling,
    inputs::{FixedInput, Inputs},
    layout::shown_name,
    outputs::Outputs,
    parts::{Answered, Output, Reference, Setup},
    shrink,
    source::Source,
};
use crate::{
    Error, Progress,
    run::Stop,
    search::{Expected, Problem, Provenance, Rejection, Shrinker, Summary, Trial, quote},
};

/// A longer answer is counted under its hash.
const SHORT_ANSWER: usize = 24;
/// The fresh runs of the reference that a finding rests on, and the time after which fewer will do.
/// The shrinker seeks out the inputs on which a flaky reference errs, so one run is too few.
const CONFIRMING_RUNS: usize = 10;
const CONFIRMING_TIME: Duration = Duration::from_secs(1);

const NO_EDITS: &str = "With no validator, nothing says which edits of this input are legal, so none \
                        was tried.\nA spec (--spec FILE) or a validator (--validator FILE) would \
                        make it smaller.";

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
    ceiling: OnceLock<Size>,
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
            ceiling: OnceLock::new(),
        })
    }

    /// From now on a spec's inputs stay below the size at which the reference gets too slow. Gives a
    /// note if that is below the spec's limits.
    pub(super) fn find_ceiling(&self, stop: &Stop) -> Result<Option<String>, Error> {
        let Some(ceiling) = ceiling::find(&self.inputs, &self.reference, self.seed, stop)? else {
            return Ok(None);
        };
        self.ceiling.get_or_init(|| ceiling.size);
        Ok(Some(ceiling.note(&shown_name(self.reference.build()?))))
    }

    pub(super) fn ceiling(&self) -> Size {
        self.ceiling.get().copied().unwrap_or(Size::ANY)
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
        let (inputs, seed, ceiling) = (&self.inputs, self.seed, self.ceiling());
        Ok(match source {
            Source::Given(text) => Some(text.clone()),
            Source::Cached(path) => Some(std::fs::read_to_string(path)?.into()),
            Source::Fixed(input) => Some(self.fixed_text(*input, stop)?.into()),
            Source::Generated(index) => {
                inputs.generated(seed, *index, ceiling, stop)?.map(Arc::from)
            }
            Source::Edited { base, index } => {
                match inputs.spec().and_then(|spec| spec.edit(base, seed, *index, ceiling)) {
                    // It has no neighbour, as when the spec allows only one input.
                    None => Some(base.clone()),
                    edit => inputs.filtered(edit, stop)?.map(Arc::from),
                }
            }
            Source::AtTheLimits(index) => {
                let input = inputs.spec().and_then(|spec| spec.largest(seed, *index, Size::ANY));
                inputs.filtered(input, stop)?.map(Arc::from)
            }
            Source::Steered(steered) => {
                let Some(text) = self.case(&steered.source, stop)? else { return Ok(None) };
                if let Source::Generated(index) = steered.source {
                    inputs.hold_to_spec(seed, index, &text)?;
                }
                steered.note(&text);
                Some(text)
            }
        })
    }

    fn provenance(&self, source: &Source) -> Provenance {
        let words = match source {
            Source::Given(_) => "the given input",
            Source::Cached(_) => "an input that broke it before",
            Source::Fixed(input) => self.inputs.fixed_name(*input),
            Source::Generated(index) => return self.inputs.provenance(self.seed, *index),
            Source::Edited { index, .. } => {
                let words = "an edit of an earlier input".into();
                return Provenance { words, generated: Some(("edit".into(), *index)) };
            }
            Source::AtTheLimits(index) => {
                let words = "an input at the limits".into();
                return Provenance { words, generated: Some(("limits".into(), *index)) };
            }
            Source::Steered(steered) => return self.provenance(&steered.source),
        };
        Provenance { words: words.into(), generated: None }
    }

    fn is_only_timed(&self, source: &Source) -> bool {
        match source {
            Source::Steered(steered) => self.is_only_timed(&steered.source),
            _ => matches!(source, Source::AtTheLimits(_)),
        }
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

    /// A reference may be warm, or flaky. Fresh runs must give answers that are as good.
    fn confirm_answer(&self, input: &Arc<str>, answer: &Output, stop: &Stop) -> Result<(), Error> {
        if let Some(Known::Stored(_)) = self.answers.get(input) {
            return Ok(());
        }
        let mut spent = Duration::ZERO;
        for _ in 0..CONFIRMING_RUNS {
            let (Answered::Output(again), time) = self.reference.fresh_answer(input, stop)? else {
                break;
            };
            if let Some(other) = self.compare(input, answer, again.path(), stop)? {
                return Err(Error::Broken(format!(
                    "the reference {} gave two answers to one input ({}){}",
                    self.reference.build()?.display(),
                    other.reason(),
                    quote(input)
                )));
            }
            spent += time;
            if spent > CONFIRMING_TIME {
                break;
            }
        }
        Ok(())
    }

    fn compare(
        &self,
        input: &Arc<str>,
        expected: &Output,
        output: &Path,
        stop: &Stop,
    ) -> Result<Option<Rejection>, Error> {
        let (output, answer) = (std::fs::read(output)?, std::fs::read(expected.path())?);
        self.outputs.rejection(input, &output, Some(&answer), stop)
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
