//! Where a problem's inputs come from, and which of them are legal.

use std::path::Path;

use gridproof_formats::{printable, with_plain_lines};

use super::{
    Folder,
    layout::read_case,
    parts::{Generator, Setup, Validator},
};
use crate::{Error, run::Stop, search::Provenance};

/// A generator's argument is under this.
const ARGUMENTS: u128 = 1_000_000_000;
/// How far apart the arguments of two neighbouring seeds start.
const SEED_STRIDE: u128 = 1_000_003;
/// A generator that prints one input for so many seeds is taken to ignore them.
const SEEDS_TO_VARY: u64 = 12;

/// An input that no seed changes, by its place in the folder's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FixedInput {
    File(usize),
    Singlegen(usize),
    /// The one input of a problem that has none.
    Empty,
}

/// A problem's fixed cases, its generators and its validator.
pub(crate) struct Inputs {
    folder: Folder,
    generators: Vec<Generator>,
    singlegens: Vec<Generator>,
    validator: Option<Validator>,
}

impl Inputs {
    /// Builds nothing yet.
    pub fn new(folder: &Folder, setup: &Setup) -> Result<Self, Error> {
        if let Some(spec) = &folder.spec {
            return Err(Error::Request(format!("{}: input specs are not read", spec.display())));
        }
        let generator = |path: &Path| Generator::new(path, setup);
        Ok(Self {
            folder: folder.clone(),
            generators: folder.generators.iter().map(|path| generator(path)).collect(),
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

    pub fn has_generator(&self) -> bool {
        !self.generators.is_empty()
    }

    /// What a report calls the generators together.
    pub fn generator_names(&self) -> Option<String> {
        let names: Vec<_> = self.generators.iter().map(|it| file_name(it.path())).collect();
        self.has_generator().then(|| names.join(", "))
    }

    /// Case `index` of `seed`, or `None` if it is to be left out. There must be a generator.
    pub fn generated(&self, seed: u64, index: u64, stop: &Stop) -> Result<Option<String>, Error> {
        let (generator, argument) = self.turn(seed, index);
        Ok(Some(with_plain_lines(generator.generate(Some(argument), stop)?)))
    }

    pub fn provenance(&self, seed: u64, index: u64) -> Provenance {
        let (generator, argument) = self.turn(seed, index);
        let name = file_name(generator.path());
        Provenance { words: format!("`{name} {argument}`"), generated: Some((name, index)) }
    }

    /// Cases whose indices are this far apart tend to cost a program much the same.
    pub fn classes(&self) -> u64 {
        self.generators.len().max(1) as u64
    }

    /// The generators take turns, and each gets consecutive arguments. This never changes: a seed
    /// and an index name a case for good.
    fn turn(&self, seed: u64, index: u64) -> (&Generator, u64) {
        let count = self.generators.len() as u64;
        let argument = (u128::from(seed) * SEED_STRIDE + u128::from(index / count)) % ARGUMENTS;
        (&self.generators[(index % count) as usize], argument as u64)
    }

    /// Runs each generator a few times, and gives a note on each that does not go by its seed.
    pub fn try_generators(&self, seed: u64, stop: &Stop) -> Result<Vec<String>, Error> {
        let count = self.generators.len() as u64;
        let mut notes = Vec::new();
        for (at, generator) in (0..).zip(&self.generators) {
            let print =
                |round: u64| generator.generate(Some(self.turn(seed, at + round * count).1), stop);
            let (name, first) = (file_name(generator.path()), print(0)?);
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
            if round == SEEDS_TO_VARY {
                notes.push(format!(
                    "{name} ignores its seed: it printed one input for {SEEDS_TO_VARY} seeds. \
                     Seed its random numbers with its first argument."
                ));
            }
        }
        Ok(notes)
    }

    /// What inputs are held to, if anything.
    pub fn validator_name(&self) -> Option<String> {
        self.validator.as_ref().map(|validator| file_name(validator.path()))
    }

    /// Why the input is illegal, if it is. With no validator, none is.
    pub fn objection(&self, input: &str, stop: &Stop) -> Result<Option<String>, Error> {
        match &self.validator {
            Some(validator) => validator.objection(input, stop),
            None => Ok(None),
        }
    }

    /// A pasted input without the blanks at the ends of its lines, if they alone make it illegal.
    pub fn without_stray_blanks(&self, input: String, stop: &Stop) -> Result<String, Error> {
        let lines = input.trim_ascii_end().lines();
        let tidy: String = lines.flat_map(|line| [line.trim_ascii_end(), "\n"]).collect();
        let only_tidy_is_legal = tidy != input
            && self.objection(&input, stop)?.is_some()
            && self.objection(&tidy, stop)?.is_none();
        Ok(if only_tidy_is_legal { tidy } else { input })
    }
}

/// The last part of a path, safe to print.
pub(super) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}
