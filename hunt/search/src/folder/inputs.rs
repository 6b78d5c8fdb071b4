//! Where a problem's inputs come from, and which of them are legal.
//!
//! The *real input* is the text that the programs read. It is what the spec made, unless the
//! problem has a `map` program, which turns the one into the other.

use std::{path::Path, sync::OnceLock};

use gridproof_spec::Input;

use super::{
    Folder,
    case::{Case, FixedInput},
    layout::{read_case, shown_name},
    parts::{Generator, Map, Setup, Validator},
    spec::SpecFile,
};
use crate::{
    Error,
    run::Stop,
    search::{Provenance, quote_input},
};

/// What makes a generated case.
pub(super) enum InputMaker<'a> {
    /// The spec, and the index among its own cases.
    Spec(&'a SpecFile, u64),
    /// A generator's index in the folder's list, and the seed that it is given.
    Generator(usize, u64),
}

/// A problem's fixed cases, its spec, its generators and its validator.
pub(crate) struct Inputs {
    folder: Folder,
    pub(super) spec: Option<SpecFile>,
    pub(super) generators: Vec<Generator>,
    singlegens: Vec<Generator>,
    map: Option<Map>,
    validator: Option<Validator>,
    /// What the validator said of the first input from the spec that it refused.
    pub(super) first_refusal: OnceLock<String>,
}

impl Inputs {
    /// Builds no program yet. It reads the spec, and checks that it accepts the stored inputs.
    pub fn new(folder: &Folder, setup: &Setup, sources: &[String]) -> Result<Self, Error> {
        let spec = folder.spec.as_ref().map(|file| SpecFile::open(file, folder, sources));
        let generators =
            folder.generators.iter().map(|it| Generator::new(&it.path, &it.args, setup));
        let singlegens = folder.singlegens.iter().map(|it| Generator::new(&it.path, &[], setup));
        Ok(Self {
            folder: folder.clone(),
            spec: spec.transpose()?,
            generators: generators.collect(),
            singlegens: singlegens.collect(),
            map: folder.map.as_ref().map(|path| Map::new(path, setup)),
            validator: folder.validator.as_ref().map(|path| Validator::new(path, setup)),
            first_refusal: OnceLock::new(),
        })
    }

    /// The generators and the `singlegen` programs, so that they can be built before the search.
    pub fn programs(&self) -> Vec<&Generator> {
        self.generators.iter().chain(&self.singlegens).collect()
    }

    /// The inputs that do not depend on the seed: the samples, the other files, and then the
    /// outputs of the `singlegen` programs.
    pub fn fixed(&self) -> Vec<FixedInput> {
        let mut fixed: Vec<_> = (0..self.folder.fixed.len()).map(FixedInput::File).collect();
        fixed.extend((0..self.singlegens.len()).map(FixedInput::Singlegen));
        if self.folder.output_only && fixed.is_empty() {
            fixed.push(FixedInput::Empty);
        }
        fixed
    }

    pub fn fixed_name(&self, input: FixedInput) -> &str {
        match input {
            FixedInput::File(at) => &self.folder.fixed[at].name,
            FixedInput::Singlegen(at) => &self.folder.singlegens[at].name,
            FixedInput::Empty => "the empty input",
        }
    }

    pub fn fixed_text(&self, input: FixedInput, stop: &Stop) -> Result<String, Error> {
        match input {
            FixedInput::File(at) => read_case(&self.folder.fixed[at].path),
            FixedInput::Singlegen(at) => self.singlegens[at].generate(None, stop),
            FixedInput::Empty => Ok(String::new()),
        }
    }

    /// The file that holds the input's answer, if there is one.
    pub fn fixed_answer(&self, input: FixedInput) -> Option<&Path> {
        match input {
            FixedInput::File(at) => self.folder.fixed[at].answer.as_deref(),
            FixedInput::Singlegen(at) => self.folder.singlegens[at].answer.as_deref(),
            FixedInput::Empty => None,
        }
    }

    pub fn has_generator(&self) -> bool {
        self.spec.is_some() || !self.generators.is_empty()
    }

    pub fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    /// What a report calls the spec and the generators together.
    pub fn generator_names(&self) -> Option<String> {
        let spec = self.spec.iter().map(|spec| spec.name.clone());
        joined(spec.chain(self.generators.iter().map(Generator::name)))
    }

    /// The names of the spec and the validator that check inputs, if there is either.
    pub fn validator_name(&self) -> Option<String> {
        let spec = self.spec_of_real_input().map(|spec| spec.name.clone());
        joined(spec.into_iter().chain(self.validator.iter().map(|it| shown_name(it.path()))))
    }

    /// What makes case `index`. If there are both a spec and generators, the spec makes the even
    /// cases, and the generators take turns at the odd ones. There must be a spec or a generator.
    pub(super) fn maker(&self, seed: u64, index: u64) -> InputMaker<'_> {
        let index = match &self.spec {
            Some(spec) if self.generators.is_empty() => return InputMaker::Spec(spec, index),
            Some(spec) if index.is_multiple_of(2) => return InputMaker::Spec(spec, index / 2),
            Some(_) => index / 2,
            None => index,
        };
        let count = self.generators.len() as u64;
        InputMaker::Generator((index % count) as usize, Generator::seed(seed, index / count))
    }

    pub fn provenance(&self, seed: u64, index: u64) -> Provenance {
        let (name, words) = match self.maker(seed, index) {
            InputMaker::Spec(spec, _) => {
                (spec.name.clone(), format!("an input from {}", spec.name))
            }
            InputMaker::Generator(at, seed) => {
                let name = self.generators[at].name();
                (name.clone(), format!("`{name} {seed}`"))
            }
        };
        Provenance { words, generated: Some((name, index)) }
    }

    /// Case `index` of `seed`, or `None` if it is to be left out. A generator's output is not
    /// validated here, and is left out only if it breaks `--where`.
    pub fn generated(&self, seed: u64, index: u64, stop: &Stop) -> Result<Option<Case>, Error> {
        match self.maker(seed, index) {
            InputMaker::Spec(spec, index) => match spec.generate(seed, index)? {
                Some(parsed) => self.case_of_spec(parsed, stop),
                None => Ok(None),
            },
            InputMaker::Generator(at, seed) => {
                let case = self.case_of_text(self.generators[at].generate(Some(seed), stop)?);
                Ok(Some(case).filter(|case| self.is_wanted(case)))
            }
        }
    }

    /// The real input for what the spec made, unless the validator refuses it.
    pub fn case_of_spec(&self, parsed: Input, stop: &Stop) -> Result<Option<Case>, Error> {
        let case = match &self.map {
            Some(map) => Case::Both { text: map.apply(parsed.text(), stop)?.into(), parsed },
            None => Case::Parsed(parsed),
        };
        let Some(validator) = &self.validator else { return Ok(Some(case)) };
        let refusal = validator.sift(case.text(), stop).map_err(|error| match error {
            Error::Broken(fault) => Error::Broken(fault + &quote_input(case.text())),
            error => error,
        });
        let Some(why) = refusal? else { return Ok(Some(case)) };
        self.first_refusal.get_or_init(|| why + &quote_input(case.text()));
        Ok(None)
    }

    /// A real input just as it stands, with its values if the spec can read it.
    pub fn case_of_text(&self, text: String) -> Case {
        match self.spec_of_real_input().and_then(|spec| spec.read(&text).ok()) {
            Some(parsed) if parsed.text() == text => Case::Parsed(parsed),
            Some(parsed) => Case::Both { parsed, text: text.into() },
            None => Case::Text(text.into()),
        }
    }

    /// An input that someone has pasted, with its blanks tidied. A spec prints it anew. With no
    /// spec, it loses the blanks at the ends of its lines, if they alone make it illegal.
    pub fn case_of_pasted(&self, text: String, stop: &Stop) -> Result<Case, Error> {
        if let Some(spec) = self.spec_of_real_input() {
            return Ok(spec.read(&text).map_or_else(|_| Case::Text(text.into()), Case::Parsed));
        }
        let lines = text.trim_ascii_end().lines();
        let tidy: String = lines.flat_map(|line| [line.trim_ascii_end(), "\n"]).collect();
        let only_tidy_is_legal = tidy != text
            && !self.validator_accepts(&text, stop)?
            && self.validator_accepts(&tidy, stop)?;
        Ok(Case::Text(if only_tidy_is_legal { tidy } else { text }.into()))
    }

    /// Whether the case meets `--where`. One that the spec cannot read passes here, so that
    /// validation reports it.
    pub fn is_wanted(&self, case: &Case) -> bool {
        if self.folder.narrowing.is_none() {
            return true;
        }
        match self.spec_of_real_input() {
            Some(spec) => case.parsed().is_none() || spec.is_wanted(case.text()),
            None => case.parsed().is_some(),
        }
    }

    /// Why the spec refuses the case, if it does. This starts no process, so it is asked of every
    /// input.
    pub fn spec_refusal(&self, case: &Case) -> Option<String> {
        if case.parsed().is_some() {
            return None;
        }
        self.spec_of_real_input()?.read(case.text()).err()
    }

    /// Why the case is illegal, if it is. With no spec and no validator, none is.
    pub fn why_illegal(&self, case: &Case, stop: &Stop) -> Result<Option<String>, Error> {
        if let Some(why) = self.spec_refusal(case) {
            return Ok(Some(why));
        }
        self.validator.as_ref().map_or(Ok(None), |validator| validator.rejection(case.text(), stop))
    }

    /// Whether the validator lets through a text that may not even have the input's form.
    pub fn validator_accepts(&self, text: &str, stop: &Stop) -> Result<bool, Error> {
        self.validator.as_ref().map_or(Ok(true), |validator| validator.accepts(text, stop))
    }

    /// The spec, if it describes the real input and not what a map reads.
    fn spec_of_real_input(&self) -> Option<&SpecFile> {
        self.spec.as_ref().filter(|_| self.map.is_none())
    }
}

fn joined(names: impl Iterator<Item = String>) -> Option<String> {
    Some(names.collect::<Vec<_>>().join(", ")).filter(|joined| !joined.is_empty())
}
