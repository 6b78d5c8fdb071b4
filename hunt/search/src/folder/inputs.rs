//! Where a problem's inputs come from, and which of them are legal.

use std::path::Path;

use gridproof_formats::with_plain_lines;
use gridproof_spec::{Input, Size};

use super::{
    Folder,
    layout::{read_case, shown_name},
    parts::{Generator, Setup, Validator},
    spec::SpecFile,
};
use crate::{
    Error,
    run::Stop,
    search::{Provenance, quote},
};

/// A generator that prints one input for so many seeds is taken to ignore them.
const SEEDS_TO_VARY: u64 = 12;
/// A validator that refuses so many of a spec's first inputs is taken to want another format.
const MOST_REFUSED: u64 = 200;

/// An input that no seed changes, by its place in the folder's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FixedInput {
    File(usize),
    Singlegen(usize),
    /// The one input of a problem that has none.
    Empty,
}

/// What makes a generated case: the spec with its index, or a generator with its argument.
enum Maker<'a> {
    Spec(&'a SpecFile, u64),
    Generator(&'a Generator, u64),
}

/// A problem's fixed cases, its spec, its generators and its validator.
pub(crate) struct Inputs {
    folder: Folder,
    spec: Option<SpecFile>,
    generators: Vec<Generator>,
    singlegens: Vec<Generator>,
    validator: Option<Validator>,
}

impl Inputs {
    /// Builds nothing yet. A spec is read, and held to the stored inputs.
    pub fn new(folder: &Folder, setup: &Setup) -> Result<Self, Error> {
        let generator = |path: &Path| Generator::new(path, &[], setup);
        Ok(Self {
            folder: folder.clone(),
            spec: folder.spec.as_ref().map(|file| SpecFile::open(file, folder)).transpose()?,
            generators: folder
                .generators
                .iter()
                .map(|it| Generator::new(&it.path, &it.args, setup))
                .collect(),
            singlegens: folder.singlegens.iter().map(|it| generator(&it.path)).collect(),
            validator: folder.validator.as_ref().map(|path| Validator::new(path, setup)),
        })
    }

    /// The programs that print inputs, for building them ahead.
    pub fn programs(&self) -> Vec<&Generator> {
        self.generators.iter().chain(&self.singlegens).collect()
    }

    /// The files first, samples before the others, and then the `singlegen` programs.
    pub fn fixed(&self) -> Vec<FixedInput> {
        let files = (0..self.folder.fixed.len()).map(FixedInput::File);
        let mut fixed: Vec<_> =
            files.chain((0..self.singlegens.len()).map(FixedInput::Singlegen)).collect();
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
            FixedInput::Singlegen(at) => {
                self.singlegens[at].generate(None, stop).map(with_plain_lines)
            }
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

    pub(super) fn spec(&self) -> Option<&SpecFile> {
        self.spec.as_ref()
    }

    pub fn has_generator(&self) -> bool {
        self.spec.is_some() || !self.generators.is_empty()
    }

    /// What a report calls the spec and the generators together.
    pub fn generator_names(&self) -> Option<String> {
        self.with_spec_name(self.generators.iter().map(Generator::path))
    }

    /// Case `index` of `seed`, or `None` if it is to be left out. There must be a generator. A case
    /// of the spec that passes `cap` gives way to a smaller one.
    pub fn generated(
        &self,
        seed: u64,
        index: u64,
        cap: Size,
        stop: &Stop,
    ) -> Result<Option<String>, Error> {
        match self.turn(seed, index) {
            Maker::Spec(spec, index) => self.filtered(spec.generate(seed, index, cap)?, stop),
            Maker::Generator(generator, argument) => {
                Ok(Some(with_plain_lines(generator.generate(Some(argument), stop)?)))
            }
        }
    }

    /// Refuses what a generator printed as that case, if the spec does. A spec is quick enough to be
    /// asked about every input, unlike a validator.
    pub fn hold_to_spec(&self, seed: u64, index: u64, input: &str) -> Result<(), Error> {
        if let Maker::Generator(..) = self.turn(seed, index)
            && let Some(why) = self.spec_objection(input)
        {
            return Err(self.provenance(seed, index).illegal(input, &why));
        }
        Ok(())
    }

    /// The text of an input that the spec made, unless the validator refuses it.
    pub fn filtered(&self, input: Option<Input>, stop: &Stop) -> Result<Option<String>, Error> {
        let Some(input) = input else { return Ok(None) };
        Ok(self.is_let_through(input.text(), stop)?.then(|| input.text().into()))
    }

    pub fn provenance(&self, seed: u64, index: u64) -> Provenance {
        let (name, words) = match self.turn(seed, index) {
            Maker::Spec(spec, _) => (spec.name.clone(), format!("an input from {}", spec.name)),
            Maker::Generator(generator, argument) => {
                let name = shown_name(generator.path());
                (name.clone(), format!("`{name} {argument}`"))
            }
        };
        Provenance { words, generated: Some((name, index)) }
    }

    /// Cases whose indices are this far apart tend to cost a program much the same.
    pub fn classes(&self) -> u64 {
        let count = self.generators.len() as u64;
        if self.spec.is_some() { 2 * count } else { count }.max(1)
    }

    /// A spec beside generators makes every other case, from the first on. The generators take turns
    /// at the rest. This never changes: a seed and an index name a case for good.
    fn turn(&self, seed: u64, index: u64) -> Maker<'_> {
        let index = match &self.spec {
            Some(spec) if self.generators.is_empty() => return Maker::Spec(spec, index),
            Some(spec) if index.is_multiple_of(2) => return Maker::Spec(spec, index / 2),
            Some(_) => index / 2,
            None => index,
        };
        let count = self.generators.len() as u64;
        Maker::Generator(&self.generators[(index % count) as usize], argument(seed, index / count))
    }

    /// Runs each generator a few times, and gives a note on each that does not go by its seed.
    /// One that prints nothing is an error, since most programs agree on an empty input.
    pub fn try_generators(&self, seed: u64, stop: &Stop) -> Result<Vec<String>, Error> {
        self.try_spec(seed, stop)?;
        let mut notes = Vec::new();
        for generator in &self.generators {
            let print = |round: u64| generator.generate(Some(argument(seed, round)), stop);
            let (name, first) = (shown_name(generator.path()), print(0)?);
            if print(0)? != first {
                notes.push(format!(
                    "{name} ignores its seed: it printed two inputs for one seed, so a run cannot \
                     be repeated. Seed its random numbers with its first argument."
                ));
                continue;
            }
            let mut round = 1;
            while round < SEEDS_TO_VARY && print(round)? == first {
                round += 1;
            }
            if round < SEEDS_TO_VARY {
                continue;
            }
            if first.trim().is_empty() && !self.folder.output_only {
                return Err(Error::Broken(format!(
                    "the generator {} printed nothing for {SEEDS_TO_VARY} seeds. Its input must go \
                     to standard output, and not to a file",
                    generator.path().display()
                )));
            }
            notes.push(format!(
                "{name} ignores its seed: it printed one input for {SEEDS_TO_VARY} seeds. Seed its \
                 random numbers with its first argument."
            ));
        }
        Ok(notes)
    }

    /// Refuses a spec that allows no input, or none that the validator does.
    fn try_spec(&self, seed: u64, stop: &Stop) -> Result<(), Error> {
        let Some(spec) = &self.spec else { return Ok(()) };
        let mut first = None;
        for index in 0..MOST_REFUSED {
            let Some(input) = spec.generate(seed, index, Size::ANY)? else { continue };
            let Some(why) = self.validator_objection(input.text(), stop)? else { return Ok(()) };
            first.get_or_insert_with(|| {
                format!(" Of the first it says: {why}{}", quote(input.text()))
            });
        }
        Err(Error::Broken(format!(
            "none of the first {MOST_REFUSED} inputs from {} passes the validator, so the two \
             describe different inputs.{}",
            spec.name,
            first.unwrap_or_default()
        )))
    }

    /// What inputs are held to, if anything.
    pub fn validator_name(&self) -> Option<String> {
        self.with_spec_name(self.validator.iter().map(Validator::path))
    }

    fn with_spec_name<'a>(&self, programs: impl Iterator<Item = &'a Path>) -> Option<String> {
        let mut names: Vec<String> = programs.map(shown_name).collect();
        if let Some(spec) = &self.spec {
            names.insert(0, spec.name.clone());
        }
        if names.is_empty() { None } else { Some(names.join(", ")) }
    }

    /// Why the input is illegal, if it is. With no spec and no validator, none is.
    pub fn objection(&self, input: &str, stop: &Stop) -> Result<Option<String>, Error> {
        match self.spec_objection(input) {
            None => self.validator_objection(input, stop),
            why => Ok(why),
        }
    }

    pub fn is_let_through(&self, input: &str, stop: &Stop) -> Result<bool, Error> {
        match (&self.validator, &self.spec) {
            (Some(validator), None) => validator.accepts(input, stop),
            _ => Ok(self.validator_objection(input, stop)?.is_none()),
        }
    }

    fn spec_objection(&self, input: &str) -> Option<String> {
        self.spec.as_ref()?.read(input).err()
    }

    fn validator_objection(&self, input: &str, stop: &Stop) -> Result<Option<String>, Error> {
        match &self.validator {
            Some(validator) => validator.rejection(input, stop),
            None => Ok(None),
        }
    }

    /// A pasted input as the spec prints it. With no spec, it loses the blanks at the ends of its
    /// lines, if they alone make it illegal.
    pub fn without_stray_blanks(&self, input: String, stop: &Stop) -> Result<String, Error> {
        if let Some(spec) = &self.spec {
            return Ok(spec.read(&input).map_or(input, |read| read.text().into()));
        }
        let lines = input.trim_ascii_end().lines();
        let tidy: String = lines.flat_map(|line| [line.trim_ascii_end(), "\n"]).collect();
        let only_tidy_is_legal = tidy != input
            && self.objection(&input, stop)?.is_some()
            && self.objection(&tidy, stop)?.is_none();
        Ok(if only_tidy_is_legal { tidy } else { input })
    }
}

/// What a generator is given in that round.
fn argument(seed: u64, round: u64) -> u64 {
    Generator::seed(seed, round)
}
